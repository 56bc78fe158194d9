//! The nodes that have been found so far, with their results. They have the planner's numbers.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use crate::host::{Declared, Lineage};
use crate::plan::{NodeId, ROOT};
use crate::results::Node;
use crate::traversal::body::Body;
use crate::traversal::filter::Matched;

pub struct Entry {
    pub parent: NodeId,
    pub lineage: Arc<Lineage>,
    /// The address of its body, which is the same in every instance.
    pub function: Option<u32>,
    /// Absent until its body has run.
    pub children: Option<Range<NodeId>>,
    pub inherited: Inherited,
    /// Without its children.
    pub node: Node,
}

/// What a node passes on to everything below it.
#[derive(Clone, Copy)]
pub struct Inherited {
    pub matched: Matched,
    /// Whether it is below a node of a library, or is one.
    pub is_fresh: bool,
    pub only: bool,
    pub negated: bool,
}

impl Entry {
    /// Names are left out, since they may hold the time or a random number.
    pub fn is_declared_by(&self, declared: &Declared) -> bool {
        self.node.kind == declared.kind && self.function == declared.body.map(|body| body.function)
    }
}

pub struct Tree(Vec<Entry>);

impl Tree {
    pub fn new(matched: Matched) -> Self {
        let inherited = Inherited { matched, is_fresh: false, only: false, negated: false };
        let (lineage, node) = (Lineage::root(), Node::empty_root());
        Self(vec![Entry { parent: ROOT, lineage, function: None, children: None, inherited, node }])
    }

    pub fn node_count(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, entry: Entry) {
        self.0.push(entry);
    }

    pub fn parent(&self, node: NodeId) -> NodeId {
        self[node].parent
    }

    pub fn children(&self, node: NodeId) -> Range<NodeId> {
        self[node].children.clone().unwrap_or_default()
    }

    pub fn at(&self, index: &[u32]) -> Option<NodeId> {
        index.iter().try_fold(ROOT, |node, ordinal| self.children(node).nth(*ordinal as usize))
    }

    /// Whether a run of the node's body declared the children that it is known to have, if any are.
    pub fn has_children_of(&self, node: NodeId, body: &Body) -> bool {
        self[node].children.clone().is_none_or(|known| {
            let is_same = |entry: &Entry, declared| entry.is_declared_by(declared) && entry.node.name == declared.name;
            known.len() == body.children.len()
                && known.zip(&body.children).all(|(known, child)| is_same(&self[known], &child.declared))
        })
    }

    /// Moves out the result of a node, with those below it.
    pub fn take(&mut self, id: NodeId) -> Node {
        let mut node = std::mem::replace(&mut self[id].node, Node::empty_root());
        node.children.extend(self.children(id).map(|child| self.take(child)));
        node
    }
}

impl Index<NodeId> for Tree {
    type Output = Entry;

    fn index(&self, node: NodeId) -> &Entry {
        &self.0[node]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Entry {
        &mut self.0[node]
    }
}
