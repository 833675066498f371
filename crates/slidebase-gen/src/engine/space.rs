//! What is searched: a small bipartite graph whose edges shuffle the tiles. It knows nothing of where
//! books live.

use std::hash::Hash;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use slidebase_table::index::Shuffle;

use super::layer::{Layer, Rest, Rests};
use super::sizes::{CHAPTER_TILES, Orders, Sizes, WORD_BITS, values};

/// A node, by its colour and its place among that colour's nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) colour: usize,
    pub(crate) index: usize,
}

/// What to keep of each arrangement of the recorded nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    /// The low bits of half its distance.
    pub(crate) distance_bits: usize,
    /// The bits of the number of its first edge that leads nearer the goal.
    pub(crate) direction_bits: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// Its number among the space's shuffles.
    shuffle: Rest,
}

#[derive(Debug, Default)]
struct Colour {
    /// Where each node's edges end.
    ends: Vec<u32>,
    edges: Vec<Edge>,
    /// The recorded nodes come first.
    recorded: usize,
}

/// Where the tiles stand, in a space whose every move takes one tile to a cell of the other colour.
#[derive(Debug)]
struct Cells {
    /// For each colour and node, a bit for each cell that has a tile. Places count along these bits.
    occupied: [Vec<u32>; 2],
    /// The cells of one colour.
    odd: u32,
}

/// How a node's orders count toward the positions of a board, where a node is a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    /// The positions that each reached order stands for.
    pub(crate) weight: u64,
    /// Whether the node's first edge is to its own twin, with no shuffle, and what each other edge brings
    /// beyond that is counted too.
    pub(crate) counts_crossings: bool,
}

/// What the space's shuffles do to the digits that pick a chapter.
struct Tops {
    /// A layer for each digit, from the highest, with the chapters that one step of it passes.
    layers: Vec<(Layer, usize)>,
    /// What they leave within a chapter.
    rests: Vec<Shuffle>,
}

pub(crate) struct Space {
    orders: Orders,
    pub(super) sizes: Sizes,
    colours: [Colour; 2],
    shuffles: Vec<Shuffle>,
    /// For each shuffle.
    flips_parity: Vec<bool>,
    /// These can be large, and planning a search may not need them.
    tops: OnceLock<Tops>,
    /// What is at distance 0: nodes of colour 0, each with the rank of an even order.
    pub(super) starts: Vec<(Node, u64)>,
    pub(crate) record: Record,
    cells: Option<Cells>,
    /// For each colour and node, if positions are counted.
    census: Option<[Vec<Census>; 2]>,
}

/// One node of a space that is being described.
pub(crate) struct NodeSpec {
    pub(crate) is_odd: bool,
    pub(crate) is_recorded: bool,
}

/// A book's number. Those of colour 0 come first; within a colour they go by node, and then by chapter.
pub(crate) type Book = u32;

/// Where a chapter's pages lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chapter {
    pub(super) book: Book,
    pub(super) first_page: usize,
}

impl Space {
    /// Builds the graph, and returns each node's place in it. `edges` lists a node's moves, and each move
    /// must have its way back.
    pub(crate) fn new<S: Into<Shuffle> + Copy + Eq + Hash, I: Iterator<Item = (usize, S)>>(
        orders: Orders,
        specs: &[NodeSpec],
        starts: &[(usize, u64)],
        edges: impl Fn(usize) -> I,
        record: Record,
    ) -> (Space, Vec<Node>) {
        let mut order: Vec<usize> = (0..specs.len()).collect();
        order.sort_by_key(|&number| !specs[number].is_recorded);
        let mut nodes = vec![Node { colour: 0, index: 0 }; specs.len()];
        let mut counts = [0; 2];
        for &number in &order {
            let colour = usize::from(specs[number].is_odd);
            nodes[number] = Node { colour, index: counts[colour] };
            counts[colour] += 1;
        }
        let mut colours: [Colour; 2] = Default::default();
        let mut shuffles = Rests::new();
        // There can be millions of edges, and the caller's form of a shuffle is quicker to look up.
        let mut numbers = FxHashMap::default();
        let mut edge = |(to, shuffle): (usize, S)| Edge {
            to: nodes[to].index as u32,
            shuffle: *numbers.entry(shuffle).or_insert_with(|| shuffles.number(shuffle.into())),
        };
        for number in order {
            let colour = &mut colours[nodes[number].colour];
            colour.edges.extend(edges(number).map(&mut edge));
            colour.ends.push(colour.edges.len() as u32);
            colour.recorded += usize::from(specs[number].is_recorded);
        }
        let sizes = Sizes::new(&orders, CHAPTER_TILES, counts[0].max(counts[1]));
        let space = Space {
            flips_parity: shuffles
                .all
                .iter()
                .map(|shuffle| sizes.both_parities && shuffle.is_odd())
                .collect(),
            orders,
            sizes,
            colours,
            shuffles: shuffles.all,
            tops: OnceLock::new(),
            starts: starts.iter().map(|&(number, rank)| (nodes[number], rank)).collect(),
            record,
            cells: None,
            census: None,
        };
        (space, nodes)
    }

