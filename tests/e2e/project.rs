//! A temporary project, and what running assay in it gave.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// The packages under which the repository installs each supported compiler, newest first.
pub const COMPILERS: [&str; 3] = ["assemblyscript", "assemblyscript-0.27", "assemblyscript-0.25"];

pub struct Project {
    /// Holds the project, with room beside it for reports.
    scratch: TempDir,
    pub root: PathBuf,
    environment: Vec<(String, String)>,
}

impl Project {
    pub fn new() -> Self {
        Self::with_compiler(COMPILERS[0])
    }

    pub fn with_compiler(package: &str) -> Self {
        Self::bare().install(package, "assemblyscript")
    }

    /// One without a compiler.
    pub fn bare() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(scratch.path()).unwrap().join("project");
        Self { scratch, root, environment: Vec::new() }.file("package.json", r#"{ "type": "module" }"#)
    }

    /// A project whose one spec is `a.spec.ts`.
    pub fn with_spec(source: &str) -> Self {
        Self::new().file("a.spec.ts", source)
    }

    /// Links one of the repository's packages into the project under `name`.
    pub fn install(self, package: &str, name: &str) -> Self {
        let installed = repository().join("node_modules").join(package);
        assert!(installed.exists(), "{package} is not installed: run `npm ci`");
        let link = self.root.join("node_modules").join(name);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(installed, link).unwrap();
        #[cfg(windows)]
        std::os::windows::fs::symlink_dir(installed, link).unwrap();
        self
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(path, contents);
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.environment.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// Replaces text and keeps the modification time, so that only the content tells of the change.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let (text, whole) = (self.read(path), self.root.join(path));
        assert!(text.contains(old), "{path} does not hold {old:?}");
        let modified = fs::metadata(&whole).unwrap().modified().unwrap();
        self.write(path, text.replace(old, new));
        fs::File::options().write(true).open(whole).unwrap().set_modified(modified).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_assay"));
        command.args(arguments).current_dir(&self.root).stdin(Stdio::null()).env("NO_COLOR", "1");
        command.env("ASSAY_NO_DAEMON", "1");
        command.env_remove("CI").env_remove("GITHUB_ACTIONS").envs(self.environment.iter().cloned());
        command
    }

    /// Runs with these arguments alone.
    pub fn call(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs with a CTRF report too, from which the result knows each test.
    pub fn run(&self, arguments: &[&str]) -> Run {
        let report = tempfile::Builder::new().tempfile_in(self.scratch.path()).unwrap().into_temp_path();
        let run = self.call(&[arguments, &["--report", &format!("ctrf={}", report.display())]].concat());
        let ctrf: Value = serde_json::from_slice(&fs::read(&report).unwrap()).unwrap_or_default();
        Run { tests: ctrf["results"]["tests"].as_array().cloned().unwrap_or_default(), ..run }
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Waits for something that another process brings about.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !has_happened() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Each check panics with the whole output, and returns `self` for the next.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    /// Standard output and then standard error.
    pub output: String,
    pub tests: Vec<Value>,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let done = command.output().unwrap();
        let stdout = String::from_utf8_lossy(&done.stdout).into_owned();
        let output = format!("{stdout}{}", String::from_utf8_lossy(&done.stderr));
        let run = Self { code: done.status.code(), stdout, output, tests: Vec::new() };
        run.never("panicked at");
        run
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        self.check(self.code == Some(code), &format!("wanted exit {code}, got {:?}", self.code))
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        self.check(self.output.contains(text), &format!("{text:?} is not in the output"))
    }

    #[track_caller]
    pub fn never(&self, text: &str) -> &Self {
        self.check(!self.output.contains(text), &format!("{text:?} is in the output"))
    }

    #[track_caller]
    pub fn counts(&self, passed: usize, failed: usize) -> &Self {
        let count = |status: &str| self.tests.iter().filter(|test| test["status"] == status).count();
        let seen = (count("passed"), count("failed"));
        self.check(seen == (passed, failed), &format!("wanted {passed} passed and {failed} failed, got {seen:?}"))
    }

    #[track_caller]
    pub fn passed(&self, name: &str) -> &Self {
        self.has_status(name, "passed")
    }

    #[track_caller]
    pub fn skipped(&self, name: &str) -> &Self {
        self.has_status(name, "skipped")
    }

    /// Checks that the test failed, with each of `words` in its own explanation.
    #[track_caller]
    pub fn failed(&self, name: &str, words: &[&str]) -> &Self {
        let test = self.has_status(name, "failed").test(name);
        let explanation = ["message", "trace"].map(|key| test[key].as_str().unwrap_or_default()).join("\n");
        for word in words {
            self.check(
                explanation.contains(word),
                &format!("{word:?} is not in the failure of {name:?}: {explanation}"),
            );
        }
        self
    }

    #[track_caller]
    pub fn has_status(&self, name: &str, status: &str) -> &Self {
        let seen = &self.test(name)["status"];
        self.check(seen == status, &format!("{name:?} is {seen}, not {status}"))
    }

    /// Its entry in the CTRF report.
    #[track_caller]
    pub fn test(&self, name: &str) -> &Value {
        let test = self.tests.iter().find(|test| test["name"] == name);
        test.unwrap_or_else(|| panic!("no test is named {name:?}\n{}", self.output))
    }

    #[track_caller]
    fn check(&self, holds: bool, otherwise: &str) -> &Self {
        assert!(holds, "{otherwise}\n{}", self.output);
        self
    }
}
