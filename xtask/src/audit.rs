//! Shows that the audited histograms are right, from nothing.

use std::time::Instant;

use anyhow::{Result, ensure};
use slidebase::every_core;
use slidebase::{Metric, TableKind, Tablebase};
use slidebase_gen::Generator;
use slidebase_table::audited_in;

use crate::checkout;

pub fn run(most_cells: usize) -> Result<()> {
    let folder = checkout::scratch()?;
    let tablebase = Tablebase::new(folder.path());
    let in_metric = |metric| audited_in(metric).map(move |audited| (metric, audited));
    for (metric, (goal, expected, source)) in [Metric::Tiles, Metric::Slides].into_iter().flat_map(in_metric)
    {
        let board = goal.board();
        if board.cell_count() > most_cells {
            let command = format!("slidebase generate {board} --metric {metric} --count-only");
            println!("{board} in {metric}: left out for its size; `{command}` compares it");
            continue;
        }
        let solver = tablebase.solver(&goal).metric(metric);
        let file = solver.file(Some(TableKind::Full))?;
        let began = Instant::now();
        Generator::new().generate(&file)?;
        file.prove(every_core(), |_| ())?;
        ensure!(
            *solver.table()?.histogram() == expected,
            "{goal} in {metric}: the histogram differs from the audited one"
        );
        println!(
            "{board} ({goal}) in {metric}: proven in {:.1} s, and equal to its histogram ({source})",
            began.elapsed().as_secs_f64()
        );
    }
    Ok(())
}
