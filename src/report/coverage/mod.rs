//! Coverage on the console and in files.

mod cobertura;
mod console;
pub(super) mod html;
mod lcov;
mod points;

use std::io::Write;

use anyhow::Context;
use clap::ValueEnum;

use super::Reporter;
use crate::coverage::Coverage;
use crate::os;
use crate::results::{Event, RunResult};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Text,
    Json,
    Yaml,
    Csv,
    Lcov,
    Cobertura,
}

impl Format {
    pub(super) fn render(self, run: &RunResult) -> anyhow::Result<Vec<u8>> {
        let coverage = of(run)?;
        Ok(match self {
            Self::Table => console::table(coverage).into_bytes(),
            Self::Text => console::text(coverage).into_bytes(),
            Self::Json => points::json(coverage)?,
            Self::Yaml => points::yaml(coverage),
            Self::Csv => points::csv(coverage)?,
            Self::Lcov => lcov::render(coverage)?,
            Self::Cobertura => cobertura::render(coverage, run.started)?,
        })
    }
}

fn of(run: &RunResult) -> anyhow::Result<&Coverage> {
    run.coverage.as_ref().context("the run measured no coverage")
}

/// Prints the coverage when the run has finished.
pub(super) struct Printer {
    format: Format,
    /// Standard output, when it is kept for data.
    data: Option<&'static std::fs::File>,
}

impl Printer {
    pub fn new(format: Format) -> anyhow::Result<Self> {
        let is_data = !matches!(format, Format::Table | Format::Text);
        let data = is_data.then(os::reserve_stdout).transpose().context("cannot write to standard output")?;
        Ok(Self { format, data })
    }
}

impl Reporter for Printer {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        let Event::RunFinished(run @ RunResult { coverage: Some(coverage), .. }) = event else { return Ok(()) };
        super::print(&console::warnings(coverage));
        let rendered = self.format.render(run)?;
        match self.data.as_mut().map(|data| data.write_all(&rendered)) {
            None => super::print(&String::from_utf8_lossy(&rendered)),
            Some(Err(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {}
            Some(written) => written.context("cannot write the coverage to standard output")?,
        }
        Ok(())
    }
}
