//! Uses packed tarballs as a newcomer would, outside the repository.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use tempfile::TempDir;

use super::WAZERO;
use crate::shell;

const TOOLS: [&str; 2] = ["assemblyscript@0.28.20", "typescript@5.9.3"];
const CHECK_SPECS: &str = "tsc --noEmit --project assembly";
const CHECK_SCRIPTS: &str = "tsc --noEmit --strict --checkJs --allowJs --module nodenext";

const HARNESS: &str = r#"import { createHarness } from "as-assay/harness";
/** @type {import("as-assay/harness").Runtime} */
export default { name: "wrapped", createHarness };"#;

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

    scaffold(root)?;
    example(&root.join("example"))
}

fn scaffold(root: &Path) -> Result<()> {
    check(root, "assay init", 0, "example.spec.ts")?;
    check(root, "assay", 0, "passed")?;
    check(root, "assay --harness js", 0, "on js")?;
    if root.join("node_modules").join(WAZERO).exists() {
        check(root, "assay --harness wazero", 0, "on wazero")?;
    }
    check(root, "asp", 0, "[Tests]")?;
    check(root, "aspect", 0, "[Tests]")?;
    check(root, "as-harness run", 0, "PASS")?;
    shell::write(&root.join("harness.js"), HARNESS)?;
    check(root, "assay --harness ./harness.js", 0, "on wrapped")?;
    check(root, CHECK_SPECS, 0, "")?;
    check(root, &format!("{CHECK_SCRIPTS} assay.config.js harness.js"), 0, "")?;

    shell::write(&root.join("assembly/__tests__/broken.spec.ts"), r#"it("is mistyped", () => expect(1).toBe("1"));"#)?;
    check(root, "assay", 2, "did not compile")?;
    check(root, CHECK_SPECS, 2, "broken.spec.ts")
}

/// The repository's example, with the packed types in the place of the repository's.
fn example(root: &Path) -> Result<()> {
    for name in ["assembly", "asconfig.json", "assay.config.js"] {
        shell::copy(&shell::repository().join("example").join(name), &root.join(name))?;
    }
    check(root, "assay init", 0, "assay.d.ts")?;
    check(root, "assay", 0, "passed")?;
    check(root, CHECK_SPECS, 0, "")?;
    check(root, &format!("{CHECK_SCRIPTS} assay.config.js"), 0, "")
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
