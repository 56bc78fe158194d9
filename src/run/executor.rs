//! What turns a spec's build into its results: an engine, or a project's own harness module.

use super::LoadedSpec;
use crate::compile::{self, Build};
use crate::custom_harness::CustomHarness;
use crate::harness::{Choice, Engine, Harness};
use crate::results::{FileError, FileResult};
use crate::settings::Settings;
use crate::traversal::{self, Starting};

pub enum Executor {
    BuiltIn(Box<dyn Harness>),
    Custom(Box<CustomHarness>),
}

impl Executor {
    pub fn open(settings: &Settings) -> anyhow::Result<Self> {
        Ok(match &settings.harness {
            None => Self::BuiltIn(Engine::automatic(settings).open(settings)?),
            Some(Choice::BuiltIn(engine)) => Self::BuiltIn(engine.open(settings)?),
            Some(Choice::Custom(selector)) => Self::Custom(Box::new(CustomHarness::load(selector, settings)?)),
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(harness) => harness.name(),
            Self::Custom(custom) => &custom.name,
        }
    }

    /// How the specs are to be built for it.
    pub fn compile_options(&self, settings: &Settings) -> compile::Options {
        let edited_flags = if let Self::Custom(custom) = self { Some(custom.flags.clone()) } else { None };
        compile::Options { edited_flags, ..settings.compile.clone() }
    }

    pub fn run(
        &self,
        settings: &Settings,
        build: Build,
        options: &traversal::Options,
        starting: Starting<'_>,
        file: &mut FileResult,
    ) -> Result<(), FileError> {
        match self {
            Self::BuiltIn(harness) => {
                let mut spec = LoadedSpec::new(settings, &**harness, &file.path, build)?;
                spec.run(options, starting, file)?;
                file.coverage = spec.coverage();
                Ok(())
            }
            Self::Custom(custom) => custom.run(settings, &build, options, starting, file),
        }
    }
}
