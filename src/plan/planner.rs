//! Hands out stages of tests that are ready. The work for a stage is in step with its size, not with the tree's.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::num::NonZeroUsize;

use super::issues::{self, Obstacle};
use super::outline::{NodeId, Outline, Rank, Role};
use crate::results::Planning;

/// Tests that may run at the same time, each list in the planner's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// These run on the file's own thread.
    pub in_band: Vec<NodeId>,
    pub anywhere: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    /// It marked itself as skipped or todo. That breaks no chain, but it is not the pass that `dependsOn` asks for.
    SetAside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// It is no target.
    Idle,
    /// For so many prerequisites, its place in a chain counting as one.
    Waiting(usize),
    Running,
    Finished(Verdict),
    Blocked(Obstacle),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    DependsOn,
    /// From the nearest ancestor that is a target, or from the test before it in a chain.
    Follows,
}

struct Target {
    state: State,
    dependents: Vec<(NodeId, Edge)>,
    chain: Option<NodeId>,
    bail_scope: Option<NodeId>,
}

#[derive(Default)]
struct Chain {
    /// Those that have no predecessor yet. A test's children may still come before any of them.
    rest: BTreeSet<Rank>,
    last: Option<NodeId>,
}

#[derive(Default)]
pub struct Planner {
    pub outline: Outline,
    /// For each node that has been planned.
    targets: Vec<Target>,
    /// Those that have finished or been blocked, and whose dependents have not heard yet.
    settled: VecDeque<NodeId>,
    chains: HashMap<NodeId, Chain>,
    /// For each parent, its sequential children that have not had their turn.
    turns: HashMap<NodeId, BTreeSet<Rank>>,
    /// Those that wait for nothing but their turn.
    early: BTreeSet<Rank>,
    /// By bail scope. No set is empty.
    ready: BTreeMap<Option<NodeId>, BTreeSet<Rank>>,
    bail_members: HashMap<NodeId, Vec<NodeId>>,
    /// The first failure in each bail scope.
    bailed: HashMap<NodeId, NodeId>,
    obstacles: Vec<(NodeId, Obstacle)>,
    /// For stages without and with tests in band, the most other tests that one has had.
    widest: [Option<usize>; 2],
}

impl Planner {
    /// The tests to run next. All of them must be finished, and their children added, before the next call.
    pub fn next_stage(&mut self) -> Option<Stage> {
        let failed: Vec<_> = self.settled.iter().copied().filter(|node| self.has_failed(*node)).collect();
        self.plan_new_nodes();
        self.propagate();
        failed.into_iter().for_each(|node| self.bail(node));
        self.propagate();

        // A dependency on a later sibling outranks the order of turns.
        if self.ready.is_empty()
            && let Some(rank) = self.early.pop_first()
        {
            self.make_ready(rank);
        }
        if self.ready.is_empty() {
            (0..self.targets.len()).for_each(|node| self.block(node, Obstacle::Cycle));
            return None;
        }
        Some(self.take_ready())
    }

    pub fn finish(&mut self, node: NodeId, verdict: Verdict) {
        self.targets[node].state = State::Finished(verdict);
        self.settled.push_back(node);
    }

    /// Whether it is too late for the node to get another prerequisite.
    pub fn is_planned(&self, node: NodeId) -> bool {
        node < self.targets.len()
    }

    /// In the planner's order.
    pub fn blocked(&self) -> Vec<(NodeId, Obstacle)> {
        let obstacle = |(node, target): (NodeId, &Target)| match target.state {
            State::Blocked(obstacle) => Some((node, obstacle)),
            _ => None,
        };
        let mut blocked: Vec<_> = self.targets.iter().enumerate().filter_map(obstacle).collect();
        blocked.sort_by_key(|(node, _)| self.outline.rank(*node));
        blocked
    }

