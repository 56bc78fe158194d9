//! Turns a spec into a module, with the project's own compiler or from the cache.

mod inputs;
mod options;
pub mod toolchain;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

pub use options::Options;
pub use toolchain::Toolchain;

use self::inputs::{Disk, Inputs};
use self::worker::{Request, Worker};
use crate::cache::{Cache, Key};
use crate::process::lock;
use crate::results::{FileError, Origin};

/// What the compiler made of a spec.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Build {
    #[serde(with = "serde_bytes")]
    pub wasm: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub source_map: Vec<u8>,
    /// The text format, if it was asked for.
    #[serde(with = "serde_bytes")]
    pub text: Vec<u8>,
    pub warnings: Vec<String>,
}

/// The compiler's processes, which stay warm from one spec to the next.
pub struct Workers {
    root: PathBuf,
    /// A run of prebuilt modules needs none, so a missing one is an error only once it is wanted.
    toolchain: Result<Toolchain, toolchain::Error>,
    idle: Mutex<Vec<Worker>>,
}

impl Workers {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), toolchain: Toolchain::find(root), idle: Mutex::default() }
    }

    pub fn toolchain(&self) -> Result<&Toolchain, toolchain::Error> {
        self.toolchain.as_ref().map_err(Clone::clone)
    }

    /// Starts one now, so that it loads the compiler while the run finds out what to build.
    pub fn warm_up(&self) -> anyhow::Result<()> {
        let worker = self.take()?;
        lock(&self.idle).push(worker);
        Ok(())
    }

    fn take(&self) -> anyhow::Result<Worker> {
        let idle = lock(&self.idle).pop();
        idle.map_or_else(|| Ok(Worker::spawn(&self.root, self.toolchain()?)?), Ok)
    }

    /// A worker that fails is not put back, so the next spec gets a new one.
    fn compile(&self, request: &Request<'_>) -> anyhow::Result<worker::Outcome> {
        // Only a worker from an earlier run can be out of date, so this ends with a new one at the latest.
        loop {
            let mut worker = self.take()?;
            if let Some(outcome) = worker.compile(request)? {
                lock(&self.idle).push(worker);
                return Ok(outcome);
            }
        }
    }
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
}

impl<'a> Compiler<'a> {
    pub fn new(workers: &'a Workers, cache: &'a Cache, options: &Options) -> Self {
        let (arguments, disk) = (options.arguments(&workers.root), Disk::new(workers.root.clone()));
        let fingerprint = workers.toolchain().ok().filter(|_| !options.statistics).map(|it| it.fingerprint);
        Self { workers, cache, arguments, disk, run: fastrand::u32(..), fingerprint }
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
        let build = outcome.build.map_err(FileError::Compile)?;
        if let Some(inputs) = outcome.inputs.filter(|_| self.fingerprint.is_some()) {
            self.cache.store(self.build_key(spec, &inputs), &build);
            self.cache.store(self.inputs_key(spec), &inputs);
        }
        Ok((build, Origin::Compiled))
    }

    fn cached(&self, spec: &str) -> Option<Build> {
        self.cache.load(self.build_key(spec, &self.unchanged_inputs(spec)?))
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
