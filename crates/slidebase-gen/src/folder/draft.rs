//! A table's file while it is being written: it gets the table's name only when it is whole.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use slidebase::io_error;
use slidebase::{Error, TableFile};
use tempfile::NamedTempFile;

use super::{sync_file, sync_folder};

const ENDING: &str = ".sldb.part";
/// Where no lock tells whether a draft's writer lives, it is taken for dead after this long without a write.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// Dropping it removes the file.
pub(crate) struct Draft(NamedTempFile);

impl Draft {
    pub(crate) fn create(table: &TableFile) -> Result<Draft, Error> {
        // Created by hand, so that it has the permissions of any other file and not those of a secret one.
        let created =
            tempfile::Builder::new().suffix(ENDING).make_in(table.folder(), |path| File::create_new(path));
        let draft = Draft(created.map_err(io_error("write in", table.folder()))?);
        // Tells `remove_abandoned` that its writer lives, on a file system that has locks.
        let _ = draft.file().lock();
        draft.file().set_len(1).map_err(io_error("write in", table.folder()))?;
        Ok(draft)
    }

    pub(crate) fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Those who have the old table open go on reading that.
    pub(crate) fn rename_to(self, table: &TableFile) -> io::Result<()> {
        sync_file(self.file())?;
        let file = match self.0.persist(table.path()) {
            Err(refused) if cfg!(windows) && table.path().is_file() => {
                replace_mapped(refused.file, table.path())?
            }
            renamed => renamed?,
        };
        let _ = file.unlock();
        sync_folder(table.folder());
        Ok(())
    }

    /// Removes the drafts that killed generators left in `folder`. What cannot go now goes another time.
    pub(crate) fn remove_abandoned(folder: &Path) {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.to_string_lossy().ends_with(ENDING) && is_abandoned(&path).unwrap_or(false) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Windows does not replace a file that a program has mapped, but it does rename one. Under a draft's name,
/// the old table is removed by the first generator that runs after its last reader has ended.
fn replace_mapped(draft: NamedTempFile, table: &Path) -> io::Result<File> {
    let old = draft.path().with_added_extension(&ENDING[1..]);
    fs::rename(table, &old)?;
    let renamed = draft.persist(table);
    let _ = if renamed.is_ok() { fs::remove_file(&old) } else { fs::rename(&old, table) };
    Ok(renamed?)
}

fn is_abandoned(draft: &Path) -> io::Result<bool> {
    let metadata = draft.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    Ok(metadata.is_file()
        && match File::open(draft)?.try_lock_shared() {
            // A draft is empty until its writer has locked it.
            Ok(()) => metadata.len() > 0 || is_old,
            Err(TryLockError::WouldBlock) => false,
            Err(TryLockError::Error(_)) => is_old,
        })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use slidebase::TableKind;
    use slidebase_table::store::Identity;

    use super::*;

    #[test]
    fn only_drafts_without_a_writer_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let identity = Identity::new(TableKind::Full, &"1 2/3 0".parse().unwrap());
        let table = TableFile::named(folder.path(), identity);
        let draft = Draft::create(&table).unwrap();
        draft.file().write_all(b"a table").unwrap();
        fs::write(folder.path().join("killed.sldb.part"), "half a table").unwrap();
        Draft::remove_abandoned(folder.path());
        draft.rename_to(&table).unwrap();
        assert_eq!(fs::read(table.path()).unwrap(), b"a table");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
