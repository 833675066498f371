//! Shows that the audited histograms are right, from nothing.

use std::time::Instant;

use anyhow::{Result, ensure};
use slidebase::internal::every_core;
use slidebase::{Board, Tablebase};
use slidebase_gen::Generator;
use slidebase_table::audited;

use crate::checkout;

pub fn run() -> Result<()> {
    let folder = checkout::scratch()?;
    let tablebase = Tablebase::new(folder.path());
    for (goal, expected, source) in audited() {
        let board = goal.board();
        if board.cell_count() > Board::twelve().cell_count() {
            println!("{board}: left out for its size; `slidebase generate {board} --count-only` compares it");
            continue;
        }
        let (file, began) = (tablebase.file_for(&goal)?, Instant::now());
        Generator::new().generate(&file)?;
        file.prove(every_core(), |_| ())?;
        let solver = tablebase.solver(&goal);
        ensure!(
            *solver.table()?.histogram() == expected,
            "{goal}: the histogram differs from the audited one"
        );
        println!(
            "{board} ({goal}): proven in {:.1} s, and equal to its histogram ({source})",
            began.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
