//! The runs of a project whose settings stay the same, with everything kept warm between them.

use std::path::Path;

use anyhow::Context;

use super::dependencies::Dependencies;
use super::keys::Key;
use super::notices;
use crate::cache::Cache;
use crate::compile::{Compiler, Workers};
use crate::results::Origin;
use crate::run::{self, Agenda, Executor, FileRunner, History};
use crate::settings::{self, Options, Settings};
use crate::{report, snapshot};

pub struct Session {
    settings: Settings,
    workers: Workers,
    executor: Executor,
    history: History,
    pub dependencies: Dependencies,
    /// All the specs, as last found.
    specs: Vec<String>,
    is_warm: bool,
}

impl Session {
    pub fn open(root: &Path, options: &Options) -> anyhow::Result<Self> {
        let workers = Workers::new(root, options.tenure());
        workers.head_start();
        let settings = Settings::resolve(root, options)?;
        Ok(Self {
            executor: Executor::open(&settings)?,
            history: History::load(&settings.project),
            dependencies: Dependencies::new(root),
            specs: Vec::new(),
            is_warm: false,
            settings,
            workers,
        })
    }

    pub fn lacks_compiler(&self) -> bool {
        self.workers.toolchain().is_err()
    }

    /// Runs the specs that are new or whose files have changed, if there are any.
    pub fn catch_up(&mut self, options: &Options) -> anyhow::Result<()> {
        let is_first = self.specs.is_empty();
        let has_other_includes = self.discover(options)?;
        anyhow::ensure!(!self.specs.is_empty(), "no spec files were found");
        let changes = self.dependencies.changes(&self.specs);
        if is_first || has_other_includes {
            self.run(self.specs.clone(), "all specs")
        } else if changes.specs.is_empty() {
            Ok(())
        } else {
            self.run(changes.specs, &notices::changed(&changes.files))
        }
    }

    pub fn obey(&mut self, key: &Key, options: &Options) -> anyhow::Result<()> {
        self.discover(options)?;
        let all = self.specs.clone();
        let failing: Vec<_> = all.iter().filter(|spec| self.history.failed(spec).is_some()).cloned().collect();
        match key {
            Key::Failed | Key::UpdateSnapshots if failing.is_empty() => {
                notices::remark("Nothing has failed.");
                Ok(())
            }
            Key::Failed => {
                self.settings.only_failed = true;
                self.run(failing, "what failed")
            }
            Key::UpdateSnapshots => {
                let usual = std::mem::replace(&mut self.settings.snapshots, snapshot::Mode::Update);
                let outcome = self.run(failing, "updating snapshots");
                self.settings.snapshots = usual;
                outcome
            }
            Key::Filter(pattern) => {
                let parsed = (!pattern.is_empty()).then(|| pattern.parse()).transpose();
                self.settings.traversal.filter.test = parsed.context("that is not a regular expression")?;
                self.run(all, &if pattern.is_empty() { "all specs".into() } else { format!("tests like /{pattern}/") })
            }
            Key::All | Key::Quit => self.run(all, "all specs"),
        }
    }

    /// Says whether the files that go into every spec are others than before.
    fn discover(&mut self, options: &Options) -> anyhow::Result<bool> {
        let Settings { project, selection, compile, .. } = &mut self.settings;
        self.specs = selection.find(&project.root)?;
        let includes = settings::includes(project, options)?;
        Ok(std::mem::replace(&mut compile.includes, includes) != compile.includes)
    }

    fn run(&mut self, specs: Vec<String>, reason: &str) -> anyhow::Result<()> {
        notices::heading(reason);
        let is_partial = specs.len() < self.specs.len();
        self.dependencies.begin(specs.iter());
        let agenda = Agenda { is_partial, ..Agenda::new(&self.settings, specs, &self.history) };
        let settings = &self.settings;
        let compiler = Compiler::new(&self.workers, &settings.project.cache, &self.executor.compile_options(settings));
        let runner = FileRunner { settings, compiler: &compiler, executor: &self.executor };
        let result = report::open(&settings.reports, &settings.project.root)
            .and_then(|mut reporters| run::execute(&runner, &agenda, &mut self.history, &mut reporters));
        let builds = compiler.into_inputs();
        self.settings.only_failed = false;
        let result = result?;
        self.dependencies.finish(&result.files, builds);

        let has_run = |spec: &&String| result.files.iter().any(|file| file.path == **spec);
        let failing = self.specs.iter().filter(|spec| self.history.failed(spec).is_some());
        notices::waiting(failing.filter(|spec| !has_run(spec)).count(), !self.settings.traversal.filter.is_empty());
        self.is_warm |= result.files.iter().any(|file| file.origin == Origin::Compiled);
        if let Some(file) = result.files.iter().find(|file| !self.is_warm && file.origin == Origin::Cached) {
            self.warm_up_on(&file.path);
        }
        Ok(())
    }

    /// A worker's first build is by far its slowest, so it should not be that of the first save.
    fn warm_up_on(&mut self, spec: &str) {
        let _ =
            Compiler::new(&self.workers, &Cache::default(), &self.executor.compile_options(&self.settings)).build(spec);
        self.is_warm = true;
    }
}
