//! Lines that hold a whole question in several parts. Each gives fields, which are read as those of a CSV row are.

use super::item::{Item, Place};
use super::packed;
use super::split::Split;
use crate::text::cells::{ARROWS, Sign, is_complete};
use crate::text::characters::{excerpt, is_separator};
use crate::text::entry::Id;
use crate::text::error::{ParseErrorKind, Unsupported};
use crate::text::forms::FLAT_LENGTH;
use crate::text::found::Fields;
use crate::text::keys::{Gathered, Key};
use crate::text::size::{self, Size};
use crate::{Board, GoalName, Metric};

/// A link to our own page, or to a game of Simon Tatham's Fifteen.
pub(super) fn link(text: &str, place: Place) -> Option<Item> {
    let (address, rest) = text.split_once('#')?;
    if address.ends_with("fifteen.html") {
        // Only that program can read its random seeds.
        return Some(sized(rest, place).unwrap_or(Item::Refused(Unsupported::Seed.into())));
    }
    let parameters = rest.split([' ', '"', ')', '>']).next().filter(|_| rest.starts_with("position="))?;
    let mut gathered = Gathered::new(place.number);
    for (name, value) in form_urlencoded::parse(parameters.as_bytes()) {
        gathered.add(Key::of(&name), &name, &value);
    }
    Some(Item::Fields(gathered.finish().into()))
}

/// `(4x3)`, or `4x3:` as Fifteen has it, and then all the cells.
pub(super) fn sized(text: &str, place: Place) -> Option<Item> {
    let (sides, cells) = text.split_once([':', ')', ']', '='])?;
    let size = Size::new(size::written(sides)?);
    let row = place.split(cells, 0).row;
    let is_whole =
        row.length() > 0 && Some(row.length()) != size.width && !row.cells.iter().any(|cell| cell.is_prose());
    is_whole.then(|| {
        fields(
            place,
            Fields {
                position: Some(cells.trim_start_matches([':', '=']).to_owned()),
                size: Some(size),
                ..Fields::default()
            },
        )
    })
}

/// DevQuiz's `W,H,cells`, in which `=` is a hole, and a tile is named for its cell in the goal: 1 to 9, then A to Z.
pub(super) fn devquiz(text: &str, place: Place) -> Option<Item> {
    let mut parts =
        text.trim_matches(is_separator).split([',', ';', '\t']).map(|part| part.trim_matches(is_separator));
    let [width, height] = [parts.next()?, parts.next()?]
        .map(|side| side.parse::<usize>().ok().filter(|side| (2..=18).contains(side)));
    let (width, height, cells) = (width?, height?, parts.next()?);
    let is_cell = |byte: u8| byte == b'=' || byte.is_ascii_alphanumeric();
    if parts.next().is_some()
        || cells.len() < 4
        || !cells.bytes().all(is_cell)
        || cells.len().abs_diff(width * height) > 1 && !cells.contains('=')
    {
        return None;
    }
    // A tile's number is the place of its cell among those that are no holes: in `1234=6708`, 6 is the fifth.
    let number = |name: char| match name.to_digit(36).map(|cell| cell as usize) {
        None => Ok("#".to_owned()),
        Some(0) => Ok("0".to_owned()),
        Some(cell) if cells.as_bytes().get(cell - 1).is_some_and(|&there| there != b'=') => {
            Ok((cell - cells[..cell].matches('=').count()).to_string())
        }
        Some(_) => Err(ParseErrorKind::NotATile { text: excerpt(&name.to_string()) }),
    };
    let numbers: Result<Vec<String>, _> = cells.chars().map(number).collect();
    let is_twelve = Board::with_holes(width, height, |cell| cells.as_bytes().get(cell) == Some(&b'='))
        == Ok(Board::twelve());
    Some(fields(
        place,
        Fields {
            position: numbers.as_ref().ok().map(|numbers| format!("[{}]", numbers.join(" "))),
            fault: numbers.err(),
            // The usual goal of that shape is the clock.
            goal: is_twelve.then(|| GoalName::Last.to_string()),
            size: Some(Size::new((width, height))),
            ..Fields::default()
        },
    ))
}

/// `POSITION -> GOAL`. An arrow between two rows belongs to two grids side by side.
pub(super) fn arrow(text: &str, place: Place) -> Option<Item> {
    let (at, arrow) = ARROWS.iter().filter_map(|arrow| Some((text.find(arrow)?, arrow))).min()?;
    let (start, goal) = (text[..at].trim_end_matches(['-', '=']), text[at + arrow.len()..].trim());
    let Split { row, slashes, .. } = place.split(start, 0);
    let is_whole = !slashes.is_empty()
        || start.contains("]]")
        || row.length() >= FLAT_LENGTH
        || place.settings.is_board_length(row.length())
        || GoalName::find(goal).is_some() && row.length() > 3
        || packed::whole(start, place.number, place.settings).is_some();
    let is_chain = ARROWS.iter().any(|arrow| goal.contains(arrow));
    (is_whole && 2 * row.count(|sign| sign == Sign::Word) <= row.length() + usize::from(row.length() == 1)
        || !slashes.is_empty())
    .then(|| {
        let fault = is_chain.then_some(ParseErrorKind::SecondPosition);
        fields(
            place,
            Fields {
                position: Some(start.to_owned()),
                goal: Some(goal.to_owned()),
                fault,
                ..Fields::default()
            },
        )
    })
}

