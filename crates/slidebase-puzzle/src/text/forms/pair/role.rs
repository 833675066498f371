//! The words that call a position a start or a goal.

const STARTS: &str = "start starts starting initial init source scramble";
const GOALS: &str = "goal target final end";
/// The other words that such a label may have, as in `Enter the goal state:` or `int goal_board`.
const FILLERS: &str = "state states board position positions configuration config puzzle grid matrix node \
    tiles layout array np the is and enter your int const let var self static";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum Role {
    Start,
    Goal,
    /// One heading over both.
    Both,
}

impl Role {
    /// A quick test that every label of a goal passes.
    pub(in crate::text) fn may_name_goal(label: &str) -> bool {
        let holds = |word: &str| {
            label.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        GOALS.split(' ').any(holds)
    }

    /// The role that `label` names. Any other word makes it a title, as in `Moves to the goal`.
    pub(in crate::text) fn of(label: &str) -> Option<Role> {
        let (_, value) = label.split_once([':', '=']).unwrap_or_default();
        let words = words(label);
        let is_in = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
        let has = |list: &str| words.iter().any(|word| is_in(list, word));
        let is_known = |word: &String| [FILLERS, STARTS, GOALS].iter().any(|list| is_in(list, word));
        if words == ["end"] || value.contains(|c: char| c.is_ascii_digit()) || !words.iter().all(is_known) {
            return None;
        }
        match (has(STARTS), has(GOALS)) {
            // Java declares a start `final int`.
            (true, true) if has("int") => Some(Role::Start),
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
