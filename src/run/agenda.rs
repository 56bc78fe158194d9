//! Which specs a run takes on, and how much of each.

use std::fs;

use super::history::{History, Luck, Scope};
use crate::results::Shard;
use crate::settings::Settings;

/// Sizes are counted in steps of this many bytes. Files of like cost keep their order, so their results come out sooner.
const SIZE_STEP: u64 = 4096;

pub struct Agenda {
    /// In the order in which their results are reported.
    pub jobs: Vec<Job>,
    pub shard: Option<Shard>,
    /// Whether other runs see to the rest of the specs, so that this one alone cannot lack tests or coverage.
    pub is_partial: bool,
    /// Whether only failures were wanted, but all runs because none is recorded.
    pub lacks_failures: bool,
}

pub struct Job {
    pub spec: String,
    pub scope: Scope,
    pub luck: Option<Luck>,
    /// Higher ones start first: by recorded time, and then by size.
    pub priority: (u128, u64),
}

impl Agenda {
    /// Narrows `specs` to the shard or the failures that `settings` ask for.
    pub fn new(settings: &Settings, mut specs: Vec<String>, history: &History) -> Self {
        let thresholds = settings.coverage.as_ref().map(|coverage| coverage.thresholds.clone());
        let may_be_empty = settings.pass_with_no_tests || !settings.run_tests;
        let shard = settings.shard.map(|share| Shard::of(share, &specs, may_be_empty, thresholds));
        let is_partial = shard.is_some() && !specs.is_empty();
        if let Some(share) = settings.shard {
            specs = share.take_from(specs);
        }
        let narrows = settings.only_failed && specs.iter().any(|spec| history.failed(spec).is_some());
        let may_be_renamed = narrows && history.has_lost_a_failure(&settings.project);
        let job = |spec: String| {
            let time = history.time(&spec);
            let scope = match history.failed(&spec) {
                Some(failed) if narrows => failed.clone(),
                _ if !narrows || may_be_renamed && time.is_none() => Scope::File,
                _ => return None,
            };
            // The longest file decides when a run ends. With `--bail`, it is the first failure that does.
            let size = || fs::metadata(settings.project.root.join(&spec)).map_or(0, |file| file.len()) / SIZE_STEP;
            let priority = if settings.bail { (0, 0) } else { (time.unwrap_or_default(), size()) };
            Some(Job { luck: history.luck(settings, &spec), spec, scope, priority })
        };
        Self {
            jobs: specs.into_iter().filter_map(job).collect(),
            is_partial,
            shard,
            lacks_failures: settings.only_failed && !narrows,
        }
    }
}
