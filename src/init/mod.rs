//! Scaffolds a passing example in a project.

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::compile::AS_PECT_CONFIG;
use crate::files;
use crate::settings::Config;

const TESTS: &str = "assembly/__tests__";

/// Whose names the files get.
#[derive(Clone, Copy)]
pub enum Style {
    Assay,
    AsPect,
}

/// Writes the files that the project lacks, overwrites none, and returns the paths of all that is new.
/// A folder's path ends with a slash.
pub fn scaffold(root: &Path, style: Style) -> anyhow::Result<Vec<String>> {
    let name = match style {
        Style::Assay => "assay",
        Style::AsPect => "as-pect",
    };
    let mut wanted = vec![
        (format!("{TESTS}/{name}.d.ts"), include_str!("templates/types.d.ts")),
        ("assembly/tsconfig.json".to_owned(), include_str!("templates/editor.json")),
    ];
    if fs::read_dir(root.join(TESTS)).map_or(true, |mut entries| entries.next().is_none()) {
        wanted.push((format!("{TESTS}/example.spec.ts"), include_str!("templates/example.spec.ts")));
    }
    if Config::find(root).is_none() {
        let extension = if is_module_package(root) { "js" } else { "mjs" };
        wanted.push((format!("{name}.config.{extension}"), include_str!("templates/config.mjs")));
    }
    if let Style::AsPect = style {
        wanted.push((AS_PECT_CONFIG.to_owned(), include_str!("templates/as-pect.asconfig.json")));
    }

    wanted.retain(|(path, _)| fs::symlink_metadata(root.join(path)).is_err());
    let folders = ["assembly", TESTS].into_iter().filter(|folder| !root.join(folder).exists());
    let folders: Vec<_> = folders.map(|folder| format!("{folder}/")).collect();
    for (path, contents) in &wanted {
        files::write_whole(&root.join(path), contents.as_bytes())
            .with_context(|| format!("{path} cannot be written"))?;
    }
    Ok(folders.into_iter().chain(wanted.into_iter().map(|(path, _)| path)).collect())
}

/// Whether Node takes the project's `.js` files for modules.
fn is_module_package(root: &Path) -> bool {
    let package = fs::read(root.join("package.json")).unwrap_or_default();
    serde_json::from_slice::<serde_json::Value>(&package).is_ok_and(|package| package["type"] == "module")
}
