//! Our side of the compiler worker, `js/compiler/main.mjs`.

use std::path::Path;
use std::time::Duration;
use std::{env, io};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::inputs::{Input, Inputs, hash_listing};
use super::resident::Lease;
use super::{Build, Tenure, Toolchain};
use crate::coverage::Instrumentation;
use crate::process::node::Script;
use crate::process::{self, Process};

const SCRIPT: Script = Script {
    role: "the compiler worker",
    path: "compiler/main.mjs",
    flags: &[
        // asc allocates fast.
        "--min-semi-space-size=64",
        "--max-semi-space-size=64",
        // Optimising Binaryen's own module takes longer than most runs last.
        "--liftoff-only",
    ],
};

/// With this set, Node takes over twice as long to start. Only a transform can need it, so the worker sees to it later.
const EXTRA_CERTIFICATES: &str = "NODE_EXTRA_CA_CERTS";

/// A build that takes longer than this is stuck, most likely in a transform.
const PATIENCE: Duration = Duration::from_secs(300);

/// A worker is replaced when it holds more bytes than this, and twice what its first build for us needed.
const MEMORY_LIMIT: u64 = 1 << 30;

pub struct Worker {
    link: Link,
    /// How many bytes it held after its first build for us, and after its latest.
    memory: Option<(u64, u64)>,
    /// Whether it has served a build, and could tell a later run if its transforms have changed.
    is_worth_keeping: bool,
}

enum Link {
    Own(Process),
    Resident(Lease),
}

/// How a request ended. Unless it is done, the worker is of no more use.
pub enum Attempt {
    Done(Box<Outcome>),
    /// The transforms that it has loaded are out of date.
    Stale,
    ResidentLost,
}

/// What one call of `asc` gave.
pub struct Outcome {
    /// The error holds the diagnostics.
    pub build: Result<Build, String>,
    pub inputs: Inputs,
    /// Not so when a transform did something that cannot be checked later.
    pub has_all_inputs: bool,
}

#[derive(Serialize)]
pub struct Request<'a> {
    pub arguments: &'a [String],
    /// The same for all the builds of one run.
    pub run: u32,
}

/// Its bytes are the outputs and then the contents of the files that were read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    failed: bool,
    diagnostics: String,
    warnings: Vec<String>,
    coverage: Option<Instrumentation>,
    output_lengths: [usize; 5],
    inputs: ReplyInputs,
    memory: u64,
}

#[derive(Deserialize)]
struct ReplyInputs {
    files: Vec<(String, Option<usize>)>,
    listings: Vec<(String, Option<Vec<String>>)>,
    variables: Vec<(String, Option<String>)>,
    complete: bool,
}

impl Worker {
    pub fn start(root: &Path, toolchain: &Toolchain, tenure: Tenure) -> Result<Self, process::Error> {
        let mut command = SCRIPT.command(root)?;
        command.arg(&toolchain.folder);
        if let Some(file) = env::var_os(EXTRA_CERTIFICATES) {
            command.arg(file).env(EXTRA_CERTIFICATES, "");
        }
        let lease = (tenure == Tenure::Resident).then(|| Lease::take(root, toolchain, &command).ok()).flatten();
        let is_worth_keeping = lease.as_ref().is_some_and(|lease| lease.is_inherited);
        let link = match lease {
            Some(lease) => Link::Resident(lease),
            None => Link::Own(Process::spawn(SCRIPT.role, command)?),
        };
        Ok(Self { link, memory: None, is_worth_keeping })
    }

    pub fn compile(&mut self, request: &Request<'_>) -> Result<Attempt, process::Error> {
        let is_inherited = matches!(&self.link, Link::Resident(lease) if lease.is_inherited);
        let environment = (is_inherited && self.memory.is_none()).then(environment);
        let message = json!({ "request": request, "environment": environment });
        let answer: (Option<Reply>, _) = match &mut self.link {
            Link::Own(process) => process.send(&message, &[]).and_then(|()| process.receive(PATIENCE))?,
            Link::Resident(lease) => match lease.exchange(&message, PATIENCE) {
                Ok(answer) => answer,
                Err(error) if matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock) => {
                    return Err(process::Error::Silent { role: SCRIPT.role, limit: PATIENCE });
                }
                Err(_) => return Ok(Attempt::ResidentLost),
            },
        };
        let (Some(reply), bytes) = answer else { return Ok(Attempt::Stale) };
        self.memory = Some((self.memory.map_or(reply.memory, |(first, _)| first), reply.memory));
        self.is_worth_keeping = reply.inputs.complete && reply.memory <= MEMORY_LIMIT;

        Ok(Attempt::Done(Box::new(reply.into_outcome(&bytes))))
    }

    /// Whether it has built anything before, for this run or an earlier one.
    pub fn is_warm(&self) -> bool {
        self.memory.is_some() || matches!(&self.link, Link::Resident(lease) if lease.is_inherited)
    }

    pub fn is_bloated(&self) -> bool {
        self.memory.is_some_and(|(first, latest)| latest > MEMORY_LIMIT.max(2 * first))
    }

    pub fn into_lease_worth_keeping(self) -> Option<Lease> {
        match self.link {
            Link::Resident(lease) if self.is_worth_keeping => Some(lease),
            _ => None,
        }
    }
}

impl Reply {
    fn into_outcome(self, bytes: &[u8]) -> Outcome {
        let mut rest = bytes;
        let mut take = |length| rest.split_off(..length).unwrap_or_default();

        let [wasm, source_map, text, script, types] = self.output_lengths.map(|length| take(length).to_vec());
        let files = self.inputs.files.into_iter();
        let files = files.map(|(path, length)| (Input::File(path), length.map(|length| blake3::hash(take(length)))));
        let listings = self.inputs.listings.into_iter();
        let listings = listings.map(|(path, names)| (Input::Listing(path), names.map(hash_listing)));
        let variables = self.inputs.variables.into_iter();
        let variables =
            variables.map(|(name, value)| (Input::Variable(name), value.map(|it| blake3::hash(it.as_bytes()))));
        let inputs = files.chain(listings).chain(variables).collect();

        let diagnostics = self.diagnostics.trim_end().replace("\r\n", "\n");
        let build = if self.failed {
            Err(diagnostics)
        } else {
            let mut warnings: Vec<_> = diagnostics.split_terminator("\n\n").map(str::to_owned).collect();
            warnings.extend(self.warnings);
            Ok(Build { wasm, source_map, text, bindings: [script, types], warnings, coverage: self.coverage })
        };
        Outcome { build, inputs, has_all_inputs: self.inputs.complete }
    }
}

/// Our variables, as Node would decode them.
fn environment() -> Value {
    env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into_owned(), value.to_string_lossy().into_owned()))
        .collect()
}
