//! What the words near a position say of it: whether it is a start or a goal, and how its moves count.

use super::characters::{excerpt, is_separator};
use crate::{GoalName, Metric};

// A word that begins with one of these names a start, or a goal.
const STARTS: &str = "start init begin scrambl shuffl inici iniz départ anfang ausgang początk başlangıç \
    начальн исходн 初始 初期 开始 起始 시작 초기";
const GOALS: &str = "goal target ziel objetivo objectif obiettivo doel docelow hedef tujuan endzustand \
    цель целев конечн 目标 目標 목표";
// These have other meanings too, so they count for less.
const VAGUE_STARTS: &str = "source src current given before depart awal";
const VAGUE_GOALS: &str = "final finale end ending finish solved desired wanted expected destination dest dst \
    after meta cible akhir";
/// A position that is `near_goal` is not the goal.
const DENIALS: &str = "near nearly almost far not non";
/// The other words that a label may have, as in `Enter the goal state:` or `int goal_board`.
const FILLERS: &str = "state states board boards position positions configuration config puzzle grid matrix node \
    tiles layout array arrangement values list np the is and enter your my our int const let var self static \
    estado état etat stato zustand состояние id";
const NUMERALS: &str = "one two three four five six seven eight nine ten first second third last next another \
    i ii iii iv";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Start,
    Goal,
    /// One heading over both.
    Both {
        is_goal_first: bool,
    },
}

/// How surely some words are the name of the position beside them.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Weight {
    /// A comment or a closing word, which counts only next to a start.
    Aside,
    /// A title or a sentence.
    Title,
    /// A label that says little but its role, such as `Goal state:`.
    Label,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    /// As a message shows it.
    pub(super) text: String,
    /// Its words without numbering, so that `Case 1` and `Case 2` have the same.
    pub(super) stem: String,
    pub(super) is_numbered: bool,
    /// It opens a call, as in `solve(`, whose next argument may be the goal.
    pub(super) is_call: bool,
    pub(super) role: Option<Role>,
    pub(super) weight: Weight,
}

impl Name {
    /// The name that `text` is, if it has any word.
    pub(super) fn of(text: &str, is_comment: bool) -> Option<Name> {
        let all = words(text);
        let is_numeral = |word: &String| all.len() > 1 && is_in(NUMERALS, word);
        let stem: Vec<&str> = all.iter().filter(|word| !is_numeral(word)).map(String::as_str).collect();
        let is_closing =
            !text.contains([':', '=', '(']) && matches!(stem[..], ["end" | "eof" | "done" | "stop"]);
        // In `Puzzle 1: goal = np.array(`, the label is the last part before a colon that has a role.
        let parts = text.split_inclusive([':', '=', '(']).rev();
        let (labels, others): (Vec<&str>, Vec<&str>) = parts.partition(|part| part.ends_with([':', '=']));
        let label = labels.into_iter().chain(others).find_map(|part| role_of_label(part, is_comment));
        let (role, weight) = match label {
            // `Goal: solve these quickly` need not name the position below it.
            Some(Role::Goal) if has_words_after_colon(text) => (label, Weight::Title),
            Some(role) if !is_closing => (Some(role), Weight::Label),
            _ => {
                (role_of_sentence(&all), if is_comment || is_closing { Weight::Aside } else { Weight::Title })
            }
        };
        (!all.is_empty()).then(|| Name {
            text: excerpt(text.trim_matches(|c: char| !c.is_alphanumeric())),
            is_numbered: stem.len() < all.len() || text.contains(|c: char| c.is_ascii_digit()),
            is_call: text.trim_end_matches(['[', '{', ' ']).ends_with('('),
            stem: stem.join(" "),
            role,
            weight,
        })
    }

    /// Whether it surely has this role.
    pub(super) fn is(&self, role: Role) -> bool {
        self.role == Some(role) && self.weight == Weight::Label
    }
}

