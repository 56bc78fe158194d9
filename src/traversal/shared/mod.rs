//! Tests that are declared through the globals. They share their file's instance, and are found while they run:
//! a group's body runs only when its turn comes.

mod board;
mod timeline;
mod turns;
mod visit;

use std::time::Duration;

use self::board::{Board, Key, Role};
use self::timeline::Recorded;
use self::visit::Traversal;
use super::body::Body;
use super::focus::Focus;
use super::{Context, Program};
use crate::results::{Node, Stack};

/// How long a file runs under `--isolate` before another instance joins it.
const PATIENCE: Duration = Duration::from_millis(50);

/// The positions among the results that lead from the root to a node.
pub type Slot = Vec<usize>;

/// A node of a library, which the traversal with fresh state is to run.
pub struct Handover {
    /// The ordinals of the declarations that lead to it.
    pub index: Vec<u32>,
    /// Where its stand-in is.
    pub slot: Slot,
}

pub struct Outcome {
    pub root: Node,
    pub handovers: Vec<Handover>,
    /// What the top-level code declared, if nothing has run since.
    pub untouched: Option<Body>,
    /// Where the first focus that came up was made.
    pub focus: Option<Stack>,
}

/// What a traversal gathers beside the tree.
#[derive(Default)]
struct Findings {
    snapshots: Vec<Recorded>,
    handovers: Vec<Handover>,
    focus: Option<Stack>,
    /// The tests that other instances have taken.
    elsewhere: Vec<Key>,
}

/// Runs the top-level code and then every test of the globals.
pub(super) fn run(program: &mut dyn Program, context: Context<'_>, focus: Option<&Focus>) -> Outcome {
    let board = Board::default();
    let traverse = |program: &mut dyn Program, role| Traversal::new(program, &context, focus, role).run();
    let (mut root, body, mut findings) = if context.options.isolate && context.width().get() > 1 {
        let help = || _ = (context.open)().map(|mut program| traverse(&mut *program, Role::Helper(&board)));
        context.options.cores.with_helpers(PATIENCE, &|| !board.is_closed(), &help, || {
            let traversed = traverse(program, Role::Owner(&board));
            board.close();
            traversed
        })
    } else {
        traverse(program, Role::Alone)
    };
    for key in &findings.elsewhere {
        let (test, more) = board.collect(key).expect("a helper delivers what it takes");
        *root.descendant(&key.0) = test;
        findings.snapshots.extend(more.snapshots);
        findings.handovers.extend(more.handovers);
        findings.focus = findings.focus.or(more.focus);
    }

    let Findings { snapshots, mut handovers, focus, .. } = findings;
    timeline::place(snapshots, &mut root);
    handovers.sort_by(|left, right| left.slot.cmp(&right.slot));
    let is_untouched = !body.children.is_empty() && body.children.iter().all(|child| child.declared.is_isolated());
    Outcome { root, handovers, untouched: is_untouched.then_some(body), focus }
}
