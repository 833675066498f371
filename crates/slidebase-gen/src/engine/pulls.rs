//! The plan for one book at one level: for each page, the pages that it pulls and the way to join them.

use prefetch_index::prefetch_index;

use super::layer::{Image, Rest};
use super::pool::Buffer;
use super::program::Programs;
use super::set::{Page, Set};
use super::sizes::Sizes;
use super::space::{Book, Space};

/// The sets of the level before, for the books that a shard's edges lead to.
pub(crate) struct Sources<'a> {
    books: &'a [Book],
    sets: Vec<Set<'a>>,
    pub(super) are_empty: bool,
    /// Where the books hold all the nodes, many to a book: whether each node has any arrangement yet. Most of
    /// a pattern's edges lead to one that has none, and this is the quickest way past them.
    begun_nodes: Vec<bool>,
}

impl<'a> Sources<'a> {
    /// `books` are rising, and `sets` has each one's, unless that is empty.
    pub(crate) fn new(
        space: &'a Space,
        books: &'a [Book],
        sets: impl Iterator<Item = Option<&'a Buffer>>,
    ) -> Sources<'a> {
        let sets: Vec<Set> =
            sets.map(|buffer| Set::new(&space.sizes, buffer.map(|buffer| &buffer[..]))).collect();
        let Sizes { node_stride, book_chapters, chapter_pages, .. } = space.sizes;
        let mut begun_nodes = Vec::new();
        if node_stride == 1 && book_chapters > 1 {
            for set in &sets {
                let first_pages = (0..book_chapters).map(|node| node * chapter_pages);
                begun_nodes.extend(first_pages.map(|first| set.has_any(first..first + chapter_pages)));
            }
        }
        Sources { books, are_empty: sets.iter().all(Set::is_empty), sets, begun_nodes }
    }

    #[inline(always)]
    fn of(&self, book: Book) -> &Set<'a> {
        // Where one shard is the whole space, the books have no gaps.
        let guess = (book - self.books[0]) as usize;
        match self.books.get(guess) == Some(&book) {
            true => &self.sets[guess],
            false => &self.sets[self.books.partition_point(|&other| other < book)],
        }
    }
}

/// One source page to join into a page.
#[derive(Clone, Copy)]
pub(super) struct Pull<'a> {
    /// Never empty.
    pub(super) source: Page<'a>,
    /// Takes each arrangement of the page to its neighbour in the source.
    pub(super) rest: Rest,
    /// The number of the edge.
    pub(super) direction: u8,
}

/// How a page is made from its pulls. A later way can take the sources of any before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Empty,
    /// Every source is a short list, and the lists are joined.
    Grow,
    /// Word by word.
    Merge,
    /// Few arrangements are missing, and each of them is looked up in the sources.
    Shrink,
    Full,
}

#[derive(Clone, Copy)]
pub(super) struct PagePlan {
    pub(super) way: Way,
    /// How many of the book's pulls are its own.
    pub(super) pulls: u32,
    /// As in its node's [`Census`](super::Census).
    pub(super) counts_crossings: bool,
}

const FULL: PagePlan = PagePlan { way: Way::Full, pulls: 0, counts_crossings: false };

#[derive(Default)]
pub(super) struct Pulls<'a> {
    pub(super) all: Vec<Pull<'a>>,
    pub(super) pages: Vec<PagePlan>,
    /// The bits that are merged, in the order in which they will be wanted.
    pub(super) merged: Vec<&'a [u64]>,
}

/// What one edge leads to from a chapter.
struct Step<'a> {
    set: &'a Set<'a>,
    /// Where the chapter's even and odd orders lead to in `set`.
    first_pages: [usize; 2],
    /// For each page, the page that it leads to and the rest there.
    page_map: &'a [Image],
    direction: u8,
}

impl<'a> Pulls<'a> {
    /// `before` is the book's own set of two levels ago, if it is recorded.
    pub(super) fn plan(
        space: &Space,
        programs: &'a Programs,
        book: Book,
        sources: &'a Sources<'a>,
        before: Set,
    ) -> Pulls<'a> {
        let sizes = &space.sizes;
        let has_directions = space.is_recorded(book) && space.record.direction_bits > 0;
        let parities = 1 + usize::from(sizes.both_parities);
        let parity_pages = sizes.chapter_pages / parities;
        let mut pulls = Pulls::default();
        pulls.all.reserve(4 * sizes.book_pages());
        pulls.pages.reserve(sizes.book_pages());
        pulls.merged.reserve(4 * sizes.book_pages());
        let mut steps = Vec::new();
        for (node, top) in space.chapters(book) {
            let mut own_pages = pulls.pages.len()..pulls.pages.len() + sizes.chapter_pages;
            if own_pages.all(|page| matches!(before.page(page), Page::Full)) {
                pulls.pages.extend(std::iter::repeat_n(FULL, sizes.chapter_pages));
                continue;
            }
            steps.clear();
            for (direction, edge) in (0..).zip(space.edges(node)) {
                if sources.begun_nodes.get(edge.to as usize) == Some(&false) {
                    continue;
                }
                let (chapter, rest) = space.follow(node, top, edge);
                let set = sources.of(chapter.book);
                if !set.is_empty() {
                    set.prefetch(chapter.first_page);
                    let flip = usize::from(space.flips_parity(edge));
                    let first_pages =
                        [flip, 1 - flip].map(|parity| chapter.first_page + parity * parity_pages);
                    steps.push(Step { set, first_pages, page_map: programs.page_map(rest), direction });
                }
            }
            let counts_crossings = space.census(node).is_some_and(|census| census.counts_crossings);
            for parity in 0..parities {
                for page in 0..parity_pages {
                    let before = before.page(pulls.pages.len());
                    pulls.plan_page(&steps, (parity, page), before, has_directions, counts_crossings);
                }
            }
        }
        pulls
    }

    #[inline(always)]
    fn plan_page(
        &mut self,
        steps: &[Step<'a>],
        (parity, page): (usize, usize),
        before: Page,
        has_directions: bool,
        counts_crossings: bool,
    ) {
        if matches!(before, Page::Full) {
            return self.pages.push(FULL);
        }
        let first = self.all.len();
        let first_merged = self.merged.len();
        // A page that records directions goes on from what it had, so that decides what lists can do.
        let mut way = match before {
            Page::Few(_) if has_directions => Way::Grow,
            Page::Bits(_) if has_directions => Way::Merge,
            Page::AllBut(_) if has_directions => Way::Shrink,
            _ => Way::Empty,
        };
        for step in steps {
            let (source_page, rest) = step.page_map[page];
            let source = step.set.page(step.first_pages[parity] + source_page as usize);
            let wanted = match source {
                Page::Empty => continue,
                Page::Few(list) => {
                    prefetch_index(list, 0);
                    Way::Grow
                }
                Page::Bits(bits) => {
                    prefetch_index(bits, 0);
                    self.merged.push(bits);
                    Way::Merge
                }
                Page::AllBut(_) | Page::Full if has_directions => Way::Merge,
                Page::AllBut(list) => {
                    prefetch_index(list, 0);
                    Way::Shrink
                }
                // Unless the page was full already, what each source brings has still to be counted.
                Page::Full if counts_crossings && step.direction > 0 => Way::Full,
                Page::Full => {
                    way = Way::Full;
                    self.all.truncate(first);
                    break;
                }
            };
            way = way.max(wanted);
            self.all.push(Pull { source, rest, direction: step.direction });
        }
        if way != Way::Merge {
            self.merged.truncate(first_merged);
        }
        self.pages.push(PagePlan { way, pulls: (self.all.len() - first) as u32, counts_crossings });
    }
}
