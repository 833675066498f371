//! Small boards cut into many shards: in memory, on disk, over several processes, and cut short.

mod common;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use common::*;
use proptest::prelude::*;
use slidebase::{Error, Position, TableFile, TableKind};
use slidebase_gen::{Cluster, Generator, Phase};

/// A process of a cluster whose processes are threads.
struct Channels {
    process: usize,
    outboxes: Vec<Sender<Vec<u8>>>,
    inboxes: Mutex<Vec<Receiver<Vec<u8>>>>,
}

impl Cluster for Channels {
    fn process(&self) -> usize {
        self.process
    }

    fn processes(&self) -> usize {
        self.outboxes.len()
    }

    fn processes_here(&self) -> usize {
        self.outboxes.len()
    }

    fn exchange(&self, sends: &[(usize, &[u8])], receives: &mut [(usize, &mut [u8])]) {
        for (peer, bytes) in sends {
            self.outboxes[*peer].send(bytes.to_vec()).unwrap();
        }
        let inboxes = self.inboxes.lock().unwrap();
        for (peer, bytes) in receives {
            bytes.copy_from_slice(&inboxes[*peer].recv().unwrap());
        }
    }
}

/// Generates `file` with one copy of `generator` for each process.
fn generate_on(processes: usize, generator: &Generator, file: &TableFile) {
    let mut all: Vec<Channels> = (0..processes)
        .map(|process| Channels { process, outboxes: vec![], inboxes: Mutex::default() })
        .collect();
    for from in 0..processes {
        for to in 0..processes {
            let (outbox, inbox) = channel();
            all[from].outboxes.push(outbox);
            all[to].inboxes.get_mut().unwrap().push(inbox);
        }
    }
    std::thread::scope(|scope| {
        for channels in all {
            let generator = generator.clone().threads(1).cluster(Arc::new(channels));
            scope.spawn(move || assert!(generator.generate(file).unwrap()));
        }
    });
}

/// Runs `generator` until it has finished `level`, and then pulls it down.
fn cut_short(generator: &Generator, file: &TableFile, level: usize) {
    let generator = generator.clone().on_progress(move |progress| {
        if progress.phase == Phase::Searching && progress.level == Some(level) {
            resume_unwind(Box::new("cut short"));
        }
    });
    assert!(catch_unwind(AssertUnwindSafe(|| generator.generate(file))).is_err());
}

