//! What was measured and how often it ran. Every figure is derived from this.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::figures::{Figures, Ratio};

/// The coverage of one spec, one shard or a whole run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// By their paths from the project's root.
    pub files: BTreeMap<String, FileCoverage>,
    /// About sources that could not be measured in full.
    pub warnings: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the coverage of {0} cannot be merged, because it was measured on different versions of the file")]
pub struct Mismatch(String);

impl Coverage {
    /// Adds the counts of `other`. A file that does not match keeps its own counts.
    pub fn merge(&mut self, other: Self) -> Result<(), Mismatch> {
        self.warnings.extend(other.warnings);
        let mut outcome = Ok(());
        for (path, file) in other.files {
            match self.files.entry(path) {
                Entry::Vacant(place) => _ = place.insert(file),
                Entry::Occupied(mut known) if known.get().has_shape_of(&file) => {
                    add(&mut known.get_mut().hits, file.hits);
                }
                Entry::Occupied(known) => outcome = Err(Mismatch(known.key().clone())),
            }
        }
        outcome
    }

    pub fn figures(&self) -> Figures {
        self.files.values().map(FileCoverage::figures).sum()
    }
}

pub(super) fn add(totals: &mut [u64], counts: impl IntoIterator<Item = u64>) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total = total.saturating_add(count));
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileCoverage {
    /// The source as it was compiled.
    pub text: String,
    /// By position, and then by kind.
    pub points: Vec<Point>,
    pub branches: Vec<Branch>,
    /// The count of each probe.
    pub hits: Vec<u64>,
}

impl FileCoverage {
    pub fn count(&self, span: &Span) -> u64 {
        self.hits.get(span.probe).copied().unwrap_or(0)
    }

    pub fn has_reached(&self, branch: &Branch) -> bool {
        branch.arms.iter().any(|arm| self.count(&arm.span) > 0)
    }

    pub fn points_of(&self, kind: PointKind) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(move |point| point.kind == kind)
    }

    /// Each line on which a point or a branch starts, with the highest of their counts. A block speaks for its line
    /// only if nothing else does, so that the head of a loop does not take the count of its body.
    pub fn lines(&self) -> BTreeMap<u32, Line> {
        let mut lines = BTreeMap::<_, Line>::new();
        let mut raise = |number, hits: u64, arms| {
            let line = lines.entry(number).or_default();
            *line = Line { hits: line.hits.max(hits), arms: line.arms + arms };
        };
        for point in self.points.iter().filter(|point| point.kind != PointKind::Block) {
            raise(point.span.start.line, self.count(&point.span), Ratio::default());
        }
        for Branch { line, arms } in &self.branches {
            // Cases fall through, so their counts do not add up to that of the switch.
            let exclusive = arms.iter().filter(|arm| arm.role != Role::Case);
            let hits = exclusive.map(|arm| self.count(&arm.span)).fold(0, u64::saturating_add);
            raise(*line, hits, Ratio::of(arms.iter().map(|arm| self.count(&arm.span))));
        }
        for Point { span, .. } in self.points_of(PointKind::Block) {
            lines.entry(span.start.line).or_insert(Line { hits: self.count(span), arms: Ratio::default() });
        }
        lines
    }

    pub fn figures(&self) -> Figures {
        Figures::of(self)
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        // Shards on different systems may differ in their line ends.
        self.points == other.points && self.branches == other.branches && self.text.lines().eq(other.text.lines())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub hits: u64,
    /// The arms of the branches on this line.
    pub arms: Ratio,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub kind: PointKind,
    /// A function's name, which is unique in its file. Empty for other points.
    pub name: String,
    pub span: Span,
}

/// The numbers are as-harness's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "camelCase")]
pub enum PointKind {
    Function = 1,
    Block = 2,
    Expression = 3,
}

impl Point {
    /// as-harness's id for a point of this kind at this place.
    pub fn id(&self, path: &str) -> u32 {
        let Position { line, column } = self.span.start;
        let key = format!("{path}~{line}~{column}~{}", self.kind as u8);
        key.encode_utf16().fold(5381, |hash: u32, unit| hash.wrapping_mul(33) ^ u32::from(unit))
    }
}

impl fmt::Display for PointKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Function => "function",
            Self::Block => "block",
            Self::Expression => "expression",
        })
    }
}

/// A place where the code goes one of several ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    pub line: u32,
    pub arms: Vec<Arm>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    pub role: Role,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Then,
    Else,
    /// An `if` without `else` found its condition false. The span is the condition.
    MissingElse,
    Case,
    /// The right operand of `&&` or `||`.
    Right,
    /// The left operand of `&&` or `||`, which is the span, decided alone.
    ShortCircuit,
}

/// A stretch of source, with the probe that counts it. Several may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: Position,
    /// Just past the last character.
    pub end: Position,
    pub probe: usize,
}

/// Lines and columns count from 1; columns count UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn function(text: &str, hits: u64) -> Coverage {
        let start = Position { line: 1, column: 1 };
        let point =
            Point { kind: PointKind::Function, name: "f".to_owned(), span: Span { start, end: start, probe: 0 } };
        let file = FileCoverage { text: text.to_owned(), points: vec![point], branches: Vec::new(), hits: vec![hits] };
        Coverage { files: [("lib.ts".to_owned(), file)].into(), ..Coverage::default() }
    }

    #[test]
    fn ids_are_those_of_as_harness() {
        assert_eq!(function("", 0).files["lib.ts"].points[0].id("lib.ts"), 714_531_460);
    }

    #[test]
    fn only_counts_of_the_same_text_merge_and_they_never_wrap() {
        let mut sum = function("a\n", 2);
        sum.merge(function("a\r\n", 3)).unwrap();
        assert!(sum.merge(function("b\n", 1)).is_err());
        assert_eq!(sum, function("a\n", 5));
        sum.merge(function("a\n", u64::MAX)).unwrap();
        assert_eq!(sum, function("a\n", u64::MAX));
    }
}