    /// Has each level count positions, as `census` says for each of `nodes`.
    pub(crate) fn with_census(self, nodes: &[Node], census: impl Fn(usize) -> Census) -> Space {
        Space { census: Some(self.by_node(nodes, census)), ..self }
    }

    fn by_node<T: Clone + Default>(&self, nodes: &[Node], value: impl Fn(usize) -> T) -> [Vec<T>; 2] {
        let mut values = [0, 1].map(|colour| vec![T::default(); self.nodes(colour)]);
        for (number, node) in nodes.iter().enumerate() {
            values[node.colour][node.index] = value(number);
        }
        values
    }

    /// Says which cells hold tiles at each of `nodes`, and which cells are `odd`. Every move must take one
    /// tile between an odd cell and an even one. Shards can then do two levels at a visit.
    pub(crate) fn with_cells(self, nodes: &[Node], occupied: impl Fn(usize) -> u32, odd: u32) -> Space {
        Space { cells: Some(Cells { occupied: self.by_node(nodes, occupied), odd }), ..self }
    }

    /// Smaller chapters leave more top tiles to cut shards by. The result of a search is the same.
    pub(crate) fn with_chapter_tiles(self, chapter_tiles: usize) -> Space {
        let nodes = self.nodes(0).max(self.nodes(1));
        Space { sizes: Sizes::new(&self.orders, chapter_tiles, nodes), tops: OnceLock::new(), ..self }
    }

    pub(super) fn nodes(&self, colour: usize) -> usize {
        self.colours[colour].ends.len()
    }

    #[inline]
    pub(super) fn edges(&self, node: Node) -> &[Edge] {
        let Colour { ends, edges, .. } = &self.colours[node.colour];
        let first = node.index.checked_sub(1).map_or(0, |before| ends[before]);
        &edges[first as usize..ends[node.index] as usize]
    }

    /// The arrangements in a page.
    pub(crate) fn page_len(&self) -> usize {
        self.sizes.page_len
    }

    /// The words that hold some arrangements of a page, and the arrangement that each of them begins with.
    /// With blocks of 70, arrangements 65 to 134 lie in words 1 to 3, which begin with 60, 70 and 130.
    pub(crate) fn words_of(&self, arrangements: Range<usize>) -> (Range<usize>, impl Iterator<Item = usize>) {
        let Sizes { block_len, block_words, .. } = self.sizes;
        let (first, bit) = self.sizes.word_and_bit(arrangements.start);
        let (last, _) = self.sizes.word_and_bit(arrangements.end - 1);
        let mut next = arrangements.start - bit;
        let mut block_end = (first / block_words + 1) * block_len;
        let beginnings = (first..last + 1).map(move |_| {
            let beginning = next;
            next = block_end.min(next + WORD_BITS);
            block_end += if next == block_end { block_len } else { 0 };
            beginning
        });
        (first..last + 1, beginnings)
    }

    /// The pages of one node.
    pub(crate) fn pages(&self) -> usize {
        self.sizes.node_chapters * self.sizes.chapter_pages
    }

    pub(crate) fn arrangements(&self) -> u64 {
        (self.nodes(0) + self.nodes(1)) as u64 * self.pages() as u64 * self.page_len() as u64
    }

    pub(crate) fn books(&self, colour: usize) -> Range<Book> {
        let count = |colour| self.books_of_nodes(self.nodes(colour));
        if colour == 0 { 0..count(0) } else { count(0)..count(0) + count(1) }
    }

    /// The books that hold a recorded node.
    pub(crate) fn recorded_books(&self, colour: usize) -> Range<Book> {
        let first = self.books(colour).start;
        first..first + self.books_of_nodes(self.colours[colour].recorded)
    }

    fn books_of_nodes(&self, nodes: usize) -> Book {
        // The sum and the shift divide by a power of two, rounding up.
        let Sizes { node_stride, book_chapters, .. } = self.sizes;
        ((nodes * node_stride + book_chapters - 1) >> book_chapters.trailing_zeros()) as Book
    }

    pub(crate) fn colour_of(&self, book: Book) -> usize {
        usize::from(book >= self.books(1).start)
    }

    pub(crate) fn is_recorded(&self, book: Book) -> bool {
        self.recorded_books(self.colour_of(book)).contains(&book)
    }

    /// Where a node's chapter lies, given by its top digits as one number.
    #[inline]
    pub(super) fn chapter(&self, node: Node, top: usize) -> Chapter {
        let Sizes { node_stride, book_chapters, chapter_pages, .. } = self.sizes;
        let number = node.index * node_stride + top;
        Chapter {
            book: self.books(node.colour).start + (number >> book_chapters.trailing_zeros()) as Book,
            first_page: (number & (book_chapters - 1)) * chapter_pages,
        }
    }

