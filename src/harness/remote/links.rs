//! Decides what a harness connects each of a module's imports to.

use serde::Serialize;

use crate::harness::WASI_MODULE;
use crate::host::imports::{self, Answer, Import, Parameter};
use crate::module::{Imported, ImportedKind, TICK_IMPORT};

#[derive(Serialize)]
pub struct Link<'a> {
    module: &'a str,
    name: &'a str,
    #[serde(flatten)]
    target: Target,
    /// What becomes of a function of the same name that the project's JavaScript supplies.
    own: Own,
}

#[derive(Serialize)]
#[serde(tag = "to", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Target {
    /// Events name it by its place in the list of links.
    Host {
        texts: Vec<Text>,
        answer: Answer,
        wants_stack: bool,
    },
    Tick,
    Wasi,
    Memory,
    /// A function that traps when it is called.
    Missing,
    /// A global or a table, which only JavaScript can supply.
    Value,
}

/// A parameter that is a string, always or only when another parameter has a certain value.
#[derive(Serialize)]
struct Text {
    position: usize,
    when: Option<(usize, i32)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Own {
    Ignored,
    CalledFirst,
    Preferred,
}

/// The host's side of an import, if it has one.
pub fn served(imported: &Imported) -> Option<&'static Import> {
    imports::find(&imported.module, imported.declared_name()).filter(|_| imported.kind == ImportedKind::Function)
}

impl<'a> Link<'a> {
    pub fn new(imported: &'a Imported, wasi_is_configured: bool) -> Self {
        let (module, name) = (imported.module.as_str(), imported.name.as_str());
        let target = match (imported.kind, served(imported)) {
            (_, Some(import)) => Target::Host {
                texts: import.parameters.iter().enumerate().filter_map(text).collect(),
                answer: import.answer,
                wants_stack: import.wants_stack,
            },
            (ImportedKind::Function, None) if (module, name) == TICK_IMPORT => Target::Tick,
            (ImportedKind::Function, None) if module == WASI_MODULE => Target::Wasi,
            (ImportedKind::Function, None) => Target::Missing,
            (ImportedKind::Memory, None) => Target::Memory,
            (ImportedKind::Other, None) => Target::Value,
        };
        let own = match (module, name, &target) {
            ("env", "abort", _) => Own::CalledFirst,
            ("env", "trace", _) => Own::Ignored,
            (WASI_MODULE, ..) if wasi_is_configured => Own::Ignored,
            ("env" | "Math" | "Date" | WASI_MODULE, ..) => Own::Preferred,
            (.., Target::Host { .. } | Target::Tick) => Own::Ignored,
            _ => Own::Preferred,
        };
        Self { module, name, target, own }
    }
}

fn text((position, parameter): (usize, &Parameter)) -> Option<Text> {
    match *parameter {
        Parameter::Number => None,
        Parameter::Text => Some(Text { position, when: None }),
        Parameter::TextWhen { index, value } => Some(Text { position, when: Some((index, value)) }),
    }
}
