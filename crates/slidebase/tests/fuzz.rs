//! The checks of the fuzz targets in `fuzz/`, on seeded mutations of good input.

#[path = "../../../fuzz/src/moves.rs"]
mod moves;
#[path = "../../../fuzz/src/positions.rs"]
mod positions;
#[path = "../../../fuzz/src/table.rs"]
mod table;

use slidebase_puzzle::Random;

/// `count` texts, each made from the `seeds` by a few cuts, copies and changed bytes.
fn mutations(seeds: &[&str], count: usize) -> Vec<Vec<u8>> {
    let mut random = Random::new(1);
    let mutate = |_| {
        let mut bytes = seeds[random.below(seeds.len())].as_bytes().to_vec();
        for _ in 0..random.below(4) {
            let other = seeds[random.below(seeds.len())].as_bytes();
            let (at, from) = (random.below(bytes.len() + 1), random.below(other.len()));
            let replaced = at..bytes.len().min(at + random.below(4));
            match random.below(8) {
                0 => drop(bytes.splice(replaced, [random.bits() as u8])),
                _ => drop(bytes.splice(replaced, other[from..].iter().copied().take(random.below(9)))),
            }
        }
        bytes
    };
    (0..count).map(mutate).collect()
}

#[test]
fn any_bytes_are_positions_or_errors() {
    let seeds = [
        "1 2 3\n4 5 6\n7 0 8\n\nGoal:\n1 2 3\n4 5 6\n7 8 0\n",
        "1 2/0 3 -> 1 2/3 0\nA A/x 0\n",
        "id,position,goal\n\"a, b\",1 2/0 3,first\n",
        "{\"id\": 1, \"tiles\": [[1, 2], [0, 3]], \"width\": 2}\n",
        "start([1,2,3,0]). % a fact\n",
        "+---+---+\n| 1 | 2 |\n+---+---+\n|   | 3 |\n+---+---+\n",
        "\\begin{matrix} 1 & 2 \\\\ 0 & 3 \\end{matrix}",
        "3,3,1234=6708\n",
    ];
    mutations(&seeds, 3000).iter().for_each(|bytes| positions::check(bytes));
}

#[test]
fn any_text_is_legal_moves_or_an_error() {
    let seeds = [
        "U2 L2 D R",
        "(UL DR)3",
        "12, 11, 15",
        "1. Slide 12 down\n2. Slide 11 right",
        "↑ ← Answer: \\boxed{UL}",
    ];
    mutations(&seeds, 3000).iter().for_each(|bytes| moves::check(bytes));
}

#[test]
fn a_damaged_table_gives_no_wrong_solution() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let length = 2 + 3 * random.below(4);
        table::check(&(0..length).map(|_| random.bits() as u8).collect::<Vec<_>>());
    }
}