/// A line of a result file, in which one kind of separator parts the columns and another the board's cells.
pub(super) fn columns(text: &str, split: &Split, place: Place) -> Option<Item> {
    let cells = || split.row.written();
    let settings = place.settings;
    let has_room = cells().nth(4).is_some()
        || cells().nth(1).is_some() && cells().any(|cell| cell.text().len() >= FLAT_LENGTH);
    let is_numbered_list = || split.slashes.is_empty() && is_complete(cells().skip(1), settings);
    if !has_room || is_complete(cells(), settings) || is_numbered_list() {
        return None;
    }
    // `W,H,` and then the cells.
    if let [Some(width), Some(height)] = [0, 1].map(|at| cells().nth(at).and_then(|cell| cell.sign.number()))
        && let Some(third) =
            cells().nth(2).filter(|_| u64::from(width) * u64::from(height) + 2 == split.row.length() as u64)
        && is_complete(cells().skip(2), settings)
    {
        let size = Some(Size::new((width as usize, height as usize)));
        return Some(fields(
            place,
            Fields { position: Some(format!("[{}]", &text[third.start..])), size, ..Fields::default() },
        ));
    }
    ["\t", "|", ";", ",", "  ", " "].into_iter().filter(|&delimiter| text.contains(delimiter)).find_map(
        |delimiter| {
            let columns: Vec<&str> = text
                .split(delimiter)
                .map(|column| column.trim_matches(is_separator))
                .filter(|column| !column.is_empty())
                .collect();
            let first =
                columns.iter().position(|column| is_position(column, place)).filter(|_| columns.len() > 1)?;
            let mut found = Fields::default();
            for (at, &column) in columns.iter().enumerate() {
                match size::written(column) {
                    _ if at == first || at > first && is_position(column, place) => {
                        found.others.push((String::new(), column.to_owned()))
                    }
                    Some(sides) => found.size = Some(Size::new(sides)),
                    None if GoalName::find(column).is_some() => found.goal = Some(column.to_owned()),
                    None if at > first
                        && let Ok(metric) = column.parse() =>
                    {
                        found.metric = Some(metric)
                    }
                    None if at == 0 => found.id = Some(Id::of(column.trim_end_matches(['.', ':']))),
                    None if column.bytes().all(|byte| b"UDLR".contains(&byte)) => {
                        found.moves = Some(column.to_owned())
                    }
                    // It may be the rest of a board that has a slip.
                    None if place.split(column, 0).row.count(|sign| !sign.is_word()) > 3
                        && !column.contains(':') =>
                    {
                        return None;
                    }
                    None => {}
                }
            }
            // Two numbers just in front of the board are its sides, if they fit.
            let area = place.split(columns[first], 0).row.length();
            if let [.., width, height] = columns[..first]
                && let (Ok(width), Ok(height)) = (width.parse::<usize>(), height.parse::<usize>())
                && width.checked_mul(height) == Some(area)
            {
                found.size = Some(Size::in_either_order((width, height)));
                found.id.take_if(|_| first == 2);
            }
            found.position = found
                .others
                .pop_if(|_| columns.iter().filter(|column| is_position(column, place)).count() == 1)
                .map(|(_, text)| text);
            Some(fields(place, found))
        },
    )
}

/// Whether `text` has each tile of a board once, and cannot be a mere row.
pub(super) fn is_position(text: &str, place: Place) -> bool {
    let Split { row, slashes, .. } = place.split(text, 0);
    let has_rows = || row.cut(&slashes).windows(2).all(|pair| pair[0].length() == pair[1].length());
    let is_large = match slashes[..] {
        [] => row.length() >= FLAT_LENGTH || place.settings.is_board_length(row.length()),
        _ => row.length() > 3 && has_rows(),
    };
    let packed = || packed::whole(text, place.number, place.settings);
    is_large && is_complete(row.written(), place.settings)
        || text.len() >= FLAT_LENGTH
            && packed()
                .is_some_and(|rows| is_complete(rows.iter().flat_map(|row| &row.cells), place.settings))
}

fn fields(place: Place, fields: Fields) -> Item {
    Item::Fields(Box::new(Fields { line: place.number, ..fields }))
}

/// Whether a column after the first is the name of a goal or a metric, so that the line is no sentence.
pub(super) fn has_option_column(text: &str) -> bool {
    let columns = text.split(['|', ';', ',']).flat_map(|part| part.split("  ")).map(str::trim);
    let is_option = |column: &str| GoalName::find(column).is_some() || column.parse::<Metric>().is_ok();
    columns.filter(|column| !column.is_empty()).skip(1).any(is_option)
}
