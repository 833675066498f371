//! The place of one table: a path on disk, or bytes that the program holds.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use slidebase_puzzle::{Metric, Position};

use super::bytes::{Bytes, Held};
use super::format::Metadata;
use super::identity::{Identity, Patterns, TableKind};
use crate::{Error, Fault, Refusal};

/// Where a table lies, or would lie, and what it is for. A `Tablebase` gives these out.
#[derive(Clone, Debug)]
pub struct TableFile {
    path: PathBuf,
    identity: Identity,
    place: Place,
}

/// For a table that is not on disk, `path` is only its name.
#[derive(Clone, Debug)]
enum Place {
    Disk,
    Memory(Held),
    Nowhere,
}

impl TableFile {
    #[doc(hidden)]
    pub const EXTENSION: &str = "sldb";

    /// The table under its own name in `folder`.
    #[doc(hidden)]
    pub fn named(folder: &Path, identity: Identity) -> TableFile {
        let path = folder.join(format!("{}.{}", identity.name(), TableFile::EXTENSION));
        TableFile::at(&path, identity)
    }

    #[doc(hidden)]
    pub fn at(path: &Path, identity: Identity) -> TableFile {
        TableFile { path: path.to_owned(), identity, place: Place::Disk }
    }

    /// A table that is not in memory, where there is no folder to look in.
    #[doc(hidden)]
    pub fn absent(identity: Identity) -> TableFile {
        TableFile { place: Place::Nowhere, ..TableFile::named(Path::new(""), identity) }
    }

    /// The table in the file at `path`, whichever it is; or what keeps this program from reading its head.
    #[doc(hidden)]
    pub fn found_at(path: &Path) -> Option<Result<TableFile, Fault>> {
        let bytes = Bytes::map(path).ok()?;
        Some(identify(&bytes).map(|identity| TableFile::at(path, identity)))
    }

    /// A table that is in memory: a `Vec<u8>`, or what `include_bytes!` gives. Its head says what it is for.
    ///
    /// # Errors
    /// If the head is damaged, or is not that of a table that this version knows.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<TableFile, Error> {
        let identity = identify(bytes.as_ref()).map_err(Error::BadBytes)?;
        Ok(TableFile { place: Place::Memory(Held(Arc::new(bytes))), ..TableFile::absent(identity) })
    }

    /// The file; for a table in memory, the name that its file would have.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that holds the file.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    #[doc(hidden)]
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The sort of table.
    pub fn kind(&self) -> TableKind {
        self.identity.kind
    }

    /// The one goal that stands for all that share this table.
    pub fn goal(&self) -> &Position {
        &self.identity.goal
    }

    /// What its distances count.
    pub fn metric(&self) -> Metric {
        self.identity.metric
    }

    /// Which pattern databases it holds, if it is of that kind.
    pub fn patterns(&self) -> Option<&Patterns> {
        (self.kind() == TableKind::Patterns).then_some(&self.identity.patterns)
    }

    /// Whether it is in memory, or something lies under the table's name.
    pub fn exists(&self) -> bool {
        match self.place {
            Place::Disk => self.path.exists(),
            Place::Memory(_) => true,
            Place::Nowhere => false,
        }
    }

    /// Its size, if it is in memory rather than in a file.
    pub fn bytes_in_memory(&self) -> Option<u64> {
        if let Place::Memory(Held(bytes)) = &self.place {
            Some((**bytes).as_ref().len() as u64)
        } else {
            None
        }
    }

    pub(super) fn bytes(&self) -> io::Result<Bytes> {
        match &self.place {
            Place::Disk => Bytes::map(&self.path),
            Place::Memory(held) => Ok(Bytes::Held(held.clone())),
            Place::Nowhere => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// The error for a table that is not there.
    #[doc(hidden)]
    pub fn missing(&self) -> Error {
        Error::MissingTable { table: Box::new(self.clone()) }
    }

    /// The error for a table that no generator can build.
    #[doc(hidden)]
    pub fn cannot_be_built(&self, reason: &str) -> Error {
        Refusal::CannotBuild { table: self.identity.to_string(), reason: reason.to_owned() }.into()
    }

    pub(crate) fn bad(&self, fault: Fault) -> Error {
        match self.place {
            Place::Memory(_) => Error::BadBytes(fault),
            _ => Error::BadTable { table: Box::new(self.clone()), fault },
        }
    }
}

fn identify(bytes: &[u8]) -> Result<Identity, Fault> {
    Identity::of_file(&Metadata::from_file(bytes)?.0)
}
