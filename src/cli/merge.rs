//! `assay merge`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;

use crate::coverage::Thresholds;
use crate::report::{self, CoverageFormat, Target};
use crate::results::Exit;
use crate::settings::{self, Config, Options};
use crate::{run, shard};

#[derive(Args)]
pub struct Merge {
    /// The CTRF report of each shard
    #[arg(value_name = "REPORT", required = true)]
    shards: Vec<PathBuf>,

    /// Pass when no test ran in any shard
    #[arg(long)]
    pass_with_no_tests: bool,

    /// List every test, with what it printed
    #[arg(long)]
    verbose: bool,

    /// Write a report of the whole run; may be repeated
    #[arg(long, value_name = "FORMAT=PATH")]
    report: Vec<Target>,

    /// A JavaScript reporter: a path or the name of a package
    #[arg(long, value_name = "MODULE")]
    reporter: Option<String>,

    /// Fail unless the shards measured coverage, which is printed whenever they did
    #[arg(long, help_heading = "Coverage")]
    coverage: bool,

    /// How to print it. A data format has standard output to itself [default: table]
    #[arg(long, value_name = "FORMAT", help_heading = "Coverage")]
    coverage_format: Option<CoverageFormat>,

    /// Fail below this percentage, as in 80 or lines=90,branches=75 [default: the shards' own thresholds]
    #[arg(long, value_name = "PERCENT", help_heading = "Coverage")]
    coverage_threshold: Vec<Thresholds>,
}

impl Merge {
    pub fn execute(self, root: &Path) -> anyhow::Result<Exit> {
        let shard::Merged { mut run, may_be_empty, thresholds } = shard::merge(&self.shards)?;
        ensure!(
            run.coverage.is_some() || !self.coverage && self.coverage_threshold.is_empty(),
            "the shards measured no coverage. Run each of them with --coverage"
        );
        if !may_be_empty && !self.pass_with_no_tests {
            run.problems.extend(run::nothing_ran(&run.files, false));
        }
        self.coverage_threshold.iter().fold(thresholds, Thresholds::with).enforce(&mut run);

        let mut options =
            Options { verbose: self.verbose, report: self.report, reporter: self.reporter, ..Options::default() };
        options.coverage.format = self.coverage_format;
        let requests = settings::reports(&Config::default(), &options, run.coverage.is_some());
        run::replay(&mut run, &mut report::open(&requests, root)?);
        Ok(run.exit())
    }
}
