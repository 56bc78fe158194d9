//! A file's nodes in one list, parents first.

use crate::results::{Family, Node, RecordedSnapshot, Skip, Status};

pub type NodeId = usize;

/// A snapshot with the node that recorded it.
pub type Recorded<'a> = (NodeId, &'a RecordedSnapshot);

pub struct Tree<'a> {
    pub nodes: Vec<&'a Node>,
    /// Each node's parent. The root is its own.
    pub parents: Vec<NodeId>,
}

impl<'a> Tree<'a> {
    pub const ROOT: NodeId = 0;

    pub fn new(root: &'a Node) -> Self {
        let mut tree = Self { nodes: Vec::new(), parents: Vec::new() };
        let mut pending = vec![(Self::ROOT, root)];
        while let Some((parent, node)) = pending.pop() {
            pending.extend(node.children.iter().rev().map(|child| (tree.nodes.len(), child)));
            tree.nodes.push(node);
            tree.parents.push(parent);
        }
        tree
    }

    /// In the order of recording.
    pub fn recorded(&self, family: Family) -> Vec<Recorded<'a>> {
        let all = self.nodes.iter().enumerate().flat_map(|(id, node)| node.snapshots.iter().map(move |one| (id, one)));
        let mut recorded: Vec<_> = all.filter(|(_, snapshot)| snapshot.family == family).collect();
        recorded.sort_by_key(|(_, snapshot)| snapshot.order);
        recorded
    }

    pub fn passed(&self, id: NodeId) -> bool {
        self.nodes[id].status == Status::Passed
    }

    /// Whether a node may have recorded less in this run than it does in a whole, passing one.
    pub fn cut_short(&self, id: NodeId) -> bool {
        !matches!(self.nodes[id].status, Status::Passed | Status::Todo | Status::Skipped(Skip::Asked))
    }
}

/// Visits the nodes with the ids that they have in a [`Tree`].
pub fn for_each_mut(root: &mut Node, mut visit: impl FnMut(NodeId, &mut Node)) {
    let mut pending = vec![root];
    for id in 0.. {
        let Some(node) = pending.pop() else { break };
        visit(id, node);
        pending.extend(node.children.iter_mut().rev());
    }
}
