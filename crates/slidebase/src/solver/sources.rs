//! Which table answers a question, and the questions about tables themselves.

use std::time::Duration;

use slidebase_puzzle::Position;
use slidebase_search::Guided;
use slidebase_table::{Error, Histogram, Patterns, Refusal, Table, TableFile, TableKind};

use super::tables::Means;
use super::{Difficulty, Solver};
use crate::builder::Estimate;
use crate::policy::{self, Limit};

/// How many of the hardest positions a solver remembers.
const HARDEST_KEPT: usize = 32;

impl Solver {
    /// Its table of one kind, there or not: to build it, or check it. With `None`, the usual kind: a full
    /// table up to 14 cells, and above that pattern databases.
    ///
    /// # Errors
    /// If the board is too large for that kind.
    pub fn file(&self, kind: Option<TableKind>) -> Result<TableFile, Error> {
        let policy = self.tables.policy();
        let file = policy.file(kind.unwrap_or(policy.usual_kind()))?;
        Ok(self.tablebase().find(file).unwrap_or_else(|| file.clone()))
    }

    /// The table that answers for positions, of those that are there.
    pub fn file_in_use(&self) -> Option<TableFile> {
        let policy = self.tables.policy();
        policy.full().into_iter().chain(policy.patterns()).find_map(|file| self.tablebase().find(file))
    }

    /// The tables to offer a user, there or not: the usual one, and then any smaller one that answers until
    /// that is built. A large board has none.
    pub fn files_to_offer(&self) -> Vec<TableFile> {
        let at_hand = |file: &TableFile| self.tablebase().find(file).unwrap_or_else(|| file.clone());
        self.tables.policy().offered().map(at_hand).collect()
    }

    /// Whether this table is built, if it is missing, once a question needs it.
    pub fn builds_unasked(&self, file: &TableFile) -> bool {
        self.tables.affordable(file, self.means(None)).is_some()
    }

