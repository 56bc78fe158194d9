//! The facts that the host hands to the traversal after each call into the guest.

use crate::results::{Amendment, Failure, HookKind, Kind, Mode, Output, RecordedSnapshot, Stack, Traits};

/// A function object in the guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Callback {
    /// Its address.
    pub function: u32,
    /// Its one argument, for a callback of a library.
    pub context: Option<u32>,
}

/// Everything that happened during one call into the guest.
#[derive(Debug, Default)]
pub struct Observed {
    pub declarations: Vec<Declaration>,
    pub output: Vec<Output>,
    pub snapshots: Vec<RecordedSnapshot>,
    /// What checks the assertion plan after the test's last hook, and where the plan was made.
    pub plan: Option<(Callback, Stack)>,
    /// How the running test asked to be reported.
    pub set_aside: Option<Mode>,
    /// What ends the mocks that it set.
    pub undo: Option<Callback>,
    /// Class ids, each with its number of live objects.
    pub live: Vec<(u32, u32)>,
    /// Why it did not return.
    pub failure: Option<Failure>,
}

/// Nodes are named by their ids, where 0 is the one that is running.
#[derive(Clone, Debug)]
pub enum Declaration {
    Node(Declared),
    Hook { kind: HookKind, callback: Callback, owner: u32 },
    Amendment(u32, Amendment),
}

/// A test or group whose body has not run yet.
#[derive(Clone, Debug)]
pub struct Declared {
    pub kind: Kind,
    pub name: String,
    /// Without one it is empty.
    pub body: Option<Callback>,
    /// Whether it passes by throwing.
    pub negated: bool,
    /// What to say if it is negated and does not throw.
    pub message: Option<String>,
    pub traits: Traits,
    /// The id of its parent.
    pub parent: u32,
    /// Whether everything below it is `only`.
    pub only_below: bool,
    /// Whether every test below it is negated.
    pub negated_below: bool,
    /// Where it was declared with the `.only` of the globals, which holds for the whole file.
    pub focus: Option<Stack>,
}

impl Declared {
    pub fn new(kind: Kind, name: String, body: Option<Callback>) -> Self {
        Self {
            kind,
            name,
            body,
            negated: false,
            message: None,
            traits: Traits::default(),
            parent: 0,
            only_below: false,
            negated_below: false,
            focus: None,
        }
    }

    /// Whether it was declared through a library, and so gets fresh state.
    pub fn is_isolated(&self) -> bool {
        self.traits.id != 0
    }
}
