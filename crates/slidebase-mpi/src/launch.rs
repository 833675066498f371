//! What the launcher has done to this process: how many it started, and which cores it gave each.

use std::env;

use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives};

/// How each launcher says how many processes it started. Slurm's is last, since `mpirun` may run inside a job.
const SIZE_VARIABLES: [&str; 3] = ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];
/// A flag for each of the cores that a set can name.
const CORES: usize = 1024;

/// Refuses a launch by another MPI's launcher. Each process would see a world of one, and do the whole job.
pub fn check(processes: usize) -> Result<(), String> {
    let size = |name| Some((name, env::var(name).ok()?.parse::<usize>().ok()?));
    match SIZE_VARIABLES.into_iter().find_map(size) {
        Some((name, started)) if processes == 1 && started > 1 => Err(format!(
            "the launcher started {started} processes ({name}), but MPI sees only this one: use the mpirun \
             of the MPI library that slidebase-mpi was built with, or give srun the --mpi that it needs"
        )),
        _ => Ok(()),
    }
}

/// How many processes of this `machine` may run on a core that this one may, itself included.
pub fn processes_on_these_cores(machine: &SimpleCommunicator) -> usize {
    let own = own_cores();
    let mut all = vec![false; CORES * machine.size() as usize];
    machine.all_gather_into(&own[..], &mut all[..]);
    overlapping(&own, &all)
}

/// `all` holds one set of cores after another.
fn overlapping(own: &[bool], all: &[bool]) -> usize {
    all.chunks(own.len())
        .filter(|other| own.iter().zip(*other).any(|(&ours, &theirs)| ours && theirs))
        .count()
}

/// Every core, unless the system says that the process is bound to some.
fn own_cores() -> [bool; CORES] {
    #[cfg(target_os = "linux")]
    if let Ok(allowed) = rustix::thread::sched_getaffinity(None) {
        return std::array::from_fn(|core| allowed.is_set(core));
    }
    [true; CORES]
}

#[test]
fn only_processes_with_a_core_in_common_share() {
    let (left, right, unbound) = ([true, true, false, false], [false, false, true, true], [true; 4]);
    assert_eq!(overlapping(&left, &[left, right].concat()), 1);
    assert_eq!(overlapping(&left, &[left, left, right, right].concat()), 2);
    assert_eq!(overlapping(&unbound, &[unbound; 3].concat()), 3);
}
