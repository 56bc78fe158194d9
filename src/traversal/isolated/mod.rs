//! Tests that get fresh state. Each starts from what the top-level code and the bodies of its ancestors leave behind.
//! Those states are saved and restored, so no body is declared over again for each test.

mod attempt;
mod discovery;
mod footing;
mod probe;
mod runner;
mod spread;
mod tree;

use std::time::Duration;

use self::discovery::Discovery;
pub use self::probe::{Probe, probe};
use self::runner::Runner;
use self::tree::Tree;
use super::body::Body;
use super::shared::Handover;
use super::{Context, Program, Traversed};
use crate::plan::{NodeId, Obstacle, Outline, Verdict};
use crate::results::{Failure, Issue, Node, Status};
use crate::seed::rng_for;

/// An instance in which only the top-level code has run, with what that declared and how long it all took.
pub type Untouched<'a> = (Box<dyn Program + 'a>, Body, Duration);

/// Runs the nodes that were handed over, and puts their results in the place of their stand-ins.
pub(super) fn run<'a>(
    context: Context<'a>,
    untouched: Option<Untouched<'a>>,
    handovers: &[Handover],
    file: &mut Traversed,
) {
    let mut runner = Runner::new(context.open);
    if let Some((program, body, start_cost)) = untouched {
        runner.adopt(program, body, start_cost);
    }
    let mut discovery = Discovery::new(&context.options.filter, handovers);
    match runner.top_level() {
        Ok(top_level) => discovery.begin(&top_level.body),
        Err(failure) => return file.root.fail(*failure),
    }
    run_stages(context, &mut runner, &mut discovery);

    let Discovery { mut tree, planner, warnings, is_ok, .. } = discovery;
    for (test, obstacle) in planner.blocked() {
        tree[test].node.status = Status::Blocked(why_blocked(&tree, &planner.outline, test, obstacle));
    }
    let planning = planner.conclude(context.width(), is_ok);
    file.warnings.extend(warnings.into_iter().chain(planning.plan_issues.iter().filter_map(Issue::warning)));
    file.planning = Some(planning);

    let recorded = file.root.nodes().flat_map(|node| &node.snapshots);
    let mut snapshots = recorded.map(|snapshot| snapshot.order + 1).max().unwrap_or(0);
    for Handover { index, slot } in handovers {
        let stand_in = file.root.descendant(slot);
        match tree.at(index).filter(|found| tree[*found].inherited.is_fresh) {
            Some(found) => *stand_in = tree.take(found),
            None => stand_in.fail(why_unreached(&tree, index)),
        }
        number_snapshots(stand_in, &mut snapshots);
    }
}

fn run_stages(context: Context<'_>, runner: &mut Runner<'_>, discovery: &mut Discovery<'_>) {
    let bail = &context.options.bail;
    while !bail.has_struck() {
        discovery.explore(runner);
        if !discovery.is_ok {
            bail.note_failure();
        }
        let Some(mut stage) = discovery.planner.next_stage() else { return };
        // In the order of the tree, neighbours start from the same saved state.
        let outline = &discovery.planner.outline;
        stage.in_band.sort_by_key(|test| outline.node_index(*test));
        stage.anywhere.sort_by_key(|test| outline.node_index(*test));
        if let Some(seed) = context.options.shuffle {
            rng_for(seed, "stage").shuffle(&mut stage.anywhere);
        }
        let mut results = spread::run_stage(context, runner, &discovery.tree, &stage);
        results.sort_by_key(|(test, _)| outline.node_index(*test));

        for (test, ran) in results {
            let will_fail = context.options.snapshots.as_ref().is_some_and(|snapshots| snapshots.fails(&ran.0));
            let verdict = match discovery.record(test, ran) {
                Status::Passed if will_fail => Verdict::Failed,
                Status::Passed => Verdict::Passed,
                Status::Skipped(_) | Status::Todo => Verdict::SetAside,
                Status::Failed | Status::NotRun | Status::Blocked(_) => Verdict::Failed,
            };
            discovery.planner.finish(test, verdict);
        }
    }
}

fn why_blocked(tree: &Tree, outline: &Outline, test: NodeId, obstacle: Obstacle) -> String {
    let Issue { issue_label: label, dependency_identity_key: key, .. } = obstacle.issue(outline, test);
    let name = |node: NodeId| tree[node].lineage.full_name();
    match (obstacle, obstacle.failed_test()) {
        (_, Some(failed)) => format!("{label} ({key}): \"{}\" failed", name(failed)),
        (Obstacle::Missing(id), _) => match outline.find(test, id) {
            Some(idle) => format!("{label} ({key}): \"{}\" did not run as a test", name(idle)),
            None => format!("{label} ({key}): it is not a sibling of this test or of an ancestor"),
        },
        _ => label,
    }
}

/// A node of the globals on the way to it failed on fresh state, or did not declare it there.
fn why_unreached(tree: &Tree, index: &[u32]) -> Failure {
    let mut ancestors = (0..index.len()).filter_map(|depth| tree.at(&index[..depth]));
    ancestors.find_map(|ancestor| tree[ancestor].node.failures.first().cloned()).unwrap_or_else(|| *runner::unsteady())
}

/// Each instance counts snapshots for itself. Counted in the order of the tree, they are the same on any number.
fn number_snapshots(node: &mut Node, next: &mut u32) {
    for snapshot in &mut node.snapshots {
        (snapshot.order, *next) = (*next, *next + 1);
    }
    node.children.iter_mut().for_each(|child| number_snapshots(child, next));
}
