//! The flags that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use slidebase::internal::{every_core, read_patterns};
use slidebase::{Error, Metric, Notation, Patterns, Solver, TableFile, TableKind, Tablebase, Target};

use crate::spinner;

#[derive(Debug, Args)]
pub struct Tables {
    /// Where tables lie [default: $SLIDEBASE_TABLES, else data/tables if it is there, else your data folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    tables: Option<PathBuf>,
}

impl Tables {
    /// The tables, with nothing to build missing ones.
    pub fn open(&self) -> Tablebase {
        self.tables.as_ref().map_or_else(Tablebase::default, Tablebase::new).with_refusals()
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
    pub fn rows(&self) -> RowFormat {
        if self.is_json() { RowFormat::Json } else { RowFormat::Text }
    }

    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum RowFormat {
    Text,
    Json,
    Csv,
}

// The format of a command that answers with a row for each position.
#[derive(Debug, Args)]
pub struct RowFormatFlag {
    /// Text for people; one JSON object a line; or CSV with a header, under the JSON's names
    #[arg(long, value_enum, default_value_t = RowFormat::Text)]
    pub format: RowFormat,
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
    pub fn given(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn count(&self) -> usize {
        self.given().unwrap_or_else(every_core)
    }
}

#[derive(Debug, Args)]
pub struct MetricFlag {
    /// What counts as one move: tiles (also stm), each tile moved; or slides (also mtm), a push of a whole line
    #[arg(long, default_value_t, value_name = "tiles|slides")]
    pub metric: Metric,
}

#[derive(Debug, Args)]
pub struct PatternsFlag {
    /// Which pattern tables: small, standard, large, or a board with a label for each pattern, such as
    /// "a a b/a a b/b b 0" [default: the strongest that are there, else standard]
    #[arg(long, value_name = "SET|SPLIT", value_parser = read_patterns)]
    patterns: Option<Patterns>,
}

impl PatternsFlag {
    pub fn apply(&self, solver: Solver) -> Solver {
        self.patterns.iter().cloned().fold(solver, Solver::patterns)
    }
}

// Which of a board's tables is meant.
#[derive(Debug, Args)]
pub struct TableFlags {
    #[command(flatten)]
    metric: MetricFlag,
    #[command(flatten)]
    patterns: PatternsFlag,
    /// The complete table, where that is not the usual one: on 15 or 16 cells, or for a large goal with labels
    #[arg(long, conflicts_with = "patterns")]
    full: bool,
}

impl TableFlags {
    pub fn solver(&self, tablebase: &Tablebase, goal: &Target) -> Solver {
        self.patterns.apply(tablebase.solver_for(goal).metric(self.metric.metric))
    }

    /// The table that the flags name; or else the one that answers for the board.
    pub fn file_in_use(&self, solver: &Solver) -> Result<TableFile, Error> {
        let kind = self.kind().or(solver.answers_by_table().then_some(TableKind::Full));
        match solver.files().find(|file| kind.is_none() && file.exists()) {
            Some(patterns) => Ok(patterns.clone()),
            None => solver.file(kind),
        }
    }

    /// The kind of table, if the flags name one.
    pub fn kind(&self) -> Option<TableKind> {
        match self.full {
            true => Some(TableKind::Full),
            false => self.patterns.patterns.as_ref().map(|_| TableKind::Patterns),
        }
    }
}

// What a question counts, and what it may do to get its answer.
#[derive(Debug, Args)]
pub struct Query {
    #[command(flatten)]
    metric: MetricFlag,
    /// Never build a missing table. Otherwise one of up to 2 GB is built on first use, and up to 4 GB in a run
    #[arg(long)]
    no_generate: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Query {
    pub fn metric(&self) -> Metric {
        self.metric.metric
    }

    pub fn solver(&self, tables: &Tables, goal: &Target) -> Solver {
        let threads = self.threads.given();
        let tablebase = tables.open();
        #[cfg(feature = "generate")]
        let tablebase =
            if self.no_generate { tablebase } else { crate::first_use::building(tablebase, threads) };
        let solver = tablebase.solver_for(goal).metric(self.metric.metric);
        spinner::watch(threads.into_iter().fold(solver, Solver::threads))
    }
}
