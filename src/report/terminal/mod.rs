//! assay's own console output.

pub(super) mod file;
mod screen;
pub(super) mod summary;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use anyhow::Context;

use super::progress::Progress;
use super::{Reporter, style};
use crate::results::Event;

/// Prints each file as it finishes and then a summary, with live progress when stdout is a terminal.
pub struct Terminal {
    verbose: bool,
    progress: Progress,
}

impl Terminal {
    /// With `verbose`, every group and test is listed.
    pub fn new(verbose: bool) -> Self {
        Self { verbose, progress: Progress::default() }
    }

    fn print(&self, styled: &str) -> anyhow::Result<()> {
        // Stripping first makes one write of what the stream would write in a piece for each style.
        let plain = !style::is_coloured();
        let written = self.progress.suspend(|| match plain {
            true => io::stdout().write_all(anstream::adapter::strip_str(styled).to_string().as_bytes()),
            false => anstream::stdout().write_all(styled.as_bytes()),
        });
        match written {
            // The reader has seen enough, which says nothing about the tests.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write to standard output"),
        }
    }
}

impl Reporter for Terminal {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        self.progress.follow(event)?;
        match event {
            Event::RunStarted { .. } | Event::TestStarted { .. } => Ok(()),
            Event::FileFinished(file) => self.print(&file::render(file, self.verbose)),
            Event::RunFinished(run) => self.print(&summary::render(run)),
        }
    }
}
