//! The part of a text that is its moves.

use std::borrow::Cow;

use serde_json::Value;

use super::answer;
use super::tokens::{Token, Tokens, is_readable};
use crate::text::characters::{is_separator, visible};

/// `text` without what surrounds its moves: reasoning, markup, comments, labels, and the rest of what `solve` prints.
/// `is_readable` says whether some text has nothing in it but moves.
pub(super) fn content(text: &str, is_readable: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let text = visible(text);
    if text.trim_start().starts_with("{\"")
        && let Ok(Value::Object(object)) = serde_json::from_str(&text)
        && let Some(moves) = ["moves", "answer"]
            .iter()
            .find_map(|name| object.get(*name).filter(|moves| moves.is_string() || moves.is_array()))
    {
        return moves.as_str().map_or_else(|| moves.to_string(), str::to_owned).into();
    }
    if text.bytes().all(|byte| b"UDLR \r\n".contains(&byte) || byte.is_ascii_digit()) {
        return text;
    }
    let answer = answer::without_markup(answer::marked(&text));
    let plain = without_remarks(&answer);
    if is_readable(&plain) {
        return plain.into();
    }
    let is_plain = |text: &str| is_readable(&without_remarks(text));
    let small = answer.to_ascii_lowercase();
    let named = || {
        ["solution", "moves", "sequence"]
            .iter()
            .filter_map(|word| answer::after_word(&answer, &small, word))
            .max()
    };
    // A remark may follow the moves, as a sentence of its own or in brackets.
    let first_sentence = |text: &str| {
        text.trim().split(". ").next()?.split(" (").next().map(str::to_owned).filter(|text| is_plain(text))
    };
    let found = answer::numbered_sentences(&answer, is_plain)
        .or_else(|| answer::last_lines_of_moves(&answer, is_plain))
        .or_else(|| named().and_then(|(_, rest)| first_sentence(rest)))
        .or_else(|| {
            first_sentence(&answer)
                .filter(|_| answer.len() < text.len() && answer.trim().lines().count() == 1)
        });
    let has_moves = |text: &String| text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
    found.map(|text| without_remarks(&text)).filter(has_moves).unwrap_or(plain).into()
}

fn without_remarks(text: &str) -> String {
    let mut content = String::new();
    let mut is_in_drawing = false;
    let mut is_whole = false;
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        is_in_drawing = line.starts_with('+') || is_in_drawing && line.starts_with('|');
        // Stages and drawn steps repeat the moves of the line above them.
        if line == "start" && !content.is_empty() {
            break;
        }
        if is_in_drawing || line.contains(" line slide") || is_whole && line.contains("): ") {
            continue;
        }
        is_whole |= line.contains("; method ");
        // `#1` numbers the line, and is no comment.
        let is_digit = |c: char| c.is_ascii_digit();
        let line = line
            .strip_prefix('#')
            .filter(|rest| rest.starts_with(is_digit))
            .map_or(line, |rest| rest.trim_start_matches(is_digit));
        let comment =
            line.match_indices('#').map(|(at, _)| at).find(|at| !line[at + 1..].starts_with(is_digit));
        let remarks = ["//", "(optimal", "(not proven", "(--"];
        let end =
            remarks.iter().filter_map(|remark| line.find(remark)).chain(comment).min().unwrap_or(line.len());
        content.extend([without_label(&line[..end]), "\n"]);
    }
    // A text that is all heading or comment was not meant as no moves.
    if content.trim().is_empty() && text.trim_start().starts_with('#') {
        text.replace('#', " ")
    } else {
        content
    }
}

/// What follows `Solution:`, `Step 3:`, `3.` or `3)`.
fn without_label(line: &str) -> &str {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if let Some(rest) = after_number.strip_prefix(['.', ')']).filter(|_| after_number.len() < line.len())
        && rest.contains(|c| !is_separator(c))
        && !rest.starts_with(|c: char| c.is_ascii_digit())
        && !rest.trim_end_matches('.').contains(['.', ')'])
    {
        return rest;
    }
    // In `RR: DD`, what looks like a label is moves.
    let is_moves = |label: &str| {
        is_readable(label, false) && Tokens::new(label, false).any(|token| matches!(token, Token::Way { .. }))
    };
    match line.split_once(':') {
        Some((label, rest)) if !rest.contains(':') && !is_moves(label) => rest,
        _ => line,
    }
}
