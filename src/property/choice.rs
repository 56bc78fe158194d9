//! An example is the sequence of choices that its draws made. Shorter is simpler, and then the earliest choice decides.

use std::ops::Range;

/// The choices of one example.
#[derive(Clone, Debug, Default)]
pub struct Example {
    pub choices: Vec<Choice>,
    /// The choices that made each element of a list, in the order of their starts.
    pub elements: Vec<Range<usize>>,
}

impl Example {
    pub fn is_simpler_than(&self, other: &Self) -> bool {
        let by_length = self.choices.len().cmp(&other.choices.len());
        by_length.then_with(|| ranks(&self.choices).cmp(ranks(&other.choices))).is_lt()
    }
}

pub fn ranks(choices: &[Choice]) -> impl Iterator<Item = u128> {
    choices.iter().map(Choice::rank)
}

#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Integer(i128, Integers),
    Float(f64, Floats),
    /// Whether a list has another element.
    More(bool),
}

impl Choice {
    /// Zero for the simplest value. No two values of one range have the same rank.
    pub fn rank(&self) -> u128 {
        match *self {
            Self::Integer(value, range) => {
                let origin = range.simplest();
                2 * value.abs_diff(origin) + u128::from(value < origin)
            }
            Self::Float(value, range) if value.to_bits() == range.simplest().to_bits() => 0,
            Self::Float(value, range) => {
                let oddness = if value.is_finite() { range.decimals(value) as u128 } else { u16::MAX.into() };
                (oddness + 1) << 64 | u128::from(value.to_bits().rotate_left(1))
            }
            Self::More(more) => more.into(),
        }
    }

    /// The same choice with its simplest value. A list keeps its length.
    pub fn simplified(self) -> Self {
        match self {
            Self::Integer(_, range) => Self::Integer(range.simplest(), range),
            Self::Float(_, range) => Self::Float(range.simplest(), range),
            Self::More(_) => self,
        }
    }
}

/// A range with both its ends, where `min <= max`.
#[derive(Clone, Copy, Debug)]
pub struct Integers {
    pub min: i128,
    pub max: i128,
}

impl Integers {
    pub fn new(min: i128, max: i128) -> Option<Self> {
        (min <= max).then_some(Self { min, max })
    }

    pub fn simplest(self) -> i128 {
        self.nearest(0)
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.clamp(self.min, self.max)
    }
}

/// A range with both its ends. One from infinity to infinity holds NaN too.
#[derive(Clone, Copy, Debug)]
pub struct Floats {
    pub min: f64,
    pub max: f64,
    /// Whether its values are those of an `f32`.
    is_single: bool,
}

impl Floats {
    pub fn new(min: f64, max: f64, is_single: bool) -> Option<Self> {
        let (mut low, mut high) = (min as f32, max as f32);
        if f64::from(low) < min {
            low = low.next_up();
        }
        if f64::from(high) > max {
            high = high.next_down();
        }
        let (min, max) = if is_single { (low.into(), high.into()) } else { (min, max) };
        (min <= max).then_some(Self { min, max, is_single })
    }

    pub fn simplest(self) -> f64 {
        self.nearest(0.0)
    }

    pub fn nearest(self, value: f64) -> f64 {
        if value.is_nan() {
            return if self.min == f64::NEG_INFINITY && self.max == f64::INFINITY { f64::NAN } else { self.simplest() };
        }
        let value = if self.is_single { (value as f32).into() } else { value };
        // To `clamp` the two zeros are equal, but whoever draws from 0 up wants no sign.
        if value <= self.min { self.min } else { value.min(self.max) }
    }

    /// The least positive value of the type, the step above 1, the end of the exact integers, and the greatest value.
    pub fn landmarks(self) -> [f64; 4] {
        if self.is_single {
            [0f32.next_up(), f32::EPSILON, 2.0 / f32::EPSILON, f32::MAX].map(f64::from)
        } else {
            [0f64.next_up(), f64::EPSILON, 2.0 / f64::EPSILON, f64::MAX]
        }
    }

    /// How many digits follow the point when `value` is written as briefly as it can be.
    pub fn decimals(self, value: f64) -> usize {
        let text = if self.is_single { (value as f32).to_string() } else { value.to_string() };
        text.split_once('.').map_or(0, |(_, fraction)| fraction.len())
    }
}
