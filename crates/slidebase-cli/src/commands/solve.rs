use clap::Args;
use slidebase::report::SolveReport;
use slidebase::{Answer, Command, Method, Metric, Move, Position, Solution, Solver, Strategy};

use crate::failure::{Failure, Result, Status};
use crate::flags::Flags;
use crate::format::Format;
use crate::output::{Output, counted, unit};
use crate::session::Tables;
use crate::stream::{Case, Question, StreamArguments};

/// A board wider than this does not fit a terminal.
const WIDEST_DRAWN: usize = 16;

const EXAMPLES: &str = "\
Examples:
  slidebase solve \"8 6 7/2 5 4/3 0 1\"
  slidebase solve --goal snail --notation tile puzzle.txt
  slidebase solve --all --limit 5 \"8 6 7/2 5 4/3 0 1\"
  slidebase sample 10x10 | slidebase solve --method rows";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    #[command(flatten)]
    pub stream: StreamArguments,
    #[command(flatten)]
    pub options: Flags<{ Command::Solve as usize }>,
    /// Say which tile to slide at each move, and draw the board after it
    #[arg(long)]
    steps: bool,
}

impl Solve {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let stream = self.stream.stream(&self.options);
        if self.steps && stream.format != Format::Text {
            return Err(Failure::bad_input("--steps draws boards for people, so it needs --format text"));
        }
        stream.answer(self, tables, output)
    }

    fn show_all(
        &self,
        solver: &Solver,
        position: &Position,
        report: SolveReport,
        output: &mut Output,
    ) -> Result {
        let Some(all) = solver.all_solutions(position)? else { return Ok(()) };
        let count = all.total();
        let length = all.length();
        let limit = self.options.limit.unwrap_or(u64::MAX);
        for (_, moves) in (0..limit).zip(all) {
            if !output.is_text() {
                output.row(&report.one_of(count, solver, position, &moves))?;
            } else {
                writeln!(
                    output,
                    "{}",
                    format!("{length} {}", solver.write_moves(position, &moves)).trim_end()
                )?;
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
        output.name_notation(solver.options().notation)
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
            let named = report.bound.patterns.as_ref().filter(|_| report.bound.heuristic.is_some());
            let set = named.map(|set| format!(" {set}")).unwrap_or_default();
            format!("{claim}; method {}{set}{nodes}", solution.method)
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
        output.name_notation(solver.options().notation)?;
        self.draw_steps(solver, position, &solution.moves, output)
    }

    fn draw_steps(&self, solver: &Solver, start: &Position, moves: &[Move], output: &mut Output) -> Result {
        if !self.steps {
            return Ok(());
        }
        let metric = solver.counts_in();
        let mut position = start.clone();
        writeln!(output, "\nstart\n{}", solver.goal().grid(&position))?;
        let steps = slidebase::draw::steps(solver.goal(), start, moves, metric)?;
        for ((number, push), step) in (1..).zip(metric.pushes(moves)).zip(steps) {
            let written = solver.write_moves(&position, &push.moves().collect::<Vec<_>>());
            push.make(&mut position);
            let grid = solver.goal().grid(&position);
            writeln!(output, "\n{} {number}: slide {step} ({written})\n{grid}", unit(metric))?;
        }
        Ok(())
    }
}

impl Question for Solve {
    type Answer = Answer;

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["solvable", "length", "moves", "optimal", "lower_bound", "method", "nodes"];
        columns.extend(self.options.heuristic.iter().flat_map(|_| ["heuristic", "patterns"]));
        columns.extend(self.options.lists_solutions().then_some("count"));
        columns.extend((self.options.method != Strategy::Auto).then_some("stages"));
        columns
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
        let is_bare = output.is_text() && !output.is_terminal && !self.options.lists_solutions();
        if let Some(solution) =
            answer.solution().filter(|solution| is_bare && solution.method == Method::Table)
        {
            let moves = solver.write_moves(position, &solution.moves);
            writeln!(output, "{}{}{moves}", solution.length(), if moves.is_empty() { "" } else { " " })?;
            return self.draw_steps(solver, position, &solution.moves, output);
        }
        let report = SolveReport::new(solver, position, &answer);
        if output.is_terminal && output.is_text() && !self.steps && position.board().width() <= WIDEST_DRAWN {
            writeln!(output, "{}", solver.goal().grid(position))?;
        }
        if answer.solution().is_none() {
            output.raise(Status::NoSolution);
        } else if self.options.lists_solutions() {
            return self.show_all(solver, position, report, output);
        }
        if output.settle(&report, &report.subject)? {
            return Ok(());
        }
        let limit = self.options.max_moves.unwrap_or(u32::MAX);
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
