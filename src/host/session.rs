//! An instance with its host: the program that the traversal runs.

use std::collections::HashMap;
use std::time::Duration;

use super::heap::Heap;
use super::imports::FOCUS_IMPORT;
use super::quota::Quota;
use super::{Callback, Host, Observed, Scene, recovery};
use crate::coverage::Counters;
use crate::harness::{Instance, SavedState, Trap};
use crate::module::export;
use crate::property;
use crate::results::{Cause, Stack};
use crate::traversal::{Census, Program};

pub struct Session<'a> {
    instance: Box<dyn Instance + 'a>,
    timeout: Duration,
    properties: property::Options,
    /// Read when the first census needs them.
    class_names: Option<HashMap<u32, String>>,
    /// Where the shadow stack stands between calls.
    stack_pointer: Option<i32>,
    /// The traced heap and the count of declarations that go with each saved state.
    saved: HashMap<SavedState, (Heap, Quota)>,
    counters: Option<&'a Counters>,
    is_repeating: bool,
}

impl<'a> Session<'a> {
    pub fn new(instance: Box<dyn Instance + 'a>, timeout: Duration, properties: property::Options) -> Self {
        Self {
            instance,
            timeout,
            properties,
            class_names: None,
            stack_pointer: None,
            saved: HashMap::new(),
            counters: None,
            is_repeating: false,
        }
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
        let emptied = if self.is_repeating { counters.clear(guest) } else { counters.harvest(guest) };
        emptied.map_err(lost)
    }

    pub(super) fn host(&mut self) -> &mut Host {
        self.instance.guest().host()
    }

    pub(super) fn invoke(&mut self, Callback { function, context }: Callback, limit: Duration) -> Observed {
        match context {
            Some(context) => self.observe(export::CALL_WITH, &[function, context].map(u32::cast_signed), limit),
            None => self.observe(export::CALL, &[function.cast_signed()], limit),
        }
    }

    fn observe(&mut self, export: &str, arguments: &[i32], limit: Duration) -> Observed {
        self.instance.start_clock(limit);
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
        self.observe(export::START, &[], self.timeout)
    }

    fn call(&mut self, callback: Callback, scene: Scene) -> Observed {
        self.host().scene = scene;
        let mut observed = self.invoke(callback, self.timeout);
        if let Some(property) = self.host().property.take().filter(|_| observed.failure.is_none()) {
            property.check(self, self.properties, self.timeout, &mut observed);
        }
        observed
    }

    fn locate(&mut self, callback: Callback) -> Stack {
        // A function object starts with its slot in the table.
        let bytes = self.instance.guest().read(callback.function, 4).ok();
        let slot = bytes.and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes);
        Vec::from_iter(slot.and_then(|slot| self.host().module.start_of(slot))).into()
    }

    fn may_focus(&mut self) -> bool {
        self.host().module.has_import(FOCUS_IMPORT.0, FOCUS_IMPORT.1)
    }

    fn census(&mut self) -> Result<Census, Cause> {
        let observed = self.observe(export::CENSUS, &[], self.timeout);
        match observed.failure.map(|failure| failure.cause) {
            Some(lost @ Cause::HarnessLost(_)) => return Err(lost),
            Some(cause) => return Err(Cause::Check(format!("the live objects cannot be counted: {cause}"))),
            None => {}
        }
        let names = self.class_names.get_or_insert_with(|| self.instance.guest().host().module.class_names());
        let mut census = Census::new();
        for (name, count) in observed.live.iter().filter_map(|(class, count)| Some((names.get(class)?, *count))) {
            *census.entry(name.clone()).or_default() += u64::from(count);
        }
        Ok(census)
    }

    fn collect_garbage(&mut self) -> Observed {
        let mut observed = self.observe(export::COLLECT, &[], self.timeout);
        if let Some(failure) = observed.failure.as_mut().filter(|failure| failure.cause.is_throw()) {
            failure.cause = Cause::Check(format!("the heap is damaged: {} while collecting garbage", failure.cause));
        }
        observed
    }

    fn live_blocks(&mut self) -> Option<usize> {
        self.host().heap.live_blocks()
    }

    fn save(&mut self) -> Result<SavedState, Cause> {
        if let Some(failure) = self.host().before_saving.and_then(|reset| self.invoke(reset, self.timeout).failure) {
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
