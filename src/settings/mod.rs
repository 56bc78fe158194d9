//! Reduces a command line, the config and the environment to one set of settings.

pub mod config;
mod options;
mod purity;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use anyhow::ensure;

pub use self::config::Config;
pub use self::options::{Options, ProjectOptions};
use crate::cache::Cache;
use crate::compile::{Artifact, Tenure};
use crate::discovery::{self, Entries, Ignored, Selection};
use crate::harness::Choice;
use crate::module::MemoryLimits;
use crate::report::Request;
use crate::results::Share;
use crate::traversal::{self, Bail, Cores, Filter};
use crate::{compile, coverage, property, snapshot};

const DEFAULT_TIMEOUT_MS: u64 = 60_000;
const DEFAULT_INCLUDES: &str = "assembly/__tests__/**/*.include.ts";

/// A project, with its config evaluated.
#[derive(Debug)]
pub struct Project {
    pub root: PathBuf,
    pub cache: Cache,
    pub config_file: Option<PathBuf>,
    pub config: Config,
}

impl ProjectOptions {
    pub fn cache(&self, root: &Path) -> Cache {
        let folder = root.join(self.cache_dir.as_deref().unwrap_or(Path::new("node_modules/.cache/assay")));
        if self.no_cache { Cache::default() } else { Cache::at(&folder) }
    }
}

impl Options {
    pub fn tenure(&self) -> Tenure {
        if self.no_daemon || is_set("ASSAY_NO_DAEMON") || is_ci() { Tenure::Own } else { Tenure::Resident }
    }
}

impl Project {
    pub fn open(root: &Path, options: &ProjectOptions) -> Result<Self, config::Error> {
        let cache = options.cache(root);
        let config_file = options.config.as_ref().map(|file| root.join(file)).or_else(|| Config::find(root));
        let config = config_file.as_ref().map(|file| Config::load(root, file, &cache)).transpose()?;
        Ok(Self { root: root.to_owned(), cache, config_file, config: config.unwrap_or_default() })
    }

    pub fn selection(&self, options: &ProjectOptions) -> Selection {
        Selection {
            arguments: options.paths.clone(),
            entries: self.config.entries.clone().map(Entries::Configured).unwrap_or_default(),
            exclude: [&self.config.disclude[..], &options.disclude].concat(),
            ..Selection::default()
        }
    }
}

/// Everything that a run needs to know. Nothing after this knows which command line it came from.
#[derive(Debug)]
pub struct Settings {
    pub project: Project,
    pub selection: Selection,
    pub shard: Option<Share>,
    pub only_failed: bool,
    pub has_chosen_seed: bool,
    pub bail: bool,
    pub compile: compile::Options,
    pub traversal: traversal::Options,
    /// Absent when it depends on whether the config supplies imports.
    pub harness: Option<Choice>,
    pub properties: property::Options,
    pub timeout: Duration,
    pub memory: MemoryLimits,
    pub jobs: NonZeroUsize,
    /// Whether files run one after another, in their order, because each may leave JavaScript state for the next.
    pub in_turn: bool,
    pub snapshots: snapshot::Mode,
    pub coverage: Option<coverage::Settings>,
    pub run_tests: bool,
    pub pass_with_no_tests: bool,
    pub reports: Vec<Request>,
}

