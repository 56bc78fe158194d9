//! Every point as JSON, YAML or CSV, in as-harness's shapes with hit counts added.

use serde_json::{Map, Value, json};

use super::console::percentage;
use crate::coverage::{Coverage, FileCoverage, Position};
use crate::report::document;

pub fn json(coverage: &Coverage) -> anyhow::Result<Vec<u8>> {
    document::json(&tree(coverage))
}

pub fn yaml(coverage: &Coverage) -> serde_norway::Result<Vec<u8>> {
    serde_norway::to_string(&tree(coverage)).map(String::into_bytes)
}

pub fn csv(coverage: &Coverage) -> anyhow::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["file", "line", "column", "coverType", "covered", "id", "hits"])?;
    for (path, file) in &coverage.files {
        // A spreadsheet would take a name such as `=1+1.ts` for a formula.
        let cell = if path.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("./{path}") } else { path.clone() };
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
