//! One run of one test: its hooks, its body and its assertion plan, and the verdict on them.

use std::rc::Rc;
use std::sync::Arc;

use super::footing::Level;
use crate::host::{Callback, Declaration, Declared, Lineage, Scene};
use crate::results::{Cause, Failure, HookKind, Mode, Node, Phase, Skip, Stack, Status, Step};
use crate::traversal::body::{Body, Child};
use crate::traversal::leaks::LeakWatch;
use crate::traversal::{Program, unexpected_pass};

pub struct Attempt<'a> {
    program: &'a mut dyn Program,
    declared: &'a Declared,
    /// The levels of its ancestors, innermost first.
    ancestors: Vec<&'a Level>,
    scene: Scene,
    plan: Option<(Callback, Stack)>,
    set_aside: Option<Mode>,
    leaks: LeakWatch,
    pub node: Node,
    pub body: Body,
}

impl<'a> Attempt<'a> {
    /// `program` must be in the state of `parent`.
    pub fn new(program: &'a mut dyn Program, parent: &'a Rc<Level>, child: &'a Child, lineage: &Arc<Lineage>) -> Self {
        Self {
            program,
            declared: &child.declared,
            ancestors: parent.upwards().collect(),
            scene: Scene::body(lineage),
            plan: None,
            set_aside: None,
            leaks: LeakWatch::default(),
            node: child.node(Status::Passed),
            body: child.body(),
        }
    }

    /// Runs the hooks that set up, from the root inwards, and then the body. The first failure ends that.
    pub fn run_up_to_body(&mut self, detect_leaks: bool) {
        for kind in [HookKind::BeforeAll, HookKind::BeforeEach] {
            for (owner, hook) in hooks(self.ancestors.iter().rev().copied(), kind) {
                if !self.call(hook, owner, Phase::Hook(kind)) {
                    return;
                }
            }
        }
        let own = Arc::clone(&self.scene.subject);
        self.leaks = LeakWatch::before_body(self.program, detect_leaks);
        self.scene.passed = self.declared.body.is_none_or(|body| self.call(body, own, Phase::Body));
        self.leaks.after_body(self.program);
    }

    /// Runs the hooks that clean up, from the test's own outwards and whatever has failed, and checks the plan.
    pub fn run_rest(&mut self) {
        let subject = Arc::clone(&self.scene.subject);
        for kind in [HookKind::AfterEach, HookKind::AfterAll] {
            let own: Vec<_> = self.body.hooks(kind).map(|hook| (Arc::clone(&subject), hook)).collect();
            for (owner, hook) in own.into_iter().chain(hooks(self.ancestors.iter().copied(), kind)) {
                if self.node.lost_its_harness() {
                    return;
                }
                self.call(hook, owner, Phase::Hook(kind));
            }
        }
        if let Some((check, stack)) = self.plan.take().filter(|_| self.node.failures.is_empty()) {
            self.call(check, subject, Phase::Body);
            // The check has no place in the test's code, but the plan has.
            self.node.failures.iter_mut().for_each(|failure| failure.stack = stack.clone());
        }
    }

    /// Only a throw of the test's own body can be expected or excused. A broken hook or a timeout always fails it.
    pub fn judge(mut self, is_negated: bool) -> (Node, Body) {
        let node = &mut self.node;
        node.negated = is_negated;
        let is_excusable = |failure: &Failure| failure.phase == Phase::Body && failure.cause.is_throw();
        if node.failures.is_empty() && is_negated && self.set_aside.is_none() {
            node.fail(unexpected_pass(self.program, self.declared));
        } else if is_negated || self.set_aside.is_some() {
            node.failures.retain(|failure| !is_excusable(failure));
        }
        if node.failures.is_empty() {
            node.status = match self.set_aside {
                Some(Mode::Skip) => Status::Skipped(Skip::Asked),
                Some(Mode::Todo) => Status::Todo,
                Some(Mode::Normal) | None => Status::Passed,
            };
        }
        self.leaks.after_hooks(self.program, &mut self.node);
        (self.node, self.body)
    }

    /// Tells whether the callback returned.
    fn call(&mut self, callback: Callback, owner: Arc<Lineage>, phase: Phase) -> bool {
        let owner_depth = owner.depth();
        let mut observed = self.program.call(callback, Scene { owner, phase, ..self.scene.clone() });
        self.plan = observed.plan.take().or(self.plan.take());
        // A hook must not excuse a failure that has happened.
        self.set_aside = observed.set_aside.filter(|_| self.node.failures.is_empty()).or(self.set_aside);
        let is_node = |declaration: &Declaration| matches!(declaration, Declaration::Node(_));
        if phase != Phase::Body && observed.declarations.iter().any(is_node) {
            observed.declarations.retain(|declaration| !is_node(declaration));
            let reason = "a hook runs anew for each test with fresh state, so it cannot declare tests";
            observed.failure.get_or_insert_with(|| Cause::Misuse(reason.to_owned()).into());
        }
        let output_count = observed.output.len();
        let failure = self.body.absorb(&mut self.node, observed, phase);
        self.node.steps.push(Step { phase, owner_depth, output_count, failure: failure.clone().map(Box::new) });
        let Some(failure) = failure else { return true };
        self.scene.error.get_or_insert_with(|| failure.thrown_text());
        self.node.fail(failure);
        false
    }
}

fn hooks<'a>(levels: impl Iterator<Item = &'a Level>, kind: HookKind) -> Vec<(Arc<Lineage>, Callback)> {
    levels.flat_map(|level| level.body.hooks(kind).map(|hook| (Arc::clone(&level.lineage), hook))).collect()
}
