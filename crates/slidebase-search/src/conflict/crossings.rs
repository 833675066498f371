//! A lower bound in line slides.
//!
//! A slide downward takes at most one tile over the border between two rows. So if six tiles have to go down
//! over one border, six slides go down; and likewise in the other three directions. A shortest solution also
//! takes turns between rows and columns, since two slides in one line are one.

use slidebase_puzzle::{Board, Move};

use crate::geometry::{Geometry, axis_of};

#[derive(Clone, Debug)]
pub(super) struct Crossings {
    /// `counts[axis][way][border]` tiles have to cross from place `border` to `border + 1` of that axis (way
    /// 0), or the other way (1).
    counts: [[Vec<u16>; 2]; 2],
    /// The most tiles that one slide moves.
    reach: u32,
}

impl Crossings {
    pub(super) fn new(board: &Board, geometry: &Geometry, homes: &[u16]) -> Crossings {
        let mut counts = [board.width(), board.height()].map(|side| [vec![0; side - 1], vec![0; side - 1]]);
        for (home, cell) in geometry.placements(homes) {
            for (axis, [forward, backward]) in counts.iter_mut().enumerate() {
                let [first, last] = geometry.span(home, axis);
                let from = geometry.place(cell, axis);
                let to = from.clamp(first, last);
                let borders = if from < to { &mut forward[from..to] } else { &mut backward[to..from] };
                borders.iter_mut().for_each(|count| *count += 1);
            }
        }
        Crossings { counts, reach: geometry.longest_line().max(2) - 1 }
    }

    /// Counts the step of the tile `home` between two cells, in or against the direction `step`.
    #[inline]
    pub(super) fn cross(&mut self, geometry: &Geometry, home: usize, [from, to]: [usize; 2], step: Move) {
        let axis = axis_of(step);
        let [first, last] = geometry.span(home, axis);
        let to_go = |place: usize| place.abs_diff(place.clamp(first, last));
        let [from, to] = [from, to].map(|cell| geometry.place(cell, axis));
        let border = from.min(to);
        let way = usize::from(to < from);
        if to_go(to) < to_go(from) {
            self.counts[axis][way][border] -= 1;
        } else if to_go(to) > to_go(from) {
            self.counts[axis][1 - way][border] += 1;
        }
    }

    /// No solution that begins on `axis` has fewer slides, if none has fewer moves of tiles than `tiles`.
    #[inline]
    pub(super) fn slides(&self, axis: usize, tiles: u32) -> u32 {
        let most = |counts: &Vec<u16>| u32::from(counts.iter().copied().max().unwrap_or(0));
        let needed = |axis: usize| self.counts[axis].iter().map(most).sum::<u32>();
        // The third slide on the first axis is the fifth in all, and on the other axis the sixth.
        (2 * needed(axis)).saturating_sub(1).max(2 * needed(1 - axis)).max(tiles.div_ceil(self.reach))
    }
}
