//! Numbered puzzles on pages of A4, with the answers on pages of their own.

use super::steps::steps;
use super::svg::{document, escaped, text_width};
use super::tray::{CELL, PAPER, Tray};
use crate::{Answer, Error, Goal, Metric, Notation, Position};

/// Measures are in quarters of a millimetre.
const PAGE_WIDTH: f64 = 840.0;
const PAGE_HEIGHT: f64 = 1188.0;
const MARGIN: f64 = 56.0;
const TEXT_WIDTH: f64 = PAGE_WIDTH - 2.0 * MARGIN;
/// The room at the top of a page of puzzles, for its heading and the goal.
const HEADING_HEIGHT: f64 = 136.0;
const GOAL_SIDE: f64 = 112.0;
/// The room for a board's caption above it, and the space round a board.
const CAPTION_HEIGHT: f64 = 24.0;
const GAP: f64 = 24.0;
/// A board is no larger than this in three columns, so that twelve square ones fit on a page.
const SMALL_SIDE: f64 = 184.0;
/// Cells stay this high where fewer columns allow it; in the heading, the second.
const READABLE_CELL: f64 = 28.0;
const READABLE_GOAL_CELL: f64 = 16.0;
const FONT: f64 = 14.0;
const LINE_HEIGHT: f64 = 20.0;

/// One puzzle of a [`sheet`].
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// What counts as solved.
    pub goal: Goal,
    /// The start.
    pub position: Position,
    /// It is written after the puzzle's number.
    pub name: Option<String>,
    /// What the pages of answers say of it. If no puzzle has one, there are no such pages.
    pub answer: Option<Answer>,
}

/// A board with its caption.
struct Card {
    caption: String,
    width: f64,
    height: f64,
    picture: String,
}

/// Pages that are filled from the top.
struct Pages {
    body: String,
    count: usize,
    /// Where the free part of the last page begins, from the top of the first.
    top: f64,
}

