//! Positions as text, for a front end whose user makes a solver first and gives it positions later.

use slidebase_puzzle::Position;
use slidebase_table::Error;

use super::Solver;
use crate::options::Options;

impl Solver {
    /// Reads text that holds one position, in any form, as the options say.
    ///
    /// # Errors
    /// As for [`Reading::one`](crate::Reading::one); or if the text has a goal or metric that is not this solver's.
    pub fn read_position(&self, text: &[u8]) -> Result<Position, Error> {
        if let Some(position) = self.plain_position(text) {
            return Ok(position);
        }
        let options = Options { board: Some(self.goal().clone()), ..self.options().clone() };
        let puzzle = options.reading()?.one(text)?;
        // Two goals that are written alike may still differ in how they show tiles.
        if puzzle.goal != *self.goal() && puzzle.goal.to_string() != self.goal().to_string() {
            let advice = format!("its goal is {}, which is not this solver's", puzzle.goal);
            return Err(Error::in_option("position")(Error::BadValue(advice)));
        }
        if let Some(metric) =
            puzzle.metric.filter(|&own| self.options.metric.is_none() && own != self.counts_in())
        {
            let advice = format!("it is counted in {metric}, and this solver was given no metric");
            return Err(Error::in_option("position")(Error::BadValue(advice)));
        }
        Ok(puzzle.position)
    }

    /// Rows of plain numbers need no reader, which takes longer to set up than a look-up does.
    fn plain_position(&self, text: &[u8]) -> Option<Position> {
        let is_plain = self.goal().shows_numbers()
            && self.options.blank.is_none()
            && self.options.input_format.is_none()
            && !self.options.pairs
            && text.iter().all(|byte| byte.is_ascii_digit() || b" /#".contains(byte));
        let position: Position = str::from_utf8(text).ok().filter(|_| is_plain)?.parse().ok()?;
        (position.board() == self.goal().board()).then_some(position)
    }
}
