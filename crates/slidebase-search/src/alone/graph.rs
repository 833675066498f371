//! The placements of a few tiles on one board, and the moves between them.

use std::ops::Range;

use slidebase_puzzle::{Board, Move};

/// The most tiles in a group.
pub(crate) const MAX_TILES: usize = 5;
/// The largest area of a board: a set of cells has a bit for each.
pub(crate) const MAX_AREA: usize = Cells::BITS as usize - 1;
/// Above the number of orders of [`MAX_TILES`], and a power of two, so that an index needs no check.
const MAX_ORDERS: usize = 128;

type Cells = u128;

/// Where a group's tiles are. The *shape* is the set of their cells, together with the region among the other
/// cells in which the blank roams. The shape's cells in reading order are its *slots*, and the *order* says
/// which tile is in which slot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement(u32);

impl Placement {
    #[inline(always)]
    pub(super) fn new(shape: usize, order: usize) -> Placement {
        Placement((shape * MAX_ORDERS + order) as u32)
    }

    #[inline(always)]
    pub(super) fn shape(self) -> usize {
        self.0 as usize / MAX_ORDERS
    }

    #[inline(always)]
    pub(super) fn order(self) -> usize {
        self.0 as usize % MAX_ORDERS
    }
}

/// A step of the tile in some slot. From the top: the shape that it leads to, three bits for the slot in which
/// the tile lands, and a bit for whether the shape that it leaves is odd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge(u32);

impl Edge {
    const NONE: Edge = Edge(u32::MAX);

    #[inline(always)]
    pub(super) fn shape(self) -> usize {
        self.0 as usize >> 4
    }

    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        (self.0 as usize >> 1) % 8
    }
}

/// A move from one placement to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    pub(super) from: Placement,
    pub(crate) to: Placement,
    pub(super) is_from_odd: bool,
}

#[derive(Debug)]
pub(crate) struct Graph {
    tiles: usize,
    /// For each slot and cell, what a tile there adds to the number of a set of cells.
    terms: [[u32; MAX_AREA + 1]; MAX_TILES],
    /// The first shape of each set of cells, and after the last set the number of shapes.
    first_shapes: Vec<u32>,
    /// The blank's region in each shape.
    regions: Vec<Cells>,
    /// Whether a shape has an odd number of tiles on the dark cells of a chessboard. Every move changes that.
    pub(super) is_odd: Vec<bool>,
    /// For each shape, slot and direction.
    edges: Vec<Edge>,
    /// For each order, the tile in each slot.
    orders: Vec<[u8; MAX_TILES]>,
    /// For each order, the slot of each tile.
    slots: [[u8; 8]; MAX_ORDERS],
    /// What becomes of each order when a tile goes from one slot (the first index) to another.
    pub(super) reorders: Box<[[[u8; MAX_ORDERS]; 8]; 8]>,
}

impl Graph {
    /// For groups of `tiles` tiles, on a board that has more cells than that.
    pub(crate) fn new(board: &Board, tiles: usize) -> Graph {
        let mut graph = Graph {
            tiles,
            terms: [[0; _]; _],
            first_shapes: vec![0],
            regions: Vec::new(),
            is_odd: Vec::new(),
            edges: Vec::new(),
            orders: Vec::new(),
            slots: [[0; _]; _],
            reorders: Box::new([[[0; _]; _]; _]),
        };
        graph.list_orders();
        let sets = graph.list_shapes(board);
        graph.list_edges(board, &sets);
        graph
    }

    /// How many placements there would be, if the blank always had one region.
    pub(crate) fn size(board: &Board, tiles: usize) -> u64 {
        (0..tiles).map(|placed| board.cell_count().saturating_sub(placed) as u64).product()
    }

    fn list_orders(&mut self) {
        let with_tile = |orders: Vec<[u8; MAX_TILES]>, tile: usize| {
            let placed = |order: [u8; MAX_TILES]| (0..=tile).map(move |slot| shifted(order, tile, slot));
            orders.into_iter().flat_map(placed).collect()
        };
        self.orders = (0..self.tiles).fold(vec![std::array::from_fn(|tile| tile as u8)], with_tile);
        self.orders.sort_unstable();
        for (number, &order) in self.orders.iter().enumerate() {
            for from in 0..self.tiles {
                self.slots[number][usize::from(order[from])] = from as u8;
                for to in 0..self.tiles {
                    self.reorders[from][to][number] = self.number_of(shifted(order, from, to)) as u8;
                }
            }
        }
    }

    fn number_of(&self, order: [u8; MAX_TILES]) -> usize {
        self.orders.binary_search(&order).expect("every order is listed")
    }

