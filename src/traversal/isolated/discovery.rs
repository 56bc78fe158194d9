//! Grows the tree from what bodies declare, and tells the planner about each node.

use std::collections::HashSet;

use super::runner::{Ran, Runner};
use super::tree::{Entry, Inherited, Tree};
use crate::host::{Declared, MAX_DECLARATIONS};
use crate::plan::{NodeId, Planner, ROOT, Role};
use crate::results::{Amendment, Cause, Kind, Mode, Node, Skip, Status};
use crate::traversal::body::{Body, Child};
use crate::traversal::shared::Handover;
use crate::traversal::{Filter, MAX_DEPTH, focus, too_deep};

pub struct Discovery<'a> {
    pub tree: Tree,
    pub planner: Planner,
    pub warnings: Vec<String>,
    /// Whether the body of every suite has returned.
    pub is_ok: bool,
    filter: &'a Filter,
    /// The indexes of the nodes that were handed over, and of their ancestors.
    wanted: HashSet<&'a [u32]>,
    /// Nodes that are no targets, but whose bodies have yet to show their children. The next one is last.
    unexplored: Vec<NodeId>,
}

/// What becomes of a node that has been found.
enum Fate {
    Run,
    Explore,
    LeaveOut(Status),
}

impl<'a> Discovery<'a> {
    pub fn new(filter: &'a Filter, handovers: &'a [Handover]) -> Self {
        let prefixes = |handover: &'a Handover| (1..=handover.index.len()).map(|length| &handover.index[..length]);
        Self {
            tree: Tree::new(filter.at_root()),
            planner: Planner::default(),
            warnings: Vec::new(),
            is_ok: true,
            filter,
            wanted: handovers.iter().flat_map(prefixes).collect(),
            unexplored: Vec::new(),
        }
    }

    pub fn begin(&mut self, top_level: &Body) {
        self.tree[ROOT].node.status = Status::Passed;
        self.add_children(ROOT, top_level);
    }

    /// Runs bodies until every target that can be known without running a test is.
    pub fn explore(&mut self, runner: &mut Runner<'_>) {
        while let Some(id) = self.unexplored.pop() {
            let (mut node, body) = runner.explore(&self.tree, id);
            if node.status == Status::Failed {
                self.is_ok &= node.kind == Kind::Test;
            } else if node.traits.mode == Mode::Todo {
                (node.status, node.snapshots) = (Status::Todo, Vec::new());
            }
            self.record(id, (node, body));
        }
    }

    /// Takes in the first run of a node's body, and returns the node's status.
    pub fn record(&mut self, id: NodeId, (node, body): Ran) -> &Status {
        let found = &mut self.tree[id].node;
        let Node { status, failures, output, snapshots, steps, duration, .. } = node;
        (found.status, found.failures, found.output) = (status, failures, output);
        (found.snapshots, found.steps, found.duration) = (snapshots, steps, duration);
        self.add_children(id, &body);
        &self.tree[id].node.status
    }

    fn add_children(&mut self, parent: NodeId, body: &Body) {
        body.amendments.iter().for_each(|(id, amendment)| self.amend(parent, *id, *amendment));
        let (first, explored) = (self.tree.node_count(), self.unexplored.len());
        if first + body.children.len() > MAX_DECLARATIONS as usize {
            let reason = format!("a file may declare at most {MAX_DECLARATIONS} tests and groups");
            return self.tree[parent].node.fail(Cause::Misuse(reason));
        }
        if !body.children.is_empty() && self.planner.outline.node_index(parent).len() >= MAX_DEPTH {
            return self.tree[parent].node.fail(too_deep());
        }
        for (ordinal, child) in body.children.iter().enumerate() {
            self.add_child(parent, body, child, ordinal);
        }
        self.tree[parent].children = Some(first..self.tree.node_count());
        self.unexplored[explored..].reverse();
    }

    fn add_child(&mut self, parent: NodeId, body: &Body, child: &Child, ordinal: usize) {
        let (declared, above) = (&child.declared, self.tree[parent].inherited);
        let lineage = self.tree[parent].lineage.child(declared.kind, &declared.name, ordinal);
        let inherited = Inherited {
            matched: self.filter.below(above.matched, declared.kind, &declared.name),
            is_fresh: above.is_fresh || declared.is_isolated(),
            only: above.only || declared.only_below,
            negated: above.negated || declared.negated_below,
        };
        let skip = body.reason_to_skip(declared, inherited.matched, above.only);
        let skip = skip.or((above.is_fresh && focus::leaves_out(None, body, declared)).then_some(Skip::Unfocused));
        let fate = match skip {
            Some(reason) => Fate::LeaveOut(Status::Skipped(reason)),
            None if !above.is_fresh && !self.wanted.contains(&lineage.index()[..]) => Fate::LeaveOut(Status::NotRun),
            None if !inherited.is_fresh => Fate::Explore,
            None => fate(&self.tree[parent].node, declared),
        };
        let role = match (&fate, skip) {
            (Fate::Run, _) => Role::Target,
            (_, Some(Skip::Filtered)) if declared.traits.mode == Mode::Normal => Role::Waived,
            _ => Role::Idle,
        };
        let id = self.planner.outline.add(parent, role, declared.traits.clone());
        if role == Role::Target && declared.traits.depends_on.contains(&0) {
            self.warnings.push(format!(
                "\"{}\" depends on a null handle, which is ignored. \
                 A handle that is set in the body of another suite is null here, since that body has not run",
                lineage.full_name()
            ));
        }
        self.unexplored.extend(matches!(fate, Fate::Explore).then_some(id));

        let mut node =
            if let Fate::LeaveOut(status) = fate { child.left_out(status) } else { child.node(Status::NotRun) };
        node.negated |= above.negated && declared.kind == Kind::Test;
        node.traits.only |= above.only;
        let function = declared.body.map(|body| body.function);
        self.tree.push(Entry { parent, lineage, function, children: None, inherited, node });
    }

    /// Changes a node that the body of `from` did not declare: `from` itself, or one that it has a handle on.
    fn amend(&mut self, from: NodeId, id: u32, amendment: Amendment) {
        let Some(node) = (if id == 0 { Some(from) } else { self.planner.outline.find(from, id) }) else { return };
        if matches!(amendment, Amendment::DependsOn(_)) && self.planner.is_planned(node) {
            let name = self.tree[node].lineage.full_name();
            self.warnings.push(format!("\"{name}\" was given a prerequisite while tests ran, which is too late"));
        } else {
            self.planner.outline.traits_mut(node).amend(amendment);
            self.tree[node].node.traits.amend(amendment);
        }
    }
}

/// For a node with fresh state that neither it nor the user has left out.
fn fate(parent: &Node, declared: &Declared) -> Fate {
    let is_target = |kind, mode| kind == Kind::Test && mode == Mode::Normal;
    match (&parent.status, is_target(declared.kind, declared.traits.mode)) {
        (Status::Skipped(reason), _) => Fate::LeaveOut(Status::Skipped(*reason)),
        // The planner blocks it.
        (Status::Failed, true) if is_target(parent.kind, parent.traits.mode) => Fate::Run,
        (_, false) if declared.traits.mode == Mode::Todo && declared.body.is_none() => Fate::LeaveOut(Status::Todo),
        (Status::Failed, _) => Fate::LeaveOut(Status::NotRun),
        (_, true) => Fate::Run,
        (_, false) => Fate::Explore,
    }
}
