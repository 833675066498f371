//! Pure functions from the rows of a record to a position: they find its shape, and `tiles` does the rest.

use smallvec::SmallVec;

use super::cells::{Cell, Row, Sign, is_complete};
use super::entry::{Entry, Id};
use super::error::{Doubt, ParseError, ParseErrorKind, Result};
use super::settings::Settings;
use super::size::{MAX_CELLS, Size};
use super::tiles::{Cells, arrange, check_no_word, is_blank};
use crate::Board;

/// From this length on, a lone row is more likely a flat list than the top of a grid.
pub(super) const FLAT_LENGTH: usize = 9;

/// What is known of a position before its cells are read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known<'a> {
    pub(super) settings: &'a Settings,
    /// The position must have this size.
    pub(super) size: Option<Size>,
    /// A flat list has this size, if it has as many cells.
    pub(super) hint: Option<Size>,
    /// The flat list on the line above.
    pub(super) above: Option<Style>,
}

impl Known<'_> {
    /// How many cells in front of a position may be its id, the most first. In a goal, any word is a tile's label.
    fn fronts(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..=usize::from(!self.settings.is_goal())).rev()
    }
}

/// How a flat list is written. Those below it are expected to be alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) length: usize,
    pub(super) is_numbered: bool,
    /// The number in front of it. A list that begins with the next one is a cell short, however well it reads.
    pub(super) instance: Option<u32>,
    pub(super) has_results: bool,
}

type Layout<'a> = SmallVec<[Cells<'a>; 5]>;

/// Reads rows that are each on a line or in brackets of their own.
pub(super) fn grid(rows: &[Row], known: Known) -> Result<Entry> {
    // A drawing may have lines of padding.
    let is_wide = rows.iter().any(|row| row.length() > 1);
    let rows: SmallVec<[&Row; 8]> = rows.iter().filter(|row| row.length() > 0 || !is_wide).collect();
    let line = rows[0].line();
    let empty = Cell::new(Sign::Empty, "", line, 0);
    let mut layout: Layout = rows.iter().map(|row| row.written().collect()).collect();
    if layout.len() > Board::MAX_SIDE || layout.iter().any(|row| row.len() > Board::MAX_SIDE) {
        return Err(ParseErrorKind::TooLarge.at(line));
    }
    let all: Cells = layout.iter().flatten().copied().collect();
    check_no_word(&all, known.settings)?;
    let mut has_blank = all.iter().any(|cell| is_blank(cell.sign, known.settings));
    let is_ragged = layout.iter().any(|row| row.len() != layout[0].len());
    if is_ragged || !has_blank {
        let gapped = || with_gap(&rows, &layout, &empty).filter(|_| !has_blank);
        if let Some(filled) = with_empty_cell(&rows, &empty).or_else(gapped) {
            (layout, has_blank) = (filled, true);
        }
    }
    let lengths: SmallVec<[usize; 8]> = layout.iter().map(|row| row.len()).collect();
    if let Some(board) = board_with_short_rows(&lengths, &all, known) {
        let expected =
            (0..board.height()).map(|row| board.cells().filter(|cell| cell / board.width() == row).count());
        check_lengths(&rows, &lengths, expected, Some(&board))?;
        return on_board(&board, &layout.into_iter().flatten().collect::<Cells>(), known);
    }
    let usual = |&&length: &&usize| {
        (lengths.iter().filter(|&&other| other == length).count(), length == lengths.len(), length)
    };
    let width = *lengths.iter().max_by_key(usual).expect("a grid has a row");
    let size = known.size.unwrap_or_default().for_width(width);
    let sides = (size.width.unwrap_or(width), size.height.unwrap_or(lengths.len()));
    check_lengths(&rows, &lengths, std::iter::repeat_n(sides.0, sides.1), None)?;
    let entry = arrange(sides, &layout.into_iter().flatten().collect::<Cells>(), known.settings)?;
    let is_sized =
        known.size.is_some() || known.settings.board.is_some() || known.hint == Some(Size::new(sides));
    if !has_blank && sides.0 != sides.1 && !is_sized && entry.goal.is_none() {
        return Err(Doubt::CutShort.at(line));
    }
    Ok(entry)
}

