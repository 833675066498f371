//! Fits the evaluation that steers the beams on rectangles of up to 7x7.
//!
//! It starts from seeded weights and needs no data. One thread does all of the arithmetic in a fixed order,
//! so a second run on the same system writes the same bytes.

#![expect(clippy::needless_range_loop, reason = "several rows are read lane by lane, side by side")]

mod network;
mod school;
mod tree;

use std::path::PathBuf;

use anyhow::{Context, Result};

use school::{School, learn};

const SHIPPED: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/slidebase-search/src/fitted/weights.bin");
const REPORTS: u64 = 20;

#[derive(Debug, clap::Args)]
pub struct Fit {
    /// How many positions to learn from, in millions
    #[arg(long, default_value_t = 750, value_parser = clap::value_parser!(u32).range(1..))]
    millions: u32,
    /// Where to write the weights, instead of into the search crate
    #[arg(long, default_value = SHIPPED, hide_default_value = true)]
    output: PathBuf,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let total = u64::from(self.millions) * 1_000_000;
        let mut school = School::new();
        for part in 1..=REPORTS {
            // The steps shrink to a quarter of their first size.
            learn(&mut school, total / REPORTS * part, total / 3 * 4);
            let School { positions, games_won, games_lost, .. } = school;
            println!("{positions:>13} positions, {games_won} games won and {games_lost} lost");
        }
        let output = self.output.display();
        std::fs::write(&self.output, school.network.bytes()).with_context(|| format!("cannot write {output}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_changes_the_weights_and_can_be_repeated() {
        let fitted = |positions| {
            let mut school = School::new();
            learn(&mut school, positions, positions);
            school.network.bytes()
        };
        let weights = fitted(50_000);
        assert_eq!(weights.len() as u64, std::fs::metadata(SHIPPED).unwrap().len());
        assert!(weights == fitted(50_000) && weights != fitted(0));
    }
}
