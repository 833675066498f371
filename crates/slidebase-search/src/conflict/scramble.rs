//! Positions at about a given distance, made without solving any.
//!
//! A beam search walks away from the goal, and keeps the positions with the highest lower bound. The walk
//! itself, backward, is a solution. So the distance of its end lies between that bound and its length.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use slidebase_puzzle::{Goal, Metric, Move, Position, Push, Random};

use super::search;
use super::walk::{Bound, Walk};
use crate::Budget;
use crate::geometry::Geometry;

/// A beam that fails is followed by one this many times as wide.
const FIRST_WIDTH: usize = 8;
const WIDENING: usize = 4;
/// A walk is given up once it is this much longer than one and a half times its bound.
const HOPELESS: u32 = 30;

/// A position, and what is known of its distance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scramble {
    /// The position. It can reach the goal.
    pub position: Position,
    /// No solution is shorter.
    pub lower_bound: u32,
    /// A solution of this length is known.
    pub length: u32,
}

impl Scramble {
    /// Whether its distance is sure to be in `range`.
    pub fn is_within(&self, range: &RangeInclusive<u32>) -> bool {
        range.contains(&self.lower_bound) && range.contains(&self.length)
    }
}

/// A position whose lower bound and length are both in `range`, near its middle. If none is found within the
/// budget's nodes, it is the farthest one found whose two numbers are as close, in proportion, as the range's
/// ends. The result depends on `random` and the nodes, but not on threads or time, unless it is stopped.
pub fn scramble(
    goal: &Goal,
    metric: Metric,
    range: &RangeInclusive<u32>,
    random: &mut Random,
    budget: Budget,
) -> Scramble {
    let geometry = Geometry::new(goal);
    let mut farthest = Scramble { position: goal.position().clone(), lower_bound: 0, length: 0 };
    let mut width = FIRST_WIDTH;
    let mut spent = 0;
    loop {
        let mut beam = Beam::new(&geometry, goal, metric);
        let (tight, mut last) = beam.run(width, range, random, budget);
        if !last.is_within(range) && last.length >= *range.start() {
            // Where the bound is weak, as in slides, a short exact search may still prove enough.
            let effort = Budget { nodes: beam.tried, threads: 1, ..budget };
            let proof = search(&last.position, goal, metric, last.length - 1, effort);
            last.length = proof.moves.map_or(last.length, |moves| metric.length(&moves) as u32);
            last.lower_bound = proof.lower_bound.min(last.length);
        }
        if last.is_within(range) {
            return last;
        }
        for found in [tight, last] {
            if is_tight(found.lower_bound, found.length, range) && found.lower_bound > farthest.lower_bound {
                farthest = found;
            }
        }
        spent += 2 * beam.tried.max(width as u64);
        if spent * WIDENING as u64 > budget.nodes || budget.is_over() {
            return farthest;
        }
        width *= WIDENING;
    }
}

/// Whether a bound and a length are as close, in proportion, as the ends of `range`.
fn is_tight(lower_bound: u32, length: u32, range: &RangeInclusive<u32>) -> bool {
    u64::from(lower_bound) * u64::from(*range.end()) >= u64::from(length) * u64::from(*range.start())
}

/// A position that the beam has kept. A parent comes before its children.
#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    push: Push,
    lower_bound: u32,
}

/// The tree of the positions kept, and one board that goes from node to node, since copying a large one
/// would cost more than moving on it.
struct Beam<'a> {
    goal: &'a Goal,
    metric: Metric,
    walk: Walk<'a>,
    /// Node 0 is the goal.
    nodes: Vec<Node>,
    /// The nodes from the goal to the board's.
    path: Vec<usize>,
    /// How many moves of single tiles it has made.
    tried: u64,
}

impl<'a> Beam<'a> {
    fn new(geometry: &'a Geometry, goal: &'a Goal, metric: Metric) -> Beam<'a> {
        let walk = Walk::new(geometry, goal.position(), metric, Bound::LinearConflict);
        let nodes = vec![Node { parent: 0, push: Push { step: Move::Up, count: 0 }, lower_bound: 0 }];
        Beam { goal, metric, walk, nodes, path: vec![0], tried: 0 }
    }

    /// Walks until the bound and the length lie evenly round the middle of `range`, or the length is at its end.
    /// It returns the farthest position on the way whose numbers were tight, and the last position.
    fn run(
        &mut self,
        width: usize,
        range: &RangeInclusive<u32>,
        random: &mut Random,
        budget: Budget,
    ) -> (Scramble, Scramble) {
        let twice_the_middle = u64::from(*range.start()) + u64::from(*range.end());
        let mut frontier = 0..1;
        let (mut best, mut length) = (0, 0);
        let mut tight = (0, 0);
        let mut children = Vec::new();
        loop {
            let bound = self.nodes[best].lower_bound;
            if is_tight(bound, length, range) {
                tight = (best, length);
            }
            let is_there = u64::from(bound + length) >= twice_the_middle || length == *range.end();
            if is_there || length > bound + bound / 2 + HOPELESS || length % 64 == 63 && budget.is_over() {
                break;
            }
            frontier.for_each(|parent| self.expand(parent, random, &mut children));
            if children.is_empty() {
                break;
            }
            children.sort_unstable_by_key(|&(merit, _)| Reverse(merit));
            children.truncate(width);
            // Relatives stay side by side, so that the board has only a short way from each to the next.
            children.sort_by_key(|&(_, node)| node.parent);
            frontier = self.nodes.len()..self.nodes.len() + children.len();
            best = frontier
                .clone()
                .zip(&children)
                .max_by_key(|(_, (merit, _))| *merit)
                .map_or(0, |(node, _)| node);
            self.nodes.extend(children.drain(..).map(|(_, node)| node));
            length += 1;
        }
        (self.scramble_at(tight.0, tight.1), self.scramble_at(best, length))
    }

    /// Adds the children of `parent`, each with its merit: the bound, then the bound in tiles, then chance.
    fn expand(&mut self, parent: usize, random: &mut Random, children: &mut Vec<((u32, u32, u64), Node)>) {
        self.go_to(parent);
        let last = self.nodes[parent].push;
        for step in Move::ALL {
            if self.metric == Metric::Slides && parent != 0 && step == last.step {
                continue;
            }
            let mut count = 0;
            while (count == 0 || self.metric == Metric::Slides) && self.walk.advance(step, u32::MAX) {
                count += 1;
                let node = Node { parent, push: Push { step, count }, lower_bound: self.walk.lower_bound() };
                children.push(((node.lower_bound, self.walk.bound_in_tiles(), random.bits()), node));
            }
            (0..count).for_each(|_| _ = self.walk.retreat());
            self.tried += count as u64;
        }
    }

    fn go_to(&mut self, mut node: usize) {
        let mut descent = Vec::new();
        while let Some(&here) = self.path.last().filter(|&&here| here != node) {
            if here > node {
                (0..self.nodes[here].push.count).for_each(|_| _ = self.walk.retreat());
                self.path.pop();
            } else {
                descent.push(node);
                node = self.nodes[node].parent;
            }
        }
        for node in descent.into_iter().rev() {
            self.nodes[node].push.moves().for_each(|step| _ = self.walk.advance(step, u32::MAX));
            self.tried += self.nodes[node].push.count as u64;
            self.path.push(node);
        }
    }

    fn scramble_at(&mut self, node: usize, length: u32) -> Scramble {
        self.go_to(node);
        let position = self.goal.position().after(&self.walk.moves()).expect("the walk is legal");
        Scramble { position, lower_bound: self.nodes[node].lower_bound, length }
    }
}
