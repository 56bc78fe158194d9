//! The draws of a property's examples.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use super::Parameter::Text;
use super::{ASSAY, Call, Import, new_object, reflection};
use crate::harness::Guest;
use crate::host::examples::{Drawing, Property};
use crate::host::{Callback, Stop};
use crate::property::{Floats, Integers};
use crate::results::Cause;
use crate::value::Value;

/// The most of one drawn value that a failure shows, in bytes.
const SHOWN_WIDTH: usize = 2000;

pub fn imports() -> Vec<Import> {
    let draw = |name, answer: fn(&mut dyn Guest, &Call) -> Result<f64, Stop>| {
        Import::awaited(ASSAY, name, &[], move |guest, call| answer(guest, &call))
    };
    vec![
        Import::notice(ASSAY, "checkProperty", &[Text], |host, call| {
            if call.signed(1) < 0 {
                return Err(Cause::Misuse("a property's number of examples cannot be negative".to_owned()).into());
            }
            let (name, examples) = (call.text(0), NonZeroU32::new(call.unsigned(1)));
            let [run, run_and_show] =
                [2, 3].map(|index| Callback { context: Some(call.unsigned(4)), ..call.callback(index) });
            host.property = Some(Property { name, examples, run, run_and_show });
            Ok(())
        }),
        draw("drawInteger", integer),
        draw("drawnHigh", |guest, _| Ok(drawing(guest)?.high_half.into())),
        draw("drawFloat", |guest, call| {
            let (min, max) = (call.number(1), call.number(2));
            let range = Floats::new(min, max, call.flag(0)).ok_or_else(|| empty("values", min, max))?;
            drawing(guest)?.draw(|source| source.float(range))
        }),
        draw("drawMore", |guest, call| {
            let lengths = lengths(call)?;
            drawing(guest)?.draw(|source| source.more(call.unsigned(2) as usize, &lengths)).map(f64::from)
        }),
        draw("drawString", |guest, call| {
            let lengths = lengths(call)?;
            let units = drawing(guest)?.draw(|source| source.text(&lengths))?;
            let bytes: Vec<_> = units.into_iter().flat_map(u16::to_le_bytes).collect();
            new_object(guest, &bytes, call.signed(2))
        }),
        draw("drawBytes", |guest, call| {
            let lengths = lengths(call)?;
            let bytes = drawing(guest)?.draw(|source| source.bytes(&lengths))?;
            new_object(guest, &bytes, call.signed(2))
        }),
        draw("showDraw", |guest, call| {
            let shown = reflection::take(guest.host(), call)?.brief(Value::ROOT, SHOWN_WIDTH);
            drawing(guest)?.shown.push(shown);
            Ok(0.0)
        }),
        draw("discardExample", |guest, _| Err(drawing(guest)?.discard())),
    ]
}

fn drawing(guest: &mut dyn Guest) -> Result<&mut Drawing, Cause> {
    guest.host().drawing.as_mut().ok_or_else(|| Cause::Misuse("a Gen works only inside its property".to_owned()))
}

/// The arguments: whether the type is signed, then the low and high half of each end.
fn integer(guest: &mut dyn Guest, call: &Call) -> Result<f64, Stop> {
    let [min, max] = [1, 3].map(|low| {
        let high = if call.flag(0) { i128::from(call.signed(low + 1)) } else { call.unsigned(low + 1).into() };
        high << 32 | i128::from(call.unsigned(low))
    });
    let range = Integers::new(min, max).ok_or_else(|| empty("values", min, max))?;
    let drawing = drawing(guest)?;
    let value = drawing.draw(|source| source.integer(range))?;
    drawing.high_half = (value >> 32) as i32;
    Ok((value as i32).into())
}

/// From the first two arguments.
fn lengths(call: &Call) -> Result<RangeInclusive<usize>, Cause> {
    match (call.signed(0), call.signed(1)) {
        (min @ 0.., max) if min <= max => Ok(min as usize..=max as usize),
        (min, max) => Err(empty("lengths", min, max)),
    }
}

fn empty<T: std::fmt::Display>(what: &str, min: T, max: T) -> Cause {
    Cause::Misuse(format!("there is nothing to draw from: the range of {what} from {min} to {max} is empty"))
}
