//! Tests that are declared through a library and get fresh state. `guest/assay/isolated` is the other end.

use super::Parameter::Text;
use super::{ASSAY, Call, Import, new_string};
use crate::host::{Declaration, Declared, Host};
use crate::results::{Amendment, Cause, Failure, Hint, HookKind, Kind, Mode, Output, Stream, Traits};

// The bits of the guest's `Flag`.
const SUITE: u32 = 1;
const SKIP: u32 = 2;
const TODO: u32 = 4;
const ONLY: u32 = 8;
const EXPECT_FAILURE: u32 = 16;
const SEQUENTIAL: u32 = 32;
const ONLY_BELOW: u32 = 64;
const EXPECT_FAILURE_BELOW: u32 = 128;

// The members of the guest's `Text`. The last is the error.
const NAME: u32 = 0;
const FULL_NAME: u32 = 1;
const TEST_NAME: u32 = 2;
const TEST_FULL_NAME: u32 = 3;
const SUITE_NAME: u32 = 4;

/// In the order of the guest's `Hook`.
const HOOKS: [HookKind; 4] = [HookKind::BeforeAll, HookKind::BeforeEach, HookKind::AfterEach, HookKind::AfterAll];

pub fn imports() -> Vec<Import> {
    vec![
        Import::notice(ASSAY, "declareNode", &[Text], |host, call| host.declare(Declaration::Node(node(&call)))),
        Import::notice(ASSAY, "declareHook", &[], |host, call| {
            let (kind, callback) = (choice(&HOOKS, &call, 0)?, call.callback_with_context(1));
            host.declare(Declaration::Hook { kind, callback, owner: call.unsigned(3) })
        }),
        Import::notice(ASSAY, "setHint", &[], |host, call| {
            let hint = Amendment::Hint(choice(&Hint::ALL, &call, 1)?, call.unsigned(2));
            host.declare(Declaration::Amendment(call.unsigned(0), hint))
        }),
        Import::notice(ASSAY, "dependsOn", &[], |host, call| {
            host.declare(Declaration::Amendment(call.unsigned(0), Amendment::DependsOn(call.signed(1))))
        }),
        Import::notice(ASSAY, "beforeSaving", &[], |host, call| {
            host.before_saving = Some(call.callback(0));
            Ok(())
        }),
        Import::notice(ASSAY, "declarePlan", &[], |host, call| {
            host.observed.plan = Some((call.callback(0), host.stack(call.positions)));
            Ok(())
        })
        .with_stack(),
        Import::awaited(ASSAY, "failPlan", &[], |guest, call| Err(plan_mismatch(guest.host(), &call).into())),
        Import::notice(ASSAY, "diagnostic", &[Text], |host, call| {
            host.output.push(Output::Text { stream: Stream::Diagnostic, text: call.printed(0) });
            Ok(())
        }),
        Import::notice(ASSAY, "setAside", &[Text], |host, call| {
            host.observed.set_aside = Some(if call.flag(1) { Mode::Todo } else { Mode::Skip });
            if let Some(text) = call.message(0) {
                host.output.push(Output::Text { stream: Stream::Diagnostic, text });
            }
            Ok(())
        }),
        Import::awaited(ASSAY, "currentText", &[], |guest, call| match current_text(guest.host(), call.unsigned(0)) {
            Some(text) => new_string(guest, &text, call.signed(1)),
            None => Ok(0.0),
        }),
        Import::awaited(ASSAY, "currentFlag", &[], |guest, call| {
            let scene = &guest.host().scene;
            Ok(choice(&[scene.passed, !scene.is_replay], &call, 0)?.into())
        }),
    ]
}

/// The arguments are the name, the id, the flags, the body, its context and the parent's id.
fn node(call: &Call) -> Declared {
    let has = |flag| call.unsigned(2) & flag != 0;
    let kind = if has(SUITE) { Kind::Group } else { Kind::Test };
    let name = call.message(0).unwrap_or_else(|| "<anonymous>".to_owned());
    let mode = match (has(SKIP), has(TODO)) {
        (true, _) => Mode::Skip,
        (false, true) => Mode::Todo,
        (false, false) => Mode::Normal,
    };
    Declared {
        negated: kind == Kind::Test && has(EXPECT_FAILURE),
        traits: Traits {
            id: call.unsigned(1),
            mode,
            only: has(ONLY),
            sequential: has(SEQUENTIAL),
            ..Traits::default()
        },
        parent: call.unsigned(5),
        only_below: has(ONLY_BELOW),
        negated_below: has(EXPECT_FAILURE_BELOW),
        ..Declared::new(kind, name, call.flag(3).then(|| call.callback_with_context(3)))
    }
}

/// The member of one of the guest's enums that an argument names.
fn choice<T: Copy>(members: &[T], call: &Call, index: usize) -> Result<T, Cause> {
    let member = members.get(call.unsigned(index) as usize).copied();
    member.ok_or_else(|| Cause::Misuse(format!("a test library passed the unknown code {}", call.signed(index))))
}

fn plan_mismatch(host: &Host, call: &Call) -> Failure {
    let (name, planned, counted) = (&host.scene.subject.name, call.signed(0), call.signed(1));
    let message = format!("node:test plan mismatch in \"{name}\": expected {planned} assertion(s), saw {counted}");
    Failure { message: Some(message), ..Cause::Assertion("plan".to_owned()).into() }
}

fn current_text(host: &Host, which: u32) -> Option<String> {
    let scene = &host.scene;
    Some(match which {
        NAME => scene.owner.name.clone(),
        FULL_NAME => scene.owner.full_name(),
        TEST_NAME => scene.subject.name.clone(),
        TEST_FULL_NAME => scene.subject.full_name(),
        SUITE_NAME => {
            scene.subject.upwards().find(|node| node.kind == Kind::Group).map_or("", |suite| &suite.name).to_owned()
        }
        _ => scene.error.clone()?,
    })
}
