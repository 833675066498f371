//! Small boards cut into many shards: in memory, on disk, over several processes, and cut short.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use slidebase::{Goal, Metric, Position};
use slidebase_baseline::TextbookBfs;
use slidebase_table::store::Identity;

use super::*;
use crate::corridors::Junctions;
use crate::full::{FullPlan, Stored};
use crate::{Generator, Progress};

/// A job with a placement that so small a board would never get.
#[derive(Clone)]
struct Sharded {
    settings: Settings,
    /// The shards are cut by up to `depth` of the tiles above the lowest `span_tiles`.
    span_tiles: usize,
    depth: usize,
    is_on_disk: bool,
    /// Whether only the junctions are searched, however little that saves; or else every cell.
    skips_corridors: bool,
}

impl Sharded {
    fn new(span_tiles: usize, depth: usize, is_on_disk: bool) -> Sharded {
        Sharded { settings: Settings::default(), span_tiles, depth, is_on_disk, skips_corridors: false }
    }

    /// Shards in memory are then saved after every sweep.
    fn scratch(mut self, folder: &Path) -> Sharded {
        self.settings.scratch = Some(folder.into());
        self
    }

    fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Sharded {
        self.settings.observer = Some(Arc::new(observer));
        self
    }

    /// Writes the table, and returns the positions at each distance.
    fn generate(&self, file: &TableFile) -> Result<Vec<u64>, Error> {
        let stored = if file.kind() == TableKind::Count { Stored::Nothing } else { Stored::Hubs };
        let mut full =
            FullPlan::searching(file.identity(), stored, |graph, hubs| match self.skips_corridors {
                true => Junctions::fewest(graph, hubs),
                false => Junctions::every_cell(graph),
            });
        full.space = full.space.with_span_tiles(self.span_tiles);
        let plan = Plan::Full(Box::new(full));
        let peers = Peers::new(self.settings.cluster.clone());
        let machines = self.settings.machines(&peers);
        let mut job = Job::new(&self.settings, (&plan, file, Output::File), machines, Some(&peers))?;
        let (space, distance_planes) = plan.space().unwrap();
        let Machines { threads, processes, .. } = machines;
        let limits = Limits { memory: f64::INFINITY, threads, processes, may_spill: true, distance_planes };
        job.placement =
            Some(Placement::new(space, limits, self.depth.min(space.top_tiles()), self.is_on_disk));
        job.scratch = self.settings.scratch.as_deref().map(|root| search::scratch_folder(root, file, false));
        job.checkpoint_interval = Duration::ZERO;
        Ok(job.carry_out(&peers)?.0)
    }
}

fn file_in(folder: &Path, kind: TableKind, goal: &str) -> TableFile {
    TableFile::named(folder, Identity::new(kind, Goal::parse_board(goal).unwrap().position()))
}

/// Any goal on any connected shape of 7 to 9 cells.
fn goals() -> impl Strategy<Value = Position> {
    (2..=4usize, 2..=4usize, 7..=9u16)
        .prop_filter("too small", |&(width, height, cells)| width * height >= cells.into())
        .prop_flat_map(|(width, height, cells)| {
            let tiles = (0..cells).chain(std::iter::repeat(Position::HOLE)).take(width * height);
            (Just((width, height)), Just(tiles.collect::<Vec<_>>()).prop_shuffle())
        })
        .prop_filter_map("in pieces", |((width, height), tiles)| Position::new(width, height, &tiles).ok())
}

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

