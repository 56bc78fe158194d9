//! What the user can ask for while watching.

use std::io::{self, BufRead, Read};

use crate::{os, report};

pub const HELP: &str = "a all · f failed · t filter · u update snapshots · q quit";

const CONTROL_D: u8 = 4;
const ESCAPE: u8 = 27;

#[derive(Debug, PartialEq, Eq)]
pub enum Key {
    All,
    Failed,
    /// A pattern for the names of tests. An empty one ends the filtering.
    Filter(String),
    UpdateSnapshots,
    Quit,
}

/// The keys on standard input, whether that is a terminal or not, until it ends or is another job's.
pub fn pressed() -> impl Iterator<Item = Key> {
    os::read_keys();
    std::iter::from_fn(|| {
        let mut input = io::stdin().lock();
        while !os::is_in_background() {
            return Some(match next_key(&mut input)?.to_ascii_lowercase() {
                b'a' => Key::All,
                b'f' => Key::Failed,
                b't' => Key::Filter(ask_for_pattern(&mut input)?),
                b'u' => Key::UpdateSnapshots,
                b'q' | CONTROL_D => Key::Quit,
                _ => continue,
            });
        }
        None
    })
}

/// An arrow or a function key is a sequence that ends in a letter. All of it counts as one escape.
fn next_key(input: &mut impl BufRead) -> Option<u8> {
    let mut bytes = input.bytes().map_while(Result::ok);
    match bytes.next()? {
        ESCAPE => match bytes.find(|byte| *byte != ESCAPE)? {
            b'[' | b'O' => bytes.find(|byte| byte.is_ascii_alphabetic() || *byte == b'~').map(|_| ESCAPE),
            key => Some(key),
        },
        key => Some(key),
    }
}

fn ask_for_pattern(input: &mut impl BufRead) -> Option<String> {
    os::read_lines();
    report::print("\nRun only tests whose name matches (empty for all): ");
    let mut line = Vec::new();
    let read = input.read_until(b'\n', &mut line);
    os::read_keys();
    read.ok().map(|_| String::from_utf8_lossy(&line).trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::{ESCAPE, next_key};

    #[test]
    fn the_letters_of_arrows_and_function_keys_are_no_commands() {
        let mut input = &b"\x1b[Aa\x1bOQ\x1b[1;5F\x1b[15~\x1bq"[..];
        let keys: Vec<_> = std::iter::from_fn(|| next_key(&mut input)).filter(|key| *key != ESCAPE).collect();
        assert_eq!(keys, b"aq");
    }
}
