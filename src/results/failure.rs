//! Why a test failed.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AbortCall, Stack};
use crate::value::Value;

/// Why a body or a hook failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub phase: Phase,
    pub cause: Cause,
    /// The test author's own words: an assertion's message or a thrown error's.
    pub message: Option<String>,
    pub actual: Option<Value>,
    pub expected: Option<Expected>,
    pub stack: Stack,
    /// What a debug event says of it, if the guest called `abort`.
    #[serde(skip)]
    pub abort: Option<Box<AbortCall>>,
    /// Further lines for the reader, such as the seed that repeats the failure.
    pub notes: Vec<String>,
}

impl Failure {
    /// The message, unless it is blank.
    pub fn authors_words(&self) -> Option<&str> {
        self.message.as_deref().filter(|message| !message.trim().is_empty())
    }

    /// What a test's own code is told of it: the message, or failing that the cause.
    pub(crate) fn thrown_text(&self) -> String {
        self.message.clone().unwrap_or_else(|| self.cause.to_string())
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self {
            phase: Phase::Body,
            cause,
            message: None,
            actual: None,
            expected: None,
            stack: Stack::default(),
            abort: None,
            notes: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The body of a test or group. The root's body is the file's top-level code.
    Body,
    Hook(HookKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum HookKind {
    BeforeAll,
    BeforeEach,
    AfterEach,
    AfterAll,
}

impl HookKind {
    /// as-harness's code for it.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::BeforeAll => 1,
            Self::BeforeEach => 2,
            Self::AfterEach => 3,
            Self::AfterAll => 4,
        }
    }
}

impl fmt::Display for HookKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BeforeAll => "beforeAll",
            Self::BeforeEach => "beforeEach",
            Self::AfterEach => "afterEach",
            Self::AfterAll => "afterAll",
        })
    }
}

/// Every way in which a test can fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Cause {
    /// Holds the matcher's name as the test wrote it, such as `not.toBe`.
    #[error("{0} failed")]
    Assertion(String),
    #[error("abort")]
    Abort,
    #[error("unreachable code was reached")]
    Unreachable,
    #[error("division by zero")]
    DivisionByZero,
    #[error("integer overflow")]
    IntegerOverflow,
    #[error("float unrepresentable as an integer")]
    InvalidConversion,
    #[error("memory access out of bounds")]
    OutOfBounds,
    #[error("call of a null function, or of one with another signature")]
    BadCall,
    #[error("stack overflow")]
    StackOverflow,
    #[error("out of memory")]
    OutOfMemory,
    #[error("the program exited with code {0}")]
    Exit(i32),
    /// A JavaScript import threw, or the engine trapped for a rare reason. Holds its words.
    #[error("{0}")]
    Thrown(String),
    #[error("timed out after {} ms", .0.as_millis())]
    Timeout(Duration),
    #[error("nothing supplies the import \"{name}\" of module \"{module}\"")]
    MissingImport { module: String, name: String },
    /// The guest passed a limit or handed the host something invalid.
    #[error("{0}")]
    Misuse(String),
    /// The instance is gone, so nothing more of its file can run.
    #[error("the harness stopped: {0}")]
    HarnessLost(String),
    #[error("expected a failure, but the test passed")]
    UnexpectedPass,
    /// `recorded` or `stored` is absent when only the other exists.
    #[error("snapshot `{key}` {}", snapshot_trouble(.stored.is_some(), .recorded.is_some()))]
    Snapshot { key: String, stored: Option<String>, recorded: Option<String> },
    /// A check of the runner's own, such as for heap errors or leaks.
    #[error("{0}")]
    Check(String),
}

fn snapshot_trouble(stored: bool, recorded: bool) -> &'static str {
    match (stored, recorded) {
        (true, true) => "changed",
        (true, false) => "is stored, but no test records it",
        (false, _) => "is not stored",
    }
}

impl Cause {
    /// Whether this is the guest's own doing, and so satisfies `throws` and `toThrow`.
    pub fn is_throw(&self) -> bool {
        !matches!(
            self,
            Self::Timeout(_)
                | Self::MissingImport { .. }
                | Self::Misuse(_)
                | Self::HarnessLost(_)
                | Self::UnexpectedPass
                | Self::Snapshot { .. }
                | Self::Check(_)
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expected {
    pub wanted: Wanted,
    pub negated: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Wanted {
    /// A value that the actual one should have equalled, so a diff between them helps.
    Value(Value),
    /// A value with the words that relate it to the actual one, such as `greater than`.
    Related(String, Value),
    /// Words alone, such as `Truthy`.
    Words(String),
}
