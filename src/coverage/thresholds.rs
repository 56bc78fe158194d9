//! The least coverage with which a run passes.

use std::collections::BTreeMap;
use std::str::FromStr;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Coverage, Figures, PointKind, Ratio};
use crate::results::RunResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Measure {
    Lines,
    Branches,
    Functions,
    Blocks,
    Expressions,
    Points,
}

impl Measure {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The one type of point that it is made from, if there is one.
    fn kind(self) -> Option<PointKind> {
        match self {
            Self::Functions => Some(PointKind::Function),
            Self::Blocks => Some(PointKind::Block),
            Self::Branches | Self::Expressions => Some(PointKind::Expression),
            Self::Lines | Self::Points => None,
        }
    }

    fn of(self, figures: &Figures) -> Ratio {
        match self {
            Self::Lines => figures.lines,
            Self::Branches => figures.branches,
            Self::Functions => figures.functions,
            Self::Blocks => figures.blocks,
            Self::Expressions => figures.expressions,
            Self::Points => figures.points(),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("there is no measure `{0}`; the measures are lines, branches, functions, blocks, expressions and points")]
    Measure(String),
    #[error("`{0}` is not a percentage from 0 to 100")]
    Percentage(String),
    #[error("there is a coverage threshold for {0}, which --coverage-point-type leaves out")]
    Uncounted(String),
}

/// Percentages for the whole project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Thresholds(BTreeMap<Measure, f64>);

impl Thresholds {
    /// Where both name a measure, `other` wins.
    pub fn with(mut self, other: &Self) -> Self {
        self.0.extend(&other.0);
        self
    }

    /// Refuses a threshold that could not be missed, because only `kinds` of points are counted. None means all.
    pub fn check_against(&self, kinds: &[PointKind]) -> Result<(), Error> {
        let is_left_out = |kind| !kinds.is_empty() && !kinds.contains(&kind);
        match self.0.iter().find(|(measure, least)| **least > 0.0 && measure.kind().is_some_and(is_left_out)) {
            Some((measure, _)) => Err(Error::Uncounted(measure.name())),
            None => Ok(()),
        }
    }

    /// Gives the run a problem for each threshold that its coverage misses.
    pub fn enforce(&self, run: &mut RunResult) {
        run.problems.extend(run.coverage.iter().flat_map(|coverage| self.shortfalls(coverage)));
    }

    fn shortfalls(&self, coverage: &Coverage) -> Vec<String> {
        let figures = coverage.figures();
        if figures.points().total == 0 && self.0.values().any(|least| *least > 0.0) {
            return vec!["coverage has a threshold, but no source file was measured".to_owned()];
        }
        self.0.iter().filter_map(|(measure, least)| shortfall(*measure, measure.of(&figures), *least)).collect()
    }

    /// Without a measure, it holds for the three that most tools show.
    fn set(&mut self, measure: Option<&str>, percentage: &str) -> Result<(), Error> {
        let least = percentage.trim_end_matches('%').parse().ok().filter(|least| (0.0..=100.0).contains(least));
        let least = least.ok_or_else(|| Error::Percentage(percentage.to_owned()))?;
        let measures = match measure {
            Some(name) => vec![Measure::from_str(name, true).map_err(|_| Error::Measure(name.to_owned()))?],
            None => vec![Measure::Lines, Measure::Branches, Measure::Functions],
        };
        self.0.extend(measures.into_iter().map(|measure| (measure, least)));
        Ok(())
    }
}

fn shortfall(measure: Measure, ratio: Ratio, least: f64) -> Option<String> {
    // Whole millionths of a percent, since 0.07 * 100 is more than 7 in floating point.
    let needed = ((least * 1e6).round() as u64 * ratio.total as u64).div_ceil(100_000_000);
    let lacking = needed.checked_sub(ratio.covered as u64).filter(|lacking| *lacking > 0)?;
    let (name, percent) = (measure.name(), ratio.percent(2));
    Some(format!(
        "coverage of {name} is {percent}% ({ratio}), {:.2} below the threshold of {least}%: cover {lacking} more",
        least - percent
    ))
}

/// `80`, or `lines=90,branches=75`.
impl FromStr for Thresholds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut thresholds = Self::default();
        for part in text.split(',').map(str::trim) {
            let (measure, percentage) = part.split_once('=').map_or((None, part), |(name, rest)| (Some(name), rest));
            thresholds.set(measure, percentage)?;
        }
        Ok(thresholds)
    }
}

/// `80`, or `{ lines: 90, branches: 75 }`.
impl TryFrom<Value> for Thresholds {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        let mut thresholds = Self::default();
        match value {
            Value::Object(each) => each.iter().try_for_each(|(name, it)| thresholds.set(Some(name), &it.to_string())),
            all => thresholds.set(None, &all.to_string()),
        }?;
        Ok(thresholds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_that_is_met_exactly_passes() {
        for covered in 0..=1000 {
            let (ratio, least) = (Ratio { covered, total: 1000 }, covered as f64 / 10.0);
            assert_eq!(shortfall(Measure::Lines, ratio, least), None);
            assert!(shortfall(Measure::Lines, ratio, least + 0.01).unwrap().ends_with("cover 1 more"));
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "101", "-1", "NaN", "lines", "lines=", "words=50"] {
            assert!(text.parse::<Thresholds>().is_err(), "{text}");
        }
    }
}
