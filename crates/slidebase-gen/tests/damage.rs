//! A damaged table gives an error or the right answer, and a wrong one does not pass the proof.

mod common;

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use slidebase::{Board, Difficulty, Error, Fault, Goal, Position, Table, TableFile};
use slidebase_gen::Generator;
use slidebase_search::PatternSearch;
use slidebase_table::store::format::{
    ChosenContent, ChosenPattern, Content, CountContent, FullContent, Metadata, NodesContent, PatternContent,
    PatternsName,
};

use common::*;

/// Whether the table gave an error; any answer that it does give must be right.
fn fails(file: &TableFile, cases: &[(Position, Option<u32>)]) -> bool {
    let ask = || -> Result<(), Error> {
        let table = Table::open(file.path(), file.goal())?;
        for (position, distance) in cases {
            assert_eq!(table.distance(position)?, *distance);
            assert_eq!(table.solution(position)?.map(|moves| moves.len() as u32), *distance);
        }
        Ok(())
    };
    ask().inspect_err(|error| assert!(matches!(error, Error::BadTable { .. }), "{error}")).is_err()
}

fn built(file: &TableFile) -> Vec<u8> {
    Generator::new().generate(file).unwrap();
    fs::read(file.path()).unwrap()
}

fn cases(goal: &Position) -> Vec<(Position, Option<u32>)> {
    let oracle = oracle(goal);
    arrangements(goal).map(|position| (position.clone(), oracle.distance(position.tiles()))).collect()
}

