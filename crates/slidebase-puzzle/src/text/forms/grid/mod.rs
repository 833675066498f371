//! A grid: the position that some rows make.

mod extent;

use super::frame;
use crate::Board;
use crate::text::cells::{Cell, Row, Sign};
use crate::text::error::Result;
use crate::text::labels::is_lettered;
use crate::text::tiles::{Cells, Known, arrange, arrange_around_holes, check_no_word};
use crate::text::{Doubt, Entry, ParseErrorKind, Unsupported};
pub(super) use extent::places;

/// `rows` is not empty.
pub(in crate::text) fn read(rows: &[Row], known: Known) -> Result<Entry> {
    let fail = |kind: ParseErrorKind| Err(kind.at(rows[0].line));
    let written = cells(rows);
    check_no_word(&written, known)?;
    if frame::has_upright_walls(rows) {
        return fail(Unsupported::Walls.into());
    }
    let has_letters = is_lettered(written.iter().map(|cell| &cell.sign));
    let is_blank = |sign: &Sign| known.is_blank(sign) && !(has_letters && matches!(sign, Sign::Letter(_)));
    let has_blank = written.iter().any(|cell| is_blank(&cell.sign));
    let mended = if written.iter().any(|cell| cell.sign == Sign::Empty) {
        Some(without_padding(rows, has_blank))
    } else if has_blank {
        None
    } else {
        with_gap_filled(rows)
    };
    let rows = mended.as_deref().unwrap_or(rows);
    let entry = match board_with_unwritten_holes(rows, known) {
        Some(board) => around_holes(rows, &board, known),
        None => rectangle(rows, known),
    }?;
    if frame::has_level_walls(rows) && !entry.position.board().has_holes() {
        return fail(Unsupported::Walls.into());
    }
    known.check(entry)
}

/// As [`read`], for rows on lines of their own, of which the last ones may be missing.
fn read_lines(rows: &[Row], known: Known) -> Result<Entry> {
    if let [above @ .., last] = rows
        && above.len() > 1
        && last.length() == 1
        && above[0].length() > 1
        && last.signs().all(|sign| known.is_blank(sign))
        && known.board.is_none()
        && read(above, known).is_ok()
    {
        return Err(Doubt::LoneCell.at(last.line));
    }
    let entry = read(rows, known)?;
    let board = entry.position.board();
    let highest = Sign::Number(board.cell_count() as u32);
    let may_lack_rows = board.height() < board.width() && known.sides().is_none() && entry.target.is_none();
    if may_lack_rows
        && !signs(rows).any(|sign| known.is_blank(sign))
        && signs(rows).any(|sign| *sign == highest)
    {
        return Err(Doubt::CutShort.at(entry.line));
    }
    Ok(entry)
}

fn cells(rows: &[Row]) -> Cells<'_> {
    rows.iter().flat_map(|row| &row.cells).collect()
}

fn signs(rows: &[Row]) -> impl Iterator<Item = &Sign> {
    rows.iter().flat_map(Row::signs)
}

fn is_twelve(rows: &[Row]) -> bool {
    rows.len() == 5 && rows_like_twelve(rows) == 5
}

/// How many of the rows are as long as Twelve's are without their holes.
fn rows_like_twelve(rows: &[Row]) -> usize {
    rows.iter().zip([3, 2, 3, 2, 3]).filter(|(row, length)| row.length() == *length).count()
}

/// An empty cell is the blank, unless the blank is written elsewhere or the whole column is empty.
fn without_padding(rows: &[Row], has_blank: bool) -> Vec<Row> {
    let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    // In one row or one column, an empty column or row is the blank.
    let mut is_used = vec![rows.len() == 1 || columns == 1; columns];
    for (column, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
        is_used[column] |= cell.sign != Sign::Empty;
    }
    let mut rows = rows.to_vec();
    for row in &mut rows {
        let mut is_used = is_used.iter();
        row.cells.retain(|cell| is_used.next() == Some(&true) && !(has_blank && cell.sign == Sign::Empty));
        row.cells.iter_mut().filter(|cell| cell.sign == Sign::Empty).for_each(|cell| cell.sign = Sign::Blank);
    }
    rows
}

