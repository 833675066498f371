//! A task, one arrangement at a time: for the first levels, which set only a few bits in each page.
//!
//! It makes the same pulls in the same order as the kernel, so it sets the same bits.

use prefetch_index::prefetch_index;
use slidebase_table::index::Lift;

use super::plan::{Level, Mark, Pull, Task};

/// Following one listed arrangement costs as much as pulling this many words.
const WORDS_PER_ARRIVAL: u64 = 24;
/// The longest list that is worth its memory.
const MAX_ARRIVALS: u64 = 1 << 22;
/// Enough cache misses at once to keep memory busy.
const PREFETCH_ARRIVALS: usize = 24;

/// About the most that the lists take beside sets of `set_bytes`: the longest that is followed, which
/// depends on one colour's words, and the next, which is up to three times as long.
pub(crate) fn list_bytes(set_bytes: f64) -> f64 {
    let followed = (set_bytes / 2.0 / 8.0 / WORDS_PER_ARRIVAL as f64).min(MAX_ARRIVALS as f64);
    4.0 * followed * size_of::<Arrival>() as f64
}

/// An arrangement that a level reached.
#[derive(Clone, Copy)]
struct Arrival {
    word: u16,
    bit: u8,
    /// The edge that it came by.
    direction: u8,
}

/// A bit of a task's sets that one of its pulls leads to.
#[derive(Clone, Copy, Default)]
struct Candidate {
    word: u32,
    pull: u16,
    bit: u8,
}

/// What one task's last level reached, slot by slot.
#[derive(Default)]
pub(super) struct Frontier {
    /// Where each slot's arrivals begin, and the last one's end.
    starts: Vec<u32>,
    arrivals: Vec<Arrival>,
}

impl Frontier {
    /// One bit of the task's `slot`, which came by no edge.
    pub(super) fn of_goal(slot: usize, word: usize, bit: usize) -> Frontier {
        let goal = Arrival { word: word as u16, bit: bit as u8, direction: u8::MAX };
        Frontier { starts: (0..=slot + 1).map(|at| u32::from(at > slot)).collect(), arrivals: vec![goal] }
    }

    /// Whether following `arrivals` one by one is cheaper than pulling the `words` of the pages that they lie in.
    pub(super) fn pays(arrivals: u64, words: usize) -> bool {
        arrivals <= MAX_ARRIVALS && arrivals * WORDS_PER_ARRIVAL <= words as u64
    }

    /// Does the task from the other side's frontiers, lists what it reaches, and returns how many that is.
    pub(super) fn advance(&mut self, level: &Level, mut task: Task, sources: &[Frontier]) -> u64 {
        let (pulls, words) = (task.plan(level, 0), level.space.page_words());
        let candidates = candidates(level, &pulls, sources);
        self.starts.clear();
        self.arrivals.clear();
        for (at, &Candidate { word, pull, bit: number }) in candidates.iter().enumerate() {
            if let Some(later) = candidates.get(at + PREFETCH_ARRIVALS) {
                prefetch_index(&*task.reached, later.word as usize);
            }
            let (reached, bit) = (&mut task.reached[word as usize], 1 << number);
            if *reached & bit != 0 {
                continue;
            }
            *reached |= bit;
            let Pull { slot, recorded, direction, .. } = pulls[usize::from(pull)];
            let (slot, word) = (usize::from(slot), word as usize - usize::from(slot) * words);
            (task.counts[slot], task.marks[slot]) = (task.counts[slot] + 1, Mark::Changed);
            self.starts.resize(slot + 1, self.arrivals.len() as u32);
            self.arrivals.push(Arrival { word: word as u16, bit: number, direction });
            if let Some(page) = recorded {
                // No page has been pulled whole yet, so what is unreached is clear in every plane.
                let word = usize::from(page) * words + word;
                record(&mut task.directions, direction.into(), word, bit);
                record(&mut task.distances, level.code, word, bit);
            }
        }
        self.starts.push(self.arrivals.len() as u32);
        self.arrivals.len() as u64
    }

    /// The slot must have changed.
    fn of(&self, slot: usize) -> &[Arrival] {
        &self.arrivals[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}

/// Where each pull takes its source's arrivals, but for those that would only step back.
fn candidates(level: &Level, pulls: &[Pull], sources: &[Frontier]) -> Vec<Candidate> {
    let (programs, words, slots) = (level.programs, level.space.page_words(), level.space.task_slots());
    // A task has a power of two of slots: the high bits of a slot pick its task, and the low ones its place.
    let arrivals =
        |pull: &Pull| sources[pull.source as usize >> slots.ilog2()].of(pull.source as usize & (slots - 1));
    let lists: Vec<&[Arrival]> = pulls.iter().map(arrivals).inspect(|list| prefetch_index(list, 0)).collect();
    let (mut candidates, mut len) =
        (vec![Candidate::default(); lists.iter().map(|list| list.len()).sum()], 0);
    for ((number, pull), list) in (0..).zip(pulls).zip(lists) {
        // A program says where each bit comes from, so the opposite lift's says where it goes.
        let program = programs.of(Lift::new(pull.lift.to, pull.lift.from));
        let first_word = u32::from(pull.slot) * words as u32;
        let back = level.space.way_back(level.colour, pull.node as usize, pull.direction.into());
        for arrival in list {
            let (word, twist) = program.words[usize::from(arrival.word)];
            let bit = programs.twists[usize::from(twist)].sources[usize::from(arrival.bit)];
            candidates[len] = Candidate { word: first_word + u32::from(word), pull: number, bit };
            len += usize::from(Some(arrival.direction.into()) != back);
        }
    }
    candidates.truncate(len);
    candidates
}

/// Sets `bit` in the plane of each bit that `number` has.
fn record(planes: &mut [&mut [u64]], number: u16, word: usize, bit: u64) {
    let wanted = planes.iter_mut().enumerate().filter(|(digit, _)| number >> digit & 1 == 1);
    wanted.for_each(|(_, plane)| plane[word] |= bit);
}
