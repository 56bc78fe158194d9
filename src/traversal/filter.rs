//! Choosing tests by name.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::cache::digest;
use crate::results::Kind;

/// A JavaScript regular expression, which may match anywhere.
#[derive(Clone, Debug)]
pub struct Pattern(regress::Regex);

impl Pattern {
    pub fn matches(&self, text: &str) -> bool {
        self.0.find(text).is_some()
    }
}

impl FromStr for Pattern {
    type Err = regress::Error;

    fn from_str(source: &str) -> Result<Self, Self::Err> {
        regress::Regex::new(source).map(Self)
    }
}

/// From the way in which a config's `RegExp` is described to us.
impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a regular expression")]
        struct Described {
            source: String,
            flags: String,
        }
        let Described { source, flags } = Described::deserialize(deserializer)?;
        regress::Regex::with_flags(&source, flags.as_str()).map(Self).map_err(de::Error::custom)
    }
}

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
