//! The ways from the root of a value to the parts in it.

use crate::value::{PartId, Value};

const KEY_WIDTH: usize = 60;
/// A step that repeats more often than this is written once, with its count.
const MAX_REPEATS: usize = 3;
/// The steps that are kept at each end of a long path.
const END_STEPS: usize = 12;

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Index(usize),
    Member(&'a Value, PartId),
    Key(&'a Value, PartId),
}

/// The last step of a path.
#[derive(Clone, Copy)]
pub struct Place(Option<usize>);

impl Place {
    pub const ROOT: Self = Self(None);
}

/// Paths that share their starts, so that a step costs the same at any depth.
#[derive(Default)]
pub struct Paths<'a>(Vec<(Place, Step<'a>)>);

impl<'a> Paths<'a> {
    pub fn below(&mut self, parent: Place, step: Step<'a>) -> Place {
        self.0.push((parent, step));
        Place(Some(self.0.len() - 1))
    }

    pub fn text(&self, mut place: Place) -> String {
        let mut steps = Vec::new();
        while let Place(Some(index)) = place {
            let (parent, step) = self.0[index];
            steps.push(match step {
                Step::Index(index) => format!("[{index}]"),
                Step::Member(value, key) => format!(".{}", value.member_name(key)),
                Step::Key(value, key) => format!(".get({})", value.brief(key, KEY_WIDTH)),
            });
            place = parent;
        }
        let fold = |run: &[String]| match run {
            [step, ..] if run.len() > MAX_REPEATS => format!("({step} × {})", run.len()),
            _ => run.concat(),
        };
        let mut runs: Vec<_> = steps.chunk_by(String::eq).rev().map(fold).collect();
        if runs.len() > 2 * END_STEPS {
            runs.splice(END_STEPS..runs.len() - END_STEPS, [format!(" … {} steps in all … ", steps.len())]);
        }
        runs.concat()
    }
}
