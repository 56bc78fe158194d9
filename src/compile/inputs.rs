//! What a build looked at, and whether the disk still looks the same.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs};

use blake3::Hash;
use serde::{Deserialize, Serialize};

use crate::cache::digest;
use crate::sync::lock;

/// Something on disk, by its path from the project's root, or a variable of the environment.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Input {
    File(String),
    Listing(String),
    Variable(String),
}

impl Input {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::File(path) | Self::Listing(path) => Some(path),
            Self::Variable(_) => None,
        }
    }
}

/// Each input with the hash of what was found there, or `None` where nothing was.
pub type Inputs = Vec<(Input, Option<Hash>)>;

pub fn hash_listing(mut names: Vec<String>) -> Hash {
    names.sort();
    digest(&names)
}

/// The disk as one run sees it. Specs share most of their inputs, so each is read once.
pub struct Disk {
    root: PathBuf,
    seen: Mutex<HashMap<Input, Option<Hash>>>,
}

impl Disk {
    pub fn new(root: PathBuf) -> Self {
        Self { root, seen: Mutex::default() }
    }

    pub fn still_has(&self, inputs: &Inputs) -> bool {
        self.changed(inputs).next().is_none()
    }

    pub fn changed<'a>(&self, inputs: &'a Inputs) -> impl Iterator<Item = &'a Input> {
        inputs.iter().filter(|(input, hash)| self.hash(input) != *hash).map(|(input, _)| input)
    }

    /// A file as an input, with what is there now.
    pub fn look_at(&self, path: String) -> (Input, Option<Hash>) {
        let input = Input::File(path);
        let hash = self.hash(&input);
        (input, hash)
    }

    fn hash(&self, input: &Input) -> Option<Hash> {
        if let Some(hash) = lock(&self.seen).get(input) {
            return *hash;
        }
        let hash = match input {
            Input::File(path) => fs::read(self.root.join(path)).ok().map(|bytes| blake3::hash(&bytes)),
            Input::Listing(path) => fs::read_dir(self.root.join(path)).ok().map(|entries| {
                hash_listing(entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
            }),
            Input::Variable(name) => env::var_os(name).map(|value| blake3::hash(value.as_encoded_bytes())),
        };
        lock(&self.seen).insert(input.clone(), hash);
        hash
    }
}
