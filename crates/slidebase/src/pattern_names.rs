//! A choice of pattern tables, as the front ends are given it.

use slidebase_puzzle::Target;
use slidebase_table::{Patterns, Split};

/// A set's name, or a split drawn as a board with a label for each pattern.
pub fn read_patterns(text: &str) -> Result<Patterns, String> {
    let named = [Patterns::Small, Patterns::Standard, Patterns::Large];
    if let Some(set) = named.into_iter().find(|set| set.to_string() == text) {
        return Ok(set);
    }
    let drawing: Target = text
        .parse()
        .map_err(|error| format!("give small, standard, large or a board of labels ({error})"))?;
    Split::new(&drawing).map(Patterns::Own).map_err(|error| error.to_string())
}
