//! The parameters that say which puzzle is meant. The library does all the reading.

use slidebase::{Board, Entry, Goal, Id, Position, PositionReader, ReadError, Target};

use super::{Parameters, flag, given, required};
use crate::failure::Failure;

/// A position, its goal, and the id that its text gave it.
pub(crate) struct Puzzle {
    pub(crate) position: Position,
    pub(crate) goal: Target,
    pub(crate) id: Option<Id>,
}

impl Parameters {
    /// Its goal is the one asked for, else the one that its text carries, else `default_goal` if the position
    /// fits that, else the usual.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, Failure> {
        required("position", &self.position)?;
        let Some(asked) = self.read_goal("goal", &self.goal)? else {
            return match self.default_goal()? {
                Some(default) => self.read_by_default(default),
                None => with_own_goal(self.read_position(None)?),
            };
        };
        let written = asked.board().map(|board| target_on(board, &asked)).transpose()?;
        let Entry { position, target, id, .. } = self.read_position(written.as_ref())?;
        let goal = match target.filter(|_| written.is_some()) {
            Some(as_the_position_is_written) => as_the_position_is_written,
            None => target_on(position.board(), &asked)?,
        };
        Ok(Puzzle { position, goal, id })
    }

    /// The goal that `board` and `goal` name together.
    pub(crate) fn goal_of_board(&self) -> Result<Target, Failure> {
        let named = self.board()?;
        self.read_goal("goal", &self.goal)?.map_or(Ok(named.clone()), |goal| target_on(named.board(), &goal))
    }

    fn board(&self) -> Result<Target, Failure> {
        required("board", &self.board)?.parse().map_err(|cause| Failure::unreadable("board", &cause))
    }

    fn default_goal(&self) -> Result<Option<Target>, Failure> {
        let Some(default) = self.read_goal("default_goal", &self.default_goal)? else { return Ok(None) };
        match default.board() {
            Some(board) => target_on(board, &default).map(Some),
            None => target_on(self.board()?.board(), &default).map(Some),
        }
    }

    fn read_goal(&self, name: &str, parameter: &Option<String>) -> Result<Option<Goal>, Failure> {
        let read = |text: &str| Goal::read(text.as_bytes(), None, given(&self.blank));
        given(parameter).map(read).transpose().map_err(|cause| Failure::unreadable(name, &cause))
    }

    fn read_position(&self, target: Option<&Target>) -> Result<Entry, Failure> {
        let mut reader = PositionReader::new(required("position", &self.position)?.as_bytes());
        if let Some(target) = target {
            reader = reader.toward(target.clone());
        }
        if let Some(symbol) = given(&self.blank) {
            reader = reader.with_blank(symbol);
        }
        if flag("pairs", &self.pairs)? {
            reader = reader.in_pairs();
        }
        let mut next = || {
            reader.next().transpose().map_err(|error| match error {
                ReadError::Parse(cause) => Failure::unreadable("position", &cause),
                ReadError::Io(cause) => Failure::in_parameter("position", cause),
            })
        };
        let (Some(entry), None) = (next()?, next()?) else {
            let failure = Failure::in_parameter("position", "give one position, not several");
            return Err(failure.with("kind", "second_position"));
        };
        Ok(entry)
    }

    /// Reads the position for `default` if it fits that, and else as it stands.
    fn read_by_default(&self, default: Target) -> Result<Puzzle, Failure> {
        let misfit = match self.read_position(Some(&default)) {
            Ok(Entry { position, goal, target, id, .. }) => {
                return Ok(Puzzle {
                    position,
                    goal: goal.map(Target::from).or(target).unwrap_or(default),
                    id,
                });
            }
            Err(misfit) => misfit,
        };
        match self.read_position(None) {
            Ok(entry) => with_own_goal(entry),
            // A flat list with no shape of its own, or labels with no goal, were meant for the default.
            Err(alone) if alone.kind() == Some("no_square") || misfit.kind() == Some("labels") => Err(misfit),
            Err(alone) => Err(alone),
        }
    }
}

fn with_own_goal(Entry { position, goal, target, id, .. }: Entry) -> Result<Puzzle, Failure> {
    let own = target.or(goal.map(Target::from));
    let goal = own.map_or_else(|| target_on(position.board(), &Goal::Usual), Ok)?;
    Ok(Puzzle { position, goal, id })
}

fn target_on(board: &Board, goal: &Goal) -> Result<Target, Failure> {
    goal.target(board).map_err(|cause| Failure::in_parameter("goal", cause))
}
