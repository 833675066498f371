use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Arguments;
use crate::failure::Result;
use crate::output::Output;

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  source <(slidebase completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self, output: &mut Output) -> Result {
        // Into memory first, because clap panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "slidebase", &mut script);
        write!(output, "{}", String::from_utf8_lossy(&script))
    }
}
