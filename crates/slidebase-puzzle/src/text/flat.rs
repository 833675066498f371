//! Makes a position of a flat list, which may follow an instance number.

use super::ParseError;
use super::cells::{Cell, filled};
use super::error::counted;
use super::grid::{MAX_CELLS, Shape, arrange, arrange_around_holes};
use crate::Position;

/// How a flat list was written. The next line is expected to be written likewise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    instance: Option<u32>,
    cells: usize,
}

impl Style {
    pub(super) fn is_plain(self) -> bool {
        self.instance.is_none()
    }

    pub(super) fn length(self) -> usize {
        self.cells + usize::from(self.instance.is_some())
    }
}

/// Whether an instance number may come first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Numbering {
    Never,
    Allowed { previous: Option<Style> },
}

type Reading = Result<(Position, Style), String>;

pub(super) fn position(
    cells: &[Cell],
    line: usize,
    shape: Shape,
    numbering: Numbering,
) -> Result<(Position, Style), ParseError> {
    let reading = if cells.contains(&Cell::Empty) {
        read_with_empty_cells(cells, shape, numbering)
    } else {
        read(cells, shape, numbering)
    };
    let (position, style) = reading.map_err(|cause| ParseError::new(line, cause))?;
    Ok((shape.check(position, line)?, style))
}

/// Whether `cells` are a whole position, with no help from anything else.
pub(super) fn is_whole(cells: &[Cell]) -> bool {
    let previous = Some(Style { instance: Some(u32::MAX), cells: filled(cells).saturating_sub(1) });
    !cells.contains(&Cell::Word)
        && position(cells, 0, Shape::default(), Numbering::Allowed { previous }).is_ok()
}

/// An empty cell at either end may be the blank, or only a stray separator.
fn read_with_empty_cells(cells: &[Cell], shape: Shape, numbering: Numbering) -> Reading {
    let written: Vec<Cell> = cells.iter().copied().filter(|&cell| cell != Cell::Empty).collect();
    if written.contains(&Cell::BLANK) || written.is_empty() {
        return read(&written, shape, numbering);
    }
    let is_empty = |cell: &&Cell| **cell == Cell::Empty;
    let start = cells.iter().take_while(is_empty).count();
    let end = cells.len() - cells.iter().rev().take_while(is_empty).count();
    if end - start > written.len() {
        return read(&cells[start..end], shape, numbering);
    }
    let spans = [Some(start..end), start.checked_sub(1).map(|start| start..end), Some(start..end + 1)];
    let lists = spans.into_iter().flatten().filter_map(|span| cells.get(span));
    let mut valid = lists.filter_map(|list| read(list, shape, numbering).ok());
    match (valid.next(), valid.next()) {
        (Some(one), Some(other)) if one.0 != other.0 => {
            Err("two readings: an empty cell at an end may or may not be the blank; write the blank as 0"
                .into())
        }
        (Some(reading), _) => Ok(reading),
        (None, _) if sides(cells.len(), shape).is_some() => read(cells, shape, numbering),
        (None, _) => read(&written, shape, numbering),
    }
}

fn read(cells: &[Cell], shape: Shape, numbering: Numbering) -> Reading {
    let previous = match numbering {
        Numbering::Allowed { previous } => previous,
        Numbering::Never => None,
    };
    let first = cells.first().and_then(|cell| cell.number());
    if let Some(sides) = sides(cells.len(), shape) {
        let position = place(cells, sides, shape)?;
        if let Some(Style { instance: Some(instance), cells: count }) = previous
            && count == cells.len()
            && first.is_some_and(|first| instance.checked_add(1) == Some(first))
        {
            return Err(format!(
                "instance {} has {} cells, and should have {count}",
                instance + 1,
                count - 1
            ));
        }
        return Ok((position, Style { instance: None, cells: cells.len() }));
    }
    // Five numbers are more likely a row than a numbered 2x2.
    let may_be_numbered =
        matches!(numbering, Numbering::Allowed { .. }) && (cells.len() > 5 || shape.sides().is_some());
    let numbered =
        first.filter(|_| may_be_numbered).and_then(|first| Some((first, sides(cells.len() - 1, shape)?)));
    let Some((instance, sides)) = numbered else {
        return Err(wrong_count(cells.len(), shape));
    };
    let count = cells.len() - 1;
    let previous = previous.filter(|style| style.cells == count);
    let is_in_numbered_list = previous.is_some_and(|style| style.instance.is_some());
    if previous.is_some() && !is_in_numbered_list && (instance as usize) < count {
        return Err(format!("the list has {} cells, and the one above has {count}", cells.len()));
    }
    let position = place(&cells[1..], sides, shape);
    let could_be_oblong = || cells.len().is_multiple_of(2) && arrange(cells.len() / 2, 2, cells).is_ok();
    if shape.sides().is_none() && !is_in_numbered_list && could_be_oblong() {
        return Err(match position {
            Ok(_) => format!(
                "two readings: instance {instance} of {}x{}, or a board of {} cells; choose with --board",
                sides.0,
                sides.1,
                cells.len()
            ),
            Err(_) => wrong_count(cells.len(), shape),
        });
    }
    let position = position.map_err(|cause| match is_in_numbered_list {
        true => cause,
        false => {
            format!("{cause} (of these {} numbers, the first is taken for an instance number)", cells.len())
        }
    })?;
    Ok((position, Style { instance: Some(instance), cells: count }))
}

/// The width and height that `count` cells fill.
fn sides(count: usize, shape: Shape) -> Option<(usize, usize)> {
    let Some((width, height)) = shape.sides() else {
        let side = count.isqrt();
        return (side * side == count && side > 1).then_some((side, side));
    };
    let fills_board = shape.board.is_some_and(|board| board.cell_count() == count);
    (fills_board || width.checked_mul(height) == Some(count)).then_some((width, height))
}

fn place(cells: &[Cell], (width, height): (usize, usize), shape: Shape) -> Result<Position, String> {
    let position = match shape.board {
        Some(board) if board.has_holes() && board.cell_count() == cells.len() => {
            arrange_around_holes(board, cells)
        }
        _ => arrange(width, height, cells),
    };
    position.map_err(|fault| fault.cause)
}

fn wrong_count(count: usize, shape: Shape) -> String {
    let found = format!("the list has {}", counted(count, "cell"));
    match (shape.size, shape.board) {
        (Some((width, height)), _) => format!("{found}, which do not fill {width}x{height}"),
        (_, Some(board)) => format!("{found}, and the board ({board}) has {}", board.cell_count()),
        _ if count > MAX_CELLS => format!("{found}, and the largest board is 100x100"),
        _ if count == 13 => format!("{found}, which make no square; for Twelve, give --board twelve"),
        _ => format!("{found}, which make no square; if none is missing, give the shape with --board WxH"),
    }
}
