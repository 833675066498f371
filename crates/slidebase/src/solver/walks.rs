//! Uniformly random walks of the blank, from which positions at a short distance are drawn.

use slidebase_puzzle::{Board, Metric, Move, Position, Push, Random};

/// The walks of one length in which no push could be merged with the one before, or undo it.
pub(super) struct Walks {
    metric: Metric,
    /// For each cell, every push from it with the cell that it reaches.
    exits: Vec<Vec<(Push, usize)>>,
    /// `counts[n][cell][last]`: how many walks of n pushes leave the cell after a push in direction `last`.
    counts: Vec<Vec<[f64; 4]>>,
}

impl Walks {
    pub(super) fn new(board: &Board, metric: Metric, length: u32) -> Walks {
        let exits = (0..board.area()).map(|cell| metric.pushes_from(board, cell).collect()).collect();
        let mut walks = Walks { metric, exits, counts: Vec::new() };
        for pushes in 0..length as usize {
            let leaving = |cell: usize, last: Move| match pushes {
                0 => 1.0,
                _ => walks.choices(cell, Some(last), pushes - 1).map(|(_, count)| count).sum(),
            };
            let counts = (0..board.area()).map(|cell| Move::ALL.map(|last| leaving(cell, last))).collect();
            walks.counts.push(counts);
        }
        walks
    }

    pub(super) fn length(&self) -> u32 {
        self.counts.len() as u32
    }

    /// The pushes that may follow `last`, each with the number of ways to go on for `more` pushes after it.
    fn choices(&self, cell: usize, last: Option<Move>, more: usize) -> impl Iterator<Item = (Push, f64)> {
        let may_follow = move |step: Move| {
            last != Some(step.reverse()) && (self.metric == Metric::Tiles || last != Some(step))
        };
        let allowed = self.exits[cell].iter().filter(move |(push, _)| may_follow(push.step));
        allowed.map(move |&(push, end)| (push, self.counts[more][end][push.step as usize]))
    }

    /// The end of a uniformly random walk from one of `starts`; `None` if every walk is stuck sooner.
    pub(super) fn draw(&self, starts: &[Position], random: &mut Random) -> Option<Position> {
        let walks_from = |start: &Position| match self.counts.len() {
            0 => 1.0,
            length => self.choices(start.blank(), None, length - 1).map(|(_, count)| count).sum(),
        };
        let chosen = match starts {
            [_] => 0,
            _ => random.weighted(&starts.iter().map(walks_from).collect::<Vec<f64>>())?,
        };
        let mut position = starts[chosen].clone();
        let mut last = None;
        for more in (0..self.counts.len()).rev() {
            let (pushes, weights): (Vec<Push>, Vec<f64>) = self.choices(position.blank(), last, more).unzip();
            let push = pushes[random.weighted(&weights)?];
            push.make(&mut position);
            last = Some(push.step);
        }
        Some(position)
    }
}
