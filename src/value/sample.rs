//! Values built by hand, for tests.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use super::{ListKind, Part, PartId, RecordKind, Shape, Type, Value};

/// The same cases in every run, and no files left behind.
pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub enum Sample {
    Leaf(Type, Shape),
    List(Type, ListKind, Vec<Sample>),
    Record(Type, RecordKind, Vec<(Sample, Sample)>),
    /// Another part of the same value. Parts are numbered parents first.
    Part(PartId),
}

impl Sample {
    pub fn value(self) -> Value {
        let mut parts = Vec::new();
        self.add_to(&mut parts);
        Value::new(parts)
    }

    fn add_to(self, parts: &mut Vec<Part>) -> PartId {
        let id = parts.len();
        let ty = match &self {
            Self::Part(id) => return *id,
            Self::Leaf(ty, _) | Self::List(ty, ..) | Self::Record(ty, ..) => Arc::new(ty.clone()),
        };
        parts.push(Part { ty, address: 0, shape: Shape::Null });
        parts[id].shape = match self {
            Self::Leaf(_, shape) => shape,
            Self::List(_, kind, items) => Shape::List(kind, items.into_iter().map(|item| item.add_to(parts)).collect()),
            Self::Record(_, kind, entries) => Shape::Record(
                kind,
                entries.into_iter().map(|(key, value)| (key.add_to(parts), value.add_to(parts))).collect(),
            ),
            Self::Part(_) => unreachable!(),
        };
        id as PartId
    }
}

fn ty(name: &str, width: u32) -> Type {
    Type { name: name.to_owned(), width, ..Type::default() }
}

fn utf16(text: &str) -> Shape {
    Shape::String(text.encode_utf16().collect())
}

pub fn int(number: i64) -> Sample {
    Sample::Leaf(ty("i32", 4), Shape::Signed(number))
}

pub fn byte(number: u8) -> Sample {
    Sample::Leaf(ty("u8", 1), Shape::Unsigned(number.into()))
}

pub fn float(number: f64) -> Sample {
    Sample::Leaf(ty("f64", 8), Shape::Float(number))
}

pub fn single(number: f32) -> Sample {
    Sample::Leaf(ty("f32", 4), Shape::Float(number.into()))
}

pub fn string(text: &str) -> Sample {
    Sample::Leaf(ty("String", 0), utf16(text))
}

pub fn units(units: &[u16]) -> Sample {
    Sample::Leaf(ty("String", 0), Shape::String(units.into()))
}

pub fn null(name: &str) -> Sample {
    Sample::Leaf(ty(name, 0), Shape::Null)
}

pub fn function(index: u32, name: &str) -> Sample {
    Sample::Leaf(ty("Function", 0), Shape::Function { index, name: name.into() })
}

pub fn list(kind: ListKind, name: &str, items: impl IntoIterator<Item = Sample>) -> Sample {
    Sample::List(ty(name, 0), kind, items.into_iter().collect())
}

pub fn array(items: impl IntoIterator<Item = Sample>) -> Sample {
    list(ListKind::Array, "Array", items)
}

pub fn set(members: impl IntoIterator<Item = Sample>) -> Sample {
    list(ListKind::Set, "Set", members)
}

pub fn map(entries: impl IntoIterator<Item = (Sample, Sample)>) -> Sample {
    Sample::Record(ty("Map", 0), RecordKind::Map, entries.into_iter().collect())
}

pub fn class<'a>(name: &str, fields: impl IntoIterator<Item = (&'a str, Sample)>) -> Sample {
    let fields = fields.into_iter().map(|(name, value)| (Sample::Leaf(ty("field", 0), utf16(name)), value));
    Sample::Record(ty(name, 0), RecordKind::Class, fields.collect())
}

/// `length` objects that each refer `links` times to the next, and then the number `end`.
pub fn chain(length: usize, links: usize, end: i64) -> Value {
    let part = |name, shape| Part { ty: Arc::new(ty(name, 0)), address: 0, shape };
    let key = length as PartId + 1;
    let link = |next| part("Link", Shape::Record(RecordKind::Class, vec![(key, next); links]));
    Value::new((1..key).map(link).chain([part("i32", Shape::Signed(end)), part("field", utf16("next"))]).collect())
}
