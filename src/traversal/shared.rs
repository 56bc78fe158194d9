//! Tests that are declared through the globals. They share their file's instance, and are found while they run:
//! a group's body runs only when its turn comes.

use std::collections::VecDeque;
use std::time::Instant;

use super::filter::Matched;
use super::{MAX_DEPTH, Options, Program};
use crate::host::{Callback, Declaration, Declared, Observed};
use crate::results::{Cause, Failure, HookKind, Kind, Node, Phase, Skip, Status};

pub struct Traversal<'a> {
    program: &'a mut dyn Program,
    options: &'a Options,
    starting: &'a (dyn Fn(&str) + Sync),
    /// The ancestors of the node that is being visited, from the root.
    ancestors: Vec<Scope>,
    /// Once the instance is gone, nothing more runs.
    is_lost: bool,
    nodes_begun: usize,
}

/// A node while it is being visited.
struct Scope {
    node: Node,
    matched: Matched,
    hooks: Vec<(HookKind, Callback)>,
    /// Its children that have not had their turn.
    waiting: VecDeque<Declared>,
}

impl Scope {
    fn new(node: Node, matched: Matched) -> Self {
        Self { node, matched, hooks: Vec::new(), waiting: VecDeque::new() }
    }

    fn hooks(&self, kind: HookKind) -> Vec<Callback> {
        self.hooks.iter().filter(|(its_kind, _)| *its_kind == kind).map(|(_, hook)| *hook).collect()
    }

    /// Takes in what one of its callbacks did, and returns how that failed.
    fn absorb(&mut self, observed: Observed, phase: Phase) -> Option<Failure> {
        for declaration in observed.declarations {
            match declaration {
                Declaration::Node(child) => self.waiting.push_back(child),
                Declaration::Hook(kind, hook) => self.hooks.push((kind, hook)),
            }
        }
        self.node.output.extend(observed.output);
        for mut snapshot in observed.snapshots {
            snapshot.phase = phase;
            self.node.snapshots.push(snapshot);
        }
        observed.failure.map(|failure| Failure { phase, ..failure })
    }
}

impl<'a> Traversal<'a> {
    pub fn new(program: &'a mut dyn Program, options: &'a Options, starting: &'a (dyn Fn(&str) + Sync)) -> Self {
        Self { program, options, starting, ancestors: Vec::new(), is_lost: false, nodes_begun: 0 }
    }

    pub fn run(mut self) -> Node {
        let started = Instant::now();
        let mut root = Scope::new(Node::new(Kind::Group, "", Status::Passed), self.options.filter.at_root());
        let observed = self.program.start();
        if let Some(failure) = root.absorb(observed, Phase::Body) {
            self.fail(&mut root, failure);
        }
        self.visit_contents(&mut root);
        Node { duration: started.elapsed(), ..root.node }
    }

    /// Runs a node whose turn has come, with everything below it.
    fn visit(&mut self, declared: Declared, body: Callback, matched: Matched) -> Node {
        self.nodes_begun += 1;
        let is_test = declared.kind == Kind::Test;
        let mut scope = Scope::new(node_for(&declared, Status::Passed), matched);
        if self.ancestors.len() > MAX_DEPTH {
            scope.node.fail(Cause::Misuse(format!("tests and groups may nest at most {MAX_DEPTH} deep")));
            return scope.node;
        }
        if is_test {
            (self.starting)(&declared.name);
            if self.program.live_blocks().is_some() {
                self.collect_garbage(&mut scope);
            }
        }
        let (started, blocks_before) = (Instant::now(), self.program.live_blocks().unwrap_or(0));

        let observed = self.program.call(body);
        match scope.absorb(observed, Phase::Body) {
            Some(failure) if declared.negated && failure.cause.is_throw() => scope.waiting.clear(),
            Some(failure) => self.fail(&mut scope, failure),
            None if declared.negated => {
                self.fail(&mut scope, Failure { message: declared.message, ..Cause::UnexpectedPass.into() });
            }
            None => {}
        }
        if !declared.negated {
            self.visit_contents(&mut scope);
        }

        scope.node.duration = started.elapsed();
        if is_test {
            self.collect_garbage(&mut scope);
            scope.node.heap_delta = self.program.live_blocks().unwrap_or(0) as i64 - blocks_before as i64;
        }
        scope.node
    }

    /// Runs the hooks and children of a node whose body has run.
    fn visit_contents(&mut self, scope: &mut Scope) {
        let is_set_up = scope.node.status == Status::Passed && self.has_work(scope);
        if is_set_up {
            self.run_own_hooks(scope, HookKind::BeforeAll);
        }
        self.visit_children(scope);
        if is_set_up {
            self.run_own_hooks(scope, HookKind::AfterAll);
        }
        let too_late = scope.waiting.drain(..).map(|child| node_for(&child, Status::NotRun));
        scope.node.children.extend(too_late);
    }

