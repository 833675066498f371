//! Gives each start its goal, and checks the count of cases.
//!
//! A position waits here while a goal may still come for it. Over a pipe, one with no name is answered at once and
//! only its place is kept, so that a late goal is an error, and never another puzzle.

use std::collections::VecDeque;

use super::entry::Entry;
use super::error::{ParseError, ParseErrorKind, Result};
use super::found::{Count, Fields, Found, Record};
use super::labels;
use super::names::{Name, Role, Weight};
use super::settings::{Pairing, Settings};
use crate::{Board, GoalName};

#[derive(Debug)]
enum Aim {
    Named(GoalName, usize),
    Written(Box<Result<Entry>>),
}

/// A position that may yet get a goal.
#[derive(Debug)]
struct Held {
    found: Found,
    is_answered: bool,
}

/// Reads the text of some fields. It is passed in, since that text is an input of its own.
pub(super) type ReadFields<'a> = &'a dyn Fn(Fields, &Settings) -> Vec<Found>;

#[derive(Debug, Default)]
pub(super) struct Pairs {
    ready: VecDeque<Result<Entry>>,
    /// One position, or two under different names.
    held: Vec<Held>,
    /// A goal that came first and serves the positions below it, and whether there has been one.
    standing: Option<(Aim, bool)>,
    /// Under a heading that names both, positions come in twos; with whether the goal is first.
    in_twos: Option<bool>,
    /// Since the last pair: whether a position went without a goal, and whether one that was called a start did.
    was_single: bool,
    start_was_single: bool,
    /// The count of cases, and how many results there had been before it.
    count: Option<(Count, usize)>,
    /// A number that fits no rule, and so costs the next position its answer.
    stray: Option<ParseError>,
    results: usize,
    /// The boards of the first two positions, if they came with no number or goal.
    bare: Vec<Board>,
    keeps_goal: bool,
}

impl Pairs {
    /// The next result. The first under a count stays back while it may be the only one.
    pub(super) fn pop(&mut self, may_wait: bool) -> Option<Result<Entry>> {
        let is_in_doubt =
            self.count.is_some_and(|(count, before)| count.announced > 1 && self.results == before + 1);
        if may_wait && is_in_doubt { None } else { self.ready.pop_front() }
    }

    /// Whether a position with no name needs nothing done to it but [`Pairs::count_one`].
    #[inline]
    pub(super) fn is_idle(&self, settings: &Settings) -> bool {
        let is_pending = !self.held.is_empty()
            || self.standing.is_some()
            || self.stray.is_some()
            || self.in_twos.is_some();
        self.was_single && self.results > 2 && !is_pending && settings.pairing != Pairing::InTwos
    }

    pub(super) fn count_one(&mut self) {
        self.results += 1;
    }

    /// Whether the input was two positions on one board, and nothing said whether they are a pair.
    pub(super) fn may_be_pair(&self) -> bool {
        self.results == 2 && matches!(&self.bare[..], [first, second] if first == second)
    }

    pub(super) fn take(&mut self, record: Record, settings: &Settings, read_fields: ReadFields) {
        self.keeps_goal = settings.keeps_goal;
        match record {
            Record::Position(found) => self.push(found, settings),
            Record::Fields(fields) => {
                read_fields(fields, settings).into_iter().for_each(|found| self.push(found, settings));
            }
            Record::Goal(name, line) => self.take_goal(Aim::Named(name, line)),
            Record::Count(count) => self.push_count(count),
        }
    }

    /// A count comes first, or after all the cases of another.
    fn push_count(&mut self, count: Count) {
        self.release();
        if self
            .count
            .map_or(self.results == 0, |(last, before)| self.results - before == last.announced as usize)
        {
            self.count = Some((count, self.results));
        } else {
            self.stray = Some(ParseErrorKind::LoneNumber { number: count.announced }.at(count.line));
        }
    }

