//! Reading distances and solutions out of a table that stores only its hubs.
//!
//! Without the hubs the board is a forest, so the blank has only a few *ways* to a hub that never step
//! back, and each is a fixed shuffle of the places. A distance is the least, over the ways, of the way's
//! length plus the entry at its end. That entry's direction then narrows the ways of the next leg.

use multiversion::multiversion;
use slidebase_puzzle::{Move, Position};
use smallvec::SmallVec;

use super::layout::shuffle_along;
use super::ranker::Ranker;
use super::table::Arrangement;
use super::{Layout, Table};
use crate::Error;
use crate::index::Places;
use crate::store::{BadBlock, Body};

/// Each way ends on its own edge of the board, and 14 cells have at most 20 edges.
const MAX_WAYS: usize = 20;

#[derive(Clone, Debug)]
pub(super) struct Way {
    /// Where the tile at each place ends up.
    pub(super) shuffle: Places,
    steps: [Move; 16],
    pub(super) length: u32,
    pub(super) end: u8,
    end_is_odd: bool,
    /// Where the entries of the hub at its end begin.
    start: usize,
}

/// The ways to try for one leg.
#[derive(Clone, Debug, Default)]
pub(super) struct Fork {
    pub(super) ways: Vec<Way>,
    /// The way to the goal's cell that passes no hub, and the one order that it solves. It moves no
    /// tile twice, so no other line is shorter.
    pub(super) finish: Option<(Way, Places)>,
}

static DEAD_END: Fork = Fork { ways: Vec::new(), finish: None };

#[derive(Debug)]
pub(super) struct Routes {
    /// For each cell. A hub has one way, of no length.
    pub(super) from_cell: Vec<Fork>,
    /// For each hub and direction, at `4 * cell + direction`.
    from_hub: Vec<Fork>,
    odd_order: Vec<bool>,
    ranker: Ranker,
}

impl Routes {
    /// `step` names the move between two neighbouring cells.
    pub(super) fn new(layout: &Layout, step: impl Fn(u8, u8) -> Move) -> Routes {
        let graph = &layout.graph;
        let fork = |start: &[u8]| {
            let mut fork = Fork::default();
            graph.each_walk(layout.hubs, &mut start.to_vec(), &mut |path| {
                let end = path[path.len() - 1];
                let way = || Way {
                    shuffle: shuffle_along(path),
                    steps: std::array::from_fn(|at| {
                        path.get(at + 1).map_or(Move::Up, |&to| step(path[at], to))
                    }),
                    length: path.len() as u32 - 1,
                    end,
                    end_is_odd: graph.odd_distance[usize::from(end)],
                    start: layout.start(end),
                };
                if layout.is_hub(end) {
                    fork.ways.push(way());
                } else if end == graph.home {
                    let mut solved = shuffle_along(path.iter().rev());
                    solved[graph.tiles()..].fill(0);
                    fork.finish = Some((way(), solved));
                }
            });
            fork
        };
        let cells = 0..graph.order.len() as u8;
        let onward = |cell: u8, direction: usize| match graph.neighbours[usize::from(cell)].get(direction) {
            Some(&next) if layout.is_hub(cell) => fork(&[cell, next]),
            _ => Fork::default(),
        };
        Routes {
            from_cell: cells.clone().map(|cell| fork(&[cell])).collect(),
            from_hub: cells.clone().flat_map(|cell| (0..4).map(move |to| onward(cell, to))).collect(),
            odd_order: cells.map(|cell| graph.odd_order(cell)).collect(),
            ranker: Ranker::new(graph.tiles()),
        }
    }
}

/// One position on its way to the goal.
#[derive(Clone)]
struct Walker<'a> {
    places: Places,
    fork: &'a Fork,
    /// The entry at the end of each of the fork's ways.
    offsets: [usize; MAX_WAYS],
}

/// A walker, its solution so far, and the moves left once that is known.
type Lane<'a> = (Walker<'a>, &'a mut Option<Vec<Move>>, Option<u32>);

/// The best way of a fork.
struct Leg<'a> {
    way: &'a Way,
    /// From the way's start to the goal.
    distance: u32,
    direction: u32,
}

impl<'a> Walker<'a> {
    /// A walker with no ways, which finds no leg.
    #[inline(always)]
    fn idle() -> Walker<'a> {
        Walker { places: Places::default(), fork: &DEAD_END, offsets: [0; MAX_WAYS] }
    }

    /// Starts afresh, in place. The rank leaves parity out, so the wrong parity has to be a dead end.
    #[inline(always)]
    fn start(&mut self, table: &'a Table, body: Body, Arrangement { blank, places }: Arrangement) {
        let (routes, blank) = (&table.routes, usize::from(blank));
        let is_solvable = routes.ranker.rank(&places).1 == routes.odd_order[blank];
        (self.places, self.fork) = (places, if is_solvable { &routes.from_cell[blank] } else { &DEAD_END });
        self.prefetch(table, body);
    }

    #[inline(always)]
    fn prefetch(&mut self, table: &Table, body: Body) {
        let ranker = &table.routes.ranker;
        for (way, offset) in self.fork.ways.iter().zip(&mut self.offsets) {
            let (rank, _) = ranker.rank(&ranker.shuffled(&self.places, &way.shuffle));
            *offset = way.start + rank as usize * table.layout.entry_len;
            body.prefetch(*offset);
        }
    }

    #[inline(always)]
    fn best_leg(&self, table: &Table, body: Body) -> Result<Option<Leg<'a>>, BadBlock> {
        if let Some((way, solved)) = &self.fork.finish
            && self.places == *solved
        {
            return Ok(Some(Leg { way, distance: way.length, direction: 0 }));
        }
        // Distance, way and direction share one number, so that the least is found without a branch.
        let mut best = u32::MAX;
        for ((way, &offset), number) in self.fork.ways.iter().zip(&self.offsets).zip(0..) {
            let mut entry = u32::from(body.byte(offset)?);
            if table.layout.entry_len == 2 {
                entry |= u32::from(body.byte(offset + 1)?) << 8;
            }
            if let Some((distance, direction)) = table.layout.decode(entry, way.end_is_odd) {
                best = best.min((distance + way.length) << 8 | number << 2 | direction);
            }
        }
        let way = self.fork.ways.get(best as usize >> 2 & 63);
        Ok(way.map(|way| Leg { way, distance: best >> 8, direction: best & 3 }))
    }

    #[inline(always)]
    fn follow(&mut self, leg: &Leg, table: &'a Table, body: Body) {
        self.places = table.routes.ranker.shuffled(&self.places, &leg.way.shuffle);
        self.fork = &table.routes.from_hub[4 * usize::from(leg.way.end) + leg.direction as usize];
        self.prefetch(table, body);
    }
}

