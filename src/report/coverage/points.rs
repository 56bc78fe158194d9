//! Every point as JSON, YAML or CSV, in as-harness's shapes with hit counts added.

use serde_json::{Map, Value, json};

use super::console::percentage;
use crate::coverage::{Coverage, FileCoverage, Position};
use crate::report::document;

pub fn json(coverage: &Coverage) -> anyhow::Result<Vec<u8>> {
    document::json(&tree(coverage))
}

pub fn yaml(coverage: &Coverage) -> Vec<u8> {
    let tree = tree(coverage);
    if tree.is_empty() { b"{}\n".to_vec() } else { yaml_mapping(&tree, "").into_bytes() }
}

/// as-harness's style, which no library writes: bare keys where they are safe, and values as in JSON.
fn yaml_mapping(mapping: &Map<String, Value>, indent: &str) -> String {
    let entry = |(key, value): (&String, &Value)| {
        let is_bare =
            key.starts_with(char::is_alphabetic) && key.chars().all(|it| it.is_alphanumeric() || "/._-:".contains(it));
        let key = if is_bare { key.clone() } else { Value::from(key.as_str()).to_string() };
        match value {
            Value::Object(inner) => format!("{indent}{key}:\n{}", yaml_mapping(inner, &format!("{indent}  "))),
            scalar => format!("{indent}{key}: {scalar}\n"),
        }
    };
    mapping.iter().map(entry).collect()
}

pub fn csv(coverage: &Coverage) -> anyhow::Result<Vec<u8>> {
    // As in as-harness, the file is always in quotes and nothing else is.
    let mut table = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Never).from_writer(Vec::new());
    table.write_record(["file", "line", "column", "coverType", "covered", "id", "hits"])?;
    for (path, file) in &coverage.files {
        // A spreadsheet would take a name such as `=1+1.ts` for a formula.
        let guard = if path.starts_with(['=', '+', '-', '@', '\t', '\r']) { "./" } else { "" };
        let cell = format!("\"{guard}{}\"", path.replace('"', "\"\""));
        for point in &file.points {
            let (Position { line, column }, hits) = (point.span.start, file.count(&point.span));
            table.serialize((&cell, line, column, point.kind, hits > 0, point.id(path), hits))?;
        }
    }
    Ok(table.into_inner()?)
}

fn tree(coverage: &Coverage) -> Map<String, Value> {
    coverage.files.iter().map(|(path, file)| (path.clone(), entries(path, file).into())).collect()
}

fn entries(path: &str, file: &FileCoverage) -> Map<String, Value> {
    let figures = file.figures();
    let overview = json!({
        "id": path,
        "uncovered": figures.points().missed(),
        "total": figures.points().total,
        "covered": percentage(figures.points()),
        "types": {
            "function": percentage(figures.functions),
            "block": percentage(figures.blocks),
            "expression": percentage(figures.expressions),
        },
        "lines": figures.lines,
        "branches": figures.branches,
    });
    let mut entries = Map::from_iter([("overview".to_owned(), overview)]);
    for point in &file.points {
        let (Position { line, column }, hits) = (point.span.start, file.count(&point.span));
        let mut entry = json!({
            "covered": hits > 0,
            "id": point.id(path),
            "file": path,
            "line": line,
            "column": column,
            "coverType": point.kind as u8,
            "hits": hits,
        });
        if !point.name.is_empty() {
            entry["name"] = point.name.as_str().into();
        }
        let place = format!("{path}:{line}:{column}");
        // An arrow function that is an operand starts where that does.
        let key = if entries.contains_key(&place) { format!("{place}:{}", point.kind) } else { place };
        entries.insert(key, entry);
    }
    entries
}