    /// Returns the sets of cells by their numbers, which follow the combinatorial number system: with holes
    /// skipped, cells 1, 3 and 4 are set C(1, 1) + C(3, 2) + C(4, 3) = 8.
    fn list_shapes(&mut self, board: &Board) -> Vec<[u8; MAX_TILES]> {
        let mut sets = vec![[0; MAX_TILES]];
        for slot in 0..self.tiles {
            let mut longer = Vec::new();
            for cell in board.cells() {
                self.terms[slot][cell] = longer.len() as u32;
                let below = sets.iter().take_while(|set| slot == 0 || usize::from(set[slot - 1]) < cell);
                longer.extend(below.map(|&(mut set)| {
                    set[slot] = cell as u8;
                    set
                }));
            }
            sets = longer;
        }
        let width = board.width();
        let cells_where = |is_in: &dyn Fn(usize) -> bool| -> Cells {
            board.cells().filter(|&cell| is_in(cell)).map(|cell| 1 << cell).sum()
        };
        let (all, not_first) = (cells_where(&|_| true), cells_where(&|cell| cell % width > 0));
        let dark = cells_where(&|cell| board.manhattan(0, cell) % 2 == 1);
        let around =
            |set: Cells| set | set << width | set >> width | set << 1 & not_first | (set & not_first) >> 1;
        for set in &sets {
            let occupied: Cells = set[..self.tiles].iter().map(|&cell| 1 << cell).sum();
            let mut free = all & !occupied;
            while free != 0 {
                let mut region: Cells = 1 << free.trailing_zeros();
                while around(region) & free != region {
                    region = around(region) & free;
                }
                free &= !region;
                self.regions.push(region);
                self.is_odd.push((occupied & dark).count_ones() % 2 == 1);
            }
            self.first_shapes.push(self.regions.len() as u32);
        }
        sets
    }

    fn list_edges(&mut self, board: &Board, sets: &[[u8; MAX_TILES]]) {
        let beside = |cell| Move::ALL.map(|step| board.neighbour(cell, step));
        let neighbours: Vec<_> = (0..board.area()).map(beside).collect();
        self.edges = vec![Edge::NONE; self.regions.len() * self.tiles * 4];
        for (number, set) in sets.iter().enumerate() {
            for (slot, &from) in set[..self.tiles].iter().enumerate() {
                for (step, to) in neighbours[usize::from(from)].into_iter().enumerate() {
                    let Some(to) = to else { continue };
                    let Some(shape) = self.shape_of(number, to) else { continue };
                    let lands =
                        set[..self.tiles].iter().filter(|&&cell| usize::from(cell) < to && cell != from);
                    let lands = lands.count();
                    let mut moved = shifted(*set, slot, lands);
                    moved[lands] = to as u8;
                    let next = self.shape_of(self.set_number(&moved), from.into()).expect("it is free now");
                    self.edges[(shape * self.tiles + slot) * 4 + step] =
                        Edge((next << 4 | lands << 1) as u32 | u32::from(self.is_odd[shape]));
                }
            }
        }
    }

    #[inline]
    fn set_number(&self, set: &[u8; MAX_TILES]) -> usize {
        (0..self.tiles).map(|slot| self.terms[slot][usize::from(set[slot])] as usize).sum()
    }

    /// `None` if the set has a tile on `blank`.
    #[inline]
    fn shape_of(&self, set: usize, blank: usize) -> Option<usize> {
        let mut shapes: Range<usize> = self.first_shapes[set] as usize..self.first_shapes[set + 1] as usize;
        shapes.find(|&shape| self.regions[shape] >> blank & 1 == 1)
    }

    /// The placement with each tile of a group on its one of `cells`, and the blank on another.
    pub(crate) fn placement(&self, cells: &[usize], blank: usize) -> Placement {
        let mut order: [u8; MAX_TILES] = std::array::from_fn(|tile| tile as u8);
        order[..self.tiles].sort_unstable_by_key(|&tile| cells[usize::from(tile)]);
        let set = order.map(|tile| cells.get(usize::from(tile)).map_or(0, |&cell| cell as u8));
        let shape = self.shape_of(self.set_number(&set), blank).expect("the blank has a cell of its own");
        Placement::new(shape, self.number_of(order))
    }

    pub(super) fn order_count(&self) -> usize {
        self.orders.len()
    }

    /// The edges from a shape, each with the slot of the tile that steps.
    #[inline(always)]
    pub(super) fn edges(&self, shape: usize) -> impl Iterator<Item = (usize, Edge)> {
        let edges = self.edges[shape * self.tiles * 4..][..self.tiles * 4].iter().enumerate();
        edges.filter(|&(_, &edge)| edge != Edge::NONE).map(|(number, &edge)| (number / 4, edge))
    }

    /// The move in which one tile of the group makes a step into the blank's region.
    #[inline(always)]
    pub(crate) fn follow(&self, from: Placement, tile: usize, step: Move) -> Hop {
        let slot = usize::from(self.slots[from.order()][tile % 8]) % 8;
        let edge = self.edges[(from.shape() * self.tiles + slot) * 4 + step as usize];
        let order = self.reorders[slot][edge.slot()][from.order()];
        Hop { from, to: Placement::new(edge.shape(), order.into()), is_from_odd: edge.0 % 2 == 1 }
    }
}

/// Takes the item at `from` out, and puts it in again at `to`.
#[inline]
fn shifted(mut items: [u8; MAX_TILES], from: usize, to: usize) -> [u8; MAX_TILES] {
    (from..to).for_each(|at| items.swap(at, at + 1));
    (to..from).rev().for_each(|at| items.swap(at, at + 1));
    items
}
