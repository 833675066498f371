use clap::{Args, ValueEnum};
use serde::Serialize;
use slidebase::report::SolveReport;
use slidebase::{Answer, Method, Metric, Move, Position, Solution, Solver, Target};

use crate::effort::Effort;
use crate::failure::{Result, Status};
use crate::options::{NotationFlag, Query, Tables};
use crate::output::{Output, counted, unit};
use crate::stream::{Case, Question, StreamFlags};

/// A board wider than this does not fit a terminal.
const WIDEST_DRAWN: usize = 16;

const EXAMPLES: &str = "\
Examples:
  slidebase solve \"8 6 7/2 5 4/3 0 1\"
  slidebase solve --goal snail --notation tile puzzle.txt
  slidebase solve --all --limit 5 \"8 6 7/2 5 4/3 0 1\"
  slidebase sample 10x10 | slidebase solve --method rows";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum MethodFlag {
    /// The best method for the board
    Auto,
    /// Row by row, as people solve by hand, in named stages
    Rows,
    /// Row by row too, but by the shortest way to finish each row
    Stages,
}

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    pub stream: StreamFlags,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    query: Query,
    #[command(flatten)]
    notation: NotationFlag,
    /// Report that there is no solution within N moves instead of giving a longer one
    #[arg(long, value_name = "N")]
    max_moves: Option<u32>,
    /// Every shortest solution, in alphabetical order, and their count
    #[arg(long, conflicts_with = "method")]
    all: bool,
    /// As --all, but list no more than N
    #[arg(long, value_name = "N", conflicts_with = "method", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// How to solve
    #[arg(long, value_enum, default_value_t = MethodFlag::Auto, conflicts_with = "optimal")]
    method: MethodFlag,
    /// Draw the board after each move
    #[arg(long)]
    steps: bool,
}

#[derive(Serialize)]
struct OneOfAll<'a> {
    #[serde(flatten)]
    solution: &'a SolveReport,
    count: u128,
}

impl Solve {
    fn lists_all(&self) -> bool {
        self.all || self.limit.is_some()
    }

    fn show_all(
        &self,
        solver: &Solver,
        position: &Position,
        mut report: SolveReport,
        output: &mut Output,
    ) -> Result {
        let Some(all) = solver.all_solutions(position)? else { return Ok(()) };
        let count = all.total();
        let length = all.length();
        let limit = self.limit.unwrap_or(u64::MAX);
        for (_, moves) in (0..limit).zip(all) {
            let written = solver.target().write_moves(self.notation.notation, position, &moves);
            if !output.is_text() {
                report.moves = Some(written);
                report.length = Some(length as usize);
                report.optimal = true;
                report.lower_bound = Some(length);
                output.row(&OneOfAll { solution: &report, count })?;
            } else {
                writeln!(output, "{}", format!("{length} {written}").trim_end())?;
                self.draw_steps(solver, position, &moves, output)?;
            }
        }
        if !output.is_text() {
            return Ok(());
        }
        let listed = if count > limit.into() { format!(", {limit} listed") } else { String::new() };
        writeln!(
            output,
            "{} of {}{listed}",
            counted(count, "shortest solution"),
            counted(length, unit(solver.counts_in()))
        )?;
        output.name_notation(self.notation.notation)
    }

    fn show_one(
        &self,
        solver: &Solver,
        position: &Position,
        solution: &Solution,
        report: &SolveReport,
        output: &mut Output,
    ) -> Result {
        let length = solution.length();
        let moves = report.moves.as_deref().unwrap_or_default();
        let how = || {
            let claim = match solution.is_optimal() {
                true => "optimal".to_owned(),
                false => format!("not proven shortest, lower bound {}", solution.lower_bound),
            };
            let nodes = if solution.nodes > 0 {
                format!(", {}", counted(solution.nodes, "node"))
            } else {
                String::new()
            };
            format!("{claim}; method {}{nodes}", solution.method)
        };
        if output.is_terminal {
            let tiles = counted(solution.moves.len(), "move");
            let slides = counted(Move::line_slides(&solution.moves), "line slide");
            let (own, other) =
                if solution.metric == Metric::Slides { (slides, tiles) } else { (tiles, slides) };
            writeln!(output, "{}, {other} ({})", output.bold(own), how())?;
            if report.stages.is_empty() {
                writeln!(output, "{moves}")?;
            }
        } else {
            let space = if moves.is_empty() { "" } else { " " };
            writeln!(output, "{length}{space}{moves} ({})", how())?;
        }
        for stage in &report.stages {
            let claim = if stage.optimal == Some(true) { ", the fewest" } else { "" };
            writeln!(
                output,
                "  {} ({}{claim}): {}",
                stage.name,
                counted(stage.length, unit(solution.metric)),
                stage.moves
            )?;
        }
        output.name_notation(self.notation.notation)?;
        self.draw_steps(solver, position, &solution.moves, output)
    }

