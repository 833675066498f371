//! Which goal, which board: the one place where options and input together become a puzzle.

use std::io::BufRead;

use slidebase_puzzle::{
    AskedGoal, Board, Entry, Goal, Id, Metric, Move, Position, PositionReader, ReadError,
};
use slidebase_table::{Error, Refusal};

use crate::options::{GoalText, Options};

/// A position with its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// What counts as solved. It shows tiles as the position was written.
    pub goal: Goal,
    /// How its moves are counted, if the input says so.
    pub metric: Option<Metric>,
    /// The name that the input gave it.
    pub id: Option<Id>,
    /// Whether the input has a tile 0 beside the blank, so that each tile of `position` is one higher.
    pub counts_from_zero: bool,
}

/// Reads positions as some [`Options`] say, and gives each its goal.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    options: &'a Options,
    /// It holds whatever the input says.
    goal: Option<AskedGoal>,
    /// Every position is on its board. It is their goal if nothing else gives one.
    board: Option<Goal>,
    /// The same, but only for a position that fits it.
    default_goal: Option<Goal>,
}

impl Options {
    /// The goal of a question about a whole board: the option `goal` on that board, or else the board's own.
    ///
    /// # Errors
    /// If no board is given, or the goal is unreadable or on another board.
    pub fn goal_of_board(&self) -> Result<Goal, Error> {
        let board = self.board.as_ref().ok_or_else(|| Error::missing_option("board"))?;
        self.reading()?.goal_on(board.board(), None)
    }

    /// The way to read positions.
    ///
    /// # Errors
    /// If options contradict each other, or a goal among them is unreadable.
    pub fn reading(&self) -> Result<Reading<'_>, Error> {
        self.check()?;
        let board = self.board.as_ref().map(Goal::board);
        let read = |name: &str, text: &Option<GoalText>, board: Option<&Board>| {
            let read = |GoalText(bytes): &GoalText| AskedGoal::read(bytes, board, self.blank.as_deref());
            text.as_ref().map(read).transpose().map_err(Error::in_option(name))
        };
        let Some(default) = read("default_goal", &self.default_goal, None)? else {
            let goal = read("goal", &self.goal, board)?;
            return Ok(Reading { options: self, goal, board: self.board.clone(), default_goal: None });
        };
        // Here the board only gives the default its shape.
        let board = default.board().or(board).ok_or_else(|| Error::missing_option("board"))?;
        let default_goal = Some(default.on(board).map_err(Error::in_option("default_goal"))?);
        Ok(Reading { options: self, goal: read("goal", &self.goal, None)?, board: None, default_goal })
    }
}

