//! Shares out the tests of a file under `--isolate`. Every instance walks the whole tree and runs the tests that it is
//! the first to reach. The file's own instance decides what the tree is, and collects the rest at its end.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Findings, Slot};
use crate::results::Node;
use crate::sync::lock;

/// With the full name in it, a helper whose tree is different cannot stand in for the wrong test.
pub type Key = (Slot, String);

#[derive(Default)]
pub struct Board {
    taken: Mutex<HashMap<Key, Option<(Node, Findings)>>>,
    is_closed: AtomicBool,
}

/// An instance's part in running a file.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Alone,
    Owner(&'a Board),
    Helper(&'a Board),
}

impl Board {
    /// Whether the caller is the first to ask.
    pub fn take(&self, key: Key) -> bool {
        match lock(&self.taken).entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(None);
                true
            }
            Entry::Occupied(_) => false,
        }
    }

    pub fn is_taken(&self, key: &Key) -> bool {
        lock(&self.taken).contains_key(key)
    }

    pub fn deliver(&self, key: Key, test: Node, findings: Findings) {
        lock(&self.taken).insert(key, Some((test, findings)));
    }

    pub fn collect(&self, key: &Key) -> Option<(Node, Findings)> {
        lock(&self.taken).remove(key)?
    }

    pub fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }
}
