//! A wasmtime instance between calls: its clock and its saved states.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use wasmtime::{Global, Store, Val};

use super::guest::{Access, State, stack_position};
use super::linking::link;
use super::memory::{GuestMemory, MemoryImage};
use super::tiers::{Code, Trial};
use super::wasi::System;
use crate::harness::{Clock, Guest, Instance, Loaded, SavedState, Trap, WASI_MODULE, Wasi};
use crate::host::Host;
use crate::module::export;
use crate::results::{Cause, FileError};

impl Loaded for Code<'_> {
    fn instantiate(&self) -> Result<Box<dyn Instance + '_>, FileError> {
        let host = Host::new(Arc::clone(&self.module));
        let (native, trial) = self.current()?;
        Ok(Box::new(Running {
            machine: Machine::new(native, host, self.wasi, trial)?,
            saved: HashMap::new(),
            saves: 0,
        }))
    }

    fn start_over(&mut self) -> bool {
        self.end_trial()
    }
}

struct Running {
    machine: Machine,
    saved: HashMap<SavedState, Image>,
    saves: u32,
}

impl Instance for Running {
    fn guest(&mut self) -> &mut dyn Guest {
        &mut self.machine.access
    }

    fn start_clock(&mut self, limit: Duration) {
        let Machine { access: Access(store), fuel, .. } = &mut self.machine;
        store.data_mut().clock = Clock::start(limit);
        // The stack is measured at ticks, so where those fall must not depend on what ran before.
        fuel.set(store, Val::I32(0)).expect("it is a mutable i32 of this store");
    }

    fn save(&mut self) -> Result<SavedState, Trap> {
        self.saves += 1;
        self.saved.insert(SavedState(self.saves), self.machine.save());
        Ok(SavedState(self.saves))
    }

    fn restore(&mut self, state: SavedState) -> Result<(), Trap> {
        let image = self.saved.get(&state).ok_or_else(|| Cause::HarnessLost("a saved state is gone".to_owned()))?;
        Ok(self.machine.restore(image)?)
    }

    fn forget(&mut self, state: SavedState) {
        self.saved.remove(&state);
    }
}

/// A guest's whole state.
struct Image {
    memory: MemoryImage,
    globals: Vec<Val>,
}

struct Machine {
    access: Access<Store<State>>,
    memory: GuestMemory,
    state_globals: Vec<Global>,
    spare_pages: Global,
    fuel: Global,
}

impl Machine {
    fn new(native: &wasmtime::Module, host: Host, wasi: &Wasi, trial: Option<Trial>) -> Result<Self, FileError> {
        let failed = |cause: String| FileError::Input(format!("the module cannot be instantiated: {cause}"));
        let uses_wasi = native.imports().any(|import| import.module() == WASI_MODULE);
        let system = uses_wasi.then(|| System::new(wasi)).transpose().map_err(|error| failed(format!("{error:#}")))?;
        let clock = Clock::start(Duration::MAX);
        let mut store = Store::new(
            native.engine(),
            State { host, linked: None, clock, stack_base: stack_position(), trial, system },
        );
        let instance = link(&mut store, native)
            .and_then(|imports| wasmtime::Instance::new(&mut store, native, &imports))
            .map_err(|error| failed(format!("{error:#}")))?;
        let globals = [export::SPARE_PAGES, export::FUEL].map(|name| instance.get_global(&mut store, name));
        let (Some(memory), [Some(spare_pages), Some(fuel)]) =
            (instance.get_memory(&mut store, export::MEMORY), globals)
        else {
            return Err(failed("it was not prepared".to_owned()));
        };
        store.data_mut().linked = Some((instance, memory));

        let state_globals = instance
            .exports(&mut store)
            .filter(|export| export.name().starts_with(export::STATE_PREFIX))
            .filter_map(wasmtime::Export::into_global)
            .collect();
        Ok(Self { access: Access(store), memory: GuestMemory::new(memory), state_globals, spare_pages, fuel })
    }

    fn save(&mut self) -> Image {
        let store = &mut self.access.0;
        let spare = self.spare_pages.get(&mut *store).i32().unwrap_or(0) as usize;
        let globals = self.state_globals.iter().map(|global| global.get(&mut *store)).collect();
        Image { memory: self.memory.save(store, spare), globals }
    }

    fn restore(&mut self, image: &Image) -> Result<(), Cause> {
        let store = &mut self.access.0;
        let mut restore = || -> wasmtime::Result<()> {
            let spare = self.memory.restore(&mut *store, &image.memory)?;
            self.spare_pages.set(&mut *store, Val::I32(spare as i32))?;
            self.state_globals
                .iter()
                .zip(&image.globals)
                .try_for_each(|(global, value)| global.set(&mut *store, *value))
        };
        restore().map_err(|error| Cause::HarnessLost(format!("the guest's state cannot be restored: {error:#}")))
    }
}
