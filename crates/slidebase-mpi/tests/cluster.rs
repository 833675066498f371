//! Real MPI jobs on this machine, against one process's table.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::Duration;

use slidebase::{Goal, Metric, Tablebase};
use slidebase_gen::Generator;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_slidebase-mpi");
const LOOPBACK: [(&str, &str); 2] = [("HYDRA_IFACE", "lo"), ("UCX_NET_DEVICES", "lo")];
/// Too little for a half of 3x4's search, so it goes to disk.
const SPILL: [&str; 2] = ["--memory", "60MB"];

static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = Tablebase::new("").solver(Goal::parse_board("3x4").unwrap()).file(None).unwrap();
    Generator::new().generate_bytes(&file).unwrap()
});

struct Place(TempDir);

impl Place {
    fn new() -> Place {
        Place(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    fn tables(&self) -> PathBuf {
        self.0.path().join("tables")
    }

    fn mpirun(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("mpirun");
        command.args(arguments).current_dir(self.0.path()).env("SLIDEBASE_TABLES", self.tables());
        command.envs(LOOPBACK);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn generate(&self, processes: usize, flags: &[&str]) -> Command {
        let mut command =
            self.mpirun(&["-n", &processes.to_string(), PROGRAM, "generate", "3x4", "--threads", "1"]);
        command.args(flags);
        command
    }

    /// The table is all that the folder has, and has the right bytes.
    #[track_caller]
    fn has_only_the_table(&self) {
        assert!(fs::read(self.tables().join("3x4.sldb")).unwrap() == *TABLE);
        assert_eq!(fs::read_dir(self.tables()).unwrap().count(), 1);
    }
}

/// Standard output and standard error.
#[track_caller]
fn succeeds(command: &mut Command) -> (String, String) {
    let ran = command.output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    (String::from_utf8(ran.stdout).unwrap(), String::from_utf8(ran.stderr).unwrap())
}

#[track_caller]
fn fails(ran: &Output, code: i32, words: &str) {
    assert!(
        ran.status.code() == Some(code) && String::from_utf8_lossy(&ran.stderr).contains(words),
        "{ran:?}"
    );
}

#[test]
fn any_number_of_processes_writes_the_same_bytes_and_says_so_once() {
    for processes in [1, 2, 3, 5] {
        let place = Place::new();
        let (out, err) = succeeds(&mut place.generate(processes, &[]));
        assert!(out.starts_with("3x4: wrote") && out.lines().count() == 1, "{out}");
        assert_eq!(err.contains("sent each other"), processes > 1, "{err}");
        place.has_only_the_table();
    }
}

#[test]
fn a_table_in_slides_has_the_same_bytes_in_memory_and_on_disk() {
    let solver = Tablebase::new("").solver(Goal::parse_board("3x4").unwrap()).metric(Metric::Slides);
    let file = solver.file(None).unwrap();
    let expected = Generator::new().generate_bytes(&file).unwrap();
    for (processes, flags) in [(3, &[][..]), (2, &SPILL)] {
        let place = Place::new();
        let (_, err) = succeeds(place.generate(processes, flags).args(["--metric", "slides"]));
        assert_eq!(err.contains("read and wrote"), !flags.is_empty(), "{err}");
        assert!(fs::read(place.tables().join(file.path())).unwrap() == expected);
    }
}

#[test]
fn tcp_carries_the_same_bytes() {
    let place = Place::new();
    succeeds(place.generate(3, &[]).envs([("MPIR_CVAR_NOLOCAL", "1"), ("UCX_TLS", "tcp,self")]));
    place.has_only_the_table();
}

#[test]
fn a_count_is_printed_once_and_pattern_tables_are_built_too() {
    let place = Place::new();
    let (out, _) = succeeds(&mut place.generate(2, &["--count-only"]));
    assert_eq!(out.matches("agrees with the audited histogram").count(), 1, "{out}");
    let (out, _) = succeeds(&mut place.generate(2, &["--patterns", "small"]));
    assert!(out.contains("3x4-patterns-small.sldb") && out.lines().count() == 1, "{out}");
}

#[test]
fn each_process_spills_to_a_disk_of_its_own() {
    let place = Place::new();
    let process = |scratch| {
        [&["-n", "1", PROGRAM, "generate", "3x4", "--threads", "1", "--scratch", scratch], &SPILL[..]]
            .concat()
    };
    let (_, err) = succeeds(&mut place.mpirun(&[process("first"), process("second")].join(&":")));
    assert!(err.contains("read and wrote"), "{err}");
    place.has_only_the_table();
    for scratch in ["first", "second"] {
        assert_eq!(fs::read_dir(place.0.path().join(scratch)).unwrap().count(), 0);
    }
}

#[test]
fn a_job_that_loses_a_process_ends_and_goes_on_later() {
    let place = Place::new();
    // Each process leaves its number, so that one of them can be killed.
    let script = format!("echo $$ > process; exec \"$0\" generate 3x4 --threads 1 {}", SPILL.join(" "));
    let mut job = place.mpirun(&["-n", "2", "sh", "-c", &script, PROGRAM]).spawn().unwrap();
    let scratch = place.tables().join("3x4.scratch");
    let has_begun = |entry: fs::DirEntry| entry.file_name().to_string_lossy().contains("-sweep2");
    let is_well_on = || {
        let files = fs::read_dir(&scratch).into_iter().flatten().flatten();
        files.filter(|entry| !entry.file_name().to_string_lossy().contains("-sweep2-")).any(has_begun)
    };
    while !is_well_on() {
        assert!(job.try_wait().unwrap().is_none(), "the job ended before level 20");
        sleep(Duration::from_millis(2));
    }
    succeeds(Command::new("sh").args(["-c", "kill -KILL $(cat process)"]).current_dir(place.0.path()));
    assert!(!job.wait_with_output().unwrap().status.success());
    assert!(!place.tables().join("3x4.sldb").exists());

    let (_, err) = succeeds(&mut place.generate(2, &SPILL));
    assert!(err.contains("going on from a checkpoint"), "{err}");
    place.has_only_the_table();
}

#[test]
fn a_process_that_fails_ends_the_job_with_its_reason() {
    let place = Place::new();
    fs::write(place.0.path().join("not-a-folder"), "").unwrap();
    let process = |scratch| {
        [&["-n", "1", PROGRAM, "generate", "3x4", "--threads", "1", "--scratch", scratch], &SPILL[..]]
            .concat()
    };
    let ran = place.mpirun(&[process("first"), process("not-a-folder")].join(&":")).output().unwrap();
    fails(&ran, 3, "process 1: cannot create the folder not-a-folder");
    assert!(!place.tables().join("3x4.sldb").exists());

    fails(&place.generate(2, &["--no-such-flag"]).output().unwrap(), 2, "--no-such-flag");
}

/// This is all that a process of MPICH sees of Open MPI's launcher, or of `srun` without the right `--mpi`.
#[test]
fn a_launcher_of_another_library_is_an_error() {
    for variable in ["OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"] {
        let place = Place::new();
        let mut alone = Command::new(PROGRAM);
        alone.args(["generate", "3x3"]).env("SLIDEBASE_TABLES", place.tables()).envs(LOOPBACK);
        fails(&alone.env(variable, "4").output().unwrap(), 3, "the launcher started 4 processes");
        assert!(!place.tables().exists());
        succeeds(alone.env(variable, "1"));
    }
}

#[test]
fn processes_that_are_bound_to_cores_write_the_same_bytes() {
    let place = Place::new();
    succeeds(&mut place.mpirun(&["-n", "2", "-bind-to", "hwthread", PROGRAM, "generate", "3x4"]));
    place.has_only_the_table();
}