    /// The book that has a node's page, and the page's number there.
    pub(crate) fn locate(&self, node: Node, page: usize) -> (Book, usize) {
        let chapter = self.chapter(node, page / self.sizes.chapter_pages);
        (chapter.book, chapter.first_page + page % self.sizes.chapter_pages)
    }

    /// A book's chapters, each as its node and its top digits.
    pub(crate) fn chapters(&self, book: Book) -> impl Iterator<Item = (Node, usize)> {
        let Sizes { node_chapters, node_stride, book_chapters, .. } = self.sizes;
        let colour = self.colour_of(book);
        let first = (book - self.books(colour).start) as usize * book_chapters;
        let end = (first + book_chapters).min(self.nodes(colour) * node_stride);
        let chapter = move |number| (Node { colour, index: number / node_stride }, number % node_stride);
        (first..end).map(chapter).take_while(move |&(_, top)| top < node_chapters)
    }

    /// The chapter that an edge of `node` leads to from the chapter `top`, and the rest within it.
    #[inline]
    pub(super) fn follow(&self, node: Node, mut top: usize, edge: &Edge) -> (Chapter, Rest) {
        let mut image = 0;
        let mut rest = edge.shuffle;
        for (layer, weight) in &self.tops().layers {
            let (digit, left) = layer.of(rest)[top / weight];
            image += digit as usize * weight;
            top %= weight;
            rest = left;
        }
        (self.chapter(Node { colour: 1 - node.colour, index: edge.to as usize }, image), rest)
    }

    #[inline]
    fn tops(&self) -> &Tops {
        self.tops.get_or_init(|| {
            let digits = &self.sizes.cuts.chapter;
            let mut tops = Tops { layers: Vec::new(), rests: self.shuffles.clone() };
            for at in (0..digits.len()).rev() {
                let (layer, rests) = Layer::new(&digits[at..=at], &tops.rests);
                tops.layers.push((layer, values(&digits[..at])));
                tops.rests = rests;
            }
            tops
        })
    }

    /// Whether an edge leads to the other half of a chapter.
    #[inline]
    pub(super) fn flips_parity(&self, edge: &Edge) -> bool {
        self.flips_parity[edge.shuffle as usize]
    }

    /// The shuffles that [`Space::follow`] numbers.
    pub(super) fn chapter_rests(&self) -> &[Shuffle] {
        &self.tops().rests
    }

    #[inline]
    pub(super) fn census(&self, node: Node) -> Option<Census> {
        self.census.as_ref().map(|census| census[node.colour][node.index])
    }

    /// The books that a book's edges lead to.
    pub(crate) fn source_books(&self, book: Book) -> impl Iterator<Item = Book> {
        self.chapters(book).flat_map(move |(node, top)| {
            self.edges(node).iter().map(move |edge| self.follow(node, top, edge).0.book)
        })
    }

    /// The most that a book takes.
    pub(crate) fn book_words(&self) -> usize {
        self.sizes.book_words()
    }

    /// The tiles whose digits pick a node's chapter, and so can cut it into shards. Labels have none.
    pub(crate) fn top_tiles(&self) -> usize {
        if self.sizes.is_labelled { 0 } else { self.sizes.cuts.chapter.len() }
    }

    /// The books of a node that agree in the digits of the top `depth` tiles. Those are its chapters too, if
    /// there are top tiles.
    pub(crate) fn chapters_below(&self, depth: usize) -> usize {
        let digits = &self.sizes.cuts.chapter;
        values(&digits[..digits.len() - depth]).div_ceil(self.sizes.book_chapters)
    }

    /// Roughly, the bytes that its programs take, and two threads' pages to work in; nothing if they are few.
    pub(crate) fn program_bytes(&self) -> f64 {
        let Sizes { is_labelled, block_words, page_words, ref cuts, .. } = self.sizes;
        let twists = if block_words > 2 { 150 * block_words } else { 0 };
        let per_shuffle = 8 * values(&cuts.chapter).min(1 << 22) + 24 * page_words + twists;
        let bytes = self.shuffles.len() as f64 * per_shuffle as f64 + (80 * self.book_words()) as f64;
        if is_labelled { bytes } else { 0.0 }
    }

    /// The cells that have tiles at `node`, and the odd cells; if the space has cells.
    pub(crate) fn cells_of(&self, node: Node) -> Option<(u32, u32)> {
        self.cells.as_ref().map(|cells| (cells.occupied[node.colour][node.index], cells.odd))
    }

    /// A checksum of all that decides what a book's words mean.
    pub(crate) fn fingerprint(&self) -> u32 {
        let Space { sizes, colours, shuffles, starts, record, cells, census, .. } = self;
        crc32fast::hash(format!("{:?}", (sizes, colours, shuffles, starts, record, cells, census)).as_bytes())
    }
}
