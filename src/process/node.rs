//! Runs the scripts that are embedded in the binary on the user's Node.js.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{fs, io};

use include_dir::{Dir, DirEntry, include_dir};

use super::{Error, Process};
use crate::sync::lock;
use crate::{FINGERPRINT, files, os};

const EMBEDDED: [(&str, Dir<'_>); 3] = [
    ("js", include_dir!("$CARGO_MANIFEST_DIR/js")),
    ("guest", include_dir!("$CARGO_MANIFEST_DIR/guest")),
    ("node_modules/@assemblyscript/loader", include_dir!("$OUT_DIR/loader")),
];

/// One of the programs under `js/`.
pub struct Script {
    /// What errors call it.
    pub role: &'static str,
    /// Relative to `js/`.
    pub path: &'static str,
    /// For Node itself.
    pub flags: &'static [&'static str],
}

impl Script {
    pub fn spawn(&self, root: &Path, arguments: &[&Path]) -> Result<Process, Error> {
        let mut command = self.command(root)?;
        command.args(arguments);
        Process::spawn(self.role, command)
    }

    pub fn command(&self, root: &Path) -> Result<Command, Error> {
        let mut command = Command::new(which::which("node").map_err(|_| Error::NoNode)?);
        let folder = unpacked().map_err(|cause| Error::Start { role: self.role, cause })?;
        command.current_dir(root).arg("--no-warnings").args(self.flags).arg(folder.join("js").join(self.path));
        Ok(command)
    }
}

/// The folder that holds the embedded files, where Node can import them.
pub fn unpacked() -> io::Result<PathBuf> {
    static UNPACKING: Mutex<()> = Mutex::new(());
    let _unpacking = lock(&UNPACKING);
    let folder = os::private_folder()?.join(FINGERPRINT);
    for (name, embedded) in &EMBEDDED {
        unpack(embedded, &folder.join(name))?;
    }
    Ok(folder)
}

/// Checks every file, because cleaners of temporary folders remove old ones singly.
fn unpack(embedded: &Dir<'_>, folder: &Path) -> io::Result<()> {
    embedded.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => unpack(inner, folder),
        DirEntry::File(file) => {
            let path = folder.join(file.path());
            let is_whole = fs::metadata(&path).is_ok_and(|found| found.len() == file.contents().len() as u64);
            if is_whole { Ok(()) } else { files::write_whole(&path, file.contents()) }
        }
    })
}
