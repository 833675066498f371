//! The library's options as flags. A command gets those that the library says it takes.

use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches};
use slidebase::{Command, Error, Goal, GoalName, GoalText, OptionInfo, Options};

use crate::advice::{flag, worded};

/// Far above a 100x100 goal in any form.
const MAX_GOAL_BYTES: u64 = 16 << 20;

/// The options of the library's command number `COMMAND`, as in `Flags<{ Command::Solve as usize }>`.
#[derive(Debug)]
pub struct Flags<const COMMAND: usize>(Options);

impl<const COMMAND: usize> Deref for Flags<COMMAND> {
    type Target = Options;

    fn deref(&self) -> &Options {
        &self.0
    }
}

impl<const COMMAND: usize> Flags<COMMAND> {
    /// The options for a BOARD argument.
    pub fn on(&self, board: &Goal) -> Options {
        Options { board: Some(board.clone()), ..self.0.clone() }
    }
}

fn offered(command: Command) -> impl Iterator<Item = &'static OptionInfo> {
    Options::of(command).filter(move |option| match option.name {
        // These serve a page, which has a game open and a server to spare.
        "default_goal" | "search" => false,
        // There it is an argument.
        "board" => !command.is_about_board(),
        _ => true,
    })
}

fn argument(option: &OptionInfo) -> Arg {
    let argument = Arg::new(option.name).long(option.name.replace('_', "-")).help(option.help);
    match option.name {
        _ if option.value_name.is_empty() => argument.action(ArgAction::SetTrue),
        "goal" => argument.value_name("GOAL|FILE"),
        _ => argument.value_name(option.value_name).allow_hyphen_values(option.name == "blank"),
    }
}

impl<const COMMAND: usize> Args for Flags<COMMAND> {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(offered(Command::ALL[COMMAND]).map(argument))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl<const COMMAND: usize> FromArgMatches for Flags<COMMAND> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let invalid = |error| clap::Error::raw(ErrorKind::ValueValidation, worded(&error));
        read(Command::ALL[COMMAND], matches).map(Flags).map_err(invalid)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn read(command: Command, matches: &ArgMatches) -> Result<Options, Error> {
    let mut options = Options::default();
    for OptionInfo { name, value_name, .. } in offered(command) {
        let text = match value_name.is_empty() {
            true => matches.get_flag(name).then_some("true"),
            false => matches.get_one::<String>(name).map(String::as_str),
        };
        match text {
            Some(file) if *name == "goal" && GoalName::find(file).is_none() && Path::new(file).exists() => {
                options.goal = Some(load_goal(file)?);
            }
            Some(text) => options.set(command, name, text)?,
            None => {}
        }
    }
    options.check().map(|()| options)
}

fn load_goal(file: &str) -> Result<GoalText, Error> {
    let mut bytes = Vec::new();
    let cause = match File::open(file).and_then(|file| file.take(MAX_GOAL_BYTES).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 == MAX_GOAL_BYTES => "the file is past the limit of 16 MB".to_owned(),
        Ok(_) => return Ok(GoalText(bytes)),
        Err(cause) => format!("cannot read it: {cause}"),
    };
    Err(Error::BadValue(format!("{} {file}: {cause}", flag("goal"))))
}
