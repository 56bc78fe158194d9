//! The HTML report: an index, and a page for each file. Every page stands alone, so it opens from disk or a CI artifact.

mod listing;

use std::path::Path;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::console::{Grade, short_percentage};
use crate::coverage::{Figures, FileCoverage, Ratio};
use crate::files;
use crate::results::RunResult;

/// The names of those that end in `.html` make minijinja escape what goes into them.
const TEMPLATES: [(&str, &str); 5] = [
    ("page.html", include_str!("page.html")),
    ("index.html", include_str!("index.html")),
    ("file.html", include_str!("file.html")),
    ("style.css", include_str!("style.css")),
    ("script.js", include_str!("../../../../js/coverage-report.js")),
];

#[derive(Serialize)]
struct Entry<'a> {
    folder: &'a str,
    name: &'a str,
    page: String,
    measures: [Measure; 4],
}

#[derive(Serialize)]
struct Measure {
    name: &'static str,
    ratio: Ratio,
    percent: f64,
    label: String,
    grade: Grade,
}

pub fn index(run: &RunResult) -> anyhow::Result<Vec<u8>> {
    let coverage = super::of(run)?;
    let entries: Vec<_> = coverage.files.iter().map(|(path, file)| entry(path, file)).collect();
    let index = context! { entries => Serde(entries), measures => Serde(measures(coverage.figures())) };
    Ok(templates()?.get_template("index.html")?.render(index)?.into_bytes())
}

/// Writes the pages to which the index in `folder` links.
pub fn write_pages(run: &RunResult, folder: &Path) -> anyhow::Result<()> {
    let templates = templates()?;
    for (path, file) in &super::of(run)?.files {
        let entry = entry(path, file);
        let page = context! { entry => Serde(&entry), measures => Serde(&entry.measures), rows => Serde(listing::rows(file)?) };
        files::write_whole(&folder.join(&entry.page), templates.get_template("file.html")?.render(page)?.as_bytes())?;
    }
    Ok(())
}

fn templates() -> Result<Environment<'static>, minijinja::Error> {
    let mut templates = Environment::new();
    TEMPLATES.into_iter().try_for_each(|(name, source)| templates.add_template(name, source))?;
    Ok(templates)
}

fn entry<'a>(path: &'a str, file: &FileCoverage) -> Entry<'a> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    // Safe in a link and on any file system, wherever the source is.
    let plain: String = name.chars().filter(|it| it.is_ascii_alphanumeric() || "._-".contains(*it)).take(100).collect();
    let page = format!("files/{}-{plain}.html", &blake3::hash(path.as_bytes()).to_hex()[..12]);
    Entry { folder, name, page, measures: measures(file.figures()) }
}

fn measures(figures: Figures) -> [Measure; 4] {
    let Figures { lines, branches, functions, .. } = figures;
    [("Lines", lines), ("Branches", branches), ("Functions", functions), ("Points", figures.points())].map(
        |(name, ratio)| Measure {
            name,
            ratio,
            percent: ratio.percent(2),
            label: short_percentage(ratio),
            grade: Grade::of(ratio),
        },
    )
}
