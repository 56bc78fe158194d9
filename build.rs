//! Fetches the loader that the `js` harness embeds, and fingerprints everything that decides what is cached.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const LOADER: &str = "@assemblyscript/loader";
/// The same as in `package.json`.
const LOADER_VERSION: &str = "0.28.20";

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in ["src", "guest", "js", "Cargo.toml", "build.rs"] {
        println!("cargo::rerun-if-changed={input}");
        hash_tree(Path::new(input), &mut hasher)?;
    }
    println!("cargo::rustc-env=ASSAY_FINGERPRINT={:016x}", hasher.finish());
    fetch_loader(&PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")))
}

/// Puts the loader into `loader/`, with the manifest that names its authors and its licence.
fn fetch_loader(out: &Path) -> io::Result<()> {
    let target = out.join("loader");
    if has_loader(&target) {
        return Ok(());
    }
    let mut source = Path::new("node_modules").join(LOADER);
    if !has_loader(&source) {
        let package = format!("{LOADER}@{LOADER_VERSION}");
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.args(["install", "--no-save", "--no-audit", "--no-fund", "--ignore-scripts", &package, "--prefix"])
            .arg(out);
        if !npm.status().is_ok_and(|status| status.success()) {
            return Err(io::Error::other(format!("`npm install {package}` failed; building assay needs npm")));
        }
        source = out.join(source);
    }
    fs::create_dir_all(&target)?;
    // The manifest comes last, since it marks the copy as whole.
    ["index.js", "package.json"].iter().try_for_each(|file| fs::copy(source.join(file), target.join(file)).map(drop))
}

fn has_loader(folder: &Path) -> bool {
    let version = format!("\"version\": \"{LOADER_VERSION}\"");
    fs::read_to_string(folder.join("package.json")).is_ok_and(|manifest| manifest.contains(&version))
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.hash(hasher);
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| hash_tree(child, hasher))
}
