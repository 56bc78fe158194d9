//! Finds the `.only` of the globals before any test runs. Only running a group's body shows what is in it.

use std::collections::HashMap;
use std::sync::Arc;

use super::body::Body;
use super::{MAX_DEPTH, Open, Program};
use crate::host::{Declared, Lineage, Observed, Scene};
use crate::results::{Cause, Failure, FileError, HookKind, Kind, Mode, Phase, Stack};

/// A group with a focus somewhere below it.
#[derive(Debug)]
pub struct Focus {
    /// Its children that are such groups. Their places could differ in the real run, where hooks have run.
    groups: HashMap<(String, Option<u32>), Focus>,
    /// Where the first focus was made.
    pub made_at: Stack,
}

impl Focus {
    /// Runs the top-level code and the group bodies of an instance that is good for nothing else afterwards.
    /// Hooks may do much, so they run only if a body fails without them.
    pub fn find(mut program: Box<dyn Program + '_>, open: Open<'_>) -> Result<Option<Self>, FileError> {
        let mut search = Search { program: &mut *program, runs_hooks: false, has_failed: false };
        let found = search.file();
        if !search.has_failed {
            return Ok(found);
        }
        drop(program);
        Ok(Search { program: &mut *open()?, runs_hooks: true, has_failed: false }.file())
    }

    pub fn below(&self, child: &Declared) -> Option<&Self> {
        self.groups.get(&key(child))
    }
}

struct Search<'a> {
    program: &'a mut dyn Program,
    runs_hooks: bool,
    /// Whether a group's body has failed.
    has_failed: bool,
}

impl Search<'_> {
    fn file(&mut self) -> Option<Focus> {
        self.program.set_repeating(true);
        let observed = self.program.start();
        self.group(observed, &Lineage::root())
    }

    fn group(&mut self, observed: Observed, group: &Arc<Lineage>) -> Option<Focus> {
        let mut body = Body::default();
        body.add(observed.declarations);
        for hook in body.hooks(HookKind::BeforeAll).filter(|_| self.runs_hooks) {
            self.program.call(hook, Scene { phase: Phase::Hook(HookKind::BeforeAll), ..Scene::replay(group) });
        }
        let (mut groups, mut made_at) = (HashMap::new(), None);
        for (ordinal, child) in body.children.iter().map(|child| &child.declared).enumerate() {
            made_at = made_at.or_else(|| child.focus.clone());
            let is_open = child.kind == Kind::Group && child.traits.mode != Mode::Skip;
            let Some(callback) = child.body.filter(|_| is_open && group.depth() < MAX_DEPTH) else {
                continue;
            };
            let lineage = group.child(child.kind, &child.name, ordinal);
            let observed = self.program.call(callback, Scene::replay(&lineage));
            self.has_failed |= observed.failure.is_some();
            if let Some(focus) = self.group(observed, &lineage) {
                made_at.get_or_insert_with(|| focus.made_at.clone());
                groups.insert(key(child), focus);
            }
        }
        Some(Focus { groups, made_at: made_at? })
    }
}

fn key(group: &Declared) -> (String, Option<u32>) {
    (group.name.clone(), group.body.map(|body| body.function))
}

/// Whether a focus leaves out a child of `body`. `focus` is what was found below the owner of that body.
pub fn leaves_out(focus: Option<&Focus>, body: &Body, child: &Declared) -> bool {
    (focus.is_some() || body.has_focus) && child.focus.is_none() && focus.is_none_or(|it| it.below(child).is_none())
}

pub fn refusal(made_at: Stack) -> Failure {
    let reason = "`.only` is not allowed when CI is set, since it hides other tests. Remove it, or pass --allow-only";
    Failure { stack: made_at, ..Cause::Check(reason.to_owned()).into() }
}
