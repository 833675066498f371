//! Turning a ring, and sorting a core.
//!
//! The longest of a core's three paths is filled as an ear. The other two make a ring, on which tiles cannot
//! pass each other; but with the ear's help, two tiles that have one between them can change places. That
//! disturbs the ear, and the next exchange puts it right. A solvable position needs an even number of them.

use slidebase_puzzle::Move;

use super::plan::Core;
use super::routes::steps_along;
use super::{TooLong, Work};

/// The blank's way from the near end of one path along it, and back along another.
fn lap(out: &[usize], back: &[usize]) -> Vec<Move> {
    [steps_along(out), Move::undoing(&steps_along(back))].concat()
}

impl Work {
    /// Moves each tile of a ring `places` on, or the same the other way round if that is shorter. `forward`
    /// is the blank's lap that moves them one place on; it passes every tile, and so has one step more.
    fn turn(&mut self, forward: &[Move], places: usize) -> Result<(), TooLong> {
        let tiles = forward.len() - 1;
        let places = places % tiles;
        if 2 * places <= tiles {
            return (0..places).try_for_each(|_| self.walk(forward));
        }
        let backward = Move::undoing(forward);
        (places..tiles).try_for_each(|_| self.walk(&backward))
    }

    /// Turns the tiles of `ring`, which are in the right order, to their places. The blank is in `base`,
    /// between the ring's last cell and its first.
    pub(super) fn turn_home(&mut self, base: usize, ring: &[usize]) -> Result<(), TooLong> {
        let first = self.grid.cell_of(self.wanted[ring[0]]);
        let place = ring.iter().position(|&cell| cell == first).expect("a component keeps its tiles");
        let forward = Move::undoing(&steps_along(&[&[base], ring, &[base]].concat()));
        self.turn(&forward, ring.len() - place)
    }

    /// Gives every cell of the core its tile, and leaves the blank at its near end.
    pub(super) fn sort_core(&mut self, core: &Core) -> Result<(), TooLong> {
        let [short, middle, long] = &core.paths;
        self.fill(long)?;
        self.steer(core.near)?;
        let ring: Vec<usize> = short[1..].iter().chain(middle[1..].iter().rev().skip(1)).copied().collect();
        let forward = lap(middle, short);
        let exchanges = exchanges(core);
        // A ring has an odd number of tiles, so going two places at a time meets them all: 0 2 4 1 3 for
        // five. In that order an exchange swaps neighbours, and the sort is by insertion.
        let count = ring.len();
        let by_twos: Vec<usize> = (0..count).map(|place| ring[2 * place % count]).collect();
        let mut keys = self.sort_keys(&by_twos);
        let mut turned = 0;
        let mut made = 0;
        for next in 1..count {
            let mut place = next;
            while place > 0 && keys[place - 1] > keys[place] {
                // The tile between the two began at `2 * place - 1`, and must stand at 0.
                let needed = (2 * count + 1 - 2 * place) % count;
                self.turn(&forward, count + needed - turned)?;
                self.walk(&exchanges[made % 2])?;
                keys.swap(place - 1, place);
                turned = needed;
                made += 1;
                place -= 1;
            }
        }
        self.turn_home(core.near, &ring)
    }

    /// For the tile in each of `cells`, the place among them where it is wanted, counted round from
    /// whichever beginning leaves the least to do.
    fn sort_keys(&self, cells: &[usize]) -> Vec<usize> {
        let place = |cell: &usize| {
            let place = cells.iter().position(|&home| self.grid.cell_of(self.wanted[home]) == *cell);
            place.expect("the other tiles are placed")
        };
        let places: Vec<usize> = cells.iter().map(place).collect();
        let shifted = |shift: usize| places.iter().map(move |place| (place + shift) % cells.len());
        let disorder =
            |&shift: &usize| shifted(shift).zip(0..).map(|(key, at)| key.abs_diff(at)).sum::<usize>();
        shifted((0..cells.len()).min_by_key(disorder).unwrap_or(0)).collect()
    }
}

/// Two ways to swap the tiles on either side of the ring's first place, which is the short path's first cell.
/// Each undoes what the other does to the long path.
fn exchanges(core: &Core) -> [Vec<Move>; 2] {
    let [short, middle, long] = &core.paths;
    let (on, back) = (lap(middle, short), lap(short, middle));
    let (into_ear, out_of_ear) = (lap(long, short), lap(short, long));
    if short.len() == 2 {
        // A lap of the ear trades the tile in the ring's first place for one of the ear's. Three trades
        // swap two tiles of the ring, and shift the ear's by one.
        let exchange = |trade: &[Move], trade_back: &[Move]| {
            [&on, trade, &back, &back, trade_back, &on, &on, trade, &back].concat()
        };
        return [exchange(&into_ear, &out_of_ear), exchange(&out_of_ear, &into_ear)];
    }
    // These four laps swap the first tiles of the ring's two paths, and the last two of the long one. The
    // lap before them fetches the tiles that are meant, and the lap after takes them back.
    let two_swaps = [lap(middle, long), lap(short, long), lap(long, middle), lap(long, short)].concat();
    let exchange = [out_of_ear, two_swaps, into_ear].concat();
    [exchange.clone(), exchange]
}
