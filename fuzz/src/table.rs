//! The table reader on damaged and on forged files: no panic, no endless walk, no solution that fails.
//!
//! An input picks a small table, whether to mend its checksums afterwards, and bytes to overwrite.

use std::fs;
use std::sync::LazyLock;

use slidebase::{Difficulty, Goal, Patterns, Position, Solver, TableFile, TableKind, Tablebase};
use slidebase_gen::Generator;
use slidebase_search::{Budget, Guided};
use slidebase_table::store::format::{BLOCK_LEN, Metadata, block_checksum};

struct Original {
    file: TableFile,
    bytes: Vec<u8>,
    /// Solvable positions, with their distances.
    cases: Vec<(Position, u32)>,
}

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static ORIGINALS: LazyLock<Vec<Original>> = LazyLock::new(|| {
    let mut originals = Vec::new();
    for board in ["2x3", "1 2 #/3 0 4/# 5 6", "4x1", "2x2"] {
        let tablebase = Tablebase::new(FOLDER.path());
        let goal = Goal::parse_board(board).unwrap();
        for solver in [tablebase.solver(&goal), tablebase.solver(&goal).patterns(Patterns::Standard)] {
            let file = solver.file(None).unwrap();
            Generator::new().generate(&file).unwrap();
            let solver = tablebase.solver(file.goal());
            let with_distance =
                |position: Position| (position.clone(), solver.distance(&position).unwrap().unwrap().length);
            let cases =
                solver.sample(Difficulty::Any, 1).unwrap().take(12).flatten().map(with_distance).collect();
            originals.push(Original { bytes: fs::read(file.path()).unwrap(), file, cases });
        }
    }
    originals
});

/// All these tables have a head of one block.
fn mend_checksums(bytes: &mut [u8]) {
    let checksum = crc32fast::hash(&[&bytes[..16], &bytes[20..BLOCK_LEN]].concat());
    bytes[16..20].copy_from_slice(&checksum.to_le_bytes());
    let Ok((metadata, head_len)) = Metadata::from_file(bytes) else { return };
    let (head, rest) = bytes.split_at_mut(head_len);
    let (body, checksums) = rest.split_at_mut(metadata.body_len as usize);
    for (block, checksum) in body.chunks(BLOCK_LEN).zip(checksums.chunks_mut(4)) {
        checksum.copy_from_slice(&block_checksum(head, block).to_le_bytes());
    }
}

fn ask_for_statistics(solver: &Solver) {
    let Ok(table) = solver.table() else { return };
    let _ = (table.histogram().mean(), table.histogram().median(), solver.hardest(3));
    let _ = solver.sample(Difficulty::Distance(2), 1).map(|mut positions| positions.next());
}

pub fn check(input: &[u8]) {
    let &[choice, forging, ref edits @ ..] = input else { return };
    let is_forged = forging % 2 == 1;
    let Original { file, bytes, cases } = &ORIGINALS[usize::from(choice) % ORIGINALS.len()];
    let mut bytes = bytes.clone();
    for &[low, high, byte] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
        bytes[at] = byte;
    }
    if is_forged {
        mend_checksums(&mut bytes);
    }
    fs::remove_file(file.path()).unwrap();
    fs::write(file.path(), bytes).unwrap();

    let must_be_right = file.prove(1, |_| ()).is_ok() || !is_forged;
    let solver = Tablebase::new(FOLDER.path()).solver(file.goal());
    let patterns =
        (file.kind() == TableKind::Patterns).then(|| Guided::open(file, file.goal()).ok()).flatten();
    for (position, distance) in cases {
        let moves = if file.kind() == TableKind::Full {
            let _ = (solver.moves(position), solver.all_solutions(position));
            solver.solve(position).ok().and_then(|answer| Some(answer.solution()?.moves.clone()))
        } else {
            patterns.as_ref().and_then(|patterns| {
                patterns.search(position, 99, Budget { nodes: 2000, ..Budget::UNLIMITED }).ok()?.moves
            })
        };
        if let Some(moves) = moves {
            assert_eq!(position.after(&moves).as_ref(), Ok(file.goal()));
            assert!(!must_be_right || moves.len() as u32 == *distance);
        }
    }
    if file.kind() == TableKind::Full {
        ask_for_statistics(&solver);
    }
}
