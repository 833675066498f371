//! The bound in tiles moved. A view is a partition of the tiles, and its sum is that of its patterns' distances.

mod hops;
mod pair;

use std::sync::Arc;

use slidebase_puzzle::{Move, Position};
use slidebase_table::Error;
use slidebase_table::pattern::{PatternDatabase, Regions, dense, transposed};
use slidebase_table::store::{BadBlock, Body, Mapped, Orientation};

use super::{Exits, Heuristic, Root, Score};
use hops::Hops;
pub(crate) use hops::SIDES;
use pair::{Change, Pair, Spots, TILES};

/// Which of a table's partitions each view looks at, pair by pair.
pub(crate) type Views<const PAIRS: usize> = [[usize; SIDES]; PAIRS];

/// A position of up to `CELLS` cells, in `PAIRS` pairs of views that have up to `PARTS` patterns each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileState<const CELLS: usize, const PARTS: usize, const PAIRS: usize> {
    spots: [Spots<PARTS>; PAIRS],
    /// The tile on each cell, holes skipped.
    pub(crate) tiles: [u8; CELLS],
    pub(crate) sums: [[i16; SIDES]; PAIRS],
    depth: u16,
    pub(crate) blank: u8,
    last_hop: u8,
}

impl<const CELLS: usize, const PARTS: usize, const PAIRS: usize> TileState<CELLS, PARTS, PAIRS> {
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

