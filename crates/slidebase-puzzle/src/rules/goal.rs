//! What counts as solved: one position, or all that look like it where labels repeat or do not matter.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::{Board, Position, PositionError, Unsolvable};

/// Far above a word on a tile.
const LONGEST_LABEL: usize = 40;
const ANY: &str = "?";

/// The arrangements that count as solved: one position, and which of its tiles are interchangeable.
///
/// Positions keep their distinct tiles. The goal gives each tile a *class*, and a position is solved when
/// every cell holds a tile of the same class as in [`Goal::position`].
///
/// ```
/// use slidebase_puzzle::{Move, Goal};
///
/// let goal = Goal::new(3, 2, &["A", "A", "B", "B", "C", "0"])?;
/// let start = goal.arrange(&["A", "A", "0", "B", "C", "B"])?;
/// assert_eq!(start.to_string(), "1 2 0/3 5 4");
/// let end = start.after(&[Move::Down])?;
/// assert!(goal.is_solved(&end) && end != *goal.position());
/// assert_eq!(goal.show(&end), "A A B/B C 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Goal {
    position: Position,
    /// `None` if each tile is a class of its own, named by its number.
    classes: Option<Arc<Classes>>,
    /// Whether tiles are shown by their numbers, whatever their classes are named.
    shows_numbers: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct Classes {
    /// The class of each tile. The blank alone has class 0.
    of_tile: Vec<u16>,
    names: Vec<String>,
    /// The classes in the order of their names, to be searched.
    by_name: Vec<u16>,
    /// The class on whose cells the blank may end.
    free: Option<u16>,
    /// Whether the tiles' numbers mean something to people, so that a position may be written with them.
    takes_numbers: bool,
}

impl From<Position> for Goal {
    fn from(goal: Position) -> Goal {
        Goal { position: goal, classes: None, shows_numbers: true }
    }
}

impl From<&Position> for Goal {
    fn from(position: &Position) -> Goal {
        position.clone().into()
    }
}

impl From<&Goal> for Goal {
    fn from(goal: &Goal) -> Goal {
        goal.clone()
    }
}

impl Goal {
    /// A goal from its labels, row by row: `?` is any tile, `#` a hole, and `_` the blank, or else `0`.
    /// With no blank, the blank may end on any `?`.
    ///
    /// Distinct numbers stay their tiles' numbers. Other tiles are numbered in reading order.
    ///
    /// # Errors
    /// If the shape is no board, there are two blanks or no place for one, or a label is empty, longer than
    /// 40 characters or has a space or other separator in it.
    pub fn new(width: usize, height: usize, labels: &[&str]) -> Result<Goal, PositionError> {
        let board = Board::with_holes(width, height, |cell| labels.get(cell) == Some(&"#"))?;
        if labels.len() != board.area() {
            return Err(PositionError::CellCount { found: labels.len(), expected: board.area() });
        }
        if let Some(cell) = board.cells().find(|&cell| !is_label(labels[cell])) {
            return Err(PositionError::BadLabel { row: cell / width + 1, column: cell % width + 1 });
        }
        let last = |label: &str| labels.iter().rposition(|&other| other == label);
        let blank = last("_").or(last("0")).or(last(ANY)).ok_or(PositionError::NoBlank)?;
        let is_blank_free = labels[blank] == ANY;
        if !is_blank_free && labels[..blank].contains(&labels[blank]) {
            return Err(PositionError::SeveralBlanks);
        }
        let cells: Vec<usize> = board.cells().filter(|&cell| cell != blank).collect();
        let own_numbers = own_numbers(cells.iter().map(|&cell| labels[cell]), board.cell_count());
        let takes_numbers = own_numbers.is_some();
        let tiles = own_numbers.unwrap_or_else(|| (1..=cells.len() as u16).collect());
        let goal = Position::from_placements(&board, cells.into_iter().zip(tiles).chain([(blank, 0)]));
        let goal = Goal::naming(goal, |cell| labels[cell].to_owned(), is_blank_free, takes_numbers);
        Ok(Goal { shows_numbers: goal.classes.is_none(), ..goal })
    }

    /// The goal in which the cells that `is_kept` hold what they do in `goal`, and the others anything.
    pub fn keeping(goal: &Position, is_kept: impl Fn(usize) -> bool) -> Goal {
        let name = |cell: usize| if is_kept(cell) { goal.tiles()[cell].to_string() } else { ANY.to_owned() };
        Goal::naming(goal.clone(), name, !is_kept(goal.blank()), true)
    }

