//! The files that decide a project's settings.

use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::compile::{AS_PECT_CONFIG, Disk, Inputs, Toolchain};
use crate::files;
use crate::settings::{Options, config};

const WAYS_TO_LOAD: [&str; 4] = ["import", "from", "require", "readFile"];

/// Those files as they are now, with the ones whose coming would matter.
pub fn inputs(root: &Path, options: &Options) -> Inputs {
    let mut found: IndexSet<_> = match &options.project.config {
        Some(file) => [root.join(file)].into(),
        None => config::NAMES.iter().map(|name| root.join(name)).collect(),
    };
    let mut next = 0;
    while let Some(module) = found.get_index(next) {
        found.extend(loaded_by(module));
        next += 1;
    }
    found.insert(root.join(options.as_config.as_deref().unwrap_or(AS_PECT_CONFIG)));
    let compiler = Toolchain::folder(root).unwrap_or_else(|| root.join("node_modules/assemblyscript"));
    found.extend([root.join("package.json"), compiler.join("package.json")]);

    let disk = Disk::new(root.to_owned());
    found.iter().map(|path| disk.look_at(files::relative(root, path))).collect()
}

/// The files that a module names by a relative path where it loads something.
fn loaded_by(module: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(module).unwrap_or_default();
    let lines = text.lines().filter(|line| WAYS_TO_LOAD.iter().any(|word| line.contains(word)));
    let names = lines.flat_map(|line| line.split(['"', '\'', '`']));
    let paths = names.filter(|name| name.starts_with("./") || name.starts_with("../"));
    let resolve = |name: &str| {
        let path = module.with_file_name(name);
        let candidates = ["", ".js", ".json"].map(|ending| module.with_file_name(format!("{name}{ending}")));
        // A file that is not there yet counts too, since the config is broken until it is.
        candidates.iter().find_map(|candidate| dunce::canonicalize(candidate).ok()).unwrap_or(path)
    };
    paths.map(resolve).collect()
}
