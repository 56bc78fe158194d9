//! Finds the spec files of a run.

mod glob;
mod search;

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

pub use self::glob::Glob;
pub use self::search::{Ignored, expand_all};
use self::search::{expand, walk};
use crate::files;
use crate::pattern::Pattern;

const DEFAULT_ENTRIES: &str = "**/*.{spec,test}.ts";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{glob} is not a valid glob: {cause}")]
    Glob { glob: String, cause: String },
    #[error("cannot search for specs: {0}")]
    Walk(#[from] ignore::Error),
    #[error("{0}: no such file or folder")]
    Missing(String),
}

/// Which files are specs.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Files, folders or globs that narrow the run.
    pub arguments: Vec<String>,
    pub entries: Entries,
    /// A spec whose path matches one of these is dropped.
    pub exclude: Vec<Pattern>,
    /// Likewise, as globs.
    pub ignore: Vec<String>,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// That of the arguments or the globs.
    #[default]
    AsNamed,
    /// As JavaScript's `localeCompare` sorts ASCII.
    Dictionary,
}

/// Globs for the specs of the whole project.
#[derive(Clone, Debug)]
pub enum Entries {
    /// They leave out what git ignores.
    Default(Vec<String>),
    Configured(Vec<String>),
}

impl Default for Entries {
    fn default() -> Self {
        Self::Default(vec![DEFAULT_ENTRIES.to_owned()])
    }
}

impl Selection {
    /// Paths from `root`, with forward slashes.
    pub fn find(&self, root: &Path) -> Result<Vec<String>, Error> {
        let entries = || match &self.entries {
            Entries::Default(globs) => {
                let mut found = expand_all(root, globs, Ignored::Skip)?;
                found.sort();
                Ok(found)
            }
            Entries::Configured(globs) => expand_all(root, globs, Ignored::Keep),
        };
        let ignore = self.ignore.iter().map(|glob| Glob::new(glob)).collect::<Result<Vec<_>, _>>()?;
        let is_ignored = |path: &String| {
            ignore.iter().any(|glob| glob.matches(path) || glob.matches(&files::with_slashes(&root.join(path))))
        };
        let is_wanted = |path: &String| !self.exclude.iter().any(|pattern| pattern.matches(path));

        let mut specs = IndexSet::new();
        if self.arguments.is_empty() {
            specs.extend(entries()?.into_iter().filter(is_wanted));
        }
        for argument in &self.arguments {
            let path = root.join(argument);
            if path.is_file() {
                specs.insert(files::relative(root, &path));
            } else if path.is_dir() {
                specs.extend(in_folder(root, &path, entries()?)?.into_iter().filter(is_wanted));
            } else if Glob::first_wildcard(argument).is_some() {
                specs.extend(matching(root, argument, &entries()?)?.into_iter().filter(is_wanted));
            } else {
                return Err(Error::Missing(argument.clone()));
            }
        }
        if self.order == Order::Dictionary {
            specs.sort_by_cached_key(|path| dictionary_key(path));
        }
        Ok(specs.into_iter().filter(|path| !is_ignored(path)).collect())
    }
}

/// Punctuation comes before digits and letters. Case only breaks a tie, and then small letters are first.
fn dictionary_key(path: &str) -> (Vec<(usize, char)>, Vec<bool>) {
    const PUNCTUATION: &str = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    let ranked = |character| (PUNCTUATION.find(character).unwrap_or(PUNCTUATION.len()), character);
    (path.to_lowercase().chars().map(ranked).collect(), path.chars().map(char::is_uppercase).collect())
}

/// The entries in a folder or, if it has none, its files that are named like specs.
fn in_folder(root: &Path, folder: &Path, entries: IndexSet<String>) -> Result<Vec<String>, Error> {
    let prefix = PathBuf::from(files::relative(root, folder));
    let inside: Vec<_> = entries.into_iter().filter(|entry| Path::new(entry).starts_with(&prefix)).collect();
    if inside.is_empty() { walk(root, folder, DEFAULT_ENTRIES, Ignored::Skip) } else { Ok(inside) }
}

/// The matches of a glob that are entries or are named like specs or, if none is, all of them.
fn matching(root: &Path, glob: &str, entries: &IndexSet<String>) -> Result<Vec<String>, Error> {
    let named_like_spec = Glob::new(DEFAULT_ENTRIES)?;
    let (specs, others): (Vec<_>, Vec<_>) = expand(root, glob, Ignored::Keep)?
        .into_iter()
        .filter(|path| path.ends_with(".ts") || path.ends_with(".wasm"))
        .partition(|path| entries.contains(path) || named_like_spec.matches(path));
    Ok(if specs.is_empty() { others } else { specs })
}
