//! The library's errors in the shell's words: with the flag or the command that puts each right.

use std::path::Path;

use slidebase::{
    Doubt, Error, Fault, Goal, Metric, ParseErrorKind, Refusal, TableFile, TableKind, Tablebase,
};

/// The flag for an option of the library.
pub fn flag(option: &str) -> String {
    format!("--{}", option.replace('_', "-"))
}

pub fn worded(error: &Error) -> String {
    match error {
        Error::InOption { option, cause, .. } if option == "position" || option == "moves" => worded(cause),
        Error::InOption { option, cause, .. } => format!("{}: {}", flag(option), worded(cause)),
        Error::Refused(Refusal::Conflict { option, other }) => {
            format!("{} cannot be used with {}", flag(option), flag(other))
        }
        Error::Refused(Refusal::NeedsOption { option, other }) => {
            format!("{} has no effect without {}", flag(option), flag(other))
        }
        _ => format!("{error}{}", advice(error)),
    }
}

fn advice(error: &Error) -> String {
    match error {
        Error::Parse(error) => for_text(error.kind()).into(),
        Error::Moves(error) => {
            error.legal_in().map(|other| format!("; the moves are legal with --notation {other}")).unwrap_or_default()
        }
        Error::OutOfTime => "; give a longer --time-limit, or --optimal and none".into(),
        Error::Refused(Refusal::TooDeep { .. }) => " with --about, or give --optimal to go on however long it takes".into(),
        Error::Refused(Refusal::FullTableNotBuilt { .. }) => {
            "; `slidebase stats --depth N` counts the nearer distances, and `slidebase generate --dry-run` says what it takes with --count-only, for the histogram alone, or with --full".into()
        }
        Error::Refused(Refusal::NoFullTable { .. } | Refusal::NoTableForLabels { .. }) => {
            "; `slidebase stats --depth N` counts the nearer distances with no table".into()
        }
        Error::MissingTable { table, .. } => format!("; build it with `slidebase generate {}`", naming(table)),
        Error::BadTable { table, fault: Fault::NewerKind { .. }, .. } => {
            format!(", or remove it with `slidebase tables --remove {}{}`", table.identity().name(), in_folder(table.folder()))
        }
        Error::BadTable { table, .. } => format!("; rebuild it with `slidebase generate --force {}`", naming(table)),
        _ => String::new(),
    }
}

/// The flag that settles an error, as the end of its message.
fn for_text(kind: &ParseErrorKind) -> &'static str {
    match kind {
        ParseErrorKind::TwoReadings { doubt } => match doubt {
            Doubt::Instance | Doubt::CutShort | Doubt::Turned | Doubt::WideGrid | Doubt::Wrapped => {
                "; give the shape with --board WxH"
            }
            Doubt::Hash => "; for the first, give --blank '#', and for the second write the blank as 0",
            Doubt::Cross => "; for the second, give --blank x",
            _ => "",
        },
        ParseErrorKind::TwoNames { .. } => "; give --pairs for the first, or --no-pairs for the second",
        ParseErrorKind::Json { .. } => "; if it is not meant as JSON, give --input-format text",
        ParseErrorKind::NoSquare { found: 13 } => "; for Twelve, give --board twelve",
        ParseErrorKind::NoSquare { .. } => "; if none is missing, give the shape with --board WxH",
        ParseErrorKind::NotATile { text } if text.chars().count() == 1 => {
            "; if it is the blank, give it as --blank"
        }
        ParseErrorKind::Repeated { .. } | ParseErrorKind::RepeatedLabel { .. } => {
            "; if tiles are meant to be alike, give a --goal that repeats them too"
        }
        ParseErrorKind::NotAGoal { .. } => ", or a file that holds one",
        _ => "",
    }
}

/// The arguments by which `generate` knows this table.
fn naming(table: &TableFile) -> String {
    let written = table.identity().written_goal();
    let usual_table = |board: &str| {
        Tablebase::in_memory().solver(Goal::parse_board(board).ok()?).metric(table.metric()).file(None).ok()
    };
    let name = table.goal().board().to_string();
    let is_alike = |usual: TableFile| usual.goal() == table.goal() && table.identity().labels.is_none();
    let board = if usual_table(&name).is_some_and(is_alike) { name } else { written };
    let mut arguments = quoted(&board);
    if table.metric() != Metric::Tiles {
        arguments += &format!(" --metric {}", table.metric());
    }
    match table.patterns() {
        _ if usual_table(&board).is_some_and(|usual| usual.identity() == table.identity()) => {}
        Some(patterns) => arguments += &format!(" --patterns {}", quoted(&patterns.to_string())),
        None if table.kind() == TableKind::Count => arguments += " --count-only",
        None => arguments += " --full",
    }
    arguments + &in_folder(table.folder())
}

fn in_folder(folder: &Path) -> String {
    match folder == Tablebase::default().folder() {
        true => String::new(),
        // With `=`, a name that begins with a dash does not pass for a flag.
        false => format!(" --tables={}", quoted(&folder.to_string_lossy())),
    }
}

fn quoted(text: &str) -> String {
    shell_escape::escape(text.into()).into_owned()
}
