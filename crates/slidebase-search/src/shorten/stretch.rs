//! Some moves of a path, as a puzzle of their own.

use std::ops::Range;

use slidebase_puzzle::{Board, Metric, Move, Position};

use crate::Budget;
use crate::beam::Beam;
use crate::guide::{DistanceGuide, MEDIUM_AREA, SMALL_AREA};

/// A rectangle of a board.
#[derive(Clone, Debug)]
struct Frame {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Frame {
    fn of(board: &Board, cell: usize) -> Frame {
        let (row, column) = (cell / board.width(), cell % board.width());
        Frame { rows: row..row + 1, columns: column..column + 1 }
    }

    fn union(&self, other: &Frame) -> Frame {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Frame { rows: both(&self.rows, &other.rows), columns: both(&self.columns, &other.columns) }
    }

    fn with_margin(&self, board: &Board) -> Frame {
        let wider = |span: &Range<usize>, side: usize| span.start.saturating_sub(1)..side.min(span.end + 1);
        Frame { rows: wider(&self.rows, board.height()), columns: wider(&self.columns, board.width()) }
    }

    fn suits_beam(&self) -> bool {
        self.rows.len() * self.columns.len() < MEDIUM_AREA
    }

    /// A position on the cells that the blank can reach within the frame, with the blank where it is in
    /// `whole`. The tiles are numbered anyhow, since only the moves are going to tell them their homes.
    fn crop(&self, whole: &Position) -> Position {
        let board = whole.board();
        let width = self.columns.len();
        let mut tiles = vec![Position::HOLE; width * self.rows.len()];
        let mut pending = vec![whole.blank()];
        let mut next_tile = 0;
        while let Some(cell) = pending.pop() {
            let (row, column) = (cell / board.width(), cell % board.width());
            if self.rows.contains(&row) && self.columns.contains(&column) {
                let tile = &mut tiles[(row - self.rows.start) * width + column - self.columns.start];
                if *tile == Position::HOLE {
                    *tile = next_tile;
                    next_tile += 1;
                    pending.extend(board.neighbours(cell).map(|(_, next)| next));
                }
            }
        }
        Position::new(width, self.rows.len(), &tiles).expect("the cells are in one piece")
    }
}

#[derive(Debug)]
pub(super) struct Stretch {
    start: Position,
    pub(super) moves: Vec<Move>,
    pub(super) nodes: u64,
    /// Whether a wider beam could have done more.
    pub(super) was_cut: bool,
}

impl Stretch {
    /// Takes about the first `length` moves of `path`, or as many as suit a beam, and makes them on `position`.
    /// In slides it ends where a slide does, or a slide saved in it might not be saved in the whole.
    pub(super) fn cut(position: &mut Position, path: &[Move], length: usize, metric: Metric) -> Stretch {
        let board = position.board();
        let mut frame = Frame::of(board, position.blank());
        let mut blank = position.blank();
        let mut taken = 0;
        for steps in path.chunk_by(|a, b| a == b && metric == Metric::Slides) {
            blank = steps.iter().fold(blank, |cell, &step| board.neighbour(cell, step).expect("it is legal"));
            let wider = frame.union(&Frame::of(board, blank));
            if taken >= length || !wider.suits_beam() {
                break;
            }
            frame = wider;
            taken += steps.len();
        }
        let frame = Some(frame.with_margin(board)).filter(Frame::suits_beam).unwrap_or(frame);
        let stretch =
            Stretch { start: frame.crop(position), moves: path[..taken].to_vec(), nodes: 0, was_cut: false };
        stretch.moves.iter().for_each(|&step| _ = position.slide(step));
        stretch
    }

    /// Replaces the moves if one run of a beam finds better ones.
    pub(super) fn improve(&mut self, width: usize, metric: Metric, budget: Budget) {
        if budget.is_over() {
            return;
        }
        let goal = self.start.after(&self.moves).expect("the frame holds the moves");
        let length = metric.length(&self.moves);
        let any_width = |_, _| usize::MAX;
        let run = if goal == self.start {
            return self.moves.clear();
        } else if goal.board().area() < SMALL_AREA {
            let guide = DistanceGuide::<SMALL_AREA>::new(&goal.into());
            Beam::new(&guide, &self.start, metric, budget).run(width, length, length, usize::MAX, any_width)
        } else {
            let guide = DistanceGuide::<MEDIUM_AREA>::new(&goal.into());
            Beam::new(&guide, &self.start, metric, budget).run(width, length, length, usize::MAX, any_width)
        };
        self.nodes = run.nodes;
        self.was_cut = run.was_cut;
        if let Some(moves) = run.moves {
            self.moves = moves;
        }
    }
}
