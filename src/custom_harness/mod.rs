//! Harnesses in as-harness's sense: a JavaScript module that takes a spec's bytes and returns its results.
//!
//! The module runs in one Node for the whole run, `js/custom-harness`, and gets the files one at a time. What it asks
//! of a built-in harness comes back here, to the one traversal.

mod events;
mod report;
mod requests;
mod verdict;

use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use self::requests::{Engines, Question, Visitor};
use crate::compile::Build;
use crate::harness::Engine;
use crate::process::node::Script;
use crate::process::{self, Process};
use crate::results::{FileError, FileResult};
use crate::settings::Settings;
use crate::snapshot;
use crate::sync::lock;
use crate::traversal::{self, Starting};

const SCRIPT: Script = Script { role: "the custom harness", path: "custom-harness/main.mjs", flags: &[] };

/// The harness's own code may be silent for as long as a test may run, but at least for this long.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long its `exit` listeners may take.
const FAREWELL: Duration = Duration::from_secs(3);

const NO_FRAMES: &str = "This harness never ran the module on @as-harness/js, @as-harness/wasmtime or \
    @as-harness/wazero. If it runs the module itself: assay's modules do not have as-harness's exports, and write none \
    of its binary event frames. Wrap one of those three instead, as docs/custom-harnesses.md in assay describes.";

#[derive(Debug, thiserror::Error)]
#[error("Harness resolution failed: {selector}: {reason}")]
pub struct LoadError {
    selector: String,
    reason: String,
}

pub struct CustomHarness {
    pub name: String,
    /// The compiler's flags, as it has edited them.
    pub flags: Vec<String>,
    selector: String,
    /// Absent after it has died, until the next file.
    process: Mutex<Option<Process>>,
    engines: Engines,
}

/// What Node sends.
#[derive(Deserialize)]
enum Message {
    Loaded {
        name: String,
        flags: Vec<String>,
    },
    /// With the bytes of a module.
    Load(Engine),
    Ask(usize, Question),
    /// What `start()` returned.
    Finished(Value),
    Failed(String),
    /// The process is ending.
    Crashed(String),
}

impl CustomHarness {
    pub fn load(selector: &str, settings: &Settings) -> Result<Self, LoadError> {
        let (process, name, flags) = start(selector, settings)?;
        let process = Mutex::new(Some(process));
        Ok(Self { name, flags, selector: selector.to_owned(), process, engines: Engines::default() })
    }

    /// Fills `file` in from what the harness returns for its build.
    pub fn run(
        &self,
        settings: &Settings,
        build: &Build,
        options: &traversal::Options,
        starting: Starting<'_>,
        file: &mut FileResult,
    ) -> Result<(), FileError> {
        let mut visitor = Visitor::new(&self.engines, settings, &file.path, build, options, starting);
        let returned = self.converse(settings, &file.path, build, &mut visitor);
        let runs_alone = !visitor.was_asked();
        visitor.hand_over(file);
        let judged = returned.and_then(|returned| verdict::follow(returned, file));
        let is_unexplained = file.root.children.is_empty() && !file.is_ok();
        match judged {
            Err(reason) if runs_alone => Err(FileError::Infrastructure(format!("{reason}\n{NO_FRAMES}"))),
            Ok(()) if runs_alone && is_unexplained => Err(FileError::Infrastructure(NO_FRAMES.to_owned())),
            judged => judged.map_err(FileError::Infrastructure),
        }
    }

    fn converse(&self, settings: &Settings, spec: &str, build: &Build, visitor: &mut Visitor) -> Result<Value, String> {
        let mut slot = lock(&self.process);
        let mut process = match slot.take() {
            Some(process) => process,
            None => start(&self.selector, settings).map_err(|error| error.to_string())?.0,
        };
        let options = json!({ "artifactOptions": {
            "projectRoot": settings.project.root.to_string_lossy(),
            "sourceFiles": [spec],
            "updateSnapshots": settings.snapshots == snapshot::Mode::Update,
        } });
        let words = |error: process::Error| error.to_string();
        process.send(&options, &build.wasm).map_err(words)?;
        let outcome = loop {
            let answer = match process.receive(settings.timeout.max(PATIENCE)).map_err(words)? {
                (Message::Load(engine), bytes) => visitor.load(engine, bytes).map(Value::from),
                (Message::Ask(module, question), _) => visitor.answer(module, question),
                (Message::Finished(result), _) => break Ok(result),
                (Message::Failed(reason), _) => break Err(reason),
                (Message::Crashed(reason), _) => return Err(reason),
                (Message::Loaded { .. }, _) => return Err(format!("{} started over", SCRIPT.role)),
            };
            process.send(&answer.map_err(|error| format!("{error:#}")), &[]).map_err(words)?;
        };
        *slot = Some(process);
        outcome
    }
}

impl Drop for CustomHarness {
    fn drop(&mut self) {
        if let Some(mut process) = lock(&self.process).take() {
            // No answer comes: this returns when the process has exited.
            let _ = process.send(&Value::Null, &[]).and_then(|()| process.receive::<Value>(FAREWELL));
        }
    }
}

/// Returns the process with the harness's name and its compiler flags.
fn start(selector: &str, settings: &Settings) -> Result<(Process, String, Vec<String>), LoadError> {
    let root = &settings.project.root;
    let load = || -> anyhow::Result<_> {
        let mut process = SCRIPT.spawn(root, &[])?;
        process.send(&json!({ "selector": selector, "flags": settings.compile.flags(root) }), &[])?;
        match process.receive(settings.timeout.max(PATIENCE))?.0 {
            Message::Loaded { name, flags } => Ok((process, name, flags)),
            Message::Failed(reason) | Message::Crashed(reason) => anyhow::bail!(reason),
            _ => anyhow::bail!("it used a built-in harness while loading, which works only inside its createHarness"),
        }
    };
    load().map_err(|reason| LoadError { selector: selector.to_owned(), reason: reason.to_string() })
}
