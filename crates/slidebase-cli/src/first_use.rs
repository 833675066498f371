//! Building the tables that questions need, with a notice, and no more of them than one run should.

use std::sync::{Mutex, PoisonError};

use slidebase::internal::Size;
use slidebase::{Builder, Error, TableFile, Tablebase};
use slidebase_gen::{Generator, Progress};

use crate::building::with_progress;
use crate::output::notice;
use crate::stopwatch;

/// The most that one run writes unasked. A file of many shapes would otherwise fill the disk.
const MAX_BYTES_A_RUN: f64 = 4e9;

static WRITTEN: Mutex<f64> = Mutex::new(0.0);

/// The tablebase, building its missing tables.
pub fn building(tablebase: Tablebase, threads: Option<usize>) -> Tablebase {
    let generator = threads.into_iter().fold(Generator::new(), Generator::threads);
    tablebase
        .with_builder(FirstUse { generator, most_bytes: MAX_BYTES_A_RUN })
        .on_fallback(|reason| notice(format_args!("searching without a table, which is slower: {reason}")))
}

struct FirstUse {
    generator: Generator,
    most_bytes: f64,
}

impl Builder for FirstUse {
    fn build_missing(&self, file: &TableFile) -> Result<(), Error> {
        let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
        let size = self.generator.cost(file).disk;
        if *written > 0.0 && *written + size > self.most_bytes {
            notice(format_args!(
                "this run has built {} of tables, and builds no more than {} unasked",
                Size(*written),
                Size(self.most_bytes)
            ));
            return Ok(());
        }
        stopwatch::paused(|| with_progress(self.generator.clone(), announce).build_missing(file))?;
        *written += file.path().metadata().map_or(0.0, |metadata| metadata.len() as f64);
        Ok(())
    }
}

fn announce(progress: &Progress) {
    if let Some(file) = progress.file {
        let path = file.path().display();
        let size = Size(progress.cost.disk);
        notice(format_args!("building the missing table {path} (about {size}); this happens once"));
    }
}

#[cfg(test)]
mod tests {
    use slidebase::Goal;

    use super::*;

    #[test]
    fn a_run_stops_building_at_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        let builder = FirstUse { generator: Generator::new(), most_bytes: 20_000.0 };
        let tablebase = Tablebase::new(folder.path()).with_builder(builder);
        let is_built = |board| tablebase.solver(&Goal::parse_board(board).unwrap()).table().is_ok();
        // These take 1, 6 and 43 kB.
        assert_eq!(["2x3", "2x4", "3x3"].map(is_built), [true, true, false]);
    }
}
