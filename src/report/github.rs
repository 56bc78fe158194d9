//! Annotations for GitHub Actions, written as workflow commands on standard output.

use std::env;
use std::path::{Path, PathBuf};

use super::rows::{self, Row};
use super::{Reporter, print};
use crate::files;
use crate::results::{Event, Location, RunResult};
use crate::value::text::harmless;

pub struct GitHub {
    root: PathBuf,
    /// The checkout, to which GitHub takes paths to be relative.
    workspace: PathBuf,
    /// Whether to pause workflow commands while tests' names and output are being printed.
    guard: bool,
    pause: Option<Pause>,
}

impl GitHub {
    pub fn new(root: &Path, guard: bool) -> Self {
        let real = |path: PathBuf| dunce::canonicalize(&path).unwrap_or(path);
        let workspace = env::var_os("GITHUB_WORKSPACE").filter(|path| !path.is_empty());
        let workspace = real(workspace.map_or_else(|| root.into(), PathBuf::from));
        Self { root: real(root.into()), workspace, guard, pause: None }
    }

    fn annotations(&self, run: &RunResult) -> String {
        rows::of_run(run).iter().filter(|row| row.verdict.fails_the_run()).map(|row| self.annotation(row)).collect()
    }

    fn annotation(&self, row: &Row<'_>) -> String {
        let message = row.details().or_else(|| row.message()).unwrap_or_default();
        let location =
            row.location().cloned().or_else(|| first_compile_error(&message)).filter(Location::is_in_project);
        let mut properties = Vec::new();
        if let Some(path) = location.as_ref().map(|location| location.path.as_str()).or(row.file) {
            properties.push(format!("file={}", property(&files::relative(&self.workspace, &self.root.join(path)))));
        }
        if let Some(location) = location {
            properties.push(format!("line={},col={}", location.line, location.column));
        }
        properties.push(format!("title={}", property(&row.full_name())));
        format!("::error {}::{}\n", properties.join(","), data(&message))
    }
}

impl Reporter for GitHub {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        match event {
            Event::RunStarted { .. } if self.guard && self.pause.is_none() => self.pause = Some(Pause::start()?),
            Event::RunFinished(run) => {
                self.pause = None;
                print(&self.annotations(run));
            }
            _ => {}
        }
        Ok(())
    }
}

/// While this lives, GitHub takes no line of the log for a command. Tests cannot guess the word that ends it.
struct Pause(String);

impl Pause {
    fn start() -> anyhow::Result<Self> {
        let word = format!("assay-{:016x}", getrandom::u64().map_err(anyhow::Error::msg)?);
        print(&format!("::stop-commands::{word}\n"));
        Ok(Self(word))
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        print(&format!("::{}::\n", self.0));
    }
}

/// asc ends each diagnostic with a line such as `└─ in a.ts(1,14)`.
fn first_compile_error(diagnostics: &str) -> Option<Location> {
    let (_, place) = diagnostics.split_once("ERROR ")?.1.split_once("└─ in ")?;
    let (path, position) = place.lines().next()?.strip_suffix(')')?.rsplit_once('(')?;
    let (line, column) = position.split_once(',')?;
    Some(Location { path: path.to_owned(), line: line.parse().ok()?, column: column.parse().ok()?, text: None })
}

fn data(text: &str) -> String {
    harmless(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::sample;

    #[test]
    fn every_failure_is_one_line_with_a_path_in_the_workspace() {
        let github = GitHub { root: "/repo/app".into(), workspace: "/repo".into(), guard: false, pause: None };
        insta::assert_snapshot!(github.annotations(&sample::run()));
    }

    #[test]
    fn a_compile_error_is_placed_by_its_diagnostic() {
        let diagnostics = "WARNING AS1: a\n └─ in w.ts(9,9)\n\nERROR TS2304: b\n └─ in a (1)/b.ts(2,14)\n";
        assert_eq!(first_compile_error(diagnostics).unwrap().to_string(), "a (1)/b.ts:2:14");
    }
}
