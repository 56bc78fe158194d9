//! The reference pages under `docs/` are generated. These tests fail when one is stale, and `npm run docs` rewrites it.

mod command_line;
mod config;

use std::path::Path;
use std::{env, fs};

fn check(page: &str, body: &str, source: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text = format!("<!-- `npm run docs` writes this page from {source}. -->\n\n{body}");
    if env::var_os("UPDATE_REFERENCES").is_some() {
        fs::write(&path, &text).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap_or_default();
    assert!(stored.lines().eq(text.lines()), "docs/{page} is stale: run `npm run docs`");
}

fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| {
        format!("|{}\n", cells.iter().map(|cell| format!(" {} |", cell.replace('|', "\\|"))).collect::<String>())
    };
    let top = [headings.iter().map(|it| it.to_string()).collect(), vec!["---".to_owned(); headings.len()]];
    top.into_iter().chain(rows).map(line).collect()
}
