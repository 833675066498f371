//! The lower bound that pattern tables give, kept up to date move by move.
//!
//! A position is seen in two *views*: two partitions, or one partition and its mirror image. The bound is
//! the greater of the views' sums. A move touches one pattern in each view.

use super::PatternTable;
use super::shapes::dense;
use super::table::{Pattern, transposed};
use crate::index::{Places, WEIGHTS, rank};
use crate::store::{BadBlock, Body, Orientation};
use crate::{Error, Move, Position};

const VIEWS: usize = 2;
/// Tiles and cells stay below this.
const SLOTS: usize = 32;
/// In `Slot::order`, above the rank: a count that has the order's parity.
const SWAPS_SHIFT: u32 = 16;
/// In `Slot::order`, at the top so that it wraps by itself: the pattern's distance, modulo 4.
const RESIDUE_SHIFT: u32 = 30;

/// Where one pattern's tiles are.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    mask: u32,
    order: u32,
}

/// A position of up to `CELLS` cells, with up to `PARTS` patterns in each view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State<const CELLS: usize, const PARTS: usize> {
    slots: [[Slot; PARTS]; VIEWS],
    /// The tile on each cell, holes skipped.
    pub(crate) tiles: [u8; CELLS],
    pub(crate) sums: [u16; VIEWS],
    pub(crate) blank: u8,
}

impl<const CELLS: usize, const PARTS: usize> State<CELLS, PARTS> {
    #[inline(always)]
    pub(crate) fn lower_bound(&self) -> u32 {
        self.sums[0].max(self.sums[1]).into()
    }
}

/// One move of the blank from one cell.
#[derive(Clone, Debug)]
pub(crate) struct Hop {
    pub(crate) step: Move,
    /// The cell that the blank goes to.
    pub(crate) to: u8,
    view_to: [u8; VIEWS],
    /// The two cells, in each view.
    flip: [u32; VIEWS],
    /// The cells that the tile passes in a view's reading order, each with its table in `passing`.
    passed: Box<[(u8, u8)]>,
}

/// A move whose entries have been asked for, but not yet read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    bits: [u64; VIEWS],
    slots: [Slot; VIEWS],
    parts: [u8; VIEWS],
    pub(crate) to: u8,
}

#[derive(Debug)]
pub(crate) struct Heuristic<const CELLS: usize, const PARTS: usize> {
    pub(crate) table: PatternTable,
    patterns: [[Pattern; PARTS]; VIEWS],
    /// For each view, its number for each cell.
    view_cells: [Vec<u32>; VIEWS],
    /// For each tile and view, its pattern and its number there.
    parts: [[u8; VIEWS]; SLOTS],
    labels: [[u8; VIEWS]; SLOTS],
    hops: Vec<Vec<Hop>>,
    /// `passing[2 * view + forward][tile][other]` is the change in `Slot::order` when the tile passes the
    /// other one, in the view's half of the number. Only the digit of the higher of the two changes.
    passing: Box<[[[i64; SLOTS]; SLOTS]; 2 * VIEWS]>,
}

