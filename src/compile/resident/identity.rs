//! All that is fixed when a worker starts, so that two which agree in it can stand in for each other.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::cache::digest;
use crate::compile::Toolchain;
use crate::{FINGERPRINT, os};

/// The starts of the names of the variables that Node reads only once. All others can be set for each run.
const READ_AT_START: [&str; 9] = ["NODE_", "UV_", "LD_", "DYLD_", "OPENSSL_", "SSL_", "LANG", "LC_", "TZ"];
/// Options with which Node runs or reads files of which we know nothing.
const PRELOADS: [&str; 6] = ["-r", "--require", "--import", "--loader", "--experimental-loader", "--env-file"];

/// Sums up how `worker` is started.
pub fn setup(root: &Path, toolchain: &Toolchain, worker: &Command) -> io::Result<String> {
    let node_options = env::var("NODE_OPTIONS").unwrap_or_default();
    if node_options.split([' ', '=', '"']).any(|word| PRELOADS.contains(&word)) {
        return Err(io::Error::other("NODE_OPTIONS loads code"));
    }
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| READ_AT_START.iter().any(|start| name.to_string_lossy().starts_with(start)));
    variables.sort();
    let arguments: Vec<_> = worker.get_args().collect();
    // A folder that was made again under the same name is not the one in which the worker stands.
    Ok(digest(&(FINGERPRINT, os::file_id(root)?, toolchain.fingerprint, arguments, variables)).to_string())
}

/// Tells which Node `program` would start in `root`. A version manager's shim stays the same when that changes, so it
/// must be asked each time.
pub fn node_behind(program: &Path, root: &Path) -> io::Result<String> {
    let named = stamp(program)?;
    if mark(&named)?.exists() {
        return Ok(named);
    }
    let answer = Command::new(program).current_dir(root).args(["-p", "process.execPath"]).output()?;
    node_started(program, Path::new(String::from_utf8_lossy(&answer.stdout).trim_end()))
}

/// Tells which Node `program` has started. One that turns out to be Node itself is marked, and never asked.
pub fn node_started(program: &Path, node: &Path) -> io::Result<String> {
    let started = stamp(node)?;
    if started == stamp(program)? {
        fs::write(mark(&started)?, "")?;
    }
    Ok(started)
}

fn mark(stamp: &str) -> io::Result<PathBuf> {
    Ok(os::private_folder()?.join(format!("node-{stamp}")))
}

fn stamp(file: &Path) -> io::Result<String> {
    Ok(digest(&(os::file_id(file)?, fs::metadata(file)?.modified()?)).to_string())
}
