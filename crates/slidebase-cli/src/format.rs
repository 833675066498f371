//! The flag `--format`.

use clap::{Args, ValueEnum};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

// Of a command that answers with a row for each position.
#[derive(Debug, Args)]
pub struct RowFormatFlag {
    /// Text for people; one JSON object a line; or CSV with a header, under the JSON's names
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum TextOrJson {
    Text,
    Json,
}

#[derive(Debug, Args)]
pub struct FormatFlag {
    /// Text for people, or one JSON object a line
    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,
}

impl FormatFlag {
    pub fn is_json(&self) -> bool {
        self.format == TextOrJson::Json
    }
}
