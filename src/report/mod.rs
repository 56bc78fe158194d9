//! Turns the stream of events into terminal output and report files.

pub(crate) mod as_harness;
mod asp;
mod coverage;
mod custom;
mod document;
pub mod explain;
mod file;
mod github;
mod progress;
mod rows;
#[cfg(test)]
pub(crate) mod sample;
pub(crate) mod style;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::Path;

pub use self::asp::{AspConsole, Detail};
pub use self::coverage::Format as CoverageFormat;
pub use self::file::{EntryFormat, Format, Target, TargetError};
use crate::results::Event;
use crate::value::text;

/// Something that listens to a run.
pub trait Reporter {
    /// An error here, such as a report that cannot be written, fails the run.
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()>;
}

/// A reporter that the settings ask for.
#[derive(Clone, Debug)]
pub enum Request {
    Terminal {
        verbose: bool,
    },
    AspConsole(AspConsole),
    AsHarnessConsole {
        details: bool,
    },
    /// One file for the whole run. A relative path starts at the project's root.
    Whole(Target),
    /// A file beside each spec file.
    PerEntry(EntryFormat),
    /// Coverage on the console.
    Coverage(CoverageFormat),
    /// Annotations for GitHub Actions.
    GitHub,
    /// A JavaScript reporter, by its path or the name of its package.
    Custom(String),
}

/// Starts the reporters, in the order in which each event is to reach them.
pub fn open(requests: &[Request], root: &Path) -> anyhow::Result<Vec<Box<dyn Reporter>>> {
    // A custom reporter may write workflow commands on purpose.
    let guard_log = !requests.iter().any(|request| matches!(request, Request::Custom(_)));
    // Workflow commands resume only when every other reporter has had its say.
    let mut requests = requests.to_vec();
    requests.sort_by_key(|request| matches!(request, Request::GitHub));

    let open = |request| -> anyhow::Result<Box<dyn Reporter>> {
        Ok(match request {
            Request::AspConsole(console) => Box::new(console),
            Request::AsHarnessConsole { details } => Box::new(as_harness::AsHarnessConsole::new(details)),
            Request::Whole(Target { format, path }) => Box::new(file::Whole { format, path: root.join(path) }),
            Request::PerEntry(format) => Box::new(file::PerEntry { format, root: root.to_owned() }),
            Request::Coverage(format) => Box::new(coverage::Printer::new(format)?),
            Request::GitHub => Box::new(github::GitHub::new(root, guard_log)),
            Request::Terminal { verbose } => Box::new(terminal::Terminal::new(verbose)),
            Request::Custom(name) => Box::new(custom::Custom::start(name, root)?),
        })
    };
    requests.into_iter().map(open).collect()
}

/// Writes to standard output, in colour only where that is wanted. A reader that has left changes no verdict.
pub(crate) fn print(text: &str) {
    let mut out = anstream::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// As [`print`], to standard error.
pub(crate) fn print_error(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub(crate) fn warn(warning: &str) {
    print_error(&format!("warning: {}\n", text::harmless(warning.trim())));
}
