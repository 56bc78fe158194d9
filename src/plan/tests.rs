use std::collections::HashMap;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::results::{IssueCode, Planning, Traits};

const CONTINUE: u32 = 1;
const BAIL: u32 = 2;

/// A node to be found. Its id is given as the guest gives it.
#[derive(Clone, Debug)]
struct Sketch {
    role: Role,
    traits: Traits,
    verdict: Verdict,
    children: Vec<Sketch>,
}

fn test() -> Sketch {
    Sketch { role: Role::Target, traits: Traits::default(), verdict: Verdict::Passed, children: Vec::new() }
}

fn failing() -> Sketch {
    Sketch { verdict: Verdict::Failed, ..test() }
}

fn suite(children: impl Into<Vec<Sketch>>) -> Sketch {
    Sketch { role: Role::Idle, ..test() }.with(children)
}

impl Sketch {
    fn with(self, children: impl Into<Vec<Sketch>>) -> Self {
        Self { children: children.into(), ..self }
    }

    fn after(mut self, id: i32) -> Self {
        self.traits.depends_on.push(id);
        self
    }

    fn sequential(mut self) -> Self {
        self.traits.sequential = true;
        self
    }

    fn policy(mut self, policy: u32) -> Self {
        self.traits.failure_policy = policy;
        self
    }

    fn runner_mode(mut self, mode: u32) -> Self {
        self.traits.runner_mode = mode;
        self
    }
}

/// A whole run, in which a target's children are found only when it has run.
#[derive(Default)]
struct Played {
    planner: Planner,
    /// For each node but the root: what it is, and the highest id among its siblings.
    sketches: HashMap<NodeId, (Sketch, u32)>,
    stages: Vec<Vec<NodeId>>,
}

impl Played {
    fn new(top_level: &[Sketch]) -> Self {
        let mut played = Self::default();
        played.find(ROOT, 0, top_level);
        while let Some(Stage { in_band, anywhere }) = played.planner.next_stage() {
            let stage = [in_band, anywhere].concat();
            for node in &stage {
                let (sketch, last_id) = played.sketches[node].clone();
                played.planner.finish(*node, sketch.verdict);
                played.find(*node, last_id, &sketch.children);
            }
            played.stages.push(stage);
        }
        played
    }

    fn find(&mut self, parent: NodeId, above: u32, children: &[Sketch]) {
        let last_id = above + children.len() as u32;
        for (id, child) in (above + 1..).zip(children) {
            let node = self.planner.outline.add(parent, child.role, Traits { id, ..child.traits.clone() });
            self.sketches.insert(node, (child.clone(), last_id));
            if child.role != Role::Target {
                self.find(node, last_id, &child.children);
            }
        }
    }

    fn key(&self, node: NodeId) -> String {
        self.planner.outline.key(node).replace("id:", "")
    }

    /// Such as `1 2 | 2/3`.
    fn order(&self) -> String {
        let stage = |nodes: &Vec<NodeId>| nodes.iter().map(|node| self.key(*node)).collect::<Vec<_>>().join(" ");
        self.stages.iter().map(stage).collect::<Vec<_>>().join(" | ")
    }

    fn planning(&self, cores: usize) -> Planning {
        self.planner.conclude(NonZeroUsize::new(cores).unwrap(), true)
    }

    fn issues(&self) -> Vec<String> {
        let issues = self.planning(4).plan_issues.into_iter();
        issues
            .map(|it| format!("{} {} {}", it.target_identity_key, it.issue_label, it.dependency_identity_key))
            .collect()
    }
}

#[test]
fn cousins_share_ids_and_the_key_breaks_the_tie() {
    let played = Played::new(&[suite([test(), test()]), suite([test()]), test().with([test()])]);
    assert_eq!(played.order(), "3 1/4 2/4 1/5 | 3/4");
}

#[test]
fn every_blocked_outcome_has_its_label_and_key() {
    let skipped = suite([]);
    let played = Played::new(&[
        failing(),
        test().after(1),
        test().after(2),
        skipped,
        test().after(4).after(99).after(4),
        test().after(5),
        test().after(8),
        test().after(7),
        test().after(8),
        test().after(-1),
        test().after(0).after(11),
    ]);
    assert_eq!(played.order(), "1 11");
    let wanted = [
        "id:10 invalid constraint ",
        "id:2 blocked by prerequisite id:1",
        "id:3 blocked by prerequisite id:1",
        "id:5 missing prerequisite nodeId:4",
        "id:5 missing prerequisite nodeId:99",
        "id:6 blocked by prerequisite ",
        "id:7 dependency cycle ",
        "id:8 dependency cycle ",
        "id:9 dependency cycle ",
    ];
    assert_eq!(played.issues(), wanted);
    assert!(!played.planning(4).planning_ok);
}

