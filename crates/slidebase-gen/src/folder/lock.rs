//! The lock through which generators take turns in a folder.
//!
//! It only saves work from being done twice: a table is whole, and scratch is checksummed, whoever else writes.
//! So on a file system that has no locks, the work goes on without one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use same_file::Handle;
use slidebase::Error;
use slidebase::io_error;

/// NFS locks between machines only a regular file that is open for writing, and Windows locks no folder.
const LOCK_FILE: &str = ".lock";
/// How long to wait for a holder that is just removing the file, or the folder.
const OPEN_ATTEMPTS: usize = 50;
const OPEN_PAUSE: Duration = Duration::from_millis(10);

/// The right to write in a folder. The system takes it back when its holder dies.
pub(crate) struct FolderLock {
    file: File,
    path: PathBuf,
}

impl FolderLock {
    /// Creates the folder, and takes its lock. If another has that, it first calls `on_wait`.
    pub(crate) fn take(folder: &Path, on_wait: impl FnOnce()) -> Result<FolderLock, Error> {
        let mut on_wait = Some(on_wait);
        loop {
            let file = open(folder)?;
            let locked = match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    on_wait.take().into_iter().for_each(|tell| tell());
                    file.lock()
                }
                tried => tried.map_err(io::Error::from),
            };
            if let Some(lock) = FolderLock::confirm(folder, file, locked) {
                return Ok(lock);
            }
        }
    }

    /// Takes the lock only if nobody has it.
    pub(crate) fn try_take(folder: &Path) -> Option<FolderLock> {
        let file = open(folder).ok()?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            tried => FolderLock::confirm(folder, file, tried.map_err(io::Error::from)),
        }
    }

    /// A lock follows the file and not its name. Each holder removes the file, so one who waited may now hold
    /// a file that no newcomer can see, and must try again.
    fn confirm(folder: &Path, file: File, locked: io::Result<()>) -> Option<FolderLock> {
        let path = folder.join(LOCK_FILE);
        let is_taken = match locked {
            Ok(()) => {
                let held = file.try_clone().and_then(Handle::from_file);
                match (held, Handle::from_path(&path)) {
                    (Ok(held), Ok(named)) => held == named,
                    // A file system that cannot tell its files apart.
                    (Err(_), Err(_)) => path.exists(),
                    _ => false,
                }
            }
            Err(cause) => !matches!(cause.kind(), ErrorKind::Interrupted | ErrorKind::StaleNetworkFileHandle),
        };
        is_taken.then(|| FolderLock { file, path })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // A file that stays does no harm: the next holder takes it over.
        let _ = fs::remove_file(&self.path);
        // Closing would not be enough, since a process that was forked meanwhile has the file open too.
        let _ = self.file.unlock();
    }
}

fn open(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK_FILE);
    let attempt = || {
        fs::create_dir_all(folder).map_err(|cause| ("create the folder", cause))?;
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        // Another user's file can still be locked, on a local disk.
        opened.or_else(|cause| File::open(&path).map_err(|_| ("write in", cause)))
    };
    let may_pass = |cause: &io::Error| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::AlreadyExists | ErrorKind::StaleNetworkFileHandle => true,
        // So Windows answers for a file that has been removed, while anyone still has it open.
        ErrorKind::PermissionDenied => cfg!(windows),
        _ => false,
    };
    for _ in 1..OPEN_ATTEMPTS {
        match attempt() {
            Ok(file) => return Ok(file),
            Err((_, cause)) if may_pass(&cause) => sleep(OPEN_PAUSE),
            Err(_) => break,
        }
    }
    attempt().map_err(|(action, cause)| io_error(action, folder)(cause))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::mpsc::channel;
    use std::thread;

    use super::*;

    #[test]
    fn holders_take_turns_though_each_removes_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let (folder, is_held) = (root.path().join("scratch"), AtomicBool::new(false));
        let take_turns = || {
            for _ in 0..50 {
                let lock = FolderLock::take(&folder, || ()).unwrap();
                assert!(!is_held.swap(true, SeqCst), "two hold the lock");
                fs::write(folder.join("work"), "").unwrap();
                thread::yield_now();
                fs::remove_file(folder.join("work")).unwrap();
                is_held.store(false, SeqCst);
                drop(lock);
                let _ = fs::remove_dir(&folder);
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(take_turns))));
        assert!(FolderLock::try_take(&folder).is_some());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    /// A forked child has just such a copy.
    #[test]
    fn a_copy_of_the_holders_file_keeps_nobody_waiting() {
        let folder = tempfile::tempdir().unwrap();
        let lock = FolderLock::take(folder.path(), || ()).unwrap();
        let copy = lock.file.try_clone().unwrap();
        assert!(FolderLock::try_take(folder.path()).is_none());
        let (tell, told) = channel();
        let path = folder.path().to_owned();
        let waiter = thread::spawn(move || FolderLock::take(&path, || tell.send(()).unwrap()).map(drop));
        told.recv().unwrap();
        drop(lock);
        // Windows has no fork, and may keep a removed file's name for as long as the file is open.
        let _copy = cfg!(unix).then_some(copy);
        waiter.join().unwrap().unwrap();
    }
}
