//! The arguments with which `asc` builds a spec.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Context;
use serde::de::IgnoredAny;

use super::Artifact;
use crate::files;

/// as-pect's compiler config. It extends the project's own, and has its own names for targets.
pub const AS_PECT_CONFIG: &str = "as-pect.asconfig.json";

/// What every build needs, whatever the project asks for. The worker gives `~assay` and the outputs their meaning.
const GUEST: &str = "~lib/assay/entry.ts --lib ~assay";
const ALWAYS: &str =
    "--outFile output.wasm --sourceMap --debug --exportStart _start --exportRuntime --noValidate --noColors";

/// How specs are built.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The compiler config, from the project's root, where it is not the usual one.
    pub as_config: Option<String>,
    /// Files that are compiled into every spec.
    pub includes: Vec<String>,
    /// Passed on to `asc`, last.
    pub flags: Vec<String>,
    /// What a custom harness has made of [`Self::flags`].
    pub edited_flags: Option<Vec<String>>,
    /// What is to be written beside each spec.
    pub artifacts: BTreeSet<Artifact>,
    /// Whether the compiler's timings are wanted, which a cached build would not have.
    pub statistics: bool,
    /// Whether the module must be able to count its live objects.
    pub census: bool,
    pub coverage: Coverage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    #[default]
    Off,
    On,
    /// as-pect's config asks for it, so its `coverage` target applies.
    Configured,
    /// Only find a file's points.
    Survey,
}

impl Options {
    /// All the arguments but the spec itself, which goes first.
    pub(super) fn arguments(&self, root: &Path) -> Vec<String> {
        if self.coverage == Coverage::Survey {
            return vec!["--survey".to_owned()];
        }
        let mut arguments: Vec<_> = self.includes.iter().map(|include| as_argument(include)).collect();
        arguments.extend(self.census.then(|| "~lib/assay/leaks.ts".to_owned()));
        arguments.extend(words(GUEST));
        arguments.extend((self.coverage != Coverage::Off).then(|| "--coverage".to_owned()));
        match &self.edited_flags {
            // The last value of a flag wins. `--noAssert` would let a false `assert` pass.
            Some(flags) => {
                arguments.extend(flags.iter().filter(|flag| *flag != "--noAssert").cloned().chain(words(ALWAYS)))
            }
            None => arguments.extend(self.flags(root)),
        }
        arguments
    }

    /// The arguments that a custom harness may edit.
    pub fn flags(&self, root: &Path) -> Vec<String> {
        let (config, text) = self.config(root);
        let target = match config.ends_with(AS_PECT_CONFIG) || text.contains("\"noCoverage\"") {
            true if self.coverage == Coverage::Configured && text.contains("\"coverage\"") => "coverage",
            true => "noCoverage",
            false => "debug",
        };

        let mut arguments: Vec<_> = words(ALWAYS).collect();
        arguments.extend(["--config".to_owned(), as_argument(&config), "--target".to_owned(), target.to_owned()]);
        arguments.extend(self.artifacts.iter().flat_map(|artifact| artifact.flags()).map(|flag| (*flag).to_owned()));
        arguments.extend(self.statistics.then(|| "--stats".to_owned()));
        arguments.extend(self.flags.iter().cloned());
        arguments
    }

    /// A broken compiler config is a mistake in the project's settings, rather than in each of its specs.
    pub fn check_config(&self, root: &Path) -> anyhow::Result<()> {
        let (config, text) = self.config(root);
        let text = text.trim_start_matches('\u{feff}');
        if !text.is_empty() {
            serde_json::from_str::<IgnoredAny>(text).with_context(|| format!("{config} is not valid JSON"))?;
        }
        Ok(())
    }

    /// Its path and its text. The worker says why one cannot be read.
    fn config(&self, root: &Path) -> (String, String) {
        let config = match &self.as_config {
            Some(config) => files::relative(root, Path::new(config)),
            None if root.join(AS_PECT_CONFIG).is_file() => AS_PECT_CONFIG.to_owned(),
            None => "asconfig.json".to_owned(),
        };
        let text = fs::read_to_string(root.join(&config)).unwrap_or_default();
        (config, text)
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(str::to_owned)
}

/// Keeps a path that starts with a dash from being read as an option.
pub(super) fn as_argument(path: &str) -> String {
    format!("./{path}")
}
