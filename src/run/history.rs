//! What earlier runs found out about each spec. It decides what runs and when, never a verdict.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::cache::Key;
use crate::results::{FileResult, Kind, Node, Status};
use crate::settings::{Project, Settings};
use crate::traversal::Place;

/// Times are counted in steps of this many milliseconds, so that quick files keep their order and their record.
const TIME_STEP: u128 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History(BTreeMap<String, Record>);

/// What a run left to chance, and a rerun needs to fail in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck {
    pub seed: u64,
    pub shuffle: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Record {
    time: u128,
    failed: Option<Scope>,
    /// That with which it last failed.
    luck: Option<Luck>,
}

/// A part of a spec.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    File,
    Tests(BTreeSet<Place>),
}

impl History {
    pub fn load(project: &Project) -> Self {
        project.cache.load(key()).unwrap_or_default()
    }

    /// How long it ran, in steps.
    pub fn time(&self, spec: &str) -> Option<u128> {
        self.0.get(spec).map(|record| record.time)
    }

    /// What has failed, or was stopped, and has not passed since.
    pub fn failed(&self, spec: &str) -> Option<&Scope> {
        self.0.get(spec)?.failed.as_ref()
    }

    /// What a rerun of a failure takes over, unless the user has chosen a seed.
    pub fn luck(&self, settings: &Settings, spec: &str) -> Option<Luck> {
        self.0.get(spec)?.luck.filter(|_| settings.only_failed && !settings.has_chosen_seed)
    }

    /// Whether a spec that failed is no longer there, and so may have another name now.
    pub fn has_lost_a_failure(&self, project: &Project) -> bool {
        self.0.iter().any(|(spec, record)| record.failed.is_some() && !project.root.join(spec).exists())
    }

    /// Takes in a run's results, here and in the cache.
    pub fn record(&mut self, settings: &Settings, files: &[FileResult]) {
        let before = self.clone();
        let has_bailed = settings.bail && !files.iter().all(FileResult::is_ok);
        for file in files {
            let own = Luck { seed: settings.properties.seed, shuffle: settings.traversal.shuffle.is_some() };
            let luck = self.luck(settings, &file.path).unwrap_or(own);
            let record = self.0.entry(file.path.clone()).or_default();
            let failed = if has_bailed && was_cut_short(file) { Some(Scope::File) } else { failed_part(file) };
            // Only a run of all its tests shows that a file is sound.
            let is_conclusive = settings.run_tests && settings.traversal.filter.is_empty();
            record.failed = if is_conclusive { failed } else { union(record.failed.take(), failed) };
            record.luck = record.failed.as_ref().and(if file.is_ok() { record.luck } else { Some(luck) });
            if is_conclusive && record.failed.is_none() && !settings.only_failed {
                record.time = file.duration.as_millis() / TIME_STEP;
            }
        }
        if *self != before {
            self.0.retain(|spec, _| settings.project.root.join(spec).exists());
            settings.project.cache.store(key(), self);
        }
    }
}

fn key() -> Key {
    Key::new(&"history", &())
}

fn was_cut_short(file: &FileResult) -> bool {
    file.root.nodes().any(|node| node.status == Status::NotRun)
}

fn failed_part(file: &FileResult) -> Option<Scope> {
    let mut tests = BTreeSet::new();
    let is_in_tests = file.error.is_none() && gather_failed_tests(&file.root, Place::ROOT, &mut tests);
    (!file.is_ok()).then_some(if is_in_tests { Scope::Tests(tests) } else { Scope::File })
}

/// Adds the outermost tests that hold a failure, and says whether those explain all that is wrong.
fn gather_failed_tests(node: &Node, place: Place, tests: &mut BTreeSet<Place>) -> bool {
    match (node.kind, &node.status) {
        (_, Status::Blocked(_)) | (Kind::Group, Status::Failed) => false,
        (Kind::Group, _) => {
            node.children.iter().all(|child| gather_failed_tests(child, place.below(&child.name), tests))
        }
        (Kind::Test, _) => {
            tests.extend((!node.is_ok()).then_some(place));
            true
        }
    }
}

fn union(one: Option<Scope>, other: Option<Scope>) -> Option<Scope> {
    match (one, other) {
        (Some(Scope::Tests(one)), Some(Scope::Tests(other))) => Some(Scope::Tests(&one | &other)),
        (Some(_), Some(_)) => Some(Scope::File),
        (one, other) => one.or(other),
    }
}
