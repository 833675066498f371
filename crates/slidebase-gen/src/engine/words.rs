//! Large zeroed arrays, on huge pages where the system has them.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use slidebase::Error;
use slidebase::Size;

#[cfg(not(target_family = "wasm"))]
pub(crate) struct Words(memmap2::MmapMut);
#[cfg(target_family = "wasm")]
pub(crate) struct Words(Vec<u64>);

impl Words {
    /// Unlike `vec!`, this fails with an error rather than an abort.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn zeroed(words: usize) -> Result<Words, Error> {
        let map = memmap2::MmapMut::map_anon(8 * words).map_err(|cause| refused(8 * words as u64, cause))?;
        // Only advice: small pages give the same result, more slowly.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Words(map))
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn zeroed(words: usize) -> Result<Words, Error> {
        let mut zeros = Vec::new();
        zeros.try_reserve_exact(words).map_err(|cause| refused(8 * words as u64, cause))?;
        zeros.resize(words, 0);
        Ok(Words(zeros))
    }
}

/// The error for an allocation that failed.
pub(crate) fn refused(bytes: u64, cause: impl Display) -> Error {
    Error::Resources(format!("the system refused {} more of memory: {cause}", Size(bytes as f64)))
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