    fn push(&mut self, mut found: Found, settings: &Settings) {
        found.result = self.stray.take().map_or(found.result, Err);
        let is_numbered = found.name.as_ref().is_some_and(|name| name.is_numbered);
        if let (Ok(entry), false) = (&found.result, is_numbered || found.has_goal)
            && (entry.id.is_none() && self.count.is_none() && self.standing.is_none() && self.bare.len() < 2)
            && settings.pairing == Pairing::ByNames
        {
            self.bare.push(entry.position.board().clone());
        }
        found.name.take_if(|_| settings.pairing == Pairing::Never);
        match found.name.as_ref().filter(|name| name.weight == Weight::Label).and_then(|name| name.role) {
            Some(Role::Both { is_goal_first }) => {
                self.release();
                self.in_twos = Some(is_goal_first);
            }
            Some(_) => self.in_twos = None,
            None => {}
        }
        let last_role = self.held.last().and_then(|held| held.found.role());
        let is_labelled = found.name.as_ref().is_some_and(|name| name.is(Role::Goal));
        if found.has_goal {
            self.release();
            self.emit(found.result);
        } else if is_labelled || found.role() == Some(Role::Goal) && last_role == Some(Role::Start) {
            self.was_single &= settings.pairing != Pairing::InTwos;
            self.take_goal(Aim::Written(Box::new(found.result)));
        } else if let Some((goal, is_used)) = &mut self.standing {
            *is_used = true;
            let paired = with_goal(found.result, goal, self.keeps_goal);
            self.emit(paired);
        } else if let ([_], Some(Role::Goal), Some(Role::Start)) = (&self.held[..], last_role, found.role()) {
            let goal = self.held.remove(0).found.result;
            self.standing = Some((Aim::Written(Box::new(goal)), false));
            self.push(found, settings);
        } else if self.in_twos.is_some() || settings.pairing == Pairing::InTwos {
            self.take_in_twos(found);
        } else {
            self.take_position(found, settings.is_pipe);
        }
    }

    fn take_in_twos(&mut self, second: Found) {
        let Some(Held { found: first, .. }) = self.held.pop() else {
            return self.held.push(Held { found: second, is_answered: false });
        };
        let (start, goal) = if self.in_twos == Some(true) { (second, first) } else { (first, second) };
        self.emit(with_goal(start.result, &Aim::Written(Box::new(goal.result)), self.keeps_goal));
    }

    /// A goal goes with the one position above it, or else with all those below.
    fn take_goal(&mut self, goal: Aim) {
        self.bare.clear();
        let is_alone = |held: &Held| {
            !self.was_single || held.found.role() == Some(Role::Start) && !self.start_was_single
        };
        if !matches!(&self.held[..], [held] if is_alone(held)) {
            self.release();
            self.end_standing();
            self.standing = Some((goal, false));
            return;
        }
        let Held { found, is_answered } = self.held.remove(0);
        (self.was_single, self.start_was_single) = (false, false);
        match is_answered {
            true => self.ready.push_back(Err(ParseErrorKind::LateGoal.at(goal.line()))),
            false => self.emit(with_goal(found.result, &goal, self.keeps_goal)),
        }
    }

    fn take_position(&mut self, found: Found, is_pipe: bool) {
        match &self.held[..] {
            [first] if self.may_pair(&first.found, &found) => {
                return self.held.push(Held { found, is_answered: false });
            }
            // A third name shows that the first two only titled a list, unless it repeats the first.
            [first, second]
                if stem(&found) != stem(&first.found)
                    && first.found.role().or(second.found.role()).is_none() =>
            {
                self.held.split_off(0).into_iter().for_each(|held| self.give_single(held));
            }
            _ => self.release(),
        }
        let is_start = found.role() == Some(Role::Start);
        let may_get_goal = !self.was_single || found.role().is_some() && !(is_start && self.start_was_single);
        let is_named = found
            .name
            .as_ref()
            .is_some_and(|name| name.weight > Weight::Aside && (name.role.is_some() || !name.is_numbered));
        if !may_get_goal {
            return self.give_single(Held { found, is_answered: false });
        }
        let is_answered = is_pipe && !is_named && !found.may_wait;
        if is_answered {
            self.emit(found.result.clone());
        }
        self.held.push(Held { found, is_answered });
    }

    /// Whether the names of two positions leave it open that they are a start and its goal.
    fn may_pair(&self, first: &Found, second: &Found) -> bool {
        let speaks_of_goal = |found: &Found| found.role() == Some(Role::Goal) && stem(found).is_some();
        let is_numbered = second.name.as_ref().is_some_and(|name| name.is_numbered);
        let names_differ = match first.role() {
            Some(Role::Start) => second.name.is_some() && second.role() != Some(Role::Start),
            _ if second.role() == Some(Role::Start) || first.name.is_none() && is_numbered => false,
            _ => !self.was_single && stem(second).is_some() && stem(second) != stem(first),
        };
        let is_one_board = match (&first.result, &second.result) {
            (Ok(first), Ok(second)) => first.position.board() == second.position.board(),
            _ => true,
        };
        let are_arguments = first.name.as_ref().is_some_and(|name| name.is_call) && second.name.is_none();
        let are_arguments = are_arguments && !self.was_single;
        is_one_board && (names_differ || are_arguments || speaks_of_goal(first) || speaks_of_goal(second))
    }

