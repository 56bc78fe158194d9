//! Calls into the guest so that a trap leaves no damage, and says what the trap meant.

use std::sync::Arc;

use super::Stop;
use crate::harness::{Guest, Trap};
use crate::module::{Fault, export};
use crate::results::{AbortCall, Cause, Failure, Frame, Stack};

/// Calls an export, at the top level or from inside an import. `stack_pointer` is where the shadow stack stands.
pub fn call(guest: &mut dyn Guest, export: &str, arguments: &[i32], stack_pointer: i32) -> Result<(), Box<Failure>> {
    let trap = match guest.call(export, arguments) {
        // An import whose call was batched could not trap, and JavaScript between guest frames may catch a trap.
        Ok(_) if guest.host().stop.is_none() => return Ok(()),
        Ok(_) => Trap::from(Cause::Unreachable),
        Err(trap) => trap,
    };
    let fault = guest.call(export::RECOVER, &[stack_pointer]).map(Fault::from_code);
    let host = guest.host();
    let stop = host.stop.take();
    let cause = match (fault, trap.cause) {
        (_, lost @ Cause::HarnessLost(_)) | (Err(Trap { cause: lost, .. }), _) => return Err(Box::new(lost.into())),
        (Ok(Some(Fault::StackOverflow)), _) => Cause::StackOverflow,
        (Ok(Some(Fault::OutOfMemory)), Cause::Unreachable) => Cause::OutOfMemory,
        (_, cause) => cause,
    };
    let Stop { mut failure, place, located } = stop.unwrap_or_else(|| cause.into());
    if !located {
        let module = Arc::clone(&host.module);
        if failure.cause == Cause::Abort {
            failure.abort = Some(Box::new(AbortCall { caller: host.scene.caller(), place: place.clone() }));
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