impl<const CELLS: usize, const PARTS: usize> Heuristic<CELLS, PARTS> {
    pub(crate) fn new(table: PatternTable, goal: &Position) -> Self {
        let (board, usual) = (goal.board(), Orientation::of(goal));
        let second =
            transposed(goal).filter(|_| table.partitions.len() == 1).unwrap_or_else(|| usual.clone());
        let view_cells = [usual, second].map(|Orientation { symmetry, standard }| {
            board.cells().map(|cell| dense(standard.board(), symmetry.cell(cell))).collect::<Vec<_>>()
        });
        // Spare slots repeat the last pattern; no tile points to them.
        let patterns: [[Pattern; PARTS]; VIEWS] = std::array::from_fn(|view| {
            let partition = &table.partitions[view % table.partitions.len()];
            std::array::from_fn(|part| partition[part.min(partition.len() - 1)].clone())
        });
        let (mut parts, mut labels) = ([[u8::MAX; VIEWS]; SLOTS], [[0; VIEWS]; SLOTS]);
        for (at, tile) in board.cells().map(|cell| usize::from(goal.tiles()[cell])).enumerate() {
            for view in 0..VIEWS {
                let mut owners = (0..).zip(&patterns[view]);
                if let Some(found) =
                    owners.find_map(|(part, of)| Some((part, of.label(view_cells[view][at])? as u8)))
                {
                    (parts[tile][view], labels[tile][view]) = found;
                }
            }
        }
        let mut passing = Box::new([[[0; SLOTS]; SLOTS]; 2 * VIEWS]);
        for (view, tile) in (0..VIEWS).flat_map(|view| (1..board.cell_count()).map(move |tile| (view, tile)))
        {
            for other in (1..board.cell_count()).filter(|&other| parts[other][view] == parts[tile][view]) {
                let (own, passed) = (labels[tile][view], labels[other][view]);
                // Going forward puts the other tile first: one more lower tile before this one, or one
                // fewer before the other. The count of such pairs changes likewise.
                let step = WEIGHTS[usize::from(own.max(passed))] as i64 + (1 << SWAPS_SHIFT);
                let forward = (if own > passed { step } else { -step }) << (32 * view);
                passing[2 * view + 1][tile][other] = forward;
                passing[2 * view][tile][other] = -forward;
            }
        }
        let hops_from = |cell: usize| {
            let hop = |(step, next)| Hop::new(step, dense(board, cell), dense(board, next), &view_cells);
            board.neighbours(cell).map(hop).collect()
        };
        let hops = board.cells().map(hops_from).collect();
        Heuristic { table, patterns, view_cells, parts, labels, hops, passing }
    }

    /// `position` must be solvable.
    pub(crate) fn state(&self, position: &Position) -> Result<State<CELLS, PARTS>, Error> {
        let board = position.board();
        let blank = dense(board, position.blank()) as u8;
        let mut state =
            State { slots: [[Slot::default(); PARTS]; VIEWS], tiles: [0; CELLS], sums: [0; VIEWS], blank };
        for (tile, cell) in state.tiles.iter_mut().zip(board.cells()) {
            *tile = position.tiles()[cell] as u8;
        }
        for (view, part) in (0..VIEWS).flat_map(|view| (0..PARTS).map(move |part| (view, part))) {
            let members = || {
                let all = state.tiles.iter().map(|&tile| usize::from(tile)).zip(&self.view_cells[view]);
                all.filter(|&(tile, _)| usize::from(self.parts[tile][view]) == part)
            };
            let mask: u32 = members().map(|(_, cell)| 1 << cell).sum();
            if mask == 0 {
                continue;
            }
            let mut places = Places::default();
            for (tile, cell) in members() {
                places[usize::from(self.labels[tile][view])] = (mask & ((1 << cell) - 1)).count_ones() as u8;
            }
            let (rank, odd) = rank(places.into_iter().take(mask.count_ones() as usize));
            let at = (mask, self.view_cells[view][usize::from(blank)], places);
            let distance = self.table.distance(&self.patterns[view][part], at)?;
            // The count starts mid-range, as it can move by 28 either way.
            let order = rank as u32 | (64 + u32::from(odd)) << SWAPS_SHIFT | distance << RESIDUE_SHIFT;
            state.slots[view][part] = Slot { mask, order };
            state.sums[view] += distance as u16;
        }
        Ok(state)
    }

    #[inline(always)]
    pub(crate) fn hops(&self, blank: u8) -> &[Hop] {
        &self.hops[usize::from(blank)]
    }

    #[inline(always)]
    pub(crate) fn hop(&self, blank: u8, step: Move) -> Option<&Hop> {
        self.hops(blank).iter().find(|hop| hop.step == step)
    }

