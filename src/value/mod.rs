//! Guest values, copied out of the guest so that they can be printed and compared.

pub(crate) mod diff;
mod digest;
pub(crate) mod float_bits;
pub(crate) mod kind;
mod line;
mod page;
mod print;
#[cfg(test)]
pub(crate) mod sample;
pub(crate) mod text;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::page::{Printed, Token, TooLarge};
pub use self::print::{Profile, Spelling};

/// The position of a [`Part`] in its [`Value`].
pub type PartId = u32;

/// A guest value as a graph of parts. It may share parts, hold cycles and nest to any depth.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Value {
    parts: Arc<[Part]>,
}

/// A value as it is read from a file.
#[derive(Deserialize)]
struct Unchecked {
    parts: Vec<Part>,
}

impl TryFrom<Unchecked> for Value {
    type Error = &'static str;

    fn try_from(Unchecked { parts }: Unchecked) -> Result<Self, Self::Error> {
        let exists = |id: &PartId| (*id as usize) < parts.len();
        let is_whole = |part: &Part| match &part.shape {
            Shape::List(_, items) => items.iter().all(exists),
            Shape::Record(_, entries) => entries.iter().all(|(key, value)| exists(key) && exists(value)),
            _ => true,
        };
        let is_whole = exists(&Self::ROOT) && parts.iter().all(is_whole);
        is_whole.then(|| Self::new(parts)).ok_or("a value lacks one of its parts")
    }
}

impl Value {
    pub const ROOT: PartId = 0;

    /// `parts` starts with the root and holds every part that one of them refers to.
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts: parts.into() }
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.parts[id as usize]
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub ty: Arc<Type>,
    /// Where a reference lives in guest memory; 0 for anything else.
    pub address: u32,
    pub shape: Shape,
}

impl Part {
    /// Text that comes from no place in the guest.
    pub(crate) fn text(type_name: &str, text: &str) -> Self {
        let ty = Arc::new(Type { name: type_name.to_owned(), ..Type::default() });
        Self { ty, address: 0, shape: Shape::String(text.encode_utf16().collect()) }
    }
}

/// The static type of a part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    /// The compiler's name for it. A class member's key has `field` or `getter` here, or nothing if the class listed it.
    pub name: String,
    /// The name of an object's own class, where that extends or implements another type.
    pub class: Option<String>,
    /// The run-time id of a managed object's class.
    pub id: u32,
    /// The width of a number in bytes.
    pub width: u32,
    pub signed: bool,
    pub nullable: bool,
    pub managed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shape {
    Null,
    NullFunction,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(#[serde(with = "float_bits")] f64),
    /// UTF-16, because a guest string may hold lone surrogates.
    String(Box<[u16]>),
    Function {
        index: u32,
        name: Arc<str>,
    },
    List(ListKind, Vec<PartId>),
    /// Keys with their values.
    Record(RecordKind, Vec<(PartId, PartId)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ListKind {
    /// `Array`, `StaticArray`, or a class with an index operator and a length.
    Array,
    TypedArray,
    Buffer,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordKind {
    Class,
    Map,
}

/// Decodes guest text, writing a lone surrogate as its escape.
pub fn decode(units: &[u16]) -> String {
    let mut text = String::with_capacity(units.len());
    for unit in char::decode_utf16(units.iter().copied()) {
        match unit {
            Ok(character) => text.push(character),
            Err(lone) => text += &text::escape_unit(lone.unpaired_surrogate()),
        }
    }
    text
}