    fn draw_steps(&self, solver: &Solver, start: &Position, moves: &[Move], output: &mut Output) -> Result {
        if !self.steps {
            return Ok(());
        }
        let metric = solver.counts_in();
        let mut position = start.clone();
        writeln!(output, "\nstart\n{}", solver.target().grid(&position))?;
        for (number, push) in (1..).zip(metric.pushes(moves)) {
            let written = solver.target().write_moves(
                self.notation.notation,
                &position,
                &push.moves().collect::<Vec<_>>(),
            );
            push.make(&mut position);
            writeln!(output, "\n{} {number}: {written}\n{}", unit(metric), solver.target().grid(&position))?;
        }
        Ok(())
    }
}

impl Question for Solve {
    type Answer = Answer;

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["length", "moves", "optimal", "lower_bound", "method", "nodes"];
        columns.extend(self.lists_all().then_some("count"));
        columns.extend((self.method != MethodFlag::Auto).then_some("stages"));
        columns
    }

    fn metric(&self) -> Metric {
        self.query.metric()
    }

    fn solver(&self, tables: &Tables, goal: &Target) -> Solver {
        let solver = self.query.solver(tables, goal).max_moves(self.max_moves.unwrap_or(u32::MAX));
        self.effort.apply(match self.method {
            MethodFlag::Auto => solver,
            MethodFlag::Rows => solver.by_rows(),
            MethodFlag::Stages => solver.by_stages(),
        })
    }

    fn ask<'a>(
        &'a self,
        solver: &'a Solver,
        positions: &'a [Position],
        _: &'a [Case],
    ) -> impl Iterator<Item = Result<Answer>> {
        solver.solve_many(positions).map(|answer| Ok(answer?))
    }

    fn show(&self, solver: &Solver, position: &Position, answer: Answer, output: &mut Output) -> Result {
        // A table answers so fast that making a report would show, and its bare line needs none.
        let is_bare = output.is_text() && !output.is_terminal && !self.lists_all();
        if let Some(solution) =
            answer.solution().filter(|solution| is_bare && solution.method == Method::Table)
        {
            let moves = solver.target().write_moves(self.notation.notation, position, &solution.moves);
            writeln!(output, "{}{}{moves}", solution.length(), if moves.is_empty() { "" } else { " " })?;
            return self.draw_steps(solver, position, &solution.moves, output);
        }
        let report = SolveReport::new(solver, position, &answer, self.notation.notation);
        if output.is_terminal && output.is_text() && !self.steps && position.board().width() <= WIDEST_DRAWN {
            writeln!(output, "{}", solver.target().grid(position))?;
        }
        if answer.solution().is_none() {
            output.raise(Status::NoSolution);
        } else if self.lists_all() {
            return self.show_all(solver, position, report, output);
        }
        if output.settle(&report, &report.subject)? {
            return Ok(());
        }
        let limit = self.max_moves.unwrap_or(u32::MAX);
        let bound = report.lower_bound.unwrap_or(0);
        match answer.solution() {
            Some(solution) => self.show_one(solver, position, solution, &report, output),
            None if bound > limit => {
                writeln!(
                    output,
                    "no solution within {}: it needs at least {bound}",
                    counted(limit, unit(solver.counts_in()))
                )
            }
            None => writeln!(
                output,
                "no solution within {} was found, but one may exist (lower bound {bound})",
                counted(limit, unit(solver.counts_in()))
            ),
        }
    }
}
