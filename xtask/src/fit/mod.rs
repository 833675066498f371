//! Fits the evaluation that steers the beams on rectangles of up to 8x8.
//!
//! It starts from seeded weights and needs no data. One thread does all of the arithmetic in a fixed order,
//! and only such as IEEE 754 defines exactly, so every run with the same flags writes the same bytes. The shipped
//! weights are those of `fit 7` and `fit 8` with the default flags.

#![expect(clippy::needless_range_loop, reason = "several rows are read lane by lane, side by side")]

mod network;
mod school;
mod tree;

use std::path::PathBuf;

use anyhow::{Context, Result};

use school::{School, learn};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/slidebase-search/src/fitted");
const REPORTS: u64 = 20;

#[derive(Debug, clap::Args)]
pub struct Fit {
    /// The longest side of the boards that the weights are for
    #[arg(value_parser = clap::value_parser!(u8).range(7..=8))]
    side: u8,
    /// How many positions to learn from, in millions
    #[arg(long, default_value_t = 780, value_parser = clap::value_parser!(u32).range(1..))]
    millions: u32,
    /// Decides the first weights and the scrambles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder to write the weights to, instead of the search crate's
    #[arg(long, default_value = SHIPPED, hide_default_value = true)]
    output: PathBuf,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let total = u64::from(self.millions) * 1_000_000;
        let mut school = School::new(self.seed, self.side.into());
        for part in 1..=REPORTS {
            learn(&mut school, total / REPORTS * part, total);
            let School { positions, games_won, games_lost, .. } = school;
            println!("{positions:>13} positions, {games_won} games won and {games_lost} lost");
        }
        let file = self.output.join(format!("weights-{}.bin", self.side));
        std::fs::write(&file, school.network.bytes())
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_changes_the_weights_and_can_be_repeated() {
        let fitted = |positions| {
            let mut school = School::new(1, 8);
            learn(&mut school, positions, positions);
            school.network.bytes()
        };
        let weights = fitted(50_000);
        assert_eq!(
            weights.len() as u64,
            std::fs::metadata(format!("{SHIPPED}/weights-8.bin")).unwrap().len()
        );
        assert!(weights == fitted(50_000) && weights != fitted(0));
    }
}
