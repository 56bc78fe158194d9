//! Finds the places at which two values differ.

mod path;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use self::path::{Paths, Place, Step};
use super::digest::{Digest, Surface, digests};
use super::{ListKind, PartId, RecordKind, Shape, Value, text};

const MAX_DIFFERENCES: usize = 10;
/// Two cycles of different lengths can be paired in quadratically many ways.
const MAX_PAIRS_PER_PART: usize = 4;

/// The first few differences between two values.
#[derive(Debug, Default)]
pub struct Diff {
    pub differences: Vec<Difference>,
    /// Whether there are further ones.
    pub more: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    /// The way from the root, such as `[430].weight`. The root's is empty.
    pub path: String,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Two leaves that differ, or two parts of different kinds.
    Replaced {
        actual: PartId,
        expected: PartId,
    },
    /// Two objects of different classes.
    Class {
        actual: PartId,
        expected: PartId,
    },
    Length {
        actual: usize,
        expected: usize,
    },
    /// A part of the expected value alone.
    Missing(PartId),
    /// A part of the actual value alone.
    Unexpected(PartId),
}

/// Takes time linear in the number of parts. Sets and maps have no order, NaN equals NaN, and -0 is not 0.
pub fn diff(actual: &Value, expected: &Value) -> Diff {
    let mut search = Search {
        actual,
        expected,
        actual_digests: digests(actual),
        expected_digests: digests(expected),
        paths: Paths::default(),
        found: Vec::new(),
    };
    let max_pairs = (actual.parts().len() + expected.parts().len()) * MAX_PAIRS_PER_PART;
    let mut entered = HashSet::new();
    let mut diff = Diff::default();
    let mut pending = vec![(Place::ROOT, Finding::Pair(Value::ROOT, Value::ROOT))];
    while let Some((place, finding)) = pending.pop() {
        match finding {
            Finding::Pair(actual, expected) => {
                if entered.len() < max_pairs && entered.insert((actual, expected)) {
                    search.enter(place, actual, expected);
                    pending.extend(search.found.drain(..).rev());
                }
            }
            Finding::Change(_) if diff.differences.len() == MAX_DIFFERENCES => return Diff { more: true, ..diff },
            Finding::Change(change) => diff.differences.push(Difference { path: search.paths.text(place), change }),
        }
    }
    diff
}

enum Finding {
    /// Two parts that have yet to be compared.
    Pair(PartId, PartId),
    Change(Change),
}

type Entry = (PartId, PartId);

struct Search<'a> {
    actual: &'a Value,
    expected: &'a Value,
    actual_digests: Vec<Digest>,
    expected_digests: Vec<Digest>,
    paths: Paths<'a>,
    /// What the pair that was entered last gave, in the order of reading.
    found: Vec<(Place, Finding)>,
}

impl<'a> Search<'a> {
    fn enter(&mut self, place: Place, actual: PartId, expected: PartId) {
        let (left, right) = (self.actual.part(actual), self.expected.part(expected));
        let alike = Surface::of(left) == Surface::of(right);
        match (&left.shape, &right.shape) {
            (Shape::Record(RecordKind::Class, left), Shape::Record(RecordKind::Class, right)) => {
                let names = left.iter().map(|&(key, _)| self.actual_hash(key));
                if alike && names.eq(right.iter().map(|&(key, _)| self.expected_hash(key))) {
                    for (&(key, left), &(_, right)) in left.iter().zip(right) {
                        self.pair(place, Step::Member(self.actual, key), left, right);
                    }
                } else {
                    self.change(place, Change::Class { actual, expected });
                }
            }
            _ if !alike => self.change(place, Change::Replaced { actual, expected }),
            (Shape::List(ListKind::Set, left), Shape::List(_, right)) => self.sets(place, left, right),
            (Shape::List(_, left), Shape::List(_, right)) => self.sequences(place, left, right),
            (Shape::Record(_, left), Shape::Record(_, right)) => self.maps(place, left, right),
            _ => {}
        }
    }