    /// Gives what is held, now that no goal will come for it.
    fn release(&mut self) {
        let Some(last) = self.held.pop() else { return };
        let Some(first) = self.held.pop() else { return self.give_single(last) };
        let text = |held: &Held| held.found.name.as_ref().map(|name| name.text.clone());
        let doubt =
            ParseErrorKind::TwoNames { first: text(&first), second: text(&last) }.at(last.found.line());
        let own_fault = first.found.result.err().filter(|_| !first.is_answered).or(last.found.result.err());
        self.results += usize::from(!first.is_answered);
        self.emit(Err(own_fault.unwrap_or(doubt)));
    }

    fn give_single(&mut self, Held { found, is_answered }: Held) {
        self.was_single = true;
        self.start_was_single |= found.role() == Some(Role::Start);
        if !is_answered {
            self.emit(found.result);
        }
    }

    fn emit(&mut self, result: Result<Entry>) {
        self.results += 1;
        self.ready.push_back(result);
    }

    fn end_standing(&mut self) {
        if let Some((goal, false)) = self.standing.take() {
            let fault = if let Aim::Written(written) = &goal { written.as_ref().clone().err() } else { None };
            self.ready.push_back(Err(fault.unwrap_or_else(|| ParseErrorKind::NoStart.at(goal.line()))));
        }
    }

    /// Gives what is whole when the input is broken off. A start may have lost its goal, and gets no answer.
    pub(super) fn break_off(&mut self) {
        self.held.retain(|held| held.found.role().is_none());
        self.release();
    }

    /// Gives all that is left at the end of the input. There is then at least one result.
    pub(super) fn finish(&mut self, settings: &Settings) {
        let needs_goal = settings.pairing == Pairing::InTwos || self.in_twos.is_some() && self.results > 0;
        if let Some(Held { found, .. }) = self.held.pop_if(|_| needs_goal) {
            self.emit(found.result.and_then(|start| Err(ParseErrorKind::NoGoal.at(start.line))));
        }
        self.release();
        // A text that holds nothing but a goal is that position.
        match self.standing.take() {
            Some((Aim::Written(goal), _)) if self.results == 0 && self.ready.is_empty() => self.emit(*goal),
            standing => self.standing = standing,
        }
        self.end_standing();
        self.ready.extend(self.stray.take().map(Err));
        if let Some((Count { announced, line, may_be_size }, before)) = self.count.take() {
            let found = self.results - before;
            if found != announced as usize && !(found == 1 && may_be_size) {
                // Above a single position, the number may have been meant to change the question.
                self.ready.pop_back_if(|result| found == 1 && result.is_ok());
                self.ready.push_back(Err(ParseErrorKind::Count { announced, found }.at(line)));
            }
        }
        if self.results == 0 && self.ready.is_empty() {
            self.emit(Err(ParseErrorKind::NoPosition.at(1)));
        }
    }
}

impl Aim {
    fn line(&self) -> usize {
        match self {
            Aim::Named(_, line) => *line,
            Aim::Written(goal) => goal.as_ref().as_ref().map_or_else(ParseError::line, |goal| goal.line),
        }
    }
}

fn stem(found: &Found) -> Option<&str> {
    found.name.as_ref().filter(|name| name.weight > Weight::Aside).map(|Name { stem, .. }| stem.as_str())
}

/// One result for the two.
fn with_goal(start: Result<Entry>, goal: &Aim, keeps_goal: bool) -> Result<Entry> {
    let start = start?;
    if keeps_goal {
        return Ok(start);
    }
    let (line, id) = (start.line, start.id.clone().map(Box::new));
    let paired = match goal {
        Aim::Named(name, _) => labels::toward_name(start, *name).map_err(|error| error.at(line)),
        Aim::Written(goal) => match goal.as_ref() {
            Ok(goal) => labels::toward(start, goal).map_err(|error| error.at(line)),
            Err(error) => Err(error.clone()),
        },
    };
    paired.map_err(|error| ParseError { id, ..error })
}
