//! Finds the spec files of a run.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use ignore::WalkBuilder;
use indexmap::IndexSet;

use crate::files;
use crate::traversal::Pattern;

const DEFAULT_ENTRIES: &str = "**/*.{spec,test}.ts";
const GLOB_SYNTAX: [char; 4] = ['*', '?', '[', '{'];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Glob(#[from] globset::Error),
    #[error("cannot search for specs: {0}")]
    Walk(#[from] ignore::Error),
    #[error("{0}: no such file or folder")]
    Missing(String),
    #[error("{0}: a glob cannot hold !(...). Leave files out with `disclude`")]
    Negation(String),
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
        let ignore = self.ignore.iter().map(|glob| matcher(glob)).collect::<Result<Vec<_>, _>>()?;
        let is_ignored =
            |path: &String| ignore.iter().any(|glob| glob.is_match(path) || glob.is_match(root.join(path)));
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
            } else if argument.contains(GLOB_SYNTAX) {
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
    let named_like_spec = matcher(DEFAULT_ENTRIES)?;
    let (specs, others): (Vec<_>, Vec<_>) = expand(root, glob, Ignored::Keep)?
        .into_iter()
        .filter(|path| path.ends_with(".ts") || path.ends_with(".wasm"))
        .partition(|path| entries.contains(path) || named_like_spec.is_match(path));
    Ok(if specs.is_empty() { others } else { specs })
}

/// What to do with files that git ignores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ignored {
    Skip,
    Keep,
}

/// The sorted matches of each glob in turn. A repeated path keeps its first place.
pub fn expand_all(root: &Path, globs: &[String], ignored: Ignored) -> Result<IndexSet<String>, Error> {
    let mut found = IndexSet::new();
    for glob in globs {
        found.extend(expand(root, glob, ignored)?);
    }
    Ok(found)
}

fn expand(root: &Path, glob: &str, ignored: Ignored) -> Result<Vec<String>, Error> {
    let literal = root.join(glob);
    if literal.is_file() {
        return Ok(vec![files::relative(root, &literal)]);
    }
    let glob = &with_braces(glob)?;
    // Only the folder before the first wildcard needs searching.
    let plain = &glob[..glob.find(GLOB_SYNTAX).unwrap_or(glob.len())];
    let (folder, rest) = glob.split_at(plain.rfind('/').map_or(0, |slash| slash + 1));
    let folder = root.join(folder);
    if folder.is_dir() { walk(root, &folder, rest, ignored) } else { Ok(Vec::new()) }
}

/// Rewrites the groups of JavaScript's globs, such as `@(spec|test)`. One that may repeat matches at most once.
fn with_braces(glob: &str) -> Result<String, Error> {
    let group = glob.match_indices('(').rev().find_map(|(open, _)| {
        let (before, rest) = glob.split_at(open);
        let (choices, after) = rest[1..].split_once(')')?;
        let kind = before.chars().next_back().filter(|kind| "@+?*!".contains(*kind))?;
        Some((before.strip_suffix(kind)?, kind, choices.replace('|', ","), after))
    });
    match group {
        None => Ok(glob.to_owned()),
        Some((_, '!', ..)) => Err(Error::Negation(glob.to_owned())),
        Some((before, '@' | '+', choices, after)) => with_braces(&format!("{before}{{{choices}}}{after}")),
        Some((before, _, choices, after)) => with_braces(&format!("{before}{{{choices},}}{after}")),
    }
}

/// Hidden entries, `node_modules` and type declarations are left out unless the glob names them.
fn walk(root: &Path, folder: &Path, glob: &str, ignored: Ignored) -> Result<Vec<String>, Error> {
    let matcher = matcher(glob)?;
    let (skip_ignored, in_git) =
        (ignored == Ignored::Skip, folder.ancestors().any(|above| above.join(".git").exists()));
    let names_modules = glob.contains("node_modules");
    let walker = WalkBuilder::new(folder)
        .standard_filters(false)
        .hidden(!glob.starts_with('.') && !glob.contains("/."))
        .git_ignore(skip_ignored)
        .git_exclude(skip_ignored)
        .parents(skip_ignored && in_git)
        .require_git(in_git)
        .max_depth((!glob.contains("**")).then(|| glob.split('/').count()))
        .filter_entry(move |entry| names_modules || entry.file_name() != "node_modules")
        .build();
    let mut found = Vec::new();
    for entry in walker {
        let path = entry?.into_path();
        let is_match = path.strip_prefix(folder).is_ok_and(|inside| matcher.is_match(inside));
        if is_match && path.is_file() && !path.to_string_lossy().ends_with(".d.ts") {
            found.push(files::relative(root, &path));
        }
    }
    found.sort();
    Ok(found)
}

/// `*` stays within one folder, as in JavaScript's globs.
pub fn matcher(glob: &str) -> Result<GlobMatcher, globset::Error> {
    let glob = glob.strip_prefix("./").unwrap_or(glob);
    Ok(GlobBuilder::new(glob).literal_separator(true).empty_alternates(true).build()?.compile_matcher())
}
