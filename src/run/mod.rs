//! One run, from settings to verdict.

mod file;
mod schedule;

use std::time::{Instant, SystemTime};

use self::file::FileRunner;
use crate::compile::{Compiler, Workers};
use crate::harness;
use crate::report::Reporter;
use crate::results::{Event, FileResult, RunResult, Tally};
use crate::settings::Settings;

/// Runs the specs that `settings` select, and tells `reporters` as it goes.
///
/// An error means that the run could not start. Whatever goes wrong after that is in the result.
pub fn run(settings: &Settings, workers: &Workers, reporters: &mut [Box<dyn Reporter>]) -> anyhow::Result<RunResult> {
    let (started, clock) = (SystemTime::now(), Instant::now());
    let project = &settings.project;
    let specs = settings.selection.find(&project.root)?;
    let harness = harness::open(settings)?;
    let compiler = Compiler::new(workers, &project.cache, &settings.compile);
    let runner = FileRunner { settings, compiler: &compiler, harness: &*harness };
    let plan = schedule::Plan::new(&runner, &specs)?;

    let mut audience = Audience { reporters, problems: Vec::new() };
    audience.tell(Event::RunStarted { files: specs.len() });
    let files = plan.run(|event| audience.tell(event))?;

    let mut problems = std::mem::take(&mut audience.problems);
    problems.extend(nothing_ran(settings, &files));
    let mut result = RunResult {
        files,
        harness: harness.name().to_owned(),
        problems,
        coverage: None,
        started,
        duration: clock.elapsed(),
    };
    if let Some(coverage) = &settings.coverage {
        coverage.gather(&mut result, &project.root, &compiler.surveyor());
        coverage.thresholds.enforce(&mut result);
    }
    audience.conclude(&mut result);
    Ok(result)
}

fn nothing_ran(settings: &Settings, files: &[FileResult]) -> Option<String> {
    let problem = if files.is_empty() {
        "no spec files were found"
    } else if !settings.run_tests || Tally::of(files).ran() > 0 || !files.iter().all(FileResult::is_ok) {
        return None;
    } else if settings.traversal.filter.is_empty() {
        "no tests ran"
    } else {
        "no tests ran: none matches the filter"
    };
    (!settings.pass_with_no_tests).then(|| format!("{problem} (--pass-with-no-tests allows that)"))
}

/// The reporters. One that fails does not stop the others, but it fails the run.
struct Audience<'a> {
    reporters: &'a mut [Box<dyn Reporter>],
    problems: Vec<String>,
}

impl Audience<'_> {
    fn tell(&mut self, event: Event<'_>) {
        let errors = self.reporters.iter_mut().filter_map(|reporter| reporter.report(event).err());
        self.problems.extend(errors.map(|error| format!("{error:#}")));
    }

    /// Each reporter sees the errors of those before it, so the console, which comes after the files, shows them.
    fn conclude(self, result: &mut RunResult) {
        for reporter in self.reporters {
            if let Err(error) = reporter.report(Event::RunFinished(result)) {
                result.problems.push(format!("{error:#}"));
            }
        }
    }
}