#[test]
fn a_prerequisite_is_found_among_the_siblings_of_each_ancestor() {
    let played = Played::new(&[suite([suite([test().after(2).after(4)]), test()]), test()]);
    assert_eq!(played.order(), "2 1/4 | 1/3/5");
}

#[test]
fn a_failure_blocks_the_rest_of_a_chain() {
    let played = Played::new(&[suite([test().with([test()]), failing(), test()]).sequential(), test()]);
    assert_eq!(played.order(), "2 1/3 | 1/4");
    assert_eq!(played.planning(4).blocked.len(), 2);
}

#[test]
fn a_dependency_against_a_chain_is_a_cycle() {
    let played = Played::new(&[suite([test().after(3), test()]).sequential()]);
    assert_eq!(played.issues(), ["id:1/id:2 dependency cycle ", "id:1/id:3 dependency cycle "]);
}

#[test]
fn sequential_siblings_take_turns_whatever_fails() {
    let played = Played::new(&[failing().sequential(), test().sequential().after(4), test().sequential(), test()]);
    assert_eq!(played.order(), "1 4 | 2 | 3");
    let reversed = Played::new(&[test().sequential().after(2), test().sequential(), test().sequential()]);
    assert_eq!(reversed.order(), "2 | 1 | 3");
}

#[test]
fn bail_stops_its_scope_and_whatever_depends_on_that() {
    let lenient = test().policy(CONTINUE);
    let played = Played::new(&[suite([test(), failing(), test(), lenient.clone().after(4), lenient]).policy(BAIL)]);
    assert_eq!(played.order(), "1/2 1/6 | 1/3");
    let wanted = ["id:1/id:4 stopped after failure id:1/id:3", "id:1/id:5 blocked by prerequisite id:1/id:3"];
    assert_eq!(played.issues(), wanted);
}

#[test]
fn bailing_and_ignored_hints_leave_the_plan_sound() {
    let planning = Played::new(&[suite([failing().runner_mode(7), test().policy(3)]).policy(BAIL)]).planning(4);
    let issues: Vec<_> = planning.plan_issues.iter().map(|issue| (issue.code, issue.hint_value)).collect();
    let wanted = [(IssueCode::IgnoredHint, Some(7)), (IssueCode::IgnoredHint, Some(3)), (IssueCode::Bailed, None)];
    assert_eq!(issues, wanted);
    assert!(planning.planning_ok);
}

#[test]
fn only_a_pass_or_a_filter_satisfies_a_dependency() {
    let (waived, set_aside) =
        (Sketch { role: Role::Waived, ..test() }, Sketch { verdict: Verdict::SetAside, ..test() });
    let played = Played::new(&[waived, set_aside.with([test()]), test().after(1), test().after(2)]);
    assert_eq!(played.order(), "2 3 | 2/5");
    assert_eq!(played.issues(), ["id:4 missing prerequisite nodeId:2"]);
}

#[test]
fn the_worker_count_is_the_widest_stage() {
    let played = Played::new(&[test(), test(), test(), suite([test(), test()]).runner_mode(1)]);
    assert_eq!([1, 2, 8].map(|cores| played.planning(cores).worker_count), [1, 3, 4]);
    assert_eq!(Played::new(&[suite([])]).planning(8).worker_count, 0);
}

#[test]
fn long_chains_need_no_deep_recursion() {
    let linked: Vec<_> = (0..20_000).map(|id| if id == 0 { failing() } else { test().after(id) }).collect();
    assert_eq!(Played::new(&linked).planner.blocked().len(), 19_999);
    for scope in [Sketch::sequential, |scope: Sketch| scope.policy(BAIL)] {
        assert_eq!(Played::new(&[scope(suite(vec![test(); 20_000]))]).stages.len(), 20_000);
    }
}

