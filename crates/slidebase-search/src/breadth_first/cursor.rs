//! One board that goes from node to node of the tree, by undoing moves and making others.

use slidebase_puzzle::{Goal, Metric, Position, Random};

use super::tree::Tree;

/// A move of the blank: `stride` cells at a time, in reading order, until it is on `end`.
#[derive(Clone, Copy, Debug)]
struct Slide {
    stride: i16,
    end: u16,
}

/// The moves and the hash of one goal and metric.
///
/// A position's hash is the sum over its cells of the cell's key times the key of its label.
#[derive(Debug)]
pub(super) struct Rules {
    goal: Goal,
    metric: Metric,
    /// From the goal's own position to each solved one: the blank changes places with one tile, or stays.
    to_roots: Vec<Slide>,
    /// The moves from each cell, by direction and then by length.
    slides: Vec<Vec<Slide>>,
    cell_keys: Vec<u64>,
    pub(super) label_keys: Vec<u64>,
}

impl Rules {
    pub(super) fn new(goal: &Goal, metric: Metric) -> Rules {
        let board = goal.board();
        let slide = |start: usize, end: usize, tiles: usize| Slide {
            stride: (end as i16 - start as i16) / tiles as i16,
            end: end as u16,
        };
        let slides_from =
            |cell| metric.pushes_from(board, cell).map(|(push, end)| slide(cell, end, push.count)).collect();
        let mut random = Random::new(0);
        Rules {
            goal: goal.clone(),
            metric,
            to_roots: goal.blank_cells().map(|cell| slide(goal.position().blank(), cell, 1)).collect(),
            slides: (0..board.area()).map(slides_from).collect(),
            cell_keys: (0..board.area()).map(|_| random.bits()).collect(),
            label_keys: (0..goal.class_count()).map(|_| random.bits()).collect(),
        }
    }

    /// How many solved positions look different.
    pub(super) fn roots(&self) -> u64 {
        self.to_roots.len() as u64
    }

    /// The most moves that a position has.
    pub(super) fn degree(&self) -> u64 {
        self.slides.iter().map(Vec::len).fold(1, usize::max) as u64
    }

    /// The most children of a node that is not a root.
    pub(super) fn most_children(&self) -> u64 {
        let board = self.goal.board();
        match self.metric {
            Metric::Slides => board.width().max(board.height()) as u64 - 1,
            _ => self.degree() - 1,
        }
    }

    /// Whether a move can lead to a position at the same distance. If the blank has one home and takes one
    /// step a move, the colour of its cell on a chessboard says whether the distance is even.
    pub(super) fn has_sideways_moves(&self) -> bool {
        self.metric == Metric::Slides || self.roots() > 1
    }

    /// What the hash gains when a tile with `label` slides into the blank, whose own key counts as 0.
    #[inline]
    fn gain(&self, label: u16, from: usize, to: usize) -> u64 {
        self.label_keys[usize::from(label)]
            .wrapping_mul(self.cell_keys[to].wrapping_sub(self.cell_keys[from]))
    }
}

/// An edge on the way from a root to the cursor.
#[derive(Clone, Copy, Debug)]
struct Step {
    edge: u64,
    /// The node that it leads to, or `NO_NODE`.
    node: u64,
    /// The move that undoes it.
    back: Slide,
    /// The hash after it, less that of the goal's own position.
    hash: u64,
}

/// Stands for the end of an edge whose node is not known. It comes after every node.
const NO_NODE: u64 = u64::MAX;

/// A position in the tree. Going to a near relative takes few moves, however deep both are.
#[derive(Debug)]
pub(super) struct Cursor {
    /// The label on each cell; 0 for the blank and for holes.
    labels: Vec<u16>,
    blank: usize,
    path: Vec<Step>,
    /// Scratch: the edges still to be followed, each with its node, the last first.
    descent: Vec<(u64, u64)>,
}

impl Cursor {
    pub(super) fn new(rules: &Rules) -> Cursor {
        let goal = rules.goal.position();
        let label = |&tile: &u16| if tile == Position::HOLE { 0 } else { rules.goal.class_of(tile) };
        let labels = goal.tiles().iter().map(label).collect();
        Cursor { labels, blank: goal.blank(), path: Vec::new(), descent: Vec::new() }
    }

