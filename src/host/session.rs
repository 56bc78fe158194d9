//! An instance with its host: the program that the traversal runs.

use std::collections::HashMap;
use std::time::Duration;

use super::heap::Heap;
use super::{Callback, Observed, Scene, recovery};
use crate::coverage::Counters;
use crate::harness::{Instance, SavedState, Trap};
use crate::module::export;
use crate::results::Cause;
use crate::traversal::Program;

pub struct Session<'a> {
    instance: Box<dyn Instance + 'a>,
    timeout: Duration,
    /// Where the shadow stack stands between calls.
    stack_pointer: Option<i32>,
    /// The traced heap and the count of declarations that go with each saved state.
    saved: HashMap<SavedState, (Heap, u32)>,
    counters: Option<&'a Counters>,
    is_repeating: bool,
}

impl<'a> Session<'a> {
    pub fn new(instance: Box<dyn Instance + 'a>, timeout: Duration) -> Self {
        Self { instance, timeout, stack_pointer: None, saved: HashMap::new(), counters: None, is_repeating: false }
    }

    /// Everything that runs from now adds to `counters`, by the time that the session is dropped.
    pub fn counting(mut self, counters: Option<&'a Counters>) -> Self {
        self.counters = counters;
        self
    }

    /// Calls an export of the spec's own. Nothing can be called after a trap.
    pub fn call_export(&mut self, export: &str) -> Result<i32, Cause> {
        self.instance.start_clock(self.timeout);
        self.instance.guest().call(export, &[]).map_err(|trap| trap.cause)
    }

    /// Leaves the guest's counters at zero, so that no saved state holds any counts.
    fn harvest(&mut self) -> Result<(), Cause> {
        let Some(counters) = self.counters else { return Ok(()) };
        let guest = self.instance.guest();
        if self.is_repeating { counters.clear(guest) } else { counters.harvest(guest) }.map_err(lost)
    }

    fn invoke(&mut self, Callback { function, context }: Callback) -> Observed {
        match context {
            Some(context) => self.observe(export::CALL_WITH, &[function, context].map(u32::cast_signed)),
            None => self.observe(export::CALL, &[function.cast_signed()]),
        }
    }

    fn observe(&mut self, export: &str, arguments: &[i32]) -> Observed {
        self.instance.start_clock(self.timeout);
        let guest = self.instance.guest();
        let failure = match self.stack_pointer.map_or_else(|| guest.global(export::STACK_POINTER), Ok) {
            Ok(stack_pointer) => {
                self.stack_pointer = Some(stack_pointer);
                recovery::call(guest, export, arguments, stack_pointer).err().map(|failure| *failure)
            }
            Err(trap) => Some(lost(trap).into()),
        };
        guest.host().take_observed(failure)
    }
}

impl Program for Session<'_> {
    fn start(&mut self) -> Observed {
        self.observe(export::START, &[])
    }

    fn call(&mut self, callback: Callback, scene: Scene) -> Observed {
        self.instance.guest().host().scene = scene;
        self.invoke(callback)
    }

    fn collect_garbage(&mut self) -> Observed {
        let mut observed = self.observe(export::COLLECT, &[]);
        if let Some(failure) = observed.failure.as_mut().filter(|failure| failure.cause.is_throw()) {
            failure.cause = Cause::Check(format!("the heap is damaged: {} while collecting garbage", failure.cause));
        }
        observed
    }

    fn live_blocks(&mut self) -> Option<usize> {
        self.instance.guest().host().heap.live_blocks()
    }

    fn save(&mut self) -> Result<SavedState, Cause> {
        if let Some(failure) = self.instance.guest().host().before_saving.and_then(|reset| self.invoke(reset).failure) {
            return Err(failure.cause);
        }
        self.harvest()?;
        let state = self.instance.save().map_err(lost)?;
        let host = self.instance.guest().host();
        self.saved.insert(state, (host.heap.clone(), host.declarations));
        Ok(state)
    }

    fn restore(&mut self, state: SavedState) -> Result<(), Cause> {
        self.harvest()?;
        let host = self.instance.guest().host();
        (host.heap, host.declarations) = self.saved.get(&state).cloned().unwrap_or_default();
        self.instance.restore(state).map_err(lost)
    }

    fn forget(&mut self, state: SavedState) {
        self.saved.remove(&state);
        self.instance.forget(state);
    }

    fn set_repeating(&mut self, is_repeating: bool) -> bool {
        // It fails only for an instance that is lost, which the next call will tell.
        let _ = self.harvest();
        std::mem::replace(&mut self.is_repeating, is_repeating)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        // It fails only for an instance that is lost, which has failed its test already.
        let _ = self.harvest();
    }
}

/// An engine operation that fails is never the guest's throw.
fn lost(trap: Trap) -> Cause {
    match trap.cause {
        lost @ Cause::HarnessLost(_) => lost,
        other => Cause::HarnessLost(other.to_string()),
    }
}
