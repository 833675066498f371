//! What is said about a generator's work: what it will take, how far it is, and what it moved.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use slidebase::Size;
use slidebase_gen::{Cost, Generator, Phase, Progress};

use crate::output::notice;
use crate::progress::Bar;

/// A search that has run this long shows its level and the time left, and a log gets a line this often.
const LONG_SECONDS: f64 = 10.0;

/// The generator of the tables that questions need.
pub fn on_first_use() -> Generator {
    with_progress(Generator::new(), |progress| {
        // One that goes into memory is small, and done in a moment.
        if let Some(file) = progress.file {
            let (path, size) = (file.path().display(), Size(progress.cost.disk));
            notice(format_args!("building the missing table {path} (about {size}); this happens once"));
        }
    })
}

/// Shows a generator's work; `announce` says what is about to be built.
pub fn with_progress(
    generator: Generator,
    announce: impl Fn(&Progress) + Send + Sync + 'static,
) -> Generator {
    let shown = Mutex::new(None);
    generator.on_progress(move |progress| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        match progress.phase {
            Phase::Waiting => notice("waiting for another slidebase to finish building a table"),
            Phase::Starting => announce(&progress),
            Phase::Searching => {
                let pace = shown.get_or_insert_with(|| Pace::begin(&progress));
                let outlook = pace.outlook(&progress);
                if let Some(outlook) = outlook.as_ref().filter(|_| pace.is_due_in_log()) {
                    notice(outlook);
                    pace.logged = Instant::now();
                }
                pace.bar.show(outlook.as_deref().unwrap_or("searching"), progress.share);
            }
            Phase::Writing => shown.iter().for_each(|pace| pace.bar.show("writing", progress.share)),
            _ => {
                shown.take().iter().for_each(|pace| pace.bar.clear());
                report_traffic(&progress);
            }
        }
    })
}

/// Where the search for one table began, and its bar.
struct Pace {
    bar: Bar,
    began: Instant,
    first_share: f64,
    logged: Instant,
}

impl Pace {
    fn begin(progress: &Progress) -> Pace {
        if let Some(level @ 1..) = progress.level {
            notice(format_args!("going on from a checkpoint at level {level}"));
        }
        Pace { bar: Bar::new(), began: Instant::now(), first_share: progress.share, logged: Instant::now() }
    }

    /// A terminal has the bar instead.
    fn is_due_in_log(&self) -> bool {
        !io::stderr().is_terminal() && self.logged.elapsed().as_secs_f64() >= LONG_SECONDS
    }

    /// `level 41, roughly 20 minutes left`, once the search has proved long.
    fn outlook(&self, progress: &Progress) -> Option<String> {
        let elapsed = self.began.elapsed().as_secs_f64();
        let level = progress.level.filter(|_| elapsed >= LONG_SECONDS)?;
        let done = progress.share - self.first_share;
        // The first levels are over too quickly to tell the pace by.
        Some(match done >= 0.02 {
            true => format!("level {level}, {} left", roughly(elapsed / done * (1.0 - progress.share))),
            false => format!("level {level}"),
        })
    }
}

fn report_traffic(progress: &Progress) {
    if progress.scratch_traffic > 0 {
        notice(format_args!("read and wrote {} of scratch", Size(progress.scratch_traffic as f64)));
    }
    if let (sent @ 1.., Some(level)) = (progress.network_traffic, progress.level) {
        let a_level = Size(sent as f64 / (level + 1) as f64);
        notice(format_args!("the processes sent each other {}, or {a_level} a level", Size(sent as f64)));
    }
}

/// `700 MB of memory, 240 MB of disk, roughly 3 s`.
pub fn describe(cost: &Cost, threads: usize) -> String {
    let mut parts = vec![format!("{} of memory", Size(cost.memory))];
    if cost.scratch > 0.0 {
        parts.push(format!("{} of scratch", Size(cost.scratch)));
    }
    parts.push(format!("{} of disk", Size(cost.disk)));
    parts.push(roughly(cost.seconds(threads)));
    parts.join(", ")
}

fn roughly(seconds: f64) -> String {
    let hours = seconds / 3600.0;
    match seconds {
        ..1.0 => "under a second".to_owned(),
        ..120.0 => format!("roughly {seconds:.0} s"),
        _ if hours < 2.0 => format!("roughly {:.0} minutes", seconds / 60.0),
        _ if hours < 200.0 => format!("roughly {hours:.0} hours"),
        _ => "far too long".to_owned(),
    }
}
