//! Turns the stream of events into terminal output and report files.

pub mod explain;

use crate::results::Event;

/// Something that listens to a run.
pub trait Reporter {
    /// An error here, such as a report that cannot be written, fails the run.
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()>;
}
