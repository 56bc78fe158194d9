//! Times `assay watch` from the saving of a spec to its verdict.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Bench;
use super::measure::{self, Series};
use super::project::{Project, Source};

/// How long it may print nothing before it counts as stuck.
const PATIENCE: Duration = Duration::from_secs(60);
/// Keeps one save apart from the run before it.
const BETWEEN_SAVES: Duration = Duration::from_millis(300);

pub fn save_to_verdict(bench: &Bench, project: &Project<'_>, spec: &Source) -> Result<Series> {
    let alone = project.assay_command("run").arg(spec.path.strip_prefix(&project.root)?).output()?;
    let alone = String::from_utf8_lossy(&alone.stdout);
    let Some(expected) = alone.lines().find(|line| is_verdict(line) && !line.contains("failed")) else {
        return Ok(Series::void(&format!("{} does not pass by itself", spec.path.display()), &alone));
    };

    let watcher = Watcher::start(project)?;
    if let Err(printed) = watcher.verdict() {
        return Ok(Series::void("`assay watch` gave no first verdict", &printed));
    }
    bench.repeat(|| {
        thread::sleep(BETWEEN_SAVES);
        let start = Instant::now();
        spec.edit()?;
        Ok(match watcher.verdict() {
            Ok(printed) if measure::says(&printed, expected) && measure::says(&printed, "(0 from the cache)") => {
                Series::of(start.elapsed(), None)
            }
            Ok(printed) | Err(printed) => Series::void("`assay watch` did not compile and pass the spec", &printed),
        })
    })
}

fn is_verdict(line: &str) -> bool {
    line.trim_start().starts_with("Tests ")
}

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(project: &Project<'_>) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut command = project.assay_command("watch");
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Ok(Self { child, lines })
    }

    /// What it prints up to its next verdict. The error is what it printed instead.
    fn verdict(&self) -> Result<String, String> {
        let mut printed = String::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            printed.extend([&line, "\n"]);
            if is_verdict(&line) {
                return Ok(printed);
            }
        }
        Err(printed)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