fn fault(file: &TableFile) -> Fault {
    match file.verify(2, |_| ()) {
        Err(Error::BadTable { fault, .. }) => fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_truncation_and_every_changed_byte_is_noticed() {
    let ((_folder, tablebase), goal) = (folder(), board("2x3"));
    let (file, cases) = (tablebase.file_for(&goal).unwrap(), cases(&goal));
    let good = built(&file);
    assert!(!fails(&file, &cases));
    for at in 0..good.len() {
        let changed = |flip: u8| [&good[..at], &[good[at] ^ flip], &good[at + 1..]].concat();
        for bytes in [good[..at].to_vec(), changed(1), changed(0x80), changed(0xff)] {
            // A new file each time: some file systems sync one that is truncated and written again.
            fs::remove_file(file.path()).unwrap();
            fs::write(file.path(), bytes).unwrap();
            assert!(fails(&file, &cases) && file.verify(1, |_| ()).is_err(), "byte {at}");
        }
    }
}

#[test]
fn errors_name_the_file_the_fault_and_the_repair() {
    let (_folder, tablebase) = folder();
    let file = tablebase.file_for(&board("3x3")).unwrap();
    let good = built(&file);
    let write = |change: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = good.clone();
        change(&mut bytes);
        fs::write(file.path(), bytes).unwrap();
    };
    write(&|bytes| bytes[5000] ^= 1);
    assert!(matches!(fault(&file), Fault::Checksum { first: 4096, last: 5119, .. }));
    let message = file.verify(1, |_| ()).unwrap_err().to_string();
    assert!(message.contains("3x3.sldb") && message.contains("slidebase generate --force 3x3"), "{message}");
    write(&|bytes| bytes[8] = 99);
    assert!(matches!(fault(&file), Fault::NewerVersion { found: 99, .. }));
    assert!(Generator::new().generate(&file).is_err(), "a newer table is replaced only by force");
    write(&|bytes| bytes.push(0));
    assert!(matches!(fault(&file), Fault::TooLong { .. }));
    write(&|bytes| *bytes = b"hello, world".to_vec());
    assert_eq!(fault(&file), Fault::NotATable);
    write(&|bytes| *bytes = built(&tablebase.file_for(&board("2x3")).unwrap()));
    assert!(matches!(fault(&file), Fault::OtherBoard { holds, .. } if holds.contains("2x3")));
}

#[test]
fn the_proof_catches_every_planted_entry() {
    for goal in ["2x3", "1 2 #/3 0 4/# 5 6"].map(board) {
        let (_folder, tablebase) = folder();
        let (file, cases) = (tablebase.file_for(&goal).unwrap(), cases(&goal));
        let good = built(&file);
        let mut caught = 0;
        for (entry, change) in
            (0..60).flat_map(|entry| [1, 3, 4, 6, 128, 253, 255].map(|change| (entry, change)))
        {
            fs::remove_file(file.path()).unwrap();
            fs::write(
                file.path(),
                forged(&good, |_, body| {
                    let at = body.len() - 1 - entry;
                    body[at] = body[at].wrapping_add(change)
                }),
            )
            .unwrap();
            file.verify(1, |_| ()).unwrap();
            // Only another move that is just as good can pass, and then every answer is still right.
            match file.prove(1, |_| ()) {
                Ok(()) => assert!(!fails(&file, &cases)),
                Err(_) => caught += 1,
            }
            // Even so forged, a walk ends, and a solution solves.
            let table = Table::open(file.path(), &goal).unwrap();
            for (position, _) in cases.iter().step_by(7) {
                assert!(
                    table
                        .solution(position)
                        .ok()
                        .flatten()
                        .is_none_or(|moves| position.after(&moves).unwrap() == goal)
                );
            }
        }
        assert!(caught > 400, "{caught}");
    }
}

#[test]
fn the_proof_catches_a_wrong_histogram() {
    let (_folder, tablebase) = folder();
    let file = tablebase.file_for(&board("3x3")).unwrap();
    let bytes = forged(&built(&file), |metadata, _| {
        let Content::Full(content) = &mut metadata.content else { panic!() };
        content.histogram.swap(10, 11);
    });
    fs::write(file.path(), bytes).unwrap();
    assert!(file.prove(2, |_| ()).unwrap_err().to_string().contains("at distance 10"));
}

#[test]
fn damaged_and_wrong_pattern_tables_are_caught() {
    let ((folder, tablebase), goal) = (folder(), board("2x5"));
    let file = PatternSearch::file(folder.path(), &goal);
    let good = built(&file);
    file.prove(2, |_| ()).unwrap();
    fs::write(file.path(), forged(&good, |_, body| body[800] ^= 1)).unwrap();
    assert!(file.verify(2, |_| ()).is_ok() && file.prove(2, |_| ()).is_err());

    let mut damaged = good;
    damaged.iter_mut().skip(4096).step_by(512).for_each(|byte| *byte ^= 4);
    fs::write(file.path(), damaged).unwrap();
    let (search, start) = (
        PatternSearch::open(&file, &goal).unwrap(),
        &sample(&tablebase.solver(&goal), Difficulty::Any, 1)[0],
    );
    assert!(matches!(
        search.search(start, 99, u64::MAX),
        Err(Error::BadTable { fault: Fault::Checksum { .. }, .. })
    ));
}

/// A file with right checksums and no body.
fn head_alone(goal: &Position, content: Content) -> TableFile {
    TableFile::from_bytes(Metadata::new(goal, 0, content).to_head()).unwrap()
}

#[test]
fn the_proof_lists_no_shapes_of_patterns_that_the_reader_refuses() {
    let is_hole = |cell: usize| cell / 13 != 1 && (cell % 13).is_multiple_of(2);
    let fishbone = Goal::Last.on(&Board::with_holes(13, 3, is_hole).unwrap()).unwrap();
    let pattern = |cells: u32| PatternContent { cells, histogram: vec![1] };
    let partition = Vec::from([0x3f, 0x3f << 6, 0x3f << 12, 0x3f << 18].map(pattern));
    let error = head_alone(&fishbone, Content::Patterns(vec![partition])).prove(1, |_| ()).unwrap_err();
    assert!(error.to_string().contains("too many shapes"), "{error}");
}

#[test]
fn the_generator_refuses_a_head_that_names_too_large_a_board() {
    let count = CountContent { in_slides: false, labels: Vec::new(), histogram: vec![1] };
    for (goal, content) in [("3x6", Content::Count(count)), ("6x6", Content::Patterns(Vec::new()))] {
        let file = head_alone(&board(goal), content);
        assert!(matches!(Generator::new().generate_bytes(&file), Err(Error::Unsupported(_))), "{goal}");
    }
}

#[test]
fn a_head_whose_own_split_is_no_partition_is_damage() {
    let with_split = |patterns: &[u32]| {
        let pattern =
            |&numbered| ChosenPattern { numbered, grouped: 0, ends_in_column: false, histogram: vec![1] };
        let lists = vec![patterns.iter().map(pattern).collect()];
        let content = ChosenContent { in_slides: false, name: PatternsName::Own, lists };
        TableFile::from_bytes(Metadata::new(&board("3x4"), 0, Content::ChosenPatterns(content)).to_head())
    };
    Generator::new().generate_bytes(&with_split(&[0x00f, 0x0f0, 0x700]).unwrap()).unwrap();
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

proptest! {
    #![proptest_config(seeded(60))]

    /// The generator takes a head's word for which table to build, even for a goal that is not a standard one.
    #[test]
    fn the_generator_builds_or_refuses_any_goal_that_a_head_names(goal in goals(8), in_slides: bool) {
        let full = FullContent { order: Vec::new(), hubs: Vec::new(), entry_len: 1, histogram: Vec::new() };
        let nodes = NodesContent { in_slides, labels: Vec::new(), anchors: Vec::new(), full };
        let patterns = ChosenContent { in_slides, name: PatternsName::Small, lists: Vec::new() };
        for content in [Content::Nodes(nodes), Content::ChosenPatterns(patterns)] {
            match Generator::new().generate_bytes(&head_alone(&goal, content)) {
                Ok(bytes) => assert_eq!(TableFile::from_bytes(bytes).unwrap().goal(), &goal),
                Err(error) => assert!(matches!(error, Error::Unsupported(_)), "{error}"),
            }
        }
    }
}

#[test]
fn pattern_tables_do_not_open_as_a_full_one() {
    let goal = board("2x3");
    let file = head_alone(&goal, Content::Patterns(Vec::new()));
    assert!(matches!(Table::open_file(&file, &goal), Err(Error::BadBytes(Fault::OtherBoard { .. }))));
}

/// These files were written by the first release. They must open, unchanged, in every later one.
#[test]
fn tables_of_format_version_1_open() {
    let (fixtures, goal) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1"), board("2x3"));
    let (full, patterns) = (
        slidebase::Tablebase::new(&fixtures).file_for(&goal).unwrap(),
        PatternSearch::file(&fixtures, &goal),
    );
    assert!(!fails(&full, &cases(&goal)));
    let search = PatternSearch::open(&patterns, &goal).unwrap();
    for (position, distance) in cases(&goal).into_iter().filter(|(_, distance)| distance.is_some()) {
        assert_eq!(
            search.search(&position, 99, u64::MAX).unwrap().1.map(|moves| moves.len() as u32),
            distance
        );
    }
    [full, patterns].iter().for_each(|file| file.prove(1, |_| ()).unwrap());
}
