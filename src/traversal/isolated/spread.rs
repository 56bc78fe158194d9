//! Runs a stage. Further instances join in one by one, each only when the stage has lasted long enough to pay for it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Scope};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::Context;
use super::runner::{Ran, Runner};
use super::tree::Tree;
use crate::harness::wasmtime::THREAD_STACK;
use crate::plan::{NodeId, ROOT, Stage};
use crate::process::lock;

/// The least that a stage runs before another instance joins it.
const PATIENCE: Duration = Duration::from_millis(5);

/// Returns the results in no particular order.
pub fn run_stage(context: Context<'_>, runner: &mut Runner<'_>, tree: &Tree, stage: &Stage) -> Vec<(NodeId, Ran)> {
    let (working, done) = bounded::<()>(0);
    let crew = Crew {
        context,
        tree,
        queue: &stage.anywhere,
        next: AtomicUsize::new(0),
        results: Mutex::default(),
        patience: PATIENCE + runner.start_cost * 2,
        done,
    };
    thread::scope(|scope| {
        if context.width().get() > 1 && stage.in_band.len() + stage.anywhere.len() > 1 {
            crew.recruit(scope);
        }
        stage.in_band.iter().for_each(|test| crew.run(runner, *test));
        crew.work(runner);
        drop(working);
    });
    std::mem::take(&mut lock(&crew.results))
}

struct Crew<'a, 'b> {
    context: Context<'a>,
    tree: &'b Tree,
    queue: &'b [NodeId],
    next: AtomicUsize,
    results: Mutex<Vec<(NodeId, Ran)>>,
    patience: Duration,
    /// Disconnects when the file's own thread has run out of tests.
    done: Receiver<()>,
}

impl Crew<'_, '_> {
    fn run(&self, runner: &mut Runner<'_>, test: NodeId) {
        let bail = &self.context.options.bail;
        if bail.has_struck() {
            return;
        }
        (self.context.starting)(&self.tree[test].node.name);
        let ran = runner.run(self.tree, test);
        if !ran.0.is_ok() {
            bail.note_failure();
        }
        lock(&self.results).push((test, ran));
    }

    fn work(&self, runner: &mut Runner<'_>) {
        while let Some(test) = self.queue.get(self.next.fetch_add(1, Ordering::Relaxed)) {
            self.run(runner, *test);
        }
    }

    fn has_work(&self) -> bool {
        self.next.load(Ordering::Relaxed) < self.queue.len()
    }

    /// A helper that cannot start, or whose top-level code goes differently, leaves the tests to the others.
    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _ = thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, move || {
            while self.done.recv_timeout(self.patience) == Err(RecvTimeoutError::Timeout) && self.has_work() {
                let Some(_core) = self.context.options.cores.try_take() else { continue };
                self.recruit(scope);
                let mut runner = Runner::new(self.context.open);
                if runner.top_level().is_ok_and(|top| self.tree.has_children_of(ROOT, &top.body)) {
                    self.work(&mut runner);
                }
                return;
            }
        });
    }
}
