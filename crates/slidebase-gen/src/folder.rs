//! A folder's lock, and files that appear in it whole or not at all, whenever the process dies.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use slidebase::internal::io_error;
use slidebase::{Error, TableFile};

use crate::resources::{check_disk, check_file_size};

const PART: &str = ".sldb.part";

/// The right to write in a folder. The system takes it back when its holder dies.
pub(crate) struct FolderLock {
    _unlocked_by_closing: File,
}

impl FolderLock {
    /// What is locked where the folder itself cannot be.
    pub(crate) const FILE: &str = ".lock";

    /// Waits for any other generator, and then removes what killed ones left behind.
    pub(crate) fn take(folder: &Path, on_wait: impl Fn()) -> Result<FolderLock, Error> {
        fs::create_dir_all(folder).map_err(io_error("create the folder", folder))?;
        let lock = |file: File| match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::Error(cause)) => Err(cause),
            Err(TryLockError::WouldBlock) => {
                on_wait();
                file.lock().map(|()| file)
            }
        };
        // Locking the folder itself leaves nothing in it, but Windows and some network disks refuse.
        let in_file = |_| File::create(folder.join(FolderLock::FILE)).and_then(lock);
        let file = File::open(folder).and_then(lock).or_else(in_file).map_err(io_error("lock", folder))?;
        for entry in fs::read_dir(folder).map_err(io_error("list", folder))?.flatten() {
            if entry.file_name().to_string_lossy().ends_with(PART) {
                fs::remove_file(entry.path()).map_err(io_error("remove", &entry.path()))?;
            }
        }
        Ok(FolderLock { _unlocked_by_closing: file })
    }
}

/// A file that is not yet the table. Dropping it removes it.
pub(crate) struct Draft {
    pub(crate) file: File,
    path: PathBuf,
}

impl Draft {
    pub(crate) fn create(table: &TableFile) -> Result<Draft, Error> {
        let path = table.path().with_extension(&PART[1..]);
        let file = unnamed::create(table.folder()).map_or_else(|| File::create(&path), Ok);
        Ok(Draft { file: file.map_err(io_error("write in", table.folder()))?, path })
    }

    pub(crate) fn rename_to(self, table: &TableFile) -> io::Result<()> {
        self.file.sync_all()?;
        if !self.path.exists() {
            unnamed::name(&self.file, &self.path)?;
        }
        fs::rename(&self.path, table.path())?;
        sync_folder(table.folder());
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // Usually there is nothing left to remove; and what cannot be removed now goes in the next run.
        let _ = fs::remove_file(&self.path);
    }
}

/// Makes a folder's names outlast a power cut, where that can be done. Windows and some file systems
/// refuse, and the files are whole and in place all the same.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Refuses a table of `len` bytes that there is no room for.
pub(crate) fn check_room(table: &TableFile, len: f64) -> Result<(), Error> {
    let name = table.path().display().to_string();
    check_disk(&name, table.folder(), len)?;
    check_file_size(&name, len)
}

/// On Linux a draft has no name until it is whole, so not even a kill leaves it behind.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let can_name = Path::new("/proc/self/fd").exists();
        can_name.then(|| rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok().map(File::from))?
    }

    pub(super) fn name(file: &File, path: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn name(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }
}
