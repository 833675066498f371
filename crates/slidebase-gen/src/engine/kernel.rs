//! One level's work on one run of slots. Everything is inlined into each instruction set's entry point.

use prefetch_index::prefetch_index;
use slidebase::internal::Lift;

use super::program::{Programs, Twist};
use super::space::{PageMap, Space};

/// What all the tasks of a level read.
pub(super) struct Level<'a> {
    pub(super) space: &'a Space,
    pub(super) colour: usize,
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
    pub(super) directions: Vec<&'a mut [u64]>,
    /// The planes of the bits that are set in this level's half distance.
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
}

const NOT_RECORDED: u32 = u32::MAX;

/// Returns the number of arrangements newly reached.
#[inline(always)]
pub(super) fn pull(level: &Level, task: Task, twist: impl Fn(&Twist, u64) -> u64) -> u64 {
    let pulls = plan(level, &task);
    task.changed.fill(false);
    // With the page's size a constant, every loop over it is unrolled into whole vectors.
    match level.space.page_words() {
        1 => run::<1>(level, task, &pulls, twist),
        6 => run::<6>(level, task, &pulls, twist),
        42 => run::<42>(level, task, &pulls, twist),
        _ => run::<336>(level, task, &pulls, twist),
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
                    });
                }
            }
        }
        (page, node) = if node + 1 == nodes { (page + 1, 0) } else { (page, node + 1) };
    }
    pulls
}

#[inline(always)]
fn run<const WORDS: usize>(
    level: &Level,
    mut task: Task,
    pulls: &[Pull],
    twist: impl Fn(&Twist, u64) -> u64,
) -> u64 {
    let sources = level.source.as_chunks::<WORDS>().0;
    let targets = task.reached.as_chunks_mut::<WORDS>().0;
    // Far enough ahead for memory to answer in time.
    let mut ahead = pulls.iter().skip((128 / WORDS).clamp(1, 16));
    let (mut before, mut scratch) = ([0; WORDS], [0; WORDS]);
    let mut new = 0;
    for pulls in pulls.chunk_by(|a, b| a.slot == b.slot) {
        let (slot, recorded) = (pulls[0].slot as usize, pulls[0].recorded as usize);
        let is_recorded = pulls[0].recorded != NOT_RECORDED;
        let target = &mut targets[slot];
        if is_recorded {
            before = *target;
        }
        for pull in pulls {
            if let Some(later) = ahead.next() {
                (0..WORDS)
                    .step_by(8)
                    .for_each(|word| prefetch_index(level.source, later.source as usize * WORDS + word));
            }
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
                moved = &scratch;
            }
            for (bit, plane) in task.directions.iter_mut().enumerate() {
                if is_recorded && pull.direction >> bit & 1 == 1 {
                    add_difference(&mut plane.as_chunks_mut().0[recorded], moved, target);
                }
            }
            target.iter_mut().zip(moved).for_each(|(target, moved)| *target |= moved);
        }
        let count = target.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        let gained = count - u64::from(std::mem::replace(&mut task.counts[slot], count as u16));
        task.changed[slot] = gained > 0;
        new += gained;
        if is_recorded && gained > 0 {
            for plane in &mut task.distances {
                add_difference(&mut plane.as_chunks_mut().0[recorded], target, &before);
            }
        }
    }
    new
}

/// Adds to `plane` what is in `set` and not in `except`.
#[inline(always)]
fn add_difference<const WORDS: usize>(plane: &mut [u64; WORDS], set: &[u64; WORDS], except: &[u64; WORDS]) {
    for ((plane, set), except) in plane.iter_mut().zip(set).zip(except) {
        *plane |= set & !except;
    }
}
