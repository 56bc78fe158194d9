//! The passes that bring numbers nearer to their simplest value.

use super::{Shrinker, Step};
use crate::property::choice::{Choice, Floats};

/// How far apart two choices may be and still be changed together.
const PAIR_REACH: usize = 8;
/// A search by halves misses failures that come and go, so this many of the simplest integers are each tried.
const SCANNED: u128 = 64;

/// An integer choice, seen from its simplest value.
#[derive(Clone, Copy)]
struct Offset {
    position: usize,
    origin: i128,
    sign: i128,
    distance: u128,
}

impl Offset {
    fn value(self) -> i128 {
        self.origin + self.sign * self.distance.cast_signed()
    }

    fn set(self, choices: &mut [Choice], distance: u128) {
        self.set_value(choices, Self { distance, ..self }.value());
    }

    fn set_value(self, choices: &mut [Choice], new: i128) {
        if let Some(Choice::Integer(value, range)) = choices.get_mut(self.position) {
            *value = range.nearest(new);
        }
    }
}

impl Shrinker<'_> {
    pub(super) fn lower_each(&mut self) -> Step {
        self.each_choice(|shrinker, position| shrinker.lower(&[position]))
    }

    /// For failures that need equal values.
    pub(super) fn lower_duplicates(&mut self) -> Step {
        self.each_choice(|shrinker, position| {
            let choices = &shrinker.best.choices;
            let is_equal = |other: &usize| match (choices[position], choices[*other]) {
                (Choice::Integer(left, _), Choice::Integer(right, _)) => left == right,
                (Choice::Float(left, _), Choice::Float(right, _)) => left.to_bits() == right.to_bits(),
                _ => false,
            };
            if choices[position].rank() == 0 {
                return Ok(());
            }
            shrinker.lower(&(position..choices.len()).filter(is_equal).collect::<Vec<_>>())
        })
    }

    /// For failures that need a difference, a sum or an order of two values.
    pub(super) fn change_pairs(&mut self) -> Step {
        self.each_choice(|shrinker, first| {
            for second in first + 1..=first + PAIR_REACH {
                // The second moves with the first, and then against it.
                for direction in [1, -1] {
                    let (Some(left), Some(right)) = (shrinker.offset(first), shrinker.offset(second)) else { break };
                    let shift = |choices: &mut Vec<Choice>, distance: u128| {
                        left.set(choices, distance);
                        let moved = Offset { distance, ..left }.value() - left.value();
                        right.set_value(choices, right.value() + direction * moved);
                    };
                    if left.distance > 0 && shrinker.attempt_edit(|choices| shift(choices, left.distance - 1))? {
                        shrinker.minimise(left.distance - 1, shift)?;
                    }
                }
                if let (Some(left), Some(right)) = (shrinker.best.choices.get(first), shrinker.best.choices.get(second))
                    && std::mem::discriminant(left) == std::mem::discriminant(right)
                    && right.rank() < left.rank()
                {
                    shrinker.attempt_edit(|choices| choices.swap(first, second))?;
                }
            }
            Ok(())
        })
    }

    /// For failures that need a remainder or some bits, or that only a few values cause.
    pub(super) fn lower_in_steps(&mut self) -> Step {
        self.each_choice(|shrinker, position| {
            let powers = (5..64).map(|power| 1 << power).chain((2..19).map(|power| 10u128.pow(power)));
            for step in (2..=SCANNED).chain(powers) {
                let Some(offset) = shrinker.offset(position).filter(|offset| offset.distance >= step) else { continue };
                let (steps, rest) = (offset.distance / step, offset.distance % step);
                if shrinker.attempt_edit(|choices| offset.set(choices, offset.distance - step))? {
                    shrinker.minimise(steps - 1, |choices, steps| offset.set(choices, rest + steps * step))?;
                }
            }
            for distance in 1..SCANNED {
                let Some(offset) = shrinker.offset(position).filter(|offset| offset.distance > distance) else { break };
                shrinker.attempt_edit(|choices| offset.set(choices, distance))?;
            }
            Ok(())
        })
    }

    /// Lowers choices that have one value, together.
    fn lower(&mut self, positions: &[usize]) -> Step {
        let Some(&first) = positions.first() else { return Ok(()) };
        if let Some(&Choice::Float(value, range)) = self.best.choices.get(first) {
            return self.lower_float(positions, value, range);
        }
        let set = |choices: &mut Vec<Choice>, offset: Offset| {
            positions.iter().for_each(|&position| Offset { position, ..offset }.set_value(choices, offset.value()));
        };
        if let Some(offset) = self.offset(first) {
            self.minimise(offset.distance, |choices, distance| set(choices, Offset { distance, ..offset }))?;
        }
        // The next simpler value is on the other side of zero.
        if let Some(offset) = self.offset(first).filter(|offset| offset.distance > 0) {
            let distance = offset.distance - u128::from(offset.sign > 0);
            self.attempt_edit(|choices| set(choices, Offset { distance, sign: -offset.sign, ..offset }))?;
        }
        Ok(())
    }

    /// Makes it finite, positive and round if it can, and only then small.
    fn lower_float(&mut self, positions: &[usize], value: f64, range: Floats) -> Step {
        let set = |choices: &mut Vec<Choice>, new: f64| {
            for position in positions {
                if let Some(Choice::Float(value, range)) = choices.get_mut(*position) {
                    *value = range.nearest(new);
                }
            }
        };
        let [.., greatest] = range.landmarks();
        let decimals = range.decimals(value);
        let rounder = (0..decimals).flat_map(|decimals| {
            let unit = 10f64.powi(-(decimals as i32));
            [value, value - unit, value + unit].map(|near| round(near, decimals))
        });
        let rank = |value| Choice::Float(range.nearest(value), range).rank();
        for simpler in [range.simplest(), greatest, -greatest, f64::INFINITY, value.abs()].into_iter().chain(rounder) {
            if rank(simpler) < rank(value) && self.attempt_edit(|choices| set(choices, simpler))? {
                return Ok(());
            }
        }
        // The bits of floats that have one sign are in the order of their sizes.
        let least = range.simplest().abs().to_bits();
        let span = if value.is_finite() { value.abs().to_bits().saturating_sub(least) } else { 0 };
        self.minimise(span.into(), |choices, above| {
            set(choices, round(f64::from_bits(least + above as u64), decimals).copysign(value));
        })
    }

    fn offset(&self, position: usize) -> Option<Offset> {
        let Choice::Integer(value, range) = *self.best.choices.get(position)? else { return None };
        let origin = range.simplest();
        Some(Offset { position, origin, sign: (value - origin).signum(), distance: value.abs_diff(origin) })
    }
}

/// Through text, since scaling by a power of ten is inexact and can overflow.
fn round(value: f64, decimals: usize) -> f64 {
    format!("{value:.decimals$}").parse().unwrap_or(value)
}
