//! Reports that are written to files: one for the whole run, or one beside each spec file.

mod csv;
mod ctrf;
mod json;
mod junit;
mod tap;
mod target;

use std::path::{Path, PathBuf};

pub use self::target::{EntryFormat, Format, Target, TargetError};
use anyhow::Context;

use super::asp::Facts;
use super::{CoverageFormat, Reporter, coverage};
use crate::files;
use crate::results::{Event, FileResult, RunResult};

pub(super) struct Whole {
    pub format: Format,
    pub path: PathBuf,
}

impl Reporter for Whole {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        match event {
            Event::RunFinished(run) if self.format == Format::Html => write(
                &self.path.join("index.html"),
                coverage::html::write_pages(run, &self.path).and_then(|()| render_run(self.format, run)),
            ),
            Event::RunFinished(run) => write(&self.path, render_run(self.format, run)),
            _ => Ok(()),
        }
    }
}

pub(super) struct PerEntry {
    pub format: EntryFormat,
    pub root: PathBuf,
}

impl Reporter for PerEntry {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        match event {
            Event::FileFinished(file) if Facts::of(file).has_results => {
                let path = self.root.join(&file.path).with_extension(self.format.extension());
                write(&path, render_entry(self.format, file))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn render_run(format: Format, run: &RunResult) -> anyhow::Result<Vec<u8>> {
    match format {
        Format::Ctrf => ctrf::whole(run),
        Format::Junit => junit::whole(run),
        Format::Json => json::whole(run),
        Format::Csv => csv::whole(run),
        Format::Tap => tap::whole(run),
        Format::Lcov => CoverageFormat::Lcov.render(run),
        Format::Cobertura => CoverageFormat::Cobertura.render(run),
        Format::CoverageJson => CoverageFormat::Json.render(run),
        Format::CoverageYaml => CoverageFormat::Yaml.render(run),
        Format::CoverageCsv => CoverageFormat::Csv.render(run),
        Format::Html => coverage::html::index(run),
    }
}

pub(super) fn render_entry(format: EntryFormat, file: &FileResult) -> anyhow::Result<Vec<u8>> {
    match format {
        EntryFormat::Json => json::entry(file),
        EntryFormat::Csv => csv::entry(file),
        EntryFormat::Junit => junit::entry(file),
        EntryFormat::Ctrf => ctrf::entry(file),
    }
}

fn write(path: &Path, contents: anyhow::Result<Vec<u8>>) -> anyhow::Result<()> {
    let written = contents.and_then(|contents| Ok(files::write_whole(path, &contents)?));
    written.with_context(|| format!("cannot write the report {}", path.display()))
}
