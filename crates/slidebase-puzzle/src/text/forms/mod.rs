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
mod joined;
mod name;
pub(super) mod packed;
pub(super) mod pair;
pub(super) mod prose;
pub(super) mod record;
pub(super) mod size;
mod tile_file;

use super::Unsupported;
use super::line::{Item, TextLine};

/// The items of a line, if it is in this form.
type Form = fn(&TextLine) -> Option<Vec<Item>>;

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

/// What a line of cells may be. The first that fits is taken; if none does, the line is one row.
pub(super) const IN_CELLS: [Form; 5] =
    [packed::among_cells, size::spaced, joined::by_slashes, joined::by_brackets, joined::by_bars];

/// PDDL is known only so that it can be refused by its name.
fn pddl(line: &TextLine) -> Option<Vec<Item>> {
    let is_pddl = line.content().trim_ascii_start().starts_with('(') && line.opening().starts_with("define");
    is_pddl.then(|| vec![Item::Refused(Unsupported::Pddl.into())])
}
