//! One instance, which can put itself into the starting state of any node of the tree.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::footing::{Footing, Footings, Level};
use super::tree::Tree;
use crate::host::{Lineage, Scene};
use crate::plan::{NodeId, ROOT};
use crate::results::{Cause, Failure, Kind, Node, Phase, Status};
use crate::traversal::body::{Body, Child};
use crate::traversal::{Open, Program};

/// A node's result with what its body declared.
pub type Ran = (Node, Body);

type Fallible<T> = Result<T, Box<Failure>>;

pub struct Runner<'a> {
    open: Open<'a>,
    /// Made when it is first needed, and again after it has been lost.
    instance: Option<Instance<'a>>,
    /// How long it took to make an instance and run its top-level code.
    pub start_cost: Duration,
}

struct Instance<'a> {
    program: Box<dyn Program + 'a>,
    footings: Footings,
    /// The node whose state the guest is still in.
    stands_on: Option<NodeId>,
}

impl<'a> Runner<'a> {
    pub fn new(open: Open<'a>) -> Self {
        Self { open, instance: None, start_cost: Duration::ZERO }
    }

    /// Takes over an instance in which only the top-level code has run.
    pub fn adopt(&mut self, program: Box<dyn Program + 'a>, body: Body, start_cost: Duration) {
        (self.instance, self.start_cost) = (Instance::new(program, body).ok(), start_cost);
    }

    /// What the top-level code declared.
    pub fn top_level(&mut self) -> Fallible<Rc<Level>> {
        let root = self.instance()?.footings.get(ROOT);
        Ok(root.expect("the root's state is never dropped").level)
    }

    /// Runs a test.
    pub fn run(&mut self, tree: &Tree, test: NodeId, detect_leaks: bool) -> Ran {
        self.with_instance(tree, test, |instance| {
            let (parent, child) = instance.approach(tree, test)?;
            let started = Instant::now();
            let mut attempt = Attempt::new(&mut *instance.program, &parent, &child, &tree[test].lineage);
            attempt.run_up_to_body(detect_leaks);
            attempt.run_rest();
            let (node, body) = attempt.judge(tree[test].node.negated);
            Ok((Node { duration: started.elapsed(), ..node }, body))
        })
    }

    /// Runs the body of a suite, or of a test that is not to run as one, to find its children.
    pub fn explore(&mut self, tree: &Tree, node: NodeId) -> Ran {
        self.with_instance(tree, node, |instance| {
            // A group of the globals has run once already, in the shared instance.
            let (result, level) = match tree[node].inherited.is_fresh {
                true => instance.enter(tree, node)?,
                false => instance.repeating(|instance| instance.enter(tree, node))?,
            };
            Ok((result, level.body.clone()))
        })
    }

    fn with_instance(
        &mut self,
        tree: &Tree,
        node: NodeId,
        action: impl FnOnce(&mut Instance<'a>) -> Fallible<Ran>,
    ) -> Ran {
        let ran = self.instance().and_then(action).unwrap_or_else(|failure| {
            let mut result = tree[node].node.clone();
            result.fail(*failure);
            (result, Body::default())
        });
        if ran.0.lost_its_harness() {
            self.instance = None;
        }
        ran
    }

    fn instance(&mut self) -> Fallible<&mut Instance<'a>> {
        let instance = match self.instance.take() {
            Some(instance) => instance,
            None => {
                let started = Instant::now();
                let mut program = (self.open)().map_err(|error| failure(Cause::HarnessLost(error.to_string())))?;
                program.set_repeating(true);
                let observed = program.start();
                program.set_repeating(false);
                if let Some(failure) = observed.failure {
                    return Err(Box::new(failure));
                }
                let mut body = Body::default();
                body.add(observed.declarations);
                self.start_cost = started.elapsed();
                Instance::new(program, body)?
            }
        };
        Ok(self.instance.insert(instance))
    }
}

impl<'a> Instance<'a> {
    fn new(program: Box<dyn Program + 'a>, body: Body) -> Fallible<Self> {
        let mut instance = Self { program, footings: Footings::default(), stands_on: None };
        instance.save(ROOT, Rc::new(Level { lineage: Lineage::root(), body, parent: None }))?;
        Ok(instance)
    }

    /// Puts the guest into the state that the node's parent left, and finds the node among that one's children.
    fn approach(&mut self, tree: &Tree, node: NodeId) -> Fallible<(Rc<Level>, Child)> {
        let parent = tree.parent(node);
        let level = match self.footings.get(parent) {
            Some(footing) if self.stands_on == Some(parent) => footing.level,
            Some(footing) => self.program.restore(footing.state).map(|()| footing.level).map_err(failure)?,
            None => match self.repeating(|instance| instance.enter(tree, parent))? {
                (_, level) if self.stands_on == Some(parent) => level,
                (mut result, _) => return Err(result.failures.pop().map_or_else(unsteady, Box::new)),
            },
        };
        self.stands_on = None;
        let child = level.body.children.get(tree[node].lineage.ordinal as usize);
        let child = child.filter(|child| tree[node].is_declared_by(&child.declared)).ok_or_else(unsteady)?.clone();
        Ok((level, child))
    }

    /// Replays a node's body without hooks and, unless it fails, saves the state for its children.
    ///
    /// A test's body may need its hooks. If the replay throws, or does not declare the children that are known, the
    /// body runs again as it does in the test's real run, and may end as it did there.
    fn enter(&mut self, tree: &Tree, node: NodeId) -> Fallible<(Node, Rc<Level>)> {
        let (mut parent, child) = self.approach(tree, node)?;
        let lineage = Arc::clone(&tree[node].lineage);
        let (mut result, mut body) = (child.node(Status::Passed), child.body());
        let observed = child.declared.body.map(|callback| self.program.call(callback, Scene::replay(&lineage)));
        if let Some(failure) = body.absorb(&mut result, observed.unwrap_or_default(), Phase::Body) {
            result.fail(failure);
        }

        let is_faithful = result.failures.is_empty() && tree.has_children_of(node, &body);
        if child.declared.kind == Kind::Test && !is_faithful && !result.lost_its_harness() {
            parent = self.approach(tree, node)?.0;
            let mut attempt = Attempt::new(&mut *self.program, &parent, &child, &lineage);
            attempt.run_up_to_body(false);
            (result, body) = (Node { status: Status::Passed, ..attempt.node }, attempt.body);
            result.failures.retain(|failure| !failure.cause.is_throw());
        }

        let level = Rc::new(Level { lineage, body, parent: Some(parent) });
        if !result.failures.is_empty() {
            result.status = Status::Failed;
        } else if !level.body.children.is_empty() {
            self.save(node, Rc::clone(&level))?;
        }
        Ok((result, level))
    }

    fn repeating<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.program.set_repeating(true);
        let outcome = action(self);
        self.program.set_repeating(before);
        outcome
    }

    fn save(&mut self, node: NodeId, level: Rc<Level>) -> Fallible<()> {
        let state = self.program.save().map_err(failure)?;
        if let Some(spare) = self.footings.insert(Footing { node, state, level }) {
            self.program.forget(spare);
        }
        self.stands_on = Some(node);
        Ok(())
    }
}

fn failure(cause: Cause) -> Box<Failure> {
    Box::new(cause.into())
}

pub fn unsteady() -> Box<Failure> {
    let reason = "it cannot get fresh state: the code around it did not declare it when that ran again";
    failure(Cause::Misuse(reason.to_owned()))
}
