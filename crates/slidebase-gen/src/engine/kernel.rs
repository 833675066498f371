//! One level's work on one run of slots. Everything is inlined into each instruction set's entry point.

use prefetch_index::prefetch_index;
use slidebase::internal::Lift;

use super::program::{Programs, Twist};
use super::space::{PageMap, Space};

/// What all the tasks of a level read.
pub(super) struct Level<'a> {
    pub(super) space: &'a Space,
    pub(super) colour: usize,
    /// The Gray code of half this level's distance.
    pub(super) code: u16,
    pub(super) page_map: &'a PageMap,
    pub(super) programs: &'a Programs,
    pub(super) source: &'a [u64],
    pub(super) source_changed: &'a [bool],
}

/// What one task writes.
pub(super) struct Task<'a> {
    pub(super) first_slot: usize,
    pub(super) reached: &'a mut [u64],
    pub(super) counts: &'a mut [u16],
    pub(super) changed: &'a mut [bool],
    pub(super) codes: &'a mut [u16],
    pub(super) directions: Vec<&'a mut [u64]>,
    pub(super) distances: Vec<&'a mut [u64]>,
}

/// One source page to merge into one of the task's slots.
#[derive(Clone, Copy)]
struct Pull {
    slot: u32,
    /// The slot's page in the task's planes, or `NOT_RECORDED`.
    recorded: u32,
    source: u32,
    lift: Lift,
    direction: u8,
    /// Whether all the slot's edges are pulled. They then give all that it held, so it need not be read.
    is_whole: bool,
}

const NOT_RECORDED: u32 = u32::MAX;
/// How far ahead pages are asked for: far enough for memory to answer in time.
const PREFETCH_WORDS: usize = 1024;
/// Sets larger than this are gone from the cache by the next level, so they are written around it.
const CACHED_WORDS: usize = 1 << 22;

/// Returns the number of arrangements newly reached. `twist` permutes a word's bits, and `stream` copies
/// whole cache lines that will not be read soon.
#[inline(always)]
pub(super) fn pull(
    level: &Level,
    task: Task,
    twist: impl Fn(&Twist, u64) -> u64,
    stream: impl Fn(&mut [u64], &[u64]),
) -> u64 {
    let pulls = plan(level, &task);
    task.changed.fill(false);
    // With the page's size a constant, every loop over it is unrolled into whole vectors.
    match level.space.page_words() {
        1 => run::<1>(level, task, &pulls, twist, stream),
        6 => run::<6>(level, task, &pulls, twist, stream),
        42 => run::<42>(level, task, &pulls, twist, stream),
        _ => run::<336>(level, task, &pulls, twist, stream),
    }
}

/// Lists the pulls that can bring something new: into a page that is not full, from one that has changed.
#[inline(always)]
fn plan(level: &Level, task: &Task) -> Vec<Pull> {
    let (space, colour) = (level.space, level.colour);
    let (nodes, source_nodes, page_len) = (space.nodes(colour), space.nodes(1 - colour), space.page_len());
    let (mut page, mut node) = (task.first_slot / nodes, task.first_slot % nodes);
    let (mut pulls, mut next_recorded) = (Vec::with_capacity(4 * task.counts.len()), 0);
    for (slot, &count) in (0..).zip(task.counts.iter()) {
        let is_recorded = node < space.recorded(colour);
        let recorded = if is_recorded { next_recorded } else { NOT_RECORDED };
        next_recorded += u32::from(is_recorded);
        let first = pulls.len();
        if usize::from(count) < page_len {
            for (direction, edge) in space.edges(colour, node).iter().enumerate() {
                let (source_page, lift) = level.page_map.follow(edge.lift, page);
                let source = source_page * source_nodes + edge.to as usize;
                if level.source_changed[source] {
                    pulls.push(Pull {
                        slot,
                        recorded,
                        source: source as u32,
                        lift,
                        direction: direction as u8,
                        is_whole: false,
                    });
                }
            }
        }
        let is_whole = !is_recorded && pulls.len() - first == space.edges(colour, node).len();
        pulls[first..].iter_mut().for_each(|pull| pull.is_whole = is_whole);
        (page, node) = if node + 1 == nodes { (page + 1, 0) } else { (page, node + 1) };
    }
    pulls
}

