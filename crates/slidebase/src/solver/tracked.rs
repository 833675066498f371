//! A position with a fingerprint, to find where two paths meet.

use slidebase_puzzle::{Goal, Move, Position, Random};

/// A move changes the fingerprint in constant time.
#[derive(Clone)]
pub(super) struct Tracked {
    pub(super) position: Position,
    /// The same for all positions that look alike under the goal.
    pub(super) fingerprint: u128,
}

impl Tracked {
    pub(super) fn new(position: &Position, goal: &Goal) -> Tracked {
        let tiles = position.board().cells().filter(|&cell| cell != position.blank());
        let fingerprint = tiles.fold(0, |sum, cell| sum ^ key(goal.class_of(position.tiles()[cell]), cell));
        Tracked { position: position.clone(), fingerprint }
    }

    /// Makes the move, and says whether it was legal.
    pub(super) fn slide(&mut self, step: Move, goal: &Goal) -> bool {
        let to = self.position.blank();
        let Some(tile) = self.position.slide(step) else { return false };
        let class = goal.class_of(tile);
        self.fingerprint ^= key(class, self.position.blank()) ^ key(class, to);
        true
    }

    /// The fingerprint here, and after each of some legal moves.
    pub(super) fn along(mut self, moves: &[Move], goal: &Goal) -> impl Iterator<Item = u128> {
        let here = self.fingerprint;
        let after = move |&step: &Move| {
            self.slide(step, goal);
            self.fingerprint
        };
        std::iter::once(here).chain(moves.iter().map(after))
    }
}

fn key(class: u16, cell: usize) -> u128 {
    let mut random = Random::new(u64::from(class) << 32 | cell as u64);
    u128::from(random.bits()) << 64 | u128::from(random.bits())
}
