//! Globs as JavaScript's tools read them, and the files that they match.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use ignore::WalkBuilder;
use indexmap::IndexSet;

use super::Error;
use crate::files;

pub(super) const SYNTAX: [char; 4] = ['*', '?', '[', '{'];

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

pub(super) fn expand(root: &Path, glob: &str, ignored: Ignored) -> Result<Vec<String>, Error> {
    let literal = root.join(glob);
    if literal.is_file() {
        return Ok(vec![files::relative(root, &literal)]);
    }
    let glob = &with_braces(glob)?;
    // Only the folder before the first wildcard needs searching.
    let plain = &glob[..glob.find(SYNTAX).unwrap_or(glob.len())];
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
pub(super) fn walk(root: &Path, folder: &Path, glob: &str, ignored: Ignored) -> Result<Vec<String>, Error> {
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
