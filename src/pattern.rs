//! The regular expressions with which users choose files and tests.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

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
