//! Distances and linear conflicts on one board.
//!
//! A *line* is a run of cells in a row or a column, ended by the edge or by a hole. Tiles cannot pass each
//! other in a line, so of those that are in the line of their home, all but a subsequence that is already
//! in order must step out and back: two moves each that no distance counts.

use slidebase_puzzle::{Goal, Move, Position};

/// Distances round holes take a table of area² entries, so larger boards go without.
const MAX_TABLED_AREA: usize = 1024;
/// The most entries for tiles with several homes. Any more such tiles count one move while they are not home.
const MAX_DISTANCES: usize = 1 << 21;
const NONE: u16 = u16::MAX;

/// Twice the line's first cell, plus 0 for a row or 1 for a column. On 4x4 the second row begins at cell 4,
/// and is line 8; the second column begins at cell 1, and is line 3.
pub(crate) type LineNumber = usize;

/// 0 for a step along a row, and 1 for one along a column.
#[inline]
pub(crate) fn axis_of(step: Move) -> usize {
    usize::from(matches!(step, Move::Up | Move::Down))
}

/// Arrays of two hold the row's value, then the column's.
#[derive(Clone, Copy, Debug)]
struct Cell {
    neighbours: [u16; 4],
    lines: [u16; 2],
    /// How far along the row and the column: the column number and the row number.
    places: [u8; 2],
    /// The length of the line that begins here, or 0.
    lengths: [u8; 2],
    /// The name of the tile whose home this is.
    owner: u16,
    /// Of the tile that has this cell's name: the lines of its home, if it has only one; the lowest and the
    /// highest place of its homes; and where its distances begin, if they are tabled.
    own_lines: [u16; 2],
    spans: [[u8; 2]; 2],
    table: Option<u32>,
}

impl Cell {
    const NOWHERE: Cell = Cell {
        neighbours: [NONE; 4],
        lines: [NONE; 2],
        places: [0; 2],
        lengths: [0; 2],
        owner: NONE,
        own_lines: [NONE; 2],
        spans: [[0; 2]; 2],
        table: None,
    };
}

/// What the estimate needs to know of a goal. A tile is named by its home cell, or the first if it has
/// several, and the blank by the board's area: one cell past the last, which lies in no line.
#[derive(Debug)]
pub(crate) struct Geometry {
    cells: Vec<Cell>,
    strides: [usize; 2],
    /// The name of each tile.
    names: Vec<u16>,
    /// From each cell to the nearest home, for the tiles that the Manhattan distance does not suit.
    distances: Vec<u16>,
}

impl Geometry {
    pub(crate) fn new(goal: &Goal) -> Geometry {
        let board = goal.board();
        let width = board.width();
        let area = board.area();
        let mut cells = vec![Cell::NOWHERE; area + 1];
        for cell in board.cells() {
            cells[cell].places = [(cell % width) as u8, (cell / width) as u8];
            for (step, next) in board.neighbours(cell) {
                cells[cell].neighbours[step as usize] = next as u16;
            }
            for (axis, back) in [Move::Left, Move::Up].into_iter().enumerate() {
                let line = board.neighbour(cell, back).map(|before| cells[before].lines[axis]);
                let line = line.unwrap_or((2 * cell + axis) as u16);
                cells[cell].lines[axis] = line;
                cells[usize::from(line / 2)].lengths[axis] += 1;
            }
        }
        let mut geometry = Geometry { cells, strides: [1, width], names: Vec::new(), distances: Vec::new() };
        geometry.name_tiles(goal);
        geometry
    }

    /// Names each class of equal tiles by the first of its homes.
    fn name_tiles(&mut self, goal: &Goal) {
        let board = goal.board();
        let mut homes = vec![Vec::new(); goal.class_count()];
        for cell in board.cells() {
            let class = goal.class_of(goal.position().tiles()[cell]);
            homes[usize::from(if class == 0 { goal.free_class().unwrap_or(0) } else { class })].push(cell);
        }
        let name = |tile: usize| match goal.class_of(tile as u16) {
            0 => self.no_tile() as u16,
            class => homes[usize::from(class)][0] as u16,
        };
        self.names = (0..board.cell_count()).map(name).collect();
        let is_all_tabled = board.has_holes() && board.area() <= MAX_TABLED_AREA;
        for homes in homes[1..].iter().filter(|homes| !homes.is_empty()) {
            let name = homes[0];
            homes.iter().for_each(|&home| self.cells[home].owner = name as u16);
            self.cells[name].spans = [0, 1].map(|axis| {
                let places = homes.iter().map(|&home| self.cells[home].places[axis]);
                places.fold([u8::MAX, 0], |[low, high], place| [low.min(place), high.max(place)])
            });
            if homes.len() == 1 {
                self.cells[name].own_lines = self.cells[name].lines;
            }
            if is_all_tabled || homes.len() > 1 && self.distances.len() < MAX_DISTANCES {
                self.cells[name].table = Some(self.distances.len() as u32);
                let distances = self.distances_from(homes);
                self.distances.extend(distances);
            }
        }
    }