    pub fn conclude(&self, cores: NonZeroUsize, discovery_ok: bool) -> Planning {
        let [without_in_band, with_in_band] = self.widest.map(|others| others.map(|others| others.min(cores.get())));
        // Tests in band take one more worker, the file's own thread.
        let worker_count = without_in_band.unwrap_or(0).max(with_in_band.map_or(0, |others| others + 1));
        let plan_issues = issues::all(&self.outline, &self.obstacles);
        Planning {
            discovery_ok,
            planning_ok: !plan_issues.iter().any(|issue| issue.code.spoils_the_plan()),
            worker_count: if cores.get() == 1 { worker_count.min(1) } else { worker_count },
            plan_issues,
            blocked: self
                .blocked()
                .into_iter()
                .map(|(node, obstacle)| obstacle.blocking(&self.outline, node))
                .collect(),
        }
    }

    fn plan_new_nodes(&mut self) {
        let new = self.targets.len()..self.outline.node_count();
        for node in new.clone() {
            // Each target waits for one thing more until all its edges are there.
            let state = if self.outline.role(node) == Role::Target { State::Waiting(1) } else { State::Idle };
            let (chain, bail_scope) = (self.outline.chain(node), self.outline.bail_scope(node));
            self.targets.push(Target { state, dependents: Vec::new(), chain, bail_scope });
        }
        let new: Vec<_> = new.filter(|node| self.outline.role(*node) == Role::Target).collect();
        new.iter().for_each(|node| self.connect(*node));
        for node in new {
            match self.targets[node].chain {
                Some(chain) => self.advance(chain),
                None => self.release(node),
            }
        }
    }

    fn connect(&mut self, node: NodeId) {
        let rank = self.outline.rank(node);
        if let Some(chain) = self.targets[node].chain {
            self.chains.entry(chain).or_default().rest.insert(rank.clone());
        }
        if let Some(parent) = self.outline.turns(node) {
            self.turns.entry(parent).or_default().insert(rank.clone());
        }
        let mut edges = self.prerequisites(node);
        let ancestor = self.outline.upwards(node).skip(1).find(|above| self.outline.role(*above) == Role::Target);
        edges.extend(ancestor.map(|ancestor| (ancestor, Edge::Follows)));
        for (prerequisite, edge) in edges {
            self.require(node, prerequisite, edge);
        }
        if let Some(scope) = self.targets[node].bail_scope {
            match self.bailed.get(&scope) {
                Some(failed) => self.block(node, Obstacle::Bailed(*failed)),
                None => self.bail_members.entry(scope).or_default().push(node),
            }
        }
    }

    /// Resolves the ids that it depends on, and blocks it for those that name no target.
    fn prerequisites(&mut self, node: NodeId) -> Vec<(NodeId, Edge)> {
        let (mut edges, mut obstacles) = (Vec::new(), Vec::new());
        for id in self.outline.traits(node).depends_on.iter().filter(|id| **id != 0) {
            let Ok(id) = u32::try_from(*id) else {
                obstacles.push(Obstacle::Invalid);
                continue;
            };
            match self.outline.find(node, id).map(|found| (found, self.outline.role(found))) {
                Some((found, Role::Target)) if found != node => edges.push((found, Edge::DependsOn)),
                Some((_, Role::Target | Role::Waived)) => {}
                Some((_, Role::Idle)) | None => obstacles.push(Obstacle::Missing(id)),
            }
        }
        if let Some((first, others)) = obstacles.split_first() {
            self.block(node, *first);
            self.obstacles.extend(others.iter().map(|obstacle| (node, *obstacle)));
        }
        edges
    }

    fn require(&mut self, node: NodeId, prerequisite: NodeId, edge: Edge) {
        if let State::Waiting(count) = &mut self.targets[node].state {
            *count += 1;
        }
        match self.targets[prerequisite].state {
            State::Waiting(_) | State::Running => self.targets[prerequisite].dependents.push((node, edge)),
            _ => self.hear(node, prerequisite, edge),
        }
    }

