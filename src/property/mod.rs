//! Property tests: runs a body on many drawn examples, and shrinks the first that fails to a minimal one.

mod choice;
mod random;
mod shrink;
mod source;
#[cfg(test)]
mod tests;

use std::mem::discriminant;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use self::choice::Example;
pub use self::choice::{Floats, Integers};
use self::random::Random;
pub use self::source::{Source, TooLarge};
use crate::results::{Cause, Failure, Output};
use crate::seed::rng_for;

pub const DEFAULT_EXAMPLES: NonZeroU32 = NonZeroU32::new(256).unwrap();

/// How many examples `assume` may discard for each one that is wanted.
const DISCARDS_PER_EXAMPLE: u32 = 20;
const SHRINKING_TIME: Duration = Duration::from_secs(15);
/// While shrinking, an example counts as hanging once it has taken this many times as long as any that ended.
const SLOWDOWN: u32 = 20;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    /// For the properties that name no number of their own.
    pub examples: NonZeroU32,
}

/// A property's body.
pub trait Subject {
    /// Runs it once, always from the same state. `show` asks for the values that it draws.
    fn run(&mut self, source: Source, limit: Duration, show: bool) -> Trial;
}

/// One run of a body.
#[derive(Debug)]
pub struct Trial {
    pub source: Source,
    pub outcome: Outcome,
    /// The drawn values as text, if they were asked for.
    pub shown: Vec<String>,
    pub output: Vec<Output>,
}

#[derive(Debug)]
pub enum Outcome {
    Passed,
    Discarded,
    Failed(Box<Failure>),
}

/// The verdict on a property, with what the one example that decided it printed.
pub struct Checked {
    pub failure: Option<Failure>,
    pub output: Vec<Output>,
}

/// The examples depend on nothing but the seed and `name`. Each may take as long as `timeout`.
pub fn check(subject: &mut dyn Subject, name: &str, options: Options, timeout: Duration) -> Checked {
    let mut rng = rng_for(options.seed, name);
    let wanted = options.examples.get();
    let (mut passed, mut slowest) = (0, Duration::ZERO);
    for number in 0..wanted.saturating_mul(DISCARDS_PER_EXAMPLE + 1) {
        let started = Instant::now();
        let trial = subject.run(Source::random(Random::new(rng.fork(), number)), timeout, false);
        if !matches!(&trial.outcome, Outcome::Failed(failure) if matches!(failure.cause, Cause::Timeout(_))) {
            slowest = slowest.max(started.elapsed());
        }
        match trial.outcome {
            Outcome::Passed if passed + 1 == wanted => return Checked { failure: None, output: trial.output },
            Outcome::Passed => passed += 1,
            Outcome::Discarded => {}
            Outcome::Failed(failure) => {
                let patience = (slowest * SLOWDOWN).max(LEAST_PATIENCE).min(timeout);
                let found = Found { example: trial.source.into_example(), failure: *failure, output: trial.output };
                let (mut failure, output) = found.explain(subject, patience, timeout);
                failure.notes.push(format!("Found in example {}. Repeat it with --seed {}", passed + 1, options.seed));
                return Checked { failure: Some(failure), output };
            }
        }
    }
    let trouble = format!("assume() discarded nearly every example: only {passed} of {wanted} ran to their end");
    let notes = vec![format!("Repeat it with --seed {}", options.seed)];
    Checked { failure: Some(Failure { notes, ..Cause::Check(trouble).into() }), output: Vec::new() }
}

/// The first example that failed.
struct Found {
    example: Example,
    failure: Failure,
    output: Vec<Output>,
}

impl Found {
    /// Shrinks it, and returns a failure whose notes have the drawn values.
    fn explain(self, subject: &mut dyn Subject, patience: Duration, timeout: Duration) -> (Failure, Vec<Output>) {
        let Self { example, mut failure, output } = self;
        if matches!(failure.cause, Cause::HarnessLost(_)) {
            return (failure, output);
        }
        let replay = |example: &Example| Source::replay(&example.choices, example.choices.len());
        let shrunk = shrink::shrink(example.clone(), Instant::now() + SHRINKING_TIME, &mut |source| {
            let Trial { source, outcome, .. } = subject.run(source, patience, false);
            matches!(outcome, Outcome::Failed(other) if is_same_fault(&failure, &other)).then(|| source.into_example())
        });

        // With the whole timeout, since an example that was only slow may have been taken for one that hangs.
        let last = subject.run(replay(&shrunk.example), timeout, true);
        match last.outcome {
            Outcome::Failed(mut minimal) if is_same_fault(&failure, &minimal) => {
                minimal.notes.extend(describe(&last.shown));
                let unfinished = format!("Shrinking stopped after {SHRINKING_TIME:?}, so a simpler example may exist");
                minimal.notes.extend(shrunk.ran_out_of_time.then_some(unfinished));
                (*minimal, last.output)
            }
            _ => {
                failure.notes.extend(describe(&subject.run(replay(&example), patience, true).shown));
                failure.notes.push("It is not shrunk, because the same draws do not always fail".to_owned());
                (failure, output)
            }
        }
    }
}

/// Shrinking must not slip from one fault to another.
fn is_same_fault(left: &Failure, right: &Failure) -> bool {
    let can_strike_anywhere = matches!(left.cause, Cause::Timeout(_) | Cause::StackOverflow | Cause::OutOfMemory);
    // The rest of a cause may hold the drawn values, as the words of a JavaScript import do.
    discriminant(&left.cause) == discriminant(&right.cause)
        && (can_strike_anywhere || left.stack.location() == right.stack.location())
}

fn describe(shown: &[String]) -> Vec<String> {
    const MAX_LINES: usize = 50;
    let mut lines: Vec<_> = (1..=MAX_LINES).zip(shown).map(|(n, value)| format!("Draw {n}: {value}")).collect();
    if shown.len() > MAX_LINES {
        lines.push(format!("… and {} more draws", shown.len() - MAX_LINES));
    }
    lines
}
