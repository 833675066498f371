//! `mpirun -n N slidebase-mpi generate BOARD`: the command `slidebase generate`, over N processes.

mod launch;

use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use mpi::Threading;
use mpi::request::{LocalScope, Request};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};
use slidebase_cli::cluster::{Ending, main_in};
use slidebase_gen::Cluster;

/// MPI counts in 32 bits, so a longer message goes in parts.
const MAX_MESSAGE_LEN: usize = 1 << 30;
/// A process that has waited this long for a message naps between looks, and leaves its core to others.
const EAGER_WAIT: Duration = Duration::from_micros(200);
const NAP: Duration = Duration::from_micros(50);
/// Over TCP, MPICH's end waits for ever if one process is still at work when another has closed its connections.
/// So all pause together first, and a process that is stuck nonetheless leaves: its work is done.
const PAUSE_BEFORE_END: Duration = Duration::from_millis(100);
const LONGEST_END: Duration = Duration::from_secs(10);
/// The launcher drops output that it has not passed on by the time a job is aborted.
const LAST_WORDS: Duration = Duration::from_millis(300);
const FAILED: u8 = 3;

struct World {
    process: usize,
    processes: usize,
    processes_here: usize,
    processes_on_these_cores: usize,
}

impl Cluster for World {
    fn process(&self) -> usize {
        self.process
    }

    fn processes(&self) -> usize {
        self.processes
    }

    fn processes_here(&self) -> usize {
        self.processes_here
    }

    fn processes_on_these_cores(&self) -> usize {
        self.processes_on_these_cores
    }

    fn exchange(&self, sends: &[(usize, &[u8])], receives: &mut [(usize, &mut [u8])]) {
        let world = SimpleCommunicator::world();
        mpi::request::scope(|scope| {
            let mut requests = Vec::new();
            for (peer, bytes) in receives.iter_mut() {
                let peer = world.process_at_rank(*peer as i32);
                let parts = bytes.chunks_mut(MAX_MESSAGE_LEN);
                requests.extend(parts.map(|part| peer.immediate_receive_into(scope, part)));
            }
            for (peer, bytes) in sends {
                let peer = world.process_at_rank(*peer as i32);
                requests.extend(bytes.chunks(MAX_MESSAGE_LEN).map(|part| peer.immediate_send(scope, part)));
            }
            requests.into_iter().for_each(wait);
        });
    }
}

/// MPI's own wait spins, which would take a core from the threads that compute.
fn wait<'a>(mut request: Request<'a, [u8], &LocalScope<'a>>) {
    let began = Instant::now();
    while let Err(unfinished) = request.test() {
        request = unfinished;
        if began.elapsed() > EAGER_WAIT {
            thread::sleep(NAP);
        }
    }
}

/// Ends every process of the job.
fn abort(code: u8) -> ! {
    thread::sleep(LAST_WORDS);
    SimpleCommunicator::world().abort(code.into())
}

fn main() -> ExitCode {
    // The thread that reads ahead from the disk fetches from other processes too; no two call at once.
    let (universe, threading) =
        mpi::initialize_with_threading(Threading::Serialized).expect("MPI starts once");
    if threading < Threading::Serialized {
        eprintln!("error: this MPI library cannot be called from several threads in turn");
        return ExitCode::from(FAILED);
    }
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        abort(FAILED);
    }));
    let world = universe.world();
    if let Err(cause) = launch::check(world.size() as usize) {
        eprintln!("error: {cause}");
        return ExitCode::from(FAILED);
    }
    let machine = world.split_shared(0);
    let cluster = World {
        process: world.rank() as usize,
        processes: world.size() as usize,
        processes_here: machine.size() as usize,
        processes_on_these_cores: launch::processes_on_these_cores(&machine),
    };
    match main_in(Arc::new(cluster)) {
        Ending::Alone(code) if world.size() > 1 => abort(code),
        Ending::Alone(code) | Ending::Together(code) => {
            world.barrier();
            thread::sleep(PAUSE_BEFORE_END);
            thread::spawn(move || {
                thread::sleep(LONGEST_END);
                std::process::exit(code.into());
            });
            ExitCode::from(code)
        }
    }
}
