//! The default harness: wasmtime, in this process.

mod guest;
mod instance;
mod linking;
mod memory;
mod tiers;
mod wasi;

use std::sync::Arc;

use self::tiers::{Code, Engines};
use super::{Harness, Loaded, Wasi};
use crate::cache::Cache;
use crate::module::{Module, Needs};
use crate::results::FileError;

pub struct Wasmtime {
    engines: Engines,
    cache: Cache,
    wasi: Wasi,
}

impl Wasmtime {
    pub fn new(cache: Cache, wasi: Wasi) -> anyhow::Result<Self> {
        Ok(Self { engines: Engines::new()?, cache, wasi })
    }
}

impl Harness for Wasmtime {
    fn name(&self) -> &str {
        "wasmtime"
    }

    fn needs(&self) -> Needs {
        Needs { self_contained: true, ..Needs::NOTHING }
    }

    fn load(&self, module: Arc<Module>) -> Result<Box<dyn Loaded + '_>, FileError> {
        Ok(Box::new(Code::load(&self.engines, &self.cache, &self.wasi, module)))
    }
}
