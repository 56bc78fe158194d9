//! Native code, in two tiers. Most specs run for less time than Cranelift takes to compile them, so they start on
//! Winch. One that runs on for that long is given up and starts over on optimised code, several times faster: a call
//! cannot change its code midway, and on this harness a guest leaves no trace outside its own result.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use wasmtime::{Config, Engine, Strategy, WasmBacktraceDetails};

use crate::cache::{Cache, Key};
use crate::harness::{MAX_FRAMES, THREAD_STACK, Wasi};
use crate::module::Module;
use crate::results::FileError;

/// Far more than a guest is allowed at its deadline checks. The rest of a thread's stack is for the host's frames.
const GUEST_STACK: usize = THREAD_STACK / 4 * 3;

/// Roughly what Cranelift takes: for any module, and for each of its bytes.
const OPTIMISING: Duration = Duration::from_millis(20);
const OPTIMISING_A_BYTE: Duration = Duration::from_nanos(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
enum Tier {
    Quick,
    Optimised,
}

pub struct Engines {
    /// Winch does not support every processor.
    quick: Option<Engine>,
    optimised: Engine,
}

impl Engines {
    pub fn new() -> anyhow::Result<Self> {
        let optimised = Engine::new(&config(Strategy::Cranelift))?;
        Ok(Self { quick: Engine::new(&config(Strategy::Winch)).ok(), optimised })
    }

    fn get(&self, tier: Tier) -> Option<&Engine> {
        match tier {
            Tier::Quick => self.quick.as_ref(),
            Tier::Optimised => Some(&self.optimised),
        }
    }
}

fn config(strategy: Strategy) -> Config {
    let mut config = Config::new();
    config
        .strategy(strategy)
        .max_wasm_stack(GUEST_STACK)
        .async_stack_size(THREAD_STACK)
        .wasm_backtrace_max_frames(NonZeroUsize::new(MAX_FRAMES))
        .wasm_backtrace_details(WasmBacktraceDetails::Disable)
        .native_unwind_info(cfg!(windows))
        .memory_init_cow(false);
    config
}

/// The time that a spec gets on quick code, shared by its instances.
#[derive(Clone)]
pub struct Trial {
    deadline: Instant,
    is_outgrown: Arc<AtomicBool>,
}

impl Trial {
    /// Whether to give up now. A call that `is_overdue` might have been in time on better code.
    pub fn ends(&self, is_overdue: bool) -> bool {
        if is_overdue || Instant::now() > self.deadline {
            self.is_outgrown.store(true, Ordering::Relaxed);
        }
        self.is_outgrown()
    }

    fn is_outgrown(&self) -> bool {
        self.is_outgrown.load(Ordering::Relaxed)
    }
}

/// One module's native code.
pub struct Code<'a> {
    engines: &'a Engines,
    cache: &'a Cache,
    pub wasi: &'a Wasi,
    /// As it is prepared for the current tier.
    pub module: Arc<Module>,
    fingerprint: blake3::Hash,
    quick: Option<(wasmtime::Module, Trial)>,
    optimised: OnceLock<wasmtime::Result<wasmtime::Module>>,
}

impl<'a> Code<'a> {
    pub fn load(engines: &'a Engines, cache: &'a Cache, wasi: &'a Wasi, module: Arc<Module>) -> Self {
        let fingerprint = module.fingerprint();
        let mut code = Self { engines, cache, wasi, module, fingerprint, quick: None, optimised: OnceLock::new() };
        // A spec that can write files must never start over.
        let may_start_over = wasi.preopens.is_empty();
        if let Some(optimised) = code.cached(Tier::Optimised) {
            code.optimised = OnceLock::from(Ok(optimised));
        } else if may_start_over {
            // Winch lacks some proposals. If the module is at fault, Cranelift says so too.
            let quick = code.cached(Tier::Quick).or_else(|| code.compile(Tier::Quick).ok());
            let deadline = Instant::now() + OPTIMISING + OPTIMISING_A_BYTE * code.module.size() as u32;
            code.quick = quick.map(|quick| (quick, Trial { deadline, is_outgrown: Arc::default() }));
        }
        if code.quick.is_none() {
            code.module = Arc::new(code.module.inlined());
        }
        code
    }

    /// The code for a new instance, with its trial if it is on one.
    pub fn current(&self) -> Result<(&wasmtime::Module, Option<Trial>), FileError> {
        match &self.quick {
            Some((_, trial)) if trial.is_outgrown() => Err(FileError::Infrastructure("it is starting over".to_owned())),
            Some((quick, trial)) => Ok((quick, Some(trial.clone()))),
            None => match self.optimised.get_or_init(|| self.compile(Tier::Optimised)) {
                Ok(optimised) => Ok((optimised, None)),
                Err(error) => Err(FileError::Input(format!("the module cannot run: {error:#}"))),
            },
        }
    }

    /// Drops the quick code if the spec has outgrown it.
    pub fn end_trial(&mut self) -> bool {
        let is_outgrown = self.quick.take_if(|(_, trial)| trial.is_outgrown()).is_some();
        if is_outgrown {
            self.module = Arc::new(self.module.inlined());
        }
        is_outgrown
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
