//! Progress bars, which appear only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: u64 = 1000;

#[derive(Clone, Debug)]
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Bar {
        let style = ProgressStyle::with_template("{msg:9} [{bar:40}] {percent:>3}%  {elapsed}");
        Bar(ProgressBar::new(STEPS).with_style(style.expect("the template is valid").progress_chars("=> ")))
    }

    pub fn show(&self, doing: &'static str, share: f64) {
        if self.0.message() != doing {
            self.0.set_message(doing);
        }
        self.0.set_position((share * STEPS as f64) as u64);
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

#[cfg(feature = "generate")]
pub use building::with_progress;

#[cfg(feature = "generate")]
mod building {
    use slidebase_gen::{Generator, Phase, Progress};

    use super::Bar;
    use crate::output::notice;

    /// Shows a generator's work; `announce` says what is about to be built.
    pub fn with_progress(generator: Generator, announce: fn(&Progress)) -> Generator {
        let bar = Bar::new();
        generator.on_progress(move |progress| match progress.phase {
            Phase::Waiting => notice("waiting for another slidebase to finish building a table"),
            Phase::Starting => announce(&progress),
            Phase::Searching => bar.show("searching", progress.share),
            Phase::Writing => bar.show("writing", progress.share),
            _ => bar.clear(),
        })
    }
}