    #[inline(always)]
    fn tile_on(&self, cell: u8) -> usize {
        usize::from(self.tiles[Self::index(cell)]) % TILES
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TileProbe<const PAIRS: usize> {
    changes: [Change; PAIRS],
    sums: [[i16; SIDES]; PAIRS],
    depth: u16,
    hop: u8,
    /// The tile that moves, and the cell that it leaves to the blank.
    tile: u8,
    to: u8,
    /// The pair with the greatest sum is the likeliest to cut the child off, so it is read first.
    first_pair: u8,
}

impl<const PAIRS: usize> Default for TileProbe<PAIRS> {
    #[inline(always)]
    fn default() -> Self {
        TileProbe {
            changes: [Change::default(); _],
            sums: [[0; _]; _],
            depth: 0,
            hop: 0,
            tile: 0,
            to: 0,
            first_pair: 0,
        }
    }
}

impl<const PAIRS: usize> TileProbe<PAIRS> {
    #[inline(always)]
    fn pair(&self, stage: usize) -> usize {
        (usize::from(self.first_pair) + stage) % PAIRS
    }
}

#[derive(Debug)]
pub(crate) struct TileHeuristic<const CELLS: usize, const PARTS: usize, const PAIRS: usize> {
    table: Arc<PatternDatabase<Regions>>,
    goal: Position,
    pairs: [Pair<PARTS>; PAIRS],
    /// Each side's number for each cell. They differ if the second side is the mirror image.
    side_cells: [Vec<u32>; SIDES],
    hops: Hops,
}

impl<const CELLS: usize, const PARTS: usize, const PAIRS: usize> TileHeuristic<CELLS, PARTS, PAIRS> {
    /// The views that look at the first partitions of a table: each in the mirror too, if there is one.
    pub(crate) fn first_views(table: &PatternDatabase<Regions>, goal: &Position) -> Views<PAIRS> {
        let has_mirror = transposed(goal).is_some();
        let lists = |pair: usize| if has_mirror { [pair, pair] } else { [2 * pair, 2 * pair + 1] };
        std::array::from_fn(|pair| lists(pair).map(|list| list % table.lists.len()))
    }

    /// The bound of [`Self::first_views`].
    pub(crate) fn first(table: Arc<PatternDatabase<Regions>>, goal: &Position) -> Self {
        let views = Self::first_views(&table, goal);
        Self::new(table, goal, views)
    }

    pub(crate) fn new(table: Arc<PatternDatabase<Regions>>, goal: &Position, views: Views<PAIRS>) -> Self {
        let board = goal.board();
        let usual = Orientation::of(goal);
        let mirror = transposed(goal);
        let side_cells =
            [&usual, mirror.as_ref().unwrap_or(&usual)].map(|Orientation { symmetry, standard }| {
                board.cells().map(|cell| dense(standard.board(), symmetry.cell(cell))).collect::<Vec<_>>()
            });
        let tiles = board.cells().map(|cell| usize::from(goal.tiles()[cell]));
        let homes: Vec<_> = tiles
            .enumerate()
            .map(|(cell, tile)| (tile, side_cells.each_ref().map(|cells| cells[cell])))
            .collect();
        let pairs = views.map(|lists| Pair::new(lists.map(|list| &table.lists[list][..]), &homes));
        TileHeuristic { hops: Hops::new(board, &side_cells), table, goal: goal.clone(), pairs, side_cells }
    }

    /// `position` must be able to reach the goal.
    pub(crate) fn state(&self, position: &Position) -> Result<TileState<CELLS, PARTS, PAIRS>, Error> {
        let board = position.board();
        let blank = dense(board, position.blank()) as u8;
        let mut state = TileState {
            spots: [[[Default::default(); PARTS]; SIDES]; PAIRS],
            tiles: [0; CELLS],
            sums: [[0; SIDES]; PAIRS],
            depth: 0,
            blank,
            last_hop: hops::START + blank,
        };
        for (tile, cell) in state.tiles.iter_mut().zip(board.cells()) {
            *tile = position.tiles()[cell] as u8;
        }
        for (number, pair) in self.pairs.iter().enumerate() {
            for (side, cells) in self.side_cells.iter().enumerate() {
                let placed = state.tiles.iter().map(|&tile| usize::from(tile)).zip(cells.iter().copied());
                (state.spots[number][side], state.sums[number][side]) =
                    pair.look_up(&self.table, side, placed)?;
            }
        }
        Ok(state)
    }

    /// Whether there is a mirror, and the position looks the same in it.
    fn is_own_mirror(&self, position: &Position) -> bool {
        let board = position.board();
        let homes = self.goal.cells_of_tiles();
        // On one side: the goal cell of the tile on each cell.
        let seen_from = |cells: &Vec<u32>| {
            let mut seen = [0; CELLS];
            for (&cell, tile) in cells.iter().zip(board.cells().map(|cell| position.tiles()[cell])) {
                seen[cell as usize] = cells[dense(board, homes[usize::from(tile)]) as usize];
            }
            seen
        };
        let [usual, mirror] = &self.side_cells;
        usual != mirror && seen_from(usual) == seen_from(mirror)
    }

    /// A beam knows the goal only by a bound of 0, which a forged table could give anywhere.
    pub(crate) fn confirm(&self, start: &Position, moves: Option<&[Move]>) -> Result<(), Error> {
        match moves.is_none_or(|moves| start.after(moves).as_ref() == Ok(&self.goal)) {
            true => Ok(()),
            false => Err(self.table.contradiction()),
        }
    }
}

impl<const CELLS: usize, const PARTS: usize, const PAIRS: usize> Heuristic
    for TileHeuristic<CELLS, PARTS, PAIRS>
where
    [u8; CELLS]: Default,
{
    type State = TileState<CELLS, PARTS, PAIRS>;
    type Probe = TileProbe<PAIRS>;
    type Key = [u8; CELLS];

    const STAGES: usize = PAIRS;
    const CHOICE_BITS: u32 = 2;
    // Numbering the shapes of seven tiles takes 8 MB on 25 cells, and 0.2 MB on 16.
    const PREPARES: bool = CELLS > 16;

    fn mapped(&self) -> &Mapped {
        &self.table.mapped
    }

    fn goal(&self) -> &Position {
        &self.goal
    }

    fn needs_mirror(&self) -> bool {
        false
    }

    fn roots(&self, start: &Position, end: &Position) -> Result<Vec<Root<Self>>, Error> {
        let mut state = self.state(start)?;
        let end_state = self.state(end)?;
        for (sum, at_end) in state.sums.as_flattened_mut().iter_mut().zip(end_state.sums.as_flattened()) {
            *sum -= at_end;
        }
        if self.is_own_mirror(start) && self.is_own_mirror(end) {
            state.last_hop = hops::MIRRORED_START + state.blank;
        }
        Ok(vec![Root { state, end: end_state.tiles }])
    }

    #[inline(always)]
    fn key(state: &Self::State) -> &[u8; CELLS] {
        &state.tiles
    }

    fn blank(state: &Self::State) -> u8 {
        state.blank
    }

    #[inline(always)]
    fn score(state: &Self::State) -> Score {
        Score::new(state.depth, state.sums.as_flattened())
    }

    #[inline(always)]
    fn exits(&self, state: &Self::State) -> &Exits {
        self.hops.exits(state.last_hop)
    }

    #[inline(always)]
    fn begin(&self, state: &Self::State, hop: u8, probe: &mut Self::Probe) {
        let greater = |&pair: &usize| state.sums[pair][0].max(state.sums[pair][1]);
        probe.first_pair = (0..PAIRS).max_by_key(greater).unwrap_or(0) as u8;
        probe.sums = state.sums.map(|sums| sums.map(|sum| sum.wrapping_sub(1)));
        probe.depth = state.depth.wrapping_add(1);
        probe.hop = hop;
        probe.to = self.hops.hop(hop).to;
        probe.tile = state.tile_on(probe.to) as u8;
    }

    #[inline(always)]
    fn prepare(&self, state: &Self::State, probe: &Self::Probe, stage: usize) {
        let pair = probe.pair(stage);
        self.pairs[pair].prepare(
            &state.spots[pair],
            self.hops.hop(probe.hop),
            usize::from(probe.tile) % TILES,
        );
    }

    #[inline(always)]
    fn locate(&self, state: &Self::State, probe: &mut Self::Probe, stage: usize, body: Body) {
        let pair = probe.pair(stage);
        let hop = self.hops.hop(probe.hop);
        let tile_on = |cell| state.tile_on(cell);
        probe.changes[pair] =
            self.pairs[pair].locate(&state.spots[pair], hop, usize::from(probe.tile) % TILES, tile_on);
        probe.changes[pair].prefetch(body);
    }

    #[inline(always)]
    fn read(probe: &mut Self::Probe, stage: usize, body: Body) -> Result<(), BadBlock> {
        let pair = probe.pair(stage);
        probe.changes[pair].read(&mut probe.sums[pair], body)
    }

    #[inline(always)]
    fn foresee(probe: &Self::Probe) -> Score {
        Score::new(probe.depth, probe.sums.as_flattened())
    }

    /// The state is only written: it has just been copied, and reading it so soon would stall.
    #[inline(always)]
    fn apply(&self, state: &mut Self::State, probe: &Self::Probe) {
        for ((pair, spots), change) in self.pairs.iter().zip(&mut state.spots).zip(&probe.changes) {
            pair.apply(spots, usize::from(probe.tile) % TILES, change);
        }
        state.tiles[Self::State::index(hops::origin(probe.hop))] = probe.tile;
        state.tiles[Self::State::index(probe.to)] = 0;
        state.sums = probe.sums;
        state.depth = probe.depth;
        state.blank = probe.to;
        state.last_hop = probe.hop;
    }
}
