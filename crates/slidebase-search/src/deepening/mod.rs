//! IDA* over pattern databases, arranged so that memory is never waited for.
//!
//! - Nodes are expanded a batch at a time: all their entries are asked for before any is read.
//! - A round keeps the nodes that it cuts off, and the next round starts from them, nearest to the goal
//!   first. So no round repeats work, and the last one ends early. When there are too many to keep, the
//!   best are tried first, and then the last complete set is searched again to the new bound.
//! - A small table of recent positions prunes other orders of the same moves.
//! - There may be many roots, each with its own end. They are searched together, under one bound.

mod batch;
mod fringe;
mod lane;
mod node;
mod round;
mod search;

use std::sync::atomic::AtomicU64;

use slidebase_table::Error;

pub(crate) use fringe::Spare;
use lane::{Lane, Verdict};
use node::{Node, Openings};
use search::Search;

use crate::Budget;
use crate::heuristic::{Heuristic, Root};

/// A shortest way from a root to its end.
pub(crate) struct Way {
    pub(crate) root: usize,
    /// The blank's cell in each state, the root's included.
    pub(crate) blanks: Vec<u8>,
}

/// What a search established.
pub(crate) struct Searched {
    pub(crate) way: Option<Way>,
    /// No way is shorter.
    pub(crate) lower_bound: u32,
    pub(crate) nodes: u64,
}

/// Searches for a shortest way of at most `max_moves`.
pub(crate) fn search<H: Heuristic>(
    heuristic: &H,
    spare: &Spare<H::State>,
    roots: &[Root<H>],
    max_moves: u32,
    budget: Budget,
) -> Result<Searched, Error> {
    let nodes = AtomicU64::new(0);
    let mut search =
        Search { heuristic, spare, roots, openings: Openings::new(roots), max_moves, budget, nodes: &nodes };
    let (found, lower_bound) = deepen(&search)?;
    let Some(mut last) = found else {
        return Ok(Searched { way: None, lower_bound, nodes: nodes.into_inner() });
    };
    let root = search.openings.root(&last);
    let mut rest = Root { state: roots[root].state, end: roots[root].end };
    let mut blanks = vec![H::blank(&rest.state)];
    loop {
        for choice in search.openings.choices::<H>(&last) {
            let is_chosen = |hop: &&u8| **hop % (1 << H::CHOICE_BITS) == choice;
            let hop = heuristic.exits(&rest.state).hops.iter().find(is_chosen).expect("it was an exit");
            rest.state = heuristic.after(&rest.state, *hop)?;
            blanks.push(H::blank(&rest.state));
        }
        if *H::key(&rest.state) == rest.end {
            return Ok(Searched { way: Some(Way { root, blanks }), lower_bound, nodes: nodes.into_inner() });
        }
        // The moves that the node had no room for are found by another, far smaller search.
        let roots = std::slice::from_ref(&rest);
        let budget = Budget { threads: budget.threads, ..Budget::UNLIMITED };
        search.openings = Openings::new(roots);
        let (found, _) = deepen(&Search { roots, max_moves: lower_bound, budget, ..search })?;
        last = found.ok_or_else(|| contradiction(heuristic))?;
    }
}

fn contradiction(heuristic: &impl Heuristic) -> Error {
    heuristic.mapped().inconsistent("its entries do not lead to the goal")
}

/// The node of an end if one is found, and the bound reached.
type Reached<S> = (Option<Node<S>>, u32);

fn deepen<H: Heuristic>(search: &Search<H>) -> Result<Reached<H::State>, Error> {
    let mut lanes = Lane::all(search);
    loop {
        // Tables that are true never leave a search with nowhere to go, or let it go so far.
        let lane =
            lanes.iter_mut().min_by_key(|lane| lane.bound()).filter(|lane| lane.bound() < i16::MAX as u32);
        let lane = lane.ok_or_else(|| contradiction(search.heuristic))?;
        let bound = lane.bound();
        if bound > search.max_moves {
            return Ok((None, bound));
        }
        (search.budget.on_bound)(bound);
        match lane.search(search).map_err(|block| search.heuristic.mapped().damaged(block))? {
            Verdict::Found(node) => return Ok((Some(node), bound)),
            Verdict::CutShort => return Ok((None, bound)),
            Verdict::Exhausted => {}
        }
    }
}
