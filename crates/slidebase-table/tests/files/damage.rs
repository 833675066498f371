//! A damaged table gives an error or the right answer, and a wrong one does not pass the proof.

use std::fs;

use slidebase_baseline::TextbookBfs;
use slidebase_table::store::Identity;
use slidebase_table::store::format::{
    BLOCK_LEN, Content, CountContent, Metadata, PatternContent, PatternsContent, PatternsName, block_checksum,
};
use slidebase_table::{Board, Error, Fault, GoalName, Position, Table, TableFile, TableKind};

use crate::{board, fixture, walk};

/// Positions with their distances: each that can reach a small goal, and as many that cannot.
fn cases(goal: &Position) -> Vec<(Position, Option<u32>)> {
    let bfs = TextbookBfs::new(goal.board().width(), goal.tiles());
    let mut swapped = goal.tiles().to_vec();
    swapped.swap(0, 1);
    let swapped = Position::new(goal.board().width(), goal.board().height(), &swapped).unwrap();
    let mut positions = [walk(goal, 20_000), walk(&swapped, 100)].concat();
    positions.sort_by(|a, b| a.tiles().cmp(b.tiles()));
    positions.dedup();
    let cases: Vec<_> = positions.into_iter().map(|at| (at.clone(), bfs.distance(at.tiles()))).collect();
    assert_eq!(
        cases.iter().filter(|case| case.1.is_some()).count() as u64,
        bfs.histogram.iter().sum::<u64>()
    );
    cases
}

/// Whether the table gave an error; any answer that it does give must be right.
fn fails(bytes: &[u8], goal: &Position, cases: &[(Position, Option<u32>)]) -> bool {
    let ask = || -> Result<(), Error> {
        let table = Table::from_bytes(bytes.to_vec(), goal)?;
        for (position, distance) in cases {
            assert_eq!(table.distance(position)?, *distance);
            assert_eq!(table.solution(position)?.map(|moves| moves.len() as u32), *distance);
        }
        Ok(())
    };
    ask().inspect_err(|error| assert!(matches!(error, Error::BadBytes(_)), "{error}")).is_err()
}

/// A table's bytes after `change`, with every checksum made right again.
fn forged(file: &[u8], change: impl FnOnce(&mut Metadata, &mut Vec<u8>)) -> Vec<u8> {
    let (mut metadata, head_len) = Metadata::from_file(file).unwrap();
    let mut body = file[head_len..][..metadata.body_len as usize].to_vec();
    change(&mut metadata, &mut body);
    let head = metadata.to_head();
    let checksums = body.chunks(BLOCK_LEN).flat_map(|block| block_checksum(&head, block).to_le_bytes());
    head.iter().chain(&body).copied().chain(checksums).collect()
}

/// A file with right checksums and no body, whose patterns in tiles have these cells.
fn patterns_alone(goal: &Position, name: PatternsName, cells: &[u32]) -> Result<TableFile, Error> {
    let pattern =
        |&numbered| PatternContent { numbered, grouped: 0, ends_in_column: false, histogram: vec![1] };
    let content =
        PatternsContent { in_slides: false, name, lists: vec![cells.iter().map(pattern).collect()] };
    TableFile::from_bytes(Metadata::new(goal, 0, Content::Patterns(content)).to_head())
}

#[test]
fn every_truncation_and_every_changed_byte_is_noticed() {
    let goal = board("2x3");
    let cases = cases(&goal);
    for good in ["v1/2x3.sldb", "v2/2x3.sldb"].map(fixture) {
        assert!(!fails(&good, &goal, &cases));
        for at in 0..good.len() {
            let changed = |flip: u8| [&good[..at], &[good[at] ^ flip], &good[at + 1..]].concat();
            for bytes in [good[..at].to_vec(), changed(1), changed(0x80), changed(0xff)] {
                assert!(fails(&bytes, &goal, &cases), "byte {at}");
                assert!(
                    TableFile::from_bytes(bytes).and_then(|file| file.verify(1, |_| ())).is_err(),
                    "byte {at}"
                );
            }
        }
    }
}

#[test]
fn errors_name_the_file_and_the_fault() {
    let folder = tempfile::tempdir().unwrap();
    let file = TableFile::named(folder.path(), Identity::new(TableKind::Patterns, &board("2x5")));
    let fault_after = |change: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = fixture("v1/2x5-patterns.sldb");
        change(&mut bytes);
        fs::write(file.path(), bytes).unwrap();
        let error = file.verify(2, |_| ()).unwrap_err();
        assert!(error.to_string().contains("2x5-patterns.sldb"), "{error}");
        let Error::BadTable { fault, .. } = error else { panic!("{error}") };
        fault
    };
    assert!(matches!(
        fault_after(&|bytes| bytes[5000] ^= 1),
        Fault::Checksum { first: 4096, last: 5119, .. }
    ));
    assert!(matches!(fault_after(&|bytes| bytes[8] = 99), Fault::NewerVersion { found: 99, .. }));
    assert!(matches!(fault_after(&|bytes| bytes.push(0)), Fault::TooLong { .. }));
    assert!(matches!(fault_after(&|bytes| bytes.clear()), Fault::CutShort { actual: 0, .. }));
    assert_eq!(fault_after(&|bytes| *bytes = b"hello, world".to_vec()), Fault::NotATable);
    let other = fault_after(&|bytes| *bytes = fixture("v1/2x3.sldb"));
    assert!(matches!(other, Fault::OtherBoard { holds, .. } if holds.contains("2x3")));
}

