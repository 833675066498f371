//! Every speed figure of the docs, beside its baseline, in one run. Each job checks its answers too.

mod beyond_memory;
mod c_library;
mod generation;
mod instances;
mod large;
mod machine;
mod other_tables;
mod queries;
mod rig;
mod searches;
mod server;
mod shapes;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use rig::Rig;
pub use rig::measure;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// The machine's cache-miss time and bandwidth
    Machine,
    /// Building and checking full tables, against the textbook BFS
    Generate,
    /// Searching on disk, and over MPI where that is installed
    BeyondMemory,
    /// Look-ups
    Query,
    /// Look-ups through the C library, against the same in Rust
    C,
    /// Full tables in line slides, against those in tiles
    SlideTables,
    /// Full tables of goals with labels, against the textbook BFS
    LabelTables,
    /// The 15-puzzle, against a plain IDA*
    Fifteen,
    /// The 24-puzzle and larger
    Large,
    /// Twelve and shapes with holes, with no table
    Shapes,
    /// The web API under load
    Serve,
}

#[derive(Debug, Args)]
pub struct Bench {
    /// What to measure [default: everything]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Also count and build 2x7, which takes minutes, 16 GB of memory and 10 GB of disk
    #[arg(long = "with-2x7")]
    with_2x7: bool,
    /// Also build the large pattern databases, which take 10 GB of disk, and search with them
    #[arg(long)]
    with_large: bool,
    /// Puzzles on shapes with holes, such as the 5,000 of Google's DevQuiz of 2011
    #[arg(long, value_name = "FILE")]
    shapes: Option<PathBuf>,
    /// Positions of 4x4 to 7x7 to use instead of seeded random ones: one a line, perhaps after its distance
    /// (above 5x5, a length to compare with) and a tab, under optional lines `goal<TAB>GOAL` and `metric<TAB>slides`. May be repeated
    #[arg(long, value_name = "FILE")]
    instances: Vec<PathBuf>,
    /// The numbers, from 1, of the 5x5 instances to solve to a proof
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    prove: Vec<usize>,
    /// The time limits for each position of 5x5 and larger
    #[arg(long, value_name = "S,S", value_delimiter = ',', default_value = "1")]
    seconds: Vec<u64>,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let sets =
            self.instances.iter().map(|path| instances::Set::read(path)).collect::<Result<Vec<_>>>()?;
        let rig = Rig::new()?;
        for &part in
            Part::value_variants().iter().filter(|part| self.parts.is_empty() || self.parts.contains(part))
        {
            println!("\n{part:?}");
            match part {
                Part::Machine => machine::run()?,
                Part::Generate => generation::run(&rig, self.with_2x7)?,
                Part::BeyondMemory => beyond_memory::run(&rig, self.with_2x7)?,
                Part::Query => queries::run(&rig)?,
                Part::C => c_library::run(&rig)?,
                Part::SlideTables => other_tables::slides(&rig)?,
                Part::LabelTables => other_tables::labels(&rig)?,
                Part::Fifteen => searches::fifteen(&rig, &sets, self.with_large)?,
                Part::Large => large::run(&rig, &sets, &self.prove, &self.seconds, self.with_large)?,
                Part::Serve => server::run(&rig)?,
                Part::Shapes => shapes::run(&rig, self.shapes.as_deref())?,
            }
        }
        Ok(())
    }
}
