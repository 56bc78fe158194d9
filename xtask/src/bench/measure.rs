//! Times one process, follows its memory and checks its result.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::table;
use crate::os;

static ANY_WAS_VOID: AtomicBool = AtomicBool::new(false);

pub fn any_was_void() -> bool {
    ANY_WAS_VOID.load(Ordering::Relaxed)
}

/// A number, unless a run behind it was void or this system cannot give it.
pub type Figure = Option<f64>;

/// Runs of the same thing. One that is void spoils them all.
#[derive(Clone)]
pub struct Series {
    seconds: Vec<Figure>,
    megabytes: Vec<Figure>,
}

impl Series {
    pub fn of(time: Duration, megabytes: Figure) -> Self {
        Self { seconds: vec![Some(time.as_secs_f64())], megabytes: vec![megabytes] }
    }

    /// Says why on standard error, with the end of what the run printed.
    pub fn void(why: &str, printed: &str) -> Self {
        ANY_WAS_VOID.store(true, Ordering::Relaxed);
        let lines: Vec<_> = printed.lines().collect();
        eprintln!("void: {why}\n    {}", lines[lines.len().saturating_sub(12)..].join("\n    "));
        Self { seconds: vec![None], megabytes: vec![None] }
    }

    pub fn extend(&mut self, other: Self) {
        self.seconds.extend(other.seconds);
        self.megabytes.extend(other.megabytes);
    }

    pub fn seconds(&self) -> Figure {
        median(&self.seconds)
    }

    pub fn seconds_beyond(&self, other: &Self) -> Figure {
        Some((self.seconds()? - other.seconds()?).max(0.0))
    }

    pub fn megabytes(&self) -> Figure {
        median(&self.megabytes)
    }

    /// Both, for a table's cell.
    pub fn cost(&self) -> String {
        let time = table::time(self.seconds());
        self.megabytes().map_or_else(|| time.clone(), |peak| format!("{time}, {}", table::memory(Some(peak))))
    }
}

/// A command with the result that it must give.
pub struct Call {
    command: Command,
    code: i32,
    phrases: Vec<String>,
}

impl Call {
    pub fn new(command: Command) -> Self {
        Self { command, code: 0, phrases: Vec::new() }
    }

    pub fn exits(self, code: i32) -> Self {
        Self { code, ..self }
    }

    pub fn says(mut self, phrase: impl Into<String>) -> Self {
        self.phrases.push(phrase.into());
        self
    }

    /// For assay's own summary.
    pub fn passes(self, tests: usize) -> Self {
        self.says(passed(tests))
    }

    /// Proves that a run compiled as much as its row claims.
    pub fn finds_cached(self, specs: usize) -> Self {
        self.says(format!("({specs} from the cache)"))
    }

    pub fn measure(mut self) -> Result<Series> {
        let log = tempfile::NamedTempFile::new()?;
        self.command.stdin(Stdio::null()).stdout(log.as_file().try_clone()?).stderr(log.as_file().try_clone()?);
        let start = Instant::now();
        let mut child = self.command.spawn().with_context(|| format!("{:?} cannot start", self.command))?;
        let (running, ended) = mpsc::channel();
        let process = child.id();
        let follower = thread::spawn(move || follow_memory(process, &ended));
        let status = child.wait()?;
        let time = start.elapsed();
        drop(running);
        let megabytes = follower.join().ok().flatten();

        // as-pect colours its output whatever it is told.
        let printed = anstream::adapter::strip_str(&String::from_utf8_lossy(&fs::read(log.path())?)).to_string();
        let fault = match self.phrases.iter().find(|phrase| !says(&printed, phrase)) {
            _ if status.code() != Some(self.code) => format!("ended with {status}"),
            Some(phrase) => format!("did not say `{phrase}`"),
            None => return Ok(Series::of(time, megabytes)),
        };
        Ok(Series::void(&format!("{:?} {fault}", self.command), &printed))
    }
}

pub fn passed(tests: usize) -> String {
    format!("Tests {tests} passed")
}

/// Whether `printed` holds the words of `phrase`, however they are spaced.
pub fn says(printed: &str, phrase: &str) -> bool {
    let spaced = |text: &str| text.split_whitespace().fold(" ".to_owned(), |all, word| all + word + " ");
    spaced(printed).contains(&spaced(phrase))
}

/// Looks often at first, for the sake of short runs, and then seldom enough to take no time from a long one.
fn follow_memory(process: u32, ended: &mpsc::Receiver<()>) -> Figure {
    let (start, mut peak) = (Instant::now(), None);
    let pause = || (start.elapsed() / 10).clamp(Duration::from_millis(1), Duration::from_millis(20));
    while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
        peak = peak.into_iter().chain(os::peak_megabytes_of_tree(process)).reduce(f64::max);
    }
    peak
}

fn median(figures: &[Figure]) -> Figure {
    let mut sorted = figures.iter().copied().collect::<Option<Vec<_>>>()?;
    sorted.sort_by(f64::total_cmp);
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

pub fn ratio(above: Figure, below: Figure) -> Figure {
    Some(above? / below?)
}

pub fn geometric_mean(figures: impl IntoIterator<Item = Figure>) -> Figure {
    let logarithms = figures.into_iter().map(|figure| figure.map(f64::ln)).collect::<Option<Vec<_>>>()?;
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_void_run_spoils_an_average() {
        assert_eq!(median(&[Some(9.0), Some(1.0), Some(2.0)]), Some(2.0));
        assert_eq!(median(&[Some(4.0), Some(1.0)]), Some(2.5));
        assert_eq!(median(&[Some(4.0), None, Some(1.0)]), None);
        assert_eq!(geometric_mean([Some(2.0), Some(8.0)]).map(f64::round), Some(4.0));
        assert_eq!(geometric_mean([Some(2.0), None]), None);
        assert_eq!(geometric_mean([]), None);
    }

    #[test]
    fn a_count_must_match_whole() {
        assert!(says("    Tests  20 passed\n", &passed(20)));
        assert!(!says("Tests 120 passed", &passed(20)));
        assert!(!says("Tests 20 passed, 1 skipped", &passed(20)));
    }
}
