//! What the config's `wasi` key grants. Without it a module sees no arguments, variables or files.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

pub const WASI_MODULE: &str = "wasi_snapshot_preview1";

/// The keys are those of Node's `WASI` class, as in as-pect.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Wasi {
    pub args: Vec<String>,
    #[serde(deserialize_with = "in_order")]
    pub env: Vec<(String, String)>,
    /// The guest's name for a folder, and the real one. The first gets descriptor 3.
    #[serde(deserialize_with = "in_order")]
    pub preopens: Vec<(String, String)>,
}

impl Wasi {
    /// With its folders checked, and made independent of the working directory.
    pub(super) fn resolved(&self, root: &Path) -> anyhow::Result<Self> {
        let resolve = |(name, folder): &(String, String)| {
            let path = root.join(folder);
            anyhow::ensure!(path.is_dir(), "the config's `wasi.preopens` grants {folder}, which is not a folder");
            Ok((name.clone(), path.display().to_string()))
        };
        Ok(Self { preopens: self.preopens.iter().map(resolve).collect::<Result<_, _>>()?, ..self.clone() })
    }
}

/// An object's members, with each value as text.
fn in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, String)>, D::Error> {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Ok(Map::deserialize(deserializer)?.into_iter().map(|(name, value)| (name, text(value))).collect())
}
