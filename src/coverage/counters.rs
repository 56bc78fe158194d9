//! The counters in a guest's memory, and their way into a [`Coverage`].

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::model::add;
use super::{Branch, Coverage, FileCoverage, Point};
use crate::harness::{Guest, Trap};
use crate::sync::lock;

/// Too wide for any run to wrap around.
const COUNTER_BYTES: usize = size_of::<u64>();

/// What the compiler worker says about the coverage of one build.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instrumentation {
    files: Vec<Survey>,
    /// Of the first counter.
    address: u32,
    /// The probes that each counter stands for. They are numbered through all the files in turn.
    counters: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Survey {
    path: String,
    text: String,
    points: Vec<Point>,
    branches: Vec<Branch>,
    probe_count: usize,
}

/// The sums of one module's counters, over all its instances.
pub struct Counters {
    instrumentation: Instrumentation,
    totals: Mutex<Vec<u64>>,
}

impl Counters {
    pub fn new(instrumentation: Instrumentation) -> Self {
        Self { totals: Mutex::new(vec![0; instrumentation.counters.len()]), instrumentation }
    }

    /// Moves a guest's counts into the sums.
    pub fn harvest(&self, guest: &mut dyn Guest) -> Result<(), Trap> {
        let bytes = guest.read(self.instrumentation.address, self.size() as u32)?;
        add(&mut lock(&self.totals), bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes));
        if bytes.iter().any(|byte| *byte != 0) { self.clear(guest) } else { Ok(()) }
    }

    pub fn clear(&self, guest: &mut dyn Guest) -> Result<(), Trap> {
        guest.write(self.instrumentation.address, &vec![0; self.size()])
    }

    fn size(&self) -> usize {
        self.instrumentation.counters.len() * COUNTER_BYTES
    }

    pub fn reset(&self) {
        lock(&self.totals).fill(0);
    }

    pub fn coverage(&self) -> Coverage {
        let Instrumentation { files, counters, .. } = &self.instrumentation;
        let mut hits = vec![0_u64; files.iter().map(|file| file.probe_count).sum()];
        for (probes, total) in counters.iter().zip(lock(&self.totals).iter()) {
            for probe in probes {
                if let Some(hits) = hits.get_mut(*probe) {
                    *hits = hits.saturating_add(*total);
                }
            }
        }
        let mut hits = hits.into_iter();
        let files = files.iter().cloned().map(|Survey { path, text, mut points, mut branches, probe_count }| {
            points.sort_by_key(|point| (point.span.start, point.kind));
            branches.sort_by_key(|branch| branch.line);
            (path, FileCoverage { text, points, branches, hits: hits.by_ref().take(probe_count).collect() })
        });
        Coverage { files: files.collect(), ..Coverage::default() }
    }
}
