//! Plain text that is at hand whole, as a field's is.

use super::entry::Entry;
use super::error::{ParseErrorKind, Result};
use super::pairs::{Pairs, ReadFields};
use super::plain::{Records, Shortcut};
use super::settings::Settings;

/// The positions of `text`, or their errors. There is at least one.
pub(super) fn read_all(text: &str, settings: &Settings, read_fields: ReadFields) -> Vec<Result<Entry>> {
    if let Some(position) = Shortcut::read_alone(text, settings) {
        return vec![Ok(Entry::new(position, 1))];
    }
    let (mut records, mut pairs) = (Records::default(), Pairs::default());
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        records.take_line(number, line, settings);
    }
    records.finish(settings);
    while let Some(record) = records.pop() {
        pairs.take(record, settings, read_fields);
    }
    pairs.finish(settings);
    std::iter::from_fn(|| pairs.pop(false)).collect()
}

/// The one position among `results`.
pub(super) fn only(results: impl IntoIterator<Item = Result<Entry>>) -> Result<Entry> {
    let mut results = results.into_iter();
    let first = results.next().unwrap_or_else(|| Err(ParseErrorKind::NoPosition.at(1)))?;
    match results.next().transpose()? {
        Some(second) => Err(ParseErrorKind::SecondPosition.at(second.line)),
        None => Ok(first),
    }
}
