//! How a node's orders are cut up: into blocks, pages, chapters and books.
//!
//! Each piece holds the orders that agree in all but their lowest digits, so a shuffle takes whole pieces to
//! whole pieces. With 12 distinct tiles:
//!
//! ```text
//! digits of tiles   11 10   |   9 8   |   7 6 5   |   4 3 2
//! pick the          chapter |   page  |   block   |   bit
//! out of            132     |   90    |   336     |   60
//! ```
//!
//! So rank 100,000,000 = 55 * 1,814,400 + 10 * 20,160 + 106 * 60 + 40 is bit 40 of block 106 of page 10 of
//! chapter 55. A *book* is what is computed, stored and sent as one: a chapter, or several where those are
//! small.
//!
//! With distinct tiles a block is one word. The digits of labels have any size, so there a block may leave
//! part of its word empty, or take several words at 60 bits each; and a chapter is one page.

use std::ops::Range;

use slidebase_table::index::{Digit, LabelIndex, WEIGHTS, WORD_TILES};

/// The bits of a word that can stand for arrangements.
pub(super) const WORD_BITS: usize = 60;
/// The orders of the eight lowest tiles make a page: 336 words, so that a few fit the fastest cache.
const PAGE_TILES: usize = 8;
/// Those of the ten lowest make a chapter: 242 kB, so that a board's worth of them fits the slowest.
pub(super) const CHAPTER_TILES: usize = 10;
/// The lowest two distinct tiles have no digit.
const FIRST_DIGIT: usize = 2;
/// The words in a line of the cache.
pub(super) const LINE_WORDS: usize = 8;
/// A book of small chapters has up to this many words and pages: enough to be worth handing out, and few
/// enough to share out evenly.
const BOOK_WORDS: usize = 1 << 15;
const BOOK_PAGES: usize = 512;

/// How far a piece takes in the digits of labels: always up to `liked`, and up to `most` while it has less
/// than `least`.
struct Growth {
    least: usize,
    liked: usize,
    most: usize,
}

/// In bits. A nearly empty word wastes memory, and a wide block needs many twists.
const BLOCK_GROWTH: Growth = Growth { least: 12, liked: 2 * WORD_BITS, most: 2048 };
/// In words. A short page costs more to plan than to pull, and a long one leaves the cache.
const PAGE_GROWTH: Growth = Growth { least: 32, liked: 1000, most: 1 << 23 };

impl Growth {
    /// How many of `digits` a piece of `size` takes in.
    fn digits(&self, mut size: usize, digits: &[Digit]) -> usize {
        let takes = |digit: &&Digit| {
            let limit = if size < self.least { self.most } else { self.liked };
            size = size.saturating_mul(digit.radix() as usize);
            size <= limit
        };
        digits.iter().take_while(takes).count()
    }
}

/// The orders that each node has.
#[derive(Clone, Debug)]
pub(crate) enum Orders {
    /// Of this many distinct tiles, those of the one parity that the node allows.
    OneParity(usize),
    /// The even ones and the odd ones.
    BothParities(usize),
    Labelled(LabelIndex),
}

/// The digits that pick each piece within the next, least significant first.
#[derive(Clone, Debug)]
pub(super) struct Cuts {
    pub(super) bit: Vec<Digit>,
    pub(super) block: Vec<Digit>,
    pub(super) page: Vec<Digit>,
    pub(super) chapter: Vec<Digit>,
}

impl Cuts {
    fn distinct(tiles: usize, chapter_tiles: usize) -> Cuts {
        let digits = |of: Range<usize>| {
            let digit = |tile: usize| Digit { tiles: 1, places: tile as u32 + 1, weight: WEIGHTS[tile] };
            (of.start..of.end.min(tiles)).map(digit).collect()
        };
        let chapter_tiles = chapter_tiles.max(WORD_TILES);
        let page_tiles = chapter_tiles.min(PAGE_TILES);
        Cuts {
            bit: digits(FIRST_DIGIT..WORD_TILES),
            block: digits(WORD_TILES..page_tiles),
            page: digits(page_tiles..chapter_tiles),
            chapter: digits(chapter_tiles..tiles),
        }
    }

    fn labelled(index: &LabelIndex) -> Cuts {
        // The lowest label's digit is always 0. The next picks the bit, however large it is.
        let digits = &index.digits()[1..];
        let (bit, higher) = digits.split_at(BLOCK_GROWTH.digits(1, digits).max(1).min(digits.len()));
        let (block, chapter) = higher.split_at(PAGE_GROWTH.digits(values(bit).div_ceil(WORD_BITS), higher));
        Cuts { bit: bit.to_vec(), block: block.to_vec(), page: Vec::new(), chapter: chapter.to_vec() }
    }
}

