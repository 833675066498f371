//! The proof's rules, on a few hundred ranks of one region at a time.
//!
//! Every quantity is a *row*, with a number for each rank, so that each rule is a simple loop which the
//! compiler turns into vector instructions.

use std::ops::Range;

use multiversion::multiversion;

use super::groups::Groups;
use super::region::{Region, Trail};
use crate::full::{Arrangement, Layout, NodeGraph};

/// Stands for "unreachable"; far above any distance, and safe to add to.
const FAR: u32 = 1 << 24;
/// A batch is the fewest whole groups that have this many ranks.
const LEAST_RANKS: u64 = 256;

/// An entry, and what is wrong with it.
pub(super) type Flaw = (Arrangement, &'static str);
type Row = Vec<u32>;

/// What one thread works with.
pub(super) struct Checker<'a> {
    layout: &'a Layout,
    body: &'a [u8],
    /// For each number that an entry can hold: four times its distance, plus its direction.
    meanings: Vec<u32>,
    groups: Groups<'a>,
    /// The positions at each distance. The last two take distances that the stored histogram lacks, and the
    /// unreachable.
    pub(super) counts: Vec<u64>,
}

/// Some orders at a region's first node, and what the blank reaches from them.
#[derive(Default)]
struct Batch {
    ranks: Range<u64>,
    /// The first of each group.
    orders: Vec<Arrangement>,
    /// For each of the region's nodes, and then for each of its exits.
    values: Vec<Row>,
    /// For each exit.
    directions: Vec<Row>,
    spare: [Row; 3],
}

/// Checks the orders of `ranks` at the region's first node, and all that the blank reaches from them within
/// the region. Over all ranks, that is each of the region's arrangements once. If the region has exits, the
/// ranks must be whole groups.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn check_ranks(checker: &mut Checker, region: &Region, ranks: Range<u64>) -> Result<(), Flaw> {
    let graph = &checker.layout.graph;
    let anchor = graph.node(region.first()).anchor;
    let mut batch = Batch {
        values: vec![Row::new(); region.nodes.len() + region.exits.len()],
        directions: vec![Row::new(); region.exits.len()],
        ..Batch::default()
    };
    let batch_len = checker.batch_len();
    for first in ranks.clone().step_by(batch_len as usize) {
        batch.ranks = first..ranks.end.min(first + batch_len);
        batch.orders.clear();
        for rank in batch.ranks.clone().step_by(checker.groups.len as usize) {
            batch.orders.push(graph.board.unrank(anchor, rank));
        }
        let Batch { orders, values, directions, .. } = &mut batch;
        for (exit, rows) in region.exits.iter().zip(values[region.nodes.len()..].iter_mut().zip(directions)) {
            checker.read(first, orders, &exit.trail, rows);
        }
        match region.is_hub {
            true => checker.check_hub(region, &mut batch)?,
            false => batch.fill_tree(region),
        }
        checker.check_exits(region, &batch)?;
        checker.count(region, &mut batch);
    }
    Ok(())
}

