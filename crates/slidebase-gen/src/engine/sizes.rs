//! How a node's orders are cut up: into words, pages, chapters and books.
//!
//! Each piece holds the orders that agree in all but their lowest digits, so a lift takes whole pieces to
//! whole pieces. With 12 tiles:
//!
//! ```text
//! digits of tiles   11 10   |   9 8   |   7 6 5   |   4 3 2
//! pick the          chapter |   page  |   word    |   bit
//! out of            132     |   90    |   336     |   60
//! ```
//!
//! So rank 100,000,000 = 55 * 1,814,400 + 10 * 20,160 + 106 * 60 + 40 is bit 40 of word 106 of page 10 of
//! chapter 55. A *book* is what is computed, stored and sent as one: a chapter, or the chapters of several
//! nodes where those are small.

use slidebase_table::index::{WORD_TILES, rank_count, word_count};

/// The orders of the eight lowest tiles make a page: 336 words, so that a few fit the fastest cache.
pub(super) const PAGE_TILES: usize = 8;
/// Those of the ten lowest make a chapter: 242 kB, so that a board's worth of them fits the slowest.
pub(crate) const CHAPTER_TILES: usize = 10;
/// The words in a line of the cache.
pub(super) const LINE_WORDS: usize = 8;
/// A book of small chapters has up to this many words and pages: enough to be worth handing out, and few
/// enough to share out evenly.
const BOOK_WORDS: usize = 1 << 15;
const BOOK_PAGES: usize = 512;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    pub(super) tiles: usize,
    pub(super) page_tiles: usize,
    pub(super) chapter_tiles: usize,
    /// Whether a node has odd orders as well as even ones; they are then the second half of each chapter.
    pub(super) both_parities: bool,
    /// The arrangements in a page.
    pub(super) page_len: usize,
    pub(super) page_words: usize,
    /// The bits of a word that stand for arrangements.
    pub(super) word_mask: u64,
    /// The longest list that is kept in place of a page's bits.
    pub(super) list_limit: usize,
    pub(super) chapter_pages: usize,
    pub(super) node_chapters: usize,
    /// A power of two.
    pub(super) book_chapters: usize,
}

impl Sizes {
    /// `nodes` is how many the larger colour has.
    pub(super) fn new(tiles: usize, both_parities: bool, chapter_tiles: usize, nodes: usize) -> Sizes {
        let chapter_tiles = tiles.min(chapter_tiles.max(WORD_TILES));
        let page_tiles = chapter_tiles.min(PAGE_TILES);
        let page_len = rank_count(page_tiles) as usize;
        let page_words = word_count(page_tiles) as usize;
        let chapter_pages = (rank_count(chapter_tiles) as usize / page_len) << u8::from(both_parities);
        let book_chapters = match tiles > page_tiles {
            true => 1,
            false => 1 << ((BOOK_WORDS / page_words).min(BOOK_PAGES) / chapter_pages).ilog2(),
        };
        Sizes {
            tiles,
            page_tiles,
            chapter_tiles,
            both_parities,
            page_len,
            page_words,
            word_mask: (1 << page_len.min(60)) - 1,
            list_limit: if page_words < LINE_WORDS { 0 } else { page_words / 7 },
            chapter_pages,
            node_chapters: (rank_count(tiles) / rank_count(chapter_tiles)) as usize,
            book_chapters: nodes.next_power_of_two().min(book_chapters),
        }
    }

    pub(super) fn book_pages(&self) -> usize {
        self.book_chapters * self.chapter_pages
    }

    /// A book begins with four bytes for each page, which say how the page is kept.
    pub(super) fn index_words(&self) -> usize {
        self.book_pages().div_ceil(2).next_multiple_of(LINE_WORDS)
    }

    /// The most that a book takes.
    pub(super) fn book_words(&self) -> usize {
        self.index_words() + self.book_pages() * self.page_words
    }

    /// The tiles whose digits pick the chapter. Shards are cut by some or all of them.
    pub(super) fn top_tiles(&self) -> usize {
        self.tiles - self.chapter_tiles
    }
}
