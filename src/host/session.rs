//! An instance with its host: the program that the traversal runs.

use std::collections::HashMap;
use std::time::Duration;

use super::heap::Heap;
use super::{Callback, Observed, recovery};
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
    /// The traced heap that goes with each saved state.
    heaps: HashMap<SavedState, Heap>,
    counters: Option<&'a Counters>,
}

impl<'a> Session<'a> {
    pub fn new(instance: Box<dyn Instance + 'a>, timeout: Duration) -> Self {
        Self { instance, timeout, stack_pointer: None, heaps: HashMap::new(), counters: None }
    }

    /// Everything that runs from now adds to `counters`, by the time that the session is dropped.
    pub fn counting(mut self, counters: Option<&'a Counters>) -> Self {
        self.counters = counters;
        self
    }

    /// Leaves the guest's counters at zero, so that no saved state holds any counts.
    fn harvest(&mut self) -> Result<(), Cause> {
        self.counters.map_or(Ok(()), |counters| counters.harvest(self.instance.guest()).map_err(lost))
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

    fn call(&mut self, callback: Callback) -> Observed {
        self.observe(export::CALL, &[callback.0.cast_signed()])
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
        self.harvest()?;
        let state = self.instance.save().map_err(lost)?;
        self.heaps.insert(state, self.instance.guest().host().heap.clone());
        Ok(state)
    }

    fn restore(&mut self, state: SavedState) -> Result<(), Cause> {
        self.harvest()?;
        self.instance.guest().host().heap = self.heaps.get(&state).cloned().unwrap_or_default();
        self.instance.restore(state).map_err(lost)
    }

    fn forget(&mut self, state: SavedState) {
        self.heaps.remove(&state);
        self.instance.forget(state);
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