    /// Finds the entries after a move, and starts fetching them.
    #[inline(always)]
    pub(crate) fn probe(&self, body: Body, state: &State<CELLS, PARTS>, hop: &Hop) -> Probe {
        let tile_on = |cell: u8| usize::from(state.tiles[usize::from(cell)]) % SLOTS;
        let tile = tile_on(hop.to);
        let both: i64 = hop
            .passed
            .iter()
            .map(|&(cell, table)| self.passing[usize::from(table) % 4][tile][tile_on(cell)])
            .sum();
        let changes = [both as u32, ((both + (1 << 31)) >> 32) as u32];
        let mut probe = Probe { parts: self.parts[tile], to: hop.to, ..Probe::default() };
        for (view, change) in changes.into_iter().enumerate() {
            let part = usize::from(probe.parts[view]) % PARTS;
            let before = state.slots[view][part];
            let slot = Slot { mask: before.mask ^ hop.flip[view], order: before.order.wrapping_add(change) };
            let pattern = &self.patterns[view][part];
            let shape = pattern.shapes.number(slot.mask, hop.view_to[view].into());
            probe.slots[view] = slot;
            probe.bits[view] = pattern.bit(shape, slot.order & 0xffff, slot.order >> SWAPS_SHIFT & 1);
            body.prefetch((probe.bits[view] / 8) as usize);
        }
        probe
    }

    /// Reads the entries, and completes the move in `state`.
    #[inline(always)]
    pub(crate) fn settle(body: Body, state: &mut State<CELLS, PARTS>, probe: &Probe) -> Result<(), BadBlock> {
        for view in 0..VIEWS {
            let mut slot = probe.slots[view];
            // Of d + 1 and d - 1, exactly one has the stored bit as its bit 1.
            let bit_if_risen = slot.order.wrapping_add(1 << RESIDUE_SHIFT) >> 31;
            let change = 1 - 2 * (body.bit(probe.bits[view])? ^ bit_if_risen) as i32;
            slot.order = slot.order.wrapping_add_signed(change << RESIDUE_SHIFT);
            state.sums[view] = state.sums[view].wrapping_add_signed(change as i16);
            state.slots[view][usize::from(probe.parts[view]) % PARTS] = slot;
        }
        state.tiles[usize::from(state.blank)] = std::mem::take(&mut state.tiles[usize::from(probe.to)]);
        state.blank = probe.to;
        Ok(())
    }

    /// The state after a move; `None` if the move is illegal.
    pub(crate) fn after(
        &self,
        state: &State<CELLS, PARTS>,
        step: Move,
    ) -> Result<Option<State<CELLS, PARTS>>, Error> {
        let Some(hop) = self.hop(state.blank, step) else { return Ok(None) };
        let (body, mut moved) = (self.table.mapped.body(), *state);
        Self::settle(body, &mut moved, &self.probe(body, state, hop))
            .map_err(|bad| self.table.mapped.damaged(bad))?;
        Ok(Some(moved))
    }
}

impl Hop {
    fn new(step: Move, blank: u32, to: u32, view_cells: &[Vec<u32>; VIEWS]) -> Hop {
        let ends = view_cells.each_ref().map(|cells| (cells[to as usize], cells[blank as usize]));
        let mut passed = Vec::new();
        for (view, (tile_from, tile_to)) in ends.into_iter().enumerate() {
            let between = tile_from.min(tile_to) + 1..tile_from.max(tile_to);
            let cells = (0..).zip(&view_cells[view]).filter(|(_, cell)| between.contains(cell));
            passed.extend(cells.map(|(cell, _)| (cell, 2 * view as u8 + u8::from(tile_to > tile_from))));
        }
        Hop {
            step,
            to: to as u8,
            view_to: ends.map(|(tile_from, _)| tile_from as u8),
            flip: ends.map(|(tile_from, tile_to)| 1 << tile_from | 1 << tile_to),
            passed: passed.into(),
        }
    }
}