#[inline(always)]
fn run<const WORDS: usize>(
    level: &Level,
    task: Task,
    pulls: &[Pull],
    twist: impl Fn(&Twist, u64) -> u64,
    stream: impl Fn(&mut [u64], &[u64]),
) -> u64 {
    let Task { reached, counts, changed, codes, mut directions, mut distances, .. } = task;
    let (sources, targets) = (level.source.as_chunks::<WORDS>().0, reached.as_chunks_mut::<WORDS>().0);
    let mut ahead = pulls.iter().skip((PREFETCH_WORDS / WORDS).clamp(1, 16));
    let (mut page, mut scratch) = (Aligned([0; WORDS]), Aligned([0; WORDS]));
    let (page, scratch) = (&mut page.0, &mut scratch.0);
    let (mut new, ranks) = (0, (1u64 << level.space.page_len().min(60)) - 1);
    for pulls in pulls.chunk_by(|a, b| a.slot == b.slot) {
        let Pull { slot, recorded, is_whole, .. } = pulls[0];
        let (slot, is_recorded) = (slot as usize, recorded != NOT_RECORDED);
        if !is_whole {
            *page = targets[slot];
        }
        // Spares a pass that would only clear the page.
        let mut keep = if is_whole { 0 } else { u64::MAX };
        for pull in pulls {
            let later = ahead.next().unwrap_or(pull);
            let mut moved = &sources[pull.source as usize];
            if pull.lift != Lift::NONE {
                let program = level.programs.of(pull.lift);
                for (word, &source) in scratch.iter_mut().zip(&program.sources[..WORDS]) {
                    *word = moved[usize::from(source).min(WORDS - 1)];
                }
                for &(word, number) in &program.twisted {
                    let word = &mut scratch[usize::from(word)];
                    *word = twist(&level.programs.twists[usize::from(number)], *word);
                }
                moved = scratch;
            }
            for (bit, plane) in directions.iter_mut().enumerate() {
                if is_recorded && pull.direction >> bit & 1 == 1 {
                    let plane = &mut plane.as_chunks_mut::<WORDS>().0[recorded as usize];
                    plane
                        .iter_mut()
                        .zip(moved.iter().zip(&*page))
                        .for_each(|(plane, (moved, page))| *plane |= moved & !page);
                }
            }
            // One line asked for with each line merged keeps memory busy without flooding it.
            for (line, (page, moved)) in page.chunks_mut(8).zip(moved.chunks(8)).enumerate() {
                prefetch_index(level.source, later.source as usize * WORDS + 8 * line);
                if !later.is_whole {
                    prefetch_index(targets.as_flattened(), later.slot as usize * WORDS + 8 * line);
                }
                page.iter_mut().zip(moved).for_each(|(page, moved)| *page = *page & keep | moved);
            }
            keep = u64::MAX;
        }
        let count = page.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        let gained = count - u64::from(std::mem::replace(&mut counts[slot], count as u16));
        if gained == 0 {
            continue;
        }
        (changed[slot], new) = (true, new + gained);
        let target = &mut targets[slot];
        if is_recorded {
            // What was not yet reached moves on to this level's code, and the new bits will stay there.
            let flips = std::mem::replace(&mut codes[slot], level.code) ^ level.code;
            for (_, plane) in distances.iter_mut().enumerate().filter(|(bit, _)| flips >> bit & 1 == 1) {
                let plane = &mut plane.as_chunks_mut::<WORDS>().0[recorded as usize];
                plane.iter_mut().zip(&*target).for_each(|(plane, reached)| *plane ^= !reached & ranks);
            }
        }
        if is_whole && WORDS.is_multiple_of(8) && level.source.len() > CACHED_WORDS {
            stream(target, page);
        } else {
            *target = *page;
        }
    }
    new
}

/// Keeps vectors from straddling cache lines.
#[repr(align(64))]
struct Aligned<T>(T);
