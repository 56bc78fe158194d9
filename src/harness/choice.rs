//! Which harness a run uses.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::Harness;
use super::remote::Remote;
use super::wasmtime::Wasmtime;
use crate::settings::Settings;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum Choice {
    BuiltIn(Engine),
    /// A JavaScript module, by its path or the name of its package.
    Custom(String),
}

/// No package can take the name of a built-in harness.
impl From<String> for Choice {
    fn from(selector: String) -> Self {
        Engine::deserialize(StrDeserializer::<Error>::new(&selector)).map_or(Self::Custom(selector), Self::BuiltIn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Wasmtime,
    Js,
    Wazero,
}

impl Engine {
    pub fn automatic(settings: &Settings) -> Self {
        if settings.project.config.supplies_imports { Self::Js } else { Self::Wasmtime }
    }

    pub fn open(self, settings: &Settings) -> anyhow::Result<Box<dyn Harness>> {
        let project = &settings.project;
        let wasi = project.config.wasi.as_ref().map(|wasi| wasi.resolved(&project.root)).transpose()?;
        Ok(match self {
            Self::Wasmtime => Box::new(Wasmtime::new(project.cache.clone(), wasi.unwrap_or_default())?),
            Self::Js => Box::new(Remote::js(settings, wasi)),
            Self::Wazero => Box::new(Remote::wazero(settings, wasi)?),
        })
    }
}
