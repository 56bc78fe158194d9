//! Searches the disk for the files that globs match.

use std::path::Path;

use ignore::WalkBuilder;
use indexmap::IndexSet;

use super::{Error, Glob};
use crate::files;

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
    // Only the folder before the first wildcard needs searching.
    let plain = &glob[..Glob::first_wildcard(glob).unwrap_or(glob.len())];
    let (folder, rest) = glob.split_at(plain.rfind('/').map_or(0, |slash| slash + 1));
    let folder = root.join(folder);
    if folder.is_dir() { walk(root, &folder, rest, ignored) } else { Ok(Vec::new()) }
}

/// Hidden entries, `node_modules` and type declarations are left out unless the glob names them.
pub(super) fn walk(root: &Path, folder: &Path, glob: &str, ignored: Ignored) -> Result<Vec<String>, Error> {
    let matcher = Glob::new(glob)?;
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
        let is_match = path.strip_prefix(folder).is_ok_and(|inside| matcher.matches(&files::with_slashes(inside)));
        if is_match && path.is_file() && !path.to_string_lossy().ends_with(".d.ts") {
            found.push(files::relative(root, &path));
        }
    }
    found.sort();
    Ok(found)
}