/// Reads rows that share a line, which may have an instance number in front of them and results behind.
pub(super) fn joined(rows: &[Row], known: Known) -> Result<Entry> {
    grid(rows, known).or_else(|error| {
        let (Some(first), Some(last)) = (rows.first(), rows[1..].last()) else { return Err(error) };
        let trimmed = |front: usize| {
            let mut rows = rows.to_vec();
            rows[0].cells = first.written().skip(front).cloned().collect();
            let width = rows[0].cells.len();
            let cells = &mut rows.last_mut()?.cells;
            *cells = last.written().cloned().collect();
            let results = cells.split_off(width.min(cells.len()));
            let is_tidy =
                results.is_empty() || are_results(&results.iter().collect::<Cells>(), width * rows.len());
            let entry = (width > 1 && is_tidy).then(|| grid(&rows, known).ok())??;
            Some(Entry { id: first.written().take(front).find_map(id_of), ..entry })
        };
        known.fronts().rev().find_map(trimmed).ok_or(error)
    })
}

/// The rows with their one empty cell, as a spreadsheet writes the blank.
fn with_empty_cell<'a>(rows: &[&'a Row], empty: &'a Cell) -> Option<Layout<'a>> {
    let is_written = |cell: &Cell| cell.sign != Sign::Empty;
    let columns = if rows[0].bars.is_some() {
        0..rows.iter().map(|row| row.cells.len()).max()?
    } else {
        let first = rows.iter().filter_map(|row| row.cells.iter().position(is_written)).min()?;
        first..rows.iter().filter_map(|row| row.cells.iter().rposition(is_written)).max()? + 1
    };
    let filled =
        |row: &&'a Row| columns.clone().map(|column| row.cells.get(column).unwrap_or(empty)).collect();
    let layout: Layout = rows.iter().map(filled).collect();
    let mut empties = layout.iter().flatten().filter(|cell| !is_written(cell));
    // A row that is merely short has no empty cell.
    let is_one = empties.next().is_some_and(|&cell| !std::ptr::eq(cell, empty)) && empties.next().is_none();
    drop(empties);
    is_one.then_some(layout)
}

/// The rows with an empty cell in the one gap of their aligned columns.
fn with_gap<'a>(rows: &[&Row], layout: &Layout<'a>, empty: &'a Cell) -> Option<Layout<'a>> {
    let width = layout.iter().map(|row| row.len()).max()?;
    let short = layout.iter().position(|row| row.len() < width)?;
    let full = || layout.iter().filter(|row| row.len() == width);
    let is_under = |cell: &Cell, column: usize| {
        full().any(|row| cell.start < row[column].end() && row[column].start < cell.end())
    };
    let cells = &layout[short];
    let gap = (0..cells.len()).find(|&column| !is_under(cells[column], column)).unwrap_or(cells.len());
    let is_aligned = (gap..cells.len()).all(|at| is_under(cells[at], at + 1));
    // With single spaces, any short row lines up. Only spaces that were typed show the gap to be at its end.
    let is_padded = |row: &Cells| row.windows(2).any(|pair| pair[1].start > pair[0].end() + 1);
    let shows_gap =
        gap < cells.len() || full().any(|row| is_padded(row) || row[gap].end() <= rows[short].reach);
    (cells.len() + 1 == width && full().count() + 1 == layout.len() && is_aligned && shows_gap).then(|| {
        let mut layout = layout.clone();
        layout[short].insert(gap, empty);
        layout
    })
}

/// The board whose holes these rows leave out: the caller's, or Twelve's.
fn board_with_short_rows(lengths: &[usize], cells: &[&Cell], known: Known) -> Option<Board> {
    if cells.iter().any(|cell| cell.sign == Sign::Hole) {
        return None;
    }
    let is_like_twelve = lengths.len() > 3 && lengths[0] == 3 && lengths[1] == 2 && lengths[3] == 2;
    known.settings.board.clone().filter(Board::has_holes).or_else(|| is_like_twelve.then(Board::twelve))
}

fn check_lengths(
    rows: &[&Row],
    lengths: &[usize],
    expected: impl ExactSizeIterator<Item = usize>,
    board: Option<&Board>,
) -> Result<()> {
    let height = expected.len();
    let board = || board.map(Board::to_string);
    match lengths.iter().zip(expected).enumerate().find(|&(_, (&found, expected))| found != expected) {
        Some((row, (&found, expected))) => {
            Err(ParseErrorKind::RowLength { row: row + 1, found, expected, board: board() }
                .at(rows[row].line()))
        }
        None if lengths.len() == height => Ok(()),
        None => {
            let found = lengths.len();
            Err(ParseErrorKind::RowCount { found, expected: height, board: board() }.at(rows[0].line()))
        }
    }
}

