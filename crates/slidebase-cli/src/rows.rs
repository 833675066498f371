//! Answers as rows for programs: a JSON object a line, or CSV under the same names.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

/// Writes objects as CSV. A field that has no column is left out, and a list stands in its cell as JSON.
#[derive(Debug)]
pub struct Csv {
    columns: Vec<&'static str>,
}

impl Csv {
    pub fn begin(columns: Vec<&'static str>, out: &mut impl Write) -> io::Result<Csv> {
        writeln!(out, "{}", columns.join(","))?;
        Ok(Csv { columns })
    }

    pub fn write(&self, object: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
        let object = serde_json::to_value(object)?;
        for (number, &name) in self.columns.iter().enumerate() {
            if number > 0 {
                out.write_all(b",")?;
            }
            match &object[name] {
                Value::Null => {}
                Value::String(text) => out.write_all(cell(text).as_bytes())?,
                list @ (Value::Array(_) | Value::Object(_)) => {
                    out.write_all(cell(&list.to_string()).as_bytes())?
                }
                plain => write!(out, "{plain}")?,
            }
        }
        writeln!(out)
    }
}

/// Text as one cell. What a spreadsheet would run as a formula gets an apostrophe in front, which keeps it text.
fn cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    // Some spreadsheets split at semicolons and tabs too.
    if !is_formula && !text.contains([',', '"', '\n', '\r', ';', '\t']) {
        return text.into();
    }
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\"")).into()
}
