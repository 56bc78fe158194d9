//! Numbers snapshots as a run in the order of declaration would, since their keys depend on it.

use super::Slot;
use crate::results::{HookKind, Node, Phase, RecordedSnapshot};

/// A snapshot that is not yet in the tree.
pub struct Recorded {
    pub snapshot: RecordedSnapshot,
    /// The node whose body or hook recorded it.
    pub owner: Slot,
    /// The node for which that ran.
    pub subject: Slot,
}

impl Recorded {
    /// Slots sort in the order in which their nodes begin. What cleans up comes after everything below its subject.
    fn moment(&self) -> Slot {
        let cleans_up = matches!(self.snapshot.phase, Phase::Hook(HookKind::AfterEach | HookKind::AfterAll));
        self.subject.iter().copied().chain(cleans_up.then_some(usize::MAX)).collect()
    }
}

/// Gives each snapshot to its owner.
pub fn place(mut recorded: Vec<Recorded>, root: &mut Node) {
    let mut begun = Vec::new();
    if recorded.iter().any(|one| one.snapshot.phase != Phase::Body) {
        find_begun(root, &Slot::new(), &mut begun);
    }
    recorded.sort_by_cached_key(Recorded::moment);
    for (order, one) in (0..).zip(recorded) {
        let moment = one.moment();
        let nodes_begun = match one.snapshot.phase {
            Phase::Body => None,
            Phase::Hook(HookKind::BeforeEach) => Some(begun.partition_point(|slot| *slot < moment)),
            Phase::Hook(_) => Some(begun.partition_point(|slot| *slot <= moment)),
        };
        root.descendant(&one.owner).snapshots.push(RecordedSnapshot { order, nodes_begun, ..one.snapshot });
    }
}

fn find_begun(parent: &Node, slot: &Slot, begun: &mut Vec<Slot>) {
    for (position, child) in parent.children.iter().enumerate().filter(|(_, child)| child.ran()) {
        let slot = [slot.as_slice(), &[position]].concat();
        begun.push(slot.clone());
        find_begun(child, &slot, begun);
    }
}
