//! How many positions lie at each distance from a goal.

use slidebase_puzzle::{Board, Goal, Metric, Position};

use crate::store::Orientation;

/// The audited histograms: after the comments, one line each of board, source, counts and perhaps metric.
const AUDITED: &str = include_str!("../histograms.tsv");

/// The number of solvable positions at each distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    counts: Vec<u64>,
}

impl Histogram {
    /// A histogram from its counts, distance 0 first.
    pub fn new(counts: Vec<u64>) -> Histogram {
        Histogram { counts }
    }

    /// The histogram that this project has audited for `goal`, with the source of any published counts.
    pub fn audited(goal: &Position) -> Option<(Histogram, &'static str)> {
        Histogram::audited_in(Metric::Tiles, goal)
    }

    /// As [`Histogram::audited`], in either metric.
    pub fn audited_in(metric: Metric, goal: &Position) -> Option<(Histogram, &'static str)> {
        let standard = Orientation::of(goal).standard;
        let (_, histogram, source) =
            audited_in(metric).find(|(goal, ..)| Orientation::of(goal).standard == standard)?;
        Some((histogram, source))
    }

    /// The counts, distance 0 first.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The number of solvable positions.
    pub fn states(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The greatest distance.
    pub fn diameter(&self) -> u32 {
        self.counts.len().saturating_sub(1) as u32
    }

    /// The mean distance.
    pub fn mean(&self) -> f64 {
        let moves: f64 =
            (0..).zip(&self.counts).map(|(distance, &count)| f64::from(distance) * count as f64).sum();
        moves / self.states() as f64
    }

    /// The least distance within which half of the positions lie.
    pub fn median(&self) -> u32 {
        self.shares().take_while(|&share| share < 0.5).count() as u32
    }

    /// For each distance, the share of the positions that lie within it, from 0 to 1.
    pub fn shares(&self) -> impl Iterator<Item = f64> {
        let states = self.states() as f64;
        self.counts.iter().scan(0, move |within, count| {
            *within += count;
            Some(*within as f64 / states)
        })
    }
}

/// `twelve`, `WxH` or rows joined by `/`, read here so that a program that probes tables needs no parser.
fn audited_goal(name: &str) -> Option<Position> {
    let board = match name.split_once('x') {
        _ if name == "twelve" => Board::twelve(),
        Some((width, height)) => Board::rectangle(width.parse().ok()?, height.parse().ok()?).ok()?,
        None => {
            let tiles: Vec<u16> =
                name.split([' ', '/']).map(|tile| tile.parse().ok()).collect::<Option<_>>()?;
            let height = name.split('/').count();
            return Position::new(tiles.len() / height, height, &tiles).ok();
        }
    };
    Some(Goal::usual(&board).position().clone())
}

/// Every audited histogram in tiles, with its goal and source.
pub fn audited() -> impl Iterator<Item = (Position, Histogram, &'static str)> {
    audited_in(Metric::Tiles)
}

/// The same in either metric.
pub fn audited_in(metric: Metric) -> impl Iterator<Item = (Position, Histogram, &'static str)> {
    let lines = AUDITED.lines().filter(|line| !line.starts_with('#'));
    let rows = lines.map(|line| line.split('\t').collect::<Vec<&str>>());
    let is_wanted =
        move |fields: &Vec<&str>| *fields.get(3).unwrap_or(&Metric::Tiles.name()) == metric.name();
    rows.filter(is_wanted).map(|fields| {
        let counts = fields[2].split(' ').map(|count| count.parse().expect("the audited counts are numbers"));
        let goal = audited_goal(fields[0]).expect("the audited boards are boards");
        (goal, Histogram::new(counts.collect()), fields[1])
    })
}