/// The puzzles with their goals, on as many pages of A4 as they need, one under the other. A browser prints
/// each on a sheet of its own. The answers start on a new page, in words and in `notation`.
///
/// # Errors
/// If a position is not on its goal's board, or an answer has an illegal move.
pub fn sheet(puzzles: &[Puzzle], notation: Notation) -> Result<String, Error> {
    puzzles.iter().try_for_each(|puzzle| puzzle.position.check_board(puzzle.goal.board()))?;
    let mut pages = Pages { body: String::new(), count: 0, top: 0.0 };
    add_puzzles(&mut pages, puzzles);
    if puzzles.iter().any(|puzzle| puzzle.answer.is_some()) {
        add_answers(&mut pages, puzzles, notation)?;
    }
    // The last millimetre is left off, or rounding could print an empty page after the others.
    let height = pages.count.max(1) as f64 * PAGE_HEIGHT - 4.0;
    let size = format!(r#"width="{}mm" height="{}mm""#, PAGE_WIDTH / 4.0, height / 4.0);
    let body = format!(
        "<style>@page {{ size: A4; margin: 0 }}</style>\n\
         <rect width=\"{PAGE_WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n{}",
        pages.body
    );
    Ok(document("Sliding puzzles", PAGE_WIDTH, height, &size, &body))
}

fn add_puzzles(pages: &mut Pages, puzzles: &[Puzzle]) {
    let runs: Vec<&[Puzzle]> = puzzles.chunk_by(|one, next| one.goal == next.goal).collect();
    // A goal that all share stands in each heading, if it can be read there. Otherwise goals are cards too.
    let shared_goal = match runs[..] {
        [run] => Some(Card::of_goal(String::new(), &run[0].goal)),
        _ => None,
    };
    let shared_goal =
        shared_goal.filter(|card| CELL * card.scale(2.0 * GOAL_SIDE, GOAL_SIDE) >= READABLE_GOAL_CELL);
    let mut cards = Vec::new();
    let mut number = 1;
    for run in runs {
        if shared_goal.is_none() {
            let last = if run.len() > 1 { format!(" to {}", number + run.len() - 1) } else { String::new() };
            cards.push(Card::of_goal(format!("Goal of {number}{last}"), &run[0].goal));
        }
        for puzzle in run {
            cards.push(Card::new(puzzle.title(number), &puzzle.goal, &puzzle.position));
            number += 1;
        }
    }

    let tallest = PAGE_HEIGHT - 2.0 * MARGIN - HEADING_HEIGHT - CAPTION_HEIGHT - GAP;
    let half = TEXT_WIDTH / 2.0 - GAP;
    let layouts = [(3, SMALL_SIDE, 1.5 * SMALL_SIDE), (2, half, tallest / 2.0 - CAPTION_HEIGHT - GAP)];
    let is_readable = |&(_, width, height): &(usize, f64, f64)| {
        cards.iter().all(|card| CELL * card.scale(width, height) >= READABLE_CELL)
    };
    let (columns, width, height) = layouts.into_iter().find(is_readable).unwrap_or((1, TEXT_WIDTH, tallest));
    let column_pitch = (TEXT_WIDTH - width) / (columns - 1).max(1) as f64;
    for row in cards.chunks(columns) {
        let boards = row.iter().map(|card| card.height * card.scale(width, height)).fold(0.0, f64::max);
        if !pages.has_room(CAPTION_HEIGHT + boards) {
            add_heading(pages, shared_goal.as_ref());
        }
        for (column, card) in row.iter().enumerate() {
            let left = MARGIN + column as f64 * column_pitch;
            pages.text(left, FONT, 600, &shortened(&card.caption, (width + GAP / 2.0) / FONT));
            pages.body += &card.placed(left, pages.top + CAPTION_HEIGHT, card.scale(width, height));
        }
        pages.top += (CAPTION_HEIGHT + boards + GAP).floor();
    }
}

fn add_heading(pages: &mut Pages, goal: Option<&Card>) {
    pages.start("Sliding puzzles");
    pages.text(MARGIN, FONT, 400, "Slide tiles into the empty cell until the board looks like the goal.");
    let top = pages.page_top() + MARGIN;
    if let Some(goal) = goal {
        let scale = goal.scale(2.0 * GOAL_SIDE, GOAL_SIDE);
        let left = PAGE_WIDTH - MARGIN - goal.width * scale;
        pages.body += &goal.placed(left, top, scale);
        pages.top = top + goal.height * scale - FONT - 4.0;
        pages.text(left - 44.0, FONT, 600, "Goal");
    }
    pages.top = top + HEADING_HEIGHT;
}

fn add_answers(pages: &mut Pages, puzzles: &[Puzzle], notation: Notation) -> Result<(), Error> {
    let start_page = |pages: &mut Pages| {
        pages.start("Answers");
        pages.text(MARGIN, FONT, 400, "Each step names a tile, and the way to slide it.");
        pages.top += 2.0 * LINE_HEIGHT;
    };
    start_page(pages);
    for (number, puzzle) in (1..).zip(puzzles) {
        let Some(answer) = &puzzle.answer else { continue };
        let (verdict, lines) = puzzle.explain(answer, notation)?;
        // An answer stays on one page, unless it is long.
        if !pages.has_room((1 + lines.len()).min(12) as f64 * LINE_HEIGHT) {
            start_page(pages);
        }
        let title = shortened(&puzzle.title(number), TEXT_WIDTH / 2.0 / FONT);
        pages.text(MARGIN, FONT, 600, &format!("{title}: {verdict}"));
        for line in lines {
            pages.top += LINE_HEIGHT;
            if !pages.has_room(LINE_HEIGHT) {
                start_page(pages);
            }
            pages.text(MARGIN, FONT, 400, &line);
        }
        pages.top += 1.75 * LINE_HEIGHT;
    }
    Ok(())
}

impl Puzzle {
    fn title(&self, number: usize) -> String {
        match &self.name {
            Some(name) if *name != number.to_string() => format!("Puzzle {number} ({name})"),
            _ => format!("Puzzle {number}"),
        }
    }

    /// What kind of answer it is, and the lines that spell it out.
    fn explain(&self, answer: &Answer, notation: Notation) -> Result<(String, Vec<String>), Error> {
        let solution = match answer {
            Answer::Solved(solution) if solution.moves.is_empty() => {
                return Ok(("already solved".to_owned(), Vec::new()));
            }
            Answer::Solved(solution) => solution,
            Answer::Unsolvable(_) => return Ok(("it cannot be solved".to_owned(), Vec::new())),
            Answer::OverLimit { .. } => {
                return Ok(("no solution found within the limit".to_owned(), Vec::new()));
            }
        };
        let steps = steps(&self.goal, &self.position, &solution.moves, solution.metric)?;
        let (unit, separator) =
            if solution.metric == Metric::Slides { ("slide", "; ") } else { ("move", ", ") };
        let plural = if steps.len() == 1 { "" } else { "s" };
        let claim = if solution.is_optimal() { "the fewest possible" } else { "not proven to be the fewest" };
        let mut lines = wrapped(&steps.join(separator), separator);
        let written = self.goal.write_moves(notation, &self.position, &solution.moves);
        let legend = match notation {
            Notation::Blank => "The empty cell goes",
            Notation::Tile => "The tiles go",
            _ => "The tiles that move are",
        };
        lines.extend(wrapped(&format!("{legend} {written}"), " "));
        Ok((format!("{} {unit}{plural}, {claim}", steps.len()), lines))
    }
}

impl Card {
    fn new(caption: String, goal: &Goal, position: &Position) -> Card {
        let tray = Tray::new(goal, &PAPER);
        Card { caption, width: tray.width(), height: tray.height(), picture: tray.holding(position) }
    }

    /// Tiles that may end anywhere show their `?` here, even if the puzzles show their numbers.
    fn of_goal(caption: String, goal: &Goal) -> Card {
        Card::new(caption, &goal.showing_numbers(false), goal.position())
    }

    /// The scale at which the board fits into `width` by `height`.
    fn scale(&self, width: f64, height: f64) -> f64 {
        (width / self.width).min(height / self.height).min(1.0)
    }

    fn placed(&self, left: f64, top: f64, scale: f64) -> String {
        format!("<g transform=\"translate({left:.0} {top:.0}) scale({scale:.4})\">\n{}</g>\n", self.picture)
    }
}

impl Pages {
    fn page_top(&self) -> f64 {
        (self.count as f64 - 1.0) * PAGE_HEIGHT
    }

    fn has_room(&self, height: f64) -> bool {
        self.top + height <= self.count as f64 * PAGE_HEIGHT - MARGIN
    }

    fn start(&mut self, heading: &str) {
        self.count += 1;
        self.top = self.page_top() + MARGIN;
        self.text(MARGIN, 2.0 * FONT, 700, heading);
        self.top += 2.0 * LINE_HEIGHT;
    }

    /// Writes one line at the top of the free part, which stays where it is.
    fn text(&mut self, x: f64, size: f64, weight: u32, text: &str) {
        let (y, text) = (self.top + size, escaped(text));
        self.body += &format!(
            "<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size}\" font-weight=\"{weight}\">{text}</text>\n"
        );
    }
}

/// The length in bytes of the longest start of `text` that is at most `width` font sizes wide.
fn fitting(text: &str, width: f64) -> usize {
    let mut so_far = 0.0;
    let overflows = |&(_, c): &(usize, char)| {
        so_far += text_width(c.encode_utf8(&mut [0; 4]));
        so_far > width
    };
    text.char_indices().find(overflows).map_or(text.len(), |(end, _)| end)
}

fn shortened(text: &str, width: f64) -> String {
    if text_width(text) <= width {
        text.to_owned()
    } else {
        format!("{}…", &text[..fitting(text, width - 1.0)])
    }
}

/// `text` cut into lines that fit the page, after a `separator` wherever a line has one.
fn wrapped(mut text: &str, separator: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut end = fitting(text, TEXT_WIDTH / FONT);
        if end < text.len() {
            end = text[..end].rfind(separator).map_or(end, |at| at + separator.len());
        }
        lines.push(text[..end].trim_end().to_owned());
        text = &text[end..];
    }
    lines
}
