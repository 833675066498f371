//! A depth-first walk that keeps the estimate up to date.

use slidebase_puzzle::{Move, Position};

use super::Geometry;

/// How many expansions pass between two reports: well under a millisecond's worth on the longest lines.
const REPORT_EVERY: u64 = 256;

/// What it takes to undo a move.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    step: Move,
    blank: u16,
    /// The line that was crossed (any line if none was), and its leavers before.
    line: u16,
    leavers: u8,
    estimate: u32,
}

/// How an exploration ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The walk stands at the goal.
    Solved,
    /// The walk is back where it began.
    Exhausted,
    Interrupted,
}

/// A position with the way that led to it. The way is on the heap, since it can be very long.
#[derive(Clone, Debug)]
pub(super) struct Walk<'a> {
    geometry: &'a Geometry,
    homes: Vec<u16>,
    leavers: Vec<u8>,
    blank: usize,
    estimate: u32,
    trail: Vec<Footprint>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(geometry: &'a Geometry, start: &Position, goal: &Position) -> Walk<'a> {
        let homes = geometry.homes(start, goal);
        let (leavers, estimate) = (geometry.all_leavers(&homes), geometry.estimate(&homes));
        Walk { geometry, homes, leavers, blank: start.blank(), estimate, trail: Vec::with_capacity(64) }
    }

    pub(super) fn estimate(&self) -> u32 {
        self.estimate
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.trail.iter().map(|footprint| footprint.step).collect()
    }

    /// Makes the move if it is legal, does not undo the last, and may lead to the goal in `bound` moves in all.
    #[inline(always)]
    pub(super) fn advance(&mut self, step: Move, bound: u32) -> bool {
        let (geometry, blank) = (self.geometry, self.blank);
        let Some(from) = geometry.neighbour(blank, step) else { return false };
        if self.trail.last().is_some_and(|last| last.step == step.reverse()) {
            return false;
        }
        let home = usize::from(self.homes[from]);
        let (before, after) = (geometry.distance(home, from), geometry.distance(home, blank));
        let mut estimate = self.estimate + after - before;
        // Leaving a line that has no conflict changes nothing, and saves reading the line.
        let crossed = geometry.crossed(home, [from, blank], step);
        let crossed = crossed.filter(|&line| after < before || self.leavers[line] != 0);
        let line = crossed.unwrap_or(0);
        let leavers = self.leavers[line];
        let mut new_leavers = leavers;
        if crossed.is_some() {
            self.homes.swap(from, blank);
            new_leavers = geometry.leavers(line, &self.homes) as u8;
            self.homes.swap(from, blank);
            estimate = estimate + 2 * u32::from(new_leavers) - 2 * u32::from(leavers);
        }
        if self.trail.len() as u32 + 1 + estimate > bound {
            return false;
        }
        self.trail.push(Footprint {
            step,
            blank: blank as u16,
            line: line as u16,
            leavers,
            estimate: self.estimate,
        });
        self.homes.swap(from, blank);
        (self.blank, self.estimate, self.leavers[line]) = (from, estimate, new_leavers);
        true
    }

    #[inline(always)]
    pub(super) fn retreat(&mut self) -> Move {
        let last = self.trail.pop().expect("a move was made");
        self.homes.swap(self.blank, last.blank.into());
        (self.blank, self.estimate) = (last.blank.into(), last.estimate);
        self.leavers[usize::from(last.line)] = last.leavers;
        last.step
    }

    /// Tries every way on from here within `bound`. Now and then, and at the end, it tells `report` how many
    /// more positions it has expanded, and learns whether to go on.
    pub(super) fn explore(&mut self, bound: u32, mut report: impl FnMut(u64) -> bool) -> Ending {
        let floor = self.trail.len();
        let (mut untried, mut nodes) = (0, u64::from(self.estimate != 0));
        let ending = loop {
            if self.estimate == 0 {
                break Ending::Solved;
            }
            if Move::ALL[untried..].iter().any(|&step| self.advance(step, bound)) {
                untried = 0;
                nodes += u64::from(self.estimate != 0);
                if nodes >= REPORT_EVERY && !report(std::mem::take(&mut nodes)) {
                    break Ending::Interrupted;
                }
            } else if self.trail.len() == floor {
                break Ending::Exhausted;
            } else {
                untried = self.retreat() as usize + 1;
            }
        };
        report(nodes);
        ending
    }
}