    /// The steps from each cell to the nearest of `homes`.
    pub(crate) fn distances_from(&self, homes: &[usize]) -> Vec<u16> {
        let mut distances = vec![NONE; self.cells.len()];
        homes.iter().for_each(|&home| distances[home] = 0);
        let mut queue: std::collections::VecDeque<usize> = homes.iter().copied().collect();
        while let Some(cell) = queue.pop_front() {
            for next in Move::ALL.into_iter().filter_map(|step| self.neighbour(cell, step)) {
                if distances[next] == NONE {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The name of the blank, and of every hole.
    #[inline]
    pub(crate) fn no_tile(&self) -> usize {
        self.cells.len() - 1
    }

    /// The name of the tile in each cell of `position`.
    pub(crate) fn homes(&self, position: &Position) -> Vec<u16> {
        let name = |&tile: &u16| *self.names.get(usize::from(tile)).unwrap_or(&self.names[0]);
        position.tiles().iter().map(name).collect()
    }

    /// Whether `cell` is a home of the tile so named.
    #[inline]
    pub(crate) fn is_home(&self, home: usize, cell: usize) -> bool {
        usize::from(self.cells[cell].owner) == home
    }

    /// Whether the tile so named has several homes.
    #[inline]
    pub(crate) fn has_choice(&self, home: usize) -> bool {
        self.cells[home].own_lines[0] == NONE
    }

    /// The first and the last place along `axis` of a tile's homes.
    #[inline]
    pub(crate) fn span(&self, home: usize, axis: usize) -> [usize; 2] {
        self.cells[home].spans[axis].map(usize::from)
    }

    /// As `Board::neighbour`, without its divisions.
    #[inline]
    pub(crate) fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        let next = self.cells[cell].neighbours[step as usize];
        (next != NONE).then_some(next.into())
    }

    /// The cell's column for axis 0, and its row for axis 1.
    #[inline]
    pub(crate) fn place(&self, cell: usize, axis: usize) -> usize {
        self.cells[cell].places[axis].into()
    }

    /// In cells.
    pub(crate) fn longest_line(&self) -> u32 {
        self.cells.iter().flat_map(|cell| cell.lengths).max().unwrap_or(0).into()
    }

    /// The columns and the rows between two cells.
    #[inline]
    pub(crate) fn offsets(&self, a: usize, b: usize) -> [u32; 2] {
        [0, 1].map(|axis| self.cells[a].places[axis].abs_diff(self.cells[b].places[axis]).into())
    }

    /// No more than the steps from `cell` to the tile's nearest home, and 0 only there.
    #[inline]
    pub(crate) fn distance(&self, home: usize, cell: usize) -> u32 {
        match self.cells[home].table {
            Some(table) => self.distances[table as usize + cell].into(),
            None if self.has_choice(home) => u32::from(!self.is_home(home, cell)),
            None => self.offsets(home, cell).iter().sum(),
        }
    }

    /// The line of its home that a tile enters or leaves as it slides between two cells, in or against the
    /// direction `step`. No other line's conflicts can change.
    #[inline]
    pub(crate) fn crossed(&self, home: usize, [a, b]: [usize; 2], step: Move) -> Option<LineNumber> {
        let axis = 1 - axis_of(step);
        let own = self.cells[home].own_lines[axis];
        let [a, b] = [a, b].map(|cell| self.cells[cell].lines[axis]);
        (own == a || own == b).then_some(own.into())
    }

    /// How many tiles must step out of `line` to let the others pass.
    #[inline]
    pub(crate) fn leavers<T: Copy + Into<usize>>(&self, line: LineNumber, homes: &[T]) -> u32 {
        let (first, axis) = (line / 2, line % 2);
        // Patience sorting, with a bit for the top card of each pile. A card covers the lowest top above
        // it, which is the bit that the subtraction borrows from; each covered card is one leaver.
        // Tiles whose homes are at places 2, 0 and 1 leave `0b100`, `0b001` (one covered) and `0b011`.
        let mut tops = 0u128;
        let mut leavers = 0;
        for along in 0..usize::from(self.cells[first].lengths[axis]) {
            let home = &self.cells[homes[first + along * self.strides[axis]].into()];
            let belongs = usize::from(home.own_lines[axis]) == line;
            let card = u128::from(belongs) << home.places[axis];
            leavers += u32::from(belongs & (tops > card));
            tops = tops & tops.wrapping_sub(card) | card;
        }
        leavers
    }

    /// The leavers of every line, indexed by [`LineNumber`].
    pub(crate) fn all_leavers(&self, homes: &[u16]) -> Vec<u8> {
        (0..2 * homes.len()).map(|line| self.leavers(line, homes) as u8).collect()
    }

    /// Each tile with its cell.
    pub(crate) fn placements(&self, homes: &[u16]) -> impl Iterator<Item = (usize, usize)> {
        homes.iter().map(|&home| usize::from(home)).zip(0..).filter(|&(home, _)| home != self.no_tile())
    }

    /// The sum of the tiles' distances. It is 0 only at a goal.
    pub(crate) fn distances(&self, homes: &[u16]) -> u32 {
        self.placements(homes).map(|(home, cell)| self.distance(home, cell)).sum()
    }

    /// The same, and two moves for each leaver.
    pub(crate) fn estimate(&self, homes: &[u16]) -> u32 {
        self.distances(homes) + 2 * self.all_leavers(homes).into_iter().map(u32::from).sum::<u32>()
    }
}
