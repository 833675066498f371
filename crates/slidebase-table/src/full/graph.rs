//! The graph that a full table is searched and read on.
//!
//! A *node* is where the blank can go without it counting as a move. In the single-tile metric (*in tiles*)
//! that is one cell. In the multi-tile metric (*in slides*) it is a *line*: a row or a column from wall to
//! wall, where holes are walls too. Two lines that cross are joined by an edge, since a solution has one more
//! slide for each turn. A node has one distance for each order of the tiles, as they read with the blank on
//! the node's *anchor* cell.

use slidebase_puzzle::Metric;
use smallvec::{SmallVec, smallvec};

use super::CellGraph;
use crate::index::{Shuffle, members};

/// A way out of a node.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The node that it leads to.
    pub to: u8,
    /// The cell that the blank leaves the node from.
    pub exit: u8,
    /// The cell where it enters the next: a neighbour, or in slides the same cell.
    pub entry: u8,
}

/// One cell, or one line.
#[derive(Clone, Debug)]
pub struct Node {
    /// From one end to the other.
    pub cells: SmallVec<[u8; 8]>,
    /// The cell that the blank is taken to before the tiles are ranked.
    pub anchor: u8,
    /// By rising `to`. A *direction* is a position in this list.
    pub edges: SmallVec<[Edge; 4]>,
}

/// The nodes of one goal in one metric. A set of them is a `u64`.
#[derive(Clone, Debug)]
pub struct NodeGraph {
    /// The board and the goal.
    pub board: CellGraph,
    /// What counts as one move.
    pub metric: Metric,
    /// The cells in their order; or the rows and then the columns, each by its first cell on the board.
    pub nodes: Vec<Node>,
}

impl NodeGraph {
    /// Each node's first cell is its anchor.
    pub fn new(board: CellGraph, metric: Metric) -> NodeGraph {
        let groups = match metric {
            Metric::Tiles => board.cells().map(|cell| smallvec![cell]).collect(),
            _ => lines(&board),
        };
        let edge = |from: &[u8], to: u8| {
            let others = &groups[usize::from(to)];
            let (exit, entry) = match metric {
                Metric::Tiles => {
                    board.neighbours[usize::from(from[0])].contains(&to).then_some((from[0], to))?
                }
                _ => from.iter().find(|cell| others.contains(cell)).map(|&cell| (cell, cell))?,
            };
            Some(Edge { to, exit, entry })
        };
        let node = |(number, cells): (u8, &SmallVec<[u8; 8]>)| {
            let others = (0..groups.len() as u8).filter(|&to| to != number);
            Node {
                cells: cells.clone(),
                anchor: cells[0],
                edges: others.filter_map(|to| edge(cells, to)).collect(),
            }
        };
        NodeGraph { nodes: (0..).zip(&groups).map(node).collect(), board, metric }
    }

    /// The node of this number.
    pub fn node(&self, number: u8) -> &Node {
        &self.nodes[usize::from(number)]
    }

    /// The numbers of the nodes.
    pub fn numbers(&self) -> std::ops::Range<u8> {
        0..self.nodes.len() as u8
    }

    /// The set of all nodes.
    pub fn all(&self) -> u64 {
        u64::MAX >> (64 - self.nodes.len())
    }

    /// The one or two nodes that hold `cell`.
    pub fn nodes_at(&self, cell: u8) -> impl Iterator<Item = u8> {
        self.numbers().filter(move |&node| self.node(node).cells.contains(&cell))
    }

    /// Whether each node's distances are all even or all odd, so that no neighbours are equally far.
    pub fn is_two_coloured(&self) -> bool {
        self.metric == Metric::Tiles && self.board.goals.len() == 1
    }

    /// How much farther an unsolved position is than the nearest of its nodes. A line's distance counts the
    /// turns, so the last slide is still to come.
    pub fn last_slide(&self) -> u32 {
        u32::from(self.metric != Metric::Tiles)
    }

