//! The config module, which Node evaluates.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use serde::Deserialize;
use serde_json::Value;

use super::purity::depends_on_text_alone;
use crate::cache::{Cache, Key};
use crate::coverage::Thresholds;
use crate::files;
use crate::harness::{Choice, Wasi};
use crate::pattern::Pattern;
use crate::process::{self, Process, node::Script};

pub const NAMES: [&str; 4] = ["assay.config.js", "assay.config.mjs", "as-pect.config.js", "as-pect.config.mjs"];
const SCRIPT: Script = Script { role: "the config's Node process", path: "config/main.mjs", flags: &[] };
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file} cannot be read: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error("{file} cannot be loaded: {cause}")]
    Threw { file: String, cause: String },
    #[error("{file}: {cause}")]
    Invalid { file: String, cause: String },
    #[error(
        "{0} is a config for as-pect 6 or older. Rename its `include` to `entries` and its `add` to `include`, \
         move its `flags` into asconfig.json, and export it with `export default`"
    )]
    Outdated(String),
    #[error(transparent)]
    Node(process::Error),
}

/// The keys of a config. Unknown ones are ignored, as in as-pect.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    pub entries: Option<Vec<String>>,
    pub include: Vec<String>,
    pub disclude: Vec<Pattern>,
    pub output_binary: bool,
    /// Globs of the files to measure. Any at all turn coverage on.
    pub coverage: Vec<String>,
    pub coverage_threshold: Thresholds,
    pub reporter: Option<String>,
    /// In milliseconds.
    pub timeout: Option<u64>,
    pub isolate: bool,
    pub shuffle: bool,
    pub seed: Option<u64>,
    pub examples: Option<NonZeroU32>,
    pub detect_leaks: bool,
    pub allow_only: bool,
    pub harness: Option<Choice>,
    pub wasi: Option<Wasi>,
    /// Not a key: whether it has `imports`, or an `instantiate` hook that is not plain.
    pub supplies_imports: bool,
    /// Not a key: the Node that has loaded a config which supplies imports. It goes on as the first `js` harness.
    #[serde(skip)]
    pub evaluator: Mutex<Option<Process>>,
}

impl Config {
    pub fn find(root: &Path) -> Option<PathBuf> {
        NAMES.iter().map(|name| root.join(name)).find(|path| path.is_file())
    }

    pub fn load(root: &Path, path: &Path, cache: &Cache) -> Result<Self, Error> {
        let file = files::relative(root, path);
        let read = || fs::read(path).map_err(|cause| Error::Unreadable { file: file.clone(), cause });
        let source = read()?;
        let key = Key::new(&("config", &file), &source);
        let (data, node) = match cache.get(key).and_then(|json| serde_json::from_slice(&json).ok()) {
            Some(data) => (data, None),
            None => {
                let (data, node) = evaluate(root, path, &file)?;
                if depends_on_text_alone(&String::from_utf8_lossy(&source)) && read()? == source {
                    cache.put(key, data.to_string().as_bytes());
                }
                (data, Some(node))
            }
        };
        if is_outdated(&data) {
            return Err(Error::Outdated(file));
        }
        let config: Self = serde_path_to_error::deserialize(data)
            .map_err(|cause| Error::Invalid { file, cause: cause.to_string() })?;
        Ok(Self { evaluator: node.filter(|_| config.supplies_imports).into(), ..config })
    }
}

fn evaluate(root: &Path, path: &Path, file: &str) -> Result<(Value, Process), Error> {
    let mut node = SCRIPT.spawn(root, &[path]).map_err(Error::Node)?;
    let answer = node.receive::<Result<Value, String>>(PATIENCE).map_err(|error| error.to_string());
    let data = answer.and_then(|(answer, _)| answer).map_err(|cause| Error::Threw { file: file.to_owned(), cause })?;
    Ok((data, node))
}

/// as-pect 8 takes such a config for one without specs, and passes.
fn is_outdated(data: &Value) -> bool {
    let includes_specs = || data["include"].to_string().contains(".spec.");
    data["entries"].is_null() && (!data["add"].is_null() || !data["flags"].is_null() || includes_specs())
}