    /// `name` is the label on each cell of `goal` but the blank's.
    pub(crate) fn naming(
        goal: Position,
        name: impl Fn(usize) -> String,
        is_blank_free: bool,
        takes_numbers: bool,
    ) -> Goal {
        let mut names = vec!["0".to_owned()];
        let mut class_of_name = HashMap::new();
        let mut of_tile = vec![0];
        for &cell in &goal.cells_of_tiles()[1..] {
            of_tile.push(*class_of_name.entry(name(cell)).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() as u16 - 1
            }));
        }
        if names.len() == of_tile.len() && (0..).zip(&names).all(|(tile, name)| *name == format!("{tile}")) {
            return goal.into();
        }
        if class_of_name.contains_key("0") {
            names[0] = "_".to_owned();
        }
        let free = class_of_name.get(ANY).copied().filter(|_| is_blank_free);
        let mut by_name: Vec<u16> = (0..names.len() as u16).collect();
        by_name.sort_by_key(|&class| &names[usize::from(class)]);
        let classes = Classes { of_tile, names, by_name, free, takes_numbers };
        Goal { position: goal, classes: Some(Arc::new(classes)), shows_numbers: takes_numbers }
    }

    /// One of the solved arrangements.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The shape.
    #[inline]
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Whether [`Goal::position`] is the only solved position. Its tiles may still have names.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.class_count() == self.board().cell_count() && self.free_class().is_none()
    }

    /// Whether it says no more than [`Goal::position`] does.
    #[cfg(feature = "text")]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_ordinary() && self.shows_numbers
    }

    /// The class of a tile. The blank alone has class 0, and the others count up from 1 by their lowest tile.
    ///
    /// # Panics
    /// May panic if the board has no such tile.
    #[inline]
    pub fn class_of(&self, tile: u16) -> u16 {
        self.classes.as_ref().map_or(tile, |classes| classes.of_tile[usize::from(tile)])
    }

    /// How many classes there are, the blank's included.
    #[inline]
    pub fn class_count(&self) -> usize {
        self.classes.as_ref().map_or(self.board().cell_count(), |classes| classes.names.len())
    }

    /// The class of the `?` tiles, if the blank may end on any `?` cell. Its own cell in the goal is one.
    #[inline]
    pub fn free_class(&self) -> Option<u16> {
        self.classes.as_ref()?.free
    }

    /// The cells on which the blank may end, in reading order.
    pub fn blank_cells(&self) -> impl Iterator<Item = usize> {
        let is_free = |cell: usize| Some(self.class_of(self.position.tiles()[cell])) == self.free_class();
        self.board().cells().filter(move |&cell| cell == self.position.blank() || is_free(cell))
    }

    /// Whether `position` counts as solved. One on another board does not.
    #[inline]
    pub fn is_solved(&self, position: &Position) -> bool {
        let Some(classes) = &self.classes else { return *position == self.position };
        let look = |tile: u16| {
            if tile == 0 { classes.free.unwrap_or(0) } else { classes.of_tile[usize::from(tile)] }
        };
        position.board() == self.board()
            && self
                .board()
                .cells()
                .all(|cell| look(position.tiles()[cell]) == look(self.position.tiles()[cell]))
    }

    /// How many positions count as solved, whether or not a start can reach them; approximate above 2^53.
    pub fn solved_count(&self) -> f64 {
        let mut seen = vec![0.0; self.class_count()];
        let mut count = self.blank_cells().count() as f64;
        for tile in 0..self.board().cell_count() as u16 {
            let so_far = &mut seen[usize::from(self.class_of(tile))];
            *so_far += 1.0;
            count *= *so_far;
        }
        count
    }

    /// The class that has this label.
    pub(crate) fn class_named(&self, label: &str) -> Option<u16> {
        let Some(classes) = &self.classes else {
            return label.parse().ok().filter(|&tile| usize::from(tile) < self.class_count());
        };
        let found = classes.by_name.binary_search_by_key(&label, |&class| &classes.names[usize::from(class)]);
        found.ok().map(|place| classes.by_name[place])
    }

    fn name_of(&self, tile: u16) -> String {
        match &self.classes {
            Some(classes) => classes.names[usize::from(self.class_of(tile))].clone(),
            None => tile.to_string(),
        }
    }

    /// Whether a position for this goal may be written with its tiles' numbers, as under `top-row`.
    pub fn takes_numbers(&self) -> bool {
        self.classes.as_ref().is_none_or(|classes| classes.takes_numbers)
    }

    /// The same goal, showing tiles by their numbers or by their labels.
    #[must_use]
    pub fn showing_numbers(&self, shows_numbers: bool) -> Goal {
        Goal { shows_numbers: shows_numbers || self.classes.is_none(), ..self.clone() }
    }

    /// Whether [`Goal::label`] is just the tile's number.
    pub fn shows_numbers(&self) -> bool {
        self.shows_numbers
    }

    /// What is written on a tile, or for 0 on the blank.
    ///
    /// # Panics
    /// May panic if the board has no such tile.
    pub fn label(&self, tile: u16) -> String {
        if self.shows_numbers { tile.to_string() } else { self.name_of(tile) }
    }

    /// `position`, which is on the goal's board, as rows of labels joined by `/`.
    pub fn show(&self, position: &Position) -> String {
        if self.shows_numbers { position.to_string() } else { written(position, |tile| self.name_of(tile)) }
    }

    /// The reason in words, with its tile's label.
    pub fn explain(&self, reason: Unsolvable) -> String {
        match reason {
            Unsolvable::ShutIn { tile } | Unsolvable::RingOrder { tile } => {
                reason.to_string().replacen(&tile.to_string(), &self.label(tile), 1)
            }
            Unsolvable::Parity | Unsolvable::ParityOfPart => reason.to_string(),
        }
    }

    /// The position that has these labels, row by row, with `#` for a hole and `_` or `0` for the blank.
    /// Equal tiles are numbered in reading order, and where there is a `?`, an unknown label is one too.
    ///
    /// # Errors
    /// If the shape or the labels are not the goal's.
    pub fn arrange(&self, labels: &[&str]) -> Result<Position, PositionError> {
        let board = self.board();
        if labels.len() != board.area() {
            return Err(PositionError::CellCount { found: labels.len(), expected: board.area() });
        }
        if (0..board.area()).any(|cell| board.is_hole(cell) != (labels[cell] == "#")) {
            let position = Board::with_holes(board.width(), board.height(), |cell| labels[cell] == "#")?;
            return Err(PositionError::OtherBoard { position, goal: board.clone() });
        }
        // The tiles that each class has left, the lowest last.
        let mut unused = vec![Vec::new(); self.class_count()];
        for tile in (0..board.cell_count() as u16).rev() {
            unused[usize::from(self.class_of(tile))].push(tile);
        }
        let mut placed = Vec::new();
        let mut extra = Vec::new();
        for cell in board.cells() {
            let label = labels[cell];
            let class = if label == "_" {
                Some(0)
            } else {
                self.class_named(label).or_else(|| self.class_named(ANY))
            };
            match class.and_then(|class| unused[usize::from(class)].pop()) {
                Some(tile) => placed.push((cell, tile)),
                None => extra.push(label.to_owned()),
            }
        }
        if extra.is_empty() {
            return Ok(Position::from_placements(board, placed));
        }
        let missing = unused.iter().flatten().map(|&tile| self.name_of(tile)).collect();
        Err(PositionError::Labels { extra, missing })
    }
}

