//! The tree as the planner sees it, and what each node inherits from its ancestors.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;

use crate::results::{Hint, Traits};

/// Nodes are numbered as they are added.
pub type NodeId = usize;

pub const ROOT: NodeId = 0;

const IN_BAND: u32 = 1;
const BAIL: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A test that is to run.
    Target,
    /// A suite, or a test that is skipped, todo or hidden. To depend on it is to miss a prerequisite.
    Idle,
    /// A test that the user left out of this run. Its dependents do not wait for it.
    Waived,
}

/// Sorts nodes in the planner's order: by id, and then by their place in the tree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    order: u32,
    index: Arc<[u32]>,
    pub node: NodeId,
}

struct Entry {
    parent: Option<NodeId>,
    role: Role,
    traits: Traits,
    rank: Rank,
    children: u32,
    /// The highest id up to its latest child. A child without an id of its own is ordered as if it had this one.
    last_order: u32,
}

pub struct Outline {
    entries: Vec<Entry>,
    by_parent_and_id: HashMap<(NodeId, u32), NodeId>,
}

impl Default for Outline {
    fn default() -> Self {
        let rank = Rank { order: 0, index: Arc::new([]), node: ROOT };
        let root =
            Entry { parent: None, role: Role::Idle, traits: Traits::default(), rank, children: 0, last_order: 0 };
        Self { entries: vec![root], by_parent_and_id: HashMap::new() }
    }
}

impl Outline {
    /// Adds the next child of `parent`.
    pub fn add(&mut self, parent: NodeId, role: Role, traits: Traits) -> NodeId {
        let node = self.entries.len();
        let above = &mut self.entries[parent];
        let index = above.rank.index.iter().copied().chain([above.children]).collect();
        let order = above.last_order.max(traits.id);
        (above.children, above.last_order) = (above.children + 1, order);
        self.by_parent_and_id.insert((parent, traits.id), node);
        let rank = Rank { order, index, node };
        self.entries.push(Entry { parent: Some(parent), role, traits, rank, children: 0, last_order: order });
        node
    }

    pub fn node_count(&self) -> usize {
        self.entries.len()
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.entries[node].parent
    }

    pub fn role(&self, node: NodeId) -> Role {
        self.entries[node].role
    }

    pub fn traits(&self, node: NodeId) -> &Traits {
        &self.entries[node].traits
    }

    /// A change reaches the targets that have not been planned yet, which are those added since the latest stage.
    pub fn traits_mut(&mut self, node: NodeId) -> &mut Traits {
        &mut self.entries[node].traits
    }

    /// The ordinals of the children that lead from the root to it.
    pub fn node_index(&self, node: NodeId) -> &[u32] {
        &self.entries[node].rank.index
    }

    pub(super) fn rank(&self, node: NodeId) -> &Rank {
        &self.entries[node].rank
    }

    /// The node itself, and then its ancestors up to the root.
    pub fn upwards(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |node| self.parent(*node))
    }

    /// Looks for an id among a node's siblings, and then among those of each ancestor.
    pub fn find(&self, from: NodeId, id: u32) -> Option<NodeId> {
        self.upwards(from).skip(1).find_map(|parent| self.by_parent_and_id.get(&(parent, id)).copied())
    }

    /// Names a node uniquely, as in `id:5/id:13`. A node without an id goes by its index.
    pub fn key(&self, node: NodeId) -> String {
        let part = |node| match self.traits(node).id {
            0 => format!("path:{}", self.node_index(node).iter().map(u32::to_string).collect::<Vec<_>>().join(".")),
            id => format!("id:{id}"),
        };
        let mut parts: Vec<_> = self.upwards(node).take_while(|node| *node != ROOT).map(part).collect();
        parts.reverse();
        parts.join("/")
    }

    /// The outermost sequential node around it, whose chain holds those of all inner ones.
    pub(super) fn chain(&self, node: NodeId) -> Option<NodeId> {
        self.upwards(node).filter(|node| self.traits(*node).sequential).last()
    }

    /// The parent of a sequential test, among whose sequential children it takes its turn.
    pub(super) fn turns(&self, node: NodeId) -> Option<NodeId> {
        self.parent(node).filter(|_| self.traits(node).sequential)
    }

    pub(super) fn bail_scope(&self, node: NodeId) -> Option<NodeId> {
        self.hinted(node, Hint::FailurePolicy).filter(|scope| self.traits(*scope).failure_policy == BAIL)
    }

    pub(super) fn is_in_band(&self, node: NodeId) -> bool {
        self.hinted(node, Hint::RunnerMode).is_some()
    }

    pub(super) fn ignored_hints(&self, node: NodeId) -> impl Iterator<Item = (Hint, u32)> {
        let hints = Hint::ALL.map(|hint| (hint, self.traits(node).hint(hint)));
        hints.into_iter().filter(|(hint, value)| *value > highest(*hint))
    }

    /// The nearest node that gives the hint a known value.
    fn hinted(&self, node: NodeId, hint: Hint) -> Option<NodeId> {
        self.upwards(node).find(|node| (1..=highest(hint)).contains(&self.traits(*node).hint(hint)))
    }
}

fn highest(hint: Hint) -> u32 {
    match hint {
        Hint::RunnerMode => IN_BAND,
        Hint::FailurePolicy => BAIL,
    }
}