/// A position from the cells of `board`, with its holes or without them.
fn on_board(board: &Board, cells: &[&Cell], known: Known) -> Result<Entry> {
    let line = cells[0].line;
    let size = known.size.unwrap_or_default().for_width(board.width());
    let (width, height) = (size.width.unwrap_or(board.width()), size.height.unwrap_or(board.height()));
    if (width, height) != board.sides() {
        let found = format!("{width}x{height}");
        return Err(ParseErrorKind::OtherBoard { found, expected: board.to_string() }.at(line));
    }
    if cells.len() == board.area() {
        return arrange(board.sides(), cells, known.settings);
    }
    let hole = Cell::new(Sign::Hole, "#", line, 0);
    let mut all: Cells = SmallVec::from_elem(&hole, board.area());
    board.cells().zip(cells).for_each(|(place, &cell)| all[place] = cell);
    arrange(board.sides(), &all, known.settings)
}

/// Reads a flat list, which may have an instance number in front of it and results behind.
pub(super) fn list(row: &Row, known: Known) -> Result<(Entry, Style)> {
    let cells = list_cells(row, known)?;
    let (found, line) = (cells.len(), row.line());
    if found > MAX_CELLS + 1 {
        return Err(ParseErrorKind::TooLarge.at(line));
    }
    let is_numbered_above = known.above.is_some_and(|above| above.is_numbered);
    if let Some(instance) = cells.first().and_then(|cell| cell.sign.number())
        && known.above.is_some_and(|above| above.length == found && above.instance == instance.checked_sub(1))
        && is_numbered_above
    {
        return Err(ParseErrorKind::InstanceLength { instance, found: found - 1, expected: found }.at(line));
    }
    if let Some(result) = flat(&cells, known) {
        return Ok((
            result?,
            Style { length: found, is_numbered: false, instance: None, has_results: false },
        ));
    }
    let mut readings = known.fronts().filter_map(|front| part_of(&cells, front, known));
    let reading = match (readings.next(), readings.next()) {
        (Some(numbered), Some(bare)) => match known.above {
            Some(above) => Some(if above.is_numbered { numbered } else { bare }),
            None if numbered.1.has_results => return Err(Doubt::Instance.at(line)),
            None => Some(numbered),
        },
        (reading, _) => reading,
    };
    // One number too many is a slip, among lists that have no instance numbers.
    let is_slip =
        |style: Style| known.above.is_some_and(|above| above.length == style.length && !above.is_numbered);
    let Some((entry, style)) = reading.filter(|&(_, style)| !(style.is_numbered && is_slip(style))) else {
        return Err(list_error(&cells, line, known));
    };
    let is_settled = is_numbered_above || known.size.is_some() || known.settings.board.is_some();
    if !is_settled && is_complete(cells.iter().copied(), known.settings) {
        return Err(Doubt::Instance.at(line));
    }
    Ok((entry, style))
}

/// The cells of a list. An empty one may be the blank, or at an end only a stray separator.
fn list_cells<'a>(row: &'a Row, known: Known) -> Result<Cells<'a>> {
    let written: Cells = row.written().collect();
    let is_empty = |cell: &&Cell| cell.sign == Sign::Empty;
    let fits = |length| sides_of_list(length, known).is_some();
    if written.len() == row.cells.len() || fits(written.len()) {
        return Ok(written);
    }
    let before = row.cells.iter().take_while(is_empty).count();
    let after = row.cells[before..].iter().rev().take_while(is_empty).count();
    let inner = before..row.cells.len() - after;
    let has_blank = written.iter().any(|cell| is_blank(cell.sign, known.settings));
    let range = match (before, after) {
        _ if inner.len() > written.len() && (!has_blank || fits(inner.len())) => inner,
        _ if has_blank || !fits(written.len() + 1) => return Ok(written),
        (0, _) => 0..inner.end + 1,
        (_, 0) => before - 1..inner.end,
        _ => return Err(Doubt::EmptyEnd.at(row.line())),
    };
    Ok(row.cells[range].iter().collect())
}

/// The size of the board that a list of `length` cells fills.
fn sides_of_list(length: usize, known: Known) -> Option<Size> {
    let fitted = |size: Size| {
        size.with_area(length).map(|sides| Size { may_be_turned: size.may_be_turned, ..Size::new(sides) })
    };
    let side = length.isqrt();
    match (&known.settings.board, known.size) {
        (Some(board), _) => known.settings.is_board_length(length).then(|| Size::new(board.sides())),
        (None, Some(size)) => fitted(size),
        (None, None) => known
            .hint
            .and_then(fitted)
            .or((side > 1 && side * side == length).then(|| Size::new((side, side)))),
    }
}

