//! A first solution for a shape with holes, where no method by hand applies.
//!
//! Tiles are brought home one by one, the farthest from the blank's home first. Each takes a best-first
//! search that tells apart only this tile and those placed before. It may disturb those if it puts them
//! back, so no dead end is ever final; but long corridors can make that search too large.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use slidebase_puzzle::{Move, Position};
use smallvec::{SmallVec, smallvec};

use crate::Budget;
use crate::beam::mix;
use crate::conflict::Geometry;

/// For one tile; about 150 MB.
const MAX_STATES: usize = 1_500_000;
const NODES_BETWEEN_CLOCK_READINGS: u64 = 1024;
/// Carrying a tile takes about this many moves a cell.
const MOVES_PER_CELL: u32 = 4;
/// How much more the moves to come count than those made. More is faster, and gives longer solutions.
const GREED: u32 = 3;

/// The home and the cell of each tile that matters and is not at home.
type Strays = SmallVec<[(u16, u16); 8]>;

struct State {
    strays: Strays,
    blank: u16,
    depth: u32,
    /// The state before this one, and the move from it.
    arrival: Option<(u32, Move)>,
}

pub(super) fn solve(start: &Position, goal: &Position, budget: Budget) -> Option<Vec<Move>> {
    let geometry = Geometry::new(goal.board());
    let mut homes: Vec<usize> = goal.board().cells().filter(|&home| home != goal.blank()).collect();
    homes.sort_by_key(|&home| Reverse(geometry.distance(goal.blank(), home)));
    let mut search = Search { geometry, matters: vec![false; goal.board().area()], nodes: 0, budget };
    let (mut position, mut moves) = (start.clone(), Vec::new());
    for home in homes {
        search.matters[home] = true;
        let cell = position.tiles().iter().position(|&tile| tile == goal.tiles()[home])?;
        if cell != home {
            let route = search.bring(home, cell, position.blank())?;
            position = position.after(&route).ok()?;
            moves.extend(route);
        }
    }
    Some(moves)
}

struct Search<'a> {
    geometry: Geometry,
    /// For each home, whether its tile has had its turn or is having it.
    matters: Vec<bool>,
    nodes: u64,
    budget: Budget<'a>,
}

impl Search<'_> {
    /// Moves that take the tile in `cell` to `home`, and leave all the tiles before it at home.
    fn bring(&mut self, home: usize, cell: usize, blank: usize) -> Option<Vec<Move>> {
        let strays = smallvec![(home as u16, cell as u16)];
        let mut states = vec![State { strays, blank: blank as u16, depth: 0, arrival: None }];
        let (mut seen, mut open) = (FxHashSet::default(), BinaryHeap::from([(Reverse(0), 0u32)]));
        while let Some((_, index)) = open.pop() {
            if states[index as usize].strays.is_empty() {
                let arrival = |index: u32| states[index as usize].arrival;
                let backward = std::iter::successors(arrival(index), |&(parent, _)| arrival(parent));
                let mut route: Vec<Move> = backward.map(|(_, step)| step).collect();
                route.reverse();
                return Some(route);
            }
            self.nodes += 1;
            let is_late = self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS) && self.budget.is_over();
            if is_late || self.nodes > self.budget.nodes || states.len() > MAX_STATES {
                break;
            }
            for step in Move::ALL {
                let Some(child) = self.child(&states[index as usize], index, step) else { continue };
                let hashes =
                    child.strays.iter().map(|&(home, cell)| mix(u64::from(home) << 16 | u64::from(cell)));
                if seen.insert(hashes.fold(child.blank.into(), u64::wrapping_add)) {
                    open.push((
                        Reverse(child.depth + GREED * self.moves_to_come(&child)),
                        states.len() as u32,
                    ));
                    states.push(child);
                }
            }
        }
        None
    }

    fn child(&self, parent: &State, index: u32, step: Move) -> Option<State> {
        let (from, to) = (self.geometry.neighbour(parent.blank.into(), step)? as u16, parent.blank);
        let mut strays = Strays::from_slice(&parent.strays);
        match strays.iter().position(|&(_, cell)| cell == from) {
            Some(moved) if strays[moved].0 == to => _ = strays.swap_remove(moved),
            Some(moved) => strays[moved].1 = to,
            // A tile that matters and is no stray is in its home, so it is the one that slides.
            None if self.matters[usize::from(from)] && strays.iter().all(|&(home, _)| home != from) => {
                strays.push((from, to));
            }
            None => {}
        }
        Some(State { strays, blank: from, depth: parent.depth + 1, arrival: Some((index, step)) })
    }

    fn moves_to_come(&self, state: &State) -> u32 {
        let distance = |a: u16, b: u16| self.geometry.distance(a.into(), b.into());
        let carrying: u32 = state.strays.iter().map(|&(home, cell)| distance(home, cell)).sum();
        let fetching = state.strays.iter().map(|&(_, cell)| distance(state.blank, cell)).max();
        MOVES_PER_CELL * carrying + fetching.unwrap_or(0)
    }
}