/// How many values some digits have together.
pub(super) fn values(digits: &[Digit]) -> usize {
    digits.iter().map(|digit| digit.radix() as usize).product()
}

#[derive(Clone, Debug)]
pub(super) struct Sizes {
    pub(super) cuts: Cuts,
    pub(super) is_labelled: bool,
    /// Whether a node has odd orders as well as even ones; they are then the second half of each chapter.
    pub(super) both_parities: bool,
    /// The arrangements in a block.
    pub(super) block_len: usize,
    pub(super) block_words: usize,
    /// The arrangements in a page.
    pub(super) page_len: usize,
    /// The words of a page's blocks, and the same with any that fill up its last line.
    pub(super) used_words: usize,
    pub(super) page_words: usize,
    /// The longest list that is kept in place of a page's bits.
    pub(super) list_limit: usize,
    pub(super) chapter_pages: usize,
    pub(super) node_chapters: usize,
    /// From one node's first chapter to the next's: whole books, unless a book holds whole nodes.
    pub(super) node_stride: usize,
    /// A power of two.
    pub(super) book_chapters: usize,
}

impl Sizes {
    /// `nodes` is how many the larger colour has.
    pub(super) fn new(orders: &Orders, chapter_tiles: usize, nodes: usize) -> Sizes {
        let cuts = match orders {
            Orders::OneParity(tiles) | Orders::BothParities(tiles) => Cuts::distinct(*tiles, chapter_tiles),
            Orders::Labelled(index) => Cuts::labelled(index),
        };
        let is_labelled = matches!(orders, Orders::Labelled(_));
        let both_parities = matches!(orders, Orders::BothParities(_));
        let block_len = values(&cuts.bit);
        let block_words = block_len.div_ceil(WORD_BITS);
        let used_words = values(&cuts.block) * block_words;
        let page_words = if is_labelled { used_words.next_multiple_of(LINE_WORDS) } else { used_words };
        // A list's addresses have 16 bits, and follow a word to one other word.
        let has_lists = block_words == 1 && (LINE_WORDS..1 << 10).contains(&used_words);
        let chapter_pages = values(&cuts.page) << u8::from(both_parities);
        let node_chapters = values(&cuts.chapter);
        let fitting = 1 << ((BOOK_WORDS / page_words).min(BOOK_PAGES) / chapter_pages).max(1).ilog2();
        let book_chapters = match is_labelled {
            true => node_chapters.next_power_of_two().min(fitting),
            false if cuts.page.is_empty() && cuts.chapter.is_empty() => {
                nodes.next_power_of_two().min(fitting)
            }
            false => 1,
        };
        Sizes {
            is_labelled,
            both_parities,
            block_len,
            block_words,
            page_len: values(&cuts.block) * block_len,
            used_words,
            page_words,
            list_limit: if has_lists { used_words / 7 } else { 0 },
            chapter_pages,
            node_chapters,
            node_stride: if is_labelled {
                node_chapters.next_multiple_of(book_chapters)
            } else {
                node_chapters
            },
            book_chapters,
            cuts,
        }
    }

    pub(super) fn book_pages(&self) -> usize {
        self.book_chapters * self.chapter_pages
    }

    /// A book begins with a word for each page, which says how the page is kept.
    pub(super) fn index_words(&self) -> usize {
        self.book_pages().next_multiple_of(LINE_WORDS)
    }

    /// The most that a book takes.
    pub(super) fn book_words(&self) -> usize {
        self.index_words() + self.book_pages() * self.page_words
    }

    /// The word and the bit of an arrangement of a page. With blocks of 70, which take two words, arrangement
    /// 205 is number 65 of block 2, and so bit 5 of word 5.
    pub(super) fn word_and_bit(&self, arrangement: usize) -> (usize, usize) {
        let (block, within) = (arrangement / self.block_len, arrangement % self.block_len);
        (block * self.block_words + within / WORD_BITS, within % WORD_BITS)
    }

    /// The bits that stand for arrangements in the last word of a block.
    #[inline(always)]
    pub(super) fn last_word_mask(&self) -> u64 {
        (1 << (self.block_len - WORD_BITS * (self.block_words - 1))) - 1
    }

    /// Sets the bit of every arrangement of a page, and no other.
    #[inline(always)]
    pub(super) fn fill(&self, page: &mut [u64]) {
        page.fill(self.last_word_mask());
        let (used, spare) = page.split_at_mut(self.used_words);
        if self.block_words > 1 {
            let whole_words =
                used.chunks_exact_mut(self.block_words).flat_map(|block| block.iter_mut().rev().skip(1));
            whole_words.for_each(|word| *word = (1 << WORD_BITS) - 1);
        }
        spare.fill(0);
    }
}
