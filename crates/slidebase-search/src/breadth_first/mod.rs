//! Breadth-first search from the goal on a board of any size: the positions at each distance, exactly.
//!
//! No position is stored. The search keeps its `tree`, at about 3 bits a position, and a `cursor` walks the
//! tree to see each position again. To add a distance, it offers every move from the frontier to a hash table
//! (`seen`), along with the older positions that such a move could return to. Where hashes agree, the two
//! boards are compared cell by cell. If the table would not fit in memory, the search makes several passes,
//! each for one range of hashes.
//!
//! Of the moves that reach a position, the first one always stays. So the order of the positions is that of a
//! plain search with a queue, whatever the memory and the number of threads.

mod cursor;
mod seen;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::{Range, RangeInclusive};

use slidebase_puzzle::{Goal, Metric, Position};
use slidebase_table::parallel::for_each_job;

use self::cursor::{Cursor, Rules};
use self::seen::{EDGE_BITS, Outcome, Seen};
use self::tree::Tree;
use crate::Budget;

/// A thread takes about this many edges at a time, and asks between them whether to stop.
const EDGES_PER_JOB: u64 = 1 << 14;
/// How many offers ahead their slots are fetched from memory.
const PREFETCH_DISTANCE: usize = 16;
/// With fewer slots, chance could fill the table in one of several passes.
const FEWEST_SLOTS: u64 = 1 << 12;

/// Why a distance was not finished. The search stays as it was, and can be asked again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    /// The budget said so.
    Stopped,
    /// The limit is too low, or the system refused memory within it.
    OutOfMemory {
        /// The least limit, in bytes, with which this distance can be counted.
        needed: u64,
    },
}

/// A breadth-first search from every solved position. Positions that look the same count as one.
#[derive(Debug)]
pub struct BreadthFirst {
    rules: Rules,
    tree: Tree,
    /// The nodes at each distance so far.
    layers: Vec<Range<u64>>,
}

/// One of the walks over the frontier that together make the next distance.
struct Pass<'a> {
    search: &'a BreadthFirst,
    seen: &'a Seen,
    number: u64,
    count: u64,
}

/// What each thread of a pass keeps.
struct Worker {
    walker: Cursor,
    /// The two positions that are compared.
    rivals: [Cursor; 2],
    /// Edges with their hashes, collected so that their slots can be fetched ahead.
    offers: Vec<(u64, u64)>,
}

impl BreadthFirst {
    /// A search that has reached distance 0.
    pub fn new(goal: &Goal, metric: Metric) -> BreadthFirst {
        let rules = Rules::new(goal, metric);
        let roots = 0..rules.roots();
        BreadthFirst { tree: Tree::new(rules.roots(), rules.degree()), layers: vec![roots], rules }
    }

    /// How many positions are at each distance so far. None of these counts is 0.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = u64> {
        self.layers.iter().map(|layer| layer.end - layer.start)
    }

    /// The greatest distance so far.
    pub fn depth(&self) -> u32 {
        self.layers.len() as u32 - 1
    }

    /// How many positions it has reached.
    pub fn total(&self) -> u64 {
        self.frontier().end
    }

    fn frontier(&self) -> Range<u64> {
        self.layers[self.layers.len() - 1].clone()
    }

    /// The first node of the distance before the frontier's: no move from the frontier reaches an earlier one.
    fn oldest_in_reach(&self) -> u64 {
        self.layers[self.layers.len().saturating_sub(2)].start
    }

    /// Finds the positions at the next distance within `memory` bytes, and returns how many they are. If there
    /// are none, the search is complete, and its depth stays.
    ///
    /// # Errors
    /// If it is stopped or lacks memory.
    pub fn deepen(&mut self, memory: u64, budget: Budget) -> Result<u64, Unfinished> {
        let frontier = self.frontier();
        let branching = if self.depth() == 0 { self.rules.degree() } else { self.rules.most_children() };
        let children = (frontier.end - frontier.start) * branching;
        let older_end = if self.rules.has_sideways_moves() { frontier.end } else { frontier.start };
        let offers = children + older_end - self.oldest_in_reach();

        // A table far smaller than the tree would take hundreds of passes.
        let tree_bytes = self.tree.bytes_for(frontier.end, frontier.end + children);
        let needed = tree_bytes + (tree_bytes / 2).max(8 * FEWEST_SLOTS);
        let out_of_memory = Unfinished::OutOfMemory { needed };
        // Within this, the tree has fewer edges than an entry can name, and every size is a `usize`.
        let memory = memory.min(1 << (EDGE_BITS - 3)).min(isize::MAX as u64);
        if needed > memory {
            return Err(out_of_memory);
        }
        self.tree.open(frontier.start, frontier.end, frontier.end + children).ok_or(out_of_memory)?;

        // A fifth of the slots stay free at the least. If the system refuses a table, one half as large may do.
        let slots = offers + offers / 4 + 1;
        let halves = std::iter::successors(Some(memory - tree_bytes), |bytes| Some(bytes / 2));
        let (count, mut seen) = halves
            .take_while(|&bytes| tree_bytes + bytes >= needed)
            .map(|bytes| slots.div_ceil(bytes / 8))
            .find_map(|count| Some((count, Seen::new(slots.div_ceil(count) as usize)?)))
            .ok_or(out_of_memory)?;
        for number in 0..count {
            if number > 0 {
                seen.clear();
            }
            Pass { search: self, seen: &seen, number, count }.run(budget, out_of_memory)?;
        }

        let nodes = self.tree.close();
        if nodes > frontier.end {
            self.layers.push(frontier.end..nodes);
        }
        Ok(nodes - frontier.end)
    }

    /// The positions at `distances`, which it must have reached, in the order in which they were found.
    pub fn into_positions(self, distances: RangeInclusive<u32>) -> impl Iterator<Item = Position> {
        let layer = |distance: &u32| &self.layers[*distance as usize];
        let nodes = layer(distances.start()).start..layer(distances.end()).end;
        let mut cursor = Cursor::new(&self.rules);
        nodes.map(move |node| {
            cursor.go_to_node(&self.rules, &self.tree, node);
            cursor.position(&self.rules)
        })
    }
}