/// Reads `cells` as a whole position, if they are as many as some board has.
fn flat(cells: &[&Cell], known: Known) -> Option<Result<Entry>> {
    let size = sides_of_list(cells.len(), known);
    let line = cells.first()?.line;
    if let Some(board) = &known.settings.board {
        return size.map(|_| on_board(board, cells, known));
    }
    // A list in brackets may be broken into lines that show its rows.
    let lines: SmallVec<[usize; 8]> = cells.chunk_by(|a, b| a.line == b.line).map(<[_]>::len).collect();
    let is_grid = lines.len() > 1 && lines[0] > 1 && lines.iter().all(|&length| length == lines[0]);
    let by_lines = (is_grid && known.size.is_none()).then_some((lines[0], lines.len()));
    let sides = size.and_then(Size::sides).or(by_lines)?;
    Some(arrange(sides, cells, known.settings).and_then(|entry| match by_lines {
        _ if size.is_some_and(|size| size.may_be_turned) && by_lines.is_none() => Err(Doubt::Turned.at(line)),
        Some(other) if other != sides => Err(Doubt::Wrapped.at(line)),
        _ => Ok(entry),
    }))
}

/// The position that starts after `front` cells, if those after it are results.
fn part_of(cells: &[&Cell], front: usize, known: Known) -> Option<(Entry, Style)> {
    let (before, rest) = cells.split_at_checked(front)?;
    let length = (1..=rest.len()).rev().find(|&length| sides_of_list(length, known).is_some())?;
    let (list, results) = rest.split_at(length);
    let is_expected = known.above.is_some_and(|above| above.has_results && above.length == length);
    let is_sized = known.settings.board.is_some() || known.size.is_some();
    let is_tile = |cell: &&Cell| cell.sign.number().is_none_or(|number| (number as usize) < length);
    let are_told = is_expected || are_results(results, length) || is_sized && !results.iter().any(is_tile);
    let is_cut =
        length < FLAT_LENGTH && !is_sized || !are_told || is_complete(rest.iter().copied(), known.settings);
    // Five numbers are more likely a row than a numbered 2x2.
    if is_cut && !results.is_empty() || length < 5 && !is_sized {
        return None;
    }
    let entry = flat(list, known)?.ok()?;
    let id = before.iter().find_map(|cell| id_of(cell));
    let instance = before.first().and_then(|cell| cell.sign.number());
    Some((
        Entry { id, ..entry },
        Style { length, is_numbered: front > 0, instance, has_results: !results.is_empty() },
    ))
}

/// Whether the cells after a board of `area` cells cannot be the rest of a larger one.
fn are_results(cells: &[&Cell], area: usize) -> bool {
    let next_square = (area.isqrt() + 1).pow(2) as u32;
    let is_comment = cells.len() > 1 && cells[0].sign == Sign::Hole;
    let is_result =
        |cell: &&Cell| cell.sign.is_word() || cell.sign.number().is_some_and(|number| number >= next_square);
    is_comment || cells.len() < FLAT_LENGTH && cells.iter().any(is_result)
}

/// The id that a cell in front of a position is. A bullet is none.
pub(super) fn id_of(cell: &Cell) -> Option<Id> {
    (!matches!(cell.sign, Sign::Blank | Sign::Hole)).then(|| Id::of(cell.text().trim_end_matches('.')))
}

/// The fault of the nearest reading of a list that has none.
fn list_error(cells: &[&Cell], line: usize, known: Known) -> ParseError {
    let found = cells.len();
    let may_be_numbered = known.above.is_none_or(|above| above.is_numbered);
    if let Err(error) = check_no_word(cells, known.settings) {
        return error;
    }
    if let Some((first, rest)) = cells.split_first().filter(|_| may_be_numbered && found > FLAT_LENGTH)
        && let Some(Err(error)) = flat(rest, known)
    {
        return ParseError { id: id_of(first).map(Box::new), ..error };
    }
    let board = known.settings.board.as_ref();
    let sized = known.size.and_then(Size::sides).map(|(width, height)| width.saturating_mul(height));
    let kind = match board.map(Board::cell_count).or(sized).or(known.above.map(|above| above.length)) {
        Some(expected) => ParseErrorKind::ListLength { found, expected, board: board.map(Board::to_string) },
        None if let Some(Size { width, height, .. }) = known.size => {
            let name = if width.is_some() { "width" } else { "height" }.to_owned();
            ParseErrorKind::BadField { name, text: width.or(height).unwrap_or(0).to_string() }
        }
        None => ParseErrorKind::NoSquare { found },
    };
    kind.at(line)
}
