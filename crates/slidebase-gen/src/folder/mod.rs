//! Writing in a folder that other processes may write in too, on any file system, and whenever a process dies.

mod draft;
mod lock;

use std::fs::File;
use std::io;
use std::path::Path;

use slidebase::{Error, TableFile};

use crate::resources::{check_disk, check_file_size};
pub(crate) use draft::Draft;
pub(crate) use lock::FolderLock;

/// Makes a file's bytes outlast a power cut, as far as its file system can. A failure to write is an error.
pub(crate) fn sync_file(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    // On macOS that asks the drive to empty its cache, which shares refuse. They do take the plain call.
    #[cfg(unix)]
    let synced = {
        use rustix::io::Errno;
        let is_not_offered = |cause: &io::Error| {
            let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::INVAL, Errno::NOTTY];
            Errno::from_io_error(cause).is_some_and(|errno| refusals.contains(&errno))
        };
        synced
            .or_else(|cause| if is_not_offered(&cause) { Ok(rustix::fs::fsync(file)?) } else { Err(cause) })
            .or_else(|cause| if is_not_offered(&cause) { Ok(()) } else { Err(cause) })
    };
    synced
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
