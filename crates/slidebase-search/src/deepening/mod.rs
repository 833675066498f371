//! IDA* over pattern tables, arranged so that memory is never waited for.
//!
//! - Nodes are expanded a batch at a time: all their entries are asked for before any is read.
//! - A round keeps the nodes that it cuts off, and the next round starts from them, nearest to the goal
//!   first. So no round repeats work, and the last one ends early. When there are too many to keep, the
//!   best are tried first, and then the last complete set is searched again to the new bound.
//! - A small table of recent positions prunes other orders of the same moves.

mod fringe;
mod round;

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

pub(crate) use fringe::Spare;
use fringe::{Fringe, Node, REMEMBERED};
use round::{Outcome, Round, work};

use super::{Budget, Proof};
use crate::heuristic::{Heuristic, State};
use slidebase_puzzle::{Move, Position};
use slidebase_table::Error;
use slidebase_table::parallel::on_threads;

/// The most cut-off nodes that a round keeps.
const MAX_FRINGE: usize = 1 << 20;
/// A larger table of recent positions prunes more, but not enough to pay for its cache misses.
const MAX_RECENT: usize = 1 << 13;

/// Searches for a shortest solution of at most `max_moves`.
pub(crate) fn search<const C: usize, const P: usize>(
    heuristic: &Heuristic<C, P>,
    spare: &Spare<C, P>,
    start: &Position,
    max_moves: u32,
    budget: Budget,
) -> Result<Proof, Error> {
    let contradiction = || heuristic.table.contradiction();
    let nodes = AtomicU64::new(0);
    let mut state = heuristic.state(start)?;
    let (found, lower_bound) = deepen(heuristic, spare, state, max_moves, budget, &nodes)?;
    let Some(mut end) = found else {
        return Ok(Proof { moves: None, lower_bound, nodes: nodes.into_inner() });
    };
    let mut moves = Vec::with_capacity(end.state.depth.into());
    loop {
        for at in 0..end.state.depth.min(REMEMBERED) {
            let step = Move::ALL[(end.opening >> (2 * at) & 3) as usize];
            state = heuristic.after(&state, step)?;
            moves.push(step);
        }
        if end.state.depth <= REMEMBERED {
            heuristic.confirm(start, Some(&moves))?;
            return Ok(Proof { moves: Some(moves), lower_bound, nodes: nodes.into_inner() });
        }
        let (rest, budget) =
            (end.state.depth - REMEMBERED, Budget { threads: budget.threads, ..Budget::UNLIMITED });
        end = deepen(heuristic, spare, state, rest.into(), budget, &nodes)?.0.ok_or_else(contradiction)?;
    }
}

/// The goal's node if it is found, and the bound reached.
fn deepen<const C: usize, const P: usize>(
    heuristic: &Heuristic<C, P>,
    spare: &Spare<C, P>,
    mut state: State<C, P>,
    max_moves: u32,
    budget: Budget,
    nodes: &AtomicU64,
) -> Result<(Option<Node<C, P>>, u32), Error> {
    state.depth = 0;
    let (root, mut bound) = (Node { state, opening: 0 }, state.lower_bound());
    if bound == 0 {
        return Ok((Some(root), 0));
    }
    let (mut complete, mut best) = (vec![Fringe::new(bound, 1, spare)], Vec::new());
    complete[0]
        .room_for(Fringe::<C, P>::key(state.sums))
        .expect("the root is within its own bound")
        .push(root);
    let mut last_round = 0;
    while bound <= max_moves {
        (budget.on_bound)(bound);
        // Starting a thread costs as much as a thousand nodes.
        let threads = if last_round > 500 { budget.threads } else { 1 };
        let before = nodes.load(Relaxed);
        let round = Round {
            heuristic,
            spare,
            bound,
            budget,
            roots: Fringe::pieces(&best).chain(Fringe::pieces(&complete)).collect(),
            next_root: AtomicUsize::new(0),
            nodes,
            is_over: AtomicBool::new(false),
            fringe_room: if bound + 2 > max_moves { 0 } else { MAX_FRINGE / threads },
            recent_len: (2 * last_round as usize).next_power_of_two().clamp(16, MAX_RECENT),
        };
        let outcomes = on_threads(threads, || {
            let outcome = work(&round);
            round.is_over.fetch_or(!matches!(outcome, Ok(Outcome::Exhausted(_))), Relaxed);
            outcome
        });
        let mut fringes = Vec::new();
        for outcome in outcomes {
            match outcome.map_err(|block| heuristic.table.mapped.damaged(block))? {
                Outcome::Found(node) => return Ok((Some(node), bound)),
                Outcome::Exhausted(fringe) => fringes.push(fringe),
                Outcome::CutShort => {}
            }
        }
        if round.is_over.into_inner() {
            break;
        }
        // Every move changes both views by one, so whatever was cut off is exactly two over the bound.
        (bound, last_round) = (bound + 2, nodes.load(Relaxed) - before);
        if last_round == 0 || bound > i16::MAX as u32 {
            return Err(heuristic.table.contradiction());
        } else if fringes.iter().all(|fringe| fringe.is_complete) {
            (complete, best) = (fringes, Vec::new());
        } else {
            best = fringes;
        }
    }
    Ok((None, bound))
}