fn sketches() -> impl Strategy<Value = Vec<Sketch>> {
    let role = prop_oneof![6 => Just(Role::Target), 2 => Just(Role::Idle), 1 => Just(Role::Waived)];
    let verdict = prop_oneof![8 => Just(Verdict::Passed), 2 => Just(Verdict::Failed), 1 => Just(Verdict::SetAside)];
    let depends_on = prop_oneof![3 => Just(Vec::new()), 1 => prop::collection::vec(-1..9, 1..3)];
    let policy = prop_oneof![4 => Just(0), 1 => 1..4_u32];
    let leaf = (role, verdict, depends_on, prop::bool::weighted(0.2), policy, 0..3_u32).prop_map(
        |(role, verdict, depends_on, sequential, failure_policy, runner_mode)| {
            let traits = Traits { sequential, runner_mode, failure_policy, depends_on, ..Traits::default() };
            Sketch { role, traits, verdict, children: Vec::new() }
        },
    );
    let tree = leaf.clone().prop_recursive(3, 24, 4, move |inner| {
        (leaf.clone(), prop::collection::vec(inner, 1..5)).prop_map(|(node, children)| node.with(children))
    });
    prop::collection::vec(tree, 1..7)
}

/// Takes away everything that could block a test.
fn untroubled(sketches: &[Sketch]) -> Vec<Sketch> {
    let calm = |sketch: &Sketch| Sketch {
        traits: Traits { depends_on: Vec::new(), ..sketch.traits.clone() },
        children: untroubled(&sketch.children),
        ..Sketch { role: sketch.role, ..test() }
    };
    sketches.iter().map(calm).collect()
}

fn target_count(sketches: &[Sketch]) -> usize {
    sketches.iter().map(|sketch| usize::from(sketch.role == Role::Target) + target_count(&sketch.children)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_target_runs_once_or_is_blocked(sketches in sketches()) {
        let played = Played::new(&sketches);
        let mut settled = played.stages.concat();
        settled.extend(played.planner.blocked().into_iter().map(|(node, _)| node));
        settled.sort();
        let outline = &played.planner.outline;
        let targets: Vec<_> = (0..outline.node_count()).filter(|node| outline.role(*node) == Role::Target).collect();
        prop_assert_eq!(settled, targets);
    }

    #[test]
    fn nothing_is_blocked_without_a_cause(sketches in sketches()) {
        let sketches = untroubled(&sketches);
        prop_assert_eq!(Played::new(&sketches).stages.concat().len(), target_count(&sketches));
    }

    #[test]
    fn a_test_runs_only_when_all_its_constraints_allow(sketches in sketches()) {
        let played = Played::new(&sketches);
        let outline = &played.planner.outline;
        let stage_of: HashMap<_, _> =
            played.stages.iter().enumerate().flat_map(|(stage, nodes)| nodes.iter().map(move |node| (*node, stage))).collect();
        let verdict = |node: NodeId| played.sketches[&node].0.verdict;
        let targets: Vec<_> = (0..outline.node_count()).filter(|node| outline.role(*node) == Role::Target).collect();

        for (&node, &stage) in &stage_of {
            let ended = |other| stage_of.get(&other).is_some_and(|its| *its < stage).then(|| verdict(other));
            for id in outline.traits(node).depends_on.iter().filter(|id| **id != 0) {
                let found = u32::try_from(*id).ok().and_then(|id| outline.find(node, id));
                let is_met = |it| it == node || outline.role(it) == Role::Waived || ended(it) == Some(Verdict::Passed);
                prop_assert!(found.is_some_and(is_met), "{} ran without {id}", played.key(node));
            }
            for &other in targets.iter().filter(|other| **other != node) {
                let shares = |scope: fn(&Outline, NodeId) -> Option<NodeId>| {
                    scope(outline, node).is_some() && scope(outline, node) == scope(outline, other)
                };
                let is_ahead_in_chain = shares(Outline::chain) && outline.rank(other) < outline.rank(node);
                if is_ahead_in_chain || outline.upwards(node).any(|above| above == other) {
                    prop_assert!(matches!(ended(other), Some(Verdict::Passed | Verdict::SetAside)));
                }
                if shares(Outline::turns) || shares(Outline::bail_scope) {
                    prop_assert_ne!(stage_of.get(&other), Some(&stage));
                }
                prop_assert!(!shares(Outline::bail_scope) || ended(other) != Some(Verdict::Failed));
            }
        }
    }

    #[test]
    fn a_blocked_test_names_one_that_failed(sketches in sketches()) {
        let played = Played::new(&sketches);
        for failed in played.planner.blocked().into_iter().filter_map(|(_, obstacle)| obstacle.failed_test()) {
            prop_assert!(played.stages.concat().contains(&failed));
            prop_assert_eq!(played.sketches[&failed].0.verdict, Verdict::Failed);
        }
    }
}
