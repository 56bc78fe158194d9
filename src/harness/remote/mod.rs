//! Harnesses in other processes: `js/harness` on Node, and `wazero/`. Both speak one protocol.

mod causes;
mod events;
mod instance;
mod links;
mod pool;
mod programs;
mod protocol;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use self::instance::Running;
use self::links::Link;
use self::pool::Pool;
use self::protocol::Order;
use super::{Harness, Instance, Loaded, Wasi};
use crate::host::Host;
use crate::module::{Module, Needs};
use crate::results::{Cause, FileError};

/// How much longer than a test an instantiation may take, since it includes compiling the module.
const COMPILING: Duration = Duration::from_secs(20);

pub struct Remote {
    name: &'static str,
    needs: Needs,
    pool: Pool,
    /// Absent when the config has no `wasi` key.
    wasi: Option<Wasi>,
    timeout: Duration,
}

impl Harness for Remote {
    fn name(&self) -> &str {
        self.name
    }

    fn needs(&self) -> Needs {
        self.needs
    }

    fn load(&self, module: Arc<Module>) -> Result<Box<dyn Loaded + '_>, FileError> {
        Ok(Box::new(Code { harness: self, module, stray: OnceLock::new() }))
    }
}

/// Each process that runs a module compiles it for itself.
struct Code<'a> {
    harness: &'a Remote,
    module: Arc<Module>,
    stray: OnceLock<String>,
}

impl Loaded for Code<'_> {
    fn stray_exception(&self) -> Option<&str> {
        self.stray.get().map(String::as_str)
    }

    fn instantiate(&self) -> Result<Box<dyn Instance + '_>, FileError> {
        let host = Host::new(Arc::clone(&self.module));
        let Remote { pool, wasi, timeout, .. } = self.harness;
        let unusable = |error| FileError::Input(format!("the module cannot run: {error}"));
        let interface = self.module.interface().map_err(unusable)?;
        let order = Order::Instantiate {
            links: interface.imports.iter().map(|imported| Link::new(imported, wasi.is_some())).collect(),
            memory: interface.memory,
            code_start: interface.code_start,
            wasi: &wasi.clone().unwrap_or_default(),
        };
        let lease = pool.lease().map_err(|error| FileError::Infrastructure(error.to_string()))?;
        let served = interface.imports.iter().map(links::served).collect();
        let mut running = Running::new(lease, host, served, timeout.saturating_add(COMPILING));
        let runs_project_code = !self.harness.needs.self_contained;
        running.stray = runs_project_code.then_some(&self.stray);
        match running.ask(order, self.module.prepared_bytes().map_err(unusable)?).map_err(|trap| trap.cause) {
            Ok(_) => Ok(Box::new(running)),
            Err(Cause::HarnessLost(how)) => Err(FileError::Infrastructure(how)),
            Err(cause) => Err(FileError::Input(format!("the module cannot be instantiated: {cause}"))),
        }
    }
}
