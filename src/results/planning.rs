//! What tests ask of the planner, and what it had to say about them.

use serde::{Deserialize, Serialize};

/// How a test or group was declared, beyond its name and body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// The guest counts its libraries' declarations from 1, so cousins share ids. A node of the globals has 0.
    pub id: u32,
    pub mode: Mode,
    pub only: bool,
    pub sequential: bool,
    /// The value of [`Hint::RunnerMode`].
    pub runner_mode: u32,
    /// The value of [`Hint::FailurePolicy`].
    pub failure_policy: u32,
    /// The ids of its prerequisites. A null handle is 0.
    pub depends_on: Vec<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Normal,
    Skip,
    Todo,
}

/// A wish that holds for a node and everything below it. The value 0 inherits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hint {
    /// 1 is in band.
    #[serde(rename = "preferredRunnerMode")]
    RunnerMode,
    /// 1 is to continue after a failure, and 2 to bail.
    #[serde(rename = "preferredFailurePolicy")]
    FailurePolicy,
}

impl Hint {
    pub const ALL: [Self; 2] = [Self::RunnerMode, Self::FailurePolicy];

    pub fn name(self) -> &'static str {
        match self {
            Self::RunnerMode => "preferredRunnerMode",
            Self::FailurePolicy => "preferredFailurePolicy",
        }
    }
}

/// A change that is made to a node after its declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amendment {
    Hint(Hint, u32),
    DependsOn(i32),
}

impl Traits {
    pub fn hint(&self, hint: Hint) -> u32 {
        match hint {
            Hint::RunnerMode => self.runner_mode,
            Hint::FailurePolicy => self.failure_policy,
        }
    }

    pub fn amend(&mut self, amendment: Amendment) {
        match amendment {
            Amendment::Hint(Hint::RunnerMode, value) => self.runner_mode = value,
            Amendment::Hint(Hint::FailurePolicy, value) => self.failure_policy = value,
            Amendment::DependsOn(id) => self.depends_on.push(id),
        }
    }
}

/// How the planning of one file's tests with fresh state went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Planning {
    /// Whether the body of every suite returned.
    pub discovery_ok: bool,
    pub planning_ok: bool,
    /// The most tests that the plan allowed to run at once.
    pub worker_count: usize,
    /// Sorted by their keys, as strings.
    pub plan_issues: Vec<Issue>,
    /// In the planner's order.
    pub blocked: Vec<Blocked>,
}

/// A test with the first issue that blocked it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Blocked {
    /// The ordinals of the children that lead from the root to it.
    pub node_index: Vec<u32>,
    pub issue_type: IssueCode,
    pub issue_label: String,
    pub dependency_identity_key: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Issue {
    #[serde(rename = "type")]
    pub code: IssueCode,
    pub issue_label: String,
    /// The ids from the root to the node, such as `id:5/id:13`.
    pub target_identity_key: String,
    /// The key of the test that failed, `nodeId:<n>` for a missing one, or empty.
    pub dependency_identity_key: String,
    pub hint_name: Option<Hint>,
    pub hint_value: Option<u32>,
}

impl Issue {
    /// Only an ignored hint has one. The other issues show as blocked tests.
    pub fn warning(&self) -> Option<String> {
        let (label, key) = (self.code.label(), &self.target_identity_key);
        Some(format!("{label} ({key}, {}={})", self.hint_name?.name(), self.hint_value?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IssueCode {
    MissingDependency,
    BlockedDependency,
    DependencyCycle,
    InvalidConstraint,
    Bailed,
    IgnoredHint,
}

impl IssueCode {
    pub fn label(self) -> &'static str {
        match self {
            Self::MissingDependency => "missing prerequisite",
            Self::BlockedDependency => "blocked by prerequisite",
            Self::DependencyCycle => "dependency cycle",
            Self::InvalidConstraint => "invalid constraint",
            Self::Bailed => "stopped after failure",
            Self::IgnoredHint => "ignored hint",
        }
    }

    pub fn spoils_the_plan(self) -> bool {
        !matches!(self, Self::Bailed | Self::IgnoredHint)
    }
}
