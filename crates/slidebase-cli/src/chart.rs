//! A histogram drawn as bars: for the terminal, and as SVG.

use clap::ValueEnum;
use slidebase::report::StatsReport;

use crate::output::{self, grouped};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Scale {
    Linear,
    Log,
}

impl Scale {
    /// How much of a bar of `top` a bar of `count` is. A logarithmic bar starts below 1, so that 1 shows.
    fn share(self, count: u64, top: u64) -> f64 {
        match self {
            Scale::Linear => count as f64 / top as f64,
            Scale::Log => (2.0 * count as f64).ln() / (2.0 * top as f64).ln(),
        }
    }

    /// The counts that get a line; the last is at or above `highest`.
    fn ticks(self, highest: u64) -> Vec<u64> {
        match self {
            Scale::Linear => (0..=highest.div_ceil(round_step(highest, 6)))
                .map(|tick| tick * round_step(highest, 6))
                .collect(),
            Scale::Log => (0..=(highest - 1).max(1).ilog10() + 1).map(|power| 10u64.pow(power)).collect(),
        }
    }
}

/// The least of 1, 2, 5, 10, 20, ... that covers `span` in `steps`.
fn round_step(span: u64, steps: u64) -> u64 {
    let mut rounds = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    rounds.find(|step| step * steps >= span).unwrap_or(span)
}

fn highest(counts: &[u64]) -> u64 {
    counts.iter().copied().fold(1, u64::max)
}

/// One bar of the terminal's chart, in eighths of a character.
pub fn bar(count: u64, counts: &[u64], scale: Scale) -> String {
    const WIDTH: f64 = 42.0;
    let eighths = (scale.share(count, highest(counts)) * WIDTH * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The texts that go in are numbers and the product's own names, so none needs escaping.
pub fn svg(report: &StatsReport, scale: Scale) -> String {
    let (left, right, top, bottom) = (120.0, 860.0, 72.0, 380.0);
    let counts = &report.histogram;
    let ticks = scale.ticks(highest(counts));
    let pitch = (right - left) / counts.len() as f64;
    let y = |count: u64| bottom - (bottom - top) * scale.share(count, ticks[ticks.len() - 1]);
    let title = format!("{}: positions at each distance from the goal", report.board);
    let states = grouped(report.states);
    let centre = (left + right) / 2.0;
    let middle = (top + bottom) / 2.0;
    let unit = if scale == Scale::Log { "positions (logarithmic)" } else { "positions" };
    let mut lines = vec![
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 436" width="880" height="436" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#334155">"##.to_owned(),
        format!("<title>{title}</title>"),
        r##"<rect width="880" height="436" fill="#fff"/>"##.to_owned(),
        format!(r#"<text x="{left}" y="30" font-size="17" font-weight="600">{title}</text>"#),
        format!(r#"<text x="{left}" y="50">{states} positions; mean {:.1}, median {}, diameter {}</text>"#, report.mean, report.median, report.diameter),
        format!(r#"<text x="{centre}" y="422" text-anchor="middle" font-size="13">distance ({}s)</text>"#, output::unit(report.counts_in())),
        format!(r#"<text transform="translate(20 {middle}) rotate(-90)" text-anchor="middle" font-size="13">{unit}</text>"#),
    ];
    for &tick in &ticks {
        lines.push(format!(r##"<path d="M{left} {:.1}H{right}" stroke="#e2e8f0"/>"##, y(tick)));
        lines.push(format!(
            r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#,
            left - 8.0,
            y(tick) + 4.0,
            grouped(tick)
        ));
    }
    for (distance, &count) in (0..).zip(counts) {
        let x = left + pitch * distance as f64;
        lines.push(format!(
            r##"<rect x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}" fill="#2563eb"><title>{distance}: {}</title></rect>"##,
            x + 0.1 * pitch, y(count), 0.8 * pitch, bottom - y(count), grouped(count)
        ));
        if distance % round_step(counts.len() as u64, 12) == 0 {
            let x = x + pitch / 2.0;
            lines.push(format!(r##"<path d="M{x:.1} {bottom}v5" stroke="#334155"/>"##));
            lines.push(format!(
                r#"<text x="{x:.1}" y="{}" text-anchor="middle">{distance}</text>"#,
                bottom + 19.0
            ));
        }
    }
    lines.push(format!(r##"<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="#334155"/>"##));
    lines.join("\n") + "\n</svg>\n"
}
