//! Tests that are declared through the globals. They share their file's instance, and are found while they run:
//! a group's body runs only when its turn comes.

use std::sync::Arc;
use std::time::Instant;

use super::body::{Body, Child};
use super::filter::Matched;
use super::{MAX_DEPTH, Options, Program, Starting, too_deep};
use crate::host::{Lineage, Observed, Scene};
use crate::results::{Cause, Failure, HookKind, Kind, Mode, Node, Phase, Skip, Status};

/// A node of a library, which the traversal with fresh state is to run.
pub struct Handover {
    /// The ordinals of the declarations that lead to it.
    pub index: Vec<u32>,
    /// The positions among the results that lead to its stand-in.
    pub slot: Vec<usize>,
}

pub struct Outcome {
    pub root: Node,
    pub handovers: Vec<Handover>,
    /// What the top-level code declared, if nothing has run since.
    pub untouched: Option<Body>,
}

/// Runs the top-level code and then every test of the globals.
pub fn run(program: &mut dyn Program, options: &Options, starting: Starting<'_>) -> Outcome {
    let (node, matched) = (Node::new(Kind::Group, "", Status::Passed), options.filter.at_root());
    let current = Scope { node, lineage: Lineage::root(), matched, body: Body::default() };
    let (ancestors, handovers) = Default::default();
    let mut traversal =
        Traversal { program, options, starting, current, ancestors, handovers, is_lost: false, nodes_begun: 0 };

    let observed = traversal.program.start();
    traversal.take_in(observed);
    traversal.visit_contents();
    let Traversal { current: Scope { node: root, body, .. }, handovers, .. } = traversal;
    Outcome { root, handovers, untouched: is_all_isolated(&body).then_some(body) }
}

struct Traversal<'a> {
    program: &'a mut dyn Program,
    options: &'a Options,
    starting: Starting<'a>,
    current: Scope,
    /// From the root.
    ancestors: Vec<Scope>,
    handovers: Vec<Handover>,
    /// Once the instance is gone, nothing more runs.
    is_lost: bool,
    nodes_begun: usize,
}

/// A node while it is being visited.
struct Scope {
    node: Node,
    lineage: Arc<Lineage>,
    matched: Matched,
    body: Body,
}

