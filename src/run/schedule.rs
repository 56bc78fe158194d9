//! Keeps the cores busy: specs run while others still compile, and results come out in order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::agenda::Job;
use super::file::{Built, FileRunner};
use crate::harness::THREAD_STACK;
use crate::results::{Event, FileResult, Origin};
use crate::traversal::Bail;

/// A worker takes about half a second to warm up, with a second core busy optimising it. These are the queue lengths
/// that pay for each one: while it has two cores to itself, when it has not, and when it has not and one is warm already.
const SPECS_FOR_A_FREE_WORKER: usize = 4;
const SPECS_FOR_A_CROWDED_WORKER: usize = 6;
const SPECS_FOR_A_LATE_WORKER: usize = 30;

/// The specs of a run by their index, sorted into those that must be compiled and those that can run at once.
pub struct Schedule<'a> {
    runner: &'a FileRunner<'a>,
    jobs: &'a [Job],
    stale: Vec<usize>,
    ready: Vec<usize>,
    bail: Bail,
}

/// A spec's index, with its build unless that is still to be taken from the cache.
type Runnable = (usize, Option<Built>);

enum Progress {
    TestStarted(usize, String),
    FileFinished(usize, Box<FileResult>),
}

impl<'a> Schedule<'a> {
    pub fn new(runner: &'a FileRunner<'a>, jobs: &'a [Job]) -> anyhow::Result<Self> {
        let mut order: Vec<_> = (0..jobs.len()).collect();
        if !runner.settings.in_turn {
            order.sort_by_key(|index| Reverse(jobs[*index].priority));
        }
        let (stale, ready): (Vec<_>, _) = order.into_iter().partition(|index| runner.must_compile(&jobs[*index].spec));
        if !stale.is_empty() {
            runner.compiler.workers().warm_up()?;
        }
        Ok(Self { runner, jobs, stale, ready, bail: Bail::new(runner.settings.bail) })
    }

    pub fn run(self, tell: impl FnMut(Event<'_>)) -> io::Result<Vec<FileResult>> {
        let settings = self.runner.settings;
        let compilers = worker_count(self.stale.len(), settings.jobs, self.runner.compiler.workers().has_a_warm_one());
        let runners = if settings.in_turn { 1 } else { settings.jobs.get().min(self.jobs.len()) };
        let (to_compile, stale) = unbounded();
        let (to_run, runnable) = unbounded();
        let (to_report, progress) = unbounded();
        self.stale.iter().for_each(|index| send(&to_compile, *index));
        self.ready.iter().for_each(|index| send(&to_run, (*index, None)));
        drop(to_compile);

        let this = &self;
        thread::scope(|scope| {
            for _ in 0..compilers {
                let (stale, to_run) = (stale.clone(), to_run.clone());
                thread::Builder::new().spawn_scoped(scope, move || this.compile_specs(stale, &to_run))?;
            }
            for _ in 0..runners {
                let (runnable, to_report) = (runnable.clone(), to_report.clone());
                let thread = thread::Builder::new().stack_size(THREAD_STACK);
                thread.spawn_scoped(scope, move || this.run_specs(runnable, &to_report))?;
            }
            drop((to_run, to_report));
            Ok(in_order(self.jobs, progress, tell))
        })
    }

    fn compile_specs(&self, stale: Receiver<usize>, to_run: &Sender<Runnable>) {
        for index in stale {
            let built = (!self.bail.has_struck()).then(|| self.runner.build(&self.jobs[index].spec));
            send(to_run, (index, built));
        }
    }

    fn run_specs(&self, runnable: Receiver<Runnable>, to_report: &Sender<Progress>) {
        let Self { runner, jobs, bail, .. } = self;
        let mut queue = Queue::new();
        let release =
            |(index, built)| if runner.settings.in_turn { queue.add(index, built) } else { vec![(index, built)] };
        for (index, built) in runnable.into_iter().flat_map(release) {
            let job = &jobs[index];
            let starting = |name: &str| send(to_report, Progress::TestStarted(index, name.to_owned()));
            let result = if bail.has_struck() {
                FileResult::new(&job.spec, Origin::Compiled)
            } else {
                runner.run(job, built.unwrap_or_else(|| runner.build(&job.spec)), bail, &starting)
            };
            if !result.is_ok() {
                bail.note_failure();
            }
            send(to_report, Progress::FileFinished(index, Box::new(result)));
        }
    }
}

/// Holds back what arrives before its turn.
struct Queue<T> {
    next: usize,
    early: BTreeMap<usize, T>,
}

impl<T> Queue<T> {
    fn new() -> Self {
        Self { next: 0, early: BTreeMap::new() }
    }

    /// Returns all whose turn has now come.
    fn add(&mut self, index: usize, item: T) -> Vec<(usize, T)> {
        self.early.insert(index, item);
        let due: Vec<_> = (self.next..).map_while(|index| self.early.remove_entry(&index)).collect();
        self.next += due.len();
        due
    }
}

fn in_order(jobs: &[Job], progress: Receiver<Progress>, mut tell: impl FnMut(Event<'_>)) -> Vec<FileResult> {
    let mut files = Vec::with_capacity(jobs.len());
    let mut queue = Queue::new();
    for step in progress {
        match step {
            Progress::TestStarted(index, name) => tell(Event::TestStarted { file: &jobs[index].spec, name: &name }),
            Progress::FileFinished(index, file) => {
                for (_, file) in queue.add(index, *file) {
                    tell(Event::FileFinished(&file));
                    files.push(file);
                }
            }
        }
    }
    files
}

fn worker_count(stale: usize, jobs: NonZeroUsize, one_is_warm: bool) -> usize {
    let wanted = if one_is_warm {
        stale / SPECS_FOR_A_LATE_WORKER
    } else {
        (stale / SPECS_FOR_A_FREE_WORKER).min(jobs.get() / 2).max(stale / SPECS_FOR_A_CROWDED_WORKER)
    };
    wanted.clamp(1, jobs.get()).min(stale)
}

/// Every receiver outlives its senders, unless a thread has panicked, which the scope passes on.
fn send<T>(sender: &Sender<T>, message: T) {
    let _ = sender.send(message);
}
