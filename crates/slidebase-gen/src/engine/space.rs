//! What is searched: a small bipartite graph whose edges lift one tile. It knows nothing of where books live.

use std::ops::Range;

use slidebase_table::index::{Lift, rank_count};

use super::sizes::{CHAPTER_TILES, Sizes};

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
    pub(super) lift: Lift,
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

#[derive(Debug)]
pub(crate) struct Space {
    pub(super) sizes: Sizes,
    colours: [Colour; 2],
    /// The nodes whose sorted order is at distance 0. They have colour 0.
    pub(super) starts: Vec<usize>,
    pub(crate) record: Record,
    cells: Option<Cells>,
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
    pub(crate) fn new<I: Iterator<Item = (usize, Lift)>>(
        (tiles, both_parities): (usize, bool),
        specs: &[NodeSpec],
        start: usize,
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
        for number in order {
            let colour = &mut colours[nodes[number].colour];
            colour.edges.extend(edges(number).map(|(to, lift)| Edge { to: nodes[to].index as u32, lift }));
            colour.ends.push(colour.edges.len() as u32);
            colour.recorded += usize::from(specs[number].is_recorded);
        }
        let sizes = Sizes::new(tiles, both_parities, CHAPTER_TILES, counts[0].max(counts[1]));
        (Space { sizes, colours, starts: vec![nodes[start].index], record, cells: None }, nodes)
    }

    /// Says which cells hold tiles at each of `nodes`, and which cells are `odd`. Every move must take one
    /// tile between an odd cell and an even one. Shards can then do two levels at a visit.
    pub(crate) fn with_cells(self, nodes: &[Node], occupied: impl Fn(usize) -> u32, odd: u32) -> Space {
        let mut cells = Cells { occupied: [0, 1].map(|colour| vec![0; self.nodes(colour)]), odd };
        for (number, node) in nodes.iter().enumerate() {
            cells.occupied[node.colour][node.index] = occupied(number);
        }
        Space { cells: Some(cells), ..self }
    }

    /// Smaller chapters leave more top tiles to cut shards by. The result of a search is the same.
    pub(crate) fn with_chapter_tiles(self, chapter_tiles: usize) -> Space {
        let Sizes { tiles, both_parities, .. } = self.sizes;
        let nodes = self.nodes(0).max(self.nodes(1));
        Space { sizes: Sizes::new(tiles, both_parities, chapter_tiles, nodes), ..self }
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

    pub(crate) fn page_words(&self) -> usize {
        self.sizes.page_words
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
        let Sizes { node_chapters, book_chapters, .. } = self.sizes;
        ((nodes * node_chapters + book_chapters - 1) >> book_chapters.trailing_zeros()) as Book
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
        let Sizes { node_chapters, book_chapters, chapter_pages, .. } = self.sizes;
        let number = node.index * node_chapters + top;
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
        let Sizes { node_chapters, book_chapters, .. } = self.sizes;
        let colour = self.colour_of(book);
        let first = (book - self.books(colour).start) as usize * book_chapters;
        let end = (first + book_chapters).min(self.nodes(colour) * node_chapters);
        (first..end)
            .map(move |number| (Node { colour, index: number / node_chapters }, number % node_chapters))
    }

    /// The chapter that an edge of `node` leads to from the chapter `top`, and the lift left within it.
    #[inline]
    pub(super) fn follow(&self, node: Node, top: usize, edge: &Edge) -> (Chapter, Lift) {
        let (top, rest) = match self.sizes.top_tiles() {
            0 => (0, edge.lift),
            _ => edge.lift.act(top as u32, self.sizes.chapter_tiles..self.sizes.tiles),
        };
        (self.chapter(Node { colour: 1 - node.colour, index: edge.to as usize }, top as usize), rest)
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

    /// The tiles whose digits pick a node's chapter.
    pub(crate) fn top_tiles(&self) -> usize {
        self.sizes.top_tiles()
    }

    /// The chapters of a node that agree in the digits of the top `depth` tiles.
    pub(crate) fn chapters_below(&self, depth: usize) -> usize {
        (rank_count(self.sizes.tiles - depth) / rank_count(self.sizes.chapter_tiles)) as usize
    }

    /// The cells that have tiles at `node`, and the odd cells; if the space has cells.
    pub(crate) fn cells_of(&self, node: Node) -> Option<(u32, u32)> {
        self.cells.as_ref().map(|cells| (cells.occupied[node.colour][node.index], cells.odd))
    }

    /// A checksum of all that decides what a book's words mean.
    pub(crate) fn fingerprint(&self) -> u32 {
        crc32fast::hash(format!("{self:?}").as_bytes())
    }
}
