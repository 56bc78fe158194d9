//! How much of something is covered.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::Serialize;

use super::{FileCoverage, PointKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ratio {
    pub covered: usize,
    pub total: usize,
}

impl Ratio {
    pub fn of(counts: impl IntoIterator<Item = u64>) -> Self {
        counts
            .into_iter()
            .map(|count| Self { covered: usize::from(count > 0), total: 1 })
            .fold(Self::default(), Self::add)
    }

    pub fn missed(self) -> usize {
        self.total - self.covered
    }

    /// Rounded down, so that 100 means that nothing is missed and a missed threshold never looks met.
    /// None out of none is 100.
    pub fn percent(self, decimals: u32) -> f64 {
        let scale = 10_usize.pow(decimals);
        (self.covered * 100 * scale).checked_div(self.total).map_or(100.0, |scaled| scaled as f64 / scale as f64)
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { covered: self.covered + other.covered, total: self.total + other.total }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.covered, self.total)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub lines: Ratio,
    /// Counts arms.
    pub branches: Ratio,
    pub functions: Ratio,
    pub blocks: Ratio,
    pub expressions: Ratio,
}

impl Figures {
    pub(super) fn of(file: &FileCoverage) -> Self {
        let points = |kind| Ratio::of(file.points_of(kind).map(|point| file.count(&point.span)));
        Self {
            lines: Ratio::of(file.lines().values().map(|line| line.hits)),
            branches: Ratio::of(file.branches.iter().flat_map(|branch| &branch.arms).map(|arm| file.count(&arm.span))),
            functions: points(PointKind::Function),
            blocks: points(PointKind::Block),
            expressions: points(PointKind::Expression),
        }
    }

    pub fn points(&self) -> Ratio {
        self.functions + self.blocks + self.expressions
    }
}

impl Sum for Figures {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        figures.fold(Self::default(), |sum, next| Self {
            lines: sum.lines + next.lines,
            branches: sum.branches + next.branches,
            functions: sum.functions + next.functions,
            blocks: sum.blocks + next.blocks,
            expressions: sum.expressions + next.expressions,
        })
    }
}
