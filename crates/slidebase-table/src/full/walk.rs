//! Reading distances and solutions out of a table that stores only its hubs.
//!
//! A distance is the least, over the ways of the blank's fork, of the way's length plus the entry at its
//! end. A solution follows that way, which is one *leg*, and goes on from the hub.

use multiversion::multiversion;
use slidebase_puzzle::{Move, Position};
use smallvec::SmallVec;

use super::ranker::Ranker;
use super::routes::{Finish, Fork, MAX_WAYS, Routes, STEP_RUN, Steps, Way};
use super::view::View;
use super::{Arrangement, Layout};
use crate::Error;
use crate::index::Places;
use crate::store::{BadBlock, Body, Mapped};

static DEAD_END: Fork = Fork { ways: Vec::new(), bundles: Vec::new(), finishes: Vec::new() };

/// All of an open table but its ranker, which is chosen once for a whole query.
#[derive(Debug)]
pub(super) struct Reader {
    pub(super) mapped: Mapped,
    pub(super) layout: Layout,
    pub(super) routes: Routes,
    pub(super) view: View,
    /// For each cell of the blank, the parity of the orders that can be solved.
    odd_order: Vec<bool>,
    /// The most tiles that one move of the metric pushes.
    longest_push: usize,
}

impl Reader {
    pub(super) fn new(mapped: Mapped, layout: Layout, view: View) -> Result<Reader, Error> {
        let routes = Routes::new(&layout, &|from, to| view.step(from, to));
        if routes.widest_fork() > MAX_WAYS {
            return Err(mapped.inconsistent("its hubs cannot be right"));
        }
        let board = &layout.graph.board;
        let odd_order = board.cells().map(|cell| board.odd_order(cell)).collect();
        let longest_push = layout.graph.nodes.iter().map(|node| node.cells.len() - 1).fold(1, usize::max);
        Ok(Reader { mapped, layout, routes, view, odd_order, longest_push })
    }

    fn contradiction(&self) -> Error {
        self.mapped.inconsistent("its best moves do not lead to the goal")
    }
}

/// What every step of a query reads.
struct Context<'a, R> {
    reader: &'a Reader,
    ranker: &'a R,
    body: Body<'a>,
}

impl<'a, R> Context<'a, R> {
    #[inline(always)]
    fn new(reader: &'a Reader, ranker: &'a R) -> Context<'a, R> {
        Context { reader, ranker, body: reader.mapped.body() }
    }
}

/// One position on its way to the goal.
#[derive(Clone)]
struct Walker<'a> {
    places: Places,
    rank: u64,
    fork: &'a Fork,
    /// The entry at the end of each of the fork's ways.
    offsets: [usize; MAX_WAYS],
}

/// The best choice of a fork.
struct Leg<'a> {
    steps: &'a Steps,
    /// From the leg's beginning to the goal.
    distance: u32,
    /// `None` if the leg ends on the goal.
    onward: Option<Onward<'a>>,
}

/// The way that a leg takes, and what lies at its end.
struct Onward<'a> {
    way: &'a Way,
    offset: usize,
    direction: usize,
}

impl Onward<'_> {
    #[inline(always)]
    fn fork<'a>(&self, reader: &'a Reader) -> &'a Fork {
        &reader.routes.onward[self.way.onward + self.direction]
    }
}

