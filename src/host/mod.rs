//! The one host behind every harness. It serves the guest's imports and collects facts; it gives no verdicts.

mod examples;
mod heap;
pub mod imports;
mod observed;
mod output;
mod quota;
mod recovery;
mod scene;
mod session;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

pub use self::observed::{Callback, Declaration, Declared, Observed};
pub use self::quota::MAX_COUNT as MAX_DECLARATIONS;
pub use self::scene::{Lineage, Scene};
pub use self::session::Session;

use self::examples::{Drawing, Property};
use self::heap::Heap;
use self::output::Capture;
use self::quota::{Evidence, Quota};
use self::values::{ValueId, Values};
use crate::harness::Trap;
use crate::module::{CodePosition, Module};
use crate::results::{Cause, Expected, Failure, Location, Stack, Stream, Wanted};

/// The state behind one instance's imports.
pub struct Host {
    module: Arc<Module>,
    scene: Scene,
    /// The facts of the running callback, apart from its output.
    observed: Observed,
    output: Capture,
    values: Values,
    heap: Heap,
    /// What a custom assertion, or as-pect's own guest library, has set up to be shown if it fails.
    actual: Option<ValueId>,
    expected: Option<(Expectation, bool)>,
    /// The stack for the value that is logged next.
    log_stack: Option<Stack>,
    /// Why an import stopped the guest. The trap that follows adds only the place.
    stop: Option<Stop>,
    /// What the latest `tryCall` caught.
    caught: Option<Failure>,
    /// Clears what the guest's test libraries have counted.
    before_saving: Option<Callback>,
    /// What the running test has asked to have checked.
    property: Option<Property>,
    drawing: Option<Drawing>,
    declarations: Quota,
    snapshots: Quota,
    evidence: Evidence,
    started: Instant,
    /// By the hash of their labels, which may be huge.
    timers: HashMap<blake3::Hash, Instant>,
}

enum Expectation {
    Value(ValueId),
    Words(&'static str),
}

/// An import's reason to end the running callback.
pub struct Stop {
    failure: Box<Failure>,
    /// Where the guest says that it was.
    place: Option<Location>,
    /// Whether `failure` comes from a nested call, and so has its stack.
    located: bool,
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self { failure: Box::new(failure), place: None, located: false }
    }
}

impl From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Failure::from(cause).into()
    }
}

/// An operation on the guest that traps inside an import ends the running callback too.
impl From<Trap> for Stop {
    fn from(trap: Trap) -> Self {
        trap.cause.into()
    }
}

impl Host {
    pub fn new(module: Arc<Module>) -> Self {
        Self {
            module,
            scene: Scene::default(),
            observed: Observed::default(),
            output: Capture::default(),
            values: Values::default(),
            heap: Heap::default(),
            actual: None,
            expected: None,
            log_stack: None,
            stop: None,
            caught: None,
            before_saving: None,
            property: None,
            drawing: None,
            declarations: Quota::default(),
            snapshots: Quota::default(),
            evidence: Evidence::default(),
            started: Instant::now(),
            timers: HashMap::new(),
        }
    }

    pub fn module(&self) -> &Arc<Module> {
        &self.module
    }

    /// Takes bytes that the guest wrote to a stream of the engine's, such as WASI's standard output.
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.output.write(stream, bytes);
    }

    /// What the next import that answers with a [count](imports::Answer::Serial) will return.
    pub fn next_serial(&self) -> u32 {
        self.values.next_id()
    }

    /// Whether an import has failed, so that the running callback must end.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_some()
    }

    /// Fails the running callback, for a harness that could not read an import's arguments.
    pub fn halt(&mut self, cause: Cause) {
        self.stop.get_or_insert(cause.into());
    }

    /// JavaScript may catch what the guest throws, but it cannot make a failed assertion pass.
    pub fn forgive_abort(&mut self) {
        let is_assertion = self.is_asserting();
        self.stop.take_if(|stop| stop.failure.cause == Cause::Abort && !is_assertion);
    }

    fn declare(&mut self, mut declaration: Declaration) -> Result<(), Stop> {
        let text = match &mut declaration {
            Declaration::Node(Declared { name, message, .. }) => {
                quota::cut(name, quota::MAX_NAME_BYTES);
                name.len() + message.as_ref().map_or(0, String::len)
            }
            _ => 0,
        };
        self.declarations.spend("tests and hooks", text)?;
        self.observed.declarations.push(declaration);
        Ok(())
    }

    fn stack(&self, positions: Vec<CodePosition>) -> Stack {
        let module = Arc::clone(&self.module);
        Stack::lazy(move || module.frames(&positions))
    }

    /// Adds the values that were set up for a failure, and clears them for the next one.
    fn add_reported_values(&mut self, failure: &mut Failure) {
        let is_assertion = self.is_asserting();
        let actual = self.actual.take().and_then(|id| self.values.copy(id));
        let expected = self.expected.take().and_then(|(expectation, negated)| {
            let wanted = match expectation {
                Expectation::Value(id) => Wanted::Value(self.values.copy(id)?),
                Expectation::Words(words) => Wanted::Words(words.to_owned()),
            };
            Some(Expected { wanted, negated })
        });
        if failure.cause == Cause::Abort && is_assertion {
            (failure.cause, failure.actual, failure.expected) = (Cause::Assertion("expect".into()), actual, expected);
        }
        if self.values.take_overflow() {
            failure.notes.push(values::TooLarge.to_string());
        }
        self.tidy_values();
    }

    /// Whether a value waits to be shown.
    fn is_asserting(&self) -> bool {
        self.actual.is_some() || self.expected.is_some()
    }

    /// Lets go of old values once nothing waits to be shown, so that a long test needs constant memory.
    fn tidy_values(&mut self) {
        if !self.is_asserting() {
            self.values.trim();
        }
    }

    /// Ends a top-level call.
    fn take_observed(&mut self, failure: Option<Failure>) -> Observed {
        (self.actual, self.expected, self.caught) = (None, None, None);
        self.values.clear();
        self.values.take_overflow();
        let heap_error = self.heap.take_error().map(|error| Cause::Check(error).into());
        let observed = std::mem::take(&mut self.observed);
        // A throw may be what the test wants; a damaged heap never is.
        let failure = match failure {
            Some(failure) if heap_error.is_none() || !failure.cause.is_throw() => Some(failure),
            _ => heap_error,
        };
        let failure = failure.map(|failure| self.evidence.admit(failure));
        Observed { output: self.output.take(), failure, ..observed }
    }
}
