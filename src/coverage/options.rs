//! The flags for coverage, which all three command lines share.

use clap::Args;

use super::{PointKind, Thresholds};
use crate::report::CoverageFormat;

#[derive(Args, Clone, Debug, Default)]
#[group(id = "coverage-options")]
pub struct Options {
    /// Measure which code the tests run
    #[arg(long = "coverage", id = "coverage", help_heading = "Coverage")]
    pub enabled: bool,

    /// How to print it. A data format has standard output to itself [default: table]
    #[arg(long = "coverage-format", id = "coverage-format", value_name = "FORMAT", help_heading = "Coverage")]
    pub format: Option<CoverageFormat>,

    /// Measure only the files that match; may be repeated [default: what specs import, and assembly/]
    #[arg(long = "coverage-include", id = "coverage-include", value_name = "GLOB", help_heading = "Coverage")]
    pub include: Vec<String>,

    /// Do not measure the files that match; may be repeated
    #[arg(long = "coverage-exclude", id = "coverage-exclude", value_name = "GLOB", help_heading = "Coverage")]
    pub exclude: Vec<String>,

    /// Count only points of this type; may be repeated
    #[arg(long = "coverage-point-type", id = "coverage-point-type", value_name = "TYPE", help_heading = "Coverage")]
    pub kinds: Vec<PointKind>,

    /// Fail below this percentage, as in 80 or lines=90,branches=75; implies --coverage
    #[arg(long = "coverage-threshold", id = "coverage-threshold", value_name = "PERCENT", help_heading = "Coverage")]
    pub thresholds: Vec<Thresholds>,
}
