use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use serde_json::json;
use slidebase::report::StatsReport;
use slidebase::{ErrorCode, Goal, Size, Solver, TableFile, TableKind, every_core, io_error};
use slidebase_gen::{Cluster, Cost, Generator, Progress};

use super::boards::Boards;
use super::stats;
use crate::building::{describe, with_progress};
use crate::chart::Scale;
use crate::failure::Result;
use crate::format::FormatFlag;
use crate::output::{Output, notice};
use crate::session::Tables;

const EXAMPLES: &str = "\
Examples:
  slidebase generate twelve 3x3 4x4
  slidebase generate 2x7 --dry-run
  slidebase generate 2x6 --count-only
  slidebase generate 5x3 --count-only --memory 8GB --scratch /mnt/fast
  slidebase generate 4x4 --full --dry-run --processes 64 --memory 200GB";

/// A job that is expected to take this long says so first.
const ANNOUNCED_FROM_SECONDS: f64 = 10.0;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    #[command(flatten)]
    boards: Boards,
    /// Only say what memory, scratch, disk and time it would take
    #[arg(long)]
    dry_run: bool,
    /// Print the histogram and keep it for `stats`, but write no table
    #[arg(long, conflicts_with_all = ["every_cell", "patterns"])]
    count_only: bool,
    /// Store every arrangement. By default a table stores only enough to work out the others
    #[arg(long)]
    every_cell: bool,
    /// Rebuild a table that is there
    #[arg(long)]
    force: bool,
    /// The most memory for a process to use, as 1.5GB or 800MB [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = slidebase::parse_memory)]
    memory: Option<u64>,
    /// Where the search keeps what does not fit, and its checkpoints [default: with the tables]
    #[arg(long, value_name = "DIR")]
    scratch: Option<PathBuf>,
    /// With --dry-run: what each of N processes would take, on machines with --memory and --threads
    #[arg(long, value_name = "N", requires = "dry_run", value_parser = clap::value_parser!(u16).range(1..=4096))]
    processes: Option<u16>,
    #[command(flatten)]
    format: FormatFlag,
}

impl Generate {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        self.run_in(None, tables, output)
    }

    /// In a cluster every process does this, and the first speaks for all.
    pub fn run_in(&self, cluster: Option<Arc<dyn Cluster>>, tables: &Tables, output: &mut Output) -> Result {
        let neighbours = cluster.as_ref().map_or(1, |cluster| cluster.processes_here());
        let threads = self.boards.which.options.threads.unwrap_or_else(|| (every_core() / neighbours).max(1));
        let speaks = cluster.as_ref().is_none_or(|cluster| cluster.process() == 0);
        for solver in self.boards.solvers(&tables.open())? {
            let mut generator = self.generator().threads(threads);
            generator = cluster.iter().cloned().fold(generator, Generator::cluster);
            if speaks {
                generator = with_progress(generator, announcer(solver.goal(), threads));
            }
            let mut order =
                Order { flags: self, generator, solver, threads, output: speaks.then_some(output) };
            match (self.dry_run, self.count_only) {
                (true, _) => order.estimate()?,
                (false, true) => order.count()?,
                (false, false) => order.build()?,
            }
            output.flush()?;
        }
        Ok(())
    }

    fn generator(&self) -> Generator {
        let generator = Generator::new().every_cell(self.every_cell).force(self.force || self.count_only);
        let generator = self.memory.into_iter().fold(generator, Generator::memory);
        self.scratch.iter().fold(generator, Generator::scratch)
    }
}

fn announcer(goal: &Goal, threads: usize) -> impl Fn(&Progress) + use<> {
    let board = goal.board().to_string();
    move |progress| {
        if progress.cost.scratch > 0.0 || progress.cost.seconds(threads) >= ANNOUNCED_FROM_SECONDS {
            notice(format_args!("{board}: this takes {}", describe(&progress.cost, threads)));
        }
    }
}

/// The work for one board.
struct Order<'a> {
    flags: &'a Generate,
    generator: Generator,
    solver: Solver,
    threads: usize,
    /// `None` in a process that keeps quiet.
    output: Option<&'a mut Output>,
}

impl Order<'_> {
    fn file(&self) -> Result<TableFile> {
        let kind =
            if self.flags.count_only { Some(TableKind::Count) } else { self.flags.boards.which.kind() };
        Ok(self.solver.file(kind)?)
    }

    /// Says what it would take, and then refuses what the real run would.
    fn estimate(&mut self) -> Result {
        let file = self.file()?;
        let cost = match self.flags.processes {
            Some(processes) => self.generator.cost_on(&file, processes.into())?,
            None => self.generator.cost(&file),
        };
        let checked = if self.flags.processes.is_some() { Ok(()) } else { self.generator.check(&file) };
        if !checked.as_ref().is_err_and(|error| error.code() == ErrorCode::BadInput) {
            self.show_cost(cost, (!self.flags.count_only).then_some(&file))?;
        }
        Ok(checked?)
    }

    fn show_cost(&mut self, mut cost: Cost, file: Option<&TableFile>) -> Result {
        let Some(output) = &mut self.output else { return Ok(()) };
        let board = self.solver.goal().board().to_string();
        let path = file.map(|file| file.path().to_string_lossy());
        let exists = file.is_some_and(TableFile::exists);
        if file.is_none() {
            cost.disk = 0.0;
        }
        if self.flags.format.is_json() {
            return output.json(&json!({
                "board": board,
                "path": path,
                "exists": exists,
                "memory": cost.memory as u64,
                "disk": cost.disk as u64,
                "seconds": cost.seconds(self.threads),
                "scratch": cost.scratch as u64,
                "scratch_traffic": cost.scratch_traffic as u64,
                "network_traffic": cost.network_traffic as u64,
            }));
        }
        write!(output, "{board}: {}", describe(&cost, self.threads))?;
        match path {
            Some(path) => {
                writeln!(output, ", for {path}{}", if exists { " (which is there already)" } else { "" })?
            }
            None => writeln!(output)?,
        }
        output.flush()
    }

    fn count(&mut self) -> Result {
        let histogram = self.generator.count_for(&self.file()?, true)?;
        let Some(output) = &mut self.output else { return Ok(()) };
        let report = StatsReport::of(&self.solver, &histogram);
        match self.flags.format.is_json() {
            true => output.json(&report)?,
            false => stats::show(&report, &histogram, Scale::Linear, output)?,
        }
        stats::require_agreement(&report)
    }

    fn build(&mut self) -> Result {
        let file = self.file()?;
        let began = Instant::now();
        let built = self.generator.generate(&file)?;
        let seconds = began.elapsed().as_secs_f64();
        let Some(output) = &mut self.output else { return Ok(()) };
        let board = self.solver.goal().board().to_string();
        let path = file.path().to_string_lossy();
        let bytes = file.path().metadata().map_err(io_error("read", file.path()))?.len();
        if self.flags.format.is_json() {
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