impl Pass<'_> {
    fn run(&self, budget: Budget, table_is_full: Unfinished) -> Result<(), Unfinished> {
        let rules = &self.search.rules;
        let nodes = self.search.oldest_in_reach()..self.search.total();
        let nodes_per_job = EDGES_PER_JOB / rules.degree();
        let new_worker = || Worker {
            walker: Cursor::new(rules),
            rivals: [Cursor::new(rules), Cursor::new(rules)],
            offers: Vec::new(),
        };
        let jobs = (nodes.end - nodes.start).div_ceil(nodes_per_job);
        for_each_job(budget.threads, jobs, new_worker, |worker, job| {
            if budget.is_over() {
                return Err(Unfinished::Stopped);
            }
            let first = nodes.start + job * nodes_per_job;
            self.collect(worker, first..nodes.end.min(first + nodes_per_job));
            self.settle(worker).ok_or(table_is_full)
        })
        .map(drop)
    }

    /// Collects the offers of `nodes` that belong to this pass.
    fn collect(&self, worker: &mut Worker, nodes: Range<u64>) {
        let BreadthFirst { rules, tree, .. } = self.search;
        let frontier = self.search.frontier();
        let mut offer = |edge: u64, hash: u64| {
            // As a fraction of 2^64, a hash of 0.7 in 4 passes is 2.8: pass 2, and 0.8 of the way along the table.
            let scaled = u128::from(hash) * u128::from(self.count);
            if (scaled >> 64) as u64 == self.number {
                worker.offers.push((edge, scaled as u64));
            }
        };
        for node in nodes {
            let (edge, hash) = worker.walker.go_to_node(rules, tree, node);
            if node < frontier.start || rules.has_sideways_moves() {
                offer(edge, hash);
            }
            if node >= frontier.start {
                worker.walker.children(rules, tree, &mut offer);
            }
        }
    }

    /// Offers the edges collected. The bit of a new edge is set for as long as the table holds it. It returns
    /// `None` if the table is full.
    fn settle(&self, worker: &mut Worker) -> Option<()> {
        let BreadthFirst { rules, tree, .. } = self.search;
        let first_new = tree.first_edge(self.search.frontier().start);
        let [own, rival] = &mut worker.rivals;
        for (place, &(edge, hash)) in worker.offers.iter().enumerate() {
            if let Some(&(_, later)) = worker.offers.get(place + PREFETCH_DISTANCE) {
                self.seen.prefetch(later);
            }
            let is_same = |other| {
                own.go_to_end_of(rules, tree, edge);
                rival.go_to_end_of(rules, tree, other);
                own.looks_like(rival)
            };
            match self.seen.offer(hash, edge, is_same)? {
                Outcome::Refused => continue,
                Outcome::Replaced(loser) => tree.flip(loser),
                Outcome::Added => {}
            }
            if edge >= first_new {
                tree.flip(edge);
            }
        }
        worker.offers.clear();
        Some(())
    }
}
