//! Choosing tests by name.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::cache::digest;
use crate::pattern::Pattern;
use crate::results::Kind;

/// Stands for the names that lead to a node of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place([u8; blake3::OUT_LEN]);

impl Place {
    pub const ROOT: Self = Self([0; _]);

    pub fn below(self, name: &str) -> Self {
        Self(digest(&(self, name)).into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub test: Option<Pattern>,
    pub group: Option<Pattern>,
    /// If there are any, only the tests at these places run.
    pub places: BTreeSet<Place>,
}

/// Which of the filter's patterns a node or one of its ancestors has matched.
#[derive(Clone, Copy, Debug)]
pub struct Matched {
    test: bool,
    group: bool,
    /// Where it is, for as long as that is none of the filter's places.
    elsewhere: Option<Place>,
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.test.is_none() && self.group.is_none() && self.places.is_empty()
    }

    pub fn at_root(&self) -> Matched {
        let elsewhere = (!self.places.is_empty()).then_some(Place::ROOT);
        Matched { test: self.test.is_none(), group: self.group.is_none(), elsewhere }
    }

    /// A match holds for everything below the node that made it.
    pub fn below(&self, parent: Matched, kind: Kind, name: &str) -> Matched {
        let matches = |pattern: &Option<Pattern>| pattern.as_ref().is_some_and(|pattern| pattern.matches(name));
        Matched {
            test: parent.test || kind == Kind::Test && matches(&self.test),
            group: parent.group || kind == Kind::Group && matches(&self.group),
            elsewhere: parent.elsewhere.map(|it| it.below(name)).filter(|it| !self.places.contains(it)),
        }
    }
}

impl Matched {
    /// Every group's body runs, because only that shows what is in it.
    pub fn admits(self, kind: Kind) -> bool {
        kind == Kind::Group || self.test && self.group && self.elsewhere.is_none()
    }
}
