//! Every option of every question, stated once: its type, its help, and the commands that take it.
//!
//! The shell makes its flags from this list, and the other front ends set options by name. So a new option
//! is one entry here, and the code that obeys it.

mod command;
mod values;

use std::time::Duration;

use slidebase_puzzle::{Goal, InputFormat, Metric, Notation};
use slidebase_table::{Error, Patterns, Refusal};

use Command::*;
pub use command::Command;
pub use values::{Distances, GoalText, Heuristic, Strategy, parse_memory};

/// What a front end needs to know to offer an option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The name of its field in [`Options`].
    pub name: &'static str,
    /// What its value is called in help; empty if it is only true or false.
    pub value_name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The commands that take it.
    pub commands: &'static [Command],
    set: fn(&mut Options, &str) -> Result<(), Error>,
}

/// Each entry is `name: Type = reader("VALUE NAME") for COMMANDS;`, and its doc comment is its help.
macro_rules! options {
    ($($(#[doc = $help:literal])+ $name:ident: $type:ty = $read:ident($value_name:literal) for $commands:expr;)+) => {
        /// All that can be said about a question besides its position and moves. What is left out is the default.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Options {
            $($(#[doc = $help])+ pub $name: $type,)+
        }

        impl Options {
            /// Every option.
            pub const ALL: &[OptionInfo] = &[$(OptionInfo {
                name: stringify!($name),
                value_name: $value_name,
                help: concat!($($help),+).trim_ascii(),
                commands: &$commands,
                set: |options, text| values::$read(text).map(|value| options.$name = value.into()),
            }),+];
        }
    };
}

const OF_POSITIONS: [Command; 8] = [Solve, Distance, Moves, Bound, Apply, Analyse, Shorten, Draw];

options! {
    /// What counts as solved: last (1, 2, ... in reading order, then the blank), first (the blank, then
    /// 1, 2, ...), snail (1, 2, ... clockwise in a spiral), or a position. Labels may repeat, be words, or be
    /// ? for any tile. top-row, left-column and fringe (both) ask only for those tiles; rows and columns for
    /// each tile in its own [default: the goal that the input gives; else last, or the clock on Twelve's shape]
    goal: Option<GoalText> = goal("GOAL") for Command::ALL;
    /// The shape, where the input leaves it open: twelve, WxH, or a goal written out
    board: Option<Goal> = board("BOARD") for Command::ALL;
    /// The goal of a position that gives none and fits it. A goal that is only named needs a board too
    default_goal: Option<GoalText> = goal("GOAL") for OF_POSITIONS;
    /// Positions come in twos: a start, then its goal
    pairs: bool = flag("") for OF_POSITIONS;
    /// Every position is a puzzle of its own, whatever it is called
    no_pairs: bool = flag("") for OF_POSITIONS;
    /// How the input is written: text, json, csv or tile [default: what its start shows]
    input_format: Option<InputFormat> = input_format("NAME") for OF_POSITIONS;
    /// What the blank is written as, in positions and goals. If that leaves a tile 0, the tiles count from 0
    blank: Option<String> = symbol("SYMBOL") for OF_POSITIONS;
    /// How moves are read and written: blank (where the blank goes), tile (where the tile goes, as R2U2LD), or
    /// numbers (the tiles moved) [default: blank]
    notation: Notation = notation("NOTATION") for [Solve, Moves, Apply, Analyse, Shorten, Draw];
    /// What counts as one move: tiles (also stm), each tile moved; or slides (also mtm), each push of one or
    /// more tiles along a row or column [default: the metric that the input gives; else tiles]
    metric: Option<Metric> = metric("METRIC") for Command::ALL;
    /// Undo the moves, the last first: from the goal, that gives the position which they solve
    invert: bool = flag("") for [Apply];

    /// How to solve: auto, by the best method for the board; rows, as people solve by hand, in named stages; or
    /// stages, row by row too, but by the shortest way to finish each row [default: auto]
    method: Strategy = strategy("METHOD") for [Solve, Draw];
    /// Report that there is no solution within N moves instead of giving a longer one
    max_moves: Option<u32> = moves("N") for [Solve];
    /// Give them all, in a fixed order: every shortest solution, or every position that could be drawn
    all: bool = flag("") for [Solve, Sample];
    /// List the first N shortest solutions, and count them all
    limit: Option<u64> = count("N") for [Solve];
    /// The most time for each answer. If that is too short for a proof, the answer is the best that was found
    /// [default: none up to 16 cells, and above that 1]
    time_limit: Option<Duration> = seconds("SECONDS") for [Solve, Distance, Moves, Analyse, Shorten, Draw, Sample];
    /// Go on until the answer is proven, on a board of any size
    optimal: bool = flag("") for [Solve, Distance, Moves, Analyse, Sample];
    /// Settle for the best answer that is found in a second, or in the time limit, on a board of any size
    best_effort: bool = flag("") for [Solve, Distance, Moves, Analyse, Sample];
    /// Use these pattern databases and no other table: small, standard, large, or a board with a label for each
    /// pattern, such as "a a b/a a b/b b 0"
    patterns: Option<Patterns> = patterns("SET|SPLIT") for [Solve, Distance, Moves, Bound, Analyse, Sample, Table, Build];
    /// Run the exact search with this bound alone, even where a full table is at hand: manhattan,
    /// linear-conflict or patterns
    heuristic: Option<Heuristic> = heuristic("NAME") for [Solve, Distance];
    /// Whether to search where there is no full table. If false, a missing table is an error [default: true]
    search: Option<bool> = flag("BOOL") for [Solve, Distance, Moves, Analyse, Sample];
    /// Never build a missing table
    no_generate: bool = flag("") for [Solve, Distance, Moves, Bound, Analyse, Draw, Sample, Stats];
    /// Threads to use [default: every core]
    threads: Option<usize> = threads("N") for [Solve, Distance, Moves, Analyse, Shorten, Sample, Stats, Build];
    /// Answer one position at a time, and give the seconds that each took, building a table aside
    timing: bool = flag("") for [Solve, Distance, Moves, Bound, Apply, Analyse, Shorten];

    /// How many positions to draw, for each distance [default: 1]
    count: Option<u64> = count("N") for [Sample];
    /// The same seed gives the same positions [default: a new one each time]
    seed: Option<u64> = seed("S") for [Sample];
    /// Only positions exactly D moves from the goal; those at each distance of a list, as 10,20,30, or of a range, as
    /// 10..20; or with max the hardest
    distance: Distances = distances("D") for [Sample];
    /// Positions whose distance is proven to be within a tenth of D. Unlike an exact distance, this is quick on
    /// a large board
    about: Option<u32> = moves("D") for [Sample];
    /// Positions that cannot reach the goal
    unsolvable: bool = flag("") for [Sample];
    /// No position twice
    unique: bool = flag("") for [Sample];

    /// Count only the distances up to N. That needs no table, and works on a board of any size
    depth: Option<u32> = moves("N") for [Stats];
    /// The most memory for counting to a depth, as 1.5GB or 800MB [default: most of what is free]
    memory: Option<u64> = parse_memory("SIZE") for [Stats];
}

impl Options {
    /// The options that `command` takes.
    pub fn of(command: Command) -> impl Iterator<Item = &'static OptionInfo> {
        Options::ALL.iter().filter(move |option| option.commands.contains(&command))
    }

    /// Sets the option `name` from its text, for a question of the kind `command`.
    ///
    /// # Errors
    /// If that command has no such option, or the text is not one of its values.
    pub fn set(&mut self, command: Command, name: &str, text: &str) -> Result<(), Error> {
        let unknown = || Refusal::UnknownOption {
            command: command.to_string(),
            known: Options::of(command).map(|option| option.name).collect(),
        };
        let option = Options::of(command).find(|option| option.name == name).ok_or_else(unknown);
        option
            .map_err(Error::from)
            .and_then(|option| (option.set)(self, text))
            .map_err(Error::in_option(name))
    }

    /// These options for a position whose input gives `metric`, which holds unless they name another.
    pub fn or_metric(&self, metric: Option<Metric>) -> Options {
        Options { metric: self.metric.or(metric), ..self.clone() }
    }

    /// Whether a solver is to list the shortest solutions.
    pub fn lists_solutions(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// Whether a full table may answer.
    pub(crate) fn may_look_up(&self) -> bool {
        self.method == Strategy::Auto && self.patterns.is_none() && self.heuristic.is_none()
    }

    /// Refuses options that cannot both take effect.
    ///
    /// # Errors
    /// At the first such pair.
    pub fn check(&self) -> Result<(), Error> {
        let method = ("method", self.method != Strategy::Auto);
        let patterns = ("patterns", self.patterns.is_some());
        let optimal = ("optimal", self.optimal);
        let all = ("all", self.all);
        let only_look_ups = ("search", self.search == Some(false));
        let heuristic = ("heuristic", self.heuristic.is_some());
        let distance = ("distance", self.distance != Distances::Any);
        let about = ("about", self.about.is_some());
        let unsolvable = ("unsolvable", self.unsolvable);
        if self.memory.is_some() && self.depth.is_none() {
            return Err(Refusal::NeedsOption { option: "memory", other: "depth" }.into());
        }
        let conflicts = [
            (about, distance),
            (unsolvable, distance),
            (unsolvable, about),
            (heuristic, method),
            (heuristic, only_look_ups),
            (heuristic, ("best_effort", self.best_effort)),
            (("heuristic", self.heuristic.is_some_and(|named| named != Heuristic::Patterns)), patterns),
            (method, patterns),
            (method, optimal),
            (method, all),
            (method, ("limit", self.limit.is_some())),
            (method, only_look_ups),
            (patterns, only_look_ups),
            (optimal, ("best_effort", self.best_effort)),
            (("pairs", self.pairs), ("no_pairs", self.no_pairs)),
            (all, ("count", self.count.is_some())),
        ];
        match conflicts.into_iter().find(|&((_, one), (_, other))| one && other) {
            Some(((option, _), (other, _))) => Err(Refusal::Conflict { option, other }.into()),
            None => Ok(()),
        }
    }
}
