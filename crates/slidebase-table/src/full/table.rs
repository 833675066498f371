//! An open full table, seen from one goal.

use std::path::Path;

use slidebase_puzzle::{Move, Position};

use super::Layout;
use super::walk::Routes;
use crate::index::Places;
use crate::store::format::Content;
use crate::store::{Identity, Mapped, Orientation};
use crate::{Error, Fault, Histogram, TableFile, TableKind};

/// A full table: the exact distance and a best move of every position of one board.
///
/// Opening maps the file and reads only its head. Any number of threads may share one table.
/// Every query gives `None` for a position that cannot reach the goal.
///
/// Most programs want a `Solver`, which finds the file and serves larger boards too.
#[derive(Debug)]
pub struct Table {
    pub(crate) mapped: Mapped,
    pub(super) layout: Layout,
    pub(super) routes: Routes,
    pub(super) histogram: Histogram,
    goal: Position,
    /// For each cell of the table's order, the cell of the goal's board.
    cells: Vec<usize>,
    /// For each tile of the goal, its place there, which is its number in the index.
    labels: Places,
    /// The inverse of `cells`.
    numbers: Vec<u8>,
    /// For each tile, where `arrange` puts its place.
    shifts: Places,
}

/// A position as the index sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Arrangement {
    pub(super) blank: u8,
    pub(super) places: Places,
}

impl Table {
    /// Opens the table at `path`, to answer for `goal`.
    ///
    /// One file serves every goal with the blank in the same cell, on a turned or flipped board too.
    ///
    /// # Errors
    /// If the file is missing, unreadable, damaged in its head, or for another board.
    pub fn open(path: impl AsRef<Path>, goal: &Position) -> Result<Table, Error> {
        let path = path.as_ref();
        let metric =
            TableFile::found_at(path).and_then(Result::ok).map(|file| file.metric()).unwrap_or_default();
        let identity = Identity { metric, ..Identity::new(TableKind::Full, goal) };
        Table::open_file(&TableFile::at(path, identity), goal)
    }

    /// As [`Table::open`], for a table in memory: a `Vec<u8>`, or what `include_bytes!` gives.
    ///
    /// # Errors
    /// If the bytes are damaged in their head, or are not the full table for this goal.
    pub fn from_bytes(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        goal: &Position,
    ) -> Result<Table, Error> {
        let file = TableFile::from_bytes(bytes)?;
        if file.kind() != TableKind::Full || *file.goal() != Orientation::of(goal).standard {
            return Err(file.bad(Fault::OtherBoard { holds: file.identity().to_string() }));
        }
        Table::open_file(&file, goal)
    }

    /// `file` must be a full table that serves `goal`.
    #[doc(hidden)]
    pub fn open_file(file: &TableFile, goal: &Position) -> Result<Table, Error> {
        let mapped = Mapped::open(file)?;
        let Content::Full(content) = &mapped.metadata.content else {
            unreachable!("opening checks the kind")
        };
        let layout =
            Layout::read(file.goal(), content, mapped.metadata.body_len).map_err(|fault| file.bad(fault))?;

        let symmetry = Orientation::of(goal).symmetry;
        let source =
            |&image: &u8| goal.board().cells().find(|&cell| symmetry.cell(cell) == usize::from(image));
        let cells: Vec<usize> = layout.graph.order.iter().filter_map(source).collect();
        let mut labels = Places::default();
        for (place, &cell) in cells.iter().filter(|&&cell| cell != goal.blank()).enumerate() {
            labels[usize::from(goal.tiles()[cell])] = place as u8;
        }
        let mut numbers = vec![0; goal.board().area()];
        (0..).zip(&cells).for_each(|(number, &cell)| numbers[cell] = number);
        let shifts = labels.map(|label| label % 8 * 8 + label / 8 * 4);
        let step = |from: u8, to: u8| {
            let mut steps = goal.board().neighbours(cells[usize::from(from)]);
            steps.find(|&(_, cell)| cell == cells[usize::from(to)]).expect("the cells are neighbours").0
        };
        let (routes, histogram) = (Routes::new(&layout, step), Histogram::new(content.histogram.clone()));
        Ok(Table { mapped, layout, routes, histogram, goal: goal.clone(), cells, labels, numbers, shifts })
    }

