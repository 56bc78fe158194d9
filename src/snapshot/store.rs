//! A snapshot file on disk.

use std::path::{Component, Path};
use std::{fs, io};

use super::syntax::{self, Entries, Flaw};
use crate::files;
use crate::results::Family;

pub const FOLDER: &str = "__snapshots__";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{path}:{line}: the snapshot file is damaged: {flaw}\nIt was left as it is. Repair it, or delete it.")]
    Damaged { path: String, line: usize, flaw: Flaw },
    #[error(
        "{path} cannot hold the snapshots of both toMatchSnapshot() and snapshot()\n\
         Move the spec into a folder, where each gets a file of its own."
    )]
    OtherFamily { path: String },
    #[error("cannot read {path}: {cause}")]
    Read { path: String, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Write { path: String, cause: io::Error },
}

#[derive(Debug)]
pub struct Store {
    pub family: Family,
    /// Relative to the project's root, with forward slashes.
    pub path: String,
    pub exists: bool,
    pub entries: Entries,
    /// Whether every line ends as on Windows, as after a checkout there.
    crlf: bool,
}

impl Store {
    /// The snapshots of `spec`. A file that is not there holds none.
    pub fn read(root: &Path, spec: &str, family: Family) -> Result<Self, Error> {
        let path = location(root, spec, family);
        let bytes = match fs::read(root.join(&path)) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Self { family, path, exists: false, entries: Entries::new(), crlf: false });
            }
            Err(cause) => return Err(Error::Read { path, cause }),
        };
        let damaged = |(line, flaw)| Error::Damaged { path: path.clone(), line, flaw };
        let text = str::from_utf8(&bytes)
            .map_err(|error| damaged((syntax::line_after(&bytes[..error.valid_up_to()]), Flaw::NotUtf8)))?
            .trim_start_matches('\u{feff}');
        // The two families have the same place for a spec in the project's root.
        let shared = location(root, spec, Family::AsPect) == location(root, spec, Family::AsHarness);
        if shared && syntax::family_of(text).is_some_and(|owner| owner != family) {
            return Err(Error::OtherFamily { path });
        }
        let crlf = text.contains('\n') && text.matches('\n').count() == text.matches("\r\n").count();
        let text = match family {
            Family::AsPect => syntax::with_line_feeds(text),
            Family::AsHarness if crlf => text.replace("\r\n", "\n"),
            Family::AsHarness => text.to_owned(),
        };
        let entries = syntax::parse(&text, family).map_err(damaged)?;
        Ok(Self { family, path, exists: true, entries, crlf })
    }

    /// A file with no entries left is deleted.
    pub fn write(self, root: &Path) -> Result<(), Error> {
        let file = root.join(&self.path);
        let text = syntax::render(&self.entries, self.family);
        let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
        let written = if text.is_empty() { fs::remove_file(file) } else { files::write_whole(&file, text.as_bytes()) };
        written.map_err(|cause| Error::Write { path: self.path, cause })
    }
}

pub fn location(root: &Path, spec: &str, family: Family) -> String {
    let snap = Path::new(spec).with_extension("snap");
    let name = snap.file_name().unwrap_or_default();
    let inside = snap.components().all(|component| matches!(component, Component::Normal(_)));
    let path = match family {
        Family::AsPect => snap.with_file_name(FOLDER).join(name),
        Family::AsHarness if inside => Path::new(FOLDER).join(&snap),
        Family::AsHarness => Path::new(FOLDER).join(name),
    };
    files::relative(root, &path)
}