    /// Goes to `node`, and returns the edge that leads there with the position's hash.
    #[inline]
    pub(super) fn go_to_node(&mut self, rules: &Rules, tree: &Tree, node: u64) -> (u64, u64) {
        let mut ancestor = Some(node);
        while let Some(node) = ancestor {
            // Numbers fall toward the root, so a higher one is not on the way.
            while self.path.last().is_some_and(|step| step.node > node) {
                self.retreat();
            }
            let known = self.path.last().map(|step| (step.node, step.edge));
            if known.is_some_and(|(known, _)| known == node) {
                break;
            }
            let edge = tree.edge_to(node, known);
            self.descent.push((edge, node));
            ancestor = tree.origin(edge).map(|(parent, _)| parent);
        }
        if ancestor.is_none() {
            (0..self.path.len()).for_each(|_| self.retreat());
        }
        while let Some((edge, node)) = self.descent.pop() {
            self.advance(rules, tree, edge, node);
        }
        let last = self.path.last().expect("the path ends at the node");
        (last.edge, last.hash)
    }

    /// Goes to the position at the end of `edge`, whether or not that is a node.
    pub(super) fn go_to_end_of(&mut self, rules: &Rules, tree: &Tree, edge: u64) {
        match tree.origin(edge) {
            Some((parent, _)) => {
                self.go_to_node(rules, tree, parent);
                self.advance(rules, tree, edge, NO_NODE);
            }
            None => {
                self.go_to_node(rules, tree, edge);
            }
        }
    }

    /// Follows an edge that leaves the cursor's node.
    #[inline]
    fn advance(&mut self, rules: &Rules, tree: &Tree, edge: u64, node: u64) {
        let (slide, mut hash) = match self.path.last() {
            Some(step) => (rules.slides[self.blank][(edge - tree.first_edge(step.node)) as usize], step.hash),
            None => (rules.to_roots[edge as usize], 0),
        };
        let back = Slide { stride: -slide.stride, end: self.blank as u16 };
        self.slide(slide, |label, from, to| hash = hash.wrapping_add(rules.gain(label, from, to)));
        self.path.push(Step { edge, node, back, hash });
    }

    #[inline]
    fn retreat(&mut self) {
        if let Some(step) = self.path.pop() {
            self.slide(step.back, |_, _, _| ());
        }
    }

    /// Tells `moved` of each tile's label, old cell and new cell.
    #[inline]
    fn slide(&mut self, slide: Slide, mut moved: impl FnMut(u16, usize, usize)) {
        while self.blank != usize::from(slide.end) {
            let from = self.blank.wrapping_add_signed(slide.stride.into());
            let label = std::mem::take(&mut self.labels[from]);
            self.labels[self.blank] = label;
            moved(label, from, self.blank);
            self.blank = from;
        }
    }

    /// Gives `found` each edge from the cursor's node that may lead farther from the goal, with the hash at
    /// its end. A move that undoes the last one cannot, nor can a second slide in the same row or column.
    #[inline]
    pub(super) fn children(&self, rules: &Rules, tree: &Tree, mut found: impl FnMut(u64, u64)) {
        let last = self.path.last().expect("the cursor is on a node");
        let back = if self.path.len() == 1 { 0 } else { last.back.stride };
        let onward = if rules.metric == Metric::Slides { -back } else { 0 };
        let mut hash = last.hash;
        for (edge, slide) in (tree.first_edge(last.node)..).zip(&rules.slides[self.blank]) {
            if slide.stride == back || slide.stride == onward {
                continue;
            }
            // Each slide moves one tile more than the one before it, unless it is the first in its direction.
            let from = usize::from(slide.end);
            let to = from.wrapping_add_signed((-slide.stride).into());
            let before = if to == self.blank { last.hash } else { hash };
            hash = before.wrapping_add(rules.gain(self.labels[from], from, to));
            found(edge, hash);
        }
    }

    /// Whether both show the same label on every cell.
    pub(super) fn looks_like(&self, other: &Cursor) -> bool {
        self.labels == other.labels
    }

    /// The position, with equal tiles numbered in reading order.
    pub(super) fn position(&self, rules: &Rules) -> Position {
        let board = rules.goal.board();
        let mut cells: Vec<usize> = board.cells().collect();
        cells.sort_by_key(|&cell| self.labels[cell]);
        let mut tiles: Vec<u16> = (0..board.cell_count() as u16).collect();
        tiles.sort_by_key(|&tile| rules.goal.class_of(tile));
        Position::from_placements(board, cells.into_iter().zip(tiles))
    }
}
