//! An ordinary additive pattern database of the 15-puzzle: a byte for each placement of the pattern's tiles,
//! holding the least over all cells of the blank, as in Korf and Felner's work.

use std::collections::HashMap;

use memmap2::MmapMut;
use rayon::prelude::*;

#[derive(Debug)]
pub(crate) struct OrdinaryTable {
    /// For each set of cells, where its orders begin.
    starts: Vec<u32>,
    entries: MmapMut,
}

/// The rank of the order in which `cells` lie, and the set of them.
#[inline(always)]
fn rank(cells: &[u8]) -> (usize, u16) {
    let mut rank = 0;
    let mut set = 0u16;
    for (at, &cell) in cells.iter().enumerate() {
        rank += FACTORIALS[at] * (set & ((1 << cell) - 1)).count_ones() as usize;
        set |= 1 << cell;
    }
    (rank, set)
}

const FACTORIALS: [usize; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

fn around(set: u16) -> u16 {
    set << 4 | set >> 4 | (set & 0x7777) << 1 | (set & 0xeeee) >> 1
}

fn region(tiles: u16, blank: u8) -> u16 {
    (0..16).fold(1 << blank, |region, _| region | around(region) & !tiles)
}

fn cells(set: u16) -> impl Iterator<Item = u8> {
    (0..16).filter(move |cell| set >> cell & 1 == 1)
}

impl OrdinaryTable {
    /// The table for tiles whose goal cells are `home`, rising, with the blank's goal on cell 0.
    pub(crate) fn new(home: &[u8]) -> OrdinaryTable {
        let tiles = home.len();
        let orders = FACTORIALS[home.len()];
        let sets: Vec<u16> = (0..=u16::MAX).filter(|set| set.count_ones() as usize == tiles).collect();
        let mut shapes: Vec<(u16, u16)> =
            sets.iter().flat_map(|&set| cells(!set).map(move |blank| (set, region(set, blank)))).collect();
        shapes.sort_unstable();
        shapes.dedup();
        let numbers: HashMap<(u16, u16), usize> = shapes.iter().copied().zip(0..).collect();
        let lifted = lifted_orders(tiles);

        let (goal_order, goal_set) = rank(home);
        let mut distances = vec![vec![u8::MAX; orders]; shapes.len()];
        let mut frontier: Vec<Vec<u16>> = vec![Vec::new(); shapes.len()];
        distances[numbers[&(goal_set, region(goal_set, 0))]][goal_order] = 0;
        frontier[numbers[&(goal_set, region(goal_set, 0))]].push(goal_order as u16);
        for level in 1.. {
            let pull = |(&(set, free), distances): (&(u16, u16), &mut Vec<u8>)| {
                let mut reached = Vec::new();
                for (from, to) in
                    cells(set).flat_map(|from| cells(around(1 << from) & free).map(move |to| (from, to)))
                {
                    let moved = set ^ 1 << from ^ 1 << to;
                    let place = |set: u16, cell: u8| (set & ((1 << cell) - 1)).count_ones() as usize;
                    let back = &lifted[place(moved, to) * tiles + place(set, from)];
                    for order in frontier[numbers[&(moved, region(moved, from))]]
                        .iter()
                        .map(|&order| back[usize::from(order)])
                    {
                        if distances[usize::from(order)] == u8::MAX {
                            distances[usize::from(order)] = level;
                            reached.push(order);
                        }
                    }
                }
                reached
            };
            frontier = shapes.par_iter().zip(&mut distances).map(pull).collect();
            if frontier.iter().all(Vec::is_empty) {
                break;
            }
        }

        let mut starts = vec![0; 1 << 16];
        (0..).step_by(orders).zip(&sets).for_each(|(start, &set)| starts[usize::from(set)] = start);
        let mut entries = MmapMut::map_anon(sets.len() * orders).expect("there is memory for the table");
        #[cfg(target_os = "linux")]
        let _ = entries.advise(memmap2::Advice::HugePage);
        entries.fill(u8::MAX);
        for (&(set, _), distances) in shapes.iter().zip(distances) {
            let least = entries[starts[usize::from(set)] as usize..].iter_mut().zip(distances);
            least.for_each(|(least, distance)| *least = distance.min(*least));
        }
        OrdinaryTable { starts, entries }
    }

    /// The entry for the pattern's tiles on `cells`.
    #[inline(always)]
    pub(crate) fn get(&self, cells: &[u8]) -> u8 {
        let (order, set) = rank(cells);
        self.entries[self.starts[usize::from(set)] as usize + order]
    }
}

/// At `from * tiles + to`: each order's rank after the tile at place `from` has gone to place `to`.
fn lifted_orders(tiles: usize) -> Vec<Vec<u16>> {
    let mut orders = vec![Vec::new()];
    for count in 0..tiles as u8 {
        let grow = |order: &Vec<u8>, place: u8| {
            order.iter().map(|&at| at + u8::from(at >= place)).chain([place]).collect()
        };
        orders = (0..=count).flat_map(|place| orders.iter().map(move |order| grow(order, place))).collect();
    }
    let lift = |pair: usize| {
        let mut origins: Vec<u8> = (0..tiles as u8).collect();
        let lifted = origins.remove(pair / tiles);
        origins.insert(pair % tiles, lifted);
        let moved = |place: &u8| origins.iter().position(|origin| origin == place).expect("a place") as u8;
        orders.iter().map(|order| rank(&order.iter().map(moved).collect::<Vec<u8>>()).0 as u16).collect()
    };
    (0..tiles * tiles).map(lift).collect()
}