#[test]
fn the_proof_catches_every_planted_entry() {
    for (name, goal) in [("v2/2x3.sldb", "2x3"), ("v1/3x3-holes2.6-blank4.sldb", "1 2 #/3 0 4/# 5 6")] {
        let (good, goal) = (fixture(name), board(goal));
        let cases = cases(&goal);
        let mut caught = 0;
        for (entry, change) in
            (0..60).flat_map(|entry| [1, 3, 4, 6, 128, 253, 255].map(|change| (entry, change)))
        {
            let bytes = forged(&good, |_, body| {
                let at = body.len() - 1 - entry;
                body[at] = body[at].wrapping_add(change);
            });
            let file = TableFile::from_bytes(bytes.clone()).unwrap();
            file.verify(1, |_| ()).unwrap();
            // Only another move that is just as good can pass, and then every answer is still right.
            match file.prove(1, |_| ()) {
                Ok(()) => assert!(!fails(&bytes, &goal, &cases)),
                Err(_) => caught += 1,
            }
            // Even so forged, a walk ends, and a solution solves.
            let table = Table::from_bytes(bytes, &goal).unwrap();
            for (position, _) in cases.iter().step_by(7) {
                let moves = table.solution(position).ok().flatten();
                assert!(moves.is_none_or(|moves| position.after(&moves).unwrap() == goal));
            }
        }
        assert!(caught > 400, "{caught}");
    }
}

#[test]
fn the_proof_catches_a_wrong_histogram() {
    let bytes = forged(&fixture("v2/2x3.sldb"), |metadata, _| {
        let Content::Full(content) = &mut metadata.content else { panic!("another kind") };
        content.histogram.swap(10, 11);
    });
    let error = TableFile::from_bytes(bytes).unwrap().prove(2, |_| ()).unwrap_err();
    assert!(error.to_string().contains("at distance 10"), "{error}");
}

#[test]
fn the_proof_catches_a_wrong_bit_of_a_pattern() {
    let file =
        TableFile::from_bytes(forged(&fixture("v1/2x5-patterns.sldb"), |_, body| body[800] ^= 1)).unwrap();
    assert!(file.verify(2, |_| ()).is_ok() && file.prove(2, |_| ()).is_err());
}

#[test]
fn the_proof_lists_no_shapes_of_patterns_that_the_reader_refuses() {
    let is_hole = |cell: usize| cell / 13 != 1 && (cell % 13).is_multiple_of(2);
    let fishbone = GoalName::Last.on(&Board::with_holes(13, 3, is_hole).unwrap()).unwrap();
    let cells = [0x3f, 0x3f << 6, 0x3f << 12, 0x3f << 18];
    let file = patterns_alone(fishbone.position(), PatternsName::Standard, &cells).unwrap();
    let error = file.prove(1, |_| ()).unwrap_err();
    assert!(error.to_string().contains("too many shapes"), "{error}");
}

#[test]
fn a_head_whose_own_split_is_no_partition_is_damage() {
    let with_split = |cells: &[u32]| patterns_alone(&board("3x4"), PatternsName::Own, cells);
    with_split(&[0x00f, 0x0f0, 0x700]).unwrap();
    for (flaw, patterns) in [
        ("no pattern", &[][..]),
        ("an empty pattern", &[0x00f, 0x0f0, 0x700, 0]),
        ("a tile left out", &[0x00f, 0x0f0, 0x300]),
        ("a tile twice", &[0x01f, 0x0f0, 0x700]),
        ("the blank", &[0x00f, 0x0f0, 0xf00]),
        ("a cell off the board", &[0x00f, 0x0f0, 0x8000_0700]),
        ("too many tiles", &[0x7ff]),
        ("too many patterns", &[1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x700]),
    ] {
        assert!(matches!(with_split(patterns), Err(Error::BadBytes(_))), "{flaw}");
    }
}

#[test]
fn a_count_with_a_body_is_damage() {
    let count = CountContent { in_slides: false, labels: Vec::new(), histogram: vec![1] };
    let head = Metadata::new(&board("2x3"), 0, Content::Count(count)).to_head();
    let bytes = forged(&head, |metadata, body| (metadata.body_len, *body) = (1, vec![0]));
    TableFile::from_bytes(head).unwrap().verify(1, |_| ()).unwrap();
    let error = TableFile::from_bytes(bytes).unwrap().verify(1, |_| ()).unwrap_err();
    assert!(error.to_string().contains("a count has no body"), "{error}");
}

#[test]
fn pattern_databases_do_not_open_as_a_full_table() {
    let file = TableFile::from_bytes(fixture("v2/2x3-patterns.sldb")).unwrap();
    let opened = Table::open_file(&file, &board("2x3").into());
    assert!(matches!(opened, Err(Error::BadBytes(Fault::OtherBoard { .. }))));
}
