//! What builds tables. Whether a missing table is built is decided in `policy`.

use slidebase_table::{Error, TableFile};

/// Builds a table when a question first needs it. `slidebase_gen::Generator` is one.
///
/// `threads` is the number that the question's options ask for, if they do.
pub trait Builder: Send + Sync {
    /// What building the table would take.
    ///
    /// # Errors
    /// If it cannot be built anywhere.
    fn estimate(&self, file: &TableFile, threads: Option<usize>) -> Result<Estimate, Error>;

    /// Writes the table to its file, unless it is there by now.
    ///
    /// # Errors
    /// If memory or disk is short, or the folder cannot be written.
    fn build_file(&self, file: &TableFile, threads: Option<usize>) -> Result<(), Error>;

    /// Builds the bytes that the file would have, and touches no folder.
    ///
    /// # Errors
    /// If memory is short.
    fn build_bytes(&self, file: &TableFile, threads: Option<usize>) -> Result<Vec<u8>, Error>;

    /// The bytes of memory that are free now, if it can tell.
    fn free_memory(&self) -> Option<u64> {
        None
    }
}

/// Roughly what building a table takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The size of the table.
    pub bytes: f64,
    /// The bytes of memory that the work takes.
    pub memory: f64,
    /// The time that the work takes.
    pub seconds: f64,
}
