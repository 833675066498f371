//! The evaluation in floating point, and how its weights are changed and written.

use std::ops::{Deref, DerefMut};

use slidebase_puzzle::Random;
use slidebase_search::fitted::{CELLS, Feature, Frame, LANES, ROWS, SIDE, UNIT, VIEWS, placement};

/// Aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row([f32; LANES]);

impl Row {
    pub const ZERO: Row = Row([0.0; LANES]);
}

impl Deref for Row {
    type Target = [f32; LANES];

    #[inline(always)]
    fn deref(&self) -> &[f32; LANES] {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32; LANES] {
        &mut self.0
    }
}

/// The rows of a position's features, added up in each view.
pub type Sums = [Row; VIEWS];

/// Two more rows: the weights of the lanes' sums, and one whose first weight is that of a leaver.
const OUTPUTS: usize = ROWS;
const LEAVER: usize = ROWS + 1;
/// Weights count this many moves, so that one size of step suits them all.
const SCALE: f32 = 4.0;

/// Weights, or what is to be done to them.
#[derive(Clone)]
pub struct Network(Vec<Row>);

#[inline(always)]
pub fn add_times(row: &mut Row, times: f32, other: &Row) {
    let mut sum = *row;
    for lane in 0..LANES {
        sum[lane] += times * other[lane];
    }
    *row = sum;
}

impl Network {
    pub fn zero() -> Network {
        Network(vec![Row::ZERO; ROWS + 2])
    }

    /// The first lane is a rough guess from the tiles' distances, so that the first games are won. Each of the
    /// others watches, in a way of its own, the tiles whose homes or whose cells are near one spot.
    pub fn first(random: &mut Random) -> Network {
        let mut network = Network::zero();
        let mut signed = || random.below(2001) as f32 / 1000.0 - 1.0;
        let offsets = |a: usize, b: usize| {
            [(a / SIDE) as f32 - (b / SIDE) as f32, (a % SIDE) as f32 - (b % SIDE) as f32]
        };
        let distance = |a, b| offsets(a, b).map(f32::abs).iter().sum::<f32>();
        let away = |tile: usize| (0..CELLS).filter(move |&cell| cell != tile).map(move |cell| (tile, cell));
        let placements = || (1..CELLS).flat_map(away);
        for (tile, cell) in placements() {
            let square: f32 = offsets(tile, cell).map(|offset| offset * offset).iter().sum();
            let guess = (1.0 + 0.05 * distance(tile, 0)) * (distance(tile, cell) + 0.4 * square);
            network.0[placement(tile, cell)[0]][0] = 0.2 * guess;
        }
        network.0[OUTPUTS][0] = 1.0 / SCALE;
        network.0[LEAVER][0] = 2.0 / SCALE;
        for lane in 1..LANES {
            // No spot lies in the last row or column, which only the largest boards have.
            let spot = lane * 11 / (SIDE - 1) % (SIDE - 1) * SIDE + lane * 11 % (SIDE - 1);
            let slopes = [signed(), signed(), signed(), signed()];
            for (tile, cell) in placements() {
                let [down, right] = offsets(tile, cell);
                let response =
                    slopes[0] * down + slopes[1] * right + slopes[2] * down.abs() + slopes[3] * right.abs();
                let nearness = 1.0 / (1 << distance([tile, cell][lane % 2], spot) as u32) as f32;
                network.0[placement(tile, cell)[0]][lane] = 0.1 * nearness * response + 0.03 * signed();
            }
            network.0[OUTPUTS][lane] = 0.2 * signed();
        }
        network
    }

    #[inline(always)]
    pub fn add_feature(&self, sums: &mut Sums, feature: Feature) {
        for view in 0..VIEWS {
            add_times(&mut sums[view], 1.0, &self.0[feature[view]]);
        }
    }

    /// The sums after a move.
    #[inline(always)]
    pub fn changed(&self, sums: &Sums, lost: Feature, gained: Feature) -> Sums {
        let mut changed = [Row::ZERO; VIEWS];
        for view in 0..VIEWS {
            let (lost, gained) = (&self.0[lost[view]], &self.0[gained[view]]);
            for lane in 0..LANES {
                changed[view][lane] = sums[view][lane] - lost[lane] + gained[lane];
            }
        }
        changed
    }

    /// Adds to the feature's rows.
    #[inline(always)]
    pub fn add_to_feature(&mut self, feature: Feature, times: f32, sums: &Sums) {
        for view in 0..VIEWS {
            add_times(&mut self.0[feature[view]], times, &sums[view]);
        }
    }

