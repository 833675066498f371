//! Building and checking full tables, against the textbook BFS.

use anyhow::{Result, ensure};
use slidebase::Size;
use slidebase::{Goal, Histogram};
use slidebase_baseline::TextbookBfs;
use slidebase_gen::Generator;

use super::rig::{Rig, median, median_time, row, time, timed};

pub fn run(rig: &Rig, with_2x7: bool) -> Result<()> {
    let goal = Goal::parse_board("3x4")?.position().clone();
    let (baseline, counts) = timed(|| Ok(TextbookBfs::new(3, goal.tiles()).histogram))?;
    ensure!(
        Histogram::audited(&goal).is_some_and(|(audited, _)| audited.counts() == counts),
        "the baseline is wrong"
    );
    row("baseline: textbook BFS of 3x4, in memory", time(baseline), "");
    let against = |seconds: f64| {
        format!("{:.3} of the baseline ({:.2} times its speed)", seconds / baseline, baseline / seconds)
    };

    let table = |board: &str, runs: usize| -> Result<()> {
        let (usage, bytes) = rig.generate(board, runs)?;
        let bits = 8.0 * bytes / rig.tablebase().solver(&Goal::parse_board(board)?).solvable_count();
        let sizes = format!("peak {}, file {} ({bits:.2} bits each)", Size(usage.peak_bytes), Size(bytes));
        row(
            format!("{board} table, written and synced"),
            time(usage.seconds),
            format!("{}; {sizes}", against(usage.seconds)),
        );
        let seconds = rig.run(&["verify", board])?;
        row(format!("{board} verify"), time(seconds), format!("{}/s", Size(bytes / seconds)));
        Ok(())
    };
    table("3x4", 5)?;
    table("twelve", 3)?;
    row("twelve verify --prove", time(rig.run(&["verify", "twelve", "--prove"])?), "");

    let count = |threads: &str| {
        median(
            3,
            || rig.run(&["generate", "twelve", "--count-only", "--threads", threads]),
            |&seconds| seconds,
        )
    };
    let (one, two) = (count("1")?, count("2")?);
    row("twelve counted, one thread", time(one), "");
    row("twelve counted, two threads", time(two), format!("{:.2}x faster", one / two));
    let goal = Goal::parse_board("2x6")?.position().clone();
    for (name, generator) in Generator::new().with_each_kernel() {
        row(
            format!("2x6 counted, {name} kernel"),
            time(median_time(5, || Ok(generator.count(&goal)?))?.0),
            "",
        );
    }

    if with_2x7 {
        let usage = rig.usage(&["generate", "2x7", "--count-only"])?;
        row(
            "2x7 counted",
            time(usage.seconds),
            format!("{}; peak {}", against(usage.seconds), Size(usage.peak_bytes)),
        );
        table("2x7", 1)?;
        rig.run(&["tables", "--remove", "2x7"])?;
    }
    Ok(())
}
