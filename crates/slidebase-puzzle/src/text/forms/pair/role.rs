//! The words that call a position a start or a goal.

const STARTS: [&str; 7] = ["start", "starts", "starting", "initial", "init", "source", "scramble"];
const GOALS: [&str; 4] = ["goal", "target", "final", "end"];
/// The other words that such a label may have, as in `Enter the goal state:` or `int goal_board`.
const FILLERS: [&str; 27] = [
    "state",
    "states",
    "board",
    "position",
    "positions",
    "configuration",
    "config",
    "puzzle",
    "grid",
    "matrix",
    "node",
    "tiles",
    "layout",
    "array",
    "np",
    "the",
    "is",
    "and",
    "enter",
    "your",
    "int",
    "const",
    "let",
    "var",
    "self",
    "final",
    "static",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum Role {
    Start,
    Goal,
    /// One heading over both.
    Both,
}

impl Role {
    /// The role that `label` names. Any other word makes it a title, as in `Moves to the goal`.
    pub(in crate::text) fn of(label: &str) -> Option<Role> {
        let (_, value) = label.split_once([':', '=']).unwrap_or_default();
        let words = words(label);
        let has = |names: &[&str]| words.iter().any(|word| names.contains(&word.as_str()));
        let is_known = |word: &String| [&STARTS[..], &GOALS, &FILLERS].concat().contains(&word.as_str());
        if words == ["end"] || value.contains(|c: char| c.is_ascii_digit()) || !words.iter().all(is_known) {
            return None;
        }
        // Java declares a start `final`.
        let is_goal = if has(&STARTS) && has(&["int"]) { false } else { has(&GOALS) };
        match (has(&STARTS), is_goal) {
            (true, true) => Some(Role::Both),
            (true, false) => Some(Role::Start),
            (false, true) => Some(Role::Goal),
            (false, false) => None,
        }
    }
}

/// `goal_state` and `goalState` are both `goal` and `state`.
fn words(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small_letter = false;
    for character in label.chars() {
        if after_small_letter && character.is_uppercase() {
            spaced.push(' ');
        }
        after_small_letter = character.is_lowercase();
        spaced.push(if character.is_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
