//! Keeps a compiler worker warm from one run to the next.
//!
//! A resident is a second assay process that owns an ordinary worker and passes frames to and from it. The run that
//! starts it holds its first [`Lease`]. Only between leases does it listen on its project's socket, so a busy resident
//! cannot be found. It ends, with its worker, as soon as anything is not as it should be: a lease that is broken off,
//! a visitor that wants another worker, a project that is gone.

mod lease;
mod server;
mod sockets;

use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::lease::Lease;
pub use self::server::Resident;
pub use self::sockets::stop;
use super::Toolchain;
use crate::cache::digest;
use crate::{FINGERPRINT, os};

/// The starts of the names of the variables that Node reads only once. All others can be set for each run.
const READ_AT_START: [&str; 9] = ["NODE_", "UV_", "LD_", "DYLD_", "OPENSSL_", "SSL_", "LANG", "LC_", "TZ"];
/// Options with which Node runs or reads files of which we know nothing.
const PRELOADS: [&str; 6] = ["-r", "--require", "--import", "--loader", "--experimental-loader", "--env-file"];

/// From a run to a resident.
#[derive(Serialize, Deserialize)]
enum Order {
    /// Asks for a worker of this identity.
    Lease(String),
    ToWorker(Value),
    Release,
}

/// From a resident to a run.
#[derive(Serialize, Deserialize)]
enum Answer {
    Done,
    /// The frame's bytes are what the worker printed.
    Printed,
    FromWorker(Value),
}

/// Sums up all that is fixed when `worker` starts, so that two of one identity can stand in for each other.
fn identity(root: &Path, toolchain: &Toolchain, worker: &Command) -> io::Result<String> {
    let node_options = env::var("NODE_OPTIONS").unwrap_or_default();
    if node_options.split([' ', '=', '"']).any(|word| PRELOADS.contains(&word)) {
        return Err(io::Error::other("NODE_OPTIONS loads code"));
    }
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| READ_AT_START.iter().any(|start| name.to_string_lossy().starts_with(start)));
    variables.sort();
    let node = node_behind(Path::new(worker.get_program()), root)?;
    let arguments: Vec<_> = worker.get_args().collect();
    // A folder that was made again under the same name is not the one in which the worker stands.
    let all = (FINGERPRINT, os::file_id(root)?, toolchain.fingerprint, node, arguments, variables);
    Ok(digest(&all).to_string())
}

/// Tells which Node `program` starts in `root`. A version manager's shim stays the same when that changes, so it must be
/// asked each time. A program that turns out to be Node itself is marked, and not asked again.
fn node_behind(program: &Path, root: &Path) -> io::Result<String> {
    let named = stamp(program)?;
    let mark = os::private_folder()?.join(format!("node-{named}"));
    if mark.exists() {
        return Ok(named);
    }
    let answer = Command::new(program).current_dir(root).args(["-p", "process.execPath"]).output()?;
    let started = stamp(Path::new(String::from_utf8_lossy(&answer.stdout).trim_end()))?;
    if started == named {
        fs::write(mark, "")?;
    }
    Ok(started)
}

fn stamp(file: &Path) -> io::Result<String> {
    Ok(digest(&(os::file_id(file)?, fs::metadata(file)?.modified()?)).to_string())
}
