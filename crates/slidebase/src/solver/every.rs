//! Every shortest solution of a position.

use rustc_hash::FxHashMap;
use slidebase_puzzle::{Move, Position, Push};
use slidebase_table::Error;

use super::Solver;
use super::prove::Patience;

/// The shortest solutions of one position. It yields them in the alphabetical order of the blank's moves; where
/// slides are counted, slide by slide, the shorter of two in one direction first.
#[derive(Clone, Debug)]
pub struct AllSolutions {
    /// For each position on a shortest solution, the moves that stay on one. The start is 0.
    onward: Vec<Vec<(Push, usize)>>,
    total: u128,
    length: u32,
    /// The next solution, as the position and the choice at each step.
    cursor: Option<Vec<(usize, usize)>>,
}

impl Solver {
    /// Every shortest solution, whatever the limit on moves; `None` if the position is unsolvable.
    ///
    /// # Errors
    /// As for [`Solver::solve`], or if the distance cannot be proven in the time limit.
    pub fn all_solutions(&self, start: &Position) -> Result<Option<AllSolutions>, Error> {
        let patience = self.patience(self.time);
        self.proven_solution(start)?.map(|solution| self.all_like(start, solution, patience)).transpose()
    }

    /// Every solution as short as `solution`, which is a shortest one.
    pub(super) fn all_like(
        &self,
        start: &Position,
        solution: Vec<Move>,
        patience: Patience,
    ) -> Result<AllSolutions, Error> {
        let metric = self.counts_in();
        let length = self.length_of(&solution);
        let mut onward = vec![Vec::new()];
        let mut ways_here = vec![1u128];
        // A layer is the positions after so many moves, each with its number and one shortest solution.
        let mut layer = vec![(0, start.clone(), solution)];
        // The positions judged for the layer before, this one and the next, each with its number if it is in.
        let mut previous = FxHashMap::default();
        let mut current = FxHashMap::from_iter([(start.clone(), Some(0))]);
        for left in (0..length).rev() {
            let mut next_layer = Vec::new();
            let mut judged = FxHashMap::default();
            for (from, position, solution) in &layer {
                let known = metric.pushes(solution).next();
                for (push, next) in metric.successors(position) {
                    // One that is in the layer before is too far from the goal.
                    if previous.get(&next).is_some_and(Option::is_some) {
                        continue;
                    }
                    if !judged.contains_key(&next) {
                        let rest = match Some(push) == known {
                            true => Some(solution[push.count..].to_vec()),
                            false => self.solution_within(&next, left, patience)?,
                        };
                        judged.insert(next.clone(), rest.is_some().then_some(onward.len()));
                        if let Some(rest) = rest {
                            next_layer.push((onward.len(), next.clone(), rest));
                            onward.push(Vec::new());
                            ways_here.push(0);
                        }
                    }
                    if let Some(to) = judged[&next] {
                        onward[*from].push((push, to));
                        ways_here[to] = ways_here[to].saturating_add(ways_here[*from]);
                    }
                }
            }
            layer = next_layer;
            previous = std::mem::replace(&mut current, judged);
        }
        let total = layer.iter().map(|&(end, ..)| ways_here[end]).fold(0, u128::saturating_add);
        Ok(AllSolutions { onward, total, length, cursor: Some(Vec::new()) })
    }
}

impl AllSolutions {
    /// How many there are, known without listing them.
    pub fn total(&self) -> u128 {
        self.total
    }

    /// The length of each, in the solver's metric.
    pub fn length(&self) -> u32 {
        self.length
    }
}

impl Iterator for AllSolutions {
    type Item = Vec<Move>;

    fn next(&mut self) -> Option<Vec<Move>> {
        let mut cursor = self.cursor.take()?;
        let mut at = cursor.last().map_or(0, |&(from, choice)| self.onward[from][choice].1);
        while let Some(&(_, next)) = self.onward[at].first() {
            cursor.push((at, 0));
            at = next;
        }
        let moves = cursor.iter().flat_map(|&(from, choice)| self.onward[from][choice].0.moves()).collect();
        if let Some(fork) = cursor.iter().rposition(|&(from, choice)| choice + 1 < self.onward[from].len()) {
            cursor.truncate(fork + 1);
            cursor[fork].1 += 1;
            self.cursor = Some(cursor);
        }
        Some(moves)
    }
}
