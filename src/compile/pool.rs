//! The compiler's processes, which stay warm from one spec to the next.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::toolchain::{self, Toolchain};
use super::worker::{Attempt, Outcome, Request, Worker};
use crate::sync::lock;

/// How long a worker lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    /// As long as its pool.
    Own,
    /// One stays behind for later runs. It is kept by a copy of this program, which must therefore be assay itself.
    Resident,
}

pub struct Workers {
    pub(super) root: PathBuf,
    /// A run of prebuilt modules needs none, so a missing one is an error only once it is wanted.
    toolchain: Result<Toolchain, toolchain::Error>,
    tenure: Tenure,
    idle: Mutex<Vec<Worker>>,
}

impl Workers {
    pub fn new(root: &Path, tenure: Tenure) -> Self {
        Self { root: root.to_owned(), toolchain: Toolchain::find(root), tenure, idle: Mutex::default() }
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

    /// As [`Self::warm_up`], before it is known that one is needed. A run that does need it meets any error again.
    pub(crate) fn head_start(&self) {
        let _ = self.warm_up();
    }

    pub(crate) fn has_a_warm_one(&self) -> bool {
        lock(&self.idle).iter().any(Worker::is_warm)
    }

    fn take(&self) -> anyhow::Result<Worker> {
        let idle = lock(&self.idle).pop();
        idle.map_or_else(|| Ok(Worker::start(&self.root, self.toolchain()?, self.tenure)?), Ok)
    }

    /// A worker that fails is not put back, so the next spec gets a new one.
    pub(super) fn compile(&self, request: &Request<'_>) -> anyhow::Result<Outcome> {
        let mut worker = self.take()?;
        // A new worker of our own is neither stale nor a resident, so this ends with one at the latest.
        let outcome = loop {
            worker = match worker.compile(request)? {
                Attempt::Done(outcome) => break *outcome,
                Attempt::Stale => self.take()?,
                Attempt::ResidentLost => Worker::start(&self.root, self.toolchain()?, Tenure::Own)?,
            };
        };
        if !worker.is_bloated() {
            lock(&self.idle).push(worker);
        }
        Ok(outcome)
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        if let Some(lease) = lock(&self.idle).drain(..).find_map(Worker::into_lease_worth_keeping) {
            lease.release();
        }
    }
}