impl Settings {
    pub fn resolve(root: &Path, options: &Options) -> anyhow::Result<Self> {
        let project = Project::open(root, &options.project)?;
        let config = &project.config;
        let write_binaries = options.output_binary || options.no_run || config.output_binary;
        if let Some(as_config) = &options.as_config {
            ensure!(root.join(as_config).is_file(), "{as_config}: there is no such compiler config");
        }
        let coverage =
            coverage::Settings::resolve(&options.coverage, config, &options.report)?.filter(|_| !options.no_run);
        let jobs = options.jobs.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let seed = options.seed.or(config.seed).unwrap_or_else(|| fastrand::u32(..).into());
        let detect_leaks = options.detect_leaks || config.detect_leaks;
        Ok(Self {
            selection: project.selection(&options.project),
            shard: options.shard,
            only_failed: options.failed,
            has_chosen_seed: options.seed.is_some(),
            bail: options.bail,
            compile: compile::Options {
                as_config: options.as_config.clone(),
                includes: includes(&project, options)?,
                flags: options.compiler_flags.clone(),
                edited_flags: None,
                artifacts: [Artifact::Module, Artifact::Text].into_iter().filter(|_| write_binaries).collect(),
                statistics: options.show_stats,
                census: detect_leaks,
                coverage: match coverage {
                    None => compile::Coverage::Off,
                    Some(_) if config.coverage.is_empty() => compile::Coverage::On,
                    Some(_) => compile::Coverage::Configured,
                },
            },
            traversal: traversal::Options {
                snapshots: None,
                seed: None,
                filter: Filter { test: options.test.clone(), group: options.group.clone(), ..Filter::default() },
                cores: Cores::new(jobs),
                bail: Bail::default(),
                // Each instance would have JavaScript state of its own, so results could depend on who ran what.
                spread: !options.update_snapshots && !config.supplies_imports,
                isolate: options.isolate || config.isolate,
                shuffle: (options.shuffle || config.shuffle).then_some(seed),
                forbid_focus: is_ci() && !options.allow_only && !config.allow_only,
                detect_leaks,
            },
            harness: options.harness.as_ref().or(config.harness.as_ref()).cloned(),
            properties: property::Options {
                seed,
                examples: options.examples.or(config.examples).unwrap_or(property::DEFAULT_EXAMPLES),
            },
            timeout: Duration::from_millis(options.timeout.or(config.timeout).unwrap_or(DEFAULT_TIMEOUT_MS)),
            memory: memory(options)?,
            jobs,
            in_turn: config.supplies_imports && options.jobs.is_none_or(|jobs| jobs.get() == 1),
            snapshots: match options.update_snapshots {
                true => snapshot::Mode::Update,
                false if is_ci() => snapshot::Mode::Check,
                false => snapshot::Mode::AddNew,
            },
            run_tests: !options.no_run,
            pass_with_no_tests: options.pass_with_no_tests,
            reports: reports(config, options, coverage.is_some()),
            coverage,
            project,
        })
    }
}

fn is_ci() -> bool {
    is_set("CI")
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !["", "0", "false"].iter().any(|no| value.eq_ignore_ascii_case(no)))
}

pub(crate) fn includes(project: &Project, options: &Options) -> Result<Vec<String>, discovery::Error> {
    let from_flags = options.include.iter().flat_map(|globs| split_globs(globs));
    let mut globs: Vec<_> = from_flags.chain(project.config.include.iter().cloned()).collect();
    if globs.is_empty() {
        globs.push(DEFAULT_INCLUDES.to_owned());
    }
    let mut includes: Vec<_> = discovery::expand_all(&project.root, &globs, Ignored::Keep)?.into_iter().collect();
    includes.sort();
    Ok(includes)
}

/// Splits at the commas that are not a glob's own.
fn split_globs(globs: &str) -> impl Iterator<Item = String> {
    let mut depth = 0;
    let is_separator = move |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    };
    globs.split(is_separator).map(|glob| glob.trim().to_owned())
}

fn memory(options: &Options) -> anyhow::Result<MemoryLimits> {
    let usual = MemoryLimits::USUAL_MAXIMUM.max(options.memory_size.unwrap_or(0));
    let maximum = options.memory_max.map_or(Some(usual), |pages| u32::try_from(pages).ok());
    let initial = options.memory_size.unwrap_or(MemoryLimits::default().initial.min(maximum.unwrap_or(u32::MAX)));
    ensure!(maximum.is_none_or(|maximum| maximum >= initial), "--memory-max must be at least --memory-size");
    Ok(MemoryLimits { initial, maximum })
}

pub(crate) fn reports(config: &Config, options: &Options, has_coverage: bool) -> Vec<Request> {
    let mut reports: Vec<_> = config.reporter.iter().chain(&options.reporter).cloned().map(Request::Custom).collect();
    reports.extend(options.report.iter().cloned().map(Request::Whole));
    reports.extend(options.console.clone().unwrap_or_else(|| vec![Request::Terminal { verbose: options.verbose }]));
    reports.extend(has_coverage.then(|| Request::Coverage(options.coverage.format.unwrap_or_default())));
    reports.extend(is_set("GITHUB_ACTIONS").then_some(Request::GitHub));
    reports
}
