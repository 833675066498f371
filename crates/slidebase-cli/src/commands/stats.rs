use clap::{Args, ValueEnum};
use slidebase::report::{Audit, StatsReport};
use slidebase::{Histogram, Target};

use crate::chart::{self, Scale};
use crate::failure::{Failure, Result};
use crate::options::{Query, Tables};
use crate::output::{Output, counted, grouped, unit};
use crate::reading::GoalFlag;

const EXAMPLES: &str = "\
Examples:
  slidebase stats 3x3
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
    board: Target,
    /// How to show it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The scale of the chart's counts
    #[arg(long, value_enum, default_value_t = Scale::Linear)]
    scale: Scale,
    #[command(flatten)]
    goal: GoalFlag,
    #[command(flatten)]
    query: Query,
}

impl Stats {
    pub fn run(&self, tables: &Tables, output: &mut Output) -> Result {
        let solver = self.query.solver(tables, &self.goal.or(&self.board)?);
        let histogram = &solver.histogram()?;
        // Only the hardest positions take a pass over the table, and the charts do not show them.
        let report = match self.format {
            Format::Text | Format::Json => StatsReport::ask(&solver)?,
            Format::Csv | Format::Svg => StatsReport::of(&solver, histogram),
        };
        match self.format {
            Format::Text => show(&report, histogram, self.scale, output)?,
            Format::Json => output.json(&report)?,
            Format::Svg => write!(output, "{}", chart::svg(&report, self.scale))?,
            Format::Csv => {
                writeln!(output, "distance,count,cumulative_share")?;
                for (distance, (count, share)) in
                    histogram.counts().iter().zip(histogram.shares()).enumerate()
                {
                    writeln!(output, "{distance},{count},{share}")?;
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
    )?;
    report.hardest.iter().try_for_each(|position| writeln!(output, "  {position}"))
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
