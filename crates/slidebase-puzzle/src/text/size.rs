//! What the input says of a board's sides.

use super::characters::is_separator;
use crate::Board;

pub(super) const MAX_CELLS: usize = Board::MAX_SIDE * Board::MAX_SIDE;
pub(super) const WIDTH_WORDS: [&str; 8] =
    ["width", "w", "wide", "columns", "cols", "ncols", "ncol", "across"];
pub(super) const HEIGHT_WORDS: [&str; 8] = ["height", "h", "high", "tall", "rows", "nrows", "nrow", "lines"];

/// One side of a board, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Size {
    pub(super) width: Option<usize>,
    pub(super) height: Option<usize>,
    /// Two bare numbers do not say which is the width.
    pub(super) may_be_turned: bool,
}

impl Size {
    pub(super) fn new((width, height): (usize, usize)) -> Size {
        Size { width: Some(width), height: Some(height), may_be_turned: false }
    }

    pub(super) fn in_either_order(sides: (usize, usize)) -> Size {
        Size { may_be_turned: sides.0 != sides.1, ..Size::new(sides) }
    }

    pub(super) fn sides(self) -> Option<(usize, usize)> {
        self.width.zip(self.height)
    }

    /// This size, with any side that it lacks from an `earlier` one.
    pub(super) fn or(self, earlier: Option<Size>) -> Size {
        let earlier = earlier.filter(|earlier| earlier.sides().is_none()).unwrap_or_default();
        Size { width: self.width.or(earlier.width), height: self.height.or(earlier.height), ..self }
    }

    /// This size in the order that suits rows of `width` cells.
    pub(super) fn for_width(self, width: usize) -> Size {
        let is_turned = self.may_be_turned && self.width != Some(width);
        if is_turned { Size { width: self.height, height: self.width, ..self } } else { self }
    }

    /// The sides of a board of this size that has `area` cells.
    pub(super) fn with_area(self, area: usize) -> Option<(usize, usize)> {
        let width = self.width.or_else(|| area.checked_div(self.height?))?;
        let height = self.height.or_else(|| area.checked_div(width))?;
        (width.checked_mul(height) == Some(area)).then_some((width, height))
    }

    /// The size that a title or some code mentions: `4x3`, `width = 4`, `3 rows`, or two numbers side by side.
    pub(super) fn mentioned_in(text: &str) -> Option<Size> {
        let text = text.to_lowercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let number =
            |at: usize| words.get(at)?.parse().ok().filter(|side| (1..=Board::MAX_SIDE).contains(side));
        let mut size = Size::default();
        let mut bare = None;
        let mut last_used = None;
        for (at, word) in words.iter().enumerate() {
            let Some(side) = number(at) else {
                size = written(word).map_or(size, Size::new);
                continue;
            };
            // The name of a side stands before its number or after it: `rows 2 cols 8`, `2 rows 8 cols`.
            let beside = [at.wrapping_sub(1), at + 1].into_iter().filter(|&place| Some(place) != last_used);
            let names = beside.filter_map(|place| Some((place, *words.get(place)?)));
            match names
                .into_iter()
                .find(|(_, name)| WIDTH_WORDS.contains(name) || HEIGHT_WORDS.contains(name))
            {
                Some((place, name)) => {
                    *(if WIDTH_WORDS.contains(&name) { &mut size.width } else { &mut size.height }) =
                        Some(side);
                    last_used = Some(place);
                }
                None if matches!(words.get(at + 1), Some(&"x" | &"by")) => {
                    size = number(at + 2).map_or(size, |height| Size::new((side, height)));
                }
                None => bare = number(at + 1).map(|other| Size::in_either_order((side, other))).or(bare),
            }
        }
        Some(size).filter(|&size| size != Size::default()).or(bare)
    }
}

/// The sides of `4x3` or `(4 x 3)`, with nothing else.
pub(super) fn written(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.trim_matches(is_separator).split_once(['x', 'X'])?;
    let side = |side: &str| side.trim().parse().ok().filter(|_| !side.contains('+'));
    // `0x12` is hex.
    side(width).filter(|&width| width > 0).zip(side(height))
}
