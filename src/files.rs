//! Reading and writing users' files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, path};

/// Writes the whole file beside its place and then renames it, so that nobody sees half of it.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        return fs::write(path, contents);
    }
    let path = dunce::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(contents)?;
    file.persist(&path)?;
    Ok(())
}

/// `path` as users and the compiler see it: relative to `root`, with forward slashes.
pub fn relative(root: &Path, path: &Path) -> String {
    let mut whole = PathBuf::new();
    for component in root.join(path).components() {
        // As the compiler does: by the text, whatever links are on the way.
        if component != path::Component::ParentDir || !whole.pop() {
            whole.push(component);
        }
    }
    with_slashes(&pathdiff::diff_paths(&whole, root).unwrap_or(whole))
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}