    /// The cells that the blank visits from `start`, through the nodes of `path`, to `end`.
    pub fn walk(&self, start: u8, path: &[u8], end: u8) -> Vec<u8> {
        let mut walk = vec![start];
        for pair in path.windows(2) {
            let node = self.node(pair[0]);
            let edge = node.edges.iter().find(|edge| edge.to == pair[1]).expect("the path follows edges");
            node.extend(&mut walk, edge.exit);
            walk.extend((edge.entry != edge.exit).then_some(edge.entry));
        }
        self.node(path[path.len() - 1]).extend(&mut walk, end);
        walk
    }

    /// What the edge between two nodes does to an order, from anchor to anchor.
    pub fn shuffle(&self, from: u8, to: u8) -> Shuffle {
        Shuffle::of_walk(&self.walk(self.node(from).anchor, &[from, to], self.node(to).anchor))
    }

    /// Each node that holds a goal, with that goal's rank there.
    pub fn starts(&self) -> impl Iterator<Item = (u8, u64)> {
        self.board.goals.iter().flat_map(move |goal| {
            self.nodes_at(goal.blank).map(move |node| {
                let to_anchor = Shuffle::of_walk(&self.walk(goal.blank, &[node], self.node(node).anchor));
                (node, self.board.index.rank_after(&goal.places, &to_anchor))
            })
        })
    }

    /// Whether removing `hubs` leaves no cycle.
    pub fn is_cut_by(&self, hubs: u64) -> bool {
        // Strip leaves until none is left; only cycles survive.
        let mut left = self.all() & !hubs;
        let is_leaf = |left: u64, node: u32| {
            self.node(node as u8).edges.iter().filter(|edge| left >> edge.to & 1 == 1).count() < 2
        };
        while let Some(leaf) = members(left).find(|&node| is_leaf(left, node)) {
            left ^= 1 << leaf;
        }
        left == 0
    }

    /// Calls `visit` with `path`, and with every path that extends it without stepping back and without
    /// passing a hub. The hubs must cut every cycle.
    pub fn each_path(&self, hubs: u64, path: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
        visit(path);
        let node = path[path.len() - 1];
        if hubs >> node & 1 == 1 {
            return;
        }
        for edge in &self.node(node).edges {
            if path.len() < 2 || path[path.len() - 2] != edge.to {
                path.push(edge.to);
                self.each_path(hubs, path, visit);
                path.pop();
            }
        }
    }
}

impl Node {
    /// Takes a walk that ends in this node on to its cell `end`.
    fn extend(&self, walk: &mut Vec<u8>, end: u8) {
        let along = |cell: u8| self.cells.iter().position(|&own| own == cell).expect("the node has the cell");
        let (from, to) = (along(walk[walk.len() - 1]), along(end));
        match from < to {
            true => walk.extend(&self.cells[from + 1..=to]),
            false => walk.extend(self.cells[to..from].iter().rev()),
        }
    }
}

/// The rows and then the columns. A line of one cell leads nowhere, so only a board of one cell keeps it.
fn lines(board: &CellGraph) -> Vec<SmallVec<[u8; 8]>> {
    let mut cells: Vec<u8> = board.cells().collect();
    let row_and_column = |cell: u8| {
        let on_board = usize::from(board.order[usize::from(cell)]);
        (on_board / board.width, on_board % board.width)
    };
    cells.sort_by_key(|&cell| row_and_column(cell));
    let mut lines = Vec::new();
    for (down, right) in [(0, 1), (1, 0)] {
        let follows = |next: u8, cell: u8| {
            let (row, column) = row_and_column(cell);
            row_and_column(next) == (row + down, column + right)
        };
        let next = |&cell: &u8| board.cells().find(|&next| follows(next, cell));
        let firsts = cells.iter().filter(|&&first| !board.cells().any(|cell| follows(first, cell)));
        lines.extend(firsts.map(|&first| std::iter::successors(Some(first), next).collect::<SmallVec<_>>()));
    }
    lines.retain(|line| line.len() > 1);
    if lines.is_empty() { vec![smallvec![0]] } else { lines }
}