    /// The goal that distances are measured to.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// How many positions lie at each distance.
    pub fn histogram(&self) -> &Histogram {
        &self.histogram
    }

    /// Whether every arrangement has an entry of its own, not just those with the blank on a hub.
    pub fn has_every_cell(&self) -> bool {
        self.layout.hub_cells().count() == self.cells.len()
    }

    /// The fewest moves to the goal. Allocates nothing.
    ///
    /// # Errors
    /// If the position is on another board, or the part of the table that it needs is damaged.
    pub fn distance(&self, position: &Position) -> Result<Option<u32>, Error> {
        Ok(self.first_leg(self.arrange(position)?)?.map(|(distance, _)| distance))
    }

    /// The first move of a shortest solution; `None` at the goal too.
    ///
    /// # Errors
    /// As for [`Table::distance`].
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>, Error> {
        Ok(self.first_leg(self.arrange(position)?)?.and_then(|(_, step)| step))
    }

    /// A shortest solution.
    ///
    /// # Errors
    /// As for [`Table::distance`].
    pub fn solution(&self, position: &Position) -> Result<Option<Vec<Move>>, Error> {
        let mut solution = [None];
        self.walk_solutions::<1>(std::slice::from_ref(position), &mut solution)?;
        Ok(solution[0].take())
    }

    /// [`Table::distance`] for many positions, several times faster because their cache misses overlap.
    ///
    /// # Errors
    /// If any one position fails.
    pub fn distances(&self, positions: &[Position]) -> Result<Vec<Option<u32>>, Error> {
        self.prepare_for(positions.len());
        let mut distances = vec![None; positions.len()];
        self.walk_distances(positions, &mut distances)?;
        Ok(distances)
    }

    /// [`Table::solution`] for many positions, several times faster because their cache misses overlap.
    ///
    /// # Errors
    /// If any one position fails.
    pub fn solutions(&self, positions: &[Position]) -> Result<Vec<Option<Vec<Move>>>, Error> {
        self.prepare_for(positions.len());
        let mut solutions = vec![None; positions.len()];
        self.walk_solutions::<16>(positions, &mut solutions)?;
        Ok(solutions)
    }

    /// The error for a table that contradicts itself or the rules.
    #[doc(hidden)]
    pub fn inconsistent(&self, what: impl Into<String>) -> Error {
        self.mapped.inconsistent(what)
    }

    #[doc(hidden)]
    pub fn miscounted(&self) -> Error {
        self.mapped.inconsistent("its entries disagree with its histogram")
    }

    fn prepare_for(&self, positions: usize) {
        // With a position for every half megabyte, read-ahead would fetch little that is not wanted.
        if positions as u64 > self.layout.body_len() >> 19 {
            self.mapped.expect_bulk_reads();
        }
    }

    #[inline(always)]
    pub(super) fn arrange(&self, position: &Position) -> Result<Arrangement, Error> {
        position.check_board(self.goal.board())?;
        let (blank, tiles) = (self.numbers[position.blank()], position.tiles());
        // The places gather in one register, since bytes written one by one would stall the read of all 16.
        // Labels 0 to 7 take the low half of each of its bytes, and 8 to 15 the high half.
        let mut halves = 0;
        for place in 0..self.cells.len() as u8 - 1 {
            let cell = self.cells[usize::from(place + u8::from(place >= blank))];
            halves |= u64::from(place) << (self.shifts[usize::from(tiles[cell] % 16)] % 64);
        }
        let places = [halves, halves >> 4].map(|half| (half & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes());
        Ok(Arrangement { blank, places: bytemuck::cast(places) })
    }

    pub(super) fn position(&self, Arrangement { blank, places }: Arrangement) -> Position {
        let placed = (1..self.cells.len()).map(|tile| {
            let place = places[usize::from(self.labels[tile])];
            (self.cells[usize::from(place + u8::from(place >= blank))], tile as u16)
        });
        Position::from_placements(self.goal.board(), placed.chain([(self.cells[usize::from(blank)], 0)]))
    }
}
