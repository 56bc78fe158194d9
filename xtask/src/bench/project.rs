//! A project in the scratch folder, and the tools that run in it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use tempfile::TempDir;

use super::Bench;
use super::measure::Call;
use crate::{os, shell};

/// Packages that are installed together, once, and shared by projects.
pub struct Toolset {
    pub name: &'static str,
    pub packages: &'static [&'static str],
}

/// Massa's two packages are here for their dependencies.
pub const AS_PECT: Toolset = Toolset {
    name: "as-pect",
    packages: &[
        "@as-pect/cli@8.1.0",
        "assemblyscript@0.27.37",
        "@massalabs/massa-as-sdk@3.0.2",
        "@massalabs/as-types@2.1.0",
    ],
};

impl Toolset {
    /// Gives the folder that holds its `node_modules`.
    pub fn install(&self, bench: &Bench) -> Result<PathBuf> {
        let folder = bench.scratch.join("tools").join(self.name);
        let (receipt, wanted) = (folder.join("installed.txt"), self.packages.join("\n"));
        if !fs::read_to_string(&receipt).is_ok_and(|installed| installed == wanted) {
            eprintln!("installing {}", self.packages.join(", "));
            shell::empty_folder(&folder)?;
            shell::write(&folder.join("package.json"), "{}")?;
            shell::output(shell::npm(&folder).arg("install").args(self.packages))?;
            shell::write(&receipt, wanted)?;
        }
        Ok(folder)
    }
}

/// Dropping it ends its resident compiler.
pub struct Project<'a> {
    bench: &'a Bench,
    pub root: PathBuf,
    /// The tools' temporary folder. Its path is short, because it holds a socket.
    temporary: TempDir,
}

impl<'a> Project<'a> {
    pub fn new(bench: &'a Bench, name: &str, tools: &Toolset) -> Result<Self> {
        let root = bench.scratch.join("projects").join(name);
        let modules = root.join("node_modules");
        shell::empty_folder(&root)?;
        fs::create_dir(&modules)?;
        // Each package is linked singly, so that the cache in `node_modules` is this project's own.
        for package in fs::read_dir(tools.install(bench)?.join("node_modules"))? {
            let package = package?;
            os::link_folder(package.path(), modules.join(package.file_name()))?;
        }
        let project = Self { bench, root, temporary: TempDir::new()? };
        project.write("package.json", r#"{ "type": "module" }"#)?;
        Ok(project)
    }

    pub fn write(&self, path: &str, contents: &str) -> Result<()> {
        shell::write(&self.root.join(path), contents)
    }

    /// Gives it the two configs of `asp --init`, widened to every spec under `assembly`.
    pub fn configure_as_pect(&self) -> Result<()> {
        let template = |name| fs::read_to_string(self.root.join("node_modules/@as-pect/cli/init").join(name));
        let config = template("as-pect.config.js")?.replace("assembly/__tests__/**/*.spec.ts", "assembly/**/*.spec.ts");
        self.write("as-pect.config.js", &config)?;
        let asconfig = template("as-pect.asconfig.json")?.replace(r#""extends": "./asconfig.json","#, "");
        self.write("as-pect.asconfig.json", &asconfig)?;
        // The config is a module, whatever kind of package a suite was published as.
        self.write("package.json", r#"{ "type": "module" }"#)
    }

    /// Runs as on a developer's machine, even when the benchmark runs in CI.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.root);
        command.env("NO_COLOR", "1").env("TMPDIR", self.temporary.path());
        command.env_remove("CI").env_remove("GITHUB_ACTIONS").env_remove("FORCE_COLOR");
        command
    }

    /// One of the commands that its packages install.
    pub fn tool(&self, name: &str, arguments: &str) -> Call {
        Call::new(self.command(self.root.join("node_modules/.bin").join(name), arguments))
    }

    pub fn as_pect(&self, tests: usize) -> Call {
        self.tool("asp", "").says(as_pect_passed(tests))
    }

    pub fn assay(&self, arguments: &str) -> Call {
        Call::new(self.assay_command(arguments))
    }

    /// Through the npm package's command, which starts Node first.
    pub fn launcher(&self, arguments: &str) -> Call {
        let mut command = self.command(shell::repository().join("npm/as-assay/bin/assay.cjs"), arguments);
        command.env("ASSAY_BINARY", &self.bench.assay);
        Call::new(command)
    }

    pub fn assay_command(&self, arguments: &str) -> Command {
        self.command(&self.bench.assay, arguments)
    }

    /// A run of assay that finds nothing of earlier ones: no cache, no resident compiler, no temporary file.
    pub fn cold(&self, arguments: &str) -> Result<Call> {
        self.stop()?;
        shell::empty_folder(&self.root.join("node_modules/.cache"))?;
        shell::empty_folder(self.temporary.path())?;
        Ok(self.assay(arguments).finds_cached(0))
    }

    fn stop(&self) -> Result<()> {
        shell::output(&mut self.assay_command("stop")).map(drop)
    }
}

impl Drop for Project<'_> {
    fn drop(&mut self) {
        if let Err(error) = self.stop() {
            eprintln!("warning: {error:#}");
        }
    }
}

pub fn as_pect_passed(tests: usize) -> String {
    format!("[Tests]: {tests} / {tests}")
}

/// A source file that can be saved again and again, each time compiling to a module that no cache has seen.
pub struct Source {
    pub path: PathBuf,
    pub original: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), original: fs::read_to_string(path)? })
    }

    /// Adds a statement that is compiled and run, and does nothing: no memory has that many pages.
    pub fn edit(&self) -> Result<()> {
        static PAGES: AtomicU32 = AtomicU32::new(100_000);
        let pages = PAGES.fetch_add(1, Ordering::Relaxed);
        shell::write(&self.path, format!("{}\nif (memory.size() == {pages}) unreachable();\n", self.original))
    }

    pub fn restore(&self) -> Result<()> {
        shell::write(&self.path, &self.original)
    }
}
