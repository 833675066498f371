//! Writing a table so that it is absent or complete, whenever the process dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};

use rayon::prelude::*;
use slidebase::internal::io_error;
use slidebase::{Error, TableFile};
use slidebase_table::store::format::{BLOCK_LEN, Metadata, block_checksum, file_len};

use crate::engine::refused;
use crate::resources::{check_disk, check_file_size};
use crate::run::{Phase, Run};

const PART: &str = ".sldb.part";
/// Aligned writes of this size let Linux cache the file in huge pages, which makes look-ups faster.
const CHUNK_LEN: u64 = 2 << 20;

/// The right to write in a folder of tables. The system takes it back when its holder dies.
pub(crate) struct FolderLock {
    _unlocked_by_closing: File,
}

impl FolderLock {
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
        let in_file = |_| File::create(folder.join(".lock")).and_then(lock);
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
    file: File,
    path: PathBuf,
}

impl Draft {
    pub(crate) fn create(table: &TableFile) -> Result<Draft, Error> {
        let path = table.path().with_extension(&PART[1..]);
        let file = unnamed::create(table.folder()).map_or_else(|| File::create(&path), Ok);
        Ok(Draft { file: file.map_err(io_error("write in", table.folder()))?, path })
    }

    fn rename_to(self, table: &TableFile) -> io::Result<()> {
        self.file.sync_all()?;
        if !self.path.exists() {
            unnamed::name(&self.file, &self.path)?;
        }
        fs::rename(&self.path, table.path())?;
        sync_folder(table.folder());
        Ok(())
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

impl Drop for Draft {
    fn drop(&mut self) {
        // Usually there is nothing left to remove; and what cannot be removed now goes in the next run.
        let _ = fs::remove_file(&self.path);
    }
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

/// Writes the table and puts it under its name. `fill` gives the body's bytes from an offset on.
pub(crate) fn publish(
    table: &TableFile,
    metadata: &Metadata,
    fill: &(dyn Fn(u64, &mut [u8]) + Sync),
    run: &Run,
) -> Result<(), Error> {
    let head = metadata.to_head();
    let len = file_len(head.len(), metadata.body_len);
    if let Some(bytes) = run.bytes {
        let mut zeros = Vec::new();
        zeros.try_reserve_exact(len.try_into().unwrap_or(usize::MAX)).map_err(|cause| refused(len, cause))?;
        zeros.resize(len as usize, 0);
        *lock(bytes) = zeros;
        let write_at = |offset: u64, part: &[u8]| {
            lock(bytes)[offset as usize..][..part.len()].copy_from_slice(part);
            Ok(())
        };
        let progress = |share| run.report(Phase::Writing, share);
        return write(&write_at, &head, metadata.body_len, fill, &progress)
            .map_err(io_error("write", table.path()));
    }
    check_room(table, len as f64)?;
    let draft = Draft::create(table)?;
    let written = std::thread::scope(|scope| {
        // Syncing all along lets the disk work while the entries are still being made.
        let (wake, woken) = mpsc::sync_channel::<()>(1);
        let file = &draft.file;
        let syncer = std::thread::Builder::new()
            .spawn_scoped(scope, move || woken.iter().try_for_each(|()| file.sync_data()))?;
        let file = Mutex::new(file);
        let write_at = |offset: u64, bytes: &[u8]| {
            let mut file = lock(&file);
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(bytes)
        };
        write(&write_at, &head, metadata.body_len, fill, &move |share| {
            run.report(Phase::Writing, share);
            let _ = wake.try_send(());
        })?;
        syncer.join().expect("syncing does not panic")
    });
    written.and_then(|()| draft.rename_to(table)).map_err(io_error("write", table.path()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write(
    write_at: &(dyn Fn(u64, &[u8]) -> io::Result<()> + Sync),
    head: &[u8],
    body_len: u64,
    fill: &(dyn Fn(u64, &mut [u8]) + Sync),
    progress: &(dyn Fn(f64) + Sync),
) -> io::Result<()> {
    let end = head.len() as u64 + body_len;
    let (chunks, done) = (end.div_ceil(CHUNK_LEN), AtomicUsize::new(0));
    let write_chunk = |bytes: &mut Vec<u8>, chunk: u64| {
        let start = chunk * CHUNK_LEN;
        bytes.resize((end - start).min(CHUNK_LEN) as usize, 0);
        // The head is shorter than a chunk, and a whole number of blocks.
        let (front, body) = bytes.split_at_mut(if chunk == 0 { head.len() } else { 0 });
        front.copy_from_slice(&head[..front.len()]);
        fill(start.saturating_sub(head.len() as u64), body);
        let checksums: Vec<u8> =
            body.chunks(BLOCK_LEN).flat_map(|block| block_checksum(head, block).to_le_bytes()).collect();
        write_at(start, bytes)?;
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / chunks as f64);
        Ok((chunk, checksums))
    };
    // Handed out in order, so that the file is laid down front to back.
    let mut checksums =
        (0..chunks).par_bridge().map_init(Vec::new, write_chunk).collect::<io::Result<Vec<_>>>()?;
    checksums.sort_unstable();
    write_at(end, &checksums.into_iter().flat_map(|(_, checksums)| checksums).collect::<Vec<u8>>())
}
