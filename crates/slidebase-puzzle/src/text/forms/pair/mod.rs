//! Starts and their goals.

mod role;

use std::io::Read;

use super::grid;
use crate::Board;
use crate::text::cells::{Row, Sign};
use crate::text::error::Result;
use crate::text::line::Item;
use crate::text::parser::Parser;
use crate::text::{Entry, ParseErrorKind, labels};
pub(in crate::text) use role::Role;

/// How many blank lines, titles and sizes may stand between a start and the label of its goal.
const MOST_BETWEEN: usize = 16;

#[derive(Debug, Default)]
pub(in crate::text) struct Pairs {
    /// What the next position has been called.
    role: Option<Role>,
    /// A start that waits for its goal.
    start: Option<Result<Entry>>,
    /// A goal that came first, and serves the positions below it; with whether there has been one.
    goal: Option<(Result<Entry>, bool)>,
    /// Whether a position has come with no goal below it. From then on only one that is called a start looks for
    /// its goal, so a batch never waits.
    was_single: bool,
    /// The same for a position that is called a start. A goal below several of those may be meant for all.
    start_was_single: bool,
}

impl Pairs {
    /// Whether the next line, if it is a position, has nothing to do with any goal.
    pub(in crate::text) fn is_idle(&self) -> bool {
        self.was_single && self.role.is_none() && self.start.is_none() && self.goal.is_none()
    }

    pub(in crate::text) fn sides_of_start(&self) -> Option<(usize, usize)> {
        Some(self.start.as_ref()?.as_ref().ok()?.position.board().sides())
    }
}

impl<R: Read> Parser<R> {
    pub(in crate::text) fn take_role(&mut self, role: Role) {
        if role != Role::Both || !self.take_side_by_side() {
            self.pairs.role = Some(role);
        }
    }

    /// Takes a start and a goal that share their lines, and says whether they were there.
    fn take_side_by_side(&mut self) -> bool {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        while left.len() <= Board::MAX_SIDE
            && let Some(Item::Row(row)) = self.input.peek(left.len())
        {
            let is_arrow = |sign: &Sign| matches!(sign, Sign::Word(word) if word.ends_with(['>', '→']));
            let cells: Vec<_> = row.written().filter(|cell| !is_arrow(&cell.sign)).cloned().collect();
            let (start, goal) = cells.split_at(cells.len() / 2);
            left.push(Row::new(start.to_vec(), row.line));
            right.push(Row::new(goal.to_vec(), row.line));
        }
        if left.len() < 2 || left[0].length() < 2 || left[0].length() != right[0].length() {
            return false;
        }
        let start = grid::read(&left, self.known());
        let goal = grid::read(&right, self.known());
        if start.is_err() && goal.is_err() {
            return false;
        }
        self.input.skip(left.len());
        self.give(with_goal(start, goal), &left);
        true
    }

    /// Emits a position, unless it is the goal of another or waits for its own.
    pub(in crate::text) fn pair(&mut self, result: Result<Entry>) {
        let role = self.pairs.role.take();
        let is_start = role == Some(Role::Start);
        let may_have_goal = !if is_start { self.pairs.start_was_single } else { self.pairs.was_single };
        if let Some(start) = self.pairs.start.take() {
            self.emit(with_goal(start, result));
        } else if role == Some(Role::Goal) {
            self.end_goal();
            self.pairs.goal = Some((result, false));
        } else if result.as_ref().is_ok_and(|entry| entry.goal.is_some()) {
            self.emit(result);
        } else if let Some((goal, is_used)) = &mut self.pairs.goal {
            *is_used = true;
            let paired = with_goal(result, goal.clone());
            self.emit(paired);
        } else if self.input.settings.in_pairs
            || role == Some(Role::Both)
            || may_have_goal && self.goal_follows(is_start)
        {
            self.pairs.start = Some(result);
        } else {
            self.pairs.was_single = true;
            self.pairs.start_was_single |= is_start;
            self.emit(result);
        }
    }

    /// Whether the next position is called a goal. Only one that is called a start waits to learn that.
    fn goal_follows(&mut self, waits: bool) -> bool {
        for ahead in 0..MOST_BETWEEN {
            match if waits { self.input.peek(ahead) } else { self.input.peek_arrived(ahead) } {
                Some(Item::Role(Role::Goal) | Item::GoalHeading) => return self.position_follows(ahead + 1),
                Some(Item::Gap | Item::ListEnd | Item::Title(..)) => {}
                _ => break,
            }
        }
        false
    }

    fn position_follows(&mut self, from: usize) -> bool {
        let is_filler = |item: Option<&Item>| matches!(item, Some(Item::Gap | Item::Title(..)));
        let next = (from..from + MOST_BETWEEN).find(|&ahead| !is_filler(self.input.peek(ahead)));
        next.is_some_and(|ahead| !matches!(self.input.queued(ahead), None | Some(Item::Role(Role::Start))))
    }

    fn end_goal(&mut self) {
        if let Some((goal, false)) = self.pairs.goal.take() {
            self.emit(goal.and_then(|goal| Err(ParseErrorKind::NoStart.at(goal.line))));
        }
    }

    pub(in crate::text) fn end_pairs(&mut self) {
        if let Some(start) = self.pairs.start.take() {
            self.emit(start.and_then(|start| Err(ParseErrorKind::NoGoal.at(start.line))));
        }
        // A file that holds nothing but a goal is that position.
        match self.pairs.goal.take_if(|_| !self.has_result) {
            Some((goal, _)) => self.emit(goal),
            None => self.end_goal(),
        }
    }
}

/// One result for the two.
fn with_goal(start: Result<Entry>, goal: Result<Entry>) -> Result<Entry> {
    let (start, goal) = (start?, goal?);
    let target = labels::of_pair(&start, &goal).map_err(|error| error.at(start.line))?;
    Ok(Entry { goal: Some(goal.position), target, ..start })
}
