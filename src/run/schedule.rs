//! Keeps the cores busy: specs run while others still compile, and results come out in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::file::{Built, FileRunner};
use crate::harness::wasmtime::THREAD_STACK;
use crate::results::{Event, FileResult};

/// A worker takes about a second to warm up, with a second core busy optimising it. These are the queue lengths that
/// pay for one more: while it has two cores to itself, and when it has not.
const SPECS_FOR_A_FREE_WORKER: usize = 6;
const SPECS_FOR_A_CROWDED_WORKER: usize = 60;

/// The specs of a run by their index, sorted into those that must be compiled and those that can run at once.
pub struct Plan<'a> {
    runner: &'a FileRunner<'a>,
    specs: &'a [String],
    stale: Vec<usize>,
    ready: Vec<usize>,
}

enum Progress {
    TestStarted(usize, String),
    FileFinished(usize, Box<FileResult>),
}

impl<'a> Plan<'a> {
    pub fn new(runner: &'a FileRunner<'a>, specs: &'a [String]) -> anyhow::Result<Self> {
        let (stale, ready): (Vec<_>, _) = (0..specs.len()).partition(|index| runner.must_compile(&specs[*index]));
        if !stale.is_empty() {
            runner.compiler.workers().warm_up()?;
        }
        Ok(Self { runner, specs, stale, ready })
    }

    pub fn run(self, tell: impl FnMut(Event<'_>)) -> io::Result<Vec<FileResult>> {
        let Self { runner, specs, .. } = self;
        let jobs = runner.settings.jobs;
        let workers = worker_count(self.stale.len(), jobs);
        let (to_compile, stale) = unbounded();
        let (to_run, runnable) = unbounded::<(usize, Option<Built>)>();
        let (to_report, progress) = unbounded();
        self.stale.into_iter().for_each(|index| send(&to_compile, index));
        self.ready.into_iter().for_each(|index| send(&to_run, (index, None)));
        drop(to_compile);

        thread::scope(|scope| {
            for _ in 0..workers {
                let (stale, to_run) = (stale.clone(), to_run.clone());
                thread::Builder::new().spawn_scoped(scope, move || {
                    for index in stale {
                        send(&to_run, (index, Some(runner.build(&specs[index]))));
                    }
                })?;
            }
            for _ in 0..jobs.get().min(specs.len()) {
                let (runnable, to_report) = (runnable.clone(), to_report.clone());
                thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, move || {
                    for (index, built) in runnable {
                        let spec = &specs[index];
                        let starting = |name: &str| send(&to_report, Progress::TestStarted(index, name.to_owned()));
                        let result = runner.run(spec, built.unwrap_or_else(|| runner.build(spec)), &starting);
                        send(&to_report, Progress::FileFinished(index, Box::new(result)));
                    }
                })?;
            }
            drop((to_run, to_report));
            Ok(in_order(specs, progress, tell))
        })
    }
}

fn in_order(specs: &[String], progress: Receiver<Progress>, mut tell: impl FnMut(Event<'_>)) -> Vec<FileResult> {
    let mut files = Vec::with_capacity(specs.len());
    let mut early = BTreeMap::new();
    for step in progress {
        match step {
            Progress::TestStarted(index, name) => tell(Event::TestStarted { file: &specs[index], name: &name }),
            Progress::FileFinished(index, file) => _ = early.insert(index, *file),
        }
        while let Some(file) = early.remove(&files.len()) {
            tell(Event::FileFinished(&file));
            files.push(file);
        }
    }
    files
}

fn worker_count(stale: usize, jobs: NonZeroUsize) -> usize {
    let free = (stale / SPECS_FOR_A_FREE_WORKER).min(jobs.get() / 2);
    let crowded = (stale / SPECS_FOR_A_CROWDED_WORKER).min(jobs.get());
    free.max(crowded).max(1).min(stale)
}

/// Every receiver outlives its senders, unless a thread has panicked, which the scope passes on.
fn send<T>(sender: &Sender<T>, message: T) {
    let _ = sender.send(message);
}
