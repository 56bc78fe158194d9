//! The passes that drop or move choices.

use std::ops::Range;

use super::{Shrinker, Step};
use crate::property::choice::{Choice, Example, ranks};

/// How many of an example's first choices may be the count of a loop that draws.
const POSSIBLE_COUNTS: usize = 8;
/// The most choices that one turn of such a loop is taken to make.
const LONGEST_TURN: usize = 4;

impl Shrinker<'_> {
    /// Each success doubles the number of elements that go at once.
    pub(super) fn delete_elements(&mut self) -> Step {
        self.each_element(|shrinker, element| {
            let mut count = 1;
            while let Some(run) = shrinker.best.run_of(element, count) {
                let length = shrinker.best.choices.len();
                shrinker.attempt_edit(|choices| _ = choices.drain(run))?;
                count = if shrinker.best.choices.len() < length { count * 2 } else { count / 2 };
            }
            Ok(())
        })
    }

    /// Simplifies many values at once, since most have nothing to do with the failure.
    pub(super) fn simplify_runs(&mut self) -> Step {
        let mut size = self.best.choices.len();
        while size > 1 {
            for start in (0..self.best.choices.len()).step_by(size) {
                self.attempt_edit(|choices| {
                    choices.iter_mut().skip(start).take(size).for_each(|choice| *choice = choice.simplified());
                })?;
            }
            size /= 2;
        }
        Ok(())
    }

    /// For loops that the test wrote itself: drops one turn, and lowers an earlier integer that may count the turns.
    pub(super) fn delete_counted(&mut self) -> Step {
        self.each_choice(|shrinker, start| {
            for end in start + 1..=start + LONGEST_TURN {
                for counter in (0..start.min(POSSIBLE_COUNTS)).map(Some).chain([None]) {
                    let mut candidate = shrinker.best.choices.clone();
                    let Some(turn) = candidate.get(start..end) else { return Ok(()) };
                    if matches!(turn, [Choice::More(true), ..]) {
                        return Ok(());
                    }
                    candidate.drain(start..end);
                    match counter.and_then(|counter| candidate.get_mut(counter)) {
                        Some(Choice::Integer(count, range)) if *count > range.simplest() => *count -= 1,
                        Some(_) => continue,
                        None => {}
                    }
                    shrinker.attempt(&candidate)?;
                }
            }
            Ok(())
        })
    }

    /// Swaps neighbouring elements when the simpler one comes second.
    pub(super) fn reorder_elements(&mut self) -> Step {
        self.each_element(|shrinker, element| {
            let best = &shrinker.best;
            let (Some(first), Some(both)) = (best.run_of(element, 1), best.run_of(element, 2)) else { return Ok(()) };
            let mut candidate = best.choices.clone();
            candidate[both].rotate_left(first.len());
            if ranks(&candidate).lt(ranks(&best.choices)) {
                shrinker.attempt(&candidate)?;
            }
            Ok(())
        })
    }

    fn each_element(&mut self, visit: impl FnMut(&mut Self, usize) -> Step) -> Step {
        self.each(|example| example.elements.len(), visit)
    }
}

impl Example {
    /// The choices of up to `count` elements of one list, from the element at `first`.
    fn run_of(&self, first: usize, count: usize) -> Option<Range<usize>> {
        let mut run = self.elements.get(first).filter(|_| count > 0)?.clone();
        for _ in 1..count {
            let Ok(next) = self.elements.binary_search_by_key(&run.end, |element| element.start) else { break };
            run.end = self.elements[next].end;
        }
        Some(run)
    }
}
