//! Random values that favour the edges at which programs break.

use fastrand::Rng;

use super::choice::{Choice, Floats, Integers};

/// The first three examples make this many choices at the simplest value, the top and the bottom of their range.
/// Any more, and a generator that draws until it likes a value would never stop.
const PINNED_CHOICES: usize = 8;
/// An example with this many choices gets only the shortest lists from then on.
const LARGE_EXAMPLE: usize = 10_000;
const SHORT_LIST: usize = 8;

/// Characters that code often mishandles: blanks, quotes, the ends of each UTF-8 length, and those that change
/// their length with their case or join their neighbour.
const AWKWARD_CHARACTERS: &str = "\0\t\n\r \"'\\/<>&%,.-0\u{7f}\u{80}\u{a0}éßİ\u{301}\u{7ff}\u{800}\u{2028}中\
                                  \u{d7ff}\u{e000}\u{feff}\u{fffd}\u{ffff}\u{10000}😀\u{10ffff}";

#[derive(Debug)]
pub struct Random {
    rng: Rng,
    /// Which example of its property this is, from zero.
    number: u32,
}

impl Random {
    pub fn new(rng: Rng, number: u32) -> Self {
        Self { rng, number }
    }

    /// `earlier` are the choices so far: equal and neighbouring values are edges too.
    pub fn integer(&mut self, range: Integers, earlier: &[Choice]) -> i128 {
        let Integers { min, max } = range;
        if let Some(pinned) = self.pinned([range.simplest(), max, min], earlier) {
            return pinned;
        }
        let (sign, nudge) = (self.one_of([1, -1]), self.one_of([0, 0, 1, -1]));
        let bits = self.rng.u32(0..=(max - min).max(1).ilog2());
        let favoured = match (self.rng.u8(..20), self.rng.choice(earlier)) {
            (0..4, _) => self.one_of([min, max, range.simplest()]) + nudge,
            (4..6, _) => sign * (1 << bits) + nudge,
            (6..9, Some(Choice::Integer(value, _))) => value + nudge,
            (9..13, _) => range.simplest() + sign * self.rng.i128(0..=1 << bits),
            _ => max + 1,
        };
        if (min..=max).contains(&favoured) { favoured } else { self.rng.i128(min..=max) }
    }

    pub fn float(&mut self, range: Floats, earlier: &[Choice]) -> f64 {
        if let Some(pinned) = self.pinned([range.simplest(), range.max, range.min], earlier) {
            return pinned;
        }
        let sign = self.one_of([1.0, -1.0]);
        let favoured = match (self.rng.u8(..20), self.rng.choice(earlier)) {
            (0..3, _) => self.one_of([range.min, range.max, 0.0, -0.0, f64::NAN]),
            (3, _) => sign * self.one_of(range.landmarks()),
            (4, _) => sign * self.one_of([1.0, 0.5, 0.1]),
            (5..7, Some(Choice::Float(value, _))) => *value,
            (7..9, _) => f64::from(self.rng.i32(-100..=100)),
            (9..12, _) => f64::from_bits(self.rng.u64(..)),
            _ if (range.max - range.min).is_finite() => self.between(range),
            _ => range.simplest() + sign * self.rng.f64() * 10f64.powi(self.rng.i32(-3..12)),
        };
        let is_outside = favoured < range.min || favoured > range.max;
        range.nearest(if is_outside { self.between(range) } else { favoured })
    }

    /// `depth` counts the lists around this one, whose sizes multiply.
    pub fn length(&mut self, min: usize, max: usize, depth: usize, earlier: &[Choice]) -> usize {
        let short = max.min(min + SHORT_LIST);
        match self.rng.usize(..20 + 60 * depth) {
            _ if self.number == 0 && earlier.len() < PINNED_CHOICES || earlier.len() > LARGE_EXAMPLE => min,
            0 => max.min(min + LARGE_EXAMPLE),
            1..6 => self.rng.usize(min..=max.min(min + LARGE_EXAMPLE)),
            _ => self.rng.usize(min..=short),
        }
    }

    pub fn character(&mut self) -> char {
        match self.rng.u8(..20) {
            0..8 => self.rng.alphanumeric(),
            8..13 => self.rng.char(' '..='~'),
            13..18 => AWKWARD_CHARACTERS.chars().cycle().nth(self.rng.usize(..1000)).unwrap_or_default(),
            18 => self.rng.char(..='\u{7ff}'),
            _ => self.rng.char(..),
        }
    }

    fn pinned<T: Copy>(&self, values: [T; 3], earlier: &[Choice]) -> Option<T> {
        values.get(self.number as usize).copied().filter(|_| earlier.len() < PINNED_CHOICES)
    }

    fn between(&mut self, range: Floats) -> f64 {
        let [.., greatest] = range.landmarks();
        let share = self.rng.f64();
        range.min.max(-greatest) * (1.0 - share) + range.max.min(greatest) * share
    }

    fn one_of<T: Copy, const N: usize>(&mut self, values: [T; N]) -> T {
        values[self.rng.usize(..N)]
    }
}
