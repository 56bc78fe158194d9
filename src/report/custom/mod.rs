//! Reporters written in JavaScript for as-pect. Each runs in a Node process of its own, under `js/reporter/`.

mod session;
mod tree;
mod values;

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::session::{Question, Session};
use super::{Reporter, style};
use crate::process::node::Script;
use crate::process::{self, Process};
use crate::results::Event;

const SCRIPT: Script = Script { role: "its process", path: "reporter/main.mjs", flags: &[] };

/// How long a reporter may take to load, or over one file.
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// A write that takes longer than this has waited for its reader.
const SLOW_WRITE: Duration = Duration::from_millis(100);

pub struct Custom {
    name: String,
    /// Gone once it has failed, so that it fails the run only once.
    process: Option<Process>,
    session: Session,
    limit: Duration,
}

#[derive(Deserialize)]
enum Message {
    /// The frame's bytes go to this stream.
    Write(Stream),
    Ask(Question),
    Done,
    Failed(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stream {
    Stdout,
    Stderr,
}

impl Custom {
    pub fn start(name: String, root: &Path) -> anyhow::Result<Self> {
        let coloured = style::is_coloured();
        let greeting = json!({ "name": name, "terminal": coloured });
        let process = SCRIPT.spawn(root, &[]).with_context(|| failed(&name))?;
        let mut reporter = Self { name, process: Some(process), session: Session::new(coloured), limit: TIME_LIMIT };
        reporter.tell(&greeting)?;
        Ok(reporter)
    }

    fn tell(&mut self, message: &Json) -> anyhow::Result<()> {
        let Some(mut process) = self.process.take() else { return Ok(()) };
        self.converse(&mut process, message).with_context(|| failed(&self.name))?;
        self.process = Some(process);
        Ok(())
    }

    /// Sends the message, and serves the reporter until it is done with it.
    fn converse(&mut self, process: &mut Process, message: &Json) -> anyhow::Result<()> {
        process.send(message, &[])?;
        let mut deadline = Instant::now() + self.limit;
        while let Some(left) = deadline.checked_duration_since(Instant::now()).filter(|left| !left.is_zero()) {
            match process.receive(left) {
                Ok((Message::Write(stream), bytes)) => deadline += write(&stream, &bytes),
                Ok((Message::Ask(question), _)) => process.send(&self.session.answer(question)?, &[])?,
                Ok((Message::Done, _)) => return Ok(()),
                Ok((Message::Failed(reason), _)) => bail!(reason),
                Err(process::Error::Silent { .. }) => break,
                Err(error) => return Err(error.into()),
            }
        }
        bail!("it did not return within {} s", self.limit.as_secs())
    }
}

impl Reporter for Custom {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        match event {
            Event::FileFinished(file) if self.process.is_some() => {
                let description = self.session.add(file);
                self.tell(&description)
            }
            Event::RunFinished(_) => self.tell(&Json::Null),
            _ => Ok(()),
        }
    }
}

fn failed(name: &str) -> String {
    format!("the reporter {name} failed")
}

/// Passes the bytes on untouched. Returns how long a slow reader, such as a pager, kept the reporter waiting.
fn write(stream: &Stream, bytes: &[u8]) -> Duration {
    let started = Instant::now();
    // A reader that has left changes no verdict.
    let _ = match stream {
        Stream::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Stream::Stderr => io::stderr().write_all(bytes),
    };
    let waited = started.elapsed();
    if waited > SLOW_WRITE { waited } else { Duration::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::sample;

    #[test]
    fn a_reporter_that_never_returns_is_stopped() {
        let (root, run) = (tempfile::tempdir().unwrap(), sample::run());
        for body in ["for (;;);", "for (;;) this.stdout.write('');"] {
            std::fs::write(root.path().join("r.mjs"), format!("export default {{ onFinish() {{ {body} }} }}")).unwrap();
            let mut reporter = Custom::start("./r.mjs".into(), root.path()).unwrap();
            reporter.limit = Duration::from_secs(1);
            let error = reporter.report(Event::FileFinished(&run.files[0])).unwrap_err();
            assert_eq!(format!("{error:#}"), "the reporter ./r.mjs failed: it did not return within 1 s");
            assert!(reporter.report(Event::RunFinished(&run)).is_ok());
        }
    }
}