impl Reading<'_> {
    /// Reads any number of positions. [`Reading::goal_on`] gives the goal of each.
    pub fn entries<R: BufRead>(&self, source: R) -> PositionReader<R> {
        let mut reader = PositionReader::new(source);
        reader = match (&self.goal, &self.board) {
            (Some(AskedGoal::Written(goal)), _) => reader.toward(goal),
            (None, Some(goal)) => reader.by_default_toward(goal),
            (Some(AskedGoal::Named(_)), Some(goal)) => reader.on_board(goal.board().clone()),
            (_, None) => reader,
        };
        let Options { blank, input_format, pairs, no_pairs, .. } = self.options;
        reader = blank.iter().fold(reader, |reader, symbol| reader.with_blank(symbol));
        reader = input_format.iter().copied().fold(reader, PositionReader::in_format);
        if *pairs || *no_pairs { reader.in_pairs(*pairs) } else { reader }
    }

    /// The goal for a position on `board`: the option `goal`, else its `own`, else the option `board`, else the usual.
    ///
    /// # Errors
    /// If the option `goal` does not suit the position.
    pub fn goal_on(&self, board: &Board, own: Option<&Goal>) -> Result<Goal, Error> {
        let has_labels = |goal: &Goal| !goal.is_ordinary() || !goal.shows_numbers();
        match (&self.goal, own) {
            (None, _) => Ok(own.or(self.board.as_ref()).cloned().unwrap_or_else(|| Goal::usual(board))),
            // The reader has read it by this goal, and knows whether it was written in labels or numbers.
            (Some(AskedGoal::Written(asked)), Some(own)) if has_labels(asked) => Ok(own.clone()),
            (Some(_), Some(own)) if !own.shows_numbers() => {
                Err(Error::in_option("goal")(Refusal::GoalNeedsNumbers))
            }
            (Some(asked), _) => asked.on(board).map_err(Error::in_option("goal")),
        }
    }

    /// Reads text that holds exactly one position.
    ///
    /// # Errors
    /// If it holds none, several or a bad one, or the goal does not suit it.
    pub fn one(&self, text: &[u8]) -> Result<Puzzle, Error> {
        let as_it_stands = || self.only_puzzle(text);
        let Some(default) = self.default_goal.clone().filter(|_| self.goal.is_none()) else {
            return as_it_stands();
        };
        let toward_default = Reading { board: Some(default), ..self.clone() };
        toward_default.only_puzzle(text).or_else(|misfit| {
            // A flat list with no shape of its own, or labels with no goal, were meant for the default.
            let is_kind =
                |error: &Error, kind: &str| crate::report::ErrorReport::from(error).kind() == Some(kind);
            as_it_stands().map_err(|alone| {
                if is_kind(&alone, "no_square") || is_kind(&misfit, "labels") { misfit } else { alone }
            })
        })
    }

    fn only_puzzle(&self, text: &[u8]) -> Result<Puzzle, Error> {
        let mut entries = self.entries(text).map(|entry| {
            entry.map_err(|error| match error {
                ReadError::Parse(error) => error.into(),
                ReadError::Io(cause) => Error::BadValue(cause.to_string()),
            })
        });
        let mut next = || entries.next().transpose().map_err(Error::in_option::<Error>("position"));
        let (Some(Entry { position, goal, metric, id, counts_from_zero, .. }), None) = (next()?, next()?)
        else {
            return Err(Error::in_option("position")(Refusal::SecondPosition));
        };
        Ok(Puzzle {
            goal: self.goal_on(position.board(), goal.as_ref())?,
            position,
            metric,
            id,
            counts_from_zero,
        })
    }

    /// Reads the position that some moves start from. `twelve` or `WxH` stands for that board's goal, and with
    /// the option `invert` it may be any goal written out.
    ///
    /// # Errors
    /// As for [`Reading::one`].
    pub fn start(&self, text: &[u8]) -> Result<Puzzle, Error> {
        self.one(text).or_else(|error| self.goal_as_start(text).ok_or(error)?)
    }

    /// Reads moves from a puzzle's position; with the option `invert`, it gives those that undo them.
    ///
    /// # Errors
    /// If a move is unreadable or illegal.
    pub fn moves(&self, Puzzle { position, goal, .. }: &Puzzle, text: &[u8]) -> Result<Vec<Move>, Error> {
        let moves = match self.options.invert {
            true => goal.read_inverted(self.options.notation, position, text),
            false => goal.read_moves(self.options.notation, position, text),
        };
        moves.map_err(Error::in_option("moves"))
    }

    /// `None` if the text is not a goal that may stand for a position.
    fn goal_as_start(&self, text: &[u8]) -> Option<Result<Puzzle, Error>> {
        let text = str::from_utf8(text).ok()?.trim();
        let written = Goal::parse_board(text).ok()?;
        let goal = if written == Goal::usual(written.board()) && text.parse::<Position>().is_err() {
            self.goal_on(written.board(), None)
                .and_then(|goal| Ok(written.position().check_board(goal.board()).map(|()| goal)?))
        } else if self.options.invert && self.goal.is_none() && self.board.is_none() {
            Ok(written)
        } else {
            return None;
        };
        Some(goal.map(|goal| Puzzle {
            position: goal.position().clone(),
            goal,
            metric: None,
            id: None,
            counts_from_zero: false,
        }))
    }
}
