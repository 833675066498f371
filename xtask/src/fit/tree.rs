//! A short, narrow beam that remembers all of its positions, and what they teach.
//!
//! With hindsight, a position is worth one move more than its best child, and so on down to where the beam
//! stopped. Every position's value is drawn toward that (Veness, Silver, Uther and Blair's TreeStrap).

use slidebase_puzzle::Move;
use slidebase_search::fitted::{Feature, Frame, VIEWS};

use super::network::{Network, Row, Sums, add_times};

const WIDTH: usize = 16;
const SEEN_SLOTS: usize = 1024;
/// Two children that are equally good are worth this much more than one, in moves.
const WORTH_OF_CHOICE: f32 = 0.23;
/// A beam lives on its lucky positions, so a value that is too high counts exponentially, at this rate a
/// move, and one that is too low hardly more than once.
const OPTIMISM: f32 = 0.7;
/// The exponent stops here, so that no single surprise upsets the weights.
const MOST_SURPRISE: f32 = 3.0;
const NO_SUMS: Sums = [Row::ZERO; VIEWS];

#[derive(Clone, Copy)]
struct Node {
    frame: Frame,
    parent: usize,
    /// The feature that the last move lost, and the one that it gained.
    change: [Feature; 2],
    value: f32,
    /// The value with hindsight.
    target: f32,
}

/// Its nodes are in the order of their layers, and each has sums at the same place.
#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    sums: Vec<Sums>,
    /// The slope of the errors of a node and its descendants, with respect to its sums.
    blames: Vec<Sums>,
}

/// A minimum that is a little lower where the two are close.
#[inline(always)]
fn soft_min(a: f32, b: f32) -> f32 {
    let closeness = (1.0 - (a - b).abs() / (4.0 * WORTH_OF_CHOICE)).max(0.0);
    a.min(b) - WORTH_OF_CHOICE * closeness * closeness
}

/// About `e^x`, as `(1 + x / 256)^256`. The library's own `exp` may round otherwise on another system.
#[inline(always)]
fn exp(x: f32) -> f32 {
    (0..8).fold(1.0 + x.max(-16.0) / 256.0, |power, _| power * power)
}

impl Tree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The value of the start.
    pub fn first_value(&self) -> f32 {
        self.nodes[0].value
    }

    /// Searches up to `layers` moves from `start`, and returns the best position that deep with its value;
    /// or nothing if the goal was reached.
    #[inline(always)]
    pub fn grow(&mut self, network: &Network, start: Frame, layers: usize) -> Option<(Frame, f32)> {
        let mut sums = NO_SUMS;
        for feature in start.features() {
            network.add_feature(&mut sums, feature);
        }
        let value = network.value(&start, &sums);
        self.nodes.clear();
        self.nodes.push(Node {
            frame: start,
            parent: 0,
            change: Default::default(),
            value,
            target: f32::MAX,
        });
        self.sums.clear();
        self.sums.push(sums);
        let mut seen = [0; SEEN_SLOTS];
        let mut children = Vec::new();
        let mut order = Vec::new();
        let mut layer = 0..1;
        for depth in 1.. {
            children.clear();
            for parent in layer.clone() {
                self.add_children(network, parent, &mut children);
            }
            order.clear();
            for (number, child) in children.iter().enumerate() {
                let slot = &mut seen[child.frame.hash() as usize % SEEN_SLOTS];
                let is_new = std::mem::replace(slot, child.frame.hash()) != child.frame.hash();
                // Values are not negative, so their bits sort as they do. Duplicates come last.
                order.push(u64::from(!is_new) << 63 | u64::from(child.value.to_bits()) << 32 | number as u64);
            }
            order.sort_unstable();
            let ranked = order.iter().map(|&key| &children[key as u32 as usize]);
            let is_solved = children.iter().any(|child| child.frame.lower_bound() == 0);
            let is_last = is_solved || depth == layers;
            for (place, child) in ranked.clone().enumerate() {
                if place < WIDTH && order[place] >> 63 == 0 && !is_last {
                    self.sums.push(self.sums_after(network, child.parent, child.change));
                    self.nodes.push(*child);
                } else {
                    self.report(child.parent, child.value);
                }
            }
            layer = layer.end..self.nodes.len();
            if layer.is_empty() {
                return ranked.map(|leader| (leader.frame, leader.value)).next().filter(|_| !is_solved);
            }
        }
        unreachable!("the last layer is empty")
    }

    #[inline(always)]
    fn sums_after(&self, network: &Network, parent: usize, [lost, gained]: [Feature; 2]) -> Sums {
        network.changed(&self.sums[parent], lost, gained)
    }

    #[inline(always)]
    fn add_children(&self, network: &Network, parent: usize, children: &mut Vec<Node>) {
        for step in Move::ALL {
            let mut frame = self.nodes[parent].frame;
            if frame.may_step(step) || parent == 0 && frame.has_room(step) {
                let change = frame.step(step);
                let value = match frame.lower_bound() {
                    0 => 0.0,
                    // A value far below the bound would only lead the beam astray.
                    bound => network
                        .value(&frame, &self.sums_after(network, parent, change))
                        .max(bound as f32 / 2.0),
                };
                children.push(Node { frame, parent, change, value, target: f32::MAX });
            }
        }
    }

    /// Tells a parent the value of one of its children.
    #[inline(always)]
    fn report(&mut self, parent: usize, value: f32) {
        let target = &mut self.nodes[parent].target;
        *target = soft_min(*target, 1.0 + value);
    }

    /// Adds the slope of every node's error to `gradient`. A node's sums are its parent's with one change, so
    /// blame is handed up the tree, and each node touches the rows of only that change.
    #[inline(always)]
    pub fn teach(&mut self, network: &Network, gradient: &mut Network) {
        self.blames.clear();
        self.blames.resize(self.nodes.len(), NO_SUMS);
        for number in (1..self.nodes.len()).rev() {
            let Node { frame, parent, change: [lost, gained], value, target } = self.nodes[number];
            self.report(parent, target);
            let error = exp((OPTIMISM * (value - target)).min(MOST_SURPRISE)) - 1.0;
            let mut blame = self.blames[number];
            network.blame(&frame, &self.sums[number], error, &mut blame, gradient);
            gradient.add_to_feature(gained, 1.0, &blame);
            gradient.add_to_feature(lost, -1.0, &blame);
            for view in 0..VIEWS {
                add_times(&mut self.blames[parent][view], 1.0, &blame[view]);
            }
        }
        for feature in self.nodes[0].frame.features() {
            gradient.add_to_feature(feature, 1.0, &self.blames[0]);
        }
    }
}
