//! A goal as a full table sees it: cells numbered along an order, and tiles numbered for the index.

use slidebase_puzzle::Position;
use smallvec::SmallVec;

use crate::index::{Index, Places};
use crate::store::Labels;

/// A position as the index sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// The blank's cell.
    pub blank: u8,
    /// The order of the tiles.
    pub places: Places,
}

/// A board's cells, numbered along the order in which tiles are read.
#[derive(Clone, Debug)]
pub struct CellGraph {
    /// The board's number for each cell.
    pub order: Vec<u8>,
    /// Each cell's neighbours, rising.
    pub neighbours: Vec<SmallVec<[u8; 4]>>,
    /// The blank's cell in the goal.
    pub home: u8,
    /// Whether each cell is an odd number of steps from `home`.
    pub odd_distance: Vec<bool>,
    /// How orders of the tiles are ranked.
    pub index: Index,
    /// The arrangements that count as solved: one, unless the blank may end on several cells.
    pub goals: Vec<Arrangement>,
    pub(super) width: usize,
    pub(super) labels: Option<Labels>,
}

impl CellGraph {
    /// `order` must list each cell of the goal's board once, and the labels must have an index.
    pub fn new(goal: &Position, labels: Option<&Labels>, order: Vec<u8>) -> CellGraph {
        let board = goal.board();
        let number = |cell| order.iter().position(|&at| usize::from(at) == cell).expect("a cell") as u8;
        let neighbours_of = |&cell: &u8| {
            let mut next: SmallVec<_> = board.neighbours(cell.into()).map(|(_, next)| number(next)).collect();
            next.sort_unstable();
            next
        };
        let is_odd = |&cell: &u8| board.manhattan(cell.into(), goal.blank()) % 2 == 1;
        let mut graph = CellGraph {
            neighbours: order.iter().map(neighbours_of).collect(),
            home: number(goal.blank()),
            odd_distance: order.iter().map(is_odd).collect(),
            index: match labels {
                Some(labels) => Index::Labelled(labels.index(goal).expect("the labels have an index")),
                None => Index::Distinct(order.len() - 1),
            },
            goals: Vec::new(),
            width: board.width(),
            labels: labels.cloned(),
            order,
        };
        let can_end_on = |&cell: &u8| cell == graph.home || graph.has_label_of_home(cell);
        graph.goals = graph.cells().filter(can_end_on).map(|blank| graph.goal_with(blank)).collect();
        graph
    }

    /// The numbers of the cells.
    pub fn cells(&self) -> std::ops::Range<u8> {
        0..self.order.len() as u8
    }

    /// The number of tiles.
    pub fn tiles(&self) -> usize {
        self.order.len() - 1
    }

    fn label(&self, cell: u8) -> Option<u8> {
        Some(self.labels.as_ref()?.of_cell(self.order[usize::from(cell)].into()))
    }

    fn has_label_of_home(&self, cell: u8) -> bool {
        self.label(cell).is_some_and(|label| Some(label) == self.label(self.home))
    }

    /// The cells of the solved arrangement whose blank is on `blank`, by the index's number for their tiles:
    /// along the order, or with labels, from the rarest label to the commonest.
    pub(super) fn cells_by_tile(&self, blank: u8) -> Vec<u8> {
        let tiles = || self.cells().filter(|&cell| cell != blank);
        let mut cells: Vec<u8> = tiles().collect();
        if self.labels.is_some() {
            cells.sort_by_cached_key(|&cell| {
                (tiles().filter(|&other| self.label(other) == self.label(cell)).count(), self.label(cell))
            });
        }
        cells
    }

    fn goal_with(&self, blank: u8) -> Arrangement {
        let mut places = Places::default();
        for (place, cell) in places[..self.index.listed()].iter_mut().zip(self.cells_by_tile(blank)) {
            *place = cell - u8::from(cell > blank);
        }
        Arrangement { blank, places }
    }

    /// Whether solvable arrangements of distinct tiles, with the blank on `cell`, read as an odd order.
    ///
    /// Each move is one swap, so the permutation with the blank has the parity of the distance; taking
    /// the blank out of the sequence accounts for as many swaps as it has moved along the order.
    pub(super) fn odd_order(&self, cell: u8) -> bool {
        self.labels.is_none() && self.odd_distance[usize::from(cell)] != ((cell ^ self.home) & 1 == 1)
    }

    /// The solvable arrangement that has this blank and rank.
    pub(super) fn unrank(&self, blank: u8, rank: u64) -> Arrangement {
        Arrangement { blank, places: self.index.unrank(rank, self.odd_order(blank)) }
    }
}
