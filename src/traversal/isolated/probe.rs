//! Visits one node on fresh state, outside any plan, for a custom harness that goes its own way through the tree.

use serde::Deserialize;

use super::discovery::Discovery;
use super::runner::Runner;
use crate::plan::{NodeId, ROOT, Role};
use crate::results::{Node, Status};
use crate::traversal::{Filter, Open};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Probe {
    /// Find the node's children.
    Discover,
    /// Run it, if it is a test that is neither skipped nor todo.
    Run,
}

/// Returns the root, with the children of each node on the way to `index`, unless that leads nowhere.
pub fn probe(open: Open<'_>, probe: Probe, index: &[u32]) -> Option<Node> {
    let (mut runner, filter) = (Runner::new(open), Filter::default());
    let mut discovery = Discovery::new(&filter, &[]);
    discovery.tree[ROOT].inherited.is_fresh = true;
    discovery.begin(&runner.top_level().ok()?.body);

    let mut node = ROOT;
    for ordinal in index {
        explore(&mut discovery, &mut runner, node);
        node = discovery.tree.children(node).nth(*ordinal as usize)?;
    }
    match probe {
        Probe::Discover => explore(&mut discovery, &mut runner, node),
        Probe::Run if discovery.planner.outline.role(node) == Role::Target => {
            discovery.record(node, runner.run(&discovery.tree, node, false));
        }
        Probe::Run => discovery.tree[node].node.status = Status::NotRun,
    }
    Some(discovery.tree.take(ROOT))
}

fn explore(discovery: &mut Discovery<'_>, runner: &mut Runner<'_>, node: NodeId) {
    if discovery.tree[node].node.status == Status::NotRun {
        discovery.record(node, runner.explore(&discovery.tree, node));
    }
}
