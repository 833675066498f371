use std::time::Instant;

use clap::Args;
use serde_json::json;
use slidebase::internal::{Size, io_error};
use slidebase::report::StatsReport;
use slidebase::{Position, TableFile, Tablebase};
use slidebase_gen::{Cost, Generator};

use super::stats;
use crate::chart::Scale;
use crate::failure::Result;
use crate::options::{FormatFlag, Tables, ThreadsFlag};
use crate::output::Output;
use crate::progress::with_progress;
use crate::reading::Boards;

const EXAMPLES: &str = "\
Examples:
  slidebase generate twelve 3x3 4x4
  slidebase generate 2x7 --dry-run
  slidebase generate 2x6 --count-only";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    boards: Boards,
    /// Only say what memory, disk and time it would take
    #[arg(long)]
    dry_run: bool,
    /// Print the histogram, and write no table
    #[arg(long, conflicts_with_all = ["every_cell", "force"])]
    count_only: bool,
    /// One entry for every arrangement, not just for those with the blank on a hub cell
    #[arg(long)]
    every_cell: bool,
    /// Rebuild a table that is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    format: FormatFlag,
}

impl Generate {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let tablebase = tables.open();
        for goal in self.boards.goals()? {
            let generator =
                Generator::new().threads(self.threads.count()).every_cell(self.every_cell).force(self.force);
            let generator = with_progress(generator, |_| ());
            match (self.count_only, self.dry_run) {
                (true, true) => self.estimate(&goal, None, generator.count_cost(&goal), output)?,
                (true, false) => self.count(&generator, &tablebase, &goal, output)?,
                (false, true) => {
                    let file = tablebase.file_for(&goal)?;
                    self.estimate(&goal, Some(&file), generator.cost(&file), output)?;
                }
                (false, false) => self.build(&generator, &goal, &tablebase.file_for(&goal)?, output)?,
            }
            output.flush()?;
        }
        Ok(())
    }

    fn estimate(&self, goal: &Position, file: Option<&TableFile>, cost: Cost, output: &mut Output) -> Result {
        let (board, seconds) = (goal.board().to_string(), cost.core_seconds / self.threads.count() as f64);
        let (path, exists) =
            (file.map(|file| file.path().to_string_lossy()), file.is_some_and(TableFile::exists));
        if self.format.is_json() {
            let (memory, disk) = (cost.memory as u64, cost.disk as u64);
            return output.json(&json!({ "board": board, "path": path, "exists": exists, "memory": memory, "disk": disk, "seconds": seconds }));
        }
        let time = match seconds {
            ..1.0 => "under a second".to_owned(),
            ..120.0 => format!("roughly {seconds:.0} s"),
            ..36_000.0 => format!("roughly {:.0} minutes", seconds / 60.0),
            _ => "far too long".to_owned(),
        };
        write!(output, "{board}: {} of memory, {} of disk, {time}", Size(cost.memory), Size(cost.disk))?;
        match path {
            Some(path) => {
                writeln!(output, ", for {path}{}", if exists { " (which is there already)" } else { "" })
            }
            None => writeln!(output),
        }
    }

    fn count(
        &self,
        generator: &Generator,
        tablebase: &Tablebase,
        goal: &Position,
        output: &mut Output,
    ) -> Result {
        let histogram = generator.count(goal)?;
        let report = StatsReport::of(&tablebase.solver(goal), &histogram);
        match self.format.is_json() {
            true => output.json(&report)?,
            false => stats::show(&report, &histogram, Scale::Linear, output)?,
        }
        stats::require_agreement(&report)
    }

    fn build(&self, generator: &Generator, goal: &Position, file: &TableFile, output: &mut Output) -> Result {
        let began = Instant::now();
        let built = generator.generate(file)?;
        let (board, seconds, path) =
            (goal.board().to_string(), began.elapsed().as_secs_f64(), file.path().to_string_lossy());
        let bytes = file.path().metadata().map_err(io_error("read", file.path()))?.len();
        if self.format.is_json() {
            output.json(
                &json!({ "board": board, "path": path, "built": built, "bytes": bytes, "seconds": seconds }),
            )
        } else if built {
            writeln!(output, "{board}: wrote {path} ({}) in {seconds:.2} s", Size(bytes as f64))
        } else {
            writeln!(output, "{board}: {path} is there already; --force rebuilds it")
        }
    }
}
