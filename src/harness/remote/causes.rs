//! Gives a trap the same cause whichever engine it happened on.

use std::time::Duration;

use super::protocol::Why;
use crate::harness::UNALIGNED;
use crate::results::Cause;

pub fn cause(why: Why, text: String, limit: Duration) -> Cause {
    match why {
        Why::Engine => from_words(text),
        Why::Thrown => Cause::Thrown(text),
        Why::Timeout => Cause::Timeout(limit),
        Why::Stopped => Cause::Unreachable,
        Why::Missing => {
            let mut parts = text.split('\0').map(str::to_owned);
            Cause::MissingImport { module: parts.next().unwrap_or_default(), name: parts.next().unwrap_or_default() }
        }
        Why::Refused => Cause::Misuse(text),
    }
}

/// V8's words come first in each arm, and wazero's last.
fn from_words(words: String) -> Cause {
    match words.as_str() {
        "unreachable" => Cause::Unreachable,
        "divide by zero" | "remainder by zero" | "integer divide by zero" => Cause::DivisionByZero,
        "divide result unrepresentable" | "integer overflow" => Cause::IntegerOverflow,
        "float unrepresentable in integer range" | "invalid conversion to integer" => Cause::InvalidConversion,
        "memory access out of bounds" | "out of bounds memory access" => Cause::OutOfBounds,
        "null function or function signature mismatch"
        | "null function"
        | "function signature mismatch"
        | "table index is out of bounds"
        | "invalid table access"
        | "indirect call type mismatch" => Cause::BadCall,
        "Maximum call stack size exceeded" | "stack overflow" => Cause::StackOverflow,
        "operation does not support unaligned accesses" | "unaligned atomic" => Cause::Thrown(UNALIGNED.to_owned()),
        _ => Cause::Thrown(words),
    }
}
