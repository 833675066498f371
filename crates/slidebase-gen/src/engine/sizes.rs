//! How a node's orders are cut up: into blocks, segments, spans and buckets.
//!
//! Each piece holds the orders that agree in all but their lowest digits, so a shuffle takes whole pieces to
//! whole pieces. With 12 distinct tiles:
//!
//! ```text
//! digits of tiles   11 10   |   9 8       |   7 6 5   |   4 3 2
//! pick the          span    |   segment   |   block   |   bit
//! out of            132     |   90        |   336     |   60
//! ```
//!
//! So rank 100,000,000 = 55 * 1,814,400 + 10 * 20,160 + 106 * 60 + 40 is bit 40 of block 106 of segment 10 of
//! span 55. A *bucket* is what is computed, stored and sent as one: a span, or several where those are
//! small.
//!
//! With distinct tiles a block is one word. The digits of labels have any size, so there a block may leave
//! part of its word empty, or take several words at 60 bits each; and a span is one segment.

use std::ops::Range;

use slidebase_table::index::{Digit, LabelIndex, WEIGHTS, WORD_TILES};

/// The bits of a word that can stand for arrangements.
pub(super) const WORD_BITS: usize = 60;
/// The orders of the eight lowest tiles make a segment: 336 words, so that a few fit the fastest cache.
const SEGMENT_TILES: usize = 8;
/// Those of the ten lowest make a span: 242 kB, so that a board's worth of them fits the slowest.
pub(super) const SPAN_TILES: usize = 10;
/// The lowest two distinct tiles have no digit.
const FIRST_DIGIT: usize = 2;
/// The words in a line of the cache.
pub(super) const CACHE_LINE_WORDS: usize = 8;
/// A bucket of small spans has up to this many words and segments: enough to be worth handing out, and few
/// enough to share out evenly.
const BUCKET_WORDS: usize = 1 << 15;
const BUCKET_SEGMENTS: usize = 512;

/// How far a piece takes in the digits of labels: always up to `liked`, and up to `most` while it has less
/// than `least`.
struct Growth {
    least: usize,
    liked: usize,
    most: usize,
}

/// In bits. A nearly empty word wastes memory, and a wide block needs many swizzles.
const BLOCK_GROWTH: Growth = Growth { least: 12, liked: 2 * WORD_BITS, most: 2048 };
/// In words. A short segment costs more to plan than to pull, and a long one leaves the cache.
const SEGMENT_GROWTH: Growth = Growth { least: 32, liked: 1000, most: 1 << 23 };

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
    pub(super) segment: Vec<Digit>,
    pub(super) span: Vec<Digit>,
}

impl Cuts {
    fn distinct(tiles: usize, span_tiles: usize) -> Cuts {
        let digits = |of: Range<usize>| {
            let digit = |tile: usize| Digit { tiles: 1, places: tile as u32 + 1, weight: WEIGHTS[tile] };
            (of.start..of.end.min(tiles)).map(digit).collect()
        };
        let span_tiles = span_tiles.max(WORD_TILES);
        let segment_tiles = span_tiles.min(SEGMENT_TILES);
        Cuts {
            bit: digits(FIRST_DIGIT..WORD_TILES),
            block: digits(WORD_TILES..segment_tiles),
            segment: digits(segment_tiles..span_tiles),
            span: digits(span_tiles..tiles),
        }
    }

