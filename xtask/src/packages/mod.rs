//! The npm packages: a launcher, and for each platform one with the binary and one with the wazero harness.

pub mod trial;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::shell;

const LAUNCHER: &str = "as-assay";
const WAZERO: &str = "as-assay-wazero";

/// In Node's words. The release workflow has a job for each.
const PLATFORMS: [&str; 5] = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"];

#[derive(Args)]
pub struct Options {
    /// Where the tarballs go
    folder: PathBuf,

    /// Depend on the packages of every platform, as a release must, and not only on this machine's
    #[arg(long)]
    all_platforms: bool,

    #[command(flatten)]
    binary: shell::Binary,
}

/// Packs the wazero harness too, if it has been built beside the binary.
pub fn pack(options: &Options) -> Result<()> {
    let assay = options.binary.obtain()?;
    let version = shell::output(Command::new(&assay).arg("--version"))?;
    let packer = Packer {
        destination: path::absolute(&options.folder)?,
        version: version.strip_prefix("assay ").context("the binary is not assay")?,
        platform: shell::output(Command::new("node").args(["--print", "`${process.platform}-${process.arch}`"]))?,
        all_platforms: options.all_platforms,
    };
    fs::create_dir_all(&packer.destination)?;
    packer.launcher()?;
    packer.program(LAUNCHER, "assay", &assay)?;
    let wazero = shell::wazero_beside(&assay);
    if let Some(wazero) = &wazero {
        let description = "The wazero harness for as-assay";
        let manifest =
            json!({ "name": WAZERO, "description": description, "optionalDependencies": packer.pins(WAZERO) });
        packer.pack(manifest, &[])?;
        packer.program(WAZERO, "assay-wazero", wazero)?;
    } else {
        eprintln!("{WAZERO} is left out. To pack it too, run `npm run build:wazero` first.");
    }
    Ok(())
}

struct Packer<'a> {
    destination: PathBuf,
    version: &'a str,
    platform: String,
    all_platforms: bool,
}

impl Packer<'_> {
    fn launcher(&self) -> Result<()> {
        let (repository, source) = (shell::repository(), shell::repository().join("npm").join(LAUNCHER));
        let mut manifest: Value = serde_json::from_slice(&fs::read(source.join("package.json"))?)?;
        manifest["optionalDependencies"] = self.pins(LAUNCHER);
        manifest["peerDependencies"][WAZERO] = self.version.into();
        manifest["peerDependenciesMeta"][WAZERO]["optional"] = true.into();
        self.pack(manifest, &[(&source, ""), (&repository.join("types"), "types")])
    }

    /// The package of this platform that holds one program.
    fn program(&self, family: &str, name: &str, file: &Path) -> Result<()> {
        let (os, cpu) = self.platform.split_once('-').context("Node named no platform")?;
        let mut manifest = json!({
            "name": format!("{family}-{}", self.platform),
            "description": format!("The binary of {family} for {}", self.platform),
            "os": [os],
            "cpu": [cpu],
            // Yarn would otherwise keep it in an archive, where it cannot run.
            "preferUnplugged": true,
        });
        if os == "linux" {
            manifest["libc"] = json!(["glibc"]);
        }
        self.pack(manifest, &[(file, &shell::executable(name))])
    }

    /// The exact version of a family's package for each platform.
    fn pins(&self, family: &str) -> Value {
        let platforms = if self.all_platforms { &PLATFORMS[..] } else { &[self.platform.as_str()] };
        platforms.iter().map(|platform| (format!("{family}-{platform}"), self.version)).collect()
    }

    /// `contents` are files and folders, each with its path in the package.
    fn pack(&self, mut manifest: Value, contents: &[(&Path, &str)]) -> Result<()> {
        let stage = TempDir::new()?;
        shell::copy(&shell::repository().join("LICENSE"), &stage.path().join("LICENSE"))?;
        contents.iter().try_for_each(|(source, path)| shell::copy(source, &stage.path().join(path)))?;
        manifest["version"] = self.version.into();
        manifest["license"] = "MIT".into();
        shell::write(&stage.path().join("package.json"), format!("{manifest:#}\n"))?;
        let name = shell::output(shell::npm(stage.path()).args(["pack", "--pack-destination"]).arg(&self.destination))?;
        println!("{}", self.destination.join(name).display());
        Ok(())
    }
}
