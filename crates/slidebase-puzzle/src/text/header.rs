//! The numbers above a position: its size, or the count of the cases that follow.

use super::ParseError;
use super::error::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Header {
    /// The side of a square board if the position bears that out, and else a count.
    Number(usize),
    /// Width and height.
    Size(usize, usize),
}

/// A count of cases, checked against those that come.
#[derive(Debug)]
pub(super) struct Count {
    announced: usize,
    line: usize,
    seen: usize,
}

impl Count {
    pub(super) fn new(announced: usize, line: usize) -> Count {
        Count { announced, line, seen: 0 }
    }

    pub(super) fn add_case(&mut self) {
        self.seen += 1;
    }

    pub(super) fn is_met(&self) -> bool {
        self.seen == self.announced
    }

    pub(super) fn check(self) -> Result<(), ParseError> {
        let Count { announced, line, seen } = self;
        let cause = match seen {
            _ if seen == announced => return Ok(()),
            0 => format!("{announced} stands alone as a size or a count, but no position follows"),
            _ => format!(
                "{announced} is neither the size of the board nor the count of cases: found {}",
                counted(seen, "position")
            ),
        };
        Err(ParseError::new(line, cause))
    }
}
