//! Failing, catching, and the values that a failure shows.

use super::Parameter::{Number, Text};
use super::{AS_PECT, ASSAY, Call, Import};
use crate::harness::{Guest, WASI_MODULE};
use crate::host::{Expectation, Host, Stop, recovery};
use crate::module::export;
use crate::results::{Cause, Expected, Failure, Location, Wanted};
use crate::value::{Part, Value};

/// In place of a value's id: none, or what the latest `tryCall` caught.
const NO_VALUE: i32 = -1;
const CAUGHT: i32 = -2;
/// In place of a flag: negated by a matcher whose own name says so, such as `notEqual`.
const NEGATED_BY_NAME: i32 = 2;

/// How as-pect starts the message of an abort that has none.
pub const NO_MESSAGE: &str = "Error in ";

pub fn imports() -> Vec<Import> {
    let expect_words = |name, words| {
        Import::notice(AS_PECT, name, &[], move |host, call| {
            host.expected = Some((Expectation::Words(words), call.flag(0)));
            Ok(())
        })
    };
    vec![
        Import::fatal(ASSAY, "fail", &[Text, Number, Number, Text, Number, Text], |host, call| {
            Ok(failed_assertion(host, &call)?.into())
        }),
        Import::fatal("env", "abort", &[Text, Text], |_, call| Ok(abort(&call))),
        Import::fatal(WASI_MODULE, "proc_exit", &[], |host, call| Ok(exit(host, &call))),
        Import::awaited(AS_PECT, "tryCall", &[], try_call),
        Import::awaited(ASSAY, "raiseAssertion", &[], |guest, _| {
            let assertion = guest.host().caught.take_if(|caught| matches!(caught.cause, Cause::Assertion(_)));
            assertion.map_or(Ok(0.0), |failure| Err(Stop { located: true, ..failure.into() }))
        }),
        Import::awaited(AS_PECT, "errorMessageIncludes", &[Text], |guest, call| {
            Ok(guest.host().caught.as_ref().is_some_and(|caught| says(caught, &call.text(0))).into())
        }),
        Import::notice(AS_PECT, "reportActualReflectedValue", &[], |host, call| {
            host.actual = Some(host.values.check(call.unsigned(0))?);
            Ok(())
        }),
        Import::notice(AS_PECT, "reportExpectedReflectedValue", &[], |host, call| {
            host.expected = Some((Expectation::Value(host.values.check(call.unsigned(0))?), call.flag(1)));
            Ok(())
        }),
        expect_words("reportExpectedTruthy", "Truthy"),
        expect_words("reportExpectedFalsy", "Falsy"),
        expect_words("reportExpectedFinite", "Finite"),
        Import::notice(AS_PECT, "clearActual", &[], |host, _| {
            host.actual = None;
            host.tidy_values();
            Ok(())
        }),
        Import::notice(AS_PECT, "clearExpected", &[], |host, _| {
            host.expected = None;
            host.tidy_values();
            Ok(())
        }),
        // A breakpoint for a JavaScript debugger, which has nothing to stop here.
        Import::notice(AS_PECT, "debug", &[], |_, _| Ok(())),
    ]
}

/// The arguments are the matcher, whether it is negated, the actual value, a relation, the expected value and a message.
fn failed_assertion(host: &mut Host, call: &Call) -> Result<Failure, Cause> {
    let value = |index| match call.signed(index) {
        NO_VALUE => Ok(None),
        CAUGHT => Ok(host.caught.as_ref().map(|caught| Value::new(vec![Part::text("String", &caught.thrown_text())]))),
        _ => host.values.check(call.unsigned(index)).map(|id| host.values.copy(id)),
    };
    let negated = call.flag(1);
    let wanted = match (call.optional_text(3), value(4)?) {
        (Some(relation), Some(value)) => Some(Wanted::Related(relation, value)),
        (Some(words), None) => Some(Wanted::Words(words)),
        (None, value) => value.map(Wanted::Value),
    };
    let prefix = if negated && call.signed(1) != NEGATED_BY_NAME { "not." } else { "" };
    let matcher = format!("{prefix}{}", call.text(0));
    let thrown_at =
        host.caught.as_ref().filter(|_| call.signed(2) == CAUGHT).and_then(|caught| caught.stack.location());
    Ok(Failure {
        message: call.message(5),
        actual: value(2)?,
        expected: wanted.map(|wanted| Expected { wanted, negated }),
        notes: thrown_at.map(|place| format!("It threw at {place}")).into_iter().collect(),
        ..Cause::Assertion(matcher).into()
    })
}

fn abort(call: &Call) -> Stop {
    let (line, column) = (call.unsigned(2), call.unsigned(3));
    let place = call.optional_text(1).map(|path| Location { path, line, column, text: None });
    let message = match call.units(0) {
        Some(_) => call.message(0),
        None => place.as_ref().map(|place| format!("{NO_MESSAGE}{place}")),
    };
    Stop { place, ..Failure { message, ..Cause::Abort.into() }.into() }
}

/// The WASI shim's `abort` writes `abort: <message> in <file>(<line>:<column>)` and exits with 255.
fn exit(host: &mut Host, call: &Call) -> Stop {
    let code = call.signed(0);
    let aborted = host.output.last_text().filter(|_| code == 255).and_then(|text| {
        let (message, _place) = text.strip_prefix("abort: ")?.rsplit_once(" in ")?;
        Some(Failure { message: Some(message.to_owned()).filter(|message| !message.is_empty()), ..Cause::Abort.into() })
    });
    aborted.unwrap_or_else(|| Cause::Exit(code).into()).into()
}

fn try_call(guest: &mut dyn Guest, call: Call) -> Result<f64, Stop> {
    let stack_pointer = guest.global(export::STACK_POINTER)?;
    if let Some(earlier) = guest.host().stop.take() {
        return Err(earlier);
    }
    let host = guest.host();
    let reported = (host.actual.take(), host.expected.take());
    let caught = recovery::call(guest, export::CALL, &[call.signed(0)], stack_pointer).err().map(|failure| *failure);
    let host = guest.host();
    (host.actual, host.expected) = reported;
    match caught {
        Some(failure) if !failure.cause.is_throw() => Err(Stop { located: true, ..failure.into() }),
        caught => {
            host.caught = caught;
            Ok(host.caught.is_none().into())
        }
    }
}

/// Whether `text` is in the message or, for a trap, in our words for it or those of the engine that as-pect runs on.
fn says(caught: &Failure, text: &str) -> bool {
    let engine_words = match caught.cause {
        Cause::DivisionByZero => "divide by zero; remainder by zero",
        Cause::IntegerOverflow => "divide result unrepresentable",
        Cause::InvalidConversion => "float unrepresentable in integer range",
        Cause::BadCall => "null function or function signature mismatch",
        Cause::StackOverflow => "Maximum call stack size exceeded",
        _ => "",
    };
    let thrown = match (&caught.cause, &caught.message) {
        (Cause::Abort, None) => String::new(),
        _ => caught.thrown_text(),
    };
    thrown.contains(text) || engine_words.contains(text)
}