impl Table {
    /// The distance, and the first move unless it is 0.
    pub(super) fn first_leg(&self, start: Arrangement) -> Result<Option<(u32, Option<Move>)>, Error> {
        first_leg(self, start).map_err(|block| self.mapped.damaged(block))
    }

    pub(super) fn walk_distances(&self, starts: &[Position], found: &mut [Option<u32>]) -> Result<(), Error> {
        walk_distances(self, starts, found)
    }

    /// Walks `LANES` positions in step, so that each one's misses are served while the others work.
    pub(super) fn walk_solutions<const LANES: usize>(
        &self,
        starts: &[Position],
        found: &mut [Option<Vec<Move>>],
    ) -> Result<(), Error> {
        walk_solutions::<LANES>(self, starts, found)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn first_leg(table: &Table, start: Arrangement) -> Result<Option<(u32, Option<Move>)>, BadBlock> {
    let body = table.mapped.body();
    let mut walker = Walker::idle();
    walker.start(table, body, start);
    let Some(leg) = walker.best_leg(table, body)? else { return Ok(None) };
    let onward = &table.routes.from_hub[4 * usize::from(leg.way.end) + leg.direction as usize];
    let first_way = match leg.way.length {
        0 => onward.ways.first().or(onward.finish.as_ref().map(|(way, _)| way)),
        _ => Some(leg.way),
    };
    Ok(Some((leg.distance, first_way.filter(|_| leg.distance > 0).map(|way| way.steps[0]))))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn walk_distances(table: &Table, starts: &[Position], found: &mut [Option<u32>]) -> Result<(), Error> {
    const LANES: usize = 16;
    let body = table.mapped.body();
    let mut lanes: [Walker; LANES] = std::array::from_fn(|_| Walker::idle());
    for number in 0..starts.len() + LANES {
        let walker = &mut lanes[number % LANES];
        if let Some(earlier) = number.checked_sub(LANES) {
            let leg = walker.best_leg(table, body).map_err(|block| table.mapped.damaged(block))?;
            found[earlier] = leg.map(|leg| leg.distance);
        }
        if let Some(start) = starts.get(number) {
            walker.start(table, body, table.arrange(start)?);
        }
    }
    Ok(())
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn walk_solutions<const LANES: usize>(
    table: &Table,
    starts: &[Position],
    found: &mut [Option<Vec<Move>>],
) -> Result<(), Error> {
    let body = table.mapped.body();
    let contradiction = || table.mapped.inconsistent("its best moves do not lead to the goal");
    let mut waiting = starts.iter().zip(found);
    let mut lanes: SmallVec<[Lane; LANES]> = SmallVec::new();
    loop {
        while lanes.len() < LANES
            && let Some((start, solution)) = waiting.next()
        {
            let mut walker = Walker::idle();
            walker.start(table, body, table.arrange(start)?);
            lanes.push((walker, solution, None));
        }
        if lanes.is_empty() {
            return Ok(());
        }
        for lane in (0..lanes.len()).rev() {
            let (walker, solution, left) = &mut lanes[lane];
            let leg = walker.best_leg(table, body).map_err(|block| table.mapped.damaged(block))?;
            // Every leg must end nearer the goal, so even a forged table cannot make this walk for ever.
            if left.is_some() && *left != leg.as_ref().map(|leg| leg.distance) {
                return Err(contradiction());
            }
            if let Some(leg) = leg {
                // Copying all 16 steps and dropping the spare ones beats a copy of varying length.
                let moves = solution.get_or_insert_with(|| Vec::with_capacity(leg.distance as usize + 16));
                moves.extend_from_slice(&leg.way.steps);
                moves.truncate(moves.len() - 16 + leg.way.length as usize);
                *left = Some(leg.distance - leg.way.length);
                if *left != Some(0) {
                    walker.follow(&leg, table, body);
                    continue;
                }
                let (graph, end) =
                    (&table.layout.graph, table.routes.ranker.shuffled(&walker.places, &leg.way.shuffle));
                if leg.way.end != graph.home || !end[..graph.tiles()].is_sorted() {
                    return Err(contradiction());
                }
            }
            lanes.swap_remove(lane);
        }
    }
}
