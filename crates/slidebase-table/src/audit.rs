//! Checking a table's file: its head, its checksums, or the truth of every entry.

use crate::pattern::PatternTable;
use crate::store::Mapped;
use crate::{Error, Table, TableFile, TableKind};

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
            TableKind::Full => {
                Table::open(self.path(), self.goal())?.mapped.verify(threads, &progress).map(drop)
            }
            TableKind::Patterns => PatternTable::open(self)?.mapped.verify(threads, &progress).map(drop),
        }
    }

    /// Proves, without the generator, that every distance, best move and count in the table is right.
    ///
    /// # Errors
    /// As for [`TableFile::verify`], or with an entry that is wrong.
    pub fn prove(&self, threads: usize, progress: impl Fn(f64) + Sync) -> Result<(), Error> {
        match self.kind() {
            TableKind::Full => Table::open(self.path(), self.goal())?.prove(threads, &progress),
            TableKind::Patterns => PatternTable::open(self)?.prove(threads, &progress),
        }
    }
}
