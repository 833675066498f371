//! Positions for the levels of a game that need no exact distance: roughly so far, or unsolvable.

use slidebase_puzzle::{Position, Random};
use slidebase_search::conflict::{Scramble, scramble};
use slidebase_table::{Error, Refusal};

use super::prove::Patience;
use super::{Difficulty, Solver};

/// What one scramble may try: some tenths of a second. Unlike time, this keeps a seed's result the same.
const NODES_TO_SCRAMBLE: u64 = 6_000_000;
/// Where any arrangement is unsolvable, about every second one is, or more.
const TRIES_FOR_UNSOLVABLE: usize = 200;

impl Solver {
    /// A position whose lower bound and best known length are both within a tenth of `distance`.
    pub(super) fn draw_about(&self, distance: u32, random: &mut Random) -> Result<Scramble, Error> {
        let range = distance - distance / 10..=distance.saturating_add(distance / 10);
        let out_of_reach = |lower_bound, length| Refusal::OutOfReach { distance, lower_bound, length }.into();
        if let Some(table) = self.answering_table()? {
            let length = distance.min(table.histogram().diameter());
            if !range.contains(&length) {
                return Err(out_of_reach(length, length));
            }
            let position = self.draw(&self.source(Difficulty::Distance(length))?, random)?;
            return Ok(Scramble { position, lower_bound: length, length });
        }
        let budget = self.budget(Patience::Nodes(NODES_TO_SCRAMBLE));
        match scramble(self.goal(), self.counts_in(), &range, random, budget) {
            found if found.is_within(&range) => Ok(found),
            _ if self.is_stopped() => Err(Error::OutOfTime),
            farthest => Err(out_of_reach(farthest.lower_bound, farthest.length)),
        }
    }

    /// One of the arrangements that cannot reach the goal, each as likely as any other.
    pub(super) fn draw_unsolvable(&self, random: &mut Random) -> Result<Position, Error> {
        let board = self.goal().board();
        let mut tiles: Vec<u16> = (0..board.cell_count() as u16).collect();
        let shuffled = |_| {
            random.shuffle(&mut tiles);
            Position::from_placements(board, board.cells().zip(tiles.iter().copied()))
        };
        let mut arrangements = (0..TRIES_FOR_UNSOLVABLE).map(shuffled);
        let unsolvable = arrangements.find(|position| self.rules.orbit.check(position).is_err());
        unsolvable.ok_or(Refusal::NoneUnsolvable.into())
    }
}
