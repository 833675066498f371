//! The lower bound that pattern tables give, kept up to date move by move.
//!
//! A position is seen in two *views*: two partitions, or one partition and its mirror image. The bound is
//! the greater of the views' sums. A move touches one pattern in each view.

mod hops;

use slidebase_puzzle::{Move, Position};
use slidebase_table::Error;
use slidebase_table::index::{Places, WEIGHTS, rank};
use slidebase_table::pattern::{Pattern, PatternTable, dense, transposed};
use slidebase_table::store::{BadBlock, Body, Orientation};

use hops::{Exits, Hops, VIEWS};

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
    /// The moves made since the search began.
    pub(crate) depth: u16,
    pub(crate) blank: u8,
    last_hop: u8,
}

impl<const CELLS: usize, const PARTS: usize> State<CELLS, PARTS> {
    #[inline(always)]
    pub(crate) fn lower_bound(&self) -> u32 {
        self.sums[0].max(self.sums[1]).into()
    }

    /// The number of the hop that makes a legal move.
    #[inline(always)]
    pub(crate) fn hop(&self, step: Move) -> u8 {
        hops::number(self.blank, step)
    }

    /// A cell as an index into `tiles`. On 16 cells the remainder is free, and saves a check.
    #[inline(always)]
    fn index(cell: u8) -> usize {
        usize::from(cell) % CELLS.next_power_of_two()
    }

    /// Makes the move of a probe that has been read.
    #[inline(always)]
    pub(crate) fn apply(&mut self, probe: &Probe) {
        for view in 0..VIEWS {
            self.slots[view][usize::from(probe.parts[view]) % PARTS] = probe.slots[view];
        }
        (self.tiles[Self::index(probe.from)], self.tiles[Self::index(probe.to)]) = (probe.tile, 0);
        (self.blank, self.last_hop, self.sums, self.depth) = (probe.to, probe.hop, probe.sums, probe.depth);
    }
}

/// What a move changes. Its distances are those before the move until it has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    bits: [u64; VIEWS],
    slots: [Slot; VIEWS],
    pub(crate) sums: [u16; VIEWS],
    pub(crate) depth: u16,
    parts: [u8; VIEWS],
    hop: u8,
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
    hops: Hops,
    /// `passing[tile][2 * view + forward][other]` is the change in `Slot::order` when the tile passes the
    /// other one, in the view's half of the number. Only the digit of the higher of the two changes.
    passing: [[[i64; SLOTS]; 2 * VIEWS]; SLOTS],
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
        let mut passing = [[[0; SLOTS]; 2 * VIEWS]; SLOTS];
        for (view, tile) in (0..VIEWS).flat_map(|view| (1..board.cell_count()).map(move |tile| (view, tile)))
        {
            for other in (1..board.cell_count()).filter(|&other| parts[other][view] == parts[tile][view]) {
                let (own, passed) = (labels[tile][view], labels[other][view]);
                // Going forward puts the other tile first: one more lower tile before this one, or one
                // fewer before the other. The count of such pairs changes likewise.
                let step = WEIGHTS[usize::from(own.max(passed))] as i64 + (1 << SWAPS_SHIFT);
                let forward = (if own > passed { step } else { -step }) << (32 * view);
                passing[tile][2 * view + 1][other] = forward;
                passing[tile][2 * view][other] = -forward;
            }
        }
        let hops = Hops::new(board, &view_cells);
        Heuristic { table, goal: goal.clone(), patterns, view_cells, parts, labels, hops, passing }
    }

    /// `position` must be solvable.
    pub(crate) fn state(&self, position: &Position) -> Result<State<CELLS, PARTS>, Error> {
        let board = position.board();
        let blank = dense(board, position.blank()) as u8;
        let mut state = State {
            slots: [[Slot::default(); PARTS]; VIEWS],
            tiles: [0; CELLS],
            sums: [0; VIEWS],
            depth: 0,
            blank,
            last_hop: hops::STARTS + blank,
        };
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

    /// The hops from a state, except the one that undoes its last.
    #[inline(always)]
    pub(crate) fn exits(&self, state: &State<CELLS, PARTS>) -> &Exits {
        self.hops.exits(state.last_hop)
    }

    /// Finds the entries after a legal hop, without touching the table.
    #[inline(always)]
    pub(crate) fn probe(&self, state: &State<CELLS, PARTS>, number: u8) -> Probe {
        let hop = self.hops.hop(number);
        let tile_on = |cell: u8| usize::from(state.tiles[State::<CELLS, PARTS>::index(cell)]) % SLOTS;
        let tile = tile_on(hop.to);
        let pass = |&(cell, table): &(u8, u8)| self.passing[tile][usize::from(table) % 4][tile_on(cell)];
        let mut both: i64 = hop.near.iter().map(pass).sum();
        for passed in &hop.far {
            both += pass(passed);
        }
        let changes = [both as u32, ((both + (1 << 31)) >> 32) as u32];
        let mut probe = Probe {
            parts: self.parts[tile],
            sums: state.sums,
            tile: tile as u8,
            depth: state.depth.wrapping_add(1),
            hop: number,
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

    /// The state after a legal move.
    pub(crate) fn after(
        &self,
        state: &State<CELLS, PARTS>,
        step: Move,
    ) -> Result<State<CELLS, PARTS>, Error> {
        let (mut probe, mut moved) = (self.probe(state, state.hop(step)), *state);
        probe.read(self.table.mapped.body()).map_err(|bad| self.table.mapped.damaged(bad))?;
        moved.apply(&probe);
        Ok(moved)
    }
}

impl Probe {
    #[inline(always)]
    pub(crate) fn step(&self) -> Move {
        Move::ALL[usize::from(self.hop % 4)]
    }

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
