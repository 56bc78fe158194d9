//! Running other programs, and the few file chores that the tasks share.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::os;

/// Which build of assay a task works on.
#[derive(Args)]
pub struct Binary {
    /// Use this binary instead of building the release one
    #[arg(long, value_name = "PATH")]
    assay: Option<PathBuf>,
}

impl Binary {
    pub fn obtain(&self) -> Result<PathBuf> {
        if let Some(path) = &self.assay {
            ensure!(path.is_file(), "there is no {}", path.display());
            return Ok(path::absolute(path)?);
        }
        output(Command::new(env!("CARGO")).args(["build", "--release", "--locked"]).current_dir(repository()))?;
        // This program is in `debug/examples` beside the release folder, wherever cargo has been told to build.
        let own = env::current_exe()?;
        let target = own.ancestors().nth(3).context("the build folder cannot be found")?;
        Ok(target.join("release").join(executable("assay")))
    }
}

pub fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Where `npm run build:wazero` puts the harness, if it is there.
pub fn wazero_beside(assay: &Path) -> Option<PathBuf> {
    Some(assay.with_file_name(executable("assay-wazero"))).filter(|path| path.is_file())
}

pub fn executable(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}

/// What a program that must succeed prints. Its standard error is ours.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("{command:?} cannot start"))?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn npm(folder: &Path) -> Command {
    let mut command = Command::new(os::NPM);
    command.current_dir(folder).args(["--loglevel=error", "--no-audit", "--no-fund", "--ignore-scripts"]);
    command
}

/// Writes a file, with the folders that it needs.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("{} cannot be written", path.display()))
}

/// Copies a file or a folder, with its permissions.
pub fn copy(source: &Path, target: &Path) -> Result<()> {
    if !source.is_dir() {
        return fs::copy(source, target).map(drop).with_context(|| format!("{} cannot be copied", source.display()));
    }
    fs::create_dir_all(target)?;
    fs::read_dir(source)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&source.join(&name), &target.join(name))
    })
}

/// Leaves an empty folder at `path`.
pub fn empty_folder(path: &Path) -> Result<()> {
    let removed = fs::remove_dir_all(path).or_else(|error| match error.kind() {
        io::ErrorKind::NotFound => Ok(()),
        _ => Err(error),
    });
    removed.and_then(|()| fs::create_dir_all(path)).with_context(|| format!("{} cannot be emptied", path.display()))
}

/// Every file under `folder`, in order.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).sort_by_file_name(Ord::cmp).build();
    let mut paths = walk.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file());
    Ok(paths)
}
