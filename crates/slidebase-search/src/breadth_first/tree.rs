//! The tree of a breadth-first search, in a few bits for each position.
//!
//! Nodes are numbered in the order in which the search finds them, so a parent has a lower number than its
//! children. Each root, and each move from each node, is an *edge* with one bit: whether it found a new
//! position. Node n is then the end of the n-th edge whose bit is set.
//!
//! With one root and at most 4 moves from a position, the bits `1 0110 1000 0011` are:
//!
//! | Edges | Leave | Set | Lead to |
//! |---|---|---|---|
//! | 0 | | 0 | node 0, the root |
//! | 1 to 4 | node 0 | 2 and 3 | nodes 1 and 2 |
//! | 5 to 8 | node 1 | 5 | node 3 |
//! | 9 to 12 | node 2 | 11 and 12 | nodes 4 and 5 |

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The edge of one node in so many is stored. The others are found by counting bits from there.
const INDEX_STEP: u64 = 128;

#[derive(Debug)]
pub(super) struct Tree {
    roots: u64,
    /// The edges that each node has, used or not.
    degree: u64,
    bits: Vec<AtomicU64>,
    /// The edges of the nodes 0, `INDEX_STEP`, 2 * `INDEX_STEP` and so on.
    index: Vec<u64>,
}

impl Tree {
    pub(super) fn new(roots: u64, degree: u64) -> Tree {
        let bits = (0..roots.div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        let tree = Tree { roots, degree, bits, index: (0..roots).step_by(INDEX_STEP as usize).collect() };
        (0..roots).for_each(|root| tree.flip(root));
        tree
    }

    /// The edge for the first move from `node`. Those for its other moves follow.
    #[inline]
    pub(super) fn first_edge(&self, node: u64) -> u64 {
        self.roots + node * self.degree
    }

    /// The node that `edge` leaves, and which of its moves it is; `None` for a root.
    #[inline]
    pub(super) fn origin(&self, edge: u64) -> Option<(u64, usize)> {
        let place = edge.checked_sub(self.roots)?;
        Some((place / self.degree, (place % self.degree) as usize))
    }

    /// The edge that leads to `node`. `known` is an earlier node with its edge, which may be nearer than
    /// the index.
    #[inline]
    pub(super) fn edge_to(&self, node: u64, known: Option<(u64, u64)>) -> u64 {
        match known {
            Some((earlier, edge)) if node - earlier <= node % INDEX_STEP => self.skip(edge, node - earlier),
            _ => self.skip(self.index[(node / INDEX_STEP) as usize], node % INDEX_STEP),
        }
    }

    /// The set bit that comes `count` set bits after `edge`, which is set.
    #[inline]
    fn skip(&self, edge: u64, mut count: u64) -> u64 {
        let mut place = (edge / 64) as usize;
        let mut word = self.bits[place].load(Relaxed) & u64::MAX << (edge % 64);
        while count >= word.count_ones().into() {
            count -= u64::from(word.count_ones());
            place += 1;
            word = self.bits[place].load(Relaxed);
        }
        (0..count).for_each(|_| word &= word - 1);
        place as u64 * 64 + u64::from(word.trailing_zeros())
    }

    /// The most memory that the tree takes once the first `parents` nodes have at most `nodes` in all.
    pub(super) fn bytes_for(&self, parents: u64, nodes: u64) -> u64 {
        8 * (self.first_edge(parents).div_ceil(64) + nodes.div_ceil(INDEX_STEP))
    }

    /// Gives the nodes from `first` up to `end` their edges, all clear, with room for `nodes` in all.
    /// It returns `None` if the system refuses the memory.
    pub(super) fn open(&mut self, first: u64, end: u64, nodes: u64) -> Option<()> {
        // An attempt that was stopped has left bits behind.
        let first_edge = self.first_edge(first);
        self.bits.truncate(first_edge.div_ceil(64) as usize);
        if let Some(word) = self.bits.get_mut((first_edge / 64) as usize) {
            *word.get_mut() &= (1 << (first_edge % 64)) - 1;
        }
        let words = self.first_edge(end).div_ceil(64) as usize;
        self.bits.try_reserve_exact(words - self.bits.len()).ok()?;
        self.bits.resize_with(words, AtomicU64::default);
        self.index.try_reserve_exact(nodes.div_ceil(INDEX_STEP) as usize - self.index.len()).ok()
    }

    /// Sets or clears the bit of `edge`. Flips give the same result in any order, so threads need no other
    /// agreement.
    #[inline]
    pub(super) fn flip(&self, edge: u64) {
        self.bits[(edge / 64) as usize].fetch_xor(1 << (edge % 64), Relaxed);
    }

    /// Numbers the nodes that were added since [`Tree::open`], and returns how many nodes there are now.
    pub(super) fn close(&mut self) -> u64 {
        let last = self.index.len() - 1;
        let mut edge = self.index[last];
        let words = &self.bits[(edge / 64) as usize..];
        let before = words[0].load(Relaxed) & ((1 << (edge % 64)) - 1);
        let set: u64 = words.iter().map(|word| u64::from(word.load(Relaxed).count_ones())).sum();
        let nodes = last as u64 * INDEX_STEP + set - u64::from(before.count_ones());
        while (self.index.len() as u64) * INDEX_STEP < nodes {
            edge = self.skip(edge, INDEX_STEP);
            self.index.push(edge);
        }
        nodes
    }
}
