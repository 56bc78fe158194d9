//! Values that the guest sends part by part, and the logs and snapshots that are made of them.

use super::Parameter::{Number, Text, TextWhen};
use super::{AS_PECT, ASSAY, Answer, Call, Import, Parameter};
use crate::host::quota::weight;
use crate::host::values::{Link, TooLarge};
use crate::host::{Host, Stop};
use crate::results::{Cause, Family, Output, Phase, RecordedSnapshot};
use crate::value::{ListKind, RecordKind, Shape, Type, Value, kind};

const NUMBER_PARAMETERS: &[Parameter] = &[Number, Number, Number, Text];
#[rustfmt::skip]
const REFERENCE_PARAMETERS: &[Parameter] = &[
    Number, Number, Number, Number, Number, Number, Number, Number, Number,
    Text, TextWhen { index: 7, value: kind::STRING },
];

pub fn imports() -> Vec<Import> {
    let create = |name, parameters, read: fn(&Host, &Call) -> (Type, u32, Shape)| {
        Import::awaited(AS_PECT, name, parameters, move |guest, call| {
            let host = guest.host();
            let (ty, address, shape) = read(host, &call);
            Ok(host.values.create(ty, address, shape).into())
        })
        .answering(Answer::Serial)
    };
    let link = |name, link| {
        Import::notice(AS_PECT, name, &[], move |host, call| {
            Ok(host.values.link(call.unsigned(0), link, call.unsigned(1))?)
        })
    };
    let snapshot = |module, name, family| {
        Import::notice(module, name, &[Number, Text], move |host, call| record_snapshot(host, call, family))
            .with_stack()
    };
    vec![
        create("createReflectedValue", REFERENCE_PARAMETERS, reference),
        create("createReflectedNumber", NUMBER_PARAMETERS, number),
        create("createReflectedLong", NUMBER_PARAMETERS, long),
        link("pushReflectedObjectKey", Link::Key),
        link("pushReflectedObjectValue", Link::Value),
        Import::notice(ASSAY, "nameClass", &[Number, Text], |host, call| {
            Ok(host.values.name_class(call.unsigned(0), call.text(1))?)
        }),
        Import::notice(AS_PECT, "attachStackTraceToReflectedValue", &[], |host, call| {
            host.values.check(call.unsigned(0))?;
            host.log_stack = Some(host.stack(call.positions));
            Ok(())
        })
        .with_stack(),
        Import::notice(AS_PECT, "logReflectedValue", &[], |host, call| {
            let output = Output::Value { value: take(host, &call)?, stack: host.log_stack.take().unwrap_or_default() };
            host.output.push(output);
            Ok(())
        }),
        snapshot(AS_PECT, "reportExpectedSnapshot", Family::AsPect),
        snapshot(ASSAY, "recordSnapshot", Family::AsHarness),
    ]
}

/// The arguments: is null, has keys, nullable, offset, address, signed, size, kind, class id, type name, value,
/// has values, managed.
fn reference(host: &Host, call: &Call) -> (Type, u32, Shape) {
    let shape = match call.signed(7) {
        kind::FUNCTION if call.flag(0) => Shape::NullFunction,
        _ if call.flag(0) => Shape::Null,
        kind::STRING => Shape::String(call.units(10).unwrap_or_default().into()),
        kind::FUNCTION => {
            let index = call.unsigned(10);
            Shape::Function { index, name: host.module.table_function_name(index).unwrap_or_default().into() }
        }
        kind::ARRAY => Shape::List(ListKind::Array, Vec::new()),
        kind::TYPED_ARRAY => Shape::List(ListKind::TypedArray, Vec::new()),
        kind::ARRAY_BUFFER => Shape::List(ListKind::Buffer, Vec::new()),
        kind::SET => Shape::List(ListKind::Set, Vec::new()),
        kind::MAP => Shape::Record(RecordKind::Map, Vec::new()),
        _ => Shape::Record(RecordKind::Class, Vec::new()),
    };
    let (name, id, nullable, managed) = (call.text(9), call.unsigned(8), call.flag(2), call.flag(12));
    (Type { name, id, nullable, managed, ..Type::default() }, call.unsigned(4), shape)
}

/// The arguments: signed, size, kind, type name, value.
fn number(_: &Host, call: &Call) -> (Type, u32, Shape) {
    let value = call.number(4);
    let shape = match call.signed(2) {
        kind::FLOAT => Shape::Float(value),
        kind::BOOLEAN => Shape::Bool(value != 0.0),
        _ if call.flag(0) => Shape::Signed(value as i64),
        _ => Shape::Unsigned(value as u64),
    };
    (number_type(call), 0, shape)
}

/// The arguments: signed, size, kind, type name, low half, high half.
fn long(_: &Host, call: &Call) -> (Type, u32, Shape) {
    let bits = u64::from(call.unsigned(5)) << 32 | u64::from(call.unsigned(4));
    (number_type(call), 0, if call.flag(0) { Shape::Signed(bits.cast_signed()) } else { Shape::Unsigned(bits) })
}

fn number_type(call: &Call) -> Type {
    Type { name: call.text(3), signed: call.flag(0), width: call.unsigned(1), ..Type::default() }
}

/// The value whose id is the first argument.
pub fn take(host: &mut Host, call: &Call) -> Result<Value, Cause> {
    let value = host.values.copy(host.values.check(call.unsigned(0))?);
    host.tidy_values();
    value.ok_or_else(|| match host.values.take_overflow() {
        true => Cause::Misuse(TooLarge.to_string()),
        false => Cause::Misuse("a reflected value was used after it had been let go".to_owned()),
    })
}

fn record_snapshot(host: &mut Host, call: Call, family: Family) -> Result<(), Stop> {
    let value = take(host, &call)?;
    let (name, stack) = (call.optional_text(1), host.stack(call.positions));
    let order = host.snapshots.spend("snapshots", weight(&value) + name.as_ref().map_or(0, String::len))?;
    host.observed.snapshots.push(RecordedSnapshot {
        nodes_begun: None,
        family,
        name,
        value,
        phase: Phase::Body,
        stack,
        order,
    });
    Ok(())
}