/// Whether a label goes on after its colon with words of its own, and not with code.
fn has_words_after_colon(text: &str) -> bool {
    let rest = text.rsplit_once(':').map_or("", |(_, rest)| rest);
    let says_more = |word: &String| word.len() > 1 && !is_filler(word) && role_of_word(word).is_none();
    !rest.contains(['=', '(', '[', '{']) && words(rest).iter().any(says_more)
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_filler(word: &str) -> bool {
    is_in(FILLERS, word)
}

/// The role of a field's name or a label that can mean nothing else, such as `goal_state`.
pub(super) fn sure_role(key: &str) -> Option<Role> {
    let words = words(key);
    let mut meant = words.iter().filter(|word| !is_filler(word) || *word == "id");
    match (meant.next()?, meant.next()) {
        (word, None) if word == "final" => Some(Role::Goal),
        (word, None) => role_of_word(word).filter(|&(_, is_sure)| is_sure).map(|(role, _)| role),
        _ => None,
    }
}

/// The role that a word names, and whether it does so beyond doubt.
fn role_of_word(word: &str) -> Option<(Role, bool)> {
    let begins = |list: &str| list.split(' ').any(|stem| word.starts_with(stem));
    [(Role::Start, STARTS, VAGUE_STARTS), (Role::Goal, GOALS, VAGUE_GOALS)].into_iter().find_map(
        |(role, stems, vague)| (begins(stems) || is_in(vague, word)).then(|| (role, !is_in(vague, word))),
    )
}

/// The role of words that say little else. Before a colon or a bracket, there is room for one unknown word.
fn role_of_label(label: &str, is_comment: bool) -> Option<Role> {
    let mut words = words(label);
    // Java declares anything `final int`.
    if words.iter().any(|word| is_in("int byte short char integer string static", word)) {
        words.retain(|word| word != "final" && !is_in("byte short char integer string private public", word));
    }
    let roles: Vec<(Role, bool)> = words.iter().filter_map(|word| role_of_word(word)).collect();
    let is_sure = roles.iter().any(|&(_, is_sure)| is_sure);
    let unknown = words.iter().filter(|word| !is_filler(word)).count() - roles.len();
    let room = usize::from(is_sure && label.ends_with([':', '=', '(']));
    if unknown > room || is_comment && !is_sure || words.iter().any(|word| is_in(DENIALS, word)) {
        return None;
    }
    let (first, last) = (roles.first()?.0, roles.last()?.0);
    Some(if first == last { first } else { Role::Both { is_goal_first: first == Role::Goal } })
}

/// The role that a sentence mentions, unless it mentions both.
fn role_of_sentence(words: &[String]) -> Option<Role> {
    let roles: Vec<(Role, bool)> = words.iter().filter_map(|word| role_of_word(word)).collect();
    let has_sure = roles.iter().any(|&(_, is_sure)| is_sure);
    let mut roles = roles.iter().filter(|&&(_, is_sure)| is_sure == has_sure).map(|&(role, _)| role);
    match (roles.next(), words.last()?.as_str()) {
        _ if words.iter().any(|word| is_in(DENIALS, word)) => None,
        (Some(first), _) => roles.all(|role| role == first).then_some(first),
        (None, "from") => Some(Role::Start),
        (None, "to" | "into") => Some(Role::Goal),
        _ => None,
    }
}

/// `goal_state` and `goalState` are both `goal` and `state`.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut is_after_small_letter = false;
    for character in text.chars() {
        if !character.is_alphabetic() || is_after_small_letter && character.is_uppercase() {
            spaced.push(' ');
        }
        is_after_small_letter = character.is_lowercase();
        spaced.extend(character.to_lowercase().filter(|letter| letter.is_alphabetic()));
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// The value that `text` gives to a key: the `snail` of `goal = "snail"`, `goal is snail` or `--goal snail`.
fn value_of<T>(text: &str, keys: &[&str], read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let text = text.to_ascii_lowercase();
    let mut places = keys.iter().flat_map(|key| text.match_indices(key));
    places.find_map(|(at, key)| {
        let rest = text[at + key.len()..].trim_start_matches(['"', '\'', ' ']);
        let rest = rest.strip_prefix("state").unwrap_or(rest).trim_start();
        let value = [":", "=", "(", "is ", "->"].iter().find_map(|sign| rest.strip_prefix(sign));
        let value = value.or(text[..at].ends_with("--").then_some(rest))?.trim_start_matches(is_separator);
        // Names are short, and a line may have a key in many places.
        let value = &value[..value.floor_char_boundary(64)];
        let value = value.strip_prefix("the ").unwrap_or(value);
        read(value.split(|c: char| !c.is_alphabetic() && !"- ".contains(c)).next()?.trim())
    })
}

/// The goal that `text` calls by its name, as in `Goal: snail` or `The goal has the blank first.`
pub(super) fn goal_in(text: &str) -> Option<GoalName> {
    value_of(text, &["goal", "target"], GoalName::find).or_else(|| {
        // Without the full stop, the words may be the heading of a goal that is written out.
        let words = words(text.trim_end().strip_suffix('.')?);
        let named = words.windows(2).find_map(|pair| match [&*pair[0], &*pair[1]] {
            ["blank", name @ ("first" | "last")] | [_, name @ "snail"] => GoalName::find(name),
            _ => None,
        });
        named.filter(|_| role_of_sentence(&words) == Some(Role::Goal))
    })
}

/// The metric that `text` asks for, as in `metric = slides`.
pub(super) fn metric_in(text: &str) -> Option<Metric> {
    value_of(text, &["metric"], |name| name.parse().ok())
}

/// Whether some words are a sentence, or a word such as `END`, and so no attempt at a position.
pub(super) fn is_sentence(text: &str) -> bool {
    let text = text.trim_matches(is_separator);
    let is_closing = is_in("end eof done stop", &text.to_ascii_lowercase());
    let has_words = text.contains(' ') && text.contains(char::is_lowercase);
    is_closing || text.ends_with(['.', '!', '?', ':']) || has_words && text.starts_with(char::is_uppercase)
}
