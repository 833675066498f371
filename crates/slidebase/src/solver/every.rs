//! Every shortest solution of a position.

use rustc_hash::FxHashMap;

use super::Solver;
use crate::{Error, Move, Position};

/// The shortest solutions of one position. It yields them in the alphabetical order of the blank's moves.
#[derive(Clone, Debug)]
pub struct AllSolutions {
    /// For each position on a shortest solution, the moves that stay on one. The start is 0.
    onward: Vec<Vec<(Move, usize)>>,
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
        self.proven_line(start)?.map(|line| self.all_like(start, line)).transpose()
    }

    /// Every solution as short as `line`, which is a shortest one.
    pub(super) fn all_like(&self, start: &Position, line: Vec<Move>) -> Result<AllSolutions, Error> {
        let length = line.len() as u32;
        let (mut onward, mut ways_here) = (vec![Vec::new()], vec![1u128]);
        // A layer is the positions after so many moves, each with one shortest line that is known.
        let (mut layer, mut previous) = (vec![(0, start.clone(), line)], FxHashMap::default());
        let mut current = FxHashMap::from_iter([(start.clone(), Some(0))]);
        for left in (0..length).rev() {
            let (mut next_layer, mut judged) = (Vec::new(), FxHashMap::default());
            for (from, position, line) in &layer {
                for (step, next) in position.successors().filter(|(_, next)| !previous.contains_key(next)) {
                    if !judged.contains_key(&next) {
                        let rest = if step == line[0] {
                            Some(line[1..].to_vec())
                        } else {
                            self.line_within(&next, left)?
                        };
                        judged.insert(next.clone(), rest.is_some().then_some(onward.len()));
                        if let Some(rest) = rest {
                            next_layer.push((onward.len(), next.clone(), rest));
                            onward.push(Vec::new());
                            ways_here.push(0);
                        }
                    }
                    if let Some(to) = judged[&next] {
                        onward[*from].push((step, to));
                        ways_here[to] = ways_here[to].saturating_add(ways_here[*from]);
                    }
                }
            }
            (layer, previous) = (next_layer, std::mem::replace(&mut current, judged));
        }
        Ok(AllSolutions { onward, total: ways_here[ways_here.len() - 1], length, cursor: Some(Vec::new()) })
    }
}

impl AllSolutions {
    /// How many there are, known without listing them.
    pub fn total(&self) -> u128 {
        self.total
    }

    /// The number of moves in each.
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
        let moves = cursor.iter().map(|&(from, choice)| self.onward[from][choice].0).collect();
        if let Some(fork) = cursor.iter().rposition(|&(from, choice)| choice + 1 < self.onward[from].len()) {
            cursor.truncate(fork + 1);
            cursor[fork].1 += 1;
            self.cursor = Some(cursor);
        }
        Some(moves)
    }
}