    fn sequences(&mut self, place: Place, mut actual: &[PartId], mut expected: &[PartId]) {
        if actual.len() != expected.len() {
            self.change(place, Change::Length { actual: actual.len(), expected: expected.len() });
            // Without the common end, one inserted item would make all that follow it differ.
            let same_end = text::common_start(
                actual.iter().rev().map(|&item| self.actual_hash(item)),
                expected.iter().rev().map(|&item| self.expected_hash(item)),
            );
            let same_start = text::common_start(
                actual.iter().map(|&item| self.actual_hash(item)),
                expected.iter().map(|&item| self.expected_hash(item)),
            );
            let same_end = same_end.min(actual.len().min(expected.len()) - same_start);
            actual = &actual[..actual.len() - same_end];
            expected = &expected[..expected.len() - same_end];
        }
        for (index, (&left, &right)) in actual.iter().zip(expected).enumerate() {
            self.pair(place, Step::Index(index), left, right);
        }
        let unexpected = actual.iter().copied().map(Change::Unexpected).enumerate().skip(expected.len());
        let missing = expected.iter().copied().map(Change::Missing).enumerate().skip(actual.len());
        for (index, change) in unexpected.chain(missing) {
            self.change_below(place, Step::Index(index), change);
        }
    }

    fn sets(&mut self, place: Place, actual: &[PartId], expected: &[PartId]) {
        let entries = |members: &[PartId]| members.iter().map(|&member| (member, member)).collect::<Vec<_>>();
        let (mut actual, mut expected) = (entries(actual), entries(expected));
        self.take_pairs(&mut actual, &mut expected, |key, _| (key, 0));
        let missing = expected.iter().map(|&(member, _)| Change::Missing(member));
        for change in missing.chain(actual.iter().map(|&(member, _)| Change::Unexpected(member))) {
            self.change(place, change);
        }
    }

    fn maps(&mut self, place: Place, actual: &[Entry], expected: &[Entry]) {
        let (mut actual, mut expected) = (actual.to_vec(), expected.to_vec());
        // Keys that are objects may look alike, so whole entries are paired first.
        let mut pairs = self.take_pairs(&mut actual, &mut expected, |key, value| (key, value));
        pairs.extend(self.take_pairs(&mut actual, &mut expected, |key, _| (key, 0)));
        for ((key, left), (_, right)) in pairs {
            self.pair(place, Step::Key(self.actual, key), left, right);
        }
        for (key, value) in expected {
            self.change_below(place, Step::Key(self.expected, key), Change::Missing(value));
        }
        for (key, value) in actual {
            self.change_below(place, Step::Key(self.actual, key), Change::Unexpected(value));
        }
    }

    /// Takes from both sides the entries that agree in what `compared` picks from their two hashes.
    fn take_pairs(
        &self,
        actual: &mut Vec<Entry>,
        expected: &mut Vec<Entry>,
        compared: fn(u64, u64) -> (u64, u64),
    ) -> Vec<(Entry, Entry)> {
        let mut waiting = HashMap::<_, Vec<Entry>>::new();
        for &(key, value) in expected.iter().rev() {
            waiting.entry(compared(self.expected_hash(key), self.expected_hash(value))).or_default().push((key, value));
        }
        let mut pairs = Vec::new();
        actual.retain(|&(key, value)| {
            let partner = waiting.get_mut(&compared(self.actual_hash(key), self.actual_hash(value))).and_then(Vec::pop);
            pairs.extend(partner.map(|partner| ((key, value), partner)));
            partner.is_none()
        });
        *expected = waiting.into_values().flatten().collect();
        expected.sort_unstable();
        pairs
    }

    fn pair(&mut self, parent: Place, step: Step<'a>, actual: PartId, expected: PartId) {
        let digest = self.actual_digests[actual as usize];
        if !digest.complete || digest != self.expected_digests[expected as usize] {
            self.found.push((self.paths.below(parent, step), Finding::Pair(actual, expected)));
        }
    }

    fn change(&mut self, place: Place, change: Change) {
        self.found.push((place, Finding::Change(change)));
    }

    fn change_below(&mut self, parent: Place, step: Step<'a>, change: Change) {
        let place = self.paths.below(parent, step);
        self.change(place, change);
    }

    fn actual_hash(&self, id: PartId) -> u64 {
        self.actual_digests[id as usize].hash
    }

    fn expected_hash(&self, id: PartId) -> u64 {
        self.expected_digests[id as usize].hash
    }
}
