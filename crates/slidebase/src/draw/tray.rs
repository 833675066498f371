//! A board and its tiles, as every picture shows them.

use super::svg::{escaped, text_width};
use crate::{Goal, Position};

/// The height of a cell, and its width unless the labels are long.
pub(super) const CELL: f64 = 60.0;
/// The width of the frame round the cells.
pub(super) const FRAME: f64 = 8.0;
/// The space between a tile and the edge of its cell.
const PLAY: f64 = 2.5;
/// The space between a label and the edge of its cell.
const PADDING: f64 = 7.0;
/// Labels shrink from the largest font to the smallest. If they still do not fit, the cells grow wider.
const LARGEST_FONT: f64 = 28.0;
const SMALLEST_FONT: f64 = 16.0;

pub(super) struct Palette {
    /// The frame and the holes.
    pub(super) frame: &'static str,
    /// What shows in the blank's cell.
    floor: &'static str,
    pub(super) tile: &'static str,
    /// A tile that is where the goal wants it.
    tile_at_home: &'static str,
    outline: &'static str,
    ink: &'static str,
}

/// The colours of the web page. They read on a light and on a dark background.
pub(super) const SCREEN: Palette = Palette {
    frame: "#2c6266",
    floor: "#12302f",
    tile: "#fbf5e6",
    tile_at_home: "#f5cd7f",
    outline: "none",
    ink: "#1d3335",
};

/// Greys that take little ink and survive a photocopier.
pub(super) const PAPER: Palette = Palette {
    frame: "#999",
    floor: "#e8e8e8",
    tile: "#fff",
    tile_at_home: "#fff",
    outline: "#222",
    ink: "#000",
};

/// The measures and colours of one goal's board. Its top left corner is at 0, 0.
pub(super) struct Tray<'a> {
    goal: &'a Goal,
    palette: &'a Palette,
    /// The label `?`, if the goal has it.
    wildcard: Option<u16>,
    cell_width: f64,
    font_size: f64,
}

impl<'a> Tray<'a> {
    pub(super) fn new(goal: &'a Goal, palette: &'a Palette) -> Tray<'a> {
        let tiles = 1..goal.board().cell_count() as u16;
        let widest = tiles.clone().map(|tile| text_width(&goal.label(tile))).fold(1.0, f64::max);
        let font_size = ((CELL - 2.0 * PADDING) / widest).clamp(SMALLEST_FONT, LARGEST_FONT).floor();
        let cell_width = (widest * font_size + 2.0 * PADDING).ceil().max(CELL);
        let labelled = goal.showing_numbers(false);
        let wildcard =
            tiles.into_iter().find(|&tile| labelled.label(tile) == "?").map(|tile| goal.class_of(tile));
        Tray { goal, palette, wildcard, cell_width, font_size }
    }

    pub(super) fn width(&self) -> f64 {
        self.goal.board().width() as f64 * self.cell_width + 2.0 * FRAME
    }

    pub(super) fn height(&self) -> f64 {
        self.goal.board().height() as f64 * CELL + 2.0 * FRAME
    }

    /// The top left corner of `cell`, as `x y`.
    pub(super) fn corner(&self, cell: usize) -> String {
        let (row, column) = (cell / self.goal.board().width(), cell % self.goal.board().width());
        format!("{} {}", FRAME + column as f64 * self.cell_width, FRAME + row as f64 * CELL)
    }

    /// The colour of `tile` while it is on `cell`. A tile that may end anywhere is never at home.
    pub(super) fn colour(&self, tile: u16, cell: usize) -> &'static str {
        let wanted = self.goal.position().tiles()[cell];
        let is_home = self.goal.class_of(tile) == self.goal.class_of(wanted)
            && Some(self.goal.class_of(tile)) != self.wildcard;
        if is_home { self.palette.tile_at_home } else { self.palette.tile }
    }

    /// The board with the tiles of `position`.
    pub(super) fn holding(&self, position: &Position) -> String {
        self.holding_with(position, |_| String::new())
    }

    /// The board with the tiles of `position`, each of which also gets the elements that `animation` gives it.
    pub(super) fn holding_with(&self, position: &Position, animation: impl Fn(u16) -> String) -> String {
        let Tray { cell_width, font_size, palette: Palette { frame, floor, outline, ink, .. }, .. } = self;
        let board = self.goal.board();
        let (width, height) = (self.width(), self.height());
        let cells: String = board
            .cells()
            .map(|cell| format!("M{}h{cell_width}v{CELL}h-{cell_width}z", self.corner(cell)))
            .collect();
        let face = format!(
            r#"<rect x="{PLAY}" y="{PLAY}" width="{}" height="{}" rx="7" stroke="{outline}"/>"#,
            cell_width - 2.0 * PLAY,
            CELL - 2.0 * PLAY
        );
        // Digits and capitals are about 0.7 of the font size high, and not every viewer can centre text itself.
        let (x, y) = (cell_width / 2.0, (CELL / 2.0 + 0.35 * font_size).round());
        let tile_on = |cell: usize| {
            let tile = position.tiles()[cell];
            format!(
                "<g transform=\"translate({})\" fill=\"{}\">{face}<text x=\"{x}\" y=\"{y}\" fill=\"{ink}\">{}</text>{}</g>\n",
                self.corner(cell),
                self.colour(tile, cell),
                escaped(&self.goal.label(tile)),
                animation(tile)
            )
        };
        let tiles: String = board.cells().filter(|&cell| cell != position.blank()).map(tile_on).collect();
        format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"14\" fill=\"{frame}\"/>\n\
             <path d=\"{cells}\" fill=\"{floor}\" stroke=\"{floor}\" stroke-width=\"5\" stroke-linejoin=\"round\"/>\n\
             <g font-size=\"{font_size}\" font-weight=\"700\" text-anchor=\"middle\" stroke-width=\"1.5\">\n{tiles}</g>\n"
        )
    }
}
