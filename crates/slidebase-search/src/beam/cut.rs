//! Choosing the best of a layer without disturbing its order.

/// Admits a given number of the lowest ranks, as they are offered one by one.
#[derive(Debug)]
pub(crate) struct Cut<R> {
    worst: Option<R>,
    /// How many of rank `worst` there is still room for.
    ties: usize,
}

impl<R: Copy + Ord> Cut<R> {
    /// Reorders `ranks`, so they must be a copy. `width` is at least 1.
    pub(crate) fn new(ranks: &mut [R], width: usize) -> Cut<R> {
        if ranks.len() <= width {
            return Cut { worst: None, ties: 0 };
        }
        let (better, &mut worst, _) = ranks.select_nth_unstable(width - 1);
        Cut { worst: Some(worst), ties: 1 + better.iter().filter(|&&rank| rank == worst).count() }
    }

    /// The cut for `times` as many ranks, of which those given were a sample.
    pub(super) fn scaled(self, times: usize) -> Cut<R> {
        Cut { ties: self.ties * times, ..self }
    }

    #[inline]
    pub(crate) fn admits(&mut self, rank: R) -> bool {
        let Some(worst) = self.worst else { return true };
        let wins_tie = (rank == worst) & (self.ties > 0);
        self.ties -= usize::from(wins_tie);
        (rank < worst) | wins_tie
    }
}
