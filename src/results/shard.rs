//! A run's share of a project's specs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::cache::digest;
use crate::coverage::Thresholds;

/// One of several equal shares of a project's specs, written `2/3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Share {
    number: usize,
    count: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("a shard is written I/N, where I is from 1 to N, as in 2/3")]
pub struct ShareError;

impl Share {
    /// From 1.
    pub fn number(self) -> usize {
        self.number
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// Specs are dealt out like cards, which needs nothing that could differ between machines.
    pub fn take_from<T>(self, all: Vec<T>) -> Vec<T> {
        all.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }

    /// Puts together again what was dealt out, from all the shares in their order.
    pub fn gather<T>(shares: Vec<Vec<T>>) -> Vec<T> {
        let mut all: Vec<_> = shares.into_iter().flat_map(|share| share.into_iter().enumerate()).collect();
        all.sort_by_key(|(round, _)| *round);
        all.into_iter().map(|(_, item)| item).collect()
    }
}

impl FromStr for Share {
    type Err = ShareError;

    fn from_str(text: &str) -> Result<Self, ShareError> {
        let (number, count) = text.split_once('/').ok_or(ShareError)?;
        let (number, count) = number.parse().ok().zip(count.parse().ok()).ok_or(ShareError)?;
        (1..=count).contains(&number).then_some(Self { number, count }).ok_or(ShareError)
    }
}

impl TryFrom<String> for Share {
    type Error = ShareError;

    fn try_from(text: String) -> Result<Self, ShareError> {
        text.parse()
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Share> for String {
    fn from(share: Share) -> Self {
        share.to_string()
    }
}

/// What a run of one share knows of the whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard {
    pub share: Share,
    /// A digest of the paths of all the shares' specs.
    pub specs: String,
    /// Whether the whole passes when no test runs.
    pub may_be_empty: bool,
    /// The coverage that the whole must reach, if it is measured.
    pub thresholds: Option<Thresholds>,
}

impl Shard {
    pub fn of(share: Share, specs: &[String], may_be_empty: bool, thresholds: Option<Thresholds>) -> Self {
        Self { share, specs: digest(&specs).to_string(), may_be_empty, thresholds }
    }

    pub fn was_taken_from(&self, specs: &[String]) -> bool {
        self.specs == digest(&specs).to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn shares_are_even_and_gather_to_the_whole(length in 0..60usize, count in 1..12usize) {
            let all: Vec<_> = (0..length).collect();
            let shares: Vec<_> = (1..=count).map(|number| Share { number, count }.take_from(all.clone())).collect();
            prop_assert!(shares.iter().all(|share| share.len().abs_diff(length / count) <= 1));
            prop_assert_eq!(Share::gather(shares), all);
        }
    }

    #[test]
    fn only_a_share_that_exists_is_read() {
        assert_eq!("2/3".parse::<Share>().unwrap().to_string(), "2/3");
        for text in ["0/3", "4/3", "1/0", "1", "1/2/3", "-1/2", "a/b", ""] {
            assert!(text.parse::<Share>().is_err(), "{text}");
        }
    }
}
