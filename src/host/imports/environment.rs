//! The console, clocks and randomness that AssemblyScript's standard library imports.

use std::time::{Instant, SystemTime};

use super::Parameter::{Number, Text};
use super::{Call, Import};
use crate::harness::{Guest, Trap};
use crate::host::{Host, Stop};
use crate::results::{Cause, Output, Stream};

/// The most that the Web Crypto API gives in one call.
const MAX_RANDOM_BYTES: u32 = 65_536;
const MAX_TIMERS: usize = 100_000;
const ARRAY_BUFFER_CLASS: i32 = 1;

pub fn imports() -> Vec<Import> {
    let console = |name, stream| {
        Import::notice("env", name, &[Text], move |host, call| {
            host.output.push(Output::Text { stream, text: call.printed(0) });
            Ok(())
        })
    };
    let now = |module, name| {
        Import::awaited(module, name, &[], |_, _| {
            Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64)
        })
    };
    vec![
        Import::notice("env", "trace", &[Text], trace).with_stack(),
        console("console.log", Stream::Stdout),
        console("console.debug", Stream::Stdout),
        console("console.info", Stream::Stdout),
        console("console.warn", Stream::Stderr),
        console("console.error", Stream::Stderr),
        Import::notice("env", "console.assert", &[Number, Text], |host, call| {
            if !call.flag(0) {
                let text = format!("Assertion failed: {}", call.printed(1));
                host.output.push(Output::Text { stream: Stream::Stderr, text });
            }
            Ok(())
        }),
        // These three wait for the host, so that it reads its clock when they are called.
        Import::awaited("env", "console.time", &[Text], |guest, call| {
            let timers = &mut guest.host().timers;
            if timers.len() == MAX_TIMERS {
                return Err(Cause::Misuse(format!("at most {MAX_TIMERS} console timers may run at once")).into());
            }
            timers.entry(timer(&call.text(0))).or_insert_with(Instant::now);
            Ok(0.0)
        }),
        Import::awaited("env", "console.timeLog", &[Text], |guest, call| {
            log_timer(guest.host(), &call.text(0));
            Ok(0.0)
        }),
        Import::awaited("env", "console.timeEnd", &[Text], |guest, call| {
            log_timer(guest.host(), &call.text(0));
            guest.host().timers.remove(&timer(&call.text(0)));
            Ok(0.0)
        }),
        now("env", "Date.now"),
        now("Date", "now"),
        Import::awaited("env", "performance.now", &[], |guest, _| Ok(milliseconds_since(guest.host().started))),
        Import::awaited("env", "seed", &[], |_, _| Ok(fastrand::u64(1..1 << 53) as f64)),
        Import::awaited("env", "crypto.getRandomValuesN", &[], random_bytes),
    ]
}

/// The arguments: a message, how many numbers there are, and up to five numbers.
fn trace(host: &mut Host, call: Call) -> Result<(), Stop> {
    let numbers = (0..call.signed(1).clamp(0, 5) as usize).map(|index| call.number(2 + index)).collect();
    let output = Output::Trace {
        message: call.printed(0),
        numbers,
        stack: host.stack(call.positions),
        caller: host.scene.caller(),
    };
    host.output.push(output);
    Ok(())
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn timer(label: &str) -> blake3::Hash {
    blake3::hash(label.as_bytes())
}

fn log_timer(host: &mut Host, label: &str) {
    let (stream, text) = match host.timers.get(&timer(label)) {
        Some(start) => (Stream::Stdout, format!("{label}: {:.3}ms", milliseconds_since(*start))),
        None => (Stream::Stderr, format!("No such label '{label}'")),
    };
    host.output.push(Output::Text { stream, text });
}

/// Returns a new `Uint8Array`.
fn random_bytes(guest: &mut dyn Guest, call: Call) -> Result<f64, Stop> {
    let length = call.unsigned(0);
    if length > MAX_RANDOM_BYTES {
        return Err(Cause::Thrown(format!("getRandomValues gives at most {MAX_RANDOM_BYTES} bytes")).into());
    }
    let mut bytes = vec![0; length as usize];
    getrandom::fill(&mut bytes).map_err(|error| Cause::Misuse(format!("the system has no randomness: {error}")))?;
    // The host cannot know the class id of `Uint8Array`. So one plain buffer holds a typed array's three fields and
    // then its bytes, and is its own backing buffer: the standard library only copies out of it.
    let mut view = || -> Result<i32, Trap> {
        let (header, length) = (12, length.cast_signed());
        let address = guest.call("__new", &[header + length, ARRAY_BUFFER_CLASS])?;
        let fields = [address, address.wrapping_add(header), length].map(i32::to_le_bytes);
        guest.write(address.cast_unsigned(), &[fields.as_flattened(), &bytes].concat())?;
        Ok(address)
    };
    Ok(view()?.into())
}