    /// Each lane's sum with the blank's feature, or 0 if that is negative.
    #[inline(always)]
    fn active(&self, frame: &Frame, sums: &Sums, view: usize) -> Row {
        let blank = &self.0[frame.blank_feature()[view]];
        let mut active = Row::ZERO;
        for lane in 0..LANES {
            let sum = sums[view][lane] + blank[lane];
            active[lane] = if sum > 0.0 { sum } else { 0.0 };
        }
        active
    }

    /// In moves.
    #[inline(always)]
    pub fn value(&self, frame: &Frame, sums: &Sums) -> f32 {
        let (first, second) = (self.active(frame, sums, 0), self.active(frame, sums, 1));
        let outputs = &self.0[OUTPUTS];
        // Eight totals side by side, since the compiler may not reorder one long sum.
        let mut totals = [0.0; 8];
        for lanes in (0..LANES).step_by(8) {
            for (total, lane) in totals.iter_mut().zip(lanes..) {
                *total += outputs[lane] * (first[lane] + second[lane]);
            }
        }
        SCALE * (totals.iter().sum::<f32>() + self.0[LEAVER][0] * f32::from(frame.leavers()))
    }

    /// Adds `error` times the slope of the value to `gradient`, and to `blame` the part that is the sums'.
    #[inline(always)]
    pub fn blame(&self, frame: &Frame, sums: &Sums, error: f32, blame: &mut Sums, gradient: &mut Network) {
        let outputs = &self.0[OUTPUTS];
        for view in 0..VIEWS {
            let active = self.active(frame, sums, view);
            let mut slope = *outputs;
            for lane in 0..LANES {
                slope[lane] = if active[lane] > 0.0 { slope[lane] } else { 0.0 };
            }
            add_times(&mut blame[view], error, &slope);
            add_times(&mut gradient.0[frame.blank_feature()[view]], error, &slope);
            add_times(&mut gradient.0[OUTPUTS], error, &active);
        }
        // The first lane's output stays as it is: one stray step there would upset every value.
        gradient.0[OUTPUTS][0] = 0.0;
        gradient.0[LEAVER][0] += error * f32::from(frame.leavers());
    }

    /// The rows in a byte a weight, each lane scaled to fill it; then the outputs and the weight of a leaver,
    /// in four bytes each, little end first, where one move is `UNIT`.
    pub fn bytes(&self) -> Vec<u8> {
        let largest =
            |lane: usize| self.0[..ROWS].iter().fold(0.0, |most: f32, row| most.max(row[lane].abs()));
        let steps: [f32; LANES] = std::array::from_fn(|lane| largest(lane) / 127.0);
        let byte = |(weight, step): (&f32, f32)| (weight / step).round() as i8 as u8;
        let rows = self.0[..ROWS].iter().flat_map(|row| row.iter().zip(steps).map(byte));
        let outputs = self.0[OUTPUTS].iter().zip(steps).map(|(output, step)| output * step);
        let word = |weight: f32| ((weight * SCALE * UNIT as f32).round() as i32).to_le_bytes();
        rows.chain(outputs.chain([self.0[LEAVER][0]]).flat_map(word)).collect()
    }
}

/// Kingma and Ba's Adam: each weight steps by its mean gradient over its root mean square.
pub struct Adam {
    mean: Network,
    square: Network,
}

impl Adam {
    pub fn new() -> Adam {
        Adam { mean: Network::zero(), square: Network::zero() }
    }

    /// Takes a step of about `size`, and clears the gradient.
    #[inline(always)]
    pub fn step(&mut self, network: &mut Network, gradient: &mut Network, size: f32) {
        // A tile at home counts for nothing. Most tiles are, and their rows would all push the same way.
        (0..CELLS).for_each(|tile| gradient.0[placement(tile, tile)[0]] = Row::ZERO);
        for row in 0..network.0.len() {
            let slope = std::mem::replace(&mut gradient.0[row], Row::ZERO);
            let (mut mean, mut square, mut weights) = (self.mean.0[row], self.square.0[row], network.0[row]);
            for lane in 0..LANES {
                // The small terms keep both from sinking to the slow numbers near zero.
                mean[lane] = 0.9 * mean[lane] + 0.1 * slope[lane] + 1e-20;
                square[lane] = 0.999 * square[lane] + 0.001 * slope[lane] * slope[lane] + 1e-6;
                weights[lane] -= size * mean[lane] / square[lane].sqrt();
            }
            (self.mean.0[row], self.square.0[row], network.0[row]) = (mean, square, weights);
        }
    }
}
