//! Large zeroed arrays, on huge pages where the system has them.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use slidebase::Error;
use slidebase::internal::Size;

pub(crate) struct Words(MmapMut);

impl Words {
    /// Unlike a `Vec`, this fails with an error rather than an abort.
    pub(crate) fn zeroed(words: usize) -> Result<Words, Error> {
        let map = MmapMut::map_anon(8 * words).map_err(|cause| {
            Error::Resources(format!(
                "the system refused {} more of memory: {cause}",
                Size(8.0 * words as f64)
            ))
        })?;
        // Only advice: small pages give the same result, more slowly.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Words(map))
    }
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
