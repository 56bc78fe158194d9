//! Places in source files, and the stacks that are made of them.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A place in a source file. Lines and columns count from 1; columns count UTF-16 units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Relative to the project's root, or starting with `~lib/` in a dependency.
    pub path: String,
    pub line: u32,
    pub column: u32,
    /// The line as it was compiled, without its line end.
    pub text: Option<String>,
}

impl Location {
    pub fn is_in_project(&self) -> bool {
        !self.path.starts_with("~lib/")
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path, self.line, self.column)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub function: String,
    pub location: Option<Location>,
    /// Where the function begins. Only a stack's outermost frame, the running callback's, has it.
    #[serde(skip)]
    pub start: Option<Location>,
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => write!(f, "at {} ({location})", self.function),
            None => write!(f, "at {}", self.function),
        }
    }
}

type Resolve = Box<dyn FnOnce() -> Vec<Frame> + Send>;

/// Guest frames, innermost first, without those of the guest library.
///
/// Most stacks belong to expected throws and unread logs, so they are mapped to source on first use.
#[derive(Clone)]
pub struct Stack(Arc<LazyLock<Vec<Frame>, Resolve>>);

impl Stack {
    pub fn lazy(resolve: impl FnOnce() -> Vec<Frame> + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(resolve))))
    }

    /// The innermost place in the project's own code, or failing that in any code.
    pub fn location(&self) -> Option<&Location> {
        let mut locations = self.iter().filter_map(|frame| frame.location.as_ref());
        locations.clone().find(|location| location.is_in_project()).or_else(|| locations.next())
    }

    /// The file of the innermost place in the project's own code.
    pub fn project_file(&self) -> Option<&str> {
        self.location().filter(|location| location.is_in_project()).map(|location| location.path.as_str())
    }
}

impl Deref for Stack {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        &self.0
    }
}

impl From<Vec<Frame>> for Stack {
    fn from(frames: Vec<Frame>) -> Self {
        Self::lazy(|| frames)
    }
}

impl Default for Stack {
    fn default() -> Self {
        Self::lazy(Vec::new)
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}

impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
