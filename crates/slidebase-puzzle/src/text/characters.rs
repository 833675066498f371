//! Undoes what word processors and terminals do to text.

use std::borrow::Cow;

/// `text` without invisible characters, or the escape sequences that colour a terminal's output.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    // A fold has no early exit, so it compiles to vector instructions.
    if !text.bytes().fold(false, |found, byte| found | matches!(byte, 0 | 0x1b | 0x80..)) {
        return text.into();
    }
    let is_invisible =
        |c| matches!(c, '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}');
    let text = text.replace(is_invisible, "");
    // A sequence that never ends would swallow the tiles after it, and this `~` too.
    let stripped = anstream::adapter::strip_str(&format!("{text}~")).to_string();
    stripped.strip_suffix('~').filter(|_| text.contains('\x1b')).map_or(text, str::to_owned).into()
}

/// The ASCII that a typographic character stands for.
pub(super) fn plain_form(character: char) -> char {
    match character {
        '\x0b' | '\x0c' | '\x1a' => ' ',
        _ if character.is_ascii() => character,
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' | '\u{2010}'..='\u{2015}' | '−' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '‘'..='‟' => '"',
        '×' => 'x',
        '·' | '□' | '☐' => '_',
        '、' => ',',
        // The full-width forms of East Asian keyboards.
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        // Among numbers, a byte that is not UTF-8 is an old code page's quote or no-break space.
        char::REPLACEMENT_CHARACTER => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// `text` with each character in its plain form.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |all, byte| all & matches!(byte, b'\t' | b' '..=b'~'));
    if is_plain { text.into() } else { text.chars().map(plain_form).collect() }
}

/// Whether `character` parts cells or moves.
pub(super) fn is_separator(character: char) -> bool {
    matches!(
        character,
        ' ' | '"' | '\'' | '`' | ',' | '\t' | ';' | '|' | '/' | '[' | '(' | '{' | ']' | ')' | '}'
    )
}

/// A piece of the input as a message may show it: short, and with nothing that steers a terminal.
pub(super) fn excerpt(text: &str) -> String {
    shortened(text, 20)
}

/// As [`excerpt`], with up to `longest` characters.
pub(super) fn shortened(text: &str, longest: usize) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown: String = text.chars().take(longest).map(|c| if steers(c) { '?' } else { c }).collect();
    if text.chars().nth(longest).is_some() { shown + "..." } else { shown }
}

/// Whether `line` opens or closes a block of code in Markdown, and holds at most the name of a language.
pub(super) fn is_fence(line: &[u8]) -> bool {
    line.trim_ascii().strip_prefix(b"```").is_some_and(|name| name.iter().all(u8::is_ascii_alphabetic))
}

/// Whether `line` is a comment after a `#`, and not a row of CSV whose position begins with a hole.
pub(super) fn is_hash_comment(line: &[u8]) -> bool {
    let Some(text) = line.strip_prefix(b"# ") else { return false };
    let first_field = text.split(|byte| b",;\t".contains(byte)).next().unwrap_or_default();
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let first_field = String::from_utf8_lossy(first_field);
    (first_field.split(' ').any(is_word) || !first_field.contains(char::is_alphanumeric))
        && !line.contains(&b'/')
}
