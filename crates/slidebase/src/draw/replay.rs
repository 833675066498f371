//! Moves that play by themselves. The animation is SMIL, which runs in an `img` element, where scripts do not.

use super::svg::{on_screen, text_width};
use super::tray::{FRAME, SCREEN, Tray};
use crate::{Error, Goal, Metric, Move, Position};

/// In seconds: how long the first and the last position stay, before the replay starts again.
const FIRST_PAUSE: f64 = 1.5;
const LAST_PAUSE: f64 = 3.0;
/// In seconds: the moves share `PLAYING_TIME`, within these limits for each.
const PLAYING_TIME: f64 = 90.0;
const SLOWEST_MOVE: f64 = 0.45;
const FASTEST_MOVE: f64 = 0.02;
/// The part of a move's time in which its tiles are moving.
const IN_MOTION: f64 = 0.65;
/// The height of the counter under the board, and the size of its text.
const COUNTER_HEIGHT: f64 = 24.0;
const COUNTER_FONT: f64 = 15.0;

/// When each move happens.
struct Timeline {
    moves: usize,
    seconds_per_move: f64,
}

impl Timeline {
    fn seconds(&self) -> f64 {
        FIRST_PAUSE + self.moves as f64 * self.seconds_per_move + LAST_PAUSE
    }

    /// The share of the whole time at which the move with this index starts, and that at which it ends.
    fn span(&self, index: usize) -> (f64, f64) {
        let start = FIRST_PAUSE + index as f64 * self.seconds_per_move;
        (start / self.seconds(), (start + IN_MOTION * self.seconds_per_move) / self.seconds())
    }

    /// An animation through `frames`: values, each with its share of the time. `opening` is the element's name
    /// with the attributes that say what changes.
    fn animation(&self, opening: &str, frames: &[(f64, String)]) -> String {
        // Enough digits to tell one move from the next.
        let digits = 3 + self.moves.max(1).ilog10() as usize;
        let times: Vec<String> = frames.iter().map(|(time, _)| format!("{time:.digits$}")).collect();
        let values: Vec<&str> = frames.iter().map(|(_, value)| value.as_str()).collect();
        format!(
            r#"<{opening} dur="{:.2}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            self.seconds(),
            times.join(";"),
            values.join(";")
        )
    }
}

/// A picture of `start` in which the moves play, again and again, above a counter. In the multi-tile metric
/// the tiles of a slide move together. A viewer that does not animate shows the start.
///
/// # Errors
/// If the position is not on the goal's board, or a move is illegal.
pub fn replay(goal: &Goal, start: &Position, moves: &[Move], metric: Metric) -> Result<String, Error> {
    start.check_board(goal.board())?;
    start.after(moves)?;
    let length = metric.length(moves);
    let seconds_per_move = (PLAYING_TIME / length as f64).clamp(FASTEST_MOVE, SLOWEST_MOVE);
    let timeline = Timeline { moves: length, seconds_per_move };

    // For each tile, the index of every move that it is part of, with the cell where that leaves it.
    let mut journeys = vec![Vec::new(); goal.board().cell_count()];
    let mut position = start.clone();
    for (index, push) in metric.pushes(moves).enumerate() {
        for step in push.moves() {
            let cell = position.blank();
            let tile = position.slide(step).expect("the moves are legal");
            journeys[usize::from(tile)].push((index, cell));
        }
    }

    let tray = Tray::new(goal, &SCREEN);
    let first_cells = start.cells_of_tiles();
    let board = tray.holding_with(start, |tile| {
        let place = usize::from(tile);
        journey(&tray, &timeline, tile, first_cells[place], &journeys[place])
    });
    let unit = if metric == Metric::Slides { "slide" } else { "move" };
    let (width, height) = (tray.width(), tray.height() + COUNTER_HEIGHT);
    let body = format!(
        "<rect width=\"{width}\" height=\"{height}\" rx=\"14\" fill=\"{}\"/>\n{board}{}",
        SCREEN.frame,
        counter(&tray, &timeline, unit)
    );
    let title = format!("From {} to {}", goal.show(start), goal.show(&position));
    Ok(on_screen(&title, width, height, &body))
}

/// The animations of one tile: where it is, and whether it is at home.
fn journey(tray: &Tray, timeline: &Timeline, tile: u16, mut cell: usize, stops: &[(usize, usize)]) -> String {
    if stops.is_empty() {
        return String::new();
    }
    let mut places = vec![(0.0, tray.corner(cell))];
    let mut colours = vec![(0.0, tray.colour(tile, cell).to_owned())];
    for &(index, next) in stops {
        let (leaves, arrives) = timeline.span(index);
        places.extend([(leaves, tray.corner(cell)), (arrives, tray.corner(next))]);
        if tray.colour(tile, next) != tray.colour(tile, cell) {
            colours.push((arrives, tray.colour(tile, next).to_owned()));
        }
        cell = next;
    }
    places.push((1.0, tray.corner(cell)));
    let motion =
        timeline.animation(r#"animateTransform attributeName="transform" type="translate""#, &places);
    match colours.len() {
        1 => motion,
        _ => motion + &timeline.animation(r#"animate attributeName="fill" calcMode="discrete""#, &colours),
    }
}

/// `move 12 of 52`, under the board. All its texts stand in a column, which moves behind a window.
fn counter(tray: &Tray, timeline: &Timeline, unit: &str) -> String {
    let moves = timeline.moves;
    let text = |number: usize| format!("{unit} {number} of {moves}");
    // On a narrow board the text shrinks to fit.
    let font_size = COUNTER_FONT.min((tray.width() - FRAME) / text_width(&text(moves))).floor();
    let row = |number: usize| number as f64 * COUNTER_HEIGHT;
    let x = tray.width() / 2.0;
    let texts: String = (0..=moves)
        .map(|number| {
            format!(r#"<text x="{x}" y="{}">{}</text>"#, row(number) + COUNTER_FONT + 2.0, text(number))
        })
        .collect();
    let after_each = (1..=moves).map(|number| (timeline.span(number - 1).0, format!("0 -{}", row(number))));
    let frames: Vec<_> = [(0.0, "0 0".to_owned())].into_iter().chain(after_each).collect();
    format!(
        "<svg y=\"{}\" width=\"{}\" height=\"{COUNTER_HEIGHT}\" overflow=\"hidden\">\
         <g font-size=\"{font_size}\" text-anchor=\"middle\" fill=\"{}\">{texts}{}</g></svg>\n",
        tray.height() - FRAME / 2.0,
        tray.width(),
        SCREEN.tile,
        timeline.animation(
            r#"animateTransform attributeName="transform" type="translate" calcMode="discrete""#,
            &frames
        )
    )
}
