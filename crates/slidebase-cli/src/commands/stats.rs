use clap::{Args, ValueEnum};
use slidebase::report::{Audit, StatsReport};
use slidebase::{Command, Goal, Histogram, Solver};

use super::depth;
use crate::chart::{self, Scale};
use crate::failure::{Failure, Result};
use crate::flags::Flags;
use crate::format;
use crate::output::{Output, counted, grouped, unit};
use crate::session::Tables;

const EXAMPLES: &str = "\
Examples:
  slidebase stats 3x3
  slidebase stats 5x5 6x6 --depth 15 --format csv
  slidebase stats twelve --format svg --scale log > twelve.svg";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Svg,
}

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Stats {
    /// twelve, WxH, or a goal written out
    #[arg(value_name = "BOARD", required = true)]
    boards: Vec<Goal>,
    /// How to show it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The scale of the bars, in text and SVG [default: linear]
    #[arg(long, value_enum)]
    scale: Option<Scale>,
    #[command(flatten)]
    options: Flags<{ Command::Stats as usize }>,
}

impl Stats {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        if self.scale.is_some() && matches!(self.format, Format::Json | Format::Csv) {
            return Err(Failure::bad_input("--scale is that of the bars, so it needs --format text or svg"));
        }
        let is_several = self.boards.len() > 1;
        if self.format == Format::Svg && is_several {
            return Err(Failure::bad_input("--format svg draws one board"));
        } else if self.options.depth.is_some() && (self.format == Format::Svg || self.scale.is_some()) {
            return Err(Failure::bad_input(
                "--depth draws no bars, so it takes neither --format svg nor --scale",
            ));
        }
        let mut columns = if is_several { vec!["board", "goal"] } else { Vec::new() };
        columns.extend(["distance", "count", "cumulative_share"]);
        let rows = match self.format {
            Format::Json => format::Format::Json,
            Format::Csv => format::Format::Csv,
            Format::Text | Format::Svg => format::Format::Text,
        };
        output.begin_rows(rows, columns, &Default::default());
        let session = tables.session();
        // A board that the options do not fit is refused before any other is counted.
        let solvers = self.boards.iter().map(|board| session.solver_of_board(&self.options.on(board)));
        for (number, solver) in solvers.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
            if number > 0 && self.format == Format::Text {
                writeln!(output)?;
            }
            match self.options.depth {
                Some(depth) => depth::count(solver, depth, is_several, output)?,
                None => self.whole(&solver, output)?,
            }
        }
        Ok(())
    }

    fn whole(&self, solver: &Solver, output: &mut Output) -> Result {
        let scale = self.scale.unwrap_or(Scale::Linear);
        let histogram = &solver.histogram()?;
        // Only the hardest positions take a pass over the table, and the charts do not show them.
        let report = match self.format {
            Format::Text | Format::Json => StatsReport::ask(solver)?,
            Format::Csv | Format::Svg => StatsReport::of(solver, histogram),
        };
        match self.format {
            Format::Text => {
                show(&report, histogram, scale, output)?;
                let goal = solver.written_goal().map(|goal| format!(" -> {goal}")).unwrap_or_default();
                report.hardest.iter().try_for_each(|position| writeln!(output, "  {position}{goal}"))?;
            }
            Format::Json => output.json(&report)?,
            Format::Svg => write!(output, "{}", chart::svg(&report, scale))?,
            Format::Csv => {
                for end in 1..=histogram.counts().len() {
                    depth::write_row(solver, &histogram.counts()[..end], self.boards.len() > 1, output)?;
                }
            }
        }
        require_agreement(&report)
    }
}

pub fn show(report: &StatsReport, histogram: &Histogram, scale: Scale, output: &mut Output) -> Result {
    let unit = unit(report.counts_in());
    let metric = report.metric.map(|metric| format!(", in {metric}")).unwrap_or_default();
    writeln!(output, "{}, goal {}{metric}\n", output.bold(&report.board), report.goal)?;
    writeln!(output, "distance {:>15} cumulative", "positions")?;
    for (distance, (&count, share)) in histogram.counts().iter().zip(histogram.shares()).enumerate() {
        let row = format!(
            "{distance:8} {:>15} {:9.4}% {}",
            grouped(count),
            100.0 * share,
            chart::bar(count, histogram.counts(), scale)
        );
        writeln!(output, "{}", row.trim_end())?;
    }
    writeln!(
        output,
        "\ntotal     {} of {} expected",
        grouped(report.states),
        grouped(report.expected_states)
    )?;
    writeln!(
        output,
        "mean      {:.3}\nmedian    {}\ndiameter  {}",
        report.mean, report.median, report.diameter
    )?;
    writeln!(output, "audit     {}", describe(report.audit.as_ref()))?;
    let farthest = histogram.counts()[report.diameter as usize];
    let listed = report.hardest.len() as u64;
    let part = if (1..farthest).contains(&listed) { format!("; {listed} of them:") } else { String::new() };
    writeln!(
        output,
        "hardest   {} at {}{part}",
        counted(farthest, "position"),
        counted(report.diameter, unit)
    )
}

pub fn describe(audit: Option<&Audit>) -> String {
    match audit {
        Some(Audit { agrees: true, source }) => format!("agrees with the audited histogram ({source})"),
        Some(Audit { source, .. }) => format!("DISAGREES with the audited histogram ({source})"),
        None => "no audited histogram for this board and goal".to_owned(),
    }
}

pub fn require_agreement(report: &StatsReport) -> Result {
    if report.states == report.expected_states && report.audit.as_ref().is_none_or(|audit| audit.agrees) {
        return Ok(());
    }
    Err(Failure::failed(format!(
        "the histogram of {} is not the expected one; rebuild its table with `slidebase generate --force`",
        report.board
    )))
}
