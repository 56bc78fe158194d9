//! Passes the events of a run on to its reporters.

use crate::report::Reporter;
use crate::results::{Event, RunResult};

/// The reporters. One that fails does not stop the others, but it fails the run.
pub struct Audience<'a> {
    reporters: &'a mut [Box<dyn Reporter>],
    problems: Vec<String>,
}

impl<'a> Audience<'a> {
    pub fn new(reporters: &'a mut [Box<dyn Reporter>]) -> Self {
        Self { reporters, problems: Vec::new() }
    }

    /// The errors that they have had so far.
    pub fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    pub fn tell(&mut self, event: Event<'_>) {
        let errors = self.reporters.iter_mut().filter_map(|reporter| reporter.report(event).err());
        self.problems.extend(errors.map(|error| format!("{error:#}")));
    }

    /// Each reporter sees the errors of those before it, so the console, which comes after the files, shows them.
    pub fn conclude(self, result: &mut RunResult) {
        for reporter in self.reporters {
            if let Err(error) = reporter.report(Event::RunFinished(result)) {
                result.problems.push(format!("{error:#}"));
            }
        }
    }
}