fn is_label(label: &str) -> bool {
    let parts = |c: char| c.is_whitespace() || c.is_control() || "\"'`,;|/()[]{}#:=".contains(c);
    (1..=LONGEST_LABEL).contains(&label.chars().count()) && !label.contains(parts)
}

/// The tile for each label, if all are `?` or distinct tile numbers. The `?` take the numbers left over.
fn own_numbers<'a>(labels: impl Iterator<Item = &'a str> + Clone, cell_count: usize) -> Option<Vec<u16>> {
    let mut is_taken = vec![false; cell_count];
    is_taken[0] = true;
    for label in labels.clone().filter(|&label| label != ANY) {
        let slot = is_taken.get_mut(label.parse::<usize>().ok()?).filter(|is_taken| !**is_taken)?;
        *slot = true;
    }
    let mut left_over = (0..cell_count as u16).filter(|&tile| !is_taken[usize::from(tile)]);
    labels.map(|label| label.parse().ok().or_else(|| left_over.next())).collect()
}

fn written(position: &Position, name: impl Fn(u16) -> String) -> String {
    let cell = |&tile: &u16| if tile == Position::HOLE { "#".to_owned() } else { name(tile) };
    let row = |tiles: &[u16]| tiles.iter().map(cell).collect::<Vec<_>>().join(" ");
    let rows: Vec<String> = position.tiles().chunks(position.board().width()).map(row).collect();
    // A single row keeps its `/`, as a position's does.
    rows.join("/") + if rows.len() == 1 { "/" } else { "" }
}

impl fmt::Display for Goal {
    /// The labels, as a goal is written.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_any = |tile: u16| tile == 0 && self.free_class().is_some();
        f.pad(&written(&self.position, |tile| if is_any(tile) { ANY.to_owned() } else { self.name_of(tile) }))
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Goal({self})")
    }
}