/// Runs `work` as each process of a cluster, and returns their results.
fn on_cluster<T: Send>(processes: usize, work: impl Fn(Arc<dyn Cluster>) -> T + Sync) -> Vec<T> {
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
        let threads: Vec<_> =
            all.into_iter().map(|channels| scope.spawn(|| work(Arc::new(channels)))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn generate_on(processes: usize, sharded: &Sharded, file: &TableFile) -> Vec<u64> {
    let generate = |cluster| {
        let settings = Settings { threads: Some(1), cluster: Some(cluster), ..sharded.settings.clone() };
        Sharded { settings, ..*sharded }.generate(file).unwrap()
    };
    on_cluster(processes, generate).swap_remove(0)
}

/// Runs the job until it has finished `level`, and then pulls it down.
fn cut_short(sharded: &Sharded, file: &TableFile, level: usize) {
    let sharded = sharded.clone().on_progress(move |progress| {
        if progress.phase == Phase::Searching && progress.level == Some(level) {
            resume_unwind(Box::new("cut short"));
        }
    });
    assert!(catch_unwind(AssertUnwindSafe(|| sharded.generate(file))).is_err());
}

/// Finishes the job, and returns the first level that it reported.
fn finish(sharded: &Sharded, file: &TableFile) -> Result<usize, Error> {
    let levels = Arc::new(Mutex::new(Vec::new()));
    let seen = levels.clone();
    sharded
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
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(12), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn shards_anywhere_give_the_plain_bfs_and_the_same_bytes(
        goal in goals(),
        span_tiles in 5..=7usize,
        depth in 1..=2usize,
        is_on_disk in prop::bool::weighted(0.3),
        processes in 1..=5usize,
        skips_corridors: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let file = TableFile::named(folder.path(), Identity::new(TableKind::Full, &goal));
        let sharded = Sharded::new(span_tiles, if is_on_disk { 1 } else { depth }, is_on_disk);
        let sharded = Sharded { skips_corridors, ..sharded };
        let sharded = if is_on_disk { sharded.scratch(folder.path()) } else { sharded };
        let histogram = generate_on(processes, &sharded, &file);
        prop_assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
        prop_assert_eq!(histogram, TextbookBfs::new(goal.board().width(), goal.tiles()).histogram);
        prop_assert_eq!(files_in(folder.path()), [file.path()]);
    }
}

#[test]
fn many_threads_on_many_shards_give_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(folder.path(), TableKind::Full, "2x5");
    for (span_tiles, depth) in [(6, 3), (7, 2), (8, 1), (7, 1)] {
        let mut sharded = Sharded::new(span_tiles, depth, false);
        sharded.settings.threads = Some(3);
        sharded.generate(&file).unwrap();
        assert!(fs::read(file.path()).unwrap() == whole_bytes(&file), "{span_tiles}, {depth}");
    }
}

#[test]
fn slides_have_the_same_bytes_in_shards_and_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let in_tiles = file_in(folder.path(), TableKind::Full, "2x4").identity().clone();
    let file = TableFile::named(folder.path(), Identity { metric: Metric::Slides, ..in_tiles });
    for sharded in [Sharded::new(5, 2, false), Sharded::new(6, 1, true).scratch(folder.path())] {
        sharded.generate(&file).unwrap();
        assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
    }
}

#[test]
fn a_search_that_was_cut_short_goes_on_from_its_level() {
    for is_on_disk in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path(), TableKind::Full, "3x3");
        let sharded = Sharded::new(7, 1, is_on_disk).scratch(folder.path());
        // The last is the diameter: only the writing is left.
        for level in [3, 16, 17, 31] {
            cut_short(&sharded, &file, level);
        }
        assert_eq!(finish(&sharded, &file).unwrap(), 31);
        assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
        assert_eq!(files_in(folder.path()), [file.path()]);
    }
}

/// The long corridor has 7 moves, so a checkpoint must keep sets of that age, and the histogram lags by 3.
#[test]
fn a_search_of_junctions_goes_on_from_its_level_and_equals_that_of_every_cell() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(folder.path(), TableKind::Full, "1 2 3/4 # 5/6 7 8/0 9 #");
    let histogram = Sharded::new(8, 0, false).generate(&file).unwrap();
    let bytes = fs::read(file.path()).unwrap();
    for is_on_disk in [true, false] {
        fs::remove_file(file.path()).unwrap();
        let sharded =
            Sharded { skips_corridors: true, ..Sharded::new(8, 1, is_on_disk).scratch(folder.path()) };
        for level in [2, 40, 41] {
            cut_short(&sharded, &file, level);
        }
        assert_eq!(generate_on(2, &sharded, &file), histogram);
        assert!(fs::read(file.path()).unwrap() == bytes);
        assert_eq!(files_in(folder.path()), [file.path()]);
    }
}