    /// Tells a node how one of its prerequisites ended.
    fn hear(&mut self, node: NodeId, prerequisite: NodeId, edge: Edge) {
        match self.targets[prerequisite].state {
            State::Finished(Verdict::Failed) => self.block(node, Obstacle::Prerequisite(Some(prerequisite))),
            State::Blocked(obstacle) => self.block(node, Obstacle::Prerequisite(obstacle.failed_test())),
            State::Finished(Verdict::SetAside) if edge == Edge::DependsOn => {
                self.block(node, Obstacle::Missing(self.outline.traits(prerequisite).id));
            }
            _ => self.release(node),
        }
    }

    fn propagate(&mut self) {
        while let Some(node) = self.settled.pop_front() {
            for (dependent, edge) in std::mem::take(&mut self.targets[node].dependents) {
                self.hear(dependent, node, edge);
            }
            if let Some(chain) = self.targets[node].chain {
                self.advance(chain);
            }
            self.end_turn(node);
        }
    }

    /// Once the last test of a chain has settled, links the next one to it.
    fn advance(&mut self, scope: NodeId) {
        let chain = self.chains.entry(scope).or_default();
        while !chain.last.is_some_and(|last| matches!(self.targets[last].state, State::Waiting(_) | State::Running))
            && let Some(next) = chain.rest.pop_first()
        {
            let previous = chain.last.replace(next.node);
            if matches!(self.targets[next.node].state, State::Waiting(_)) {
                return match previous {
                    Some(previous) => self.hear(next.node, previous, Edge::Follows),
                    None => self.release(next.node),
                };
            }
        }
    }

    fn end_turn(&mut self, node: NodeId) {
        let Some(turns) = self.outline.turns(node).and_then(|parent| self.turns.get_mut(&parent)) else { return };
        turns.remove(self.outline.rank(node));
        if let Some(next) = turns.first().and_then(|next| self.early.take(next)) {
            self.make_ready(next);
        }
    }

    /// One of the things that it waits for has happened.
    fn release(&mut self, node: NodeId) {
        let State::Waiting(count) = &mut self.targets[node].state else { return };
        *count -= 1;
        if *count == 0 {
            let rank = self.outline.rank(node).clone();
            let turns = self.outline.turns(node).and_then(|parent| self.turns.get(&parent));
            if turns.is_some_and(|turns| turns.first() != Some(&rank)) {
                self.early.insert(rank);
            } else {
                self.make_ready(rank);
            }
        }
    }

    fn make_ready(&mut self, rank: Rank) {
        self.ready.entry(self.targets[rank.node].bail_scope).or_default().insert(rank);
    }

    fn has_failed(&self, node: NodeId) -> bool {
        self.targets[node].state == State::Finished(Verdict::Failed)
    }

    fn bail(&mut self, failed: NodeId) {
        let Some(scope) = self.targets[failed].bail_scope else { return };
        self.bailed.insert(scope, failed);
        self.ready.remove(&Some(scope));
        for member in self.bail_members.remove(&scope).unwrap_or_default() {
            self.block(member, Obstacle::Bailed(failed));
        }
    }

    /// Only a test that still waits can be blocked, so its first obstacle stays.
    fn block(&mut self, node: NodeId, obstacle: Obstacle) {
        if matches!(self.targets[node].state, State::Waiting(_)) {
            self.targets[node].state = State::Blocked(obstacle);
            self.early.remove(self.outline.rank(node));
            self.obstacles.push((node, obstacle));
            self.settled.push_back(node);
        }
    }

    /// Takes all that are ready, but only the first of each bail scope.
    fn take_ready(&mut self) -> Stage {
        let mut ranks: Vec<_> = self.ready.remove(&None).into_iter().flatten().collect();
        self.ready.retain(|_, waiting| {
            ranks.extend(waiting.pop_first());
            !waiting.is_empty()
        });
        ranks.sort();
        ranks.iter().for_each(|rank| self.targets[rank.node].state = State::Running);
        let (in_band, anywhere): (Vec<_>, Vec<_>) =
            ranks.iter().map(|rank| rank.node).partition(|node| self.outline.is_in_band(*node));
        let widest = &mut self.widest[usize::from(!in_band.is_empty())];
        *widest = Some(anywhere.len()).max(*widest);
        Stage { in_band, anywhere }
    }
}
