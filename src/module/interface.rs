//! What an engine must be given before it can instantiate a prepared module.

use std::f64::consts;

use serde::Serialize;

pub struct Interface<'a> {
    pub imports: &'a [Imported],
    /// The memory to make for JavaScript to supply.
    pub memory: MemoryShape,
    /// Where the code section's contents start. DWARF counts from there.
    pub code_start: usize,
}

pub struct Imported {
    pub module: String,
    pub name: String,
    pub kind: ImportedKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportedKind {
    Function,
    Memory,
    Other,
}

/// In pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MemoryShape {
    pub initial: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximum: Option<u64>,
    pub shared: bool,
}

/// Comes before what [`Needs::distinct_imports`](super::Needs) adds to a name.
pub(super) const VARIANT_MARK: char = '\0';

impl Imported {
    /// Its name as the source declares it.
    pub fn declared_name(&self) -> &str {
        self.name.split_once(VARIANT_MARK).map_or(&self.name, |(name, _)| name)
    }
}

/// The value of an imported global of JavaScript's `Math`, which the loader offers as the module `Math` too.
pub(super) fn constant(module: &str, name: &str) -> Option<f64> {
    let name = match module {
        "env" => name.strip_prefix("Math.")?,
        "Math" => name,
        _ => return None,
    };
    Some(match name {
        "E" => consts::E,
        "LN2" => consts::LN_2,
        "LN10" => consts::LN_10,
        "LOG2E" => consts::LOG2_E,
        "LOG10E" => consts::LOG10_E,
        "PI" => consts::PI,
        "SQRT1_2" => consts::FRAC_1_SQRT_2,
        "SQRT2" => consts::SQRT_2,
        _ => return None,
    })
}
