//! A pattern's shapes, moves and entries, worked out for the prover straight from `docs/format.md`.
//!
//! The reader and the generator share one fast numbering of shapes, and a fault in that would be in both. This
//! shares nothing with them: it lists the shapes, sorts them, and finds one by searching the list.

use std::collections::HashMap;

use slidebase_puzzle::{Board, Metric, Move, Position};

use super::PatternSpec;
use crate::index::{Places, rank, rank_count, unrank};

/// The fields that the format sorts shapes by, the first highest.
type Key = u64;

/// A move: the key of the shape that it leads to, and the new place of the tile that was at each place.
type PlainMove = (Key, Places);

/// One move of a shape.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) shape: u32,
    /// Its number in [`Graph::reorders`].
    pub(super) reorder: u32,
}

/// An *order* here is its rank if it is even, and its rank plus the number of ranks if it is odd.
pub(super) struct Graph {
    metric: Metric,
    pub(super) goal_shape: usize,
    pub(super) ranks: usize,
    /// For each thing that a move can do to the tiles: the order that each order becomes.
    pub(super) reorders: Vec<Vec<u32>>,
    edges: Vec<Edge>,
    /// Where each shape's edges begin, and where the last one's end.
    first_edges: Vec<usize>,
}

impl Graph {
    pub(super) fn new(goal: &Position, metric: Metric, spec: PatternSpec) -> Graph {
        let tiles = spec.tiles() as usize;
        if metric == Metric::Slides {
            let board = InSlides::new(goal.board());
            let home =
                InSlides::key(board.line(goal.blank(), spec.ends_in_column), spec.numbered, spec.grouped);
            return Graph::link(metric, tiles, board.keys(spec), home, |key| board.moves(key));
        }
        let cells: Vec<usize> = goal.board().cells().collect();
        let number = |cell: usize| cells.binary_search(&cell).expect("a cell of the board");
        let around = |&cell: &usize| goal.board().neighbours(cell).map(|(_, next)| number(next)).collect();
        let board = InTiles { neighbours: cells.iter().map(around).collect() };
        let home = board.key(spec.numbered, number(goal.blank()));
        Graph::link(metric, tiles, board.keys(spec.tiles()), home, |key| board.moves(key))
    }

    fn link(
        metric: Metric,
        tiles: usize,
        mut keys: Vec<Key>,
        home: Key,
        moves: impl Fn(Key) -> Vec<PlainMove>,
    ) -> Graph {
        keys.sort_unstable();
        let number = |key: Key| keys.binary_search(&key).expect("every shape is listed");
        let mut graph = Graph {
            metric,
            goal_shape: number(home),
            ranks: rank_count(tiles) as usize,
            reorders: Vec::new(),
            edges: Vec::new(),
            first_edges: vec![0],
        };
        let mut reorder_numbers = HashMap::new();
        for &key in &keys {
            for (next, new_places) in moves(key) {
                let reorder = *reorder_numbers.entry(new_places).or_insert_with(|| {
                    graph.reorders.push(reordered(tiles, &new_places));
                    graph.reorders.len() as u32 - 1
                });
                graph.edges.push(Edge { shape: number(next) as u32, reorder });
            }
            graph.first_edges.push(graph.edges.len());
        }
        graph
    }

    pub(super) fn shapes(&self) -> usize {
        self.first_edges.len() - 1
    }

    pub(super) fn edges(&self, shape: usize) -> &[Edge] {
        &self.edges[self.first_edges[shape]..self.first_edges[shape + 1]]
    }

    /// The length of the pattern's table.
    pub(super) fn bytes(&self) -> usize {
        match self.metric {
            Metric::Slides => self.shapes().saturating_mul(2 * self.ranks.div_ceil(8)),
            _ => (self.shapes().next_multiple_of(64) / 8).saturating_mul(2 * self.ranks),
        }
    }

    /// Which bit of that table is an entry.
    pub(super) fn entry(&self, shape: usize, order: usize) -> u64 {
        let parity = usize::from(order >= self.ranks);
        let rank = order - parity * self.ranks;
        match self.metric {
            Metric::Slides => {
                (2 * shape + parity) as u64 * self.ranks.next_multiple_of(8) as u64 + rank as u64
            }
            _ => (2 * rank + parity) as u64 * self.shapes().next_multiple_of(64) as u64 + shape as u64,
        }
    }
}

/// What each order becomes when the tile at each place goes to its new place.
fn reordered(tiles: usize, new_places: &Places) -> Vec<u32> {
    let ranks = rank_count(tiles);
    let image = |order: u64| {
        let places = unrank(order % ranks, order >= ranks, tiles);
        let (rank, is_odd) = rank(places[..tiles].iter().map(|&place| new_places[usize::from(place)]));
        (rank + u64::from(is_odd) * ranks) as u32
    };
    (0..2 * ranks).map(image).collect()
}

/// Every set of `size` of the numbers below `end`, as a mask.
fn subsets(end: usize, size: u32) -> impl Iterator<Item = u32> + Clone {
    (0..1u32 << end).filter(move |mask| mask.count_ones() == size)
}

fn has(mask: u32, member: usize) -> bool {
    mask >> member & 1 == 1
}

