//! Uses packed tarballs as a newcomer would, outside the repository.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use tempfile::TempDir;

use super::WAZERO;
use crate::shell;

const TOOLS: [&str; 2] = ["assemblyscript@0.28.20", "typescript@5.9.3"];

#[derive(Args)]
pub struct Options {
    /// Where `pack` put the tarballs
    folder: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let mut tarballs = shell::files_in(&path::absolute(&options.folder)?)?;
    tarballs.retain(|path| path.extension().is_some_and(|it| it == "tgz"));
    ensure!(!tarballs.is_empty(), "there is no tarball in {}", options.folder.display());
    let scratch = TempDir::new()?;
    let root = scratch.path();
    shell::write(&root.join("package.json"), r#"{ "type": "module" }"#)?;
    shell::output(shell::npm(root).args(["install", "--save-dev"]).args(&tarballs).args(TOOLS))?;

    check(root, "assay init", 0, "example.spec.ts")?;
    check(root, "assay", 0, "passed")?;
    check(root, "assay --harness js", 0, "on js")?;
    if root.join("node_modules").join(WAZERO).exists() {
        check(root, "assay --harness wazero", 0, "on wazero")?;
    }
    check(root, "asp", 0, "[Tests]")?;
    check(root, "aspect", 0, "[Tests]")?;
    check(root, "as-harness run", 0, "PASS")?;
    check(root, "tsc --noEmit --project assembly", 0, "")?;
    check(root, "tsc --noEmit --strict --checkJs --allowJs --module nodenext assay.config.js", 0, "")?;

    shell::write(&root.join("assembly/__tests__/broken.spec.ts"), r#"it("is mistyped", () => expect(1).toBe("1"));"#)?;
    check(root, "assay", 2, "did not compile")?;
    check(root, "tsc --noEmit --project assembly", 2, "broken.spec.ts")
}

fn check(root: &Path, line: &str, code: i32, phrase: &str) -> Result<()> {
    let mut command = shell::npm(root);
    // In CI, assay leaves no resident compiler behind.
    let output = command.args(["exec", "--no", "--"]).args(line.split(' ')).env("CI", "true").output()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(
        output.status.code() == Some(code) && printed.contains(phrase),
        "`{line}` should exit with {code} and say `{phrase}`, but it ended with {}:\n{printed}",
        output.status
    );
    println!("ok: {line}");
    Ok(())
}
