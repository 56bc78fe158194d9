//! The saved states from which tests start, of which an instance keeps only a few.

use std::iter;
use std::rc::Rc;
use std::sync::Arc;

use crate::harness::SavedState;
use crate::host::Lineage;
use crate::plan::{NodeId, ROOT};
use crate::traversal::body::Body;

/// Each state is a copy of the guest's memory. Stages run in the order of the tree, so few are needed at a time.
pub const MAX_STATES: usize = 16;

/// What a node's body declared in one instance. A context's address is good only there.
pub struct Level {
    pub lineage: Arc<Lineage>,
    pub body: Body,
    pub parent: Option<Rc<Level>>,
}

impl Level {
    /// It and its ancestors, innermost first.
    pub fn upwards(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |level| level.parent.as_deref())
    }
}

/// The state in which a node's body left an instance.
#[derive(Clone)]
pub struct Footing {
    pub node: NodeId,
    pub state: SavedState,
    pub level: Rc<Level>,
}

/// The least recently used comes first.
#[derive(Default)]
pub struct Footings(Vec<Footing>);

impl Footings {
    /// Counts as a use.
    pub fn get(&mut self, node: NodeId) -> Option<Footing> {
        let position = self.0.iter().position(|footing| footing.node == node)?;
        self.0[position..].rotate_left(1);
        self.0.last().cloned()
    }

    /// Returns the state that had to make room. That is never the root's, which cannot be made again, and an
    /// ancestor's only if all are.
    pub fn insert(&mut self, footing: Footing) -> Option<SavedState> {
        let is_ancestor = |old: &Footing| footing.level.upwards().any(|level| std::ptr::eq(level, &*old.level));
        if self.0.len() < MAX_STATES {
            self.0.push(footing);
            return None;
        }
        let candidates = self.0.iter().enumerate().filter(|(_, old)| old.node != ROOT);
        let spare = candidates.min_by_key(|(_, old)| is_ancestor(old)).map(|(position, _)| position);
        self.0.push(footing);
        spare.map(|position| self.0.remove(position).state)
    }
}
