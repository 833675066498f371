//! The bound in line slides: the greater of two patterns' distances.
//!
//! A state is a class of positions, and a hop is a turn from its line to another. A solution is a chain of
//! classes, one for each slide, from one of the start's two classes to one of the end's two.

use slidebase_puzzle::Position;
use slidebase_table::Error;
use slidebase_table::index::{Places, rank};
use slidebase_table::pattern::{
    Line, MAX_SLIDE_CELLS, Pattern, PatternDatabase, SLIDE_VIEWS, SlideClass, SlideClasses, bits,
    is_own_transpose,
};
use slidebase_table::store::{BadBlock, Body, Mapped};

use super::{Exits, Heuristic, Root, Score, has_risen};

/// A hop's number is its cell, plus this if it leaves a column.
const FROM_COLUMN: u8 = MAX_SLIDE_CELLS as u8;
const HOPS: usize = 2 * MAX_SLIDE_CELLS;
/// No tile has this index in a key, so it holds the line's number.
const LINE: usize = MAX_SLIDE_CELLS - 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SlideState {
    /// The place of tile 1, of tile 2, and so on; then the line.
    places: Places,
    distances: Distances,
    last_hop: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Distances {
    sums: [i16; SLIDE_VIEWS],
    /// Each pattern's own distance, modulo 256.
    residues: [u8; SLIDE_VIEWS],
    depth: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SlideProbe {
    /// The entry that the present stage reads.
    bit: u64,
    distances: Distances,
    hop: u8,
    /// The view with the greater sum is the likelier to cut the child off, so it is read first.
    first_view: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hop {
    /// Where the tile at each place goes.
    targets: Places,
    /// The line that it turns to.
    line: u8,
    exits: Exits,
}

/// One pattern, and which tiles it sees: each as its index in [`SlideState::places`].
#[derive(Debug)]
struct View {
    pattern: Pattern<SlideClasses>,
    numbered: Vec<u8>,
    grouped: Vec<u8>,
}

#[derive(Debug)]
pub(crate) struct SlideHeuristic {
    table: PatternDatabase<SlideClasses>,
    lines: Vec<Line>,
    views: [View; SLIDE_VIEWS],
    hops: [Hop; HOPS],
    has_mirror: bool,
}

fn hop_number(cell: u8, from_column: bool) -> u8 {
    cell + FROM_COLUMN * u8::from(from_column)
}

/// The cell of a position's blank, and the key of its class along a row or a column.
fn class_of(lines: &[Line], position: &Position, is_column: bool) -> (u8, Places) {
    let tiles: Vec<u16> = position.board().cells().map(|cell| position.tiles()[cell]).collect();
    let blank = tiles.iter().position(|&tile| tile == 0).expect("there is a blank") as u8;
    let line = Line::through(lines, blank, is_column);
    // On a smaller board the spare tiles lie past the last place, where no turn moves them.
    let mut key: Places = std::array::from_fn(|place| place as u8);
    for (cell, &tile) in (0..).zip(&tiles).filter(|&(cell, _)| cell != blank) {
        key[usize::from(tile) - 1] = lines[line].place(cell, blank);
    }
    key[LINE] = line as u8;
    (blank, key)
}

impl View {
    fn new(pattern: &Pattern<SlideClasses>, lines: &[Line], goal: &Position) -> View {
        let (_, home) = class_of(lines, goal, pattern.spec.ends_in_column);
        let tile_at =
            |place: u32| home.iter().position(|&own| u32::from(own) == place).expect("a place") as u8;
        let tiles_at = |places: u32| bits(places).map(tile_at).collect();
        View {
            pattern: pattern.clone(),
            numbered: tiles_at(pattern.spec.numbered),
            grouped: tiles_at(pattern.spec.grouped),
        }
    }

    /// The shape on `line` in which each tile has the place that `place` gives.
    #[inline(always)]
    fn class(&self, line: u8, place: impl Fn(&u8) -> u8) -> SlideClass {
        let mask = |tiles: &[u8]| tiles.iter().fold(0, |mask, tile| mask | 1 << (place(tile) % 16));
        SlideClass { line: line.into(), numbered: mask(&self.numbered), grouped: mask(&self.grouped) }
    }

    fn distance(&self, table: &PatternDatabase<SlideClasses>, key: &Places) -> Result<u32, Error> {
        let place = |&tile: &u8| key[usize::from(tile)];
        let mut order = Places::default();
        for (among, tile) in order.iter_mut().zip(&self.numbered) {
            *among = self.numbered.iter().filter(|other| place(other) < place(tile)).count() as u8;
        }
        table.distance(&self.pattern, self.class(key[LINE], place), order)
    }
}

impl SlideHeuristic {
    pub(crate) fn new(table: PatternDatabase<SlideClasses>) -> SlideHeuristic {
        let goal = table.mapped.file.goal();
        let lines = Line::all(goal.board());
        let mut hops = [Hop::default(); HOPS];
        for line in &lines {
            for (&cell, turn) in line.cells.iter().zip(&line.turns) {
                let next = &lines[usize::from(turn.line)];
                let onward = next.cells.iter().filter(|&&other| other != cell);
                hops[usize::from(hop_number(cell, line.is_column))] = Hop {
                    targets: std::array::from_fn(|place| turn.shuffle.apply(place as u8)),
                    line: turn.line,
                    exits: onward.map(|&other| hop_number(other, next.is_column)).collect(),
                };
            }
        }
        let views = std::array::from_fn(|view| View::new(&table.lists[0][view], &lines, goal));
        SlideHeuristic { has_mirror: is_own_transpose(goal), table, lines, views, hops }
    }

    /// Each pattern's distance, from scratch.
    fn distances(&self, key: &Places) -> Result<[i16; SLIDE_VIEWS], Error> {
        let [first, second] = self.views.each_ref().map(|view| view.distance(&self.table, key));
        Ok([first? as i16, second? as i16])
    }

    #[inline(always)]
    fn hop(&self, number: u8) -> &Hop {
        &self.hops[usize::from(number) % HOPS]
    }
}

impl SlideProbe {
    #[inline(always)]
    fn view(&self, stage: usize) -> usize {
        (usize::from(self.first_view) + stage) % SLIDE_VIEWS
    }
}

impl Heuristic for SlideHeuristic {
    type State = SlideState;
    type Probe = SlideProbe;
    type Key = Places;

    const STAGES: usize = SLIDE_VIEWS;
    const CHOICE_BITS: u32 = FROM_COLUMN.ilog2();

    fn mapped(&self) -> &Mapped {
        &self.table.mapped
    }

    fn goal(&self) -> &Position {
        self.table.mapped.file.goal()
    }

    /// Where there is a mirror, it turns the solutions that end along a column into ones that end along a row.
    fn needs_mirror(&self) -> bool {
        self.has_mirror
    }

    fn roots(&self, start: &Position, end: &Position) -> Result<Vec<Root<Self>>, Error> {
        let mut roots = Vec::new();
        for starts_in_column in [false, true] {
            let (blank, places) = class_of(&self.lines, start, starts_in_column);
            let from_start = self.distances(&places)?;
            for &ends_in_column in if self.has_mirror { &[false][..] } else { &[false, true] } {
                let (_, end) = class_of(&self.lines, end, ends_in_column);
                let from_end = self.distances(&end)?;
                let distances = Distances {
                    sums: std::array::from_fn(|view| from_start[view] - from_end[view]),
                    residues: from_start.map(|distance| distance as u8),
                    // The first class is a slide already.
                    depth: 1,
                };
                // As if it had just turned from the start's other class, which is a root too.
                let last_hop = hop_number(blank, !starts_in_column);
                roots.push(Root { state: SlideState { places, distances, last_hop }, end });
            }
        }
        Ok(roots)
    }

    #[inline(always)]
    fn key(state: &SlideState) -> &Places {
        &state.places
    }

    fn blank(state: &SlideState) -> u8 {
        state.last_hop % FROM_COLUMN
    }

    #[inline(always)]
    fn score(state: &SlideState) -> Score {
        Score::new(state.distances.depth, &state.distances.sums)
    }

    #[inline(always)]
    fn exits(&self, state: &SlideState) -> &Exits {
        &self.hop(state.last_hop).exits
    }

    #[inline(always)]
    fn begin(&self, state: &SlideState, hop: u8, probe: &mut SlideProbe) {
        let Distances { sums, residues, depth } = state.distances;
        let distances = Distances { sums: sums.map(|sum| sum.wrapping_sub(1)), residues, depth: depth + 1 };
        *probe = SlideProbe { bit: 0, distances, hop, first_view: u8::from(sums[1] > sums[0]) };
    }

    #[inline(always)]
    fn locate(&self, state: &SlideState, probe: &mut SlideProbe, stage: usize, body: Body) {
        let hop = self.hop(probe.hop);
        let view = &self.views[probe.view(stage)];
        let place = |&tile: &u8| hop.targets[usize::from(state.places[usize::from(tile) % 16]) % 16];
        let (rank, is_odd) = rank(view.numbered.iter().map(place));
        probe.bit = view.pattern.bit(view.class(hop.line, place), rank as u32, is_odd.into());
        body.prefetch((probe.bit / 8) as usize);
    }

    #[inline(always)]
    fn read(probe: &mut SlideProbe, stage: usize, body: Body) -> Result<(), BadBlock> {
        let view = probe.view(stage);
        let Distances { sums, residues, .. } = &mut probe.distances;
        let rise = 2 * u8::from(has_risen(residues[view].into(), body.bit(probe.bit)?));
        residues[view] = residues[view].wrapping_sub(1).wrapping_add(rise);
        sums[view] = sums[view].wrapping_add(rise.into());
        Ok(())
    }

    #[inline(always)]
    fn foresee(probe: &SlideProbe) -> Score {
        Score::new(probe.distances.depth, &probe.distances.sums)
    }

    #[inline(always)]
    fn apply(&self, state: &mut SlideState, probe: &SlideProbe) {
        let hop = self.hop(probe.hop);
        for place in &mut state.places[..LINE] {
            *place = hop.targets[usize::from(*place) % 16];
        }
        state.places[LINE] = hop.line;
        state.distances = probe.distances;
        state.last_hop = probe.hop;
    }
}
