//! Checking a table's file: its head, its checksums, or the truth of every entry.

use crate::pattern;
use crate::store::Mapped;
use crate::store::format::Content;
use crate::{Error, Histogram, Table, TableFile, TableKind};

impl TableFile {
    /// Checks the head and the length, which takes microseconds.
    ///
    /// # Errors
    /// If the file is missing, or is not this table.
    pub fn check(&self) -> Result<(), Error> {
        Mapped::open(self).map(drop)
    }

    /// Checks every checksum, telling `progress` the share done from 0 to 1.
    ///
    /// # Errors
    /// As for [`TableFile::check`], or with the range of bytes that is damaged.
    pub fn verify(&self, threads: usize, progress: impl Fn(f64) + Sync) -> Result<(), Error> {
        match self.kind() {
            TableKind::Full => Table::open_standard(self)?.mapped().verify(threads, &progress).map(drop),
            TableKind::Patterns => pattern::verify(self, threads, &progress),
            TableKind::Count => self.histogram().map(drop),
        }
    }

    /// Proves, without the generator, that every distance, best move and count in the table is right.
    ///
    /// # Errors
    /// As for [`TableFile::verify`], or with an entry that is wrong.
    pub fn prove(&self, threads: usize, progress: impl Fn(f64) + Sync) -> Result<(), Error> {
        match self.kind() {
            TableKind::Full => Table::open_standard(self)?.prove(threads, &progress),
            TableKind::Patterns => pattern::prove(self, threads, &progress),
            TableKind::Count => Err(crate::Refusal::NothingToProve.into()),
        }
    }

    /// The positions at each distance, from a count or a full table.
    #[doc(hidden)]
    pub fn histogram(&self) -> Result<Histogram, Error> {
        let mapped = Mapped::open(self)?;
        let Content::Count(count) = &mapped.metadata.content else {
            return Ok(Table::open_standard(self)?.histogram().clone());
        };
        if mapped.metadata.body_len != 0 {
            return Err(mapped.inconsistent("a count has no body, and it has one"));
        }
        let total = count.histogram.iter().try_fold(0u64, |total, &count| total.checked_add(count));
        if total.is_none() || count.histogram.is_empty() || count.histogram.contains(&0) {
            return Err(mapped.inconsistent("its histogram cannot be right"));
        }
        Ok(Histogram::new(count.histogram.clone()))
    }
}
