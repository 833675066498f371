//! The shapes of a pattern in the multi-tile metric.
//!
//! One slide moves tiles of several patterns, so nothing adds up, and one pattern must see as much of the
//! board as it can. It has a few *numbered* tiles; a *group* of tiles that look alike; and the rest, which
//! look alike too.
//!
//! The positions that differ only by a slide along one line are a *slide class*, and the table has an entry
//! for each class. A class is known by its line, and by the place of each tile in reading order when the
//! blank is on the line's first cell. A move is a *turn*: the blank slides to some cell, and the class
//! changes to that of the other line through that cell. So rows and columns are the two colours.

use slidebase_puzzle::{Board, Move};

use super::cells::{bits, count_below, dense, masks};
use super::{PatternSpec, Shapes};
use crate::index::{Places, Shuffle, rank_count};

/// The most cells: the places of their tiles are the bits of an index into one table.
pub const MAX_SLIDE_CELLS: usize = 16;

/// A row or a column, from an edge or a hole to the next.
#[derive(Debug)]
pub struct Line {
    pub is_column: bool,
    /// Rising.
    pub cells: Vec<u8>,
    /// One for each cell.
    pub turns: Vec<Turn>,
}

/// The change from one line to the other at a cell.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The number of the other line.
    pub line: u8,
    /// What the blank does to all the tiles, on its way from one line's first cell to the other's.
    pub shuffle: Shuffle,
}

impl Line {
    /// The rows, by their first cell, and then the columns.
    pub fn all(board: &Board) -> Vec<Line> {
        let mut lines = Vec::new();
        for (is_column, onward) in [(false, Move::Right), (true, Move::Down)] {
            for first in board.cells().filter(|&cell| board.neighbour(cell, onward.reverse()).is_none()) {
                let cells = std::iter::successors(Some(first), |&cell| board.neighbour(cell, onward));
                let cells = cells.map(|cell| dense(board, cell) as u8).collect();
                lines.push(Line { is_column, cells, turns: Vec::new() });
            }
        }
        for number in 0..lines.len() {
            let line = &lines[number];
            let turn = |&cell: &u8| {
                let other = Line::through(&lines, cell, !line.is_column);
                let out = line.cells.iter().copied().filter(|&passed| passed < cell);
                let walk: Vec<u8> = out.chain(lines[other].way_back(cell)).collect();
                Turn { line: other as u8, shuffle: Shuffle::of_walk(&walk) }
            };
            lines[number].turns = line.cells.iter().map(turn).collect();
        }
        lines
    }

    /// The number of the row, or the column, on which `cell` lies.
    pub fn through(lines: &[Line], cell: u8, is_column: bool) -> usize {
        let found = lines.iter().position(|line| line.is_column == is_column && line.cells.contains(&cell));
        found.expect("each cell has a row and a column")
    }

    /// The cells from `cell` to the first.
    fn way_back(&self, cell: u8) -> impl Iterator<Item = u8> {
        self.cells.iter().rev().copied().filter(move |&passed| passed <= cell)
    }

    /// The place in this line's class of the tile on `cell`, in a position with the blank on `blank`.
    pub fn place(&self, cell: u8, blank: u8) -> u8 {
        let walk: Vec<u8> = self.way_back(blank).collect();
        Shuffle::of_walk(&walk).apply(cell - u8::from(cell > blank))
    }
}

/// One shape: a class, without the order of its numbered tiles.
#[derive(Clone, Copy, Debug)]
pub struct SlideClass {
    /// The number of its line.
    pub line: u32,
    /// The places of the numbered tiles.
    pub numbered: u32,
    /// The places of the group.
    pub grouped: u32,
}

/// All shapes with given numbers of numbered and of grouped tiles.
#[derive(Debug)]
pub struct SlideClasses {
    lines: Vec<Line>,
    places: u32,
    tiles: u32,
    group: u32,
    /// In how many ways the numbered tiles' places can be chosen; and then the group's.
    numbered_ways: u32,
    grouped_ways: u32,
    /// The bits for the even orders of one shape, or for the odd ones: a whole number of bytes.
    parity_bits: u64,
    /// For each mask, how many lower ones have as many bits.
    positions: Box<[u16; 1 << (MAX_SLIDE_CELLS - 1)]>,
}

