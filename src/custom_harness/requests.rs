//! Serves what a custom harness asks of the built-in ones while it has one spec file.

use std::sync::OnceLock;

use anyhow::{Context, anyhow};
use serde::Deserialize;
use serde_json::Value;

use super::{events, report};
use crate::compile::Build;
use crate::harness::{Engine, Harness};
use crate::results::{FileResult, Origin};
use crate::run::LoadedSpec;
use crate::settings::Settings;
use crate::traversal::{self, Probe, Starting};

/// One of the methods of as-harness's harness object.
#[derive(Deserialize)]
pub enum Question {
    Start,
    Visit(Probe, Vec<u32>),
    Call(String),
    Coverage,
    ResetCoverage,
}

/// Each is opened when it is first asked for.
#[derive(Default)]
pub struct Engines([OnceLock<anyhow::Result<Box<dyn Harness>>>; 3]);

pub struct Visitor<'a> {
    engines: &'a Engines,
    settings: &'a Settings,
    spec: String,
    build: &'a Build,
    options: &'a traversal::Options,
    starting: Starting<'a>,
    modules: Vec<LoadedSpec<'a>>,
    /// What the latest `start()` found, which has more to say than the result that the harness returns.
    latest: Option<FileResult>,
    was_asked: bool,
}

impl<'a> Visitor<'a> {
    pub fn new(
        engines: &'a Engines,
        settings: &'a Settings,
        spec: &str,
        build: &'a Build,
        options: &'a traversal::Options,
        starting: Starting<'a>,
    ) -> Self {
        Self {
            engines,
            settings,
            spec: spec.to_owned(),
            build,
            options,
            starting,
            modules: Vec::new(),
            latest: None,
            was_asked: false,
        }
    }

    pub fn was_asked(&self) -> bool {
        self.was_asked
    }

    /// Returns the module's number.
    pub fn load(&mut self, engine: Engine, wasm: Vec<u8>) -> anyhow::Result<usize> {
        self.was_asked = true;
        let harness = self.engines.0[engine as usize].get_or_init(|| engine.open(self.settings));
        let harness = harness.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        // Positions and counters hold for the spec's own code, to which sections may have been added.
        let known = if wasm.starts_with(&self.build.wasm) { self.build.clone() } else { Build::default() };
        self.modules.push(LoadedSpec::new(self.settings, &**harness, &self.spec, Build { wasm, ..known })?);
        Ok(self.modules.len() - 1)
    }

    pub fn answer(&mut self, module: usize, question: Question) -> anyhow::Result<Value> {
        let module = self.modules.get_mut(module).context("there is no such module")?;
        Ok(match question {
            Question::Start => {
                let mut file = FileResult::new(&self.spec, Origin::Compiled);
                module.run(self.options, self.starting, &mut file)?;
                report::of(self.latest.insert(file), report::coverage(module.coverage()))
            }
            Question::Visit(probe, index) => events::of_probe(probe, &index, module.probe(probe, &index).as_ref()),
            Question::Call(export) => module.call(&export)?.cast_unsigned().into(),
            Question::Coverage => report::coverage(module.coverage()),
            Question::ResetCoverage => {
                module.reset_coverage();
                Value::Null
            }
        })
    }

    /// Gives `file` what the built-in harnesses have found.
    pub fn hand_over(self, file: &mut FileResult) {
        for part in self.modules.iter().filter_map(LoadedSpec::coverage) {
            let merged = file.coverage.get_or_insert_default().merge(part);
            file.warnings.extend(merged.err().map(|mismatch| mismatch.to_string()));
        }
        if let Some(FileResult { root, planning, snapshots, error, warnings, .. }) = self.latest {
            (file.root, file.planning, file.snapshots, file.error) = (root, planning, snapshots, error);
            file.warnings.extend(warnings);
        }
    }
}