impl<'a> Walker<'a> {
    /// A walker with no ways, which finds no leg.
    #[inline(always)]
    fn idle() -> Walker<'a> {
        Walker { places: Places::default(), rank: 0, fork: &DEAD_END, offsets: [0; MAX_WAYS] }
    }

    /// Starts afresh, in place. A rank may leave parity out, so the wrong parity has to be a dead end.
    #[inline(always)]
    fn start(&mut self, context: &Context<'a, impl Ranker>, Arrangement { blank, places }: Arrangement) {
        let (rank, is_odd) = context.ranker.rank(&places);
        let is_solvable = is_odd == context.reader.odd_order[usize::from(blank)];
        self.places = places;
        self.rank = rank;
        self.fork =
            if is_solvable { &context.reader.routes.from_cell[usize::from(blank)] } else { &DEAD_END };
        self.prefetch(context);
    }

    #[inline(always)]
    fn follow(&mut self, context: &Context<'a, impl Ranker>, onward: &Onward) {
        self.places = context.ranker.shuffled(&self.places, &onward.way.shuffle);
        self.rank = (onward.offset - onward.way.start) as u64 >> (context.reader.layout.entry_len - 1);
        self.fork = onward.fork(context.reader);
        self.prefetch(context);
    }

    #[inline(always)]
    fn prefetch(&mut self, context: &Context<impl Ranker>) {
        let (body, entry_len) = (context.body, context.reader.layout.entry_len);
        let mut ways = self.fork.ways.iter().zip(&mut self.offsets);
        context.ranker.ranks_after(&self.places, self.fork, |rank| {
            if let Some((way, offset)) = ways.next() {
                *offset = way.start + rank as usize * entry_len;
                body.prefetch(*offset);
            }
        });
    }

    /// The leg to the goal, if there is one of at most this length.
    #[inline(always)]
    fn finish_within(&self, length: u32) -> Option<Leg<'a>> {
        let Finish { steps, .. } = self.fork.finishes.iter().find(|finish| finish.rank == self.rank)?;
        (steps.length <= length).then_some(Leg { steps, distance: steps.length, onward: None })
    }

    /// [`Walker::best_leg`], sooner because the `distance` is known: it takes the first way that has that
    /// distance, and waits for no later one's entry.
    #[inline(always)]
    fn leg_at(&self, context: &Context<impl Ranker>, distance: u32) -> Result<Option<Leg<'a>>, BadBlock> {
        if let Some(leg) = self.finish_within(distance) {
            return Ok(Some(leg));
        }
        let layout = &context.reader.layout;
        for (way, &offset) in self.fork.ways.iter().zip(&self.offsets) {
            let Some(beyond) = distance.checked_sub(way.added) else { continue };
            let entries = layout.entries_of(beyond);
            if let Some(entry) = context.body.number_among(offset, layout.entry_len, &entries)? {
                let onward = Onward { way, offset, direction: (entry - entries.start) as usize };
                return Ok(Some(Leg { steps: &way.steps, distance, onward: Some(onward) }));
            }
        }
        // Something is wrong, and this finds out whether it is a damaged block.
        self.best_leg(context)
    }

    #[inline(always)]
    fn best_leg(&self, context: &Context<impl Ranker>) -> Result<Option<Leg<'a>>, BadBlock> {
        let layout = &context.reader.layout;
        // Distance, way and direction share one number, so that the least is found without a branch.
        let mut best = u32::MAX;
        for ((way, &offset), number) in self.fork.ways.iter().zip(&self.offsets).zip(0..) {
            let mut entry = u32::from(context.body.byte(offset)?);
            if layout.entry_len == 2 {
                entry |= u32::from(context.body.byte(offset + 1)?) << 8;
            }
            if let Some((distance, direction)) = layout.decode(entry) {
                best = best.min((distance + way.added) << 8 | number << 2 | direction);
            }
        }
        let (distance, number, direction) = (best >> 8, best as usize >> 2 & 63, best as usize & 3);
        if let Some(leg) = self.finish_within(distance) {
            return Ok(Some(leg));
        }
        let Some(way) = self.fork.ways.get(number) else { return Ok(None) };
        let onward = Onward { way, offset: self.offsets[number % MAX_WAYS], direction };
        Ok(Some(Leg { steps: &way.steps, distance, onward: Some(onward) }))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn distance<R: Ranker>(
    reader: &Reader,
    ranker: &R,
    start: Arrangement,
) -> Result<Option<u32>, BadBlock> {
    let context = Context::new(reader, ranker);
    let mut walker = Walker::idle();
    walker.start(&context, start);
    Ok(walker.best_leg(&context)?.map(|leg| leg.distance))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn best_move<R: Ranker>(
    reader: &Reader,
    ranker: &R,
    start: Arrangement,
) -> Result<Option<Move>, BadBlock> {
    let context = Context::new(reader, ranker);
    let mut walker = Walker::idle();
    walker.start(&context, start);
    let Some(leg) = walker.best_leg(&context)? else { return Ok(None) };
    let (None, Some(onward)) = (leg.steps.first(), &leg.onward) else { return Ok(leg.steps.first()) };
    // The blank is on a hub. If the entry named a direction, all that can follow begins with that move.
    if reader.layout.graph.is_two_coloured() {
        let Fork { ways, finishes, .. } = onward.fork(reader);
        let mut choices =
            ways.iter().map(|way| &way.steps).chain(finishes.iter().map(|finish| &finish.steps));
        return Ok(choices.next().and_then(Steps::first));
    }
    walker.follow(&context, onward);
    Ok(walker.best_leg(&context)?.and_then(|leg| leg.steps.first()))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn distances<R: Ranker>(
    reader: &Reader,
    ranker: &R,
    starts: &[Position],
    found: &mut [Option<u32>],
) -> Result<(), Error> {
    const LANES: usize = 16;
    let context = Context::new(reader, ranker);
    let mut lanes: [Walker; LANES] = std::array::from_fn(|_| Walker::idle());
    for number in 0..starts.len() + LANES {
        let walker = &mut lanes[number % LANES];
        if let Some(earlier) = number.checked_sub(LANES) {
            let leg = walker.best_leg(&context).map_err(|block| reader.mapped.damaged(block))?;
            found[earlier] = leg.map(|leg| leg.distance);
        }
        if let Some(start) = starts.get(number) {
            walker.start(&context, reader.view.arrange(start)?);
        }
    }
    Ok(())
}

/// A solution in the making.
struct Lane<'a> {
    walker: Walker<'a>,
    solution: &'a mut Option<Vec<Move>>,
    /// The distance that is left, once it is known.
    left: Option<u32>,
}

impl<'a> Lane<'a> {
    /// Adds a leg, and returns whether there is another to come.
    #[inline(always)]
    fn advance(&mut self, context: &Context<'a, impl Ranker>) -> Result<bool, Error> {
        let reader = context.reader;
        let leg = match self.left {
            Some(left) => self.walker.leg_at(context, left),
            None => self.walker.best_leg(context),
        };
        let leg = leg.map_err(|block| reader.mapped.damaged(block))?;
        // Every leg must end nearer the goal, so even a forged table cannot make this walk for ever; and only
        // a finish ends a solution, so it cannot make one that does not solve.
        if self.left.is_some() && self.left != leg.as_ref().map(|leg| leg.distance) {
            return Err(reader.contradiction());
        }
        let Some(leg) = leg else { return Ok(false) };
        let room = leg.distance as usize * reader.longest_push + STEP_RUN;
        leg.steps.append_to(self.solution.get_or_insert_with(|| Vec::with_capacity(room)));
        let Some(onward) = leg.onward else { return Ok(false) };
        self.left = Some(leg.distance - leg.steps.length);
        self.walker.follow(context, &onward);
        Ok(true)
    }
}

/// Walks `LANES` positions in step, so that each one's misses are served while the others work.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn solutions<R: Ranker, const LANES: usize>(
    reader: &Reader,
    ranker: &R,
    starts: &[Position],
    found: &mut [Option<Vec<Move>>],
) -> Result<(), Error> {
    let context = Context::new(reader, ranker);
    let mut waiting = starts.iter().zip(found);
    let mut lanes: SmallVec<[Lane; LANES]> = SmallVec::new();
    loop {
        while lanes.len() < LANES
            && let Some((start, solution)) = waiting.next()
        {
            let mut walker = Walker::idle();
            walker.start(&context, reader.view.arrange(start)?);
            lanes.push(Lane { walker, solution, left: None });
        }
        if lanes.is_empty() {
            return Ok(());
        }
        for lane in (0..lanes.len()).rev() {
            if !lanes[lane].advance(&context)? {
                lanes.swap_remove(lane);
            }
        }
    }
}
