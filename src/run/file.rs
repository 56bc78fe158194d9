//! One spec file, from its source to its result.

use std::fs;
use std::path::Path;
use std::time::Instant;

use super::Executor;
use super::agenda::Job;
use super::history::Scope;
use crate::compile::{Artifact, Build, Compiler};
use crate::results::{FileError, FileResult, Origin, Tally};
use crate::settings::Settings;
use crate::traversal::{Bail, Starting};
use crate::{files, traversal};

pub type Built = Result<(Build, Origin), FileError>;

pub struct FileRunner<'a> {
    pub settings: &'a Settings,
    pub compiler: &'a Compiler<'a>,
    pub executor: &'a Executor,
}

impl FileRunner<'_> {
    pub fn must_compile(&self, spec: &str) -> bool {
        !is_prebuilt(spec) && !self.compiler.is_cached(spec)
    }

    pub fn build(&self, spec: &str) -> Built {
        let path = self.settings.project.root.join(spec);
        if is_prebuilt(spec) {
            let wasm = fs::read(&path).map_err(|error| FileError::Input(format!("it cannot be read: {error}")))?;
            let source_map = fs::read(path.with_extension(Artifact::SourceMap.extension())).unwrap_or_default();
            return Ok((Build { wasm, source_map, ..Build::default() }, Origin::Prebuilt));
        }
        let (build, origin) = self.compiler.build(spec)?;
        for artifact in &self.settings.compile.artifacts {
            write_beside(&path, artifact.extension(), artifact.of(&build))?;
        }
        Ok((build, origin))
    }

    pub fn run(&self, job: &Job, built: Built, bail: &Bail, starting: Starting<'_>) -> FileResult {
        let mut whole = traversal::Options { bail: bail.clone(), ..self.settings.traversal.clone() };
        whole.seed = job.luck.map(|luck| luck.seed);
        let earlier_order = job.luck.filter(|luck| luck.shuffle).map(|luck| luck.seed);
        whole.shuffle = earlier_order.or(whole.shuffle);
        let mut file = self.run_scope(job, built, &whole, starting);
        let note = earlier_order.filter(|_| !file.is_ok());
        file.warnings
            .extend(note.map(|seed| format!("{} ran with --shuffle --seed {seed}, as when it failed", job.spec)));
        file
    }

    fn run_scope(&self, job: &Job, built: Built, whole: &traversal::Options, starting: Starting<'_>) -> FileResult {
        let Scope::Tests(places) = &job.scope else { return self.run_with(&job.spec, built, whole, starting) };
        let mut narrow = whole.clone();
        narrow.filter.places.clone_from(places);
        let some = self.run_with(&job.spec, built.clone(), &narrow, starting);
        if !some.is_ok() {
            return some;
        }
        // A test may fail only after others have run, or have another name by now. So its passing alone proves nothing.
        let all = self.run_with(&job.spec, built, whole, starting);
        if all.is_ok() && !whole.bail.has_struck() && Tally::of([&some]).ran() > 0 { some } else { all }
    }

    fn run_with(&self, spec: &str, built: Built, options: &traversal::Options, starting: Starting<'_>) -> FileResult {
        let (mut build, origin) = match built {
            Ok(built) => built,
            Err(error) => return FileResult { error: Some(error), ..FileResult::new(spec, Origin::Compiled) },
        };
        let mut file = FileResult { warnings: std::mem::take(&mut build.warnings), ..FileResult::new(spec, origin) };
        if !self.settings.run_tests {
            return file;
        }
        let clock = Instant::now();
        if let Err(error) = self.executor.run(self.settings, build, options, starting, &mut file) {
            file.error = Some(error);
        }
        FileResult { duration: clock.elapsed(), ..file }
    }
}

fn is_prebuilt(spec: &str) -> bool {
    spec.ends_with(".wasm")
}

fn write_beside(spec: &Path, extension: &str, contents: &[u8]) -> Result<(), FileError> {
    let path = spec.with_extension(extension);
    files::write_whole(&path, contents)
        .map_err(|error| FileError::Input(format!("{} cannot be written: {error}", path.display())))
}
