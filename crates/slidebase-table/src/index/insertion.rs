//! What one move does to the order of the tiles.

/// What a move does to the order: it takes the tile at one place out, and inserts it at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Insertion {
    /// The place that the tile leaves.
    pub from: u8,
    /// Its place afterwards.
    pub to: u8,
}

impl Insertion {
    /// The insertion that changes nothing.
    pub const NONE: Insertion = Insertion { from: 0, to: 0 };

    /// Every insertion that changes nothing is [`Insertion::NONE`].
    pub fn new(from: u8, to: u8) -> Insertion {
        if from == to { Insertion::NONE } else { Insertion { from, to } }
    }

    /// The blank goes from cell `blank` to cell `next`, both counted along the order of the cells.
    /// Cells after the blank hold the place one below their number, so from cell 1 to cell 4 the tile
    /// at place 3 goes to place 1.
    pub fn of_blank(blank: u8, next: u8) -> Insertion {
        if next > blank { Insertion::new(next - 1, blank) } else { Insertion::new(next, blank - 1) }
    }

    /// Where the tile at `place` ends up.
    pub fn apply(self, place: u8) -> u8 {
        if place == self.from {
            return self.to;
        }
        let closed_up = place - u8::from(place > self.from);
        closed_up + u8::from(closed_up >= self.to)
    }
}
