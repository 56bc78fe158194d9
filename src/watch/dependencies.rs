//! What each spec's latest result came from. Only a change of content makes a spec due, so neither a run's own
//! writes nor an editor's spare files do, and a save in the middle of a run is found after it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::compile::{Disk, Input, Inputs};
use crate::host::imports::FIXTURES;
use crate::results::{FileResult, Origin};
use crate::{files, snapshot};

pub struct Dependencies {
    root: PathBuf,
    specs: HashMap<String, Known>,
    fixtures: HashSet<(Input, Option<blake3::Hash>)>,
}

struct Known {
    inputs: Inputs,
    /// Not so if it was stopped before its build, or its worker died.
    was_built: bool,
}

/// The specs that are due, and the files that made them so.
#[derive(Default)]
pub struct Changes {
    pub specs: Vec<String>,
    pub files: BTreeSet<String>,
}

impl Dependencies {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), specs: HashMap::new(), fixtures: HashSet::new() }
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        let inputs = self.specs.values().flat_map(|known| &known.inputs).chain(&self.fixtures);
        inputs.filter_map(|(input, _)| input.path())
    }

    /// Compares the disk with what is known. `specs` are all that there are now, and others are forgotten.
    pub fn changes(&mut self, specs: &[String]) -> Changes {
        let disk = Disk::new(self.root.clone());
        let present: HashSet<_> = specs.iter().collect();
        self.specs.retain(|spec, _| present.contains(spec));
        let fixtures = self.fixtures_now(&disk);
        let earlier = std::mem::replace(&mut self.fixtures, fixtures);
        let fixtures: Vec<_> = earlier.symmetric_difference(&self.fixtures).filter_map(|it| it.0.path()).collect();

        let mut files = BTreeSet::new();
        let mut is_changed = |spec: &&String| {
            let changed: Vec<_> = match self.specs.get(*spec) {
                None => vec![spec.as_str()],
                Some(Known { inputs, .. }) => {
                    let read = fixtures.iter().copied().filter(|fixture| self.may_read(inputs, fixture));
                    disk.changed(inputs).filter_map(Input::path).chain(read).collect()
                }
            };
            files.extend(changed.iter().map(|file| (*file).to_owned()));
            !changed.is_empty()
        };
        let changed: HashSet<_> = specs.iter().filter(&mut is_changed).collect();
        let is_unknown = |spec: &String| self.specs.get(spec).is_some_and(|known| !known.was_built);
        let is_due = |spec: &&String| changed.contains(spec) || !changed.is_empty() && is_unknown(spec);
        Changes { specs: specs.iter().filter(is_due).cloned().collect(), files }
    }

    /// Notes the files that specs depend on whatever their builds read, as they are before a run.
    pub fn begin<'a>(&mut self, specs: impl Iterator<Item = &'a String>) {
        let disk = Disk::new(self.root.clone());
        for spec in specs {
            let own = [spec.clone()].into_iter().chain(snapshot::files_of(&self.root, spec));
            let inputs = own.map(|path| disk.look_at(path)).collect();
            self.specs.insert(spec.clone(), Known { inputs, was_built: false });
        }
    }

    /// Adds what the builds of that run read, and takes in the snapshots that it wrote.
    pub fn finish(&mut self, files: &[FileResult], mut builds: HashMap<String, Inputs>) {
        for file in files {
            let tally = file.snapshots;
            let Some(known) = self.specs.get_mut(&file.path) else { continue };
            if tally.added + tally.rewritten + tally.dropped > 0 {
                let disk = Disk::new(self.root.clone());
                known.inputs.truncate(1);
                known.inputs.extend(snapshot::files_of(&self.root, &file.path).map(|path| disk.look_at(path)));
            }
            let build = builds.remove(&file.path);
            known.was_built = build.is_some() || file.origin == Origin::Prebuilt;
            let build = build.unwrap_or_default();
            // The look before the run may have caught a spec half saved. What the build read is what ran.
            known.inputs.retain(|(input, _)| build.iter().all(|(read, _)| read != input));
            known.inputs.extend(build);
        }
    }

    fn fixtures_now(&self, disk: &Disk) -> HashSet<(Input, Option<blake3::Hash>)> {
        let entries = WalkBuilder::new(self.root.join(FIXTURES)).standard_filters(false).build().flatten();
        entries.map(|entry| disk.look_at(files::relative(&self.root, entry.path()))).collect()
    }

    /// A source file reads its fixtures from the folder that mirrors its own.
    fn may_read(&self, inputs: &Inputs, fixture: &str) -> bool {
        let mirrors = |source: &&str| {
            Path::new(source).parent().is_some_and(|it| Path::new(fixture).starts_with(Path::new(FIXTURES).join(it)))
        };
        let sources = inputs.iter().filter_map(|(input, _)| input.path()).filter(|path| path.ends_with(".ts"));
        let mut texts = sources.filter(mirrors).filter_map(|source| fs::read_to_string(self.root.join(source)).ok());
        texts.any(|text| text.contains("fixture"))
    }
}
