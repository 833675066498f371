//! Which positions can reach a goal, decided exactly for every shape.
//!
//! Walk the blank to its goal cell. What is left is a permutation that closed walks of the blank must
//! undo. Cut the board into its biconnected components, and give each cell to the component through
//! which the blank arrives there. A closed walk moves tiles only within their own components, and by Wilson's
//! theorem (1974) a component allows: nothing if it is one passage, the rotations if it is a ring, and
//! otherwise every even permutation. Only even ones, because a move swaps the blank with a tile, and on
//! a grid a closed walk has an even number of moves.

mod assignment;
mod goals;
mod labelled;

use smallvec::{SmallVec, smallvec};

use self::labelled::Endings;
use super::{Goal, Move, Position};
use crate::Random;

/// Why a position cannot reach the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// The position is one swap of two tiles away from a solvable one.
    #[error(
        "swap any two tiles, and it can be solved. As it is, it has the wrong parity, which no move can change"
    )]
    Parity,
    /// The same in one part of a board whose parts meet in single cells, so that not any swap will do.
    #[error(
        "two tiles have to be swapped. Each part of this shape between its narrow passages has a parity that no \
         move can change, and at least one is wrong"
    )]
    ParityOfPart,
    /// A dead end or a doorway of one cell keeps a tile from its goal cell.
    #[error("tile {tile} is shut in: tiles cannot pass each other in a dead end or a doorway of one cell")]
    #[non_exhaustive]
    ShutIn {
        /// A tile that can never get home.
        tile: u16,
    },
    /// Tiles on a ring are not in the goal's circular order.
    #[error("tile {tile} is out of order on a ring, where tiles can go round but never pass each other")]
    #[non_exhaustive]
    RingOrder {
        /// A tile on that ring.
        tile: u16,
    },
}

#[derive(Debug)]
struct Component {
    /// Without the cell where the blank enters. On a ring they are in circular order.
    cells: Vec<usize>,
    /// Whether only rotations are possible; a passage counts as a ring with one tile.
    is_ring: bool,
}

/// The set of positions that can reach one goal, or any of its solved positions.
#[derive(Debug)]
pub struct Orbit {
    goal: Position,
    /// The step from each cell toward the blank's goal cell, along a spanning tree.
    homeward: Vec<Option<Move>>,
    components: Vec<Component>,
    /// For each tile, the component of its goal cell and its place in that component.
    homes: Vec<(usize, usize)>,
    /// What else counts as solved, if anything does.
    endings: Option<Box<Endings>>,
}

impl Orbit {
    /// Cuts the goal's board into components.
    pub fn new(goal: &Position) -> Orbit {
        let board = goal.board();
        let mut homeward = vec![None; board.area()];
        // Tarjan's depth-first search, with its own stack because a path can be 10,000 cells long.
        let mut depth = vec![0; board.area()];
        let mut lowest = vec![0; board.area()];
        let mut edges_up = vec![0; board.area()];
        let mut components = Vec::new();
        let mut unassigned = Vec::new();
        let mut path = vec![(goal.blank(), board.neighbours(goal.blank()), 0)];
        depth[goal.blank()] = 1;
        while let Some((cell, exits, mark)) = path.last_mut() {
            let (cell, mark) = (*cell, *mark);
            match exits.next() {
                Some((step, next)) if depth[next] == 0 => {
                    depth[next] = depth[cell] + 1;
                    lowest[next] = depth[cell];
                    homeward[next] = Some(step.reverse());
                    path.push((next, board.neighbours(next), unassigned.len()));
                    unassigned.push(next);
                }
                Some((_, next)) => {
                    lowest[cell] = lowest[cell].min(depth[next]);
                    edges_up[cell] += usize::from(depth[next] < depth[cell]);
                }
                None => {
                    path.pop();
                    let Some(&(parent, ..)) = path.last() else { break };
                    lowest[parent] = lowest[parent].min(lowest[cell]);
                    if lowest[cell] == depth[parent] {
                        let cells = unassigned.split_off(mark);
                        let edges: usize = cells.iter().map(|&cell| edges_up[cell]).sum();
                        components.push(Component { is_ring: edges <= cells.len() + 1, cells });
                    }
                }
            }
        }
        let mut homes = vec![(0, 0); board.cell_count()];
        for (number, component) in components.iter().enumerate() {
            for (place, &cell) in component.cells.iter().enumerate() {
                homes[usize::from(goal.tiles()[cell])] = (number, place);
            }
        }
        Orbit { goal: goal.clone(), homeward, components, homes, endings: None }
    }

