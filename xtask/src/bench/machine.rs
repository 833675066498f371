//! The limits that the other figures run into.

use std::hint::black_box;

use anyhow::Result;
use memmap2::MmapMut;
use rayon::prelude::*;
use slidebase::every_core;
use sysinfo::{CpuRefreshKind, System};

use super::rig::{median_time, row, time};

const WORDS: usize = 1 << 26;

pub fn run() -> Result<()> {
    let mut system = System::new()?;
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    row("cores", every_core(), system.cpus().first().map_or("", |cpu| cpu.brand()));

    let mut map = MmapMut::map_anon(8 * WORDS)?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    let words: &mut [u64] = bytemuck::cast_slice_mut(&mut map);
    // A congruential generator of full period makes one cycle through all the words, in no useful order.
    for (at, word) in (0u64..).zip(words.iter_mut()) {
        *word =
            at.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407) % WORDS as u64;
    }
    let words = &*words;
    let hops = 1_000_000;
    let mut at = 0;
    let chase = || {
        at = (0..hops).fold(at, |at, _| words[at as usize]);
        Ok(black_box(at))
    };
    row("a cache miss", time(median_time(3, chase)?.0 / f64::from(hops)), "one after another, in 537 MB");

    let sum = |words: &[u64]| black_box(words).iter().fold(0, |all, word| all | word);
    let (one, _) = median_time(5, || Ok(black_box(sum(words))))?;
    let (all, _) = median_time(5, || Ok(black_box(words.par_chunks(1 << 20).map(sum).max())))?;
    let speed = |seconds: f64| format!("{:.1} GB/s", 8e-9 * WORDS as f64 / seconds);
    row("reading memory, one core", speed(one), "");
    row("reading memory, every core", speed(all), "");
    Ok(())
}
