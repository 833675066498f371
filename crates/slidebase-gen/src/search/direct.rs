//! Files whose bytes go straight between the disk and the buffers, where that can be done.
//!
//! The system's cache would only cost time, and push out what others have in it. Direct transfers must be
//! aligned, and ours are aligned to 4,096 bytes. A disk that wants more, or takes none, says so only at a
//! transfer; that file then goes through the cache.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Read, Seek, SeekFrom, Write};
use std::path::Path;

pub(super) struct DirectFile {
    pub(super) file: File,
    is_direct: bool,
}

impl DirectFile {
    pub(super) fn open(path: &Path, options: &OpenOptions) -> io::Result<DirectFile> {
        let file = options.open(path)?;
        Ok(DirectFile { is_direct: set_direct(&file, true).is_ok(), file })
    }

    pub(super) fn write_all(&mut self, mut rest: &mut [IoSlice]) -> io::Result<()> {
        IoSlice::advance_slices(&mut rest, 0);
        while !rest.is_empty() {
            match self.transfer(|mut file| file.write_vectored(rest))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                written => IoSlice::advance_slices(&mut rest, written),
            }
        }
        Ok(())
    }

    pub(super) fn read_all(&mut self, offset: u64, mut rest: &mut [IoSliceMut]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        IoSliceMut::advance_slices(&mut rest, 0);
        while !rest.is_empty() {
            match self.transfer(|mut file| file.read_vectored(rest))? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                read => IoSliceMut::advance_slices(&mut rest, read),
            }
        }
        Ok(())
    }

    fn transfer(&mut self, mut call: impl FnMut(&File) -> io::Result<usize>) -> io::Result<usize> {
        loop {
            match call(&self.file) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) if cause.kind() == ErrorKind::InvalidInput && self.is_direct => {
                    set_direct(&self.file, false)?;
                    self.is_direct = false;
                }
                result => return result,
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn set_direct(file: &File, is_direct: bool) -> io::Result<()> {
    use rustix::fs::{OFlags, fcntl_setfl};
    Ok(fcntl_setfl(file, if is_direct { OFlags::DIRECT } else { OFlags::empty() })?)
}

#[cfg(not(target_os = "linux"))]
fn set_direct(_: &File, _: bool) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// To a real disk, these are what 4,096 bytes are to one with larger sectors.
    #[test]
    fn transfers_that_the_disk_finds_unaligned_go_through_the_cache() {
        // The usual temporary folder may be in memory, which takes any alignment.
        let folder = tempfile::tempdir_in(std::env::current_exe().unwrap().parent().unwrap()).unwrap();
        let path = folder.path().join("file");
        let mut file = DirectFile::open(&path, File::options().write(true).create(true)).unwrap();
        file.write_all(&mut [IoSlice::new(b""), IoSlice::new(b"seven"), IoSlice::new(b"teen")]).unwrap();
        let mut file = DirectFile::open(&path, File::options().read(true)).unwrap();
        let mut bytes = [0; 4];
        file.read_all(1, &mut [IoSliceMut::new(&mut bytes)]).unwrap();
        assert_eq!(&bytes, b"even");
        let past_the_end = file.read_all(7, &mut [IoSliceMut::new(&mut bytes)]);
        assert_eq!(past_the_end.unwrap_err().kind(), ErrorKind::UnexpectedEof);
    }
}