    /// A filter also spares the hooks of a group in which it leaves nothing to run.
    fn has_work(&self, scope: &Scope) -> bool {
        let filter = &self.options.filter;
        let is_admitted = |child: &Declared| filter.below(scope.matched, child.kind, &child.name).admits(child.kind);
        scope.matched.admits(Kind::Test) || scope.waiting.iter().any(is_admitted)
    }

    fn visit_children(&mut self, scope: &mut Scope) {
        while let Some(child) = scope.waiting.pop_front() {
            let matched = self.options.filter.below(scope.matched, child.kind, &child.name);
            let node = match child.body {
                // As a skipped test, a todo would count among its siblings and shift their snapshots' keys.
                None if !matched.admits(child.kind) => continue,
                _ if !matched.admits(child.kind) => node_for(&child, Status::Skipped(Skip::Filtered)),
                None => node_for(&child, Status::Todo),
                Some(_) if self.is_stopped(scope) => node_for(&child, Status::NotRun),
                Some(body) if child.kind == Kind::Group => self.below(scope, |this| this.visit(child, body, matched)),
                Some(body) => self.visit_test(scope, child, body, matched),
            };
            scope.node.children.push(node);
        }
    }

    fn visit_test(&mut self, parent: &mut Scope, test: Declared, body: Callback, matched: Matched) -> Node {
        self.run_inherited_hooks(parent, HookKind::BeforeEach);
        let node = if self.is_stopped(parent) {
            node_for(&test, Status::NotRun)
        } else {
            self.below(parent, |this| this.visit(test, body, matched))
        };
        self.run_inherited_hooks(parent, HookKind::AfterEach);
        node
    }

    /// Makes `scope` the nearest ancestor for the time of `action`.
    fn below<T>(&mut self, scope: &mut Scope, action: impl FnOnce(&mut Self) -> T) -> T {
        let stand_in = Scope::new(Node::empty_root(), scope.matched);
        self.ancestors.push(std::mem::replace(scope, stand_in));
        let result = action(self);
        *scope = self.ancestors.pop().expect("visits push and pop in pairs");
        result
    }

    fn run_own_hooks(&mut self, scope: &mut Scope, kind: HookKind) {
        self.run_hooks(scope, kind, vec![self.ancestors.len()]);
    }

    /// `beforeEach` hooks run from the root inwards, and `afterEach` hooks outwards.
    fn run_inherited_hooks(&mut self, scope: &mut Scope, kind: HookKind) {
        let mut owners: Vec<_> = (0..=self.ancestors.len()).collect();
        if kind == HookKind::AfterEach {
            owners.reverse();
        }
        self.run_hooks(scope, kind, owners);
    }

    /// A failed hook fails `scope`, whichever of the `owners`, given by depth, declared it.
    /// That ends the setting up, but never the cleaning up.
    fn run_hooks(&mut self, scope: &mut Scope, kind: HookKind, owners: Vec<usize>) {
        let sets_up = matches!(kind, HookKind::BeforeAll | HookKind::BeforeEach);
        for depth in owners {
            for hook in self.ancestors.get(depth).unwrap_or(scope).hooks(kind) {
                if self.is_lost || sets_up && self.is_stopped(scope) {
                    return;
                }
                let mut observed = self.program.call(hook);
                observed.snapshots.iter_mut().for_each(|snapshot| snapshot.nodes_begun = Some(self.nodes_begun));
                let owner = self.ancestors.get_mut(depth).unwrap_or(scope);
                if let Some(failure) = owner.absorb(observed, Phase::Hook(kind)) {
                    self.fail(scope, failure);
                }
            }
        }
    }

    fn collect_garbage(&mut self, scope: &mut Scope) {
        if !self.is_lost
            && let Some(failure) = scope.absorb(self.program.collect_garbage(), Phase::Body)
        {
            self.fail(scope, failure);
        }
    }

    fn is_stopped(&self, scope: &Scope) -> bool {
        self.is_lost || scope.node.status == Status::Failed
    }

    fn fail(&mut self, scope: &mut Scope, failure: Failure) {
        self.is_lost |= matches!(failure.cause, Cause::HarnessLost(_));
        scope.node.fail(failure);
    }
}

fn node_for(declared: &Declared, status: Status) -> Node {
    Node { negated: declared.negated, ..Node::new(declared.kind, declared.name.clone(), status) }
}
