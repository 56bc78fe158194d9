//! WASI's clocks and sleeping. They are the host's because no engine can wake a sleeper at its deadline.

use std::thread;
use std::time::{Duration, SystemTime};

use super::{Call, Import};
use crate::harness::{Guest, WASI_MODULE};
use crate::host::{Host, Stop};
use crate::results::Cause;

const SUCCESS: f64 = 0.0;
const INVALID: f64 = 28.0;

const SUBSCRIPTION_SIZE: usize = 48;
const EVENT_SIZE: usize = 32;
const MAX_SUBSCRIPTIONS: u32 = 1 << 16;
const CLOCK_EVENT: u8 = 0;

pub fn imports() -> Vec<Import> {
    vec![
        Import::awaited(WASI_MODULE, "clock_time_get", &[], |guest, call| {
            let Some(time) = now(guest.host(), call.unsigned(0)) else { return Ok(INVALID) };
            guest.write(call.unsigned(2), &(time.as_nanos() as u64).to_le_bytes())?;
            Ok(SUCCESS)
        }),
        Import::awaited(WASI_MODULE, "poll_oneoff", &[], poll),
    ]
}

/// The first clock tells the date. The others, for elapsed and processor time, count from the instance's start.
fn now(host: &Host, clock: u32) -> Option<Duration> {
    match clock {
        0 => SystemTime::UNIX_EPOCH.elapsed().ok(),
        1..=3 => Some(host.started.elapsed()),
        _ => None,
    }
}

/// The arguments: the subscriptions, room for events, how many there are, and room for the number of events.
fn poll(guest: &mut dyn Guest, call: Call) -> Result<f64, Stop> {
    let count @ 1..=MAX_SUBSCRIPTIONS = call.unsigned(2) else { return Ok(INVALID) };
    let bytes = guest.read(call.unsigned(0), count * SUBSCRIPTION_SIZE as u32)?;
    let subscriptions = bytes.as_chunks().0;
    let waits: Option<Vec<_>> = subscriptions.iter().map(|subscription| wait(guest.host(), subscription)).collect();
    let Some(waits) = waits else { return Ok(INVALID) };

    let shortest = waits.iter().copied().min().unwrap_or_default();
    let clock = guest.clock();
    let left = clock.limit.saturating_sub(clock.started.elapsed());
    thread::sleep(shortest.min(left));
    if shortest > left {
        return Err(Cause::Timeout(clock.limit).into());
    }

    let due = subscriptions.iter().zip(waits).filter(|(_, wait)| *wait == shortest);
    let events: Vec<_> = due.map(|(subscription, _)| event(subscription)).collect();
    guest.write(call.unsigned(1), events.as_flattened())?;
    guest.write(call.unsigned(3), &(events.len() as u32).to_le_bytes())?;
    Ok(SUCCESS)
}

/// How long until it is due. Files, the captured streams and the empty standard input are always ready.
fn wait(host: &Host, subscription: &[u8; SUBSCRIPTION_SIZE]) -> Option<Duration> {
    if subscription[8] != CLOCK_EVENT {
        return Some(Duration::ZERO);
    }
    let now = now(host, u32::from_le_bytes(*subscription[16..].first_chunk()?))?;
    let time = Duration::from_nanos(u64::from_le_bytes(*subscription[24..].first_chunk()?));
    let is_absolute = subscription[40] & 1 == 1;
    Some(if is_absolute { time.saturating_sub(now) } else { time })
}

/// It repeats the subscription's user data and its type.
fn event(subscription: &[u8; SUBSCRIPTION_SIZE]) -> [u8; EVENT_SIZE] {
    let mut event = [0; EVENT_SIZE];
    event[..8].copy_from_slice(&subscription[..8]);
    event[10] = subscription[8];
    event
}
