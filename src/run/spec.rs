//! A spec's module on an engine, from which any number of instances can be made.

use std::sync::Arc;

use anyhow::anyhow;

use crate::compile::Build;
use crate::coverage::{Counters, Coverage};
use crate::harness::{Harness, Loaded};
use crate::host::Session;
use crate::module::Module;
use crate::results::{Cause, FileError, FileResult, Node, Tally};
use crate::settings::Settings;
use crate::traversal::{self, Probe, Program, Starting, Traversed};
use crate::{property, snapshot};

pub struct LoadedSpec<'a> {
    settings: &'a Settings,
    loaded: Box<dyn Loaded + 'a>,
    counters: Option<Counters>,
    properties: property::Options,
}

impl<'a> LoadedSpec<'a> {
    pub fn new(settings: &'a Settings, harness: &'a dyn Harness, spec: &str, build: Build) -> Result<Self, FileError> {
        let module = Arc::new(Module::new(spec, build.wasm, build.source_map, harness.needs(), settings.memory));
        let loaded = harness.load(module)?;
        Ok(Self { settings, loaded, counters: build.coverage.map(Counters::new), properties: settings.properties })
    }

    /// Runs its tests into `file`, and settles their snapshots.
    pub fn run(
        &mut self,
        options: &traversal::Options,
        starting: Starting<'_>,
        file: &mut FileResult,
    ) -> Result<(), FileError> {
        self.properties.seed = options.seed.unwrap_or(self.settings.properties.seed);
        let snapshots =
            snapshot::Preview::new(&self.settings.project.root, &file.path, self.settings.snapshots).map(Arc::new);
        let Traversed { root, planning, warnings } = self.once_for_good(|spec| {
            let options =
                traversal::Options { bail: options.bail.tentative(), snapshots: snapshots.clone(), ..options.clone() };
            traversal::traverse(&|| spec.program(), &options, starting)
        })?;
        (file.root, file.planning) = (root, planning);
        file.warnings.extend(warnings);
        if let Some(exception) = self.loaded.stray_exception() {
            file.root.fail(Cause::Check(format!("the config's JavaScript left this uncaught: {exception}")));
        }
        if file.is_ok() && Tally::of([&*file]).total() == 0 {
            file.warnings.push(format!("{} declares no tests", file.path));
        }
        snapshot::settle(&self.settings.project.root, file, self.settings.snapshots);
        Ok(())
    }

    pub fn probe(&mut self, probe: Probe, index: &[u32]) -> Option<Node> {
        self.once_for_good(|spec| traversal::probe(&|| spec.program(), probe, index))
    }

    /// Calls an export without arguments, in a new instance whose top-level code has run.
    pub fn call(&mut self, export: &str) -> anyhow::Result<i32> {
        self.once_for_good(|spec| {
            let mut session = spec.session()?;
            let failure = session.start().failure;
            let result = failure.map_or_else(|| session.call_export(export), |failure| Err(failure.cause));
            result.map_err(|cause| anyhow!("failed to call zero-argument i32 export `{export}`: {cause}"))
        })
    }

    /// What the instances that have ended have counted.
    pub fn coverage(&self) -> Option<Coverage> {
        self.counters.as_ref().map(Counters::coverage)
    }

    pub fn reset_coverage(&self) {
        self.counters.iter().for_each(Counters::reset);
    }

    /// Does `action` again if the harness gave it up for faster code.
    fn once_for_good<T>(&mut self, action: impl Fn(&Self) -> T) -> T {
        let first = action(self);
        if !self.loaded.start_over() {
            return first;
        }
        self.reset_coverage();
        action(self)
    }

    fn session(&self) -> Result<Session<'_>, FileError> {
        let instance = self.loaded.instantiate()?;
        Ok(Session::new(instance, self.settings.timeout, self.properties).counting(self.counters.as_ref()))
    }

    fn program(&self) -> Result<Box<dyn Program + '_>, FileError> {
        Ok(Box::new(self.session()?))
    }
}
