//! The arguments of one call of an import. The guest chooses them, so none is trusted.

use super::{Import, Parameter};
use crate::host::Callback;
use crate::host::output::CALL_LIMIT;
use crate::module::CodePosition;
use crate::results::Cause;
use crate::value;

/// The longest string, in bytes, that the guest may pass.
const MAX_TEXT_BYTES: usize = 128 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Number(f64),
    Text(Box<[u16]>),
}

impl Argument {
    /// Reads the strings among `numbers` out of the guest's memory. A null one stays the number 0.
    pub fn decode(import: &Import, numbers: &[f64], memory: &[u8]) -> Result<Vec<Self>, Cause> {
        let decode = |(position, &number): (usize, &f64)| {
            let is_text = match import.parameters.get(position) {
                Some(Parameter::Text) => true,
                Some(&Parameter::TextWhen { index, value }) => numbers.get(index) == Some(&value.into()),
                Some(Parameter::Number) | None => false,
            };
            if !is_text || number == 0.0 {
                return Ok(Self::Number(number));
            }
            let bytes = string_bytes(memory, number as i64 as u32 as usize);
            bytes.map(Self::text).ok_or_else(|| import.bad_text())
        };
        numbers.iter().enumerate().map(decode).collect()
    }

    /// From little-endian UTF-16.
    pub fn text(bytes: &[u8]) -> Self {
        Self::Text(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect())
    }
}

impl Import {
    pub fn bad_text(&self) -> Cause {
        let (name, limit) = (&self.name, MAX_TEXT_BYTES >> 20);
        Cause::Misuse(format!("`{name}` was given a string that is outside memory or longer than {limit} MiB"))
    }
}

/// A string's length in bytes stands just before it.
fn string_bytes(memory: &[u8], address: usize) -> Option<&[u8]> {
    let (before, after) = memory.split_at_checked(address)?;
    let length = u32::from_le_bytes(*before.last_chunk()?) as usize;
    after.get(..length).filter(|_| length <= MAX_TEXT_BYTES)
}

/// An argument that is absent or of another kind reads as zero or null.
#[derive(Debug, Default)]
pub struct Call {
    pub arguments: Vec<Argument>,
    /// The guest's stack, for an import that wants it.
    pub positions: Vec<CodePosition>,
}

impl Call {
    pub fn number(&self, index: usize) -> f64 {
        match self.arguments.get(index) {
            Some(Argument::Number(number)) => *number,
            _ => 0.0,
        }
    }

    pub fn signed(&self, index: usize) -> i32 {
        self.unsigned(index).cast_signed()
    }

    pub fn unsigned(&self, index: usize) -> u32 {
        self.number(index) as i64 as u32
    }

    pub fn flag(&self, index: usize) -> bool {
        self.unsigned(index) != 0
    }

    pub fn callback(&self, index: usize) -> Callback {
        Callback { function: self.unsigned(index), context: None }
    }

    /// The context is the next argument.
    pub fn callback_with_context(&self, index: usize) -> Callback {
        Callback { context: Some(self.unsigned(index + 1)), ..self.callback(index) }
    }

    pub fn units(&self, index: usize) -> Option<&[u16]> {
        match self.arguments.get(index)? {
            Argument::Text(units) => Some(units),
            Argument::Number(_) => None,
        }
    }

    pub fn optional_text(&self, index: usize) -> Option<String> {
        self.units(index).map(value::decode)
    }

    pub fn text(&self, index: usize) -> String {
        self.optional_text(index).unwrap_or_default()
    }

    /// A text to print, without the end for which no output could have room.
    pub fn printed(&self, index: usize) -> String {
        let units = self.units(index).unwrap_or_default();
        value::decode(units.get(..=CALL_LIMIT).unwrap_or(units))
    }

    /// A message, where an empty one is none.
    pub fn message(&self, index: usize) -> Option<String> {
        self.optional_text(index).filter(|message| !message.is_empty())
    }
}