    fn labelled(index: &LabelIndex) -> Cuts {
        // The lowest label's digit is always 0. The next picks the bit, however large it is.
        let digits = &index.digits()[1..];
        let (bit, higher) = digits.split_at(BLOCK_GROWTH.digits(1, digits).max(1).min(digits.len()));
        let (block, span) = higher.split_at(SEGMENT_GROWTH.digits(values(bit).div_ceil(WORD_BITS), higher));
        Cuts { bit: bit.to_vec(), block: block.to_vec(), segment: Vec::new(), span: span.to_vec() }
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
    /// Whether a node has odd orders as well as even ones; they are then the second half of each span.
    pub(super) both_parities: bool,
    /// The arrangements in a block.
    pub(super) block_len: usize,
    pub(super) block_words: usize,
    /// The arrangements in a segment.
    pub(super) segment_len: usize,
    /// The words of a segment's blocks, and the same with any that fill up its last cache line.
    pub(super) used_words: usize,
    pub(super) segment_words: usize,
    /// The longest list that is kept in place of a segment's bits.
    pub(super) list_limit: usize,
    pub(super) span_segments: usize,
    pub(super) node_spans: usize,
    /// From one node's first span to the next's: whole buckets, unless a bucket holds whole nodes.
    pub(super) node_stride: usize,
    /// A power of two.
    pub(super) bucket_spans: usize,
}

impl Sizes {
    /// `nodes` is how many the larger colour has.
    pub(super) fn new(orders: &Orders, span_tiles: usize, nodes: usize) -> Sizes {
        let cuts = match orders {
            Orders::OneParity(tiles) | Orders::BothParities(tiles) => Cuts::distinct(*tiles, span_tiles),
            Orders::Labelled(index) => Cuts::labelled(index),
        };
        let is_labelled = matches!(orders, Orders::Labelled(_));
        let both_parities = matches!(orders, Orders::BothParities(_));
        let block_len = values(&cuts.bit);
        let block_words = block_len.div_ceil(WORD_BITS);
        let used_words = values(&cuts.block) * block_words;
        let segment_words =
            if is_labelled { used_words.next_multiple_of(CACHE_LINE_WORDS) } else { used_words };
        // A list's addresses have 16 bits, and follow a word to one other word.
        let has_lists = block_words == 1 && (CACHE_LINE_WORDS..1 << 10).contains(&used_words);
        let span_segments = values(&cuts.segment) << u8::from(both_parities);
        let node_spans = values(&cuts.span);
        let fitting =
            1 << ((BUCKET_WORDS / segment_words).min(BUCKET_SEGMENTS) / span_segments).max(1).ilog2();
        let bucket_spans = match is_labelled {
            true => node_spans.next_power_of_two().min(fitting),
            false if cuts.segment.is_empty() && cuts.span.is_empty() => {
                nodes.next_power_of_two().min(fitting)
            }
            false => 1,
        };
        Sizes {
            is_labelled,
            both_parities,
            block_len,
            block_words,
            segment_len: values(&cuts.block) * block_len,
            used_words,
            segment_words,
            list_limit: if has_lists { used_words / 7 } else { 0 },
            span_segments,
            node_spans,
            node_stride: if is_labelled { node_spans.next_multiple_of(bucket_spans) } else { node_spans },
            bucket_spans,
            cuts,
        }
    }

    pub(super) fn bucket_segments(&self) -> usize {
        self.bucket_spans * self.span_segments
    }

    /// A bucket begins with a word for each segment, which says how the segment is kept.
    pub(super) fn index_words(&self) -> usize {
        self.bucket_segments().next_multiple_of(CACHE_LINE_WORDS)
    }

    /// The most that a bucket takes.
    pub(super) fn bucket_words(&self) -> usize {
        self.index_words() + self.bucket_segments() * self.segment_words
    }

    /// The word and the bit of an arrangement of a segment. With blocks of 70, which take two words,
    /// arrangement 205 is number 65 of block 2, and so bit 5 of word 5.
    pub(super) fn word_and_bit(&self, arrangement: usize) -> (usize, usize) {
        let (block, within) = (arrangement / self.block_len, arrangement % self.block_len);
        (block * self.block_words + within / WORD_BITS, within % WORD_BITS)
    }

    /// The bits that stand for arrangements in the last word of a block.
    #[inline(always)]
    pub(super) fn last_word_mask(&self) -> u64 {
        (1 << (self.block_len - WORD_BITS * (self.block_words - 1))) - 1
    }

    /// Sets the bit of every arrangement of a segment, and no other.
    #[inline(always)]
    pub(super) fn fill(&self, segment: &mut [u64]) {
        segment.fill(self.last_word_mask());
        let (used, spare) = segment.split_at_mut(self.used_words);
        if self.block_words > 1 {
            let whole_words =
                used.chunks_exact_mut(self.block_words).flat_map(|block| block.iter_mut().rev().skip(1));
            whole_words.for_each(|word| *word = (1 << WORD_BITS) - 1);
        }
        spare.fill(0);
    }
}