/// The rows with a blank put in, if one is a cell short and its cells line up with those of the others.
fn with_gap_filled(rows: &[Row]) -> Option<Vec<Row>> {
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let short = rows.iter().position(|row| row.cells.len() + 1 == width)?;
    let full: Vec<&Row> = rows.iter().filter(|row| row.cells.len() == width).collect();
    let is_in_column = |cell: &Cell, column: usize| {
        let overlaps = |other: &Cell| cell.span.start < other.span.end && other.span.start < cell.span.end;
        full.iter().all(|row| overlaps(&row.cells[column]))
    };
    let cells = &rows[short].cells;
    let gap = (0..cells.len()).find(|&column| !is_in_column(&cells[column], column)).unwrap_or(cells.len());
    let lines_up = (gap..cells.len()).all(|index| is_in_column(&cells[index], index + 1));
    // With single spaces, any short row lines up. Only spaces that were typed show the gap to be at its end.
    let is_padded = |row: &&Row| row.cells.windows(2).any(|pair| pair[1].span.start > pair[0].span.end + 1);
    let shows_gap =
        gap < cells.len() || rows[short].reach >= full[0].cells[gap].span.end || full.iter().any(is_padded);
    (full.len() + 1 == rows.len() && lines_up && shows_gap).then(|| {
        let mut rows = rows.to_vec();
        let line = rows[short].line;
        rows[short].cells.insert(gap, Cell { sign: Sign::Blank, line, span: 0..0 });
        rows
    })
}

fn board_with_unwritten_holes(rows: &[Row], known: Known) -> Option<Board> {
    let board = match known.board {
        Some(board) => board.has_holes().then(|| board.clone()),
        None if known.size.is_some_and(|size| size != (3, 5)) => None,
        None => (rows.len() >= 4 && rows_like_twelve(rows) >= 4).then(Board::twelve),
    };
    board.filter(|_| signs(rows).all(|sign| *sign != Sign::Hole))
}

fn around_holes(rows: &[Row], board: &Board, known: Known) -> Result<Entry> {
    check_height(rows, board.height(), Some(board))?;
    let length =
        |row: usize| (0..board.width()).filter(|column| !board.is_hole(row * board.width() + column)).count();
    check_lengths(rows, length, Some(board))?;
    arrange_around_holes(board, &cells(rows), known)
}

fn rectangle(rows: &[Row], known: Known) -> Result<Entry> {
    let width = known.size.map_or_else(|| usual_length(rows, known), |(width, _)| width);
    check_lengths(rows, |_| width, None)?;
    match (known.size, known.board) {
        (Some((_, height)), _) => check_height(rows, height, None)?,
        (_, Some(board)) if board.width() == width => check_height(rows, board.height(), Some(board))?,
        _ => {}
    }
    arrange(width, rows.len(), &cells(rows), known)
}

/// The length that the rows should have: the board's if any has it, and else the commonest.
fn usual_length(rows: &[Row], known: Known) -> usize {
    let lengths = || rows.iter().map(|row| row.cells.len());
    let first = rows[0].cells.len();
    if lengths().all(|length| length == first) {
        return first;
    }
    let support = |&length: &usize| {
        let count = lengths().filter(|&other| other == length).count();
        (Some(length) == known.board.map(Board::width), count, length == rows.len(), length)
    };
    lengths().take(Board::MAX_SIDE).max_by_key(support).unwrap_or(first)
}

fn check_lengths(rows: &[Row], length: impl Fn(usize) -> usize, board: Option<&Board>) -> Result<()> {
    for (index, row) in rows.iter().enumerate() {
        let found = row.cells.len();
        let expected = length(index);
        if found != expected {
            let board = board.map(Board::to_string);
            return Err(ParseErrorKind::RowLength { row: index + 1, found, expected, board }.at(row.line));
        }
    }
    Ok(())
}

fn check_height(rows: &[Row], expected: usize, board: Option<&Board>) -> Result<()> {
    if rows.len() == expected {
        return Ok(());
    }
    let board = board.map(Board::to_string);
    Err(ParseErrorKind::RowCount { found: rows.len(), expected, board }.at(rows[0].line))
}
