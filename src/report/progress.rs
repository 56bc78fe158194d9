//! One line of live progress, shown only when standard output is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::results::Event;
use crate::value::text;

const TEMPLATE: &str = "{spinner:.cyan} {pos}/{len} files {elapsed:.dim}  {wide_msg:.dim}";
const TICK: Duration = Duration::from_millis(100);

pub struct Progress(ProgressBar);

impl Default for Progress {
    fn default() -> Self {
        Self(ProgressBar::hidden())
    }
}

impl Progress {
    pub fn follow(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        let Self(bar) = self;
        match event {
            Event::RunStarted { files } => {
                *bar = ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::stdout())
                    .with_style(ProgressStyle::with_template(TEMPLATE)?)
                    .with_message("compiling");
                if !bar.is_hidden() {
                    bar.enable_steady_tick(TICK);
                }
            }
            Event::TestStarted { .. } if bar.is_hidden() => {}
            Event::TestStarted { file, name } => {
                bar.set_message(text::visible(&format!("{file} > {name}")).into_owned());
            }
            Event::FileFinished(_) => {
                bar.inc(1);
                bar.set_message("");
            }
            Event::RunFinished(_) => bar.finish_and_clear(),
        }
        Ok(())
    }

    /// Takes the line away while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
