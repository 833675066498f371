//! Writes the answers' TypeScript types from their JSON Schemas, for the page and the npm package.

use std::{env, fs};

use schemars::generate::SchemaSettings;
use serde_json::Value;
use slidebase::report::{
    BoundReport, DepthReport, DistanceReport, ErrorReport, GoalReport, IllegalReport, MovesReport,
    SampleReport, ShortenReport, StatsReport, Tag,
};

use crate::answers::{AnalyseAnswer, ApplyAnswer, SolveAnswer};
use crate::tables::TablesAnswer;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../slidebase-wasm/npm/answers.d.ts");
const COMMAND: &str = "WRITE_TYPES=1 cargo test -p slidebase-api typescript";

#[test]
fn the_committed_types_are_those_of_the_answers() {
    let types = declarations();
    if env::var_os("WRITE_TYPES").is_some() {
        fs::write(FILE, &types).unwrap();
    }
    // Git may have given the file Windows' line ends.
    let committed = fs::read_to_string(FILE).unwrap().replace('\r', "");
    assert!(committed == types, "an answer has changed: run `{COMMAND}`");
}

fn declarations() -> String {
    let mut generator = SchemaSettings::default().for_serialize().into_generator();
    generator.subschema_for::<(SolveAnswer, DistanceReport, MovesReport, BoundReport, Tag)>();
    generator.subschema_for::<(ApplyAnswer, AnalyseAnswer, IllegalReport, ShortenReport)>();
    generator
        .subschema_for::<(SampleReport, StatsReport, DepthReport, TablesAnswer, GoalReport, ErrorReport)>();
    let mut text = format!("// The answers of the JSON API. Written from their Rust types by `{COMMAND}`.\n");
    for (name, schema) in generator.definitions() {
        text += &format!("\nexport type {name} = {};\n", type_of(schema));
    }
    text
}

fn comment(field: &Value) -> String {
    let description = field["description"].as_str();
    description.map_or_else(String::new, |text| format!("  /** {} */\n", text.replace('\n', " ")))
}

fn type_of(schema: &Value) -> String {
    if let Some(address) = schema["$ref"].as_str() {
        return address.rsplit('/').next().unwrap().to_owned();
    }
    if let Some(value) = schema.get("const") {
        return value.to_string();
    }
    let choices = schema["oneOf"].as_array().or(schema["anyOf"].as_array());
    let union: Vec<String> = match (&schema["enum"], choices, &schema["type"]) {
        (Value::Array(values), ..) => values.iter().map(Value::to_string).collect(),
        (_, Some(choices), _) => choices.iter().map(type_of).collect(),
        (.., Value::Array(kinds)) => kinds.iter().map(|kind| type_of_kind(kind, schema)).collect(),
        (.., kind) => vec![type_of_kind(kind, schema)],
    };
    match choices {
        Some(_) if schema.get("properties").is_some() => {
            format!("{} & ({})", object(schema), union.join(" | "))
        }
        _ => union.join(" | "),
    }
}

fn type_of_kind(kind: &Value, schema: &Value) -> String {
    match kind.as_str() {
        Some("integer") => "number".to_owned(),
        Some("array") => format!("Array<{}>", type_of(&schema["items"])),
        Some("object") => object(schema),
        Some(same_in_typescript) => same_in_typescript.to_owned(),
        None => "unknown".to_owned(),
    }
}

fn object(schema: &Value) -> String {
    let mut text = "{\n".to_owned();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&name[..].into()));
        let mark = if is_required { "" } else { "?" };
        text += &format!("{}  {name}{mark}: {};\n", comment(field), type_of(field));
    }
    if schema["additionalProperties"] == true {
        text += "  [fact: string]: unknown;\n";
    }
    text + "}"
}