impl Traversal<'_> {
    /// Runs the hooks and children of the current node, whose body has run.
    fn visit_contents(&mut self) {
        let is_set_up = self.current.node.status == Status::Passed && self.has_work();
        let own = [self.ancestors.len()];
        let lineage = Arc::clone(&self.current.lineage);
        if is_set_up {
            self.run_hooks(HookKind::BeforeAll, own, &lineage);
        }
        // Hooks may declare more children meanwhile.
        let mut ordinal = 0;
        while let Some(child) = self.current.body.children.get(ordinal).cloned() {
            let node = self.visit_child(&child, ordinal);
            self.current.node.children.extend(node);
            ordinal += 1;
        }
        if is_set_up {
            self.run_hooks(HookKind::AfterAll, own, &lineage);
        }
        let Scope { node, body, .. } = &mut self.current;
        node.children.extend(body.children.iter().skip(ordinal).map(|too_late| too_late.left_out(Status::NotRun)));
    }

    /// Hooks are spared where a filter or a focus leaves nothing to run, and where each test runs them for itself.
    fn has_work(&self) -> bool {
        let Scope { body, matched, .. } = &self.current;
        let runs_here = |Child { declared, .. }: &Child| {
            let matched = self.options.filter.below(*matched, declared.kind, &declared.name);
            !declared.is_isolated() && body.reason_to_skip(declared, matched, false).is_none()
        };
        matched.admits(Kind::Test) && !is_all_isolated(body) || body.children.iter().any(runs_here)
    }

    fn visit_child(&mut self, child: &Child, ordinal: usize) -> Option<Node> {
        let declared = &child.declared;
        let matched = self.options.filter.below(self.current.matched, declared.kind, &declared.name);
        let is_todo = declared.traits.mode == Mode::Todo && !declared.is_isolated();
        match self.current.body.reason_to_skip(declared, matched, false) {
            // As a skipped test, a todo would count among its siblings and shift their snapshots' keys.
            Some(Skip::Filtered) if is_todo => return None,
            Some(reason) => return Some(child.left_out(Status::Skipped(reason))),
            None if is_todo => return Some(child.left_out(Status::Todo)),
            None if self.is_stopped() => return Some(child.left_out(Status::NotRun)),
            None => {}
        }
        let lineage = self.current.lineage.child(declared.kind, &declared.name, ordinal);
        if declared.is_isolated() {
            let slot = self.ancestors.iter().chain([&self.current]).map(|scope| scope.node.children.len()).collect();
            self.handovers.push(Handover { index: lineage.index(), slot });
            return Some(child.node(Status::NotRun));
        }
        let owners = 0..=self.ancestors.len();
        if declared.kind == Kind::Test {
            self.run_hooks(HookKind::BeforeEach, owners.clone(), &lineage);
        }
        let node = if self.is_stopped() { child.node(Status::NotRun) } else { self.descend(child, &lineage, matched) };
        if declared.kind == Kind::Test {
            self.run_hooks(HookKind::AfterEach, owners.rev(), &lineage);
        }
        Some(node)
    }

    /// Makes a child the current node while it runs, with everything below it.
    fn descend(&mut self, child: &Child, lineage: &Arc<Lineage>, matched: Matched) -> Node {
        self.nodes_begun += 1;
        let scope =
            Scope { node: child.node(Status::Passed), lineage: Arc::clone(lineage), matched, body: child.body() };
        self.ancestors.push(std::mem::replace(&mut self.current, scope));
        if self.ancestors.len() > MAX_DEPTH {
            self.fail(too_deep().into());
        } else {
            self.run_current(child);
        }
        let parent = self.ancestors.pop().expect("it was pushed above");
        std::mem::replace(&mut self.current, parent).node
    }

    fn run_current(&mut self, Child { declared, .. }: &Child) {
        let is_test = declared.kind == Kind::Test;
        if is_test {
            (self.starting)(&declared.name);
            if self.program.live_blocks().is_some() {
                self.collect_garbage();
            }
        }
        let (started, blocks_before) = (Instant::now(), self.program.live_blocks().unwrap_or(0));

        let Scope { node, lineage, body, .. } = &mut self.current;
        let observed = declared.body.map(|callback| self.program.call(callback, Scene::body(lineage)));
        match body.absorb(node, observed.unwrap_or_default(), Phase::Body) {
            Some(failure) if declared.negated && failure.cause.is_throw() => {}
            Some(failure) => self.fail(failure),
            None if declared.negated => self.fail(declared.unexpected_pass()),
            None => {}
        }
        if !declared.negated {
            self.visit_contents();
        }

        self.current.node.duration = started.elapsed();
        if is_test {
            self.collect_garbage();
            self.current.node.heap_delta = self.program.live_blocks().unwrap_or(0) as i64 - blocks_before as i64;
        }
    }

    /// A failed hook fails the current node, whichever of the `owners`, given by depth, declared it.
    /// That ends the setting up, but never the cleaning up.
    fn run_hooks(&mut self, kind: HookKind, owners: impl IntoIterator<Item = usize>, subject: &Arc<Lineage>) {
        let sets_up = matches!(kind, HookKind::BeforeAll | HookKind::BeforeEach);
        let phase = Phase::Hook(kind);
        for depth in owners {
            let hooks: Vec<_> = self.ancestors.get(depth).unwrap_or(&self.current).body.hooks(kind).collect();
            for hook in hooks {
                if self.is_lost || sets_up && self.is_stopped() {
                    return;
                }
                let Scope { node, lineage, body, .. } = self.ancestors.get_mut(depth).unwrap_or(&mut self.current);
                let scene = Scene { owner: Arc::clone(lineage), phase, ..Scene::body(subject) };
                let mut observed = self.program.call(hook, scene);
                observed.snapshots.iter_mut().for_each(|snapshot| snapshot.nodes_begun = Some(self.nodes_begun));
                if let Some(failure) = body.absorb(node, observed, phase) {
                    self.fail(failure);
                }
            }
        }
    }

    fn collect_garbage(&mut self) {
        if !self.is_lost {
            let observed = self.program.collect_garbage();
            self.take_in(observed);
        }
    }

    fn take_in(&mut self, observed: Observed) {
        if let Some(failure) = self.current.body.absorb(&mut self.current.node, observed, Phase::Body) {
            self.fail(failure);
        }
    }

    fn is_stopped(&self) -> bool {
        self.is_lost || self.current.node.status == Status::Failed || self.options.bail.has_struck()
    }

    fn fail(&mut self, failure: Failure) {
        self.is_lost |= matches!(failure.cause, Cause::HarnessLost(_));
        self.current.node.fail(failure);
        self.options.bail.note_failure();
    }
}

fn is_all_isolated(body: &Body) -> bool {
    !body.children.is_empty() && body.children.iter().all(|child| child.declared.is_isolated())
}