    /// The positions that can reach any that solves `goal`.
    pub fn of(goal: &Goal) -> Orbit {
        let orbit = Orbit::new(goal.position());
        let endings = (!goal.is_ordinary()).then(|| Box::new(Endings::new(&orbit, goal)));
        Orbit { endings, ..orbit }
    }

    #[inline]
    fn walked_home(&self, position: &Position) -> Position {
        let mut walked = position.clone();
        while let Some(step) = self.homeward[walked.blank()] {
            walked.slide(step);
        }
        walked
    }

    /// Each component's door, where the blank enters it, and its other cells; on a ring, in order from the door.
    /// A component comes before the one that its door is in.
    pub fn components(&self) -> impl Iterator<Item = (usize, &[usize])> {
        self.components.iter().map(|component| {
            let first = component.cells[0];
            let door = self.homeward[first].and_then(|step| self.goal.board().neighbour(first, step));
            (door.expect("the tree enters a component by its door"), component.cells.as_slice())
        })
    }

    /// `position` must be on the goal's board.
    pub fn check(&self, position: &Position) -> Result<(), Unsolvable> {
        self.check_components(position).map_err(|reason| self.on_this_shape(reason))
    }

    /// Where the board has several parts, not any swap mends the parity.
    fn on_this_shape(&self, reason: Unsolvable) -> Unsolvable {
        if reason == Unsolvable::Parity && self.components.len() > 1 {
            Unsolvable::ParityOfPart
        } else {
            reason
        }
    }

    #[inline]
    fn check_components(&self, position: &Position) -> Result<(), Unsolvable> {
        let walked = self.walked_home(position);
        if let Some(endings) = &self.endings {
            return endings.find(self, &walked).map(drop);
        }
        for (number, component) in self.components.iter().enumerate() {
            let mut places: SmallVec<[u16; 32]> = smallvec![];
            for tile in component.cells.iter().map(|&cell| walked.tiles()[cell]) {
                let (home_component, place) = self.homes[usize::from(tile)];
                if home_component != number {
                    return Err(Unsolvable::ShutIn { tile });
                }
                let follows = |&last: &u16| (usize::from(last) + 1) % component.cells.len() == place;
                if component.is_ring && !places.last().is_none_or(follows) {
                    let is_2x2 = self.goal.board().area() == 4;
                    return Err(if is_2x2 { Unsolvable::Parity } else { Unsolvable::RingOrder { tile } });
                }
                places.push(place as u16);
            }
            if is_odd(&mut places) {
                return Err(Unsolvable::Parity);
            }
        }
        Ok(())
    }

    /// How many positions that look different can reach the goal; approximate above 2^53.
    pub fn size(&self) -> f64 {
        if let Some(endings) = &self.endings {
            return endings.size(self);
        }
        let orders = |component: &Component| match component.cells.len() {
            tiles if component.is_ring => tiles as f64,
            tiles => (3..=tiles).map(|factor| factor as f64).product(),
        };
        self.components.iter().map(orders).product::<f64>() * self.goal.board().cell_count() as f64
    }

    /// One of them, each as likely as any other.
    pub fn draw(&self, random: &mut Random) -> Position {
        let board = self.goal.board();
        // Each look has as many numberings as any other, so a fair draw of the one is a fair draw of the other.
        let goal = self.endings.as_ref().map_or(&self.goal, |endings| endings.draw(self, random));
        let mut placed = vec![(goal.blank(), 0)];
        for component in &self.components {
            let mut places: Vec<u16> = (0..component.cells.len() as u16).collect();
            if component.is_ring {
                places.rotate_left(random.below(component.cells.len()));
            } else {
                random.shuffle(&mut places);
                if is_odd(&mut places.clone()) {
                    places.swap(0, 1);
                }
            }
            let tiles = places.iter().map(|&place| goal.tiles()[component.cells[usize::from(place)]]);
            placed.extend(component.cells.iter().copied().zip(tiles));
        }
        let (mut cell, _) = placed[random.below(placed.len())];
        let mut outward = Vec::new();
        while let Some(step) = self.homeward[cell] {
            outward.push(step.reverse());
            cell = board.neighbour(cell, step).expect("the tree lies on the board");
        }
        outward.reverse();
        Position::from_placements(board, placed).after(&outward).expect("the tree lies on the board")
    }
}

/// Sorts a permutation of 0..n by swaps, and says whether it took an odd number.
fn is_odd(permutation: &mut [u16]) -> bool {
    let mut odd = false;
    for place in 0..permutation.len() {
        while usize::from(permutation[place]) != place {
            permutation.swap(place, permutation[place].into());
            odd = !odd;
        }
    }
    odd
}