/// Shapes in tiles. A key is the occupied cells, and then the lowest cell that the blank can reach.
struct InTiles {
    neighbours: Vec<Vec<usize>>,
}

impl InTiles {
    fn keys(&self, tiles: u32) -> Vec<Key> {
        let mut keys = Vec::new();
        for occupied in subsets(self.neighbours.len(), tiles) {
            let mut covered = occupied;
            for blank in 0..self.neighbours.len() {
                if !has(covered, blank) {
                    covered |= self.reach(occupied, blank);
                    keys.push(self.key(occupied, blank));
                }
            }
        }
        keys
    }

    fn key(&self, occupied: u32, blank: usize) -> Key {
        Key::from(occupied) << 32 | Key::from(self.reach(occupied, blank).trailing_zeros())
    }

    /// The cells to which the blank can go without moving a tile of the pattern.
    fn reach(&self, occupied: u32, blank: usize) -> u32 {
        let mut reached = 1 << blank;
        let mut waiting = vec![blank];
        while let Some(cell) = waiting.pop() {
            for &next in &self.neighbours[cell] {
                if !has(occupied | reached, next) {
                    reached |= 1 << next;
                    waiting.push(next);
                }
            }
        }
        reached
    }

    fn moves(&self, key: Key) -> Vec<PlainMove> {
        let occupied = (key >> 32) as u32;
        let reached = self.reach(occupied, key as u32 as usize);
        let cells: Vec<usize> = (0..self.neighbours.len()).filter(|&cell| has(occupied, cell)).collect();
        let mut moves = Vec::new();
        for (place, &from) in cells.iter().enumerate() {
            for &to in self.neighbours[from].iter().filter(|&&to| has(reached, to)) {
                let mut moved = cells.clone();
                moved[place] = to;
                let mut new_places = Places::default();
                for (new_place, cell) in new_places.iter_mut().zip(&moved) {
                    *new_place = moved.iter().filter(|&other| other < cell).count() as u8;
                }
                moves.push((self.key(moved.iter().map(|cell| 1 << cell).sum(), from), new_places));
            }
        }
        moves
    }
}

/// Shapes in slides. A key is the line, the numbered tiles' places and the group's, in 16 bits each.
struct InSlides {
    cells: Vec<usize>,
    /// Whether each line is a column, and its cells.
    lines: Vec<(bool, Vec<usize>)>,
    area: usize,
}

impl InSlides {
    fn new(board: &Board) -> InSlides {
        let mut lines: Vec<(bool, Vec<usize>)> = Vec::new();
        for (is_column, back) in [(false, Move::Left), (true, Move::Up)] {
            for cell in board.cells() {
                let before = board.neighbour(cell, back);
                match lines.iter_mut().find(|line| line.0 == is_column && line.1.last() == before.as_ref()) {
                    Some((_, cells)) => cells.push(cell),
                    None => lines.push((is_column, vec![cell])),
                }
            }
        }
        InSlides { cells: board.cells().collect(), lines, area: board.area() }
    }

    fn line(&self, cell: usize, is_column: bool) -> usize {
        self.lines
            .iter()
            .position(|line| line.0 == is_column && line.1.contains(&cell))
            .expect("it has a line")
    }

    fn key(line: usize, numbered: u32, grouped: u32) -> Key {
        (line as Key) << 32 | Key::from(numbered) << 16 | Key::from(grouped)
    }

    fn keys(&self, spec: PatternSpec) -> Vec<Key> {
        let places = self.cells.len() - 1;
        let groups: Vec<u32> = subsets(places, spec.grouped.count_ones()).collect();
        let mut keys = Vec::new();
        for numbered in subsets(places, spec.tiles()) {
            for &grouped in groups.iter().filter(|&grouped| grouped & numbered == 0) {
                keys.extend((0..self.lines.len()).map(|line| InSlides::key(line, numbered, grouped)));
            }
        }
        keys
    }

    fn moves(&self, key: Key) -> Vec<PlainMove> {
        let (is_column, line) = &self.lines[(key >> 32) as usize];
        let numbered = (key >> 16) as u16 as u32;
        let grouped = key as u16 as u32;
        // Each cell holds the place of its tile before the move.
        let mut board = vec![None; self.area];
        for (place, &cell) in self.cells.iter().filter(|&&cell| cell != line[0]).enumerate() {
            board[cell] = Some(place);
        }
        let mut moves = Vec::new();
        for (steps, &blank) in line.iter().enumerate() {
            board.swap(line[steps.saturating_sub(1)], blank);
            let crossing = self.line(blank, !is_column);
            let mut moved = board.clone();
            for step in self.lines[crossing].1.windows(2).rev().filter(|step| step[1] <= blank) {
                moved.swap(step[0], step[1]);
            }
            let old_places = || moved.iter().flatten().copied();
            let follow =
                |mask| (0..).zip(old_places()).map(|(place, old)| u32::from(has(mask, old)) << place).sum();
            let mut new_places = Places::default();
            for (new_place, old) in (0..).zip(old_places().filter(|&old| has(numbered, old))) {
                new_places[(numbered % (1 << old)).count_ones() as usize] = new_place;
            }
            moves.push((InSlides::key(crossing, follow(numbered), follow(grouped)), new_places));
        }
        moves
    }
}
