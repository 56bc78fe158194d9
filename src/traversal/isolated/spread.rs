//! Runs a stage, on further instances too if it lasts long enough to pay for them.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::runner::{Ran, Runner};
use super::tree::Tree;
use crate::plan::{NodeId, ROOT, Stage};
use crate::sync::lock;
use crate::traversal::Context;

/// The least that a stage runs before another instance joins it.
const PATIENCE: Duration = Duration::from_millis(5);

/// Returns the results in no particular order.
pub fn run_stage(context: Context<'_>, runner: &mut Runner<'_>, tree: &Tree, stage: &Stage) -> Vec<(NodeId, Ran)> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let run = |runner: &mut Runner<'_>, test: NodeId| {
        let bail = &context.options.bail;
        if bail.has_struck() {
            return;
        }
        (context.starting)(&tree[test].node.name);
        let ran = runner.run(tree, test, context.options.detect_leaks);
        if !ran.0.is_ok() {
            bail.note_failure();
        }
        lock(&results).push((test, ran));
    };
    let work = |runner: &mut Runner<'_>| {
        while let Some(test) = stage.anywhere.get(next.fetch_add(1, Ordering::Relaxed)) {
            run(runner, *test);
        }
    };
    // A helper that cannot start, or whose top-level code goes differently, leaves the tests to the others.
    let help = || {
        let mut runner = Runner::new(context.open);
        if runner.top_level().is_ok_and(|top| tree.has_children_of(ROOT, &top.body)) {
            work(&mut runner);
        }
    };
    let can_share = context.width().get() > 1 && stage.in_band.len() + stage.anywhere.len() > 1;
    let has_work = || can_share && next.load(Ordering::Relaxed) < stage.anywhere.len();
    context.options.cores.with_helpers(PATIENCE + runner.start_cost * 2, &has_work, &help, || {
        stage.in_band.iter().for_each(|test| run(runner, *test));
        work(runner);
    });
    std::mem::take(&mut lock(&results))
}
