//! Runs a node's body and hooks, and gives the verdict on them.

use std::sync::Arc;
use std::time::Instant;

use super::board::Role;
use super::timeline::Recorded;
use super::{Findings, Slot};
use crate::host::{Callback, Lineage, Observed, Scene};
use crate::results::{Cause, Failure, HookKind, Kind, Node, Output, Phase, RecordedSnapshot, Status};
use crate::traversal::body::{Body, Child};
use crate::traversal::filter::Matched;
use crate::traversal::focus::Focus;
use crate::traversal::leaks::LeakWatch;
use crate::traversal::{Context, MAX_DEPTH, Options, Program, Starting, too_deep, unexpected_pass};

pub(super) struct Traversal<'a> {
    pub program: &'a mut dyn Program,
    pub options: &'a Options,
    starting: Starting<'a>,
    pub role: Role<'a>,
    pub current: Scope<'a>,
    /// From the root.
    ancestors: Vec<Scope<'a>>,
    pub findings: Findings,
    /// What ends the mocks that were set in the running turn.
    pub undo: Option<Callback>,
    /// Once the instance is gone, nothing more runs.
    pub is_lost: bool,
}

/// A node while it is being visited.
pub(super) struct Scope<'a> {
    pub node: Node,
    pub lineage: Arc<Lineage>,
    pub slot: Slot,
    pub matched: Matched,
    pub focus: Option<&'a Focus>,
    pub body: Body,
    pub leaks: LeakWatch,
}

impl<'a> Traversal<'a> {
    pub fn new(
        program: &'a mut dyn Program,
        context: &'a Context<'_>,
        focus: Option<&'a Focus>,
        role: Role<'a>,
    ) -> Self {
        let Context { options, starting, .. } = *context;
        let current = Scope {
            node: Node::new(Kind::Group, "", Status::Passed),
            lineage: Lineage::root(),
            slot: Slot::new(),
            matched: options.filter.at_root(),
            focus,
            body: Body::default(),
            leaks: LeakWatch::default(),
        };
        Self {
            program,
            options,
            starting,
            role,
            current,
            ancestors: Vec::new(),
            findings: Findings::default(),
            undo: None,
            is_lost: false,
        }
    }

    /// Returns the root with what the top-level code declared.
    pub fn run(mut self) -> (Node, Body, Findings) {
        self.program.set_repeating(matches!(self.role, Role::Helper(_)));
        let observed = self.program.start();
        self.take_in(observed);
        self.visit_contents();
        (self.current.node, self.current.body, self.findings)
    }

    /// Runs a child of the current node with everything below it, and for a test the hooks around it.
    pub fn visit(&mut self, child: &Child, mut scope: Scope<'a>) -> Node {
        if child.declared.kind == Kind::Group {
            return self.descend(child, scope).node;
        }
        let owners = 0..=self.ancestors.len();
        scope.node.output = self.run_hooks(HookKind::BeforeEach, owners.clone(), &scope.lineage, &scope.slot);
        if self.is_lost || self.current.node.status == Status::Failed {
            scope.node.status = Status::NotRun;
        } else {
            scope = self.descend(child, scope);
        }
        let Scope { node: mut test, lineage, slot, leaks, .. } = scope;
        test.output.extend(self.run_hooks(HookKind::AfterEach, owners.rev(), &lineage, &slot));
        // The next test gets its state back, so nothing that a hook did need stop it.
        if self.options.isolate {
            self.current.node.status = Status::Passed;
            self.current.node.failures.drain(..).for_each(|failure| test.fail(failure));
        }
        if !self.is_lost {
            leaks.after_hooks(self.program, &mut test);
        }
        if !test.is_ok() {
            self.options.bail.note_failure();
        }
        test
    }

    /// Runs the hooks and children of the current node, whose body has run.
    fn visit_contents(&mut self) {
        let is_set_up = self.current.node.status == Status::Passed && self.has_work();
        let (own, lineage, slot) =
            ([self.ancestors.len()], Arc::clone(&self.current.lineage), self.current.slot.clone());
        if is_set_up {
            self.run_hooks(HookKind::BeforeAll, own, &lineage, &slot);
        }
        let count = self.visit_children(is_set_up);
        if is_set_up {
            self.run_hooks(HookKind::AfterAll, own, &lineage, &slot);
        }
        let Scope { node, body, .. } = &mut self.current;
        let too_late = body.children.get(count..).unwrap_or_default();
        node.children.extend(too_late.iter().map(|child| child.left_out(Status::NotRun)));
        let lost = too_late.iter().map(|child| &child.declared).find(|declared| declared.body.is_some());
        if let Some(lost) = lost.filter(|_| node.status == Status::Passed) {
            let reason = format!("a hook declared \"{}\" too late to run: declare it in its group's body", lost.name);
            let stack = lost.body.map(|body| self.program.locate(body)).unwrap_or_default();
            self.fail(Failure { stack, ..Cause::Misuse(reason).into() });
        }
    }