    /// Builds and opens the table that will answer, so that the first question does not wait for that.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn prepare(&self) -> Result<(), Error> {
        self.tables.expect_many_questions();
        if self.answering_table()?.is_none() {
            self.pattern_tables(self.time_for_building())?;
        }
        Ok(())
    }

    /// Whether answers are read from a full table, in microseconds, rather than searched for. The first
    /// question may still have to build it.
    pub fn answers_by_table(&self) -> bool {
        let is_there = || self.tables.policy().full().is_some_and(|file| self.tables.has(file));
        let pays = |estimate| self.tables.time_until_it_pays(estimate).is_zero();
        self.has_open_table()
            || self.options.may_look_up() && is_there()
            || self.full_table_to_build().is_some_and(pays)
    }

    /// What building the full table would take, if a question about a position may do that.
    fn full_table_to_build(&self) -> Option<Estimate> {
        let policy = self.tables.policy();
        let file =
            policy.full().filter(|_| policy.builds_full_on_first_use() && self.options.may_look_up())?;
        self.tables.affordable(file, self.means(self.time_for_building()))
    }

    /// The full table for a question about many positions, if that is what answers.
    pub(super) fn table_for_many(&self) -> Result<Option<&Table>, Error> {
        self.tables.expect_many_questions();
        self.answering_table()
    }

    /// Whether that table is open, so that the next answer takes only microseconds.
    pub fn has_open_table(&self) -> bool {
        self.open_table().is_some()
    }

    /// The full table, built first if it is missing and the tablebase has a builder.
    ///
    /// # Errors
    /// If the table is damaged; or is missing, and too large to be built unasked or to be built at all.
    pub fn table(&self) -> Result<&Table, Error> {
        if let Some(table) = self.tables.full.get() {
            return Ok(table);
        }
        let policy = self.tables.policy();
        let file = policy.file(TableKind::Full)?;
        if !policy.builds_full_if_needed() && !self.tables.has(file) {
            return Err(Refusal::FullTableNotBuilt { board: self.goal().board().to_string() }.into());
        }
        self.tables.full(file, self.means(None))
    }

    /// How many positions lie at each distance: from the full table, or else from a count that was kept.
    ///
    /// # Errors
    /// As for [`Solver::table`]. If both are missing, the error names the count, which takes far less to make.
    pub fn histogram(&self) -> Result<Histogram, Error> {
        if let Some(histogram) = self.histogram_at_hand()? {
            return Ok(histogram);
        } else if self.is_listed_by_search() {
            return self.counts().collect::<Result<_, _>>().map(Histogram::new);
        }
        let count = self.file(Some(TableKind::Count))?;
        match self.table() {
            Err(Error::MissingTable { .. }) => Err(count.missing()),
            table => Ok(table?.histogram().clone()),
        }
    }

    /// The histogram of a table or a count that is there already.
    pub(super) fn histogram_at_hand(&self) -> Result<Option<Histogram>, Error> {
        if let Some(table) = self.table_at_hand()? {
            return Ok(Some(table.histogram().clone()));
        }
        let count = self.file(Some(TableKind::Count)).ok().filter(TableFile::exists);
        count.map(|count| count.histogram()).transpose()
    }

    /// The histogram that this project has audited for the goal and metric, with its source.
    pub(crate) fn audited_histogram(&self) -> Option<(Histogram, &'static str)> {
        Histogram::audited_in(self.counts_in(), self.goal().position()).filter(|_| self.goal().is_ordinary())
    }

    /// Up to `limit` of the positions farthest from the goal. Reads the whole table.
    ///
    /// # Errors
    /// As for [`Solver::table`].
    pub fn hardest(&self, limit: usize) -> Result<Vec<Position>, Error> {
        self.every_position(Difficulty::Hardest)?.take(limit).collect()
    }

    /// A few of those, found only once; none if they would take a table that is not there.
    pub(crate) fn some_hardest(&self) -> Result<&[Position], Error> {
        if self.tables.some_hardest.get().is_none()
            && (self.table_at_hand()?.is_some() || self.is_listed_by_search())
        {
            let _ = self.tables.some_hardest.set(self.hardest(HARDEST_KEPT)?);
        }
        Ok(self.tables.some_hardest.get().map_or(&[], Vec::as_slice))
    }

    /// The full table, if it is there already.
    pub(crate) fn table_at_hand(&self) -> Result<Option<&Table>, Error> {
        let is_there = self.tables.full.get().is_some()
            || self.tables.policy().file(TableKind::Full).is_ok_and(|file| self.tables.has(file));
        is_there.then(|| self.table()).transpose()
    }

    /// The full table, if it is open and is what answers.
    #[inline]
    pub(super) fn open_table(&self) -> Option<&Table> {
        self.tables.full.get().filter(|_| self.options.may_look_up())
    }

    /// The full table, if that is what answers.
    #[inline]
    pub(super) fn answering_table(&self) -> Result<Option<&Table>, Error> {
        match self.open_table() {
            None if self.options.search == Some(false) => self.table().map(Some),
            None if self.answers_by_table() => {
                self.tables.or_do_without(self.tables.policy().file(TableKind::Full)?, self.table())
            }
            table => Ok(table),
        }
    }

    /// The strongest pattern databases that are there; or else those that pay, and can be built in `time`.
    pub(super) fn pattern_tables(&self, time: Option<Duration>) -> Result<Option<&Guided>, Error> {
        let policy = self.tables.policy();
        if let Some(guided) = self.tables.guided.get() {
            return Ok(Some(guided));
        }
        if self.options.patterns.is_some() {
            return self.tables.guided(policy.file(TableKind::Patterns)?, self.means(time)).map(Some);
        }
        // A table that fails to build is not offered again, so the next weaker one gets its turn.
        for _ in policy.patterns() {
            let at_hand = policy.patterns().iter().find(|file| self.tables.has(file));
            let Some(file) = at_hand.or_else(|| Some(self.patterns_worth_building(time)?.0)) else { break };
            if let Some(guided) =
                self.tables.or_do_without(file, self.tables.guided(file, self.means(time)))?
            {
                return Ok(Some(guided));
            }
        }
        Ok(None)
    }

    /// The same, for a question that nothing else may answer.
    pub(super) fn required_pattern_tables(&self, time: Option<Duration>) -> Result<&Guided, Error> {
        self.tables.expect_many_questions();
        match self.pattern_tables(time)? {
            Some(guided) => Ok(guided),
            None => Err(self.tables.policy().file(TableKind::Patterns)?.missing()),
        }
    }

    /// The set of pattern databases that searches have used, if any.
    pub fn patterns_in_use(&self) -> Option<&Patterns> {
        self.tables.guided.get().map(Guided::patterns)
    }

    pub(super) fn has_pattern_tables(&self) -> bool {
        self.tables.guided.get().is_some()
            || self.tables.policy().patterns().iter().any(|file| self.tables.has(file))
    }

    /// The strongest pattern databases that can be built in `time`.
    fn patterns_to_build(&self, time: Option<Duration>) -> Option<(&TableFile, Estimate)> {
        // Even the estimates would use up a brief search's time.
        if time.is_some_and(|time| time <= policy::BRIEF_TIME) {
            return None;
        }
        let affordable = |file| Some((file, self.tables.affordable(file, self.means(time))?));
        self.tables.policy().patterns_to_build().find_map(affordable)
    }

    /// Those, if they pay by now.
    pub(super) fn patterns_worth_building(&self, time: Option<Duration>) -> Option<(&TableFile, Estimate)> {
        self.patterns_to_build(time)
            .filter(|&(_, estimate)| self.tables.time_until_it_pays(estimate).is_zero())
    }

    /// How much longer searches have to take before the next table is built; `None` if none is waiting for that.
    pub(super) fn time_until_a_table_pays(&self, time: Option<Duration>) -> Option<Duration> {
        let patterns = self.patterns_to_build(time).filter(|_| !self.has_pattern_tables());
        let estimates = patterns.map(|(_, estimate)| estimate).into_iter().chain(self.full_table_to_build());
        estimates
            .map(|estimate| self.tables.time_until_it_pays(estimate))
            .filter(|time| !time.is_zero())
            .min()
    }

    pub(super) fn time_for_building(&self) -> Option<Duration> {
        (self.limit() == Limit::Given).then_some(self.time)
    }

    fn means(&self, time: Option<Duration>) -> Means<'_> {
        Means { options: &self.options, time }
    }
}
