//! The reader on tables of 15 and 16 cells: sparse files, with entries planted by the format's own arithmetic.
#![cfg(all(unix, target_pointer_width = "64"))]

use std::fs::File;
use std::os::unix::fs::FileExt;

use slidebase_table::store::format::{BLOCK_LEN, Content, FullContent, Metadata, block_checksum, file_len};
use slidebase_table::{Error, Fault, Move, Position, Table};

use crate::board;

/// A table whose cells are in reading order, and whose hubs are all the cells of the goal's colour.
struct SparseTable {
    file: File,
    head: Vec<u8>,
    hubs: Vec<u8>,
    ranks: u64,
}

fn factorial(n: usize) -> u64 {
    (1..=n as u64).product()
}

impl SparseTable {
    fn create(file: File, goal: &Position) -> SparseTable {
        let cells = goal.board().cell_count();
        let is_hub = |&cell: &u8| goal.board().manhattan(cell.into(), goal.blank()).is_multiple_of(2);
        let hubs: Vec<u8> = (0..cells as u8).filter(is_hub).collect();
        let ranks = factorial(cells - 1) / 2;
        let order: Vec<u8> = (0..cells as u8).collect();
        let content = FullContent {
            in_slides: false,
            labels: Vec::new(),
            anchors: order.clone(),
            order,
            hubs: hubs.clone(),
            entry_len: 1,
            histogram: vec![1],
        };
        let body_len = hubs.len() as u64 * ranks;
        let head = Metadata::new(goal, body_len, Content::Full(content)).to_head();
        file.set_len(file_len(head.len(), body_len)).unwrap();
        file.write_all_at(&head, 0).unwrap();
        SparseTable { file, head, hubs, ranks }
    }

    /// Writes one block, in which every entry but that of `position` says "unsolvable".
    fn plant(&self, position: &Position, entry: u8) {
        let order: Vec<usize> =
            position.tiles().iter().filter(|&&tile| tile > 0).map(|&tile| usize::from(tile) - 1).collect();
        let digit = |place: usize| order[..place].iter().filter(|&&tile| tile < order[place]).count() as u64;
        let rank: u64 = (0..order.len()).map(|place| digit(place) * (factorial(order[place]) / 2)).sum();
        let hub = self.hubs.iter().position(|&hub| usize::from(hub) == position.blank()).unwrap();
        let offset = hub as u64 * self.ranks + rank;
        let mut block = [u8::MAX; BLOCK_LEN];
        block[offset as usize % BLOCK_LEN] = entry;
        let number = offset / BLOCK_LEN as u64;
        let body_start = self.head.len() as u64;
        let body_end = body_start + self.hubs.len() as u64 * self.ranks;
        self.file.write_all_at(&block, body_start + number * BLOCK_LEN as u64).unwrap();
        self.file
            .write_all_at(&block_checksum(&self.head, &block).to_le_bytes(), body_end + 4 * number)
            .unwrap();
    }
}

#[test]
fn look_ups_land_on_the_right_bytes_of_terabytes() {
    let cases =
        [("3x5", "14 2 9/4 0 6/13 8 3/10 11 1/7 5 12"), ("4x4", "15 2 9 4/5 6 14 8/3 0 10 12/1 7 11 13")];
    for (name, text) in cases {
        let (folder, goal) = (tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), board(name));
        let path = folder.path().join("sparse.sldb");
        let sparse = SparseTable::create(File::create(&path).unwrap(), &goal);
        let table = Table::open(&path, &goal).unwrap();

        // Of these two, which differ by a swap, one is solvable. Their blank is next to a hub on every side.
        let mut pair = [board(text), board(text)];
        if sparse.hubs.contains(&(pair[0].blank() as u8)) {
            pair = pair.map(|position| position.after(&[Move::Down]).unwrap());
        }
        let mut swapped = pair[1].tiles().to_vec();
        swapped.swap(0, 1);
        pair[1] = Position::new(goal.board().width(), goal.board().height(), &swapped).unwrap();
        pair.sort_by_key(|position| matches!(table.distance(position), Ok(None)));
        let [position, unsolvable] = pair;

        let unwritten = table.distance(&position).unwrap_err();
        assert!(matches!(unwritten, Error::BadTable { fault: Fault::Checksum { .. }, .. }), "{unwritten}");
        for (step, neighbour) in position.successors() {
            // Four directions to each half of the distance.
            sparse.plant(&neighbour, 4 * if step == Move::Left { 25 } else { 26 });
        }
        assert_eq!(table.distances(&[position.clone(), unsolvable]).unwrap(), [Some(51), None], "{name}");
        assert_eq!(table.best_move(&position).unwrap(), Some(Move::Left));
    }
}
