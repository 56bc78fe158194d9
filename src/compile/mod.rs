//! Turns a spec into a module, with the project's own compiler or from the cache.

mod artifact;
mod inputs;
mod options;
mod pool;
pub mod resident;
pub mod toolchain;
mod worker;

use std::collections::HashMap;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

pub use self::artifact::Artifact;
pub use self::inputs::{Disk, Input, Inputs};
pub use self::options::{AS_PECT_CONFIG, Coverage, Options};
pub use self::pool::{Tenure, Workers};
pub use self::toolchain::Toolchain;

use self::worker::Request;
use crate::cache::{Cache, Key};
use crate::coverage::Instrumentation;
use crate::results::{FileError, Origin};
use crate::sync::lock;

/// What the compiler made of a spec.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Build {
    #[serde(with = "serde_bytes")]
    pub wasm: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub source_map: Vec<u8>,
    /// The text format, if it was asked for.
    #[serde(with = "serde_bytes")]
    pub text: Vec<u8>,
    /// JavaScript bindings and their types, if they were asked for.
    pub bindings: [Vec<u8>; 2],
    pub warnings: Vec<String>,
    pub coverage: Option<Instrumentation>,
}

/// Builds the specs of one run.
pub struct Compiler<'a> {
    workers: &'a Workers,
    cache: &'a Cache,
    arguments: Vec<String>,
    disk: Disk,
    run: u32,
    /// What the cache must agree with, unless builds are not to come from it.
    fingerprint: Option<blake3::Hash>,
    /// The known inputs of each spec that has been built, or has failed to.
    inputs: Mutex<HashMap<String, Inputs>>,
}

impl<'a> Compiler<'a> {
    pub fn new(workers: &'a Workers, cache: &'a Cache, options: &Options) -> Self {
        let (arguments, disk) = (options.arguments(&workers.root), Disk::new(workers.root.clone()));
        let fingerprint = workers.toolchain().ok().filter(|_| !options.statistics).map(|it| it.fingerprint);
        Self { workers, cache, arguments, disk, run: fastrand::u32(..), fingerprint, inputs: Mutex::default() }
    }

    /// One whose builds hold no module, only the coverage points of a source file.
    pub fn surveyor(&self) -> Self {
        let options = Options { coverage: Coverage::Survey, ..Options::default() };
        Self { run: self.run, ..Self::new(self.workers, self.cache, &options) }
    }

    pub fn workers(&self) -> &Workers {
        self.workers
    }

    /// Whether [`Self::build`] can expect to need no worker.
    pub fn is_cached(&self, spec: &str) -> bool {
        self.unchanged_inputs(spec).is_some()
    }

    pub fn build(&self, spec: &str) -> Result<(Build, Origin), FileError> {
        if let Some(build) = self.cached(spec) {
            return Ok((build, Origin::Cached));
        }
        let arguments = [&[options::as_argument(spec)], &self.arguments[..]].concat();
        let outcome = self
            .workers
            .compile(&Request { arguments: &arguments, run: self.run })
            .map_err(|error| FileError::Infrastructure(error.to_string()))?;
        if let Ok(build) = &outcome.build
            && outcome.has_all_inputs
            && self.fingerprint.is_some()
        {
            self.cache.store(self.build_key(spec, &outcome.inputs), build);
            self.cache.store(self.inputs_key(spec), &outcome.inputs);
        }
        lock(&self.inputs).insert(spec.to_owned(), outcome.inputs);
        Ok((outcome.build.map_err(FileError::Compile)?, Origin::Compiled))
    }

    /// What each spec's build looked at, as far as that is known.
    pub fn into_inputs(self) -> HashMap<String, Inputs> {
        std::mem::take(&mut lock(&self.inputs))
    }

    fn cached(&self, spec: &str) -> Option<Build> {
        let inputs = self.unchanged_inputs(spec)?;
        let build = self.cache.load(self.build_key(spec, &inputs))?;
        lock(&self.inputs).insert(spec.to_owned(), inputs);
        Some(build)
    }

    fn unchanged_inputs(&self, spec: &str) -> Option<Inputs> {
        self.cache.load(self.inputs_key(spec)).filter(|inputs| self.disk.still_has(inputs))
    }

    fn inputs_key(&self, spec: &str) -> Key {
        Key::new(&("inputs", spec, &self.arguments), &self.fingerprint)
    }

    fn build_key(&self, spec: &str, inputs: &Inputs) -> Key {
        Key::new(&("build", spec, &self.arguments), &(self.fingerprint, inputs))
    }
}
