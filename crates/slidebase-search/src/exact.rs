//! From a start and its goals to the roots of one search over pattern databases, and back to moves.
//!
//! The tables are for one goal. Any other goal with the blank on that cell is the same goal with its tiles
//! renamed, and so is one whose blank a turn or flip of the board takes there. If none does, the goal is
//! renamed to an *end*: the tables' goal after a few steps of the blank.

use std::collections::VecDeque;

use slidebase_puzzle::{Board, Move, Position, Symmetry};
use slidebase_table::Error;

use crate::deepening::{self, Spare};
use crate::heuristic::{Heuristic, Root};
use crate::{Budget, Proof};

/// One way to lay the caller's board on the heuristic's.
#[derive(Debug)]
struct Frame {
    /// The caller's cell and the heuristic's, in the order of the latter.
    cells: Vec<(usize, usize)>,
    swaps_axes: bool,
}

impl Frame {
    fn all(board: &Board, goal: &Position) -> Vec<Frame> {
        let crop = Symmetry::all(goal.board()).next().expect("the first only crops");
        let frame = |symmetry: Symmetry| {
            let origin = |cell| board.cells().find(|&own| symmetry.cell(own) == crop.cell(cell));
            let cells =
                goal.board().cells().map(|cell| Some((origin(cell)?, cell))).collect::<Option<_>>()?;
            Some(Frame { cells, swaps_axes: matches!(symmetry.step(Move::Left), Move::Up | Move::Down) })
        };
        Symmetry::all(board).filter(|symmetry| symmetry.size() == crop.size()).filter_map(frame).collect()
    }

    fn image(&self, cell: usize) -> usize {
        self.cells.iter().find(|&&(own, _)| own == cell).expect("a cell of the board").1
    }

    /// `start` on the heuristic's board, with the names that make `goal` into `end`.
    fn renamed(&self, start: &Position, goal: &Position, end: &Position) -> Position {
        let mut names = vec![0; self.cells.len()];
        for &(own, image) in &self.cells {
            names[usize::from(goal.tiles()[own])] = end.tiles()[image];
        }
        let placed = self.cells.iter().map(|&(own, image)| (image, names[usize::from(start.tiles()[own])]));
        Position::from_placements(end.board(), placed)
    }
}

/// The exact search over one heuristic.
#[derive(Debug)]
pub(crate) struct Exact<H: Heuristic> {
    pub(crate) heuristic: H,
    spare: Spare<H::State>,
    frames: Vec<Frame>,
    /// For each cell, the end that has the blank there; nearest to the tables' goal first.
    ends: Vec<Position>,
}

impl<H: Heuristic> Exact<H> {
    /// For positions on `board`.
    pub(crate) fn new(heuristic: H, board: &Board) -> Exact<H> {
        let mut ends: Vec<Position> = Vec::new();
        let mut waiting = VecDeque::from([heuristic.goal().clone()]);
        while let Some(end) = waiting.pop_front() {
            if ends.iter().all(|earlier| earlier.blank() != end.blank()) {
                waiting.extend(end.successors().map(|(_, next)| next));
                ends.push(end);
            }
        }
        Exact { frames: Frame::all(board, heuristic.goal()), heuristic, spare: Spare::new(), ends }
    }

    /// The frames in which to search for a goal whose blank is on `blank`, each with its end.
    fn frames_for(&self, blank: usize) -> impl Iterator<Item = (&Frame, &Position)> {
        let pairs = self.ends.iter().flat_map(|end| self.frames.iter().map(move |frame| (frame, end)));
        let mut fitting = pairs.filter(move |(frame, end)| frame.image(blank) == end.blank());
        let nearest = fitting.next().expect("every cell has an end");
        let is_mirror = |(frame, _): &(&Frame, _)| frame.swaps_axes != nearest.0.swaps_axes;
        let mirror =
            self.heuristic.needs_mirror().then(|| fitting.find(is_mirror).expect("there is a mirror"));
        std::iter::once(nearest).chain(mirror)
    }

    /// Searches for a shortest way of at most `max_moves` to any of `goals`, all of which `start` can reach.
    pub(crate) fn shortest(
        &self,
        start: &Position,
        goals: &mut dyn Iterator<Item = Position>,
        max_moves: u32,
        budget: Budget,
    ) -> Result<Proof, Error> {
        let mut roots: Vec<Root<H>> = Vec::new();
        // For each root: its frame, and the cell on which its goal has the blank.
        let mut origins = Vec::new();
        for goal in goals {
            if goal == *start {
                return Ok(Proof { moves: Some(Vec::new()), lower_bound: 0, nodes: 0 });
            }
            let first = roots.len();
            if first > 0 && budget.is_over() {
                return Ok(Proof { moves: None, lower_bound: 0, nodes: 0 });
            }
            for (frame, end) in self.frames_for(goal.blank()) {
                for root in self.heuristic.roots(&frame.renamed(start, &goal, end), end)? {
                    // A start that is its own mirror image has the same roots in both frames.
                    let is_same = |other: &Root<H>| {
                        other.end == root.end && H::key(&other.state) == H::key(&root.state)
                    };
                    if !roots[first..].iter().any(is_same) {
                        roots.push(root);
                        origins.push((frame, goal.blank()));
                    }
                }
            }
        }
        let searched = deepening::search(&self.heuristic, &self.spare, &roots, max_moves, budget)?;
        let moves = searched.way.map(|way| {
            let (frame, last) = origins[way.root];
            let cells = way.blanks.iter().map(|&blank| frame.cells[usize::from(blank)].0);
            moves_through(start.board(), cells.chain([last]).collect())
        });
        Ok(Proof { moves, lower_bound: searched.lower_bound, nodes: searched.nodes })
    }
}

/// The moves that take the blank in a straight line from each of `cells` to the next.
fn moves_through(board: &Board, cells: Vec<usize>) -> Vec<Move> {
    let line = |&[from, to]: &[usize; 2]| {
        let forward = if from / board.width() == to / board.width() { Move::Right } else { Move::Down };
        std::iter::repeat_n(if to > from { forward } else { forward.reverse() }, board.manhattan(from, to))
    };
    cells.array_windows().flat_map(line).collect()
}
