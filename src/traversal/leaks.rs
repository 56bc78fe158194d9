//! Fails a test that leaves more live objects than it found.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Program;
use crate::results::{Cause, Node, Status};

/// How many objects of each class survive a collection.
pub type Census = BTreeMap<String, u64>;

/// The most classes that a failure names.
const MAX_NAMED: usize = 10;

/// What a test's body found. It is absent when leaks are not looked for, and as soon as there can be none.
#[derive(Default)]
pub struct LeakWatch(Option<Result<Census, Cause>>);

impl LeakWatch {
    pub fn before_body(program: &mut dyn Program, is_on: bool) -> Self {
        Self(is_on.then(|| program.census()))
    }

    /// The totals are compared here, because the fixtures that `afterEach` drops could hide a leak.
    pub fn after_body(&mut self, program: &mut dyn Program) {
        let total = |census: &Census| census.values().sum::<u64>();
        if let Some(Ok(found)) = &self.0 {
            match program.census() {
                Ok(left) if total(&left) > total(found) => {}
                Ok(_) => self.0 = None,
                Err(cause) => self.0 = Some(Err(cause)),
            }
        }
    }

    /// A test that has failed had no chance to clean up, so it is left alone.
    pub fn after_hooks(self, program: &mut dyn Program, test: &mut Node) {
        let Some(found) = self.0.filter(|_| test.status == Status::Passed) else { return };
        match found.and_then(|found| Ok(leak(&found, &program.census()?))) {
            Ok(None) => {}
            Ok(Some(cause)) | Err(cause) => test.fail(cause),
        }
    }
}

fn leak(found: &Census, left: &Census) -> Option<Cause> {
    let growth = left.iter().map(|(class, count)| (count.saturating_sub(*found.get(class).unwrap_or(&0)), class));
    let mut leaked: Vec<_> = growth.filter(|(count, _)| *count > 0).collect();
    leaked.sort_by_key(|(count, _)| Reverse(*count));
    let mut named: Vec<_> = leaked.iter().take(MAX_NAMED).map(|(count, class)| format!("{count} {class}")).collect();
    named.extend((leaked.len() > MAX_NAMED).then(|| "…".to_owned()));
    let objects = match leaked.iter().map(|(count, _)| count).sum() {
        0u64 => return None,
        1 => "1 object".to_owned(),
        total => format!("{total} objects"),
    };
    Some(Cause::Check(format!("it leaked {objects}: {}", named.join(", "))))
}
