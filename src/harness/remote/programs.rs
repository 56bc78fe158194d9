//! The two programs that speak the protocol, and how each is found.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::{env, io};

use super::Remote;
use super::pool::Pool;
use crate::harness::Wasi;
use crate::module::Needs;
use crate::process::node::Script;
use crate::process::{self, Process};
use crate::settings::Settings;
use crate::sync::lock;

const JS: Script = Script { role: "the js harness", path: "harness/main.mjs", flags: &[] };

const WAZERO_ROLE: &str = "the wazero harness";
const WAZERO_PROGRAM: &str = "assay-wazero";
const WAZERO_VARIABLE: &str = "ASSAY_WAZERO";

impl Remote {
    pub fn js(settings: &Settings, wasi: Option<Wasi>) -> Self {
        let project = &settings.project;
        let config = project.config_file.clone().filter(|_| project.config.supplies_imports);
        let needs = Needs { self_contained: config.is_none(), ..Self::NEEDS };
        let (root, evaluator) = (project.root.clone(), Mutex::new(lock(&project.config.evaluator).take()));
        let pool = Pool::new(move || {
            let reused = lock(&evaluator).take().map(|process| process.renamed(JS.role));
            reused.map_or_else(|| JS.spawn(&root, config.as_deref().as_slice()), Ok)
        });
        Self { name: "js", needs, pool, wasi, timeout: settings.timeout }
    }

    pub fn wazero(settings: &Settings, wasi: Option<Wasi>) -> Result<Self, process::Error> {
        let program = find_wazero().map_err(|cause| process::Error::Start { role: WAZERO_ROLE, cause })?;
        let needs = Needs { self_contained: true, distinct_imports: true, debug_sections: true, ..Self::NEEDS };
        let pool = Pool::new(move || Process::spawn(WAZERO_ROLE, Command::new(&program)));
        Ok(Self { name: "wazero", needs, pool, wasi, timeout: settings.timeout })
    }

    const NEEDS: Needs = Needs { scalar_state: true, ..Needs::NOTHING };
}

fn find_wazero() -> io::Result<PathBuf> {
    let program = match env::var_os(WAZERO_VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => std::path::absolute(path)?,
        None => env::current_exe()?.with_file_name(WAZERO_PROGRAM).with_extension(env::consts::EXE_EXTENSION),
    };
    if program.is_file() {
        return Ok(program);
    }
    Err(io::Error::other(format!(
        "there is no {}.\nInstall the npm package as-assay-wazero beside as-assay. Or build it with \
         `npm run build:wazero` in assay's repository, which needs Go, and put {WAZERO_PROGRAM} beside assay or set \
         {WAZERO_VARIABLE} to its path",
        program.display()
    )))
}
