//! Which harness a run uses.

use clap::ValueEnum;
use serde::Deserialize;

use super::Harness;
use super::remote::Remote;
use super::wasmtime::Wasmtime;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    Wasmtime,
    Js,
    Wazero,
}

pub fn open(settings: &Settings) -> anyhow::Result<Box<dyn Harness>> {
    let project = &settings.project;
    let automatic = if project.config.supplies_imports { Choice::Js } else { Choice::Wasmtime };
    let wasi = project.config.wasi.as_ref().map(|wasi| wasi.resolved(&project.root)).transpose()?;
    Ok(match settings.harness.unwrap_or(automatic) {
        Choice::Wasmtime => Box::new(Wasmtime::new(project.cache.clone(), wasi.unwrap_or_default())?),
        Choice::Js => Box::new(Remote::js(settings, wasi)),
        Choice::Wazero => Box::new(Remote::wazero(settings, wasi)?),
    })
}