impl<'a> Checker<'a> {
    pub(super) fn new(layout: &'a Layout, body: &'a [u8], distances: usize) -> Checker<'a> {
        let meaning =
            |entry| layout.decode(entry).map_or(4 * FAR, |(distance, direction)| 4 * distance + direction);
        Checker {
            layout,
            body,
            meanings: (0..=layout.unreachable()).map(meaning).collect(),
            groups: Groups::new(&layout.graph.board),
            counts: vec![0; distances + 2],
        }
    }

    pub(super) fn batch_len(&self) -> u64 {
        LEAST_RANKS.next_multiple_of(self.groups.len)
    }

    /// Reads the entries at a trail's end, for the groups of `orders`, which begin with the rank `first`.
    #[inline(always)]
    fn read(
        &mut self,
        first: u64,
        orders: &[Arrangement],
        trail: &Trail,
        (values, directions): (&mut Row, &mut Row),
    ) {
        let Checker { layout, body, meanings, groups, .. } = self;
        let len = groups.len as usize;
        values.resize(orders.len() * len, 0);
        for ((order, values), rank) in
            orders.iter().zip(values.chunks_exact_mut(len)).zip((first..).step_by(len))
        {
            let (image, list) = groups.after(rank, order, &trail.shuffle);
            let entries = &body[layout.start(trail.end()) + image as usize * layout.entry_len..];
            for (value, &within) in values.iter_mut().zip(list) {
                *value = match layout.entry_len {
                    1 => meanings[..256][usize::from(entries[usize::from(within)])],
                    _ => {
                        meanings[usize::from(u16::from_le_bytes(entries.as_chunks().0[usize::from(within)]))]
                    }
                };
            }
        }
        let parity = layout.parity(trail.end());
        directions.resize(values.len(), 0);
        for (value, direction) in values.iter_mut().zip(directions) {
            (*value, *direction) = ((*value / 4 + parity).min(FAR), *value % 4);
        }
    }

    /// Reads a hub's own entries, and checks rules 1 and 3. A direction is checked from the node that it names.
    #[inline(always)]
    fn check_hub(&mut self, region: &Region, batch: &mut Batch) -> Result<(), Flaw> {
        let graph = &self.layout.graph;
        let Batch { ranks, orders, values, spare: [is_flawed, others, directions], .. } = batch;
        let (own, exits) = values.split_first_mut().expect("a region has a node");
        let hub = &region.nodes[0];
        self.read(ranks.start, orders, hub, (own, directions));
        let refuse = |is_flawed: &Row, why| {
            refuse_any(graph, region, hub, ranks.start, is_flawed.iter().map(|&flag| flag != 0), why)
        };

        is_flawed.clear();
        is_flawed.extend(own.iter().map(|&value| u32::from(value == 0)));
        for (at, _) in region.goals_in(ranks).filter(|(_, edges)| edges[0] == 0) {
            is_flawed[at] = u32::from(own[at] != 0);
        }
        refuse(is_flawed, "breaks the rule that the goal, and only the goal, is 0")?;

        is_flawed
            .iter_mut()
            .zip(&*own)
            .for_each(|(flag, &value)| *flag = u32::from(value != 0 && value != FAR));
        if graph.is_two_coloured() {
            let edges = graph.node(hub.end()).edges.len() as u32;
            is_flawed
                .iter_mut()
                .zip(&*directions)
                .for_each(|(flag, &direction)| *flag &= u32::from(direction >= edges));
            return refuse(is_flawed, "names a move that does not exist");
        }
        for (at, edges) in region.goals_in(ranks) {
            is_flawed[at] &= u32::from(own[at] != edges[0]);
        }
        let mut excuse = |others: &Row, edges: u32| {
            let values = own.iter().zip(others);
            is_flawed
                .iter_mut()
                .zip(values)
                .for_each(|(flag, (&own, &other))| *flag &= u32::from(other + edges != own));
            is_flawed.contains(&1)
        };
        exits.iter().for_each(|others| _ = excuse(others, 1));
        for trail in &region.crossings {
            self.read(ranks.start, orders, trail, (others, directions));
            if !excuse(others, trail.edges()) {
                break;
            }
        }
        refuse(is_flawed, "has no neighbour that is nearer the goal")
    }

    /// Checks rule 2 on each edge to a hub, and any direction that leads back along it.
    #[inline(always)]
    fn check_exits(&self, region: &Region, batch: &Batch) -> Result<(), Flaw> {
        let graph = &self.layout.graph;
        let first = batch.ranks.start;
        for ((exit, values), directions) in
            region.exits.iter().zip(&batch.values[region.nodes.len()..]).zip(&batch.directions)
        {
            let pairs = values.iter().zip(&batch.values[exit.from]);
            let jumps = pairs.clone().map(|(value, &neighbour)| value.abs_diff(neighbour) > 1);
            refuse_any(
                graph,
                region,
                &exit.trail,
                first,
                jumps,
                "is not within one move of its neighbour's",
            )?;
            if graph.is_two_coloured() {
                let misleads = pairs.zip(directions).map(|((&value, &neighbour), &direction)| {
                    (direction == exit.back) & (neighbour > value) & (value > 0)
                });
                refuse_any(graph, region, &exit.trail, first, misleads, "names a move that is not best")?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn count(&mut self, region: &Region, Batch { values, spare: [counters, ..], .. }: &mut Batch) {
        let last_slide = self.layout.graph.last_slide();
        let beyond = self.counts.len() as u32 - 2;
        let counter = |value: u32| (value + last_slide).min(beyond) + u32::from(value == FAR);
        for &[one, other] in &region.counted {
            counters.resize(values[one].len(), 0);
            for (own, (&one, &other)) in counters.iter_mut().zip(values[one].iter().zip(&values[other])) {
                *own = counter(one.min(other));
            }
            let counts = &mut self.counts[..];
            counters.iter().for_each(|&counter| counts[counter as usize] += 1);
        }
    }
}

impl Batch {
    /// Gives each node of a tree the least, over the exits and the goals, of the value there plus the edges
    /// to it.
    #[inline(always)]
    fn fill_tree(&mut self, region: &Region) {
        let (inside, outside) = self.values.split_at_mut(region.nodes.len());
        for (node, values) in inside.iter_mut().enumerate() {
            values.clear();
            values.resize((self.ranks.end - self.ranks.start) as usize, FAR);
            for (exit, at_exit) in region.exits.iter().zip(&*outside) {
                let edges = exit.edges[node];
                values
                    .iter_mut()
                    .zip(at_exit)
                    .for_each(|(value, at_exit)| *value = (*value).min(at_exit + edges));
            }
            for (at, edges) in region.goals_in(&self.ranks) {
                values[at] = values[at].min(edges[node]);
            }
        }
    }
}

/// Fails if any rank from `first` on is flawed, and names the arrangement that `trail` leads to from it.
#[inline(always)]
fn refuse_any(
    graph: &NodeGraph,
    region: &Region,
    trail: &Trail,
    first: u64,
    mut are_flawed: impl Iterator<Item = bool> + Clone,
    why: &'static str,
) -> Result<(), Flaw> {
    // A loop that never stops early is the one that is made into vectors.
    if are_flawed.clone().map(u32::from).sum::<u32>() == 0 {
        return Ok(());
    }
    let rank = first + are_flawed.position(|is_flawed| is_flawed).expect("one was counted") as u64;
    let order = graph.board.unrank(graph.node(region.first()).anchor, rank);
    let places = order.places.map(|place| trail.shuffle.apply(place));
    Err((Arrangement { blank: graph.node(trail.end()).anchor, places }, why))
}
