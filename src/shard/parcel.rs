//! A shard's whole result, in the form in which its CTRF report carries it.

use std::mem;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::results::{FileResult, Node, RunResult};
use crate::traversal::MAX_DEPTH;

/// Limits that no run reaches, and below which sums and dates cannot overflow.
const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 60 * 60);
const MAX_DATE: Duration = MAX_DURATION.saturating_mul(1000);
const MAX_COUNT: usize = u32::MAX as usize;

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("its tests do not form a tree of at most {MAX_DEPTH} levels for each file")]
    Tree,
    #[error("it holds an impossible time")]
    Time,
    #[error("it holds impossible counts of snapshots")]
    Snapshots,
    #[error("its coverage does not fit its settings or its sources")]
    Coverage,
}

/// Trees of tests are written flat, because they may nest deeper than readers of JSON allow.
#[derive(Serialize, Deserialize)]
pub struct Parcel {
    /// Its files' roots have no children.
    run: RunResult,
    /// For each file the nodes below its root, parents first, each with its depth.
    nodes: Vec<Vec<(usize, Node)>>,
}

impl Parcel {
    pub fn pack(mut run: RunResult) -> Self {
        let flat = |file: &mut FileResult| {
            let mut nodes = Vec::new();
            flatten(&mut file.root, 1, &mut nodes);
            nodes
        };
        Self { nodes: run.files.iter_mut().map(flat).collect(), run }
    }

    /// It may come from anywhere, so this checks whatever reporters take for granted.
    pub fn unpack(self) -> Result<RunResult, Flaw> {
        let Self { mut run, nodes } = self;
        require(run.files.len() == nodes.len(), Flaw::Tree)?;
        require(is_possible(run.started, run.duration), Flaw::Time)?;
        for (file, nodes) in run.files.iter_mut().zip(nodes) {
            let mut nodes = nodes.into_iter().peekable();
            grow(&mut file.root, 1, &mut nodes)?;
            require(nodes.next().is_none(), Flaw::Tree)?;
            require(is_possible(file.started, file.duration), Flaw::Time)?;
            let tally = file.snapshots;
            let counts = [tally.matched, tally.added, tally.changed, tally.removed, tally.missing];
            let adds_up = tally.rewritten <= tally.changed && tally.dropped <= tally.removed;
            require(adds_up && counts.iter().all(|count| *count <= MAX_COUNT), Flaw::Snapshots)?;
        }
        Ok(run)
    }
}

fn flatten(parent: &mut Node, depth: usize, nodes: &mut Vec<(usize, Node)>) {
    for mut child in mem::take(&mut parent.children) {
        let mut stand_in = Node { children: mem::take(&mut child.children), ..Node::empty_root() };
        nodes.push((depth, child));
        flatten(&mut stand_in, depth + 1, nodes);
    }
}

type Nodes = std::iter::Peekable<std::vec::IntoIter<(usize, Node)>>;

fn grow(parent: &mut Node, depth: usize, nodes: &mut Nodes) -> Result<(), Flaw> {
    // A node that is too deep to run is still reported, with the children that it declared.
    require(parent.children.is_empty() && depth <= MAX_DEPTH + 3, Flaw::Tree)?;
    require(parent.duration <= MAX_DURATION, Flaw::Time)?;
    while let Some((_, mut child)) = nodes.next_if(|(its_depth, _)| *its_depth == depth) {
        grow(&mut child, depth + 1, nodes)?;
        parent.children.push(child);
    }
    Ok(())
}

fn is_possible(start: SystemTime, duration: Duration) -> bool {
    start <= SystemTime::UNIX_EPOCH + MAX_DATE && duration <= MAX_DURATION
}

fn require(holds: bool, otherwise: Flaw) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(otherwise)
}
