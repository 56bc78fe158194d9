//! Edits a failing example's choices until no edit gives a simpler one that fails too.

mod lists;
mod numbers;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use super::choice::{Choice, Example};
use super::source::Source;

/// Runs an example, and returns it if it fails in the way that is being shrunk.
pub type Test<'a> = &'a mut dyn FnMut(Source) -> Option<Example>;

pub struct Shrunk {
    pub example: Example,
    pub ran_out_of_time: bool,
}

pub fn shrink(example: Example, deadline: Instant, test: Test<'_>) -> Shrunk {
    let mut shrinker = Shrinker { best: example, test, deadline, rejected: HashSet::new(), improvements: 0 };
    let ran_out_of_time = shrinker.run_passes().is_err();
    Shrunk { example: shrinker.best, ran_out_of_time }
}

struct OutOfTime;

type Step<T = ()> = Result<T, OutOfTime>;

struct Shrinker<'a> {
    best: Example,
    test: Test<'a>,
    deadline: Instant,
    rejected: HashSet<u64>,
    improvements: usize,
}

impl Shrinker<'_> {
    fn run_passes(&mut self) -> Step {
        // A costly pass gets its turn only when the cheaper ones are stuck.
        let passes = [
            Self::delete_elements,
            Self::simplify_runs,
            Self::lower_each,
            Self::lower_duplicates,
            Self::delete_counted,
            Self::reorder_elements,
            Self::change_pairs,
            Self::lower_in_steps,
        ];
        let mut next = 0;
        while let Some(pass) = passes.get(next) {
            let before = self.improvements;
            pass(self)?;
            next = if self.improvements > before { 0 } else { next + 1 };
        }
        Ok(())
    }

    /// Whether `candidate` is the best example now.
    fn attempt(&mut self, candidate: &[Choice]) -> Step<bool> {
        if Instant::now() > self.deadline {
            return Err(OutOfTime);
        }
        let key = fingerprint(candidate);
        if key == fingerprint(&self.best.choices) {
            return Ok(true);
        }
        if self.rejected.contains(&key) {
            return Ok(false);
        }
        let failing = (self.test)(Source::replay(candidate, self.best.choices.len()));
        let Some(simpler) = failing.filter(|example| example.is_simpler_than(&self.best)) else {
            self.rejected.insert(key);
            return Ok(false);
        };
        self.best = simpler;
        self.improvements += 1;
        Ok(true)
    }

    /// Tries the best example with an edit.
    fn attempt_edit(&mut self, edit: impl FnOnce(&mut Vec<Choice>)) -> Step<bool> {
        let mut candidate = self.best.choices.clone();
        edit(&mut candidate);
        self.attempt(&candidate)
    }

    /// Looks for the least amount with which `edit` of today's best example fails. `current` changes nothing.
    /// It climbs from zero, because an example that passes is quick and one that hangs is not.
    fn minimise(&mut self, current: u128, edit: impl Fn(&mut Vec<Choice>, u128)) -> Step {
        let base = self.best.choices.clone();
        let (mut low, mut high) = (0, current);
        while low < high {
            let amount = (2 * low).min(low.midpoint(high));
            let mut candidate = base.clone();
            edit(&mut candidate, amount);
            if self.attempt(&candidate)? { high = amount } else { low = amount + 1 }
        }
        Ok(())
    }

    /// Visits each position, while the example changes.
    fn each(&mut self, count: fn(&Example) -> usize, mut visit: impl FnMut(&mut Self, usize) -> Step) -> Step {
        let mut position = 0;
        while position < count(&self.best) {
            visit(self, position)?;
            position += 1;
        }
        Ok(())
    }

    fn each_choice(&mut self, visit: impl FnMut(&mut Self, usize) -> Step) -> Step {
        self.each(|example| example.choices.len(), visit)
    }
}

fn fingerprint(choices: &[Choice]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for choice in choices {
        match *choice {
            Choice::Integer(value, _) => (0u8, value),
            Choice::Float(value, _) => (1, value.to_bits().into()),
            Choice::More(more) => (2, more.into()),
        }
        .hash(&mut hasher);
    }
    hasher.finish()
}