/// Finishes the job, and returns the first level that it reported.
fn finish(generator: &Generator, file: &TableFile) -> Result<usize, Error> {
    let levels = Arc::new(Mutex::new(Vec::new()));
    let seen = levels.clone();
    generator
        .clone()
        .on_progress(move |progress| seen.lock().unwrap().extend(progress.level))
        .generate(file)?;
    Ok(levels.lock().unwrap()[0])
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn whole_bytes(file: &TableFile) -> Vec<u8> {
    Generator::new().generate_bytes(file).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn shards_anywhere_give_the_plain_bfs_and_the_same_bytes(
        goal in goals(9).prop_filter("too small", |goal: &Position| goal.board().cell_count() >= 7),
        chapter_tiles in 5..=7usize,
        depth in 1..=2usize,
        is_on_disk in prop::bool::weighted(0.3),
        processes in 1..=5usize,
    ) {
        let (folder, tablebase) = folder();
        let file = tablebase.file_for(&goal).unwrap();
        let sharded = Generator::new().with_shards(chapter_tiles, if is_on_disk { 1 } else { depth }, is_on_disk);
        let sharded = if is_on_disk { sharded.scratch(folder.path()) } else { sharded };
        generate_on(processes, &sharded, &file);
        prop_assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
        prop_assert_eq!(sharded.count(&goal).unwrap().counts().to_vec(), oracle(&goal).histogram);
        prop_assert_eq!(files_in(folder.path()), [file.path()]);
    }
}

#[test]
fn many_threads_on_many_shards_give_the_same_bytes() {
    let file = folder().1.file_for(&board("2x5")).unwrap();
    for (chapter_tiles, depth) in [(6, 3), (7, 2), (8, 1), (7, 1)] {
        let sharded = Generator::new().threads(3).with_shards(chapter_tiles, depth, false);
        assert!(sharded.generate_bytes(&file).unwrap() == whole_bytes(&file), "{chapter_tiles}, {depth}");
    }
}

#[test]
fn a_search_that_was_cut_short_goes_on_from_its_level() {
    for is_on_disk in [true, false] {
        let (folder, tablebase) = folder();
        let file = tablebase.file_for(&board("3x3")).unwrap();
        let generator = Generator::new().with_shards(7, 1, is_on_disk).scratch(folder.path());
        // The last is the diameter: only the writing is left.
        for level in [3, 16, 17, 31] {
            cut_short(&generator, &file, level);
        }
        assert_eq!(finish(&generator, &file).unwrap(), 31);
        assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
        assert_eq!(files_in(folder.path()), [file.path()]);
    }
}

#[test]
fn another_number_of_processes_goes_on_from_shared_scratch() {
    for is_on_disk in [true, false] {
        let (folder, tablebase) = folder();
        let file = tablebase.file_for(&board("3x3")).unwrap();
        let generator = Generator::new().with_shards(7, 1, is_on_disk).scratch(folder.path());
        cut_short(&generator, &file, 20);
        generate_on(3, &generator, &file);
        assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
    }
}

#[test]
fn spoilt_scratch_is_an_error_and_never_a_wrong_count() {
    let (folder, tablebase) = folder();
    let generator = Generator::new().with_shards(7, 1, true).scratch(folder.path());
    let leave_scratch = |goal: &str| {
        let file = tablebase.solver(&board(goal)).file(Some(TableKind::Count)).unwrap();
        cut_short(&generator, &file, 20);
        let files = files_in(&file.path().with_extension("scratch"));
        (file, files.into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect::<Vec<_>>())
    };
    let (file, own) = leave_scratch("3x3");
    let (_, other_goals) = leave_scratch("1 2 3/4 0 5/6 7 8");
    assert!(own.len() > 9);
    for (number, (bytes, path)) in own.iter().enumerate() {
        let flipped = |at: usize| {
            let mut bytes = bytes.clone();
            bytes[at] ^= 4;
            Some(bytes)
        };
        let mut faults = vec![flipped(0), flipped(24), Some(bytes[..bytes.len() - 4096].to_vec())];
        faults.push(Some(other_goals[number % other_goals.len()].0.clone()));
        faults.push(Some(own[(number + 1) % own.len()].0.clone()));
        // With no marker there is no checkpoint, and the search starts afresh.
        if !path.ends_with("marker") {
            faults.extend([None, flipped(4096)]);
        }
        for (kind, fault) in faults.into_iter().enumerate() {
            for path in files_in(path.parent().unwrap()) {
                fs::remove_file(path).unwrap();
            }
            own.iter().for_each(|(bytes, path)| fs::write(path, bytes).unwrap());
            fault.map_or_else(|| fs::remove_file(path), |bytes| fs::write(path, bytes)).unwrap();
            let error =
                finish(&generator, &file).expect_err(&format!("fault {kind} in {path:?}")).to_string();
            assert!(error.contains(&*path.to_string_lossy()) && error.contains("to start afresh"), "{error}");
        }
    }
    assert!(!file.exists());
}

#[test]
fn too_little_memory_is_refused_with_both_numbers_unless_there_is_scratch() {
    let (folder, tablebase) = folder();
    let file = tablebase.file_for(&board("3x4")).unwrap();
    let generator = Generator::new().threads(1).memory(60_000_000);
    let error = generator.generate(&file).unwrap_err().to_string();
    assert!(error.contains("MB of memory, and 60.0 MB is allowed"), "{error}");
    let cost = generator.scratch(folder.path()).cost(&file);
    assert!(cost.memory <= 60e6 && cost.scratch > 60e6, "{cost:?}");
}
