//! What a command line asks for. These are assay's own flags, and the other two command lines translate to them.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;

use crate::harness;
use crate::pattern::Pattern;
use crate::report::{self, Target};
use crate::results::Share;

/// The flags that choose the spec files.
#[derive(Args, Clone, Debug, Default)]
pub struct ProjectOptions {
    /// Spec files, folders to search, or globs. Without any, the whole project runs
    #[arg(value_name = "PATH")]
    pub paths: Vec<String>,

    /// The config module [default: assay.config.js or as-pect.config.js, also .mjs]
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Leave out spec files whose path matches this regular expression
    #[arg(short, long, value_name = "REGEX")]
    pub disclude: Vec<Pattern>,

    /// Where builds are kept [default: node_modules/.cache/assay]
    #[arg(long, value_name = "FOLDER", help_heading = "Cache")]
    pub cache_dir: Option<PathBuf>,

    /// Neither read nor write the cache
    #[arg(long, help_heading = "Cache")]
    pub no_cache: bool,
}

#[derive(Args, Clone, Debug, Default)]
pub struct Options {
    #[command(flatten)]
    pub project: ProjectOptions,

    /// Run only tests whose own name matches this regular expression
    #[arg(short, long, value_name = "REGEX")]
    pub test: Option<Pattern>,

    /// Run only tests inside a group whose own name matches this regular expression
    #[arg(short, long, value_name = "REGEX")]
    pub group: Option<Pattern>,

    /// Run only what failed in earlier runs, or everything if nothing did
    #[arg(long, conflicts_with = "shard")]
    pub failed: bool,

    /// Stop at the first failure
    #[arg(long)]
    pub bail: bool,

    /// Run only this share of the spec files, as in 2/3; `assay merge` joins the shares' reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Share>,

    /// Store the snapshots that are recorded, and drop those that are not
    #[arg(short, long)]
    pub update_snapshots: bool,

    /// Pass when no test runs
    #[arg(long)]
    pub pass_with_no_tests: bool,

    /// The compiler's config [default: as-pect.asconfig.json, or else asconfig.json]
    #[arg(short, long, value_name = "FILE", help_heading = "Compiling")]
    pub as_config: Option<String>,

    /// Globs of files to compile into every spec, separated by commas
    #[arg(short, long, value_name = "GLOBS", help_heading = "Compiling")]
    pub include: Vec<String>,

    /// Write each spec's .wasm and .wat beside it
    #[arg(short, long, help_heading = "Compiling")]
    pub output_binary: bool,

    /// Only compile; implies --output-binary
    #[arg(long, help_heading = "Compiling")]
    pub no_run: bool,

    /// Print the compiler's statistics for each spec, which compiles them all
    #[arg(short, long, help_heading = "Compiling")]
    pub show_stats: bool,

    /// Neither use nor leave a resident compiler; also ASSAY_NO_DAEMON=1, and always so in CI
    #[arg(long, help_heading = "Compiling")]
    pub no_daemon: bool,

    /// Fail a test, hook or top-level code that runs longer than this [default: 60000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..), help_heading = "Running")]
    pub timeout: Option<u64>,

    /// wasmtime, js, wazero, or the path or package of a custom harness [default: js if the config supplies imports, or else wasmtime]
    #[arg(long, value_name = "NAME", help_heading = "Running")]
    pub harness: Option<harness::Choice>,

    /// How many files or tests run at once [default: the number of cores; 1 if the config supplies imports]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    pub jobs: Option<NonZeroUsize>,

    /// The first size of an imported memory, in pages of 64 KiB [default: 10]
    #[arg(long, value_name = "PAGES", value_parser = clap::value_parser!(u32).range(..=65536), help_heading = "Running")]
    pub memory_size: Option<u32>,

    /// The most memory that a spec may have, in pages; -1 is WebAssembly's own limit [default: 32768]
    #[arg(long, value_name = "PAGES", value_parser = clap::value_parser!(i32).range(-1..=65536))]
    #[arg(allow_negative_numbers = true, help_heading = "Running")]
    pub memory_max: Option<i32>,

    /// Start each test from the state that its beforeAll hooks left, and spread the tests over the cores
    #[arg(long, help_heading = "Checking")]
    pub isolate: bool,

    /// Run the tests of each group in a random order
    #[arg(long, help_heading = "Checking")]
    pub shuffle: bool,

    /// Repeat the random order and the properties' examples of an earlier run [default: a new seed]
    #[arg(long, value_name = "N", help_heading = "Checking")]
    pub seed: Option<u64>,

    /// How many examples a property runs, unless it says so itself [default: 256]
    #[arg(long, value_name = "N", help_heading = "Checking")]
    pub examples: Option<NonZeroU32>,

    /// Fail a test that leaves more live objects than it found
    #[arg(long, help_heading = "Checking")]
    pub detect_leaks: bool,

    /// Accept .only even when CI is set
    #[arg(long, help_heading = "Checking")]
    pub allow_only: bool,

    /// List every test, with what it printed
    #[arg(long, help_heading = "Reports")]
    pub verbose: bool,

    /// Write a report of the whole run; may be repeated
    #[arg(long, value_name = "FORMAT=PATH", help_heading = "Reports")]
    pub report: Vec<Target>,

    /// A JavaScript reporter: a path or the name of a package
    #[arg(long, value_name = "MODULE", help_heading = "Reports")]
    pub reporter: Option<String>,

    #[command(flatten)]
    pub coverage: crate::coverage::Options,

    /// Reporters that take the place of assay's own terminal output.
    #[arg(skip)]
    pub console: Option<Vec<report::Request>>,

    /// Passed on to the compiler.
    #[arg(skip)]
    pub compiler_flags: Vec<String>,
}
