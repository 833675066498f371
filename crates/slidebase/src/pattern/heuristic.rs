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

    /// Makes the move of a probe that has been read.
    #[inline(always)]
    pub(crate) fn apply(&mut self, probe: &Probe) {
        for view in 0..VIEWS {
            self.slots[view][usize::from(probe.parts[view]) % PARTS] = probe.slots[view];
        }
        (self.tiles[usize::from(probe.from)], self.tiles[usize::from(probe.to)]) = (probe.tile, 0);
        (self.blank, self.sums) = (probe.to, probe.sums);
    }
}

/// One move of the blank from one cell.
#[derive(Clone, Debug)]
pub(crate) struct Hop {
    /// The cell that the blank goes to.
    to: u8,
    view_to: [u8; VIEWS],
    /// The two cells, in each view.
    flip: [u32; VIEWS],
    /// The cells that the tile passes in a view's reading order, each with its table in `passing`.
    passed: Box<[(u8, u8)]>,
}

/// What a move changes. Its distances are those before the move until it has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    bits: [u64; VIEWS],
    slots: [Slot; VIEWS],
    pub(crate) sums: [u16; VIEWS],
    parts: [u8; VIEWS],
    tile: u8,
    from: u8,
    to: u8,
}

#[derive(Debug)]
pub(crate) struct Heuristic<const CELLS: usize, const PARTS: usize> {
    pub(crate) table: PatternTable,
    goal: Position,
    patterns: [[Pattern; PARTS]; VIEWS],
    /// For each view, its number for each cell.
    view_cells: [Vec<u32>; VIEWS],
    /// For each tile and view, its pattern and its number there.
    parts: [[u8; VIEWS]; SLOTS],
    labels: [[u8; VIEWS]; SLOTS],
    /// At `4 * cell + step`.
    hops: Vec<Option<Hop>>,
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
        let hop = |cell: usize, step: Move| {
            Some(Hop::new(dense(board, cell), dense(board, board.neighbour(cell, step)?), &view_cells))
        };
        let hops = board.cells().flat_map(|cell| Move::ALL.map(|step| hop(cell, step))).collect();
        Heuristic { table, goal: goal.clone(), patterns, view_cells, parts, labels, hops, passing }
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
    pub(crate) fn hop(&self, blank: u8, step: Move) -> Option<&Hop> {
        self.hops[4 * usize::from(blank) + step as usize].as_ref()
    }

    /// Finds the entries after a move, without touching the table.
    #[inline(always)]
    pub(crate) fn probe(&self, state: &State<CELLS, PARTS>, hop: &Hop) -> Probe {
        let tile_on = |cell: u8| usize::from(state.tiles[usize::from(cell)]) % SLOTS;
        let tile = tile_on(hop.to);
        let both: i64 = hop
            .passed
            .iter()
            .map(|&(cell, table)| self.passing[usize::from(table) % 4][tile][tile_on(cell)])
            .sum();
        let changes = [both as u32, ((both + (1 << 31)) >> 32) as u32];
        let mut probe = Probe {
            parts: self.parts[tile],
            sums: state.sums,
            tile: tile as u8,
            from: state.blank,
            to: hop.to,
            ..Probe::default()
        };
        for (view, change) in changes.into_iter().enumerate() {
            let part = usize::from(probe.parts[view]) % PARTS;
            let before = state.slots[view][part];
            let slot = Slot { mask: before.mask ^ hop.flip[view], order: before.order.wrapping_add(change) };
            let pattern = &self.patterns[view][part];
            let shape = pattern.shapes.number(slot.mask, hop.view_to[view].into());
            probe.slots[view] = slot;
            probe.bits[view] = pattern.bit(shape, slot.order & 0xffff, slot.order >> SWAPS_SHIFT & 1);
        }
        probe
    }

    /// Searches know the goal only by a bound of 0, which a forged table could give anywhere.
    pub(crate) fn confirm(&self, start: &Position, moves: Option<&[Move]>) -> Result<(), Error> {
        match moves.is_none_or(|moves| start.after(moves).as_ref() == Ok(&self.goal)) {
            true => Ok(()),
            false => Err(self.table.contradiction()),
        }
    }

    /// The state after a move; `None` if the move is illegal.
    pub(crate) fn after(
        &self,
        state: &State<CELLS, PARTS>,
        step: Move,
    ) -> Result<Option<State<CELLS, PARTS>>, Error> {
        let Some(hop) = self.hop(state.blank, step) else { return Ok(None) };
        let (mut probe, mut moved) = (self.probe(state, hop), *state);
        probe.read(self.table.mapped.body()).map_err(|bad| self.table.mapped.damaged(bad))?;
        moved.apply(&probe);
        Ok(Some(moved))
    }
}

impl Probe {
    #[inline(always)]
    pub(crate) fn prefetch(&self, body: Body) {
        self.bits.iter().for_each(|bit| body.prefetch((bit / 8) as usize));
    }

    /// Reads the entries, and brings the distances up to date.
    #[inline(always)]
    pub(crate) fn read(&mut self, body: Body) -> Result<(), BadBlock> {
        for ((slot, sum), bit) in self.slots.iter_mut().zip(&mut self.sums).zip(self.bits) {
            // Of d + 1 and d - 1, exactly one has the stored bit as its bit 1.
            let bit_if_risen = slot.order.wrapping_add(1 << RESIDUE_SHIFT) >> 31;
            let change = 1 - 2 * (body.bit(bit)? ^ bit_if_risen) as i32;
            slot.order = slot.order.wrapping_add_signed(change << RESIDUE_SHIFT);
            *sum = sum.wrapping_add_signed(change as i16);
        }
        Ok(())
    }
}

impl Hop {
    fn new(blank: u32, to: u32, view_cells: &[Vec<u32>; VIEWS]) -> Hop {
        let ends = view_cells.each_ref().map(|cells| (cells[to as usize], cells[blank as usize]));
        let mut passed = Vec::new();
        for (view, (tile_from, tile_to)) in ends.into_iter().enumerate() {
            let between = tile_from.min(tile_to) + 1..tile_from.max(tile_to);
            let cells = (0..).zip(&view_cells[view]).filter(|(_, cell)| between.contains(cell));
            passed.extend(cells.map(|(cell, _)| (cell, 2 * view as u8 + u8::from(tile_to > tile_from))));
        }
        Hop {
            to: to as u8,
            view_to: ends.map(|(tile_from, _)| tile_from as u8),
            flip: ends.map(|(tile_from, tile_to)| 1 << tile_from | 1 << tile_to),
            passed: passed.into(),
        }
    }
}
