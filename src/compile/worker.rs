//! Our side of the compiler worker, `js/compiler/main.mjs`.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::inputs::{Input, Inputs, hash_listing};
use super::{Build, Toolchain};
use crate::process::node::Script;
use crate::process::{self, Process};

const SCRIPT: Script = Script {
    role: "the compiler worker",
    path: "compiler/main.mjs",
    // asc allocates fast, and optimising Binaryen's own module takes longer than most runs last.
    flags: &["--min-semi-space-size=32", "--max-semi-space-size=32", "--liftoff-only"],
};

/// A build that takes longer than this is stuck, most likely in a transform.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Worker(Process);

/// What one call of `asc` gave.
pub struct Outcome {
    /// The error holds the diagnostics.
    pub build: Result<Build, String>,
    /// Absent when they cannot all be known.
    pub inputs: Option<Inputs>,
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
    output_lengths: [usize; 3],
    inputs: ReplyInputs,
}

#[derive(Deserialize)]
struct ReplyInputs {
    files: Vec<(String, Option<usize>)>,
    listings: Vec<(String, Option<Vec<String>>)>,
    variables: Vec<(String, Option<String>)>,
    complete: bool,
}

impl Worker {
    pub fn spawn(root: &Path, toolchain: &Toolchain) -> Result<Self, process::Error> {
        SCRIPT.spawn(root, &[&toolchain.folder]).map(Self)
    }

    /// `None` means that the transforms which it has loaded are out of date, and that it has ended.
    pub fn compile(&mut self, request: &Request<'_>) -> Result<Option<Outcome>, process::Error> {
        self.0.send(request, &[])?;
        let (Some(reply), bytes) = self.0.receive::<Option<Reply>>(PATIENCE)? else { return Ok(None) };
        let mut rest = &bytes[..];
        let mut take = |length| rest.split_off(..length).unwrap_or_default();

        let [wasm, source_map, text] = reply.output_lengths.map(|length| take(length).to_vec());
        let files = reply.inputs.files.into_iter();
        let files = files.map(|(path, length)| (Input::File(path), length.map(|length| blake3::hash(take(length)))));
        let listings = reply.inputs.listings.into_iter();
        let listings = listings.map(|(path, names)| (Input::Listing(path), names.map(hash_listing)));
        let variables = reply.inputs.variables.into_iter();
        let variables =
            variables.map(|(name, value)| (Input::Variable(name), value.map(|it| blake3::hash(it.as_bytes()))));
        let inputs = reply.inputs.complete.then(|| files.chain(listings).chain(variables).collect());

        let diagnostics = reply.diagnostics.trim_end().replace("\r\n", "\n");
        let build = if reply.failed {
            Err(diagnostics)
        } else {
            let mut warnings: Vec<_> = diagnostics.split_terminator("\n\n").map(str::to_owned).collect();
            warnings.extend(reply.warnings);
            Ok(Build { wasm, source_map, text, warnings })
        };
        Ok(Some(Outcome { build, inputs }))
    }
}
