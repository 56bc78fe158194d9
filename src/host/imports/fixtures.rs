//! The files that `fixture` of `uvu/assert` reads.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::Parameter::Text;
use super::{ASSAY, Call, Import, new_string};
use crate::files;
use crate::harness::Guest;
use crate::host::Stop;
use crate::results::Cause;

pub const FOLDER: &str = "__fixtures__";
const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("artifact paths must stay within the project root")]
    Outside,
    #[error("it is not a file of at most {} MiB", MAX_BYTES >> 20)]
    Unfit,
    #[error(transparent)]
    Read(#[from] io::Error),
}

pub fn imports() -> Vec<Import> {
    vec![Import::awaited(ASSAY, "readFixture", &[Text], read_fixture).with_stack()]
}

/// The arguments: the fixture's name, and the class id of strings.
fn read_fixture(guest: &mut dyn Guest, call: Call) -> Result<f64, Stop> {
    let (name, string_class) = (call.text(0).replace('\\', "/"), call.signed(1));
    let host = guest.host();
    let stack = host.stack(call.positions);
    let path = folder_for(stack.project_file().unwrap_or(&host.module.name)).join(&name);
    let shown = files::relative(Path::new(""), &path);
    let text = if stays_inside(&name) { read(Path::new(&shown)) } else { Err(Error::Outside) };
    let text = text.map_err(|error| Cause::Thrown(format!("cannot read the fixture {shown}: {error}")))?;
    new_string(guest, text.strip_prefix('\u{feff}').unwrap_or(&text), string_class)
}

/// The folder that mirrors a source file's. One outside the project counts as being in its root.
fn folder_for(source: &str) -> PathBuf {
    let folder = Path::new(source).parent().filter(|_| stays_inside(source));
    Path::new(FOLDER).join(folder.unwrap_or(Path::new("")))
}

fn stays_inside(path: &str) -> bool {
    let depth = Path::new(path).components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_some()
}

/// `path` is relative to the working directory, which is the project's root.
fn read(path: &Path) -> Result<String, Error> {
    let target = dunce::canonicalize(path)?;
    if !target.starts_with(dunce::canonicalize(".")?) {
        return Err(Error::Outside);
    }
    let metadata = target.metadata()?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(Error::Unfit);
    }
    Ok(fs::read_to_string(target)?)
}
