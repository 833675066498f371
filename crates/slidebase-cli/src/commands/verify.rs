use clap::Args;
use serde_json::json;
use slidebase::report::StatsReport;
use slidebase::{TableKind, every_core};

use super::boards::Boards;
use super::stats;
use crate::failure::Result;
use crate::format::FormatFlag;
use crate::output::Output;
use crate::progress::Bar;
use crate::session::Tables;

#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  slidebase verify twelve\n  slidebase verify 3x4 --prove")]
pub struct Verify {
    #[command(flatten)]
    boards: Boards,
    /// Also prove that every distance, best move and count is right
    #[arg(long)]
    prove: bool,
    #[command(flatten)]
    format: FormatFlag,
}

impl Verify {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let threads = self.boards.which.options.threads.unwrap_or_else(every_core);
        for solver in self.boards.solvers(&tables.open())? {
            let kind = self.boards.which.kind();
            let file =
                solver.file_in_use().filter(|_| kind.is_none()).map_or_else(|| solver.file(kind), Ok)?;
            let bar = Bar::new();
            let checked = match self.prove {
                true => file.prove(threads, |share| bar.show("proving", share)),
                false => file.verify(threads, |share| bar.show("checking", share)),
            };
            bar.clear();
            checked?;
            let table = (file.kind() == TableKind::Full).then(|| solver.table()).transpose()?;
            let report = table.map(|table| StatsReport::of(&solver, table.histogram()));
            let path = file.path().to_string_lossy();
            let audit = report.as_ref().and_then(|report| report.audit.as_ref());
            if self.format.is_json() {
                output.json(
                    &json!({ "path": path, "checksums": true, "proven": self.prove, "audit": audit }),
                )?;
            } else {
                writeln!(output, "{path}: every checksum is right")?;
                if self.prove {
                    writeln!(output, "{path}: every entry is proven, and the histogram counted again")?;
                }
                if report.is_some() {
                    writeln!(output, "{path}: {}", stats::describe(audit))?;
                }
            }
            output.flush()?;
            report.iter().try_for_each(stats::require_agreement)?;
        }
        Ok(())
    }
}
