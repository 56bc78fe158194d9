//! Decides which children of the current node run, in what order, on which instance and from what state.

use std::sync::Arc;

use super::board::Role;
use super::visit::{Scope, Traversal};
use super::{Findings, Handover};
use crate::host::{Declared, Lineage, Scene};
use crate::results::{Kind, Mode, Node, Skip, Status};
use crate::seed::rng_for;
use crate::traversal::body::Child;
use crate::traversal::leaks::LeakWatch;
use crate::traversal::{MAX_DEPTH, focus};

/// A hook may declare more tests, and would do so again around each of those, without end.
const MAX_ROUNDS: usize = 5;

/// A child whose body is to run.
struct Turn {
    ordinal: usize,
    /// Where its stand-in is among the results.
    position: usize,
    /// Why it is skipped, for a group whose body runs only to list its tests.
    skip: Option<Skip>,
}

impl<'a> Traversal<'a> {
    /// Returns how many children it has dealt with.
    pub(super) fn visit_children(&mut self, is_set_up: bool) -> usize {
        let is_isolating = self.options.isolate && is_set_up && !self.current.body.children.is_empty();
        let start = is_isolating.then(|| self.program.save()).and_then(|saved| self.or_fail(saved));
        let mut count = 0;
        for _ in 0..MAX_ROUNDS {
            let ordinals = count..self.current.body.children.len();
            count = ordinals.end;
            let mut turns: Vec<_> = ordinals.filter_map(|ordinal| self.enrol(ordinal)).collect();
            if let Some(seed) = self.options.shuffle {
                rng_for(seed, &self.current.lineage.full_name()).shuffle(&mut turns);
            }
            for turn in turns {
                let outer_undo = self.undo.take();
                let has_run = self.take_turn(&turn);
                let undo = std::mem::replace(&mut self.undo, outer_undo);
                match start {
                    Some(start) if has_run && !self.is_lost => {
                        let restored = self.program.restore(start);
                        self.or_fail(restored);
                    }
                    _ => self.undo_mocks(undo),
                }
            }
        }
        if let Some(start) = start {
            self.program.forget(start);
        }
        count
    }

    /// Hooks are spared where nothing is left to run, and where each test runs them for itself.
    pub(super) fn has_work(&self) -> bool {
        let Scope { body, matched, .. } = &self.current;
        let runs_here = |child: &Child| !child.declared.is_isolated() && self.reason_to_skip(&child.declared).is_none();
        body.children.is_empty() && matched.admits(Kind::Test) || body.children.iter().any(runs_here)
    }

    fn reason_to_skip(&self, child: &Declared) -> Option<Skip> {
        let Scope { body, matched, focus, .. } = &self.current;
        let reason = body.reason_to_skip(child, self.options.filter.below(*matched, child.kind, &child.name), false);
        reason.or_else(|| focus::leaves_out(*focus, body, child).then_some(Skip::Unfocused))
    }

    /// Gives a child its place among the results.
    fn enrol(&mut self, ordinal: usize) -> Option<Turn> {
        let child = &self.current.body.children[ordinal];
        let declared = &child.declared;
        let skip = self.reason_to_skip(declared);
        let status = match skip {
            // As a skipped test, a todo would count among its siblings and shift their snapshots' keys.
            Some(Skip::Filtered) if is_todo(declared) => return None,
            _ if is_todo(declared) => Status::Todo,
            Some(reason) => Status::Skipped(reason),
            None => Status::NotRun,
        };
        let has_turn = status == Status::NotRun || is_listable(declared);
        self.findings.focus = self.findings.focus.take().or_else(|| declared.focus.clone());
        let position = self.current.node.children.len();
        self.current.node.children.push(child.left_out(status));
        has_turn.then_some(Turn { ordinal, position, skip })
    }

    /// Tells whether any of the guest's code ran.
    fn take_turn(&mut self, turn: &Turn) -> bool {
        if self.is_stopped() {
            return false;
        }
        let child = self.current.body.children[turn.ordinal].clone();
        let scope = self.scope_for(&child, turn);
        let result = match turn.skip {
            Some(reason) => Some(self.list(&child, &scope.lineage, reason)),
            None if child.declared.is_isolated() => {
                self.findings.handovers.push(Handover { index: scope.lineage.index(), slot: scope.slot });
                None
            }
            None => self.visit_if_ours(&child, scope),
        };
        let Some(node) = result else { return false };
        self.current.node.children[turn.position] = node;
        true
    }

    fn scope_for(&self, child: &Child, turn: &Turn) -> Scope<'a> {
        let (parent, declared) = (&self.current, &child.declared);
        Scope {
            node: child.node(Status::Passed),
            lineage: parent.lineage.child(declared.kind, &declared.name, turn.ordinal),
            slot: [parent.slot.as_slice(), &[turn.position]].concat(),
            matched: self.options.filter.below(parent.matched, declared.kind, &declared.name),
            focus: parent.focus.and_then(|focus| focus.below(declared)),
            body: child.body(),
            leaks: LeakWatch::default(),
        }
    }

    /// Leaves a node to another instance that has reached it first. A test takes everything below it along.
    fn visit_if_ours(&mut self, child: &Child, scope: Scope<'a>) -> Option<Node> {
        let is_in_test = self.current.lineage.upwards().any(|node| node.kind == Kind::Test);
        if is_in_test || matches!(self.role, Role::Alone) {
            return Some(self.visit(child, scope));
        }
        let key = (scope.slot.clone(), scope.lineage.full_name());
        match (self.role, child.declared.kind) {
            (Role::Owner(board), Kind::Group) => {
                let group = self.visit(child, scope);
                board.take(key);
                Some(group)
            }
            (Role::Owner(board), Kind::Test) if !board.take(key.clone()) => {
                self.findings.elsewhere.push(key);
                None
            }
            (Role::Helper(board), _) if board.is_closed() || board.is_taken(&key) => None,
            (Role::Helper(board), Kind::Test) => board.take(key.clone()).then(|| {
                self.findings = Findings::default();
                self.program.set_repeating(false);
                let test = self.visit(child, scope);
                self.program.set_repeating(true);
                board.deliver(key, test, std::mem::take(&mut self.findings));
                child.node(Status::NotRun)
            }),
            _ => Some(self.visit(child, scope)),
        }
    }

    /// Runs the body of a skipped group to name its tests. It may need hooks that have not run, so it cannot fail.
    fn list(&mut self, child: &Child, lineage: &Arc<Lineage>, reason: Skip) -> Node {
        let declared = &child.declared;
        let mut node = child.left_out(if is_todo(declared) { Status::Todo } else { Status::Skipped(reason) });
        if let Some(callback) = declared.body.filter(|_| is_listable(declared) && lineage.depth() < MAX_DEPTH) {
            let observed = self.program.call(callback, Scene::replay(lineage));
            self.undo = self.undo.or(observed.undo);
            let mut body = child.body();
            body.add(observed.declarations);
            for (ordinal, child) in body.children.iter().enumerate() {
                let lineage = lineage.child(child.declared.kind, &child.declared.name, ordinal);
                node.children.push(self.list(child, &lineage, reason));
            }
        }
        node
    }
}

fn is_todo(declared: &Declared) -> bool {
    declared.traits.mode == Mode::Todo && !declared.is_isolated()
}

fn is_listable(declared: &Declared) -> bool {
    declared.kind == Kind::Group && !declared.is_isolated()
}