impl SlideClasses {
    #[inline(always)]
    fn position(&self, mask: u32) -> u32 {
        self.positions[mask as usize % self.positions.len()].into()
    }
}

impl Shapes for SlideClasses {
    type Shape = SlideClass;

    fn new(board: &Board, spec: PatternSpec) -> Option<SlideClasses> {
        let mut positions = Box::new([0; _]);
        let mut masks_with = [0; MAX_SLIDE_CELLS];
        for (mask, position) in positions.iter_mut().enumerate() {
            *position = masks_with[mask.count_ones() as usize];
            masks_with[mask.count_ones() as usize] += 1;
        }
        let places = board.cell_count() as u32 - 1;
        let group = spec.grouped.count_ones();
        Some(SlideClasses {
            lines: Line::all(board),
            places,
            tiles: spec.tiles(),
            group,
            numbered_ways: masks(places, spec.tiles()).count() as u32,
            grouped_ways: masks(places - spec.tiles(), group).count() as u32,
            parity_bits: rank_count(spec.tiles() as usize).next_multiple_of(8),
            positions,
        })
    }

    fn count(&self) -> u32 {
        self.lines.len() as u32 * self.numbered_ways * self.grouped_ways
    }

    fn all(&self) -> impl Iterator<Item = SlideClass> {
        let of_line = move |line: u32| {
            masks(self.places, self.tiles).flat_map(move |numbered| {
                let left: Vec<u32> = bits(!numbered).take((self.places - self.tiles) as usize).collect();
                masks(left.len() as u32, self.group).map(move |chosen| SlideClass {
                    line,
                    numbered,
                    grouped: bits(chosen).map(|at| 1 << left[at as usize]).sum(),
                })
            })
        };
        (0..self.lines.len() as u32).flat_map(of_line)
    }

    /// The group is placed among the places that the numbered tiles leave. If these have 00101 and the group
    /// has 10010, it holds the first and last of the three that are left, 101, which comes after 011.
    #[inline(always)]
    fn number(&self, SlideClass { line, numbered, grouped }: SlideClass) -> u32 {
        let among_rest = bits(grouped).map(|place| 1 << (place - count_below(numbered, place))).sum();
        (line * self.numbered_ways + self.position(numbered)) * self.grouped_ways + self.position(among_rest)
    }

    fn home(&self, spec: PatternSpec, blank: u32) -> SlideClass {
        let line = Line::through(&self.lines, blank as u8, spec.ends_in_column) as u32;
        SlideClass { line, numbered: spec.numbered, grouped: spec.grouped }
    }

    fn differ_in_colour(&self, one: SlideClass, other: SlideClass) -> bool {
        self.lines[one.line as usize].is_column != self.lines[other.line as usize].is_column
    }

    fn moves(&self, class: SlideClass) -> impl Iterator<Item = (SlideClass, Shuffle)> {
        self.lines[class.line as usize].turns.iter().map(move |turn| {
            let moved = |mask| bits(mask).map(|place| u32::from(turn.shuffle.apply(place as u8)));
            let numbered = moved(class.numbered).map(|place| 1 << place).sum();
            let grouped = moved(class.grouped).map(|place| 1 << place).sum();
            let mut targets: Places = std::array::from_fn(|place| place as u8);
            for (target, place) in targets.iter_mut().zip(moved(class.numbered)) {
                *target = count_below(numbered, place) as u8;
            }
            (SlideClass { line: turn.line.into(), numbered, grouped }, Shuffle::new(&targets))
        })
    }

    fn bytes(&self) -> u64 {
        u64::from(self.count()) * 2 * self.parity_bits / 8
    }

    #[inline(always)]
    fn entry(&self, shape_number: u32, rank: u32, parity: u32) -> u64 {
        u64::from(2 * shape_number + parity) * self.parity_bits + u64::from(rank)
    }
}
