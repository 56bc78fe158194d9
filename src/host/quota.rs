//! Bounds on what one instance may leave with the host until its file has been reported.

use crate::results::{Cause, Failure, Wanted};
use crate::value::{Part, Shape, Value};

/// More than this many of anything in one file are a runaway loop.
pub const MAX_COUNT: u32 = 1_000_000;
const MAX_BYTES: usize = 256 << 20;

pub const MAX_NAME_BYTES: usize = 64 << 10;
const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// Once a file's failures hold this much, each further message and value is kept only up to [`SMALL`].
const MAX_FAILURE_BYTES: usize = 64 << 20;
const SMALL: usize = 4 << 10;

/// How many things of one kind a file has made, and what they weigh.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    count: u32,
    bytes: usize,
}

impl Quota {
    /// Counts one more of `things`, and returns how many came before it.
    pub fn spend(&mut self, things: &str, bytes: usize) -> Result<u32, Cause> {
        let limit = if self.count == MAX_COUNT {
            MAX_COUNT.to_string()
        } else if self.bytes + bytes > MAX_BYTES {
            format!("{} MiB of", MAX_BYTES >> 20)
        } else {
            *self = Self { count: self.count + 1, bytes: self.bytes + bytes };
            return Ok(self.count - 1);
        };
        Err(Cause::Misuse(format!("a file may have at most {limit} {things}")))
    }
}

/// What the messages and values of a file's failures weigh.
#[derive(Default)]
pub struct Evidence {
    bytes: usize,
}

impl Evidence {
    /// Leaves out of `failure` what there is no room for. Its cause and its place always stay.
    pub fn admit(&mut self, mut failure: Failure) -> Failure {
        let is_full = self.bytes > MAX_FAILURE_BYTES;
        if let Some(message) = &mut failure.message {
            cut(message, if is_full { SMALL } else { MAX_MESSAGE_BYTES });
            self.bytes += message.len();
        }
        let expected = failure.expected.as_ref().and_then(|expected| match &expected.wanted {
            Wanted::Value(value) | Wanted::Related(_, value) => Some(value),
            Wanted::Words(_) => None,
        });
        let values: usize = failure.actual.iter().chain(expected).map(weight).sum();
        if is_full && values > SMALL {
            (failure.actual, failure.expected) = (None, None);
            let limit = MAX_FAILURE_BYTES >> 20;
            failure.notes.push(format!("Its values are left out, since this file's failures hold {limit} MiB already"));
        } else {
            self.bytes += values;
        }
        failure
    }
}

pub fn cut(text: &mut String, bytes: usize) {
    if text.len() > bytes {
        *text = format!("{}…", &text[..text.floor_char_boundary(bytes)]);
    }
}

/// Roughly the bytes that a value takes in memory.
pub fn weight(value: &Value) -> usize {
    let contents = |part: &Part| match &part.shape {
        Shape::String(units) => size_of_val(&**units),
        Shape::List(_, items) => size_of_val(&**items),
        Shape::Record(_, entries) => size_of_val(&**entries),
        _ => 0,
    };
    value.parts().iter().map(|part| size_of::<Part>() + contents(part)).sum()
}
