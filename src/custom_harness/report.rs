//! A file's result in the shape that `start()` returns.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::events;
use crate::coverage::Coverage;
use crate::results::{FileResult, Kind, Mode, Node, Status};

/// A node with its index and the ids from the root's to its own.
#[derive(Clone)]
pub struct Placed<'a> {
    pub node: &'a Node,
    pub index: Vec<u32>,
    pub ids: Vec<u32>,
}

impl<'a> Placed<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { node, index: Vec::new(), ids: vec![0] }
    }

    pub fn child(&self, ordinal: u32) -> Option<Self> {
        let node = self.node.children.get(ordinal as usize)?;
        Some(Self {
            node,
            index: [&self.index[..], &[ordinal]].concat(),
            ids: [&self.ids[..], &[node.traits.id]].concat(),
        })
    }

    /// Without those that `only` or a filter hides.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        (0..).map_while(|ordinal| self.child(ordinal)).filter(|child| !child.node.is_hidden())
    }

    /// It and all that are visible below it, in the planner's order.
    fn branch(&self) -> Vec<Self> {
        let (mut all, mut next) = (vec![self.clone()], 0);
        while let Some(parent) = all.get(next) {
            let children: Vec<_> = parent.children().collect();
            all.extend(children);
            next += 1;
        }
        all.sort_by(|one, other| (one.order(), &one.index).cmp(&(other.order(), &other.index)));
        all
    }

    /// A node of the globals has no id, and goes by its place among its siblings.
    fn order(&self) -> u32 {
        self.node.traits.id.checked_sub(1).or(self.index.last().copied()).unwrap_or(0)
    }

    /// The numbers are as-harness's.
    pub fn describe(&self) -> Value {
        let Node { kind, name, negated, traits, .. } = self.node;
        let mode = match traits.mode {
            Mode::Normal => 1,
            Mode::Skip => 2,
            Mode::Todo => 3,
        };
        json!({
            "nodeIndex": self.index,
            "nodeId": traits.id,
            "parentNodeId": self.ids.iter().nth_back(1),
            "declarationOrder": self.order(),
            "kind": if *kind == Kind::Test { 1 } else { 2 },
            "declarationMode": mode,
            "sequenceMode": u8::from(traits.sequential),
            "preferredRunnerMode": traits.runner_mode,
            "preferredFailurePolicy": traits.failure_policy,
            "dependencyNodeIds": traits.depends_on.iter().filter(|id| **id > 0).collect::<Vec<_>>(),
            "only": traits.only,
            "expectFailure": negated,
            "name": name,
        })
    }
}

pub fn of(file: &FileResult, coverage: Value) -> Value {
    let branches: Vec<_> = Placed::root(&file.root).children().map(|top| (top.branch(), top)).collect();
    let all = || branches.iter().flat_map(|(nodes, _)| nodes);
    let by_index: HashMap<_, _> = all().map(|placed| (&placed.index, placed)).collect();
    let planning = file.planning.as_ref();
    let blocked = planning.iter().flat_map(|planning| &planning.blocked).map(|blocked| {
        json!({
            "node": by_index.get(&blocked.node_index).map(|placed| placed.describe()),
            "issueType": blocked.issue_type,
            "issueLabel": blocked.issue_label,
            "dependencyIdentityKey": blocked.dependency_identity_key,
        })
    });
    let issues = planning.iter().flat_map(|planning| &planning.plan_issues).map(|issue| {
        let mut issue = json!(issue);
        issue.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        issue
    });
    let summary = json!({
        "ok": file.is_ok(),
        "discoveryOk": file.root.status != Status::Failed && !all().any(is_broken_suite),
        "planningOk": planning.is_none_or(|planning| planning.planning_ok),
        "discoveredTestCount": test_count(all()),
        "topLevelNodes": branches.iter().map(|(_, top)| top.describe()).collect::<Value>(),
        "workerCount": planning.map_or(all().any(is_executed).into(), |planning| planning.worker_count),
        "planIssues": issues.collect::<Value>(),
        "blocked": blocked.collect::<Value>(),
        "coverage": coverage,
    });
    let mut result = summary.clone();
    result["metadata"] = summary;
    result["branches"] = branches.iter().map(|(nodes, top)| branch(top, nodes)).collect();
    result
}

/// The shape that `getCoverageSnapshot()` returns.
pub fn coverage(coverage: Option<Coverage>) -> Value {
    let (mut points, mut covered) = (Vec::new(), Vec::new());
    for (path, file) in &coverage.unwrap_or_default().files {
        for point in &file.points {
            let (id, start) = (point.id(path), point.span.start);
            let cover_type = point.kind as u8;
            points.push(
                json!({ "id": id, "file": path, "line": start.line, "column": start.column, "coverType": cover_type }),
            );
            covered.extend((file.count(&point.span) > 0).then_some(id));
        }
    }
    json!({ "points": points, "coveredIds": covered })
}

fn branch(top: &Placed<'_>, nodes: &[Placed<'_>]) -> Value {
    let executions = nodes.iter().filter(|placed| is_executed(placed)).map(|test| {
        json!({ "node": test.describe(), "ok": test.node.status == Status::Passed, "events": events::of_test(test) })
    });
    json!({
        "root": top.describe(),
        "discovery": {
            "ok": !nodes.iter().any(is_broken_suite),
            "nodes": nodes.iter().map(Placed::describe).collect::<Value>(),
            "testCount": test_count(nodes.iter()),
        },
        "executions": executions.collect::<Value>(),
        "ok": top.node.is_ok(),
    })
}

fn test_count<'a>(nodes: impl Iterator<Item = &'a Placed<'a>>) -> usize {
    nodes.filter(|placed| placed.node.kind == Kind::Test).count()
}

fn is_executed(placed: &Placed<'_>) -> bool {
    placed.node.kind == Kind::Test && placed.node.ran()
}

fn is_broken_suite(placed: &Placed<'_>) -> bool {
    placed.node.kind == Kind::Group && placed.node.status == Status::Failed
}
