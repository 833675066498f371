//! Solving a large board from the outside in.
//!
//! First the blank roams, bringing all tiles nearer to their homes for as long as that is cheap. Then lines
//! are finished and peeled off the sides, one by one, until a beam can take what is left as a whole.

use slidebase_puzzle::{Metric, Move, Position};

use super::region::Region;
use super::score::{Score, UNIT};
use super::sweep::{Limits, sweep};
use crate::beam::Pace;
use crate::rows::grid::{Grid, cell_at, distance};
use crate::{Budget, fitted};

/// Peeling ends at this many cells, or sooner if the stronger of the fitted evaluations knows what is left.
pub(super) const CELLS_OF_CORE: usize = 30;

/// A sweep whose moves are thrown away, so that even the first real one has the right width.
const TRIAL: Limits = Limits { width: 16, depth: 400, toll: 0, patience: 400 };
/// One short stretch of roaming; the board is levelled again after each.
const ROAM: Limits = Limits { width: 0, depth: 120, toll: 3 * UNIT / 2, patience: 40 };
const LINE: Limits = Limits { width: 0, depth: 10_000, toll: UNIT, patience: 30 };

const MIN_WIDTH: usize = 3;
const MAX_WIDTH: usize = 50_000;
/// A narrower beam does a line worse than the hand does.
const MIN_WIDTH_FOR_LINE: usize = 40;

/// How far from the blank a stretch of roaming changes the board, roughly.
const REACH: usize = 5;
const ROUNDS_AFTER_STRETCH: usize = 5;
const ROUNDS_AFTER_LAP: usize = 20;
/// A lap of roaming is fruitless if it takes more moves than this to bring one tile one cell nearer home.
const MOVES_PER_CELL_GAINED: usize = 12;
const FRUITLESS_LAPS: usize = 3;
/// What it will cost later to make up for one cell of distance, in moves.
const MOVES_PER_CELL_LOST: usize = 4;

/// Whether a board of this size is left to a beam.
pub(super) fn is_core(width: usize, height: usize, cells: usize) -> bool {
    cells <= CELLS_OF_CORE || cells == width * height && width.max(height) < fitted::SIDE
}

/// For a rectangle that is more than one cell wide and high.
pub(super) fn solve(start: &Position, goal: &Position, metric: Metric, budget: Budget) -> Vec<Move> {
    let mut peel = Peel::new(start, goal, metric, budget);
    peel.roam();
    while !is_core(peel.region.columns.len(), peel.region.rows.len(), peel.region.cells().count()) {
        let (side, inward, rest) = peel.region.split(peel.blank_home);
        let mut line: Vec<usize> = side.cells().collect();
        let from_blank = |end: &usize| distance(*end, peel.grid.blank);
        if line.last().map(from_blank) < line.first().map(from_blank) {
            line.reverse();
        }
        peel.finish_line(&line, inward);
        peel.region = rest;
    }
    peel.finish_core()
}

/// Moves that bring the tiles near their homes, on any shape.
pub(super) fn roam(start: &Position, goal: &Position, metric: Metric, budget: Budget) -> Vec<Move> {
    let mut peel = Peel::new(start, goal, metric, budget);
    peel.roam();
    peel.grid.moves
}

struct Peel<'a> {
    grid: Grid,
    region: Region,
    blank_home: usize,
    metric: Metric,
    score: Score,
    pace: Pace<'a>,
    nodes: u64,
    budget: Budget<'a>,
}

fn open_cells(grid: &Grid, region: &Region) -> impl Iterator<Item = usize> {
    region.cells().filter(|&cell| !grid.locked[cell])
}

/// The sum of the tiles' distances from their homes.
fn disorder(grid: &Grid, region: &Region) -> usize {
    open_cells(grid, region).map(|cell| distance(cell, grid.tiles[cell].into())).sum()
}

