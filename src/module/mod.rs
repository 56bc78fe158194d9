//! A compiled spec: what engines lack is added to it here, and its code is mapped back to source.

mod additions;
mod body;
mod dwarf;
mod inlining;
mod interface;
mod outline;
mod queries;
mod rewrite;
mod splice;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use blake3::Hash;
use serde::Serialize;

pub use self::interface::{Imported, ImportedKind, Interface, MemoryShape};
use self::outline::Outline;
use self::rewrite::Rewritten;
use crate::cache::digest;

/// The names under which a prepared module exports what harnesses and the host need.
pub mod export {
    pub const MEMORY: &str = "assay.memory";
    /// Runs the top-level code.
    pub const START: &str = "assay.start";
    /// Calls a function object.
    pub const CALL: &str = "__call";
    /// Calls a function object with one argument.
    pub const CALL_WITH: &str = "__callWith";
    /// Collects garbage, if the module's runtime can.
    pub const COLLECT: &str = "assay.collect";
    /// Counts the live objects, in a build for `--detect-leaks`.
    pub const CENSUS: &str = "__census";
    /// The shadow stack's pointer, which a trap leaves wherever it was.
    pub const STACK_POINTER: &str = "assay.stack_pointer";
    /// Returns the [`Fault`](super::Fault) behind the latest trap, and sets the stack pointer to its argument.
    pub const RECOVER: &str = "assay.recover";
    /// Memory cannot shrink, so after a restore this many pages at its end are hidden from the guest.
    pub const SPARE_PAGES: &str = "assay.spare_pages";
    /// The turns that are left until the next [tick](super::TICK_IMPORT).
    pub const FUEL: &str = "assay.fuel";
    /// The start of the name of each mutable global. With the visible memory, these are the guest's whole state.
    pub const STATE_PREFIX: &str = "assay.state.";
    /// With [`Needs::scalar_state`](super::Needs), these two copy each vector global into two of those, and back.
    pub const SPLIT_VECTORS: &str = "assay.split_vectors";
    pub const JOIN_VECTORS: &str = "assay.join_vectors";
}

/// The import through which a module asks now and then whether to go on. It traps to say no.
///
/// V8 and wazero cannot interrupt a call and keep the instance, and wasmtime's own checks slow inlined code by half.
pub const TICK_IMPORT: (&str, &str) = ("assay", "tick");

pub const PAGE_SIZE: usize = 1 << 16;

/// A cause that the guest's own `unreachable` would hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    OutOfMemory = 1,
    StackOverflow = 2,
    StuckAllocator = 3,
}

impl Fault {
    pub fn from_code(code: i32) -> Option<Self> {
        [Self::OutOfMemory, Self::StackOverflow, Self::StuckAllocator].into_iter().find(|fault| *fault as i32 == code)
    }
}

/// What one engine needs beyond what all of them get.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Needs {
    /// Define an imported memory, table or constant in the module itself, since no JavaScript supplies one.
    pub self_contained: bool,
    /// Inline small functions, since the engine would lose their callers' frames if it did so itself.
    pub inlining: bool,
    /// Export vector globals as halves, since the engine cannot read a `v128`.
    pub scalar_state: bool,
    /// Rename an import that is repeated with another signature, since the engine links by name.
    pub distinct_imports: bool,
    /// Add DWARF, since the engine gives no code offsets without it.
    pub debug_sections: bool,
}

impl Needs {
    pub const NOTHING: Self = Self {
        self_contained: false,
        inlining: false,
        scalar_state: false,
        distinct_imports: false,
        debug_sections: false,
    };
}

/// The guest's memory, in pages.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MemoryLimits {
    /// The first size of an imported memory.
    pub initial: u32,
    pub maximum: Option<u32>,
}

impl MemoryLimits {
    /// 2 GiB holds AssemblyScript's largest object, and halves what each job can lose to a runaway allocation.
    pub const USUAL_MAXIMUM: u32 = 1 << 15;
}

impl Default for MemoryLimits {
    fn default() -> Self {
        Self { initial: 10, maximum: None }
    }
}

/// A place in the code of a prepared module, as engines report it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePosition {
    pub function: u32,
    /// From the start of the module.
    pub offset: Option<u32>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("it is not a valid WebAssembly module: {0}")]
    Invalid(String),
    #[error("it was not built as a spec: it has no {0}")]
    Lacks(&'static str),
    #[error("nothing supplies the import \"{name}\" of module \"{module}\"")]
    MissingGlobal { module: String, name: String },
    #[error("out of memory: the module starts with {needed} pages, and the limit is {maximum}")]
    TooLarge { needed: u64, maximum: u32 },
}

impl From<wasmparser::BinaryReaderError> for Error {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self::Invalid(error.to_string())
    }
}

/// Everything but the bytes is worked out on first use: a cached run in which all tests pass needs none of it.
pub struct Module {
    /// The spec's path.
    pub name: String,
    wasm: Vec<u8>,
    source_map: Vec<u8>,
    needs: Needs,
    pub memory: MemoryLimits,
    prepared: OnceLock<Result<Prepared, Error>>,
    positions: OnceLock<Option<symbols::Positions>>,
}

struct Prepared {
    outline: Outline,
    rewritten: Rewritten,
}

impl Module {
    pub fn new(name: &str, wasm: Vec<u8>, source_map: Vec<u8>, needs: Needs, memory: MemoryLimits) -> Self {
        let (prepared, positions) = (OnceLock::new(), OnceLock::new());
        Self { name: name.to_owned(), wasm, source_map, needs, memory, prepared, positions }
    }

    /// In bytes, as it was compiled.
    pub fn size(&self) -> usize {
        self.wasm.len()
    }

    /// The same module, prepared for an optimising compiler.
    pub fn inlined(&self) -> Self {
        let needs = Needs { inlining: true, ..self.needs };
        Self::new(&self.name, self.wasm.clone(), self.source_map.clone(), needs, self.memory)
    }

    /// The bytes that an engine runs.
    pub fn prepared_bytes(&self) -> Result<&[u8], Error> {
        Ok(&self.prepared()?.rewritten.bytes)
    }

    pub fn interface(&self) -> Result<Interface<'_>, Error> {
        let Rewritten { imports, memory, code_start, .. } = &self.prepared()?.rewritten;
        Ok(Interface { imports, memory: *memory, code_start: *code_start })
    }

    /// Stands for [`Self::prepared_bytes`] without making them.
    pub fn fingerprint(&self) -> Hash {
        digest(&(blake3::hash(&self.wasm), self.needs, self.memory))
    }

    fn prepared(&self) -> Result<&Prepared, Error> {
        let prepare = || {
            let outline = Outline::read(&self.wasm)?;
            let rewritten = rewrite::rewrite(&self.wasm, &outline, self.needs, self.memory)?;
            Ok(Prepared { outline, rewritten })
        };
        self.prepared.get_or_init(prepare).as_ref().map_err(Error::clone)
    }
}
