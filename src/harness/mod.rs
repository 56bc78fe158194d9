//! The small interface to a WebAssembly engine. A harness knows nothing about tests.

mod choice;
mod remote;
mod wasi;
pub mod wasmtime;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use self::choice::{Choice, Engine};
pub use self::wasi::{WASI_MODULE, Wasi};
use crate::host::Host;
use crate::module::{CodePosition, Fault, Module, Needs, export};
use crate::results::{Cause, FileError};

/// An engine, shared by all the threads of a run.
pub trait Harness: Send + Sync {
    fn name(&self) -> &str;

    /// What must be added to a module before this engine runs it.
    fn needs(&self) -> Needs;

    fn load(&self, module: Arc<Module>) -> Result<Box<dyn Loaded + '_>, FileError>;
}

/// A module that is ready to be instantiated, on any number of threads.
pub trait Loaded: Sync {
    /// Runs none of the guest's code. Its imports go to a new [`Host`].
    fn instantiate(&self) -> Result<Box<dyn Instance + '_>, FileError>;

    /// Whether its instances were given up for faster code, so that what they did must be done again. True once at most.
    fn start_over(&mut self) -> bool {
        false
    }

    /// The first exception that a project's JavaScript threw outside any call, such as in a promise of an import.
    fn stray_exception(&self) -> Option<&str> {
        None
    }
}

/// An instance, between calls.
pub trait Instance {
    fn guest(&mut self) -> &mut dyn Guest;

    /// From now, calls trap with [`Cause::Timeout`] once `limit` has passed, but never inside the guest's allocator.
    fn start_clock(&mut self, limit: Duration);

    /// Saves the guest's memory and globals.
    fn save(&mut self) -> Result<SavedState, Trap>;

    fn restore(&mut self, state: SavedState) -> Result<(), Trap>;

    /// Frees a state that will not be restored again.
    fn forget(&mut self, state: SavedState);
}

/// An instance's name for a state that it has saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SavedState(pub u32);

/// An instance, between calls or from inside one of its imports.
pub trait Guest {
    fn host(&mut self) -> &mut Host;

    fn clock(&mut self) -> Clock;

    /// Calls an exported function. One without a result gives 0.
    fn call(&mut self, export: &str, arguments: &[i32]) -> Result<i32, Trap>;

    /// As [`Self::call`], but after a trap it puts the shadow stack back at `stack_pointer` and finds the true cause.
    fn attempt(&mut self, export: &str, arguments: &[i32], stack_pointer: i32) -> Result<i32, Trap> {
        self.call(export, arguments).or_else(|trap| {
            let fault = self.call(export::RECOVER, &[stack_pointer])?;
            Err(trap.explained_by(fault))
        })
    }

    /// Reads an exported `i32` global.
    fn global(&mut self, export: &str) -> Result<i32, Trap>;

    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>, Trap>;

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Trap>;
}

/// The time that the running call has.
#[derive(Clone, Copy)]
pub struct Clock {
    pub started: Instant,
    pub limit: Duration,
}

impl Clock {
    pub fn start(limit: Duration) -> Self {
        Self { started: Instant::now(), limit }
    }
}

/// How a call ended when it did not return.
#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    pub cause: Cause,
    /// Innermost first.
    pub positions: Vec<CodePosition>,
}

impl Trap {
    /// `fault` is what [`export::RECOVER`] returned.
    fn explained_by(self, fault: i32) -> Self {
        let cause = match (Fault::from_code(fault), self.cause) {
            (_, lost @ Cause::HarnessLost(_)) => lost,
            (Some(Fault::StuckAllocator), _) => {
                Cause::HarnessLost("a damaged heap keeps the allocator in a loop".into())
            }
            (Some(Fault::StackOverflow), _) => Cause::StackOverflow,
            (Some(Fault::OutOfMemory), Cause::Unreachable) => Cause::OutOfMemory,
            (_, cause) => cause,
        };
        Self { cause, ..self }
    }
}

impl From<Cause> for Trap {
    fn from(cause: Cause) -> Self {
        Self { cause, positions: Vec::new() }
    }
}

/// Our words for a trap that is too rare for a [`Cause`] of its own.
const UNALIGNED: &str = "unaligned atomic access";

/// The stack that a thread needs to run guests.
pub const THREAD_STACK: usize = 32 << 20;

/// How many frames of a stack harnesses keep.
pub const MAX_FRAMES: usize = 100;
