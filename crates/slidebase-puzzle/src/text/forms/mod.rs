//! The forms of input. Each module has all that is particular to its form: how a line shows it, and how far it goes.
//!
//! | Module | Reads |
//! |---|---|
//! | [`joined`] | Rows on one line: `1 2/0 3`, `[[1, 2], [0, 3]]` |
//! | [`grid`] | Rows on lines of their own |
//! | [`frame`] | The rules and bars of a drawn grid |
//! | [`flat`] | A list with no rows: `1 2 0 3` |
//! | [`column`] | Such a list with a cell on each line |
//! | [`packed`] | Cells run together: `413725086` |
//! | [`record`] | JSON objects, and CSV under a header |
//! | [`tile_file`] | The cell of each tile, under two headings |
//!
//! And what may stand around a position:
//!
//! | Module | Reads |
//! |---|---|
//! | [`size`] | `4x3`, alone or in front, and so a link to Simon Tatham's Fifteen |
//! | [`header`] | Bare numbers: a size, a count of cases, or the end of a judge's input |
//! | [`name`] | `start =`, `12:`, and the `array(...)` of NumPy |
//! | [`pair`] | Which position is another's goal |
//! | [`prose`] | Comments, titles and closing words |

pub(super) mod column;
pub(super) mod flat;
pub(super) mod frame;
pub(super) mod grid;
pub(super) mod header;
pub(super) mod joined;
pub(super) mod name;
pub(super) mod packed;
pub(super) mod pair;
pub(super) mod prose;
pub(super) mod record;
pub(super) mod size;
pub(super) mod tile_file;

use super::Unsupported;
use super::line::{Found, Item, TextLine};

/// Notes what a line holds if it is in this form, and says whether it was.
pub(super) type Form = fn(&TextLine, &mut Found) -> bool;

/// What a line with a word on it may be. The first that fits is taken; if none does, the line is cells.
pub(super) const WITH_WORDS: [Form; 10] = [
    size::link,
    prose::comment,
    tile_file::heading,
    pddl,
    packed::whole,
    size::on_its_line,
    size::before_cells,
    name::array_options,
    name::in_front,
    prose::title,
];

/// PDDL is known only so that it can be refused by its name.
fn pddl(line: &TextLine, found: &mut Found) -> bool {
    let is_pddl = line.content().trim_ascii_start().starts_with('(') && line.opening().starts_with("define");
    found.extend(is_pddl.then(|| Item::Refused(Unsupported::Pddl.into())));
    is_pddl
}
