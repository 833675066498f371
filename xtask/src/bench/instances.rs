//! Sets of positions for the search benchmarks.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use slidebase::{Answer, Command, Goal, Metric, Options, Position, Solver, Tablebase};

#[derive(Clone)]
pub struct Set {
    pub name: String,
    pub goal: Goal,
    pub metric: Metric,
    pub positions: Vec<Position>,
    /// The distance of each, where the file gives it. Above 5x5 it is only the length of some solution.
    pub known: Vec<Option<u32>>,
}

/// The totals over a set's solutions.
pub struct Totals {
    pub moves: usize,
    pub nodes: u64,
    pub proven: usize,
    /// How many are no longer than the file says.
    pub no_longer: usize,
}

impl Set {
    pub fn read(path: &Path) -> Result<Set> {
        let text =
            std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut options = Options::default();
        let mut goal = None;
        let mut positions: Vec<Position> = Vec::new();
        let mut known = Vec::new();
        for (number, line) in
            (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty())
        {
            let place = || format!("{}, line {number}", path.display());
            match line.split_once('\t').map_or(("", line), |(label, rest)| (label.trim(), rest.trim())) {
                (name @ ("goal" | "metric"), text) => {
                    options.set(Command::Solve, name, text).with_context(place)?
                }
                (label, _) if label.starts_with(char::is_alphabetic) => {}
                // An unsolvable position takes no search.
                ("-1", _) => {}
                (distance, position) => {
                    let puzzle = options.reading()?.one(position.as_bytes()).with_context(place)?;
                    positions.push(puzzle.position);
                    goal = Some(puzzle.goal);
                    known.push(
                        (!distance.is_empty()).then(|| distance.parse()).transpose().with_context(place)?,
                    );
                }
            }
        }
        let goal = goal.with_context(|| format!("{} has no position", path.display()))?;
        ensure!(
            ["4x4", "5x5", "6x6", "7x7"].contains(&goal.board().to_string().as_str()),
            "{} is not for a square from 4x4 to 7x7",
            path.display()
        );
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Set { name, goal, metric: options.metric.unwrap_or_default(), positions, known })
    }

    /// Positions for this solver's goal and metric.
    pub fn of(name: &str, solver: &Solver, positions: Vec<Position>) -> Set {
        Set {
            name: format!("{} {name}", positions.len()),
            goal: solver.goal().clone(),
            metric: solver.counts_in(),
            known: vec![None; positions.len()],
            positions,
        }
    }

    pub fn solver(&self, tablebase: &Tablebase) -> Solver {
        tablebase.solver(&self.goal).metric(self.metric)
    }

    /// The instances with these numbers, counting from 1.
    pub fn pick(&self, numbers: &[usize]) -> Result<Set> {
        ensure!(
            numbers.iter().all(|number| (1..=self.positions.len()).contains(number)),
            "{} has no such instance",
            self.name
        );
        let (positions, known) =
            numbers.iter().map(|number| (self.positions[number - 1].clone(), self.known[number - 1])).unzip();
        Ok(Set { name: format!("{} {numbers:?}", self.name), positions, known, ..self.clone() })
    }

    /// Solves them all; every solution must replay, and every claim fit what is known.
    pub fn solve(&self, solver: &Solver) -> Result<Totals> {
        let mut totals = Totals { moves: 0, nodes: 0, proven: 0, no_longer: 0 };
        for ((position, known), answer) in
            self.positions.iter().zip(&self.known).zip(solver.solve_many(&self.positions))
        {
            let Answer::Solved(solution) = answer? else { anyhow::bail!("{position} has no solution") };
            let is_known_shortest = position.board().width() <= 5;
            let possible =
                solution.lower_bound..=if is_known_shortest { solution.length() } else { u32::MAX };
            ensure!(
                self.goal.is_solved(&position.after(&solution.moves)?),
                "the solution of {position} does not solve it"
            );
            ensure!(
                known.is_none_or(|known| possible.contains(&known)),
                "{position}: {possible:?} moves, not {known:?}"
            );
            totals.moves += solution.length() as usize;
            totals.no_longer += usize::from(known.is_some_and(|known| solution.length() <= known));
            totals.nodes += solution.nodes;
            totals.proven += usize::from(solution.is_optimal());
        }
        Ok(totals)
    }
}
