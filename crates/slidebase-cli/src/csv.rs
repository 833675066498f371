//! Rows as CSV, under the names that they have in JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use csv::{QuoteStyle, WriterBuilder};
use serde::Serialize;
use serde_json::value::RawValue;

/// Writes objects as CSV. A field that has no column is left out, and a list stands in its cell as JSON.
#[derive(Debug)]
pub struct Csv {
    columns: Vec<&'static str>,
    has_header: bool,
}

impl Csv {
    pub fn new(columns: Vec<&'static str>) -> Csv {
        Csv { columns, has_header: false }
    }

    /// Writes the header, unless that is done.
    pub fn begin(&mut self, out: &mut impl Write) -> io::Result<()> {
        match std::mem::replace(&mut self.has_header, true) {
            true => Ok(()),
            false => write_record(&self.columns, out),
        }
    }

    pub fn write(&mut self, object: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
        // Values are kept as JSON writes them, so that an id of thirty digits stays as it is.
        let json = serde_json::to_string(object)?;
        let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(&json)?;
        let text = |name: &str| fields.get(name).map_or("".into(), |value| cell(value.get()));
        // A row has these only where they are not the default, so the first row says whether they get a column.
        for name in ["goal", "metric"] {
            if !self.has_header && fields.contains_key(name) && !self.columns.contains(&name) {
                self.columns.push(name);
            }
        }
        self.begin(out)?;
        let column = |&name: &&str| match name {
            "position" if fields.contains_key("goal") && !self.columns.contains(&"goal") => {
                format!("{} -> {}", text(name), text("goal").trim_start_matches('\'')).into()
            }
            _ => text(name),
        };
        write_record(&self.columns.iter().map(column).collect::<Vec<_>>(), out)
    }
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front, which keeps it text.
fn cell(json: &str) -> Cow<'_, str> {
    let is_formula =
        |text: &str| text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    match json.starts_with('"').then(|| serde_json::from_str::<String>(json).ok()).flatten() {
        Some(text) if is_formula(&text) => format!("'{text}").into(),
        Some(text) => text.into(),
        None if json == "null" => "".into(),
        None => json.into(),
    }
}

fn write_record(cells: &[impl AsRef<str>], out: &mut impl Write) -> io::Result<()> {
    // Some spreadsheets split at semicolons and tabs too.
    let may_be_split = cells.iter().any(|cell| cell.as_ref().contains([';', '\t']));
    let style = if may_be_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(style).buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells.iter().map(AsRef::as_ref))?;
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
