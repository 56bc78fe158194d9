//! What the traversal tells the host about the callback that it is about to run.

use std::iter;
use std::sync::Arc;

use crate::results::{Caller, Kind, Phase};

/// A node with the way to it from the root.
#[derive(Debug)]
pub struct Lineage {
    pub parent: Option<Arc<Lineage>>,
    pub kind: Kind,
    pub name: String,
    /// Its place among its siblings.
    pub ordinal: u32,
}

impl Lineage {
    pub fn root() -> Arc<Self> {
        Arc::new(Self { parent: None, kind: Kind::Group, name: "~root".to_owned(), ordinal: 0 })
    }

    pub fn child(self: &Arc<Self>, kind: Kind, name: &str, ordinal: usize) -> Arc<Self> {
        Arc::new(Self { parent: Some(Arc::clone(self)), kind, name: name.to_owned(), ordinal: ordinal as u32 })
    }

    /// The node itself and then its ancestors, without the root.
    pub fn upwards(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |node| node.parent.as_deref()).filter(|node| node.parent.is_some())
    }

    /// How far below the root it is.
    pub fn depth(&self) -> usize {
        self.upwards().count()
    }

    /// The ordinals that lead from the root to it.
    pub fn index(&self) -> Vec<u32> {
        self.downwards(|node| node.ordinal)
    }

    pub fn full_name(&self) -> String {
        self.downwards(|node| node.name.as_str()).join(" > ")
    }

    fn downwards<'a, T>(&'a self, part: impl Fn(&'a Self) -> T) -> Vec<T> {
        let mut parts: Vec<_> = self.upwards().map(part).collect();
        parts.reverse();
        parts
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    /// The test or group for which the callback runs.
    pub subject: Arc<Lineage>,
    /// The node whose body or hook it is.
    pub owner: Arc<Lineage>,
    pub phase: Phase,
    /// Whether it runs only to set the state up for the nodes below.
    pub is_replay: bool,
    /// Whether the subject's body has returned.
    pub passed: bool,
    /// Why the subject has failed so far.
    pub error: Option<String>,
}

impl Scene {
    pub fn body(node: &Arc<Lineage>) -> Self {
        let (subject, owner) = (Arc::clone(node), Arc::clone(node));
        Self { subject, owner, phase: Phase::Body, is_replay: false, passed: false, error: None }
    }

    pub fn replay(node: &Arc<Lineage>) -> Self {
        Self { is_replay: true, ..Self::body(node) }
    }

    pub fn caller(&self) -> Caller {
        Caller { kind: self.owner.kind, name: self.owner.name.clone(), index: self.owner.index(), phase: self.phase }
    }
}

/// That of the top-level code.
impl Default for Scene {
    fn default() -> Self {
        Self::replay(&Lineage::root())
    }
}
