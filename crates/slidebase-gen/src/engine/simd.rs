//! The instruction sets that the kernel is compiled for, chosen when the program runs.

use super::kernel::{self, Beyond, Task};
use super::pool::Buffer;

/// An instruction set that this processor has: only [`Simd::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Sets of arrangements, each with what it adds to their entries.
pub(crate) type Weighted<'a> = [(&'a [u64], u16)];

impl Simd {
    /// The portable one first and the fastest last.
    pub(crate) fn available() -> Vec<Simd> {
        let kinds = std::iter::once(Kind::Portable);
        #[cfg(target_arch = "x86_64")]
        let kinds = kinds
            .chain(x86::has_avx2().then_some(Kind::Avx2))
            .chain(x86::has_avx512().then_some(Kind::Avx512));
        kinds.map(Simd).collect()
    }

    pub(crate) fn name(self) -> &'static str {
        ["portable", "AVX2", "AVX-512"][self.0 as usize]
    }

    pub(super) fn is_portable(self) -> bool {
        matches!(self.0, Kind::Portable)
    }

    /// As [`kernel::run`].
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "see docs/performance.md for the gain"))]
    pub(super) fn pull(self, task: Task, spare: &mut [Buffer]) -> Beyond {
        let swizzles = &task.programs.swizzles;
        match self.0 {
            Kind::Portable => kernel::run(task, spare, |number| swizzles.portable(number)),
            // SAFETY: `available` found every feature that this function enables.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { x86::pull_avx2(task, spare) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { x86::pull_avx512(task, spare) },
        }
    }

    /// Turns bit planes into entries of `entry_len` bytes: each is the sum of the weights of its sets.
    /// `firsts` says where each word's entries go, rising. A word writes 64, and the next covers its spare
    /// ones.
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "one masked add does 64 entries"))]
    pub(crate) fn weigh(
        self,
        sets: &Weighted,
        firsts: impl Iterator<Item = usize>,
        entry_len: usize,
        entries: &mut [u8],
    ) {
        match (self.0, entry_len) {
            // SAFETY: `available` found every feature that this function enables.
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, 1) => unsafe { x86::weigh_avx512(sets, firsts, entries) },
            (_, 1) => weigh::<8>(sets, firsts, entries),
            _ => weigh::<4>(sets, firsts, entries),
        }
    }
}

/// Adds `LANES` entries at a time in one `u64`; no entry overflows, so none disturbs the next.
fn weigh<const LANES: usize>(sets: &Weighted, firsts: impl Iterator<Item = usize>, entries: &mut [u8]) {
    let spread = const {
        let mut spread = [0u64; 256];
        let mut at = 0;
        while at < 256 * LANES {
            let (bits, lane) = (at / LANES, at % LANES);
            spread[bits] |= (bits as u64 >> lane & 1) << (64 / LANES * lane);
            at += 1;
        }
        spread
    };
    for (word, first) in firsts.enumerate() {
        let mut sums = [0u64; 16];
        for &(set, weight) in sets {
            for (part, sum) in sums[..64 / LANES].iter_mut().enumerate() {
                *sum +=
                    spread[(set[word] >> (LANES * part)) as usize & ((1 << LANES) - 1)] * u64::from(weight);
            }
        }
        let entries = entries[first * 8 / LANES..].as_chunks_mut().0;
        entries.iter_mut().zip(&sums[..64 / LANES]).for_each(|(entries, sum)| *entries = sum.to_le_bytes());
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Beyond, Buffer, Task, Weighted, kernel};

    pub(super) fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
    }

    pub(super) fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn pull_avx2(task: Task, spare: &mut [Buffer]) -> Beyond {
        let swizzles = &task.programs.swizzles;
        // Each byte lane fetches the byte with its source bit and tests it; the signs are the result.
        kernel::run(task, spare, |number| {
            let [low, high]: [__m256i; 2] = cast(swizzles.get(number).0);
            let low_three = _mm256_set1_epi8(7);
            let powers = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
            let byte_and_bit = |sources| {
                let byte = _mm256_and_si256(_mm256_srli_epi16::<3>(sources), low_three);
                (byte, _mm256_shuffle_epi8(powers, _mm256_and_si256(sources, low_three)))
            };
            let (low, high) = (byte_and_bit(low), byte_and_bit(high));
            move |word: u64| {
                let word = _mm256_set1_epi64x(word as i64);
                let half = |(byte, bit)| {
                    let picked = _mm256_and_si256(_mm256_shuffle_epi8(word, byte), bit);
                    u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(picked, bit)) as u32)
                };
                half(low) | half(high) << 32
            }
        })
    }

    #[target_feature(enable = "avx2,popcnt,avx512bw,avx512vl,avx512bitalg,avx512vpopcntdq")]
    pub(super) fn pull_avx512(task: Task, spare: &mut [Buffer]) -> Beyond {
        let swizzles = &task.programs.swizzles;
        kernel::run(task, spare, |number| {
            let sources: __m512i = cast(swizzles.get(number).0);
            move |word: u64| _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64(word as i64), sources)
        })
    }

    #[target_feature(enable = "avx512bw")]
    pub(super) fn weigh_avx512(sets: &Weighted, firsts: impl Iterator<Item = usize>, entries: &mut [u8]) {
        for (word, first) in firsts.enumerate() {
            let mut sum = _mm512_setzero_si512();
            for &(set, weight) in sets {
                sum = _mm512_mask_add_epi8(sum, set[word], sum, _mm512_set1_epi8(weight as i8));
            }
            entries[first..][..64].copy_from_slice(&cast::<_, [u8; 64]>(sum));
        }
    }
}
