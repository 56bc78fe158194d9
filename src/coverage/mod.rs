//! Which of the project's code the tests ran.
//!
//! The compiler worker (`js/compiler/coverage/`) finds the points and adds counters to the module. [`Counters`] reads
//! them from each instance, and [`Settings::gather`] merges the specs' counts into the [`Coverage`] of the run.

mod counters;
mod figures;
mod model;
mod options;
mod scope;
mod thresholds;

use std::collections::HashSet;

pub use self::counters::{Counters, Instrumentation};
pub use self::figures::{Figures, Ratio};
pub use self::model::{Arm, Branch, Coverage, FileCoverage, Line, Mismatch, Point, PointKind, Position, Role, Span};
pub use self::options::Options;
use self::scope::Scope;
pub use self::thresholds::Thresholds;
use crate::compile::Compiler;
use crate::discovery::Selection;
use crate::report::Target;
use crate::results::RunResult;
use crate::settings::{self, Config};

#[derive(Debug)]
pub struct Settings {
    scope: Scope,
    /// None means all.
    kinds: Vec<PointKind>,
    pub thresholds: Thresholds,
}

impl Settings {
    /// `None` when nothing asks for coverage.
    pub fn resolve(options: &Options, config: &Config, reports: &[Target]) -> anyhow::Result<Option<Self>> {
        let include = if options.include.is_empty() { &config.coverage } else { &options.include };
        let settings = Self {
            scope: Scope::new(include, &options.exclude)?,
            kinds: options.kinds.clone(),
            thresholds: options.thresholds.iter().fold(config.coverage_threshold.clone(), Thresholds::with),
        };
        let is_implied = !options.thresholds.is_empty() || reports.iter().any(|report| report.format.is_coverage());
        if !options.enabled && !is_implied && config.coverage.is_empty() {
            return Ok(None);
        }
        settings.thresholds.check_against(&settings.kinds)?;
        Ok(Some(settings))
    }

    /// Moves the coverage of each spec into that of the run, and adds the sources that none of them imports.
    pub fn gather(&self, run: &mut RunResult, settings: &settings::Settings, surveyor: &Compiler<'_>) {
        let mut parts: Vec<_> = run.files.iter_mut().filter_map(|file| file.coverage.take()).collect();
        let root = &settings.project.root;
        // A spec is no source even when this run leaves it out.
        let all_specs = Selection { entries: settings.selection.entries.clone(), ..Selection::default() }.find(root);
        let ran = run.files.iter().map(|file| &file.path);
        let specs: HashSet<_> = all_specs.iter().flatten().chain(ran).chain(&settings.compile.includes).collect();
        let imported: HashSet<_> = parts.iter().flat_map(|part| part.files.keys().cloned()).collect();
        let sources = self.scope.sources(root).inspect_err(|error| run.problems.push(error.to_string()));
        let mut coverage = Coverage::default();
        for path in sources.iter().flatten().filter(|path| !imported.contains(*path) && !specs.contains(path)) {
            match surveyor.build(path) {
                Ok((build, _)) => {
                    parts.extend(build.coverage.map(|it| Counters::new(it).coverage()));
                    coverage.warnings.extend(build.warnings);
                }
                Err(error) => run.problems.push(format!("the coverage of {path} is unknown: it {error}")),
            }
        }

        for mut part in parts {
            part.files.retain(|path, _| self.scope.holds(path) && !specs.contains(path));
            run.problems.extend(coverage.merge(part).err().map(|error| error.to_string()));
        }
        coverage.files.values_mut().for_each(|file| self.narrow(file));
        coverage.files.retain(|_, file| !file.points.is_empty());
        run.coverage = Some(coverage);
    }

    /// Branches belong to statements and operands, so they go when expression points do.
    fn narrow(&self, file: &mut FileCoverage) {
        let is_wanted = |kind| self.kinds.is_empty() || self.kinds.contains(&kind);
        file.points.retain(|point| is_wanted(point.kind));
        if !is_wanted(PointKind::Expression) {
            file.branches.clear();
        }
    }
}
