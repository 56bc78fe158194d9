//! Calls into the guest so that a trap leaves no damage, and says what the trap meant.

use std::sync::Arc;

use super::Stop;
use super::imports::NO_MESSAGE;
use crate::harness::{Guest, Trap};
use crate::results::{AbortCall, Cause, Failure, Frame, Stack};

/// Calls an export, at the top level or from inside an import. `stack_pointer` is where the shadow stack stands.
pub fn call(guest: &mut dyn Guest, export: &str, arguments: &[i32], stack_pointer: i32) -> Result<(), Box<Failure>> {
    let trap = match guest.attempt(export, arguments, stack_pointer) {
        // An import whose call was batched could not trap, and JavaScript between guest frames may catch a trap.
        Ok(_) if guest.host().stop.is_none() => return Ok(()),
        Ok(_) => Trap::from(Cause::Unreachable),
        Err(trap) => trap,
    };
    let host = guest.host();
    let stop = host.stop.take();
    let is_truncation = || trap.positions.first().is_some_and(|position| host.module.is_truncation(*position));
    let cause = match trap.cause {
        lost @ Cause::HarnessLost(_) => return Err(Box::new(lost.into())),
        // Engines disagree on what to call a float that is too large for its integer.
        Cause::IntegerOverflow if is_truncation() => Cause::InvalidConversion,
        cause => cause,
    };
    let Stop { mut failure, place, located } = stop.unwrap_or_else(|| cause.into());
    let is_in_runtime = || trap.positions.first().is_some_and(|position| host.module.is_in_runtime(*position));
    if host.heap.may_be_damaged && is_a_crash(&failure) && is_in_runtime() {
        failure.cause = Cause::Check("the heap is damaged: an earlier stack overflow stopped the allocator".to_owned());
    }
    // wazero does not say where its stack overflowed.
    host.heap.may_be_damaged |= failure.cause == Cause::StackOverflow && (trap.positions.is_empty() || is_in_runtime());
    if !located {
        let module = Arc::clone(&host.module);
        if failure.cause == Cause::Abort {
            failure.abort = Some(Box::new(AbortCall { caller: host.scene.caller(), place: place.clone() }));
        }
        if failure.cause == Cause::OutOfMemory {
            failure.notes.push("--memory-max sets how much a spec may have".to_owned());
        }
        failure.stack = Stack::lazy(move || {
            let mut frames = module.frames(&trap.positions);
            let place = place.and_then(|place| module.reported_location(place));
            match frames.first_mut() {
                Some(innermost) if innermost.location.is_none() => innermost.location = place,
                None if place.is_some() => {
                    frames.push(Frame { function: "<unknown>".to_owned(), location: place, start: None })
                }
                _ => {}
            }
            frames
        });
    }
    host.add_reported_values(&mut failure);
    Err(failure)
}

/// As opposed to an error that the code means to throw, with words of its own.
fn is_a_crash(failure: &Failure) -> bool {
    match failure.cause {
        Cause::Abort => failure.message.as_ref().is_some_and(|message| message.starts_with(NO_MESSAGE)),
        _ => matches!(failure.cause, Cause::Unreachable | Cause::OutOfBounds | Cause::BadCall),
    }
}
