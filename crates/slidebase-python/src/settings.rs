//! What a solver is made from, kept so that it can be made again in another process.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use slidebase::{Error, Size, Solver, Tablebase};
use slidebase_gen::{Generator, Phase, Progress};

use crate::options::{self, Named};

#[derive(Debug)]
pub struct Settings {
    /// Absolute, so that it means the same after a change of folder, and in another process.
    pub tables: PathBuf,
    pub options: Vec<Named>,
}

impl Settings {
    /// The solver. What the user should be told while it works goes to `notices`.
    pub fn solver(&self, notices: Sender<String>) -> Result<Solver, Error> {
        let options = options::of_solver(&self.options)?;
        let fallbacks = notices.clone();
        // Nobody may be listening any more.
        let announce =
            move |progress: Progress| notice(&progress).into_iter().for_each(|text| _ = notices.send(text));
        Tablebase::new(&self.tables)
            .with_builder(Generator::new().on_progress(announce))
            .on_fallback(move |reason| _ = fallbacks.send(format!("searching without a table: {reason}")))
            .solver(options.goal_of_board()?)
            .with(options)
    }
}

fn notice(progress: &Progress) -> Option<String> {
    let path = progress.file?.path().display();
    match progress.phase {
        Phase::Waiting => Some("waiting for another process to finish building a table".to_owned()),
        Phase::Starting => Some(format!(
            "building the missing table {path} (about {}); this happens once",
            Size(progress.cost.disk)
        )),
        _ => None,
    }
}
