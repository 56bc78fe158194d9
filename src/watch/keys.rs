//! What the user can ask for while watching.

use std::io::{self, BufRead, Read};

use crate::{os, report};

pub const HELP: &str = "a all · f failed · t filter · u update snapshots · q quit";

const CONTROL_D: u8 = 4;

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
            let mut byte = [0];
            input.read_exact(&mut byte).ok()?;
            return Some(match byte[0].to_ascii_lowercase() {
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

fn ask_for_pattern(input: &mut impl BufRead) -> Option<String> {
    os::read_lines();
    report::print("\nRun only tests whose name matches (empty for all): ");
    let mut line = Vec::new();
    let read = input.read_until(b'\n', &mut line);
    os::read_keys();
    read.ok().map(|_| String::from_utf8_lossy(&line).trim().to_owned())
}
