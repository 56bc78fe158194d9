//! The benchmark. It times whole processes, and a run that does not give the known result counts for nothing.

mod generated;
mod measure;
mod peers;
mod project;
mod scale;
mod suites;
mod table;
mod watch;
mod workloads;

use std::num::NonZeroUsize;
use std::path::{self, PathBuf};
use std::process::Command;
use std::{env, thread};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use self::measure::Series;
use crate::{os, shell};

#[derive(Args)]
pub struct Options {
    /// The sections to run [default: all]
    sections: Vec<Section>,

    /// How often each run is timed
    #[arg(long, value_name = "N", default_value = "5")]
    repeats: NonZeroUsize,

    /// In `suites`, run only those whose name holds this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    suite: String,

    /// The numbers of specs in the projects of `scale` and `libraries`
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', default_value = "1,50,500")]
    sizes: Vec<NonZeroUsize>,

    /// Use tiny inputs, to try the benchmark itself; the figures then mean nothing
    #[arg(long)]
    smoke: bool,

    /// Where packages and projects are kept between runs [default: assay-bench in the temporary folder]
    #[arg(long, value_name = "FOLDER")]
    scratch: Option<PathBuf>,

    #[command(flatten)]
    binary: shell::Binary,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Real suites from npm, against as-pect
    Suites,
    /// Assertions, isolated tests and property tests in bulk
    Workloads,
    /// One generated project on as-pect, vitest-pool-assemblyscript and as-test
    Peers,
    /// Commands, harnesses, reporters and coverage formats on projects of each size
    Scale,
    /// Each family of test libraries on projects of each size
    Libraries,
    /// Many snapshots, and a diff of long arrays
    Values,
}

/// What every section needs.
struct Bench {
    assay: PathBuf,
    scratch: PathBuf,
    repeats: usize,
    sizes: Vec<usize>,
    is_smoke: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let scratch = options.scratch.clone().unwrap_or_else(|| env::temp_dir().join("assay-bench"));
    let bench = Bench {
        assay: options.binary.obtain()?,
        scratch: path::absolute(scratch)?,
        repeats: options.repeats.get(),
        sizes: if options.smoke { vec![2, 4] } else { options.sizes.iter().map(|size| size.get()).collect() },
        is_smoke: options.smoke,
    };
    bench.introduce()?;
    for section in if options.sections.is_empty() { Section::value_variants() } else { &options.sections } {
        match section {
            Section::Suites => suites::run(&bench, &options.suite),
            Section::Workloads => workloads::run(&bench),
            Section::Peers => peers::run(&bench),
            Section::Scale => scale::features(&bench),
            Section::Libraries => scale::libraries(&bench),
            Section::Values => scale::values(&bench),
        }?;
    }
    ensure!(!measure::any_was_void(), "some runs did not give the known result, so their rows are void");
    Ok(())
}

impl Bench {
    fn introduce(&self) -> Result<()> {
        let memory = os::total_megabytes().map_or_else(String::new, |it| format!(", {:.0} GB", it / 1024.0));
        println!(
            "{} and Node {} on {} {}: {}, {} cores{memory}.",
            shell::output(Command::new(&self.assay).arg("--version"))?,
            shell::output(Command::new("node").arg("--version"))?,
            env::consts::OS,
            env::consts::ARCH,
            os::processor().as_deref().unwrap_or("an unknown processor"),
            thread::available_parallelism()?,
        );
        println!("Times are medians of {} whole-process runs, with each tool called directly.", self.repeats);
        println!("Memory is the sum of the peak resident sizes of a tool's processes.");
        Ok(())
    }

    /// The size of an input that is `full` in a real run.
    fn size(&self, full: usize) -> usize {
        if self.is_smoke { (full / 100).max(2) } else { full }
    }

    /// Repeats a round of measurements. Its tools take turns, so a change in the machine's speed meets them all.
    fn rounds<const N: usize>(&self, mut round: impl FnMut() -> Result<[Series; N]>) -> Result<[Series; N]> {
        let mut all = round()?;
        for _ in 1..self.repeats {
            all.iter_mut().zip(round()?).for_each(|(series, more)| series.extend(more));
        }
        Ok(all)
    }

    fn repeat(&self, mut measure: impl FnMut() -> Result<Series>) -> Result<Series> {
        self.rounds(|| Ok([measure()?])).map(|[series]| series)
    }
}
