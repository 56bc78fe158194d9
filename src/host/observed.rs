use crate::results::{Failure, HookKind, Kind, Output, RecordedSnapshot};

/// The address of a function object in the guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Callback(pub u32);

/// Everything that happened during one call into the guest.
#[derive(Debug, Default)]
pub struct Observed {
    pub declarations: Vec<Declaration>,
    pub output: Vec<Output>,
    pub snapshots: Vec<RecordedSnapshot>,
    /// Why it did not return.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug)]
pub enum Declaration {
    Node(Declared),
    Hook(HookKind, Callback),
}

/// A test or group whose body has not run yet.
#[derive(Clone, Debug)]
pub struct Declared {
    pub kind: Kind,
    pub name: String,
    /// A todo has none.
    pub body: Option<Callback>,
    /// Whether it passes by throwing.
    pub negated: bool,
    /// What to say if it is negated and does not throw.
    pub message: Option<String>,
}

impl Declared {
    pub fn new(kind: Kind, name: String, body: Option<Callback>) -> Self {
        Self { kind, name, body, negated: false, message: None }
    }
}
