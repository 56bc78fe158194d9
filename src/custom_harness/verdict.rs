//! Makes a file's result follow what a custom harness returned. Where that contradicts itself, the failure wins.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::Value;

use crate::results::{Cause, FileResult, Issue, Kind, Node, Skip, Status};
use crate::traversal::MAX_DEPTH;

#[derive(Deserialize)]
#[serde(expecting = "an object with `metadata` and `branches`")]
struct Returned {
    ok: Option<bool>,
    metadata: Metadata,
    branches: Vec<Branch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    ok: Option<bool>,
    discovery_ok: bool,
    #[serde(default)]
    blocked: Vec<Blocked>,
    /// A harness may add issues of its own kinds, which decide nothing.
    #[serde(default)]
    plan_issues: Vec<Value>,
}

#[derive(Deserialize)]
struct Branch {
    ok: Option<bool>,
    #[serde(default)]
    discovery: Discovery,
    executions: Vec<Execution>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Discovery {
    ok: Option<bool>,
    nodes: Vec<Described>,
}

#[derive(Deserialize)]
struct Execution {
    node: Described,
    ok: bool,
    #[serde(default)]
    events: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Blocked {
    node: Described,
    issue_type: String,
    issue_label: String,
    dependency_identity_key: Option<String>,
}

/// The numbers are as-harness's.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Described {
    node_index: Vec<u32>,
    name: Option<String>,
    kind: u8,
    declaration_mode: u8,
}

/// `file` holds what a built-in harness found, if one ran, and keeps its details wherever the two agree.
pub fn follow(returned: Value, file: &mut FileResult) -> Result<(), String> {
    let Returned { ok, metadata, branches } = serde_path_to_error::deserialize(returned)
        .map_err(|error| format!("the result of the harness's start() has the wrong shape: {error}"))?;
    let mut tree = Tree::new(&mut file.root);
    let mut discovered: Vec<_> = branches.iter().flat_map(|branch| &branch.discovery.nodes).collect();
    discovered.sort_by_key(|node| &node.node_index);
    discovered.into_iter().filter(|node| !node.node_index.is_empty()).for_each(|node| _ = tree.slot(node));

    for Execution { node, ok, events } in branches.iter().flat_map(|branch| &branch.executions) {
        let test = tree.claim(node);
        if *ok {
            (test.status, test.failures) = (Status::Passed, Vec::new());
        } else if test.status != Status::Failed {
            test.fail(Cause::Check(fail_messages(events)));
        }
    }
    for Blocked { node, issue_type, issue_label, dependency_identity_key } in metadata.blocked {
        let test = tree.claim(&node);
        if !matches!(test.status, Status::Blocked(_)) {
            let label = if issue_label.is_empty() { issue_type } else { issue_label };
            test.status = Status::Blocked(match dependency_identity_key {
                Some(key) if !key.is_empty() => format!("{label} ({key})"),
                _ => label,
            });
        }
    }

    let flags = branches.iter().flat_map(|branch| [branch.ok, branch.discovery.ok]).chain([ok, metadata.ok]);
    let is_ok = metadata.discovery_ok && flags.flatten().all(|ok| ok);
    settle_the_rest(tree.root, &mut Vec::new(), &tree.claimed, is_ok);
    let hints = metadata.plan_issues.iter().filter_map(|issue| Issue::deserialize(issue).ok()?.warning());
    let unheard: Vec<_> = hints.filter(|hint| !file.warnings.contains(hint)).collect();
    file.warnings.extend(unheard);
    if !is_ok && file.is_ok() {
        file.root.fail(Cause::Check("the harness reported a failure, but no test that failed".to_owned()));
    }
    Ok(())
}

fn fail_messages(events: &[Value]) -> String {
    let failures = events.iter().filter(|event| event["type"] == "failMessage");
    let messages: Vec<_> = failures.filter_map(|event| event["data"]["message"].as_str()).collect();
    if messages.is_empty() {
        "the harness reported a failure, without a message".to_owned()
    } else {
        messages.join("\n")
    }
}

/// A test that the harness left out does not count. But as long as it reports a failure, those that are known stay.
fn settle_the_rest(node: &mut Node, slot: &mut Vec<usize>, claimed: &HashSet<Vec<usize>>, is_ok: bool) {
    let has_failed = node.status.fails_the_run();
    if !claimed.contains(slot) && (is_ok || !has_failed) {
        node.failures.clear();
        match node.kind {
            Kind::Group if has_failed => node.status = Status::Passed,
            Kind::Test if has_failed || node.ran() => node.status = Status::Skipped(Skip::Filtered),
            Kind::Group | Kind::Test => {}
        }
    }
    for (position, child) in node.children.iter_mut().enumerate() {
        slot.push(position);
        settle_the_rest(child, slot, claimed, is_ok);
        slot.pop();
    }
}

/// Finds nodes by the harness's indexes, and adds those that it made up.
struct Tree<'a> {
    root: &'a mut Node,
    /// For an index, the positions that lead to its node.
    slots: HashMap<Vec<u32>, Vec<usize>>,
    /// The slots of the tests that have a verdict.
    claimed: HashSet<Vec<usize>>,
}

impl<'a> Tree<'a> {
    fn new(root: &'a mut Node) -> Self {
        let mut slots = HashMap::new();
        let mut pending = vec![(Vec::<usize>::new(), &*root)];
        while let Some((slot, node)) = pending.pop() {
            let below = node.children.iter().enumerate();
            pending.extend(below.map(|(position, child)| ([&slot[..], &[position]].concat(), child)));
            slots.insert(slot.iter().map(|position| *position as u32).collect(), slot);
        }
        if root.status == Status::NotRun {
            root.status = Status::Passed;
        }
        Self { root, slots, claimed: HashSet::new() }
    }

    fn slot(&mut self, described: &Described) -> Vec<usize> {
        self.slots.get(&described.node_index).cloned().unwrap_or_else(|| self.add(described))
    }

    /// Each verdict gets a test of its own, so that a second one for an index cannot hide the first.
    fn claim(&mut self, described: &Described) -> &mut Node {
        let mut slot = self.slot(described);
        if self.claimed.contains(&slot) || self.root.descendant(&slot).kind != Kind::Test {
            slot = self.add(described);
        }
        let test = self.root.descendant(&slot);
        self.claimed.insert(slot);
        test.kind = Kind::Test;
        test.name = described.name.clone().unwrap_or_else(|| std::mem::take(&mut test.name));
        test
    }

    fn add(&mut self, Described { node_index, name, kind, declaration_mode }: &Described) -> Vec<usize> {
        let above = node_index.split_last().and_then(|(_, above)| self.slots.get(above));
        let mut slot = above.filter(|slot| slot.len() < MAX_DEPTH).cloned().unwrap_or_default();
        let (kind, status) = match (if *kind == 2 { Kind::Group } else { Kind::Test }, declaration_mode) {
            (kind, 2) => (kind, Status::Skipped(Skip::Asked)),
            (kind, 3) => (kind, Status::Todo),
            (Kind::Group, _) => (Kind::Group, Status::Passed),
            (Kind::Test, _) => (Kind::Test, Status::NotRun),
        };
        let siblings = &mut self.root.descendant(&slot).children;
        slot.push(siblings.len());
        siblings.push(Node::new(kind, name.as_deref().unwrap_or("<anonymous>"), status));
        self.slots.entry(node_index.clone()).or_insert_with(|| slot.clone());
        slot
    }
}