    /// Makes a child the current node while it runs.
    fn descend(&mut self, child: &Child, scope: Scope<'a>) -> Scope<'a> {
        self.ancestors.push(std::mem::replace(&mut self.current, scope));
        if self.ancestors.len() > MAX_DEPTH {
            self.fail(too_deep().into());
        } else {
            self.run_current(child);
        }
        let parent = self.ancestors.pop().expect("it was pushed above");
        std::mem::replace(&mut self.current, parent)
    }

    fn run_current(&mut self, Child { declared, .. }: &Child) {
        let is_test = declared.kind == Kind::Test;
        if is_test {
            (self.starting)(&declared.name);
            if self.program.live_blocks().is_some() {
                self.collect_garbage();
            }
        }
        self.current.leaks = LeakWatch::before_body(self.program, is_test && self.options.detect_leaks);
        let (started, blocks_before) = (Instant::now(), self.program.live_blocks().unwrap_or(0));

        let observed = declared.body.map(|callback| self.program.call(callback, Scene::body(&self.current.lineage)));
        let slot = self.current.slot.clone();
        match self.absorb(self.ancestors.len(), &slot, observed.unwrap_or_default(), Phase::Body) {
            Some(failure) if declared.negated && failure.cause.is_throw() => {}
            Some(failure) => self.fail(failure),
            None if declared.negated => {
                let failure = unexpected_pass(self.program, declared);
                self.fail(failure)
            }
            None => {}
        }
        self.current.leaks.after_body(self.program);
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
    /// That ends the setting up, but never the cleaning up. Returns the output that belongs to an isolated test.
    fn run_hooks(
        &mut self,
        kind: HookKind,
        owners: impl IntoIterator<Item = usize>,
        subject: &Arc<Lineage>,
        slot: &Slot,
    ) -> Vec<Output> {
        let sets_up = matches!(kind, HookKind::BeforeAll | HookKind::BeforeEach);
        let is_isolated = self.options.isolate && matches!(kind, HookKind::BeforeEach | HookKind::AfterEach);
        let (phase, mut output) = (Phase::Hook(kind), Vec::new());
        for depth in owners {
            let Scope { body, lineage, .. } = self.ancestors.get(depth).unwrap_or(&self.current);
            let (hooks, owner) = (body.hooks(kind).collect::<Vec<_>>(), Arc::clone(lineage));
            for hook in hooks {
                if self.is_lost || sets_up && self.current.node.status == Status::Failed {
                    return output;
                }
                let scene = Scene { owner: Arc::clone(&owner), phase, ..Scene::body(subject) };
                let mut observed = self.program.call(hook, scene);
                if is_isolated {
                    output.append(&mut observed.output);
                    if !std::mem::take(&mut observed.declarations).is_empty() {
                        let reason = format!("under --isolate, `{kind}` cannot declare tests or hooks");
                        observed.failure.get_or_insert_with(|| Cause::Misuse(reason).into());
                    }
                }
                if let Some(failure) = self.absorb(depth, slot, observed, phase) {
                    self.fail(failure);
                }
            }
        }
        output
    }

    pub fn undo_mocks(&mut self, undo: Option<Callback>) {
        if let Some(undo) = undo.filter(|_| !self.is_lost) {
            let observed = self.program.call(undo, Scene::replay(&self.current.lineage));
            self.take_in(observed);
        }
    }

    fn collect_garbage(&mut self) {
        if !self.is_lost {
            let observed = self.program.collect_garbage();
            self.take_in(observed);
        }
    }

    fn take_in(&mut self, observed: Observed) {
        if let Some(failure) = self.absorb(self.ancestors.len(), &self.current.slot.clone(), observed, Phase::Body) {
            self.fail(failure);
        }
    }

    /// Takes in what a callback of the node at `depth` did, and returns how it failed.
    fn absorb(&mut self, depth: usize, subject: &Slot, mut observed: Observed, phase: Phase) -> Option<Failure> {
        let Scope { node, body, slot, .. } = self.ancestors.get_mut(depth).unwrap_or(&mut self.current);
        self.undo = self.undo.or(observed.undo);
        self.findings.snapshots.extend(observed.snapshots.drain(..).map(|snapshot| Recorded {
            snapshot: RecordedSnapshot { phase, ..snapshot },
            owner: slot.clone(),
            subject: subject.clone(),
        }));
        body.absorb(node, observed, phase)
    }

    /// Whether no further child may begin.
    pub fn is_stopped(&self) -> bool {
        self.is_lost || self.current.node.status == Status::Failed || self.options.bail.has_struck()
    }

    pub fn or_fail<T>(&mut self, result: Result<T, Cause>) -> Option<T> {
        result.map_err(|cause| self.fail(cause.into())).ok()
    }

    fn fail(&mut self, failure: Failure) {
        self.is_lost |= matches!(failure.cause, Cause::HarnessLost(_));
        self.current.node.fail(failure);
        // Of all that a helper runs, only the tests are reported.
        if !matches!(self.role, Role::Helper(_)) {
            self.options.bail.note_failure();
        }
    }
}
