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

    pub fn show(&self, doing: &str, share: f64) {
        if self.0.message() != doing {
            self.0.set_message(doing.to_owned());
        }
        self.0.set_position((share * STEPS as f64) as u64);
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}
