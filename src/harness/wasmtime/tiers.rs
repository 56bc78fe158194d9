//! Native code, in two tiers. Most specs run for less time than Cranelift takes to compile them, so they start on
//! Winch and move over only once that is likely to pay.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use wasmtime::{Config, Engine, Strategy, WasmBacktraceDetails};

use crate::cache::{Cache, Key};
use crate::harness::{MAX_FRAMES, Wasi};
use crate::module::Module;
use crate::results::FileError;

const GUEST_STACK: usize = 4 << 20;
/// What a thread needs that runs guests: their stack, and room for the host's frames around it.
pub const THREAD_STACK: usize = 4 * GUEST_STACK;

/// How often a running guest looks at the clock.
const TICK: Duration = Duration::from_millis(10);

/// About what Cranelift takes for each KiB of a module.
const OPTIMISING_A_KIB: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
enum Tier {
    Quick,
    Optimised,
}

pub struct Engines {
    quick: Option<Engine>,
    optimised: Engine,
}

impl Engines {
    pub fn new() -> anyhow::Result<Self> {
        // Winch does not support every processor.
        let engines = Self { quick: engine(Strategy::Winch).ok(), optimised: engine(Strategy::Cranelift)? };
        let ticking: Vec<_> = engines.quick.iter().chain([&engines.optimised]).map(Engine::weak).collect();
        thread::Builder::new().spawn(move || {
            while ticking.iter().all(|engine| engine.upgrade().inspect(Engine::increment_epoch).is_some()) {
                thread::sleep(TICK);
            }
        })?;
        Ok(engines)
    }

    fn get(&self, tier: Tier) -> Option<&Engine> {
        match tier {
            Tier::Quick => self.quick.as_ref(),
            Tier::Optimised => Some(&self.optimised),
        }
    }
}

fn engine(strategy: Strategy) -> wasmtime::Result<Engine> {
    Engine::new(
        Config::new()
            .strategy(strategy)
            .epoch_interruption(true)
            .max_wasm_stack(GUEST_STACK)
            .async_stack_size(THREAD_STACK)
            .wasm_backtrace_max_frames(NonZeroUsize::new(MAX_FRAMES))
            .wasm_backtrace_details(WasmBacktraceDetails::Disable)
            .native_unwind_info(cfg!(windows))
            .memory_init_cow(false),
    )
}

/// One module's native code.
pub struct Code<'a> {
    engines: &'a Engines,
    cache: &'a Cache,
    pub wasi: &'a Wasi,
    pub module: Arc<Module>,
    fingerprint: blake3::Hash,
    quick: OnceLock<wasmtime::Module>,
    optimised: OnceLock<wasmtime::Result<wasmtime::Module>>,
    /// How long the guest may run on quick code before optimising it is worth the wait.
    pub patience: Duration,
}

impl<'a> Code<'a> {
    pub fn load(
        engines: &'a Engines,
        cache: &'a Cache,
        wasi: &'a Wasi,
        module: Arc<Module>,
    ) -> Result<Self, FileError> {
        let (quick, optimised) = Default::default();
        let fingerprint = module.fingerprint();
        let patience = TICK + OPTIMISING_A_KIB * (module.size() >> 10) as u32;
        let mut code = Self { engines, cache, wasi, module, fingerprint, quick, optimised, patience };
        if let Some(optimised) = code.cached(Tier::Optimised) {
            code.optimised = OnceLock::from(Ok(optimised));
            return Ok(code);
        }
        match code.cached(Tier::Quick).map_or_else(|| code.compile(Tier::Quick), Ok) {
            Ok(quick) => code.quick = OnceLock::from(quick),
            // Winch lacks some proposals. If the module is at fault, Cranelift says so too.
            Err(_) => _ = code.optimised()?,
        }
        Ok(code)
    }

    /// The best code that there is already, and whether better can be had.
    pub fn best(&self) -> Result<(&wasmtime::Module, bool), FileError> {
        match (self.optimised.get(), self.quick.get()) {
            (None, Some(quick)) => Ok((quick, true)),
            _ => Ok((self.optimised()?, false)),
        }
    }

    pub fn optimised(&self) -> Result<&wasmtime::Module, FileError> {
        let optimised = self.optimised.get_or_init(|| self.compile(Tier::Optimised));
        optimised.as_ref().map_err(|error| FileError::Input(format!("the module cannot run: {error:#}")))
    }

    fn key(&self, tier: Tier) -> Key {
        Key::new(&("native", &self.module.name, tier), &self.fingerprint)
    }

    fn cached(&self, tier: Tier) -> Option<wasmtime::Module> {
        let bytes = self.cache.get(self.key(tier))?;
        // SAFETY: the cache has checked that these are the very bytes that `compile` stored, and wasmtime refuses
        // code of another version or for another processor.
        unsafe { wasmtime::Module::deserialize(self.engines.get(tier)?, bytes) }.ok()
    }

    fn compile(&self, tier: Tier) -> wasmtime::Result<wasmtime::Module> {
        let engine = self.engines.get(tier).ok_or_else(|| wasmtime::Error::msg("no such compiler here"))?;
        let compiled = wasmtime::Module::from_binary(engine, self.module.prepared_bytes()?)?;
        self.cache.put(self.key(tier), &compiled.serialize()?);
        Ok(compiled)
    }
}
