//! Why a test was blocked, in the codes and keys of the run's metadata.

use super::{NodeId, Outline};
use crate::results::{Blocked, Issue, IssueCode};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No test with this id runs.
    Missing(u32),
    /// A direct or indirect prerequisite did not pass. Holds the test whose failure began that, if one did.
    Prerequisite(Option<NodeId>),
    /// This test failed in the same `bail` scope.
    Bailed(NodeId),
    Cycle,
    /// A prerequisite's id is negative.
    Invalid,
}

impl Obstacle {
    pub fn failed_test(self) -> Option<NodeId> {
        match self {
            Self::Prerequisite(failed) => failed,
            Self::Bailed(failed) => Some(failed),
            Self::Missing(_) | Self::Cycle | Self::Invalid => None,
        }
    }

    pub fn blocking(self, outline: &Outline, target: NodeId) -> Blocked {
        let Issue { code: issue_type, issue_label, dependency_identity_key, .. } = self.issue(outline, target);
        Blocked { node_index: outline.node_index(target).to_vec(), issue_type, issue_label, dependency_identity_key }
    }

    pub fn issue(self, outline: &Outline, target: NodeId) -> Issue {
        let failed_key = self.failed_test().map(|failed| outline.key(failed)).unwrap_or_default();
        let (code, dependency_identity_key) = match self {
            Self::Missing(id) => (IssueCode::MissingDependency, format!("nodeId:{id}")),
            Self::Prerequisite(_) => (IssueCode::BlockedDependency, failed_key),
            Self::Bailed(_) => (IssueCode::Bailed, failed_key),
            Self::Cycle => (IssueCode::DependencyCycle, failed_key),
            Self::Invalid => (IssueCode::InvalidConstraint, failed_key),
        };
        Issue { dependency_identity_key, ..issue(code, outline, target) }
    }
}

fn issue(code: IssueCode, outline: &Outline, target: NodeId) -> Issue {
    Issue {
        code,
        issue_label: code.label().to_owned(),
        target_identity_key: outline.key(target),
        dependency_identity_key: String::new(),
        hint_name: None,
        hint_value: None,
    }
}

/// The issues of the obstacles and of the ignored hints, in their stated order.
pub fn all(outline: &Outline, obstacles: &[(NodeId, Obstacle)]) -> Vec<Issue> {
    let mut issues: Vec<_> = obstacles.iter().map(|(target, obstacle)| obstacle.issue(outline, *target)).collect();
    for node in 0..outline.node_count() {
        issues.extend(outline.ignored_hints(node).map(|(hint, value)| Issue {
            hint_name: Some(hint),
            hint_value: Some(value),
            ..issue(IssueCode::IgnoredHint, outline, node)
        }));
    }
    issues.sort_by_cached_key(|issue| {
        let keys = (issue.target_identity_key.clone(), issue.dependency_identity_key.clone());
        (keys, issue.hint_name.map(|hint| hint.name()))
    });
    issues.dedup();
    issues
}
