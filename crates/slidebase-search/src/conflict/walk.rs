//! A depth-first walk that keeps the estimate up to date.

use slidebase_puzzle::{Metric, Move, Position};

use super::crossings::Crossings;
use crate::alone::{Groups, Tally};
use crate::geometry::{Geometry, axis_of};

/// What bounds a search that has no table.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bound<'a> {
    Manhattan,
    LinearConflict,
    /// Only in the single-tile metric.
    Groups(&'a Groups),
}

/// How many expansions pass between two reports: well under a millisecond's worth on the longest lines.
const REPORT_EVERY: u64 = 256;

/// What it takes to undo a move.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    step: Move,
    blank: u16,
    /// The line that was crossed (any line if none was), and the leavers that it gained.
    line: u16,
    gained: u8,
    estimate: u32,
    length: u32,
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
    /// Of each line, if linear conflicts are counted.
    leavers: Option<Vec<u8>>,
    tally: Option<Tally<'a>>,
    blank: usize,
    /// In tiles, whatever the metric.
    estimate: u32,
    /// Only if slides are counted.
    crossings: Option<Crossings>,
    /// Of the trail, in the metric.
    length: u32,
    trail: Vec<Footprint>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        geometry: &'a Geometry,
        start: &Position,
        metric: Metric,
        bound: Bound<'a>,
    ) -> Walk<'a> {
        let homes = geometry.homes(start);
        let (estimate, leavers, tally) = match bound {
            Bound::Manhattan => (geometry.distances(&homes), None, None),
            Bound::LinearConflict => (geometry.estimate(&homes), Some(geometry.all_leavers(&homes)), None),
            Bound::Groups(groups) => (groups.tally().estimate(), None, Some(groups.tally())),
        };
        let crossings = (metric == Metric::Slides).then(|| Crossings::new(start.board(), geometry, &homes));
        let trail = Vec::with_capacity(64);
        Walk { geometry, homes, leavers, tally, blank: start.blank(), estimate, crossings, length: 0, trail }
    }

    /// No way from here to the goal is shorter.
    pub(super) fn lower_bound(&self) -> u32 {
        match &self.crossings {
            None => self.estimate,
            Some(crossings) => crossings.slides(0, self.estimate).min(crossings.slides(1, self.estimate)),
        }
    }

    /// The lower bound in the single-tile metric, whatever the walk's own.
    pub(super) fn bound_in_tiles(&self) -> u32 {
        self.estimate
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.trail.iter().map(|footprint| footprint.step).collect()
    }

    /// Makes the move if it is legal, does not undo the last, and may lead to the goal in `bound` moves in all.
    #[inline(always)]
    pub(super) fn advance(&mut self, step: Move, bound: u32) -> bool {
        let geometry = self.geometry;
        let blank = self.blank;
        let Some(from) = geometry.neighbour(blank, step) else { return false };
        let last_step = self.trail.last().map(|last| last.step);
        if last_step == Some(step.reverse()) {
            return false;
        }
        let home = usize::from(self.homes[from]);
        let (before, after) = (geometry.distance(home, from), geometry.distance(home, blank));
        let mut estimate = match &mut self.tally {
            Some(tally) => match tally.advance(home, step, after > before, bound - self.length - 1) {
                Some(estimate) => estimate,
                None => return false,
            },
            None => self.estimate + after - before,
        };
        let (mut line, mut leavers, mut new_leavers) = (0, 0, 0);
        // Leaving a line that has no conflict changes nothing, and saves reading the line.
        if let Some(all) = &self.leavers
            && let Some(crossed) = geometry.crossed(home, [from, blank], step)
            && (after < before || all[crossed] != 0)
        {
            (line, leavers) = (crossed, all[crossed]);
            self.homes.swap(from, blank);
            new_leavers = geometry.leavers(line, &self.homes) as u8;
            self.homes.swap(from, blank);
            estimate = estimate + 2 * u32::from(new_leavers) - 2 * u32::from(leavers);
        }
        let mut length = self.length + 1;
        if let Some(crossings) = &mut self.crossings {
            length -= u32::from(last_step == Some(step));
            crossings.cross(geometry, home, [from, blank], step);
            // The slide that is under way may go on, so it is the first of those to come.
            if length - 1 + crossings.slides(axis_of(step), estimate).max(1) > bound {
                crossings.cross(geometry, home, [blank, from], step);
                return false;
            }
        } else if length + estimate > bound {
            return false;
        }
        self.trail.push(Footprint {
            step,
            blank: blank as u16,
            line: line as u16,
            gained: new_leavers.wrapping_sub(leavers),
            estimate: self.estimate,
            length: self.length,
        });
        self.length = length;
        self.homes.swap(from, blank);
        (self.blank, self.estimate) = (from, estimate);
        if let Some(all) = &mut self.leavers {
            all[line] = all[line].wrapping_add(new_leavers).wrapping_sub(leavers);
        }
        true
    }

    #[inline(always)]
    pub(super) fn retreat(&mut self) -> Move {
        let last = self.trail.pop().expect("a move was made");
        let from = usize::from(last.blank);
        if let Some(crossings) = &mut self.crossings {
            crossings.cross(self.geometry, self.homes[from].into(), [from, self.blank], last.step);
        }
        if let Some(tally) = &mut self.tally {
            tally.retreat(self.homes[from].into());
        }
        self.homes.swap(self.blank, from);
        self.length = last.length;
        (self.blank, self.estimate) = (from, last.estimate);
        if let Some(all) = &mut self.leavers {
            all[usize::from(last.line)] = all[usize::from(last.line)].wrapping_sub(last.gained);
        }
        last.step
    }

    /// Tries every way on from here within `bound`. Now and then, and at the end, it tells `report` how many
    /// more positions it has expanded, and learns whether to go on.
    pub(super) fn explore(&mut self, bound: u32, mut report: impl FnMut(u64) -> bool) -> Ending {
        let floor = self.trail.len();
        let mut untried = 0;
        let mut nodes = u64::from(self.estimate != 0);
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
