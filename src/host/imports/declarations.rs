//! Tests, groups and hooks that are declared through the globals.

use super::Parameter::{Number, Text};
use super::{AS_PECT, ASSAY, Call, Import};
use crate::host::{Declaration, Declared};
use crate::results::{HookKind, Kind, Mode, Traits};

/// The import that only a module with `.only` has.
pub const FOCUS_IMPORT: (&str, &str) = (ASSAY, "declareFocused");

// The bits of the guest's `Mark`.
const GROUP: u32 = 1;
const SKIP: u32 = 2;

pub fn imports() -> Vec<Import> {
    let node = |name, kind| {
        Import::notice(AS_PECT, name, &[Text], move |host, call| {
            host.declare(Declaration::Node(Declared::new(kind, call.text(0), Some(call.callback(1)))))
        })
    };
    let hook = |name, kind| {
        Import::notice(AS_PECT, name, &[], move |host, call| {
            host.declare(Declaration::Hook { kind, callback: call.callback(0), owner: 0 })
        })
    };
    vec![
        node("reportGroupTypeNode", Kind::Group),
        node("reportTestTypeNode", Kind::Test),
        Import::notice(AS_PECT, "reportNegatedTestNode", &[Text, Number, Text], |host, call| {
            let test = Declared::new(Kind::Test, call.text(0), Some(call.callback(1)));
            host.declare(Declaration::Node(Declared { negated: true, message: call.message(2), ..test }))
        }),
        Import::notice(AS_PECT, "reportTodo", &[Text], |host, call| {
            let traits = Traits { mode: Mode::Todo, ..Traits::default() };
            host.declare(Declaration::Node(Declared { traits, ..Declared::new(Kind::Test, call.text(0), None) }))
        }),
        Import::notice(ASSAY, "declareMarked", &[Number, Text], |host, call| {
            host.declare(Declaration::Node(marked(&call)))
        }),
        Import::notice(FOCUS_IMPORT.0, FOCUS_IMPORT.1, &[Number, Text], |host, call| {
            let node = marked(&call);
            host.declare(Declaration::Node(Declared { focus: Some(host.stack(call.positions)), ..node }))
        })
        .with_stack(),
        hook("beforeAll", HookKind::BeforeAll),
        hook("beforeEach", HookKind::BeforeEach),
        hook("afterEach", HookKind::AfterEach),
        hook("afterAll", HookKind::AfterAll),
    ]
}

/// The arguments are the marks, the name, the body and its context, if it has one.
fn marked(call: &Call) -> Declared {
    let kind = if call.unsigned(0) & GROUP == 0 { Kind::Test } else { Kind::Group };
    let mode = if call.unsigned(0) & SKIP == 0 { Mode::Normal } else { Mode::Skip };
    let body = if call.flag(3) { call.callback_with_context(2) } else { call.callback(2) };
    Declared { traits: Traits { mode, ..Traits::default() }, ..Declared::new(kind, call.text(1), Some(body)) }
}
