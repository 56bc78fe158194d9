//! Finds the project's own compiler, and checks that it is supported.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use blake3::{Hash, Hasher};
use serde::Deserialize;

/// The minor versions of AssemblyScript 0.x that are supported.
const SUPPORTED: RangeInclusive<u32> = 25..=28;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the AssemblyScript compiler is not installed in {} or above it. \
         Run `npm install --save-dev assemblyscript`", .0.display()
    )]
    Missing(PathBuf),
    #[error(
        "this project uses Yarn's Plug'n'Play, but the AssemblyScript compiler needs a node_modules folder. \
         Run `yarn config set nodeLinker node-modules`, and then `yarn install`"
    )]
    PlugAndPlay,
    #[error(
        "AssemblyScript {0} is not supported: assay works with 0.{first} to 0.{last}. \
         Run `npm install --save-dev assemblyscript@0.{last}`",
        first = SUPPORTED.start(), last = SUPPORTED.end()
    )]
    Unsupported(String),
    #[error("the compiler's {} cannot be read ({cause}). Install assemblyscript again", .file.display())]
    Damaged { file: PathBuf, cause: String },
}

/// The project's own AssemblyScript compiler.
#[derive(Clone, Debug)]
pub struct Toolchain {
    pub folder: PathBuf,
    pub version: String,
    /// Of its code, since a project may patch its compiler without changing the version.
    pub fingerprint: Hash,
}

#[derive(Deserialize)]
struct Package {
    version: String,
}

impl Toolchain {
    /// Where Node would find it from `root`.
    pub fn folder(root: &Path) -> Option<PathBuf> {
        let mut places = root.ancestors().map(|folder| folder.join("node_modules/assemblyscript"));
        places.find(|folder| folder.join("package.json").is_file())
    }

    pub fn find(root: &Path) -> Result<Self, Error> {
        let folder =
            Self::folder(root).ok_or_else(|| match root.ancestors().any(|it| it.join(".pnp.cjs").is_file()) {
                true => Error::PlugAndPlay,
                false => Error::Missing(root.to_owned()),
            })?;
        let damaged = |name: &str, cause: String| Error::Damaged { file: folder.join(name), cause };
        let read = |name| fs::read(folder.join(name)).map_err(|cause| damaged(name, cause.to_string()));

        let package = read("package.json")?;
        let Package { version } =
            serde_json::from_slice(&package).map_err(|cause| damaged("package.json", cause.to_string()))?;
        let minor = version.strip_prefix("0.").and_then(|rest| rest.split('.').next()?.parse().ok());
        if !minor.is_some_and(|minor| SUPPORTED.contains(&minor)) {
            return Err(Error::Unsupported(version));
        }
        let mut hasher = Hasher::new();
        hasher.update(&package).update(&read("dist/asc.js")?).update(&read("dist/assemblyscript.js")?);
        Ok(Self { folder, version, fingerprint: hasher.finalize() })
    }
}
