//! The flags that several commands share.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::{Args, ValueEnum};
use slidebase::internal::every_core;
use slidebase::{Notation, Position, Solver, Tablebase};

use crate::failure::Status;
use crate::output::notice;

#[derive(Debug, Args)]
pub struct Tables {
    /// Where tables lie [default: $SLIDEBASE_TABLES, else data/tables if it is there, else your data folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    tables: Option<PathBuf>,
}

impl Tables {
    /// The tables, with nothing to build missing ones.
    pub fn open(&self) -> Tablebase {
        self.tables.as_ref().map_or_else(Tablebase::default, Tablebase::new)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Debug, Args)]
pub struct FormatFlag {
    /// Text for people, or one JSON object a line
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl FormatFlag {
    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }
}

#[derive(Debug, Args)]
pub struct NotationFlag {
    /// How moves are read and written: blank (where the blank goes), tile (where the tile goes, as R2U2LD),
    /// or numbers (the tiles moved)
    #[arg(long, default_value_t, value_name = "blank|tile|numbers")]
    pub notation: Notation,
}

#[derive(Debug, Args)]
pub struct ThreadsFlag {
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(every_core, usize::from)
    }
}

// What a question may do to get its answer.
#[derive(Debug, Args)]
pub struct Query {
    /// Never build a missing table. Otherwise one of up to 2 GB is built on first use
    #[arg(long)]
    no_generate: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Query {
    pub fn solver(&self, tables: &Tables, goal: &Position) -> Solver {
        let tablebase = tables.open();
        #[cfg(feature = "generate")]
        let tablebase = match self.no_generate {
            true => tablebase,
            false => tablebase
                .with_builder(crate::progress::FirstUse { threads: self.threads.threads.map(usize::from) }),
        };
        let solver = tablebase.solver(goal);
        self.threads.threads.into_iter().fold(solver, |solver, threads| solver.threads(threads.into()))
    }
}

// How hard to search on boards that have no full table.
#[derive(Debug, Args)]
pub struct Effort {
    /// Above 16 cells: how long to improve each answer
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time_limit: Duration,
    /// Above 16 cells: go on until the answer is proven shortest. Ctrl-C gives the best so far
    #[arg(long)]
    optimal: bool,
    #[arg(skip)]
    interrupted: Arc<AtomicBool>,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, from 0 to a billion")
}

impl Effort {
    pub fn apply(&self, solver: Solver) -> Solver {
        let solver = solver.time_limit(self.time_limit);
        // Up to 16 cells every answer is proven anyway, and only a shape with holes can keep one waiting.
        let board = solver.goal().board();
        let is_quick = board.cell_count() <= 16 && !board.has_holes();
        if !self.optimal || is_quick || solver.answers_by_table() {
            return solver;
        }
        let interrupted = self.interrupted.clone();
        // This fails only if the handler is there already, or cannot be; Ctrl-C then just ends the program.
        let _ = ctrlc::set_handler(move || {
            interrupted.store(true, Ordering::Relaxed);
            // A search needs a moment to give its best; a build or a read would never notice.
            std::thread::sleep(Duration::from_secs(3));
            std::process::exit(Status::Interrupted as i32);
        });
        let show = |bound| notice(format_args!("searching: no solution is shorter than {bound} moves"));
        solver.optimal(true).stop_when(self.interrupted.clone()).on_bound(show)
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}
