//! Where a table's bytes come from: a mapped file, or the program's own memory.

use std::fs::File;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use memmap2::Mmap;

/// Bytes that the program was given.
#[derive(Clone)]
pub(super) struct Held(pub(super) Arc<dyn AsRef<[u8]> + Send + Sync>);

// Bytes that are only read cannot be left half changed by a panic.
impl std::panic::UnwindSafe for Held {}
impl std::panic::RefUnwindSafe for Held {}

impl fmt::Debug for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", (*self.0).as_ref().len())
    }
}

#[derive(Debug)]
pub(super) enum Bytes {
    Mapped(Mmap),
    Held(Held),
}

impl Bytes {
    #[expect(unsafe_code, reason = "mapping lets a query start without reading the file")]
    pub(super) fn map(path: &Path) -> io::Result<Bytes> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // SAFETY: sound while nobody changes the file in place. Tables are only ever replaced by renaming,
        // which leaves a mapping intact; `docs/format.md` states this limit to users.
        let map = unsafe { Mmap::map(&File::open(path)?)? };
        // A query reads a few scattered bytes, so reading ahead would only slow a cold start.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok(Bytes::Mapped(map))
    }

    /// Asks the system to read ahead. Advice is only advice: failure changes no result.
    pub(super) fn read_ahead(&self) {
        #[cfg(unix)]
        if let Bytes::Mapped(map) = self {
            let _ = map.advise(memmap2::Advice::Normal);
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Mapped(map) => map,
            Bytes::Held(Held(bytes)) => (**bytes).as_ref(),
        }
    }
}
