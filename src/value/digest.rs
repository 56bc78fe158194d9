//! A hash of every part's structure, so that a diff can skip and pair parts in constant time.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{ListKind, Part, PartId, RecordKind, Shape, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Digest {
    /// Equal for equal structures.
    pub hash: u64,
    /// Whether the hash covers everything below the part. It leaves out whatever leads to a cycle.
    pub complete: bool,
}

/// The digest of each part that the root reaches, by its id.
pub(super) fn digests(value: &Value) -> Vec<Digest> {
    // A part keeps this while it is being visited, which is how its descendants see a cycle.
    let mut digests = vec![Digest { hash: 0, complete: false }; value.parts().len()];
    let mut entered = vec![false; digests.len()];
    let mut pending = vec![(Value::ROOT, false)];
    while let Some((id, children_done)) = pending.pop() {
        let part = value.part(id);
        if children_done {
            digests[id as usize] = digest(part, &digests);
        } else if !std::mem::replace(&mut entered[id as usize], true) {
            pending.push((id, true));
            pending.extend(children(part).map(|child| (child, false)));
        }
    }
    digests
}

fn children(part: &Part) -> impl Iterator<Item = PartId> {
    let (items, entries): (&[_], &[_]) = match &part.shape {
        Shape::List(_, items) => (items, &[]),
        Shape::Record(_, entries) => (&[], entries),
        _ => (&[], &[]),
    };
    items.iter().copied().chain(entries.iter().flat_map(|&(key, value)| [key, value]))
}

fn digest(part: &Part, digests: &[Digest]) -> Digest {
    let of = |&child: &PartId| Some(digests[child as usize]).filter(|child| child.complete).map(|child| child.hash);
    let entry = |(key, value): &(PartId, PartId)| hash((of(key), of(value)));
    let contents = match &part.shape {
        Shape::List(ListKind::Set, items) => items.iter().map(|item| hash(of(item))).fold(0, u64::wrapping_add),
        Shape::List(_, items) => items.iter().fold(0, |before, item| hash((before, of(item)))),
        Shape::Record(_, entries) => entries.iter().map(entry).fold(0, u64::wrapping_add),
        _ => 0,
    };
    Digest { hash: hash((Surface::of(part), contents)), complete: children(part).all(|child| of(&child).is_some()) }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What a part is apart from its children. Parts with different surfaces differ as a whole.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Surface<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    /// The bits, or none for any NaN.
    Float(Option<u64>),
    String(&'a [u16]),
    Function(u32),
    Sequence,
    Set,
    Map,
    Class(u32),
    Unmanaged(&'a str),
}

impl<'a> Surface<'a> {
    pub fn of(part: &'a Part) -> Self {
        match &part.shape {
            Shape::Null | Shape::NullFunction => Self::Null,
            Shape::Bool(truth) => Self::Bool(*truth),
            Shape::Signed(number) => Self::Integer((*number).into()),
            Shape::Unsigned(number) => Self::Integer((*number).into()),
            Shape::Float(number) => Self::Float((!number.is_nan()).then(|| number.to_bits())),
            Shape::String(units) => Self::String(units),
            Shape::Function { index, .. } => Self::Function(*index),
            Shape::List(ListKind::Set, _) => Self::Set,
            Shape::List(..) => Self::Sequence,
            Shape::Record(RecordKind::Map, _) => Self::Map,
            Shape::Record(..) if part.ty.id == 0 => Self::Unmanaged(&part.ty.name),
            Shape::Record(..) => Self::Class(part.ty.id),
        }
    }
}
