//! Undoes what word processors and terminals do to text.

pub(super) const ESCAPE: char = '\x1b';

/// `text` without the sequences, such as `ESC[1;32m`, that colour a terminal's output.
pub(super) fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_numbers = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        plain.push_str(after_numbers.strip_prefix(['m', 'K']).unwrap_or(piece));
    }
    plain
}

/// The ASCII that a typographic character stands for, or `None` for an invisible one.
pub(super) fn plain_form(character: char) -> Option<char> {
    Some(match character {
        _ if character.is_ascii() => character,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => return None,
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' | '\u{2010}'..='\u{2015}' | '−' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '‘'..='‟' => '"',
        '×' => 'x',
        '·' | '□' => '_',
        // The full-width forms of East Asian keyboards.
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
