//! What a lift does within a chapter: it takes each page to a page, and there it copies most words and
//! *twists* the bits of the rest.
//!
//! A lift moves a tile's digit as it moves a place, and leaves a smaller lift for the tiles below. Take
//! the lift from place 1 to place 3, with six tiles, so that tile 5's digit picks the word:
//!
//! ```text
//! word                   0        1      2       3       4        5
//! its neighbours' word   0        3      1       2       4        5
//! lift left for bits     0 to 2   none   1 to 2  1 to 2  1 to 3   1 to 3
//! ```
//!
//! In word 1 the lifted tile is tile 5 itself, so the others keep their order and the word is copied.

use std::collections::BTreeMap;
use std::ops::Range;

use slidebase_table::index::{Lift, WORD_TILES, rank_count};

use super::set::Address;
use super::sizes::{PAGE_TILES, Sizes};

/// One permutation of a word's bits, in the form that each kind of processor wants.
#[repr(C, align(64))]
pub(super) struct Twist {
    /// Bit i of the result is bit `sources[i]` of the word. Spare bits take bit 63, which is never set.
    pub(super) sources: [u8; 64],
    /// The same, as the byte and the bit within it.
    pub(super) source_bytes: [u8; 64],
    pub(super) source_bits: [u8; 64],
    /// What each value of each byte of the word contributes to the result.
    by_byte: [[u64; 256]; 8],
}

impl Twist {
    fn new(lift: Lift, tiles: usize) -> Twist {
        let is_rank = |bit: usize| (bit as u64) < rank_count(tiles);
        // Two tiles have one rank, whatever the lift.
        let source = |bit: usize| lift.act(bit as u32, tiles.min(2)..tiles).0 as u8;
        let sources: [u8; 64] = std::array::from_fn(|bit| if is_rank(bit) { source(bit) } else { 63 });
        let mut by_byte = [[0; 256]; 8];
        for (bit, source) in sources.into_iter().enumerate().filter(|&(bit, _)| is_rank(bit)) {
            for (value, result) in by_byte[usize::from(source / 8)].iter_mut().enumerate() {
                *result |= (value as u64 >> (source % 8) & 1) << bit;
            }
        }
        Twist {
            sources,
            source_bytes: sources.map(|bit| bit / 8),
            source_bits: sources.map(|bit| 1 << (bit % 8)),
            by_byte,
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, word: u64) -> u64 {
        self.by_byte
            .iter()
            .zip(word.to_le_bytes())
            .fold(0, |result, (table, byte)| result | table[usize::from(byte)])
    }
}

/// The six lowest tiles' orders take this many words, which stay together under any lift.
pub(super) const GROUP_WORDS: usize = 6;

/// One lift on a page.
pub(super) struct Program {
    /// For each word: the word that it comes from, and its twist's number. Twist 0 changes nothing.
    pub(super) words: Vec<(u16, u8)>,
    /// The same in three steps. First, for each group, the group that it comes from.
    pub(super) groups: Vec<u8>,
    /// Then the untwisted words that change place within their group, each as `(to, from)`.
    pub(super) shifted: Vec<(u16, u16)>,
    /// Then each twist's number, with its words.
    pub(super) twisted: Vec<(u8, Vec<(u16, u16)>)>,
}

impl Program {
    /// `tiles` are those whose digits pick the word.
    fn new(lift: Lift, tiles: Range<usize>, page_words: usize) -> Program {
        let source = |word: u32| {
            let (source, rest) = lift.act(word, tiles.clone());
            (source as u16, rest.from * WORD_TILES as u8 + rest.to)
        };
        let words: Vec<(u16, u8)> = (0..page_words as u32).map(source).collect();
        let groups = words.iter().step_by(GROUP_WORDS).map(|(from, _)| (from / GROUP_WORDS as u16) as u8);
        let (groups, mut shifted, mut twisted) = (groups.collect(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (to, &(from, twist)) in (0..).zip(&words) {
            if twist != 0 {
                twisted.entry(twist).or_default().push((to, from));
            } else if from % GROUP_WORDS as u16 != to % GROUP_WORDS as u16 {
                shifted.push((to, from));
            }
        }
        Program { words, groups, shifted, twisted: twisted.into_iter().collect() }
    }
}

pub(super) struct Programs {
    /// For each lift within a chapter, and each page: the page that it leads to, and the lift that is left.
    page_maps: Vec<Vec<(u8, Lift)>>,
    chapter_tiles: usize,
    by_lift: Vec<Program>,
    pub(super) twists: Vec<Twist>,
}

impl Programs {
    pub(super) fn new(sizes: &Sizes) -> Programs {
        let Sizes { page_tiles, chapter_tiles, .. } = *sizes;
        let word_tiles = page_tiles.min(WORD_TILES);
        let lifts = |side: usize, tiles: usize| {
            (0..side * side).map(move |key| (key / side, key % side)).map(move |(from, to)| {
                match from.max(to) < tiles {
                    true => Lift::new(from as u8, to as u8),
                    false => Lift::NONE,
                }
            })
        };
        let program = |lift| Program::new(lift, word_tiles..page_tiles, sizes.page_words);
        let pages = (rank_count(chapter_tiles) / rank_count(page_tiles)) as u32;
        let page_map = |lift: Lift| {
            let images = (0..pages).map(|page| lift.act(page, page_tiles..chapter_tiles));
            images.map(|(page, rest)| (page as u8, rest)).collect()
        };
        Programs {
            page_maps: lifts(chapter_tiles.max(1), chapter_tiles).map(page_map).collect(),
            chapter_tiles,
            by_lift: lifts(PAGE_TILES, page_tiles).map(program).collect(),
            twists: lifts(WORD_TILES, word_tiles).map(|lift| Twist::new(lift, word_tiles)).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn page_map(&self, lift: Lift) -> &[(u8, Lift)] {
        &self.page_maps[usize::from(lift.from) * self.chapter_tiles + usize::from(lift.to)]
    }

    /// Where the lift of `program` takes one arrangement of a page.
    #[inline(always)]
    pub(super) fn lifted(&self, program: &Program, address: Address) -> Address {
        let (word, twist) = program.words[usize::from(address / 64)];
        64 * word + Address::from(self.twists[usize::from(twist)].sources[usize::from(address % 64)])
    }

    #[inline(always)]
    pub(super) fn of(&self, lift: Lift) -> &Program {
        &self.by_lift[usize::from(lift.from) * PAGE_TILES + usize::from(lift.to)]
    }
}