impl<'a> Peel<'a> {
    fn new(start: &Position, goal: &Position, metric: Metric, budget: Budget<'a>) -> Peel<'a> {
        let board = goal.board();
        Peel {
            grid: Grid::new(start, goal),
            region: Region::of(board),
            blank_home: cell_at(goal.blank() / board.width(), goal.blank() % board.width()),
            metric,
            score: Score::new(metric),
            pace: Pace::new(budget),
            nodes: 0,
            budget,
        }
    }

    /// The width at which the budget should last to the end.
    fn width(&self) -> usize {
        // Measured: roaming takes about 1.5 moves a cell of distance, and the lines about 10 a tile.
        let cells = open_cells(&self.grid, &self.region).count();
        let moves_left = 3 * disorder(&self.grid, &self.region) / 2 + 10 * cells;
        (self.pace.affordable(self.nodes) / moves_left).clamp(MIN_WIDTH, MAX_WIDTH)
    }

    fn sweep(&mut self, limits: Limits) {
        if !self.budget.is_over() {
            self.nodes += sweep(&mut self.grid, &self.score, limits, self.budget);
        }
    }

    fn roam(&mut self) {
        // From nothing, levelling needs a few rounds for each cell of the board's length.
        let length = self.region.rows.len().max(self.region.columns.len());
        self.score.level(&self.grid, self.region.cells(), 3 * length);
        self.pace = Pace::new(self.budget);
        self.nodes += sweep(&mut self.grid.clone(), &self.score, TRIAL, self.budget);
        // In a lap the blank makes about one move for each cell.
        let stretches = self.region.cells().count().div_ceil(ROAM.depth);
        let mut fruitless = 0;
        while fruitless < FRUITLESS_LAPS && !self.budget.is_over() {
            let moves = self.grid.moves.len();
            let before = disorder(&self.grid, &self.region);
            let limits = Limits { width: self.width(), ..ROAM };
            for _ in 0..stretches {
                self.sweep(limits);
                let changed = self.region.around(self.grid.blank, REACH);
                self.score.level(&self.grid, changed.cells(), ROUNDS_AFTER_STRETCH);
            }
            self.score.level(&self.grid, self.region.cells(), ROUNDS_AFTER_LAP);
            let gained = before.saturating_sub(disorder(&self.grid, &self.region));
            let made = self.grid.moves.len().saturating_sub(moves).max(ROAM.patience);
            fruitless = if gained * MOVES_PER_CELL_GAINED < made { fruitless + 1 } else { 0 };
        }
    }

    /// Does the line by hand and by beam, and keeps the better.
    fn finish_line(&mut self, line: &[usize], inward: Move) {
        let (singles, &pair) = line.split_last_chunk().expect("a line has two cells or more");
        let earlier_moves = std::mem::take(&mut self.grid.moves);
        let mut by_hand = self.grid.clone();
        let width = self.width();
        by_hand.place_each(singles);
        by_hand.place_pair(pair, inward);
        if width >= MIN_WIDTH_FOR_LINE {
            self.score.set_line(line);
            // Where the beam is stuck, the hand places one tile and the beam goes on.
            self.sweep(Limits { width, ..LINE });
            while let Some(stuck) = singles.iter().position(|&tile| !self.grid.is_home(tile)) {
                self.grid.place_each(&singles[..=stuck]);
                self.sweep(Limits { width, ..LINE });
            }
            self.grid.place_each(singles);
            self.grid.place_pair(pair, inward);
        }
        let cost = |grid: &Grid| {
            self.metric.length(&grid.moves) + MOVES_PER_CELL_LOST * disorder(grid, &self.region)
        };
        if width < MIN_WIDTH_FOR_LINE || cost(&by_hand) < cost(&self.grid) {
            self.grid = by_hand;
        }
        std::mem::replace(&mut self.grid.moves, earlier_moves)
            .into_iter()
            .for_each(|step| self.grid.record(step));
    }

    /// Solves the region as a board of its own.
    fn finish_core(mut self) -> Vec<Move> {
        // A tile's number there is its place in this list, and the blank's must be 0.
        let mut homes: Vec<usize> = self.region.cells().collect();
        homes.sort_by_key(|&home| home != self.blank_home);
        let position = |tile_in: &dyn Fn(usize) -> usize| {
            let number = |cell| homes.iter().take_while(|&&home| home != tile_in(cell)).count() as u16;
            let tiles: Vec<u16> = self.region.cells().map(number).collect();
            Position::new(self.region.columns.len(), self.region.rows.len(), &tiles)
                .expect("the other tiles are home")
        };
        let (start, goal) = (position(&|cell| self.grid.tiles[cell].into()), position(&|cell| cell));
        let budget = Budget { nodes: self.budget.nodes.saturating_sub(self.nodes), ..self.budget };
        let moves =
            super::solve(&start, &goal, self.metric, budget).expect("a small rectangle has a short solution");
        moves.into_iter().for_each(|step| self.grid.slide(step));
        self.grid.moves
    }
}
