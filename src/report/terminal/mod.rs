//! assay's own console output.

mod file;
mod screen;
mod summary;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Reporter;
use crate::results::Event;
use crate::value::text;

const PROGRESS: &str = "{spinner:.cyan} {pos}/{len} files {elapsed:.dim}  {wide_msg:.dim}";
const TICK: Duration = Duration::from_millis(100);

/// Prints each file as it finishes and then a summary, with live progress when stdout is a terminal.
pub struct Terminal {
    verbose: bool,
    progress: ProgressBar,
}

impl Terminal {
    /// With `verbose`, every group and test is listed.
    pub fn new(verbose: bool) -> Self {
        Self { verbose, progress: ProgressBar::hidden() }
    }

    fn start_progress(&mut self, files: usize) -> anyhow::Result<()> {
        self.progress = ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::stdout())
            .with_style(ProgressStyle::with_template(PROGRESS)?)
            .with_message("compiling");
        if !self.progress.is_hidden() {
            self.progress.enable_steady_tick(TICK);
        }
        Ok(())
    }

    fn print(&self, styled: &str) -> anyhow::Result<()> {
        // Stripping first makes one write of what the stream would write in a piece for each style.
        let plain = anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never;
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
        match event {
            Event::RunStarted { files } => self.start_progress(files),
            Event::TestStarted { file, name } => {
                if !self.progress.is_hidden() {
                    self.progress.set_message(text::visible(&format!("{file} > {name}")).into_owned());
                }
                Ok(())
            }
            Event::FileFinished(file) => {
                self.progress.inc(1);
                self.progress.set_message("");
                self.print(&file::render(file, self.verbose))
            }
            Event::RunFinished(run) => {
                self.progress.finish_and_clear();
                self.print(&summary::render(run))
            }
        }
    }
}
