//! One run, from settings to verdict.

mod agenda;
mod audience;
mod executor;
mod file;
mod history;
mod schedule;
mod spec;

use std::io::{self, Write};
use std::time::{Instant, SystemTime};

pub(crate) use self::agenda::Agenda;
use self::audience::Audience;
pub(crate) use self::executor::Executor;
pub(crate) use self::file::FileRunner;
pub(crate) use self::history::History;
pub(crate) use self::spec::LoadedSpec;
use crate::compile::{Compiler, Workers};
use crate::report::Reporter;
use crate::results::{Event, FileResult, RunResult, Tally};
use crate::settings::Settings;
use crate::snapshot;

/// Runs the specs that `settings` select, and tells `reporters` as it goes.
///
/// An error means that the run could not start. Whatever goes wrong after that is in the result.
pub fn run(settings: &Settings, workers: &Workers, reporters: &mut [Box<dyn Reporter>]) -> anyhow::Result<RunResult> {
    let project = &settings.project;
    let mut history = History::load(project);
    let agenda = Agenda::new(settings, settings.selection.find(&project.root)?, &history);
    let executor = Executor::open(settings)?;
    let compiler = Compiler::new(workers, &project.cache, &executor.compile_options(settings));
    let runner = FileRunner { settings, compiler: &compiler, executor: &executor };
    execute(&runner, &agenda, &mut history, reporters)
}

/// Like [`run`], for a caller that chooses the specs itself and keeps its harness from one run to the next.
pub(crate) fn execute(
    runner: &FileRunner<'_>,
    agenda: &Agenda,
    history: &mut History,
    reporters: &mut [Box<dyn Reporter>],
) -> anyhow::Result<RunResult> {
    let (started, clock) = (SystemTime::now(), Instant::now());
    let FileRunner { settings, compiler, executor } = *runner;
    let schedule = schedule::Schedule::new(runner, &agenda.jobs)?;
    if agenda.lacks_failures {
        let _ = writeln!(io::stderr(), "No failures are recorded, so all specs run.");
    }

    let mut audience = Audience::new(reporters);
    audience.tell(Event::RunStarted { files: agenda.jobs.len() });
    let files = schedule.run(|event| audience.tell(event))?;
    history.record(settings, &files);

    let mut problems = audience.take_problems();
    problems.extend(snapshot::clashes(&files));
    let is_filtered = !settings.traversal.filter.is_empty();
    if !agenda.is_partial && !settings.pass_with_no_tests && (settings.run_tests || files.is_empty()) {
        problems.extend(nothing_ran(&files, is_filtered));
    }
    let mut result = RunResult {
        shuffle: settings.traversal.shuffle,
        files,
        harness: executor.name().to_owned(),
        problems,
        shard: agenda.shard.clone(),
        coverage: None,
        started,
        duration: clock.elapsed(),
    };
    if let Some(coverage) = &settings.coverage {
        coverage.gather(&mut result, settings, &compiler.surveyor());
        if !agenda.is_partial {
            coverage.thresholds.enforce(&mut result);
        }
    }
    audience.conclude(&mut result);
    Ok(result)
}

/// Tells `reporters` of a run that took place elsewhere, and adds their errors to it.
pub(crate) fn replay(result: &mut RunResult, reporters: &mut [Box<dyn Reporter>]) {
    let mut audience = Audience::new(reporters);
    audience.tell(Event::RunStarted { files: result.files.len() });
    result.files.iter().for_each(|file| audience.tell(Event::FileFinished(file)));
    result.problems.extend(audience.take_problems());
    audience.conclude(result);
}

/// The problem with a run in which no test ran and nothing else went wrong.
pub(crate) fn nothing_ran(files: &[FileResult], is_filtered: bool) -> Option<String> {
    let problem = if files.is_empty() {
        "no spec files were found"
    } else if Tally::of(files).ran() > 0 || !files.iter().all(FileResult::is_ok) {
        return None;
    } else if is_filtered {
        "no tests ran: none matches the filter"
    } else {
        "no tests ran"
    };
    Some(format!("{problem} (--pass-with-no-tests allows that)"))
}
