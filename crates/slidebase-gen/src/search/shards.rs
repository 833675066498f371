//! How a space is cut into shards, and which shard reads what.
//!
//! A *shelf* is the books of one node that agree in the digits of the top `depth` tiles; an edge takes
//! whole shelves to whole shelves. A shard is the shelves in which those tiles stand on the same cells: the
//! board with `depth` more holes. A move stays inside its shard unless it moves one of those tiles.
//!
//! Such a move changes how many of them stand on odd cells. Call the parity of that number the shard's
//! *phase*: every edge between two shards joins opposite phases, and so the phases can take turns.

use std::ops::Range;

use crate::engine::{Book, Space};

type Shelf = u32;

pub(super) struct Shard {
    /// It is visited in the sweeps of this parity.
    pub(super) phase: usize,
    pub(super) process: usize,
    /// For each colour, its shelves; and the shelves that their edges lead to. All are rising.
    pub(super) shelves: [Vec<Shelf>; 2],
    pub(super) sources: [Vec<Shelf>; 2],
}

/// What becomes of a shelf's sets after the visit that made them.
#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    /// The shards that will read them.
    pub(super) readers: u16,
    /// Whether their own shard is one of those.
    pub(super) is_kept: bool,
}

pub(super) struct Shards<'a> {
    pub(super) space: &'a Space,
    pub(super) depth: usize,
    pub(super) shelf_books: Book,
    pub(super) all: Vec<Shard>,
    /// For each shelf.
    pub(super) owners: Vec<u32>,
    pub(super) fates: Vec<Fate>,
}

impl<'a> Shards<'a> {
    pub(super) fn new(space: &'a Space, depth: usize, processes: usize) -> Shards<'a> {
        let shelf_books = space.chapters_below(depth) as Book;
        let shelves = space.books(1).end / shelf_books;
        let mut names: Vec<(Name, Shelf)> =
            (0..shelves).map(|shelf| (name(space, depth, shelf * shelf_books), shelf)).collect();
        names.sort_unstable();
        let mut shards = Shards {
            space,
            depth,
            shelf_books,
            all: Vec::new(),
            owners: vec![0; shelves as usize],
            fates: vec![Fate::default(); shelves as usize],
        };
        for members in names.chunk_by(|a, b| a.0 == b.0) {
            let mut shelves = [Vec::new(), Vec::new()];
            for &(_, shelf) in members {
                shards.owners[shelf as usize] = shards.all.len() as u32;
                shelves[space.colour_of(shelf * shelf_books)].push(shelf);
            }
            shards.all.push(Shard {
                phase: members[0].0.phase,
                process: 0,
                shelves,
                sources: Default::default(),
            });
        }
        shards.find_sources();
        shards.find_fates();
        // Shards that are close in this order share most of their edges.
        for phase in 0..2 {
            let mut own: Vec<&mut Shard> =
                shards.all.iter_mut().filter(|shard| shard.phase == phase).collect();
            let count = own.len();
            own.iter_mut().enumerate().for_each(|(at, shard)| shard.process = at * processes / count);
        }
        shards
    }

    fn find_sources(&mut self) {
        let Shards { space, shelf_books, .. } = *self;
        if let [whole] = &mut self.all[..] {
            whole.sources = [whole.shelves[1].clone(), whole.shelves[0].clone()];
            return;
        }
        self.all.iter_mut().for_each(|shard| {
            for (shelves, sources) in shard.shelves.iter().zip(&mut shard.sources) {
                let books = shelves.iter().flat_map(|shelf| space.source_books(shelf * shelf_books));
                sources.extend(books.map(|book| book / shelf_books));
                sources.sort_unstable();
                sources.dedup();
            }
        });
    }

    fn find_fates(&mut self) {
        for shard in 0..self.all.len() {
            for shelf in self.reads(shard) {
                let fate = &mut self.fates[shelf as usize];
                fate.readers += 1;
                fate.is_kept |= self.owners[shelf as usize] as usize == shard;
            }
        }
    }

    /// The shelves whose sets a visit needs from earlier visits, rising.
    pub(super) fn reads(&self, number: usize) -> Vec<Shelf> {
        let shard = &self.all[number];
        let is_foreign = |shelf: &&Shelf| self.owners[**shelf as usize] as usize != number;
        // A visit's second level has the colour of its phase, and finds its own sources made by the first.
        let first = shard.sources[1 - shard.phase].iter();
        let second = shard.sources[shard.phase].iter().filter(is_foreign);
        let recorded = shard.shelves.iter().flatten().filter(|&&shelf| self.is_recorded(shelf));
        let mut reads: Vec<Shelf> = first.chain(second).chain(recorded).copied().collect();
        reads.sort_unstable();
        reads.dedup();
        reads
    }

    /// The other shards that this one reads, which are also those that read it.
    pub(super) fn neighbours(&self, number: usize) -> Vec<usize> {
        let sources = self.all[number].sources.iter().flatten();
        let mut owners: Vec<usize> = sources.map(|&shelf| self.owners[shelf as usize] as usize).collect();
        owners.sort_unstable();
        owners.dedup();
        owners.retain(|&owner| owner != number);
        owners
    }

    /// The shards of one process, in the order of their visits.
    pub(super) fn of_process(&self, process: usize) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&shard| self.all[shard].process == process)
    }

    pub(super) fn is_recorded(&self, shelf: Shelf) -> bool {
        self.space.is_recorded(shelf * self.shelf_books)
    }

    pub(super) fn books_on(&self, shelf: Shelf) -> Range<Book> {
        shelf * self.shelf_books..(shelf + 1) * self.shelf_books
    }

    pub(super) fn books(&self, shelves: &[Shelf]) -> Vec<Book> {
        shelves.iter().flat_map(|&shelf| self.books_on(shelf)).collect()
    }

    pub(super) fn owner(&self, book: Book) -> usize {
        self.owners[(book / self.shelf_books) as usize] as usize
    }

    pub(super) fn fate(&self, book: Book) -> Fate {
        self.fates[(book / self.shelf_books) as usize]
    }
}

/// What the shelves of one shard have in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    tops: u64,
    phase: usize,
}

fn name(space: &Space, depth: usize, book: Book) -> Name {
    if depth == 0 {
        return Name::default();
    }
    let (node, top) = space.chapters(book).next().expect("a book has a chapter");
    let Some((mut occupied, odd)) = space.cells_of(node) else {
        // With no cells to go by, a shard has one colour. All its edges lead to the other phase, and a
        // visit does only its first level.
        return Name { tops: (top / space.chapters_below(depth)) as u64, phase: 1 - node.colour };
    };
    // A tile's digit is its place once the higher tiles are gone. So with cells 0, 2, 3 and 4 occupied,
    // the digits 1 and 1 put the top tile on cell 2, and the next on cell 3.
    let mut name = Name::default();
    for level in 1..=depth {
        let digit = top / space.chapters_below(level) % occupied.count_ones() as usize;
        let cell = (0..digit).fold(occupied, |rest, _| rest & (rest - 1)).trailing_zeros();
        occupied ^= 1 << cell;
        name.tops = 32 * name.tops + u64::from(cell);
        name.phase ^= (odd >> cell & 1) as usize;
    }
    name
}
