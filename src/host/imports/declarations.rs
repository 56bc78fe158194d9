//! Tests, groups and hooks that are declared through the globals.

use super::Parameter::{Number, Text};
use super::{AS_PECT, Import};
use crate::host::{Declaration, Declared};
use crate::results::{HookKind, Kind, Mode, Traits};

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
        hook("beforeAll", HookKind::BeforeAll),
        hook("beforeEach", HookKind::BeforeEach),
        hook("afterEach", HookKind::AfterEach),
        hook("afterAll", HookKind::AfterAll),
    ]
}
