//! The checkout's tasks, run as `cargo xtask`.

mod audit;
mod bench;
mod checkout;
mod fit;
mod python;
mod site;
mod test;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", about = "The checkout's tasks")]
enum Task {
    /// Build tables in data/tables (Twelve by default); takes the flags of `slidebase generate`
    #[command(disable_help_flag = true)]
    Generate {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Generate each board of data/histograms.tsv, prove it, and compare
    Audit {
        /// Leave out the boards with more cells; Twelve has 13
        #[arg(long, default_value_t = 13)]
        cells: usize,
    },
    /// Measure every speed figure of the docs, beside its baseline
    Bench(bench::Bench),
    /// Fit the evaluation that steers the beams up to 8x8, which takes about ten minutes
    Fit(fit::Fit),
    /// Run a program for the benchmark, and print its time and peak memory
    #[command(hide = true)]
    Measure {
        program: PathBuf,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Write the page as static files that need no server
    Site {
        /// The folder to write to
        folder: PathBuf,
    },
    /// Put the WebAssembly module into the npm package; `npm pack` runs this
    #[command(hide = true)]
    Npm,
    /// Run every test that this machine has the programs for, and name the others
    Test(test::Test),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Generate { arguments } => return generate(arguments),
        Task::Audit { cells } => audit::run(cells)?,
        Task::Bench(bench) => bench.run()?,
        Task::Fit(fit) => fit.run()?,
        Task::Measure { program, arguments } => bench::measure(&program, &arguments)?,
        Task::Site { folder } => site::write_site(&folder)?,
        Task::Npm => site::prepare_package()?,
        Task::Test(test) => test.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the optimised `slidebase generate`, however this program was built.
fn generate(mut arguments: Vec<OsString>) -> anyhow::Result<ExitCode> {
    const TAKE_VALUES: [&str; 4] = ["--tables", "--threads", "--goal", "--format"];
    let is_value = |at: usize| at > 0 && TAKE_VALUES.iter().any(|flag| arguments[at - 1] == *flag);
    if (0..arguments.len()).all(|at| is_value(at) || arguments[at].to_string_lossy().starts_with('-')) {
        arguments.insert(0, "twelve".into());
    }
    let mut command = std::process::Command::new(checkout::build_slidebase()?);
    let status =
        command.env("SLIDEBASE_TABLES", checkout::tables()).arg("generate").args(arguments).status()?;
    Ok(ExitCode::from(status.code().unwrap_or(3) as u8))
}
