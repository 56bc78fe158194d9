//! The host by itself, behind a guest that is a list of import calls.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::imports::{self, Argument, Call};
use super::{Declaration, Host, Observed, recovery};
use crate::harness::{Clock, Guest, Trap};
use crate::module::{MemoryLimits, Module, Needs, export};
use crate::results::{Cause, Output};
use crate::value::Profile;

type Step = (&'static str, &'static str, Vec<Argument>);

/// Each of its functions makes its import calls in turn. A callback's address is its index.
struct Scripted {
    host: Host,
    functions: Vec<Vec<Step>>,
    answers: Vec<f64>,
    stack_pointer: i32,
}

impl Guest for Scripted {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn clock(&mut self) -> Clock {
        Clock::start(Duration::ZERO)
    }

    fn call(&mut self, export: &str, arguments: &[i32]) -> Result<i32, Trap> {
        if export == export::RECOVER {
            self.stack_pointer = arguments[0];
            return Ok(0);
        }
        // Each function runs once at most, so that no script can recurse.
        let steps = self.functions.get_mut(arguments[0] as usize).map(std::mem::take).ok_or(Cause::BadCall)?;
        self.stack_pointer -= 16;
        for (module, name, arguments) in steps {
            let answer = imports::find(module, name).unwrap().serve(self, Call { arguments, ..Call::default() })?;
            self.answers.push(answer);
        }
        self.stack_pointer += 16;
        Ok(0)
    }

    fn global(&mut self, _: &str) -> Result<i32, Trap> {
        Ok(self.stack_pointer)
    }

    fn read(&mut self, _: u32, length: u32) -> Result<Vec<u8>, Trap> {
        Ok(vec![0; length as usize])
    }

    fn write(&mut self, _: u32, _: &[u8]) -> Result<(), Trap> {
        Ok(())
    }
}

/// Calls the first function, and returns what the host saw with the answers that it gave.
fn run(functions: Vec<Vec<Step>>) -> (Observed, Vec<f64>) {
    let module = Module::new("a.spec.ts", Vec::new(), Vec::new(), Needs::NOTHING, MemoryLimits::default());
    let mut guest = Scripted { host: Host::new(Arc::new(module)), functions, answers: Vec::new(), stack_pointer: 1024 };
    let failure = recovery::call(&mut guest, export::CALL, &[0], 1024).err();
    assert_eq!(guest.stack_pointer, 1024, "the shadow stack leaked");
    (guest.host.take_observed(failure.map(|failure| *failure)), guest.answers)
}

fn text(text: &str) -> Argument {
    Argument::Text(text.encode_utf16().collect())
}

fn number(number: i32) -> Argument {
    Argument::Number(number.into())
}

fn as_pect(name: &'static str, arguments: impl Into<Vec<Argument>>) -> Step {
    ("__aspect", name, arguments.into())
}

fn integer(value: i32) -> Step {
    as_pect("createReflectedNumber", [number(1), number(4), number(7), text("i32"), number(value)])
}

fn abort(message: &str) -> Step {
    ("env", "abort", vec![text(message), text("a.spec.ts"), number(3), number(5)])
}

#[test]
fn declarations_and_output_are_collected_in_order() {
    let (observed, _) = run(vec![vec![
        as_pect("reportTestTypeNode", [text("adds"), number(64)]),
        as_pect("beforeEach", [number(96)]),
        ("env", "console.log", vec![text("hello")]),
    ]]);
    assert!(
        matches!(&observed.declarations[..], [Declaration::Node(test), Declaration::Hook { .. }] if test.name == "adds")
    );
    assert!(matches!(&observed.output[..], [Output::Text { text, .. }] if text == "hello"));
    assert!(observed.failure.is_none());
}

#[test]
fn an_abort_carries_its_place_and_the_reported_value() {
    let (observed, _) =
        run(vec![vec![integer(41), as_pect("reportActualReflectedValue", [number(0)]), abort("wrong")]]);
    let failure = observed.failure.unwrap();
    assert_eq!(failure.message.as_deref(), Some("wrong"));
    assert_eq!(failure.actual.unwrap().print(&Profile::SUMMARY), "41");
    assert_eq!(failure.stack.location().unwrap().to_string(), "a.spec.ts:3:5");
}

#[test]
fn a_caught_failure_leaves_nothing_for_the_next() {
    let (observed, answers) = run(vec![
        vec![as_pect("tryCall", [number(1)]), as_pect("errorMessageIncludes", [text("inn")]), abort("outer")],
        vec![integer(1), as_pect("reportActualReflectedValue", [number(0)]), abort("inner")],
    ]);
    assert_eq!(answers[2..], [0.0, 1.0]);
    let failure = observed.failure.unwrap();
    assert_eq!((failure.message.as_deref(), failure.actual.is_none()), (Some("outer"), true));
}

#[test]
fn misuse_of_the_host_cannot_be_caught() {
    let (observed, answers) =
        run(vec![vec![as_pect("tryCall", [number(1)])], vec![as_pect("logReflectedValue", [number(5)])]]);
    assert!(matches!(observed.failure.unwrap().cause, Cause::Misuse(_)));
    assert!(answers.is_empty());
}

#[test]
fn output_past_the_limit_is_left_out_with_a_note() {
    let (observed, _) = run(vec![vec![("env", "console.log", vec![text(&"é".repeat(300_000))]); 5]]);
    assert_eq!(observed.output.len(), 3);
    assert!(matches!(&observed.output[2], Output::Text { text, .. } if text.contains("too much output")));
}

fn any_step() -> impl Strategy<Value = Step> {
    let argument = prop_oneof![
        8 => (-2..12).prop_map(number),
        1 => any::<f64>().prop_map(Argument::Number),
        2 => prop::collection::vec(any::<u16>(), 0..4).prop_map(|units| Argument::Text(units.into())),
    ];
    // The many `Math` functions would crowd out the imports that have state.
    let imports: Vec<_> =
        imports::all().iter().filter(|it| it.module != "Math" && !it.name.starts_with("Math.")).collect();
    (0..imports.len(), prop::collection::vec(argument, 0..14))
        .prop_map(move |(index, arguments)| (imports[index].module, imports[index].name.as_str(), arguments))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_calls_of_imports_break_the_host(functions in prop::collection::vec(prop::collection::vec(any_step(), 0..6), 12)) {
        let mut script = vec![(1..=12).map(|callback| as_pect("tryCall", [number(callback)])).collect()];
        script.extend(functions);
        for output in run(script).0.output {
            if let Output::Value { value, .. } = output {
                prop_assert!(!value.print(&Profile::VERBOSE).is_empty());
            }
        }
    }

    #[test]
    fn no_address_is_read_outside_memory(address in any::<i32>(), memory in prop::collection::vec(0..6u8, 0..40)) {
        let log = imports::find("env", "console.log").unwrap();
        for address in [address, address % 48] {
            if let Ok([Argument::Text(units)]) = Argument::decode(log, &[address.into()], &memory).as_deref() {
                prop_assert!(address as usize + units.len() * 2 <= memory.len());
            }
        }
    }
}