#[test]
fn another_number_of_processes_goes_on_from_shared_scratch() {
    for is_on_disk in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path(), TableKind::Full, "3x3");
        let sharded = Sharded::new(7, 1, is_on_disk).scratch(folder.path());
        cut_short(&sharded, &file, 20);
        generate_on(3, &sharded, &file);
        assert!(fs::read(file.path()).unwrap() == whole_bytes(&file));
    }
}

#[test]
fn spoilt_scratch_is_an_error_and_never_a_wrong_count() {
    let folder = tempfile::tempdir().unwrap();
    let sharded = Sharded::new(7, 1, true).scratch(folder.path());
    let leave_scratch = |goal: &str| {
        let file = file_in(folder.path(), TableKind::Count, goal);
        cut_short(&sharded, &file, 20);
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
            let error = finish(&sharded, &file).expect_err(&format!("fault {kind} in {path:?}")).to_string();
            assert!(error.contains(&*path.to_string_lossy()) && error.contains("to start afresh"), "{error}");
        }
    }
    assert!(!file.exists());
}

#[test]
fn too_little_memory_is_refused_with_both_numbers_unless_there_is_scratch() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(folder.path(), TableKind::Full, "3x4");
    let generator = Generator::new().threads(1).memory(60_000_000);
    // A table that is built into memory has no folder for scratch.
    let error = generator.generate_bytes(&file).unwrap_err().to_string();
    assert!(error.contains("MB of memory, and 60.0 MB is allowed"), "{error}");
    let cost = generator.cost(&file);
    assert!(cost.memory <= 60e6 && cost.scratch > 60e6, "{cost:?}");
}

#[test]
fn scratch_goes_once_its_table_has_appeared_but_not_that_of_a_rebuild() {
    let folder = tempfile::tempdir().unwrap();
    let [file, other] = ["3x3", "2x2"].map(|goal| file_in(folder.path(), TableKind::Full, goal));
    let scratch = file.path().with_extension("scratch");
    cut_short(&Sharded::new(7, 1, true).scratch(folder.path()), &file, 20);
    fs::write(file.path(), whole_bytes(&file)).unwrap();
    let marked = scratch.join("marker").metadata().unwrap().modified().unwrap();
    let minute = Duration::from_secs(60);
    for (written, stays) in [(marked - minute, true), (marked + minute, false)] {
        fs::File::options().write(true).open(file.path()).unwrap().set_modified(written).unwrap();
        on_cluster(2, |cluster| Generator::new().cluster(cluster).generate(&other).unwrap());
        assert_eq!(scratch.exists(), stays);
    }
}

#[test]
fn the_room_for_scratch_is_that_of_all_processes_on_its_disk() {
    let folder = tempfile::tempdir().unwrap();
    let each = 0.6 * fs4::available_space(folder.path()).unwrap() as f64;
    let fits = |processes: usize, has_own_folder: bool| {
        on_cluster(processes, |cluster| {
            let own = folder.path().join(if has_own_folder { cluster.process() } else { 0 }.to_string());
            search::check_scratch_room("it", &own, each, 0.0, &Peers::new(Some(cluster))).is_ok()
        })
    };
    assert_eq!(fits(1, false), [true]);
    assert_eq!(fits(2, false), [false; 2]);
    assert_eq!(fits(3, true), [false; 3]);
    assert!(files_in(folder.path()).is_empty());
}

#[test]
fn cores_are_shared_only_with_the_processes_that_may_run_on_them() {
    struct Bound(usize);
    impl Cluster for Bound {
        fn process(&self) -> usize {
            0
        }
        fn processes(&self) -> usize {
            1000
        }
        fn processes_here(&self) -> usize {
            1000
        }
        fn processes_on_these_cores(&self) -> usize {
            self.0
        }
        fn exchange(&self, _: &[(usize, &[u8])], _: &mut [(usize, &mut [u8])]) {}
    }
    let threads = |sharing| {
        Settings { cluster: Some(Arc::new(Bound(sharing))), ..Settings::default() }.wanted_threads()
    };
    assert_eq!([threads(1), threads(1000)], [every_core(), 1]);
}
