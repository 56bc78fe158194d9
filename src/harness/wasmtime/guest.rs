//! Calls into a wasmtime instance, and says why they trapped.

use wasmtime::{AsContextMut, Caller, Extern, Memory, Val, WasmBacktrace};

use super::tiers::Trial;
use super::wasi::System;
use crate::harness::{Clock, Guest, Trap, UNALIGNED};
use crate::host::Host;
use crate::module::CodePosition;
use crate::results::Cause;

/// The engine's own limit may strike inside the allocator and damage the heap. This one strikes earlier, and never there.
const MAX_STACK: usize = 4 << 20;

/// What a store holds.
pub struct State {
    pub host: Host,
    /// Absent only while instantiating, when no guest code runs.
    pub linked: Option<(wasmtime::Instance, Memory)>,
    pub clock: Clock,
    /// Where the thread's stack stood when the instance was made.
    pub stack_base: usize,
    /// Only while it runs on quick code.
    pub trial: Option<Trial>,
    /// Only for a module that imports WASI.
    pub system: Option<System>,
}

impl State {
    /// The host, once it has heard all that the guest has printed.
    fn host(&mut self) -> &mut Host {
        if let Some(system) = &self.system {
            system.hand_over_output(&mut self.host);
        }
        &mut self.host
    }
}

/// A store, or an import's view of it.
pub struct Access<C>(pub C);

impl<C: AsContextMut<Data = State>> Access<C> {
    pub fn linked(&self) -> Result<(wasmtime::Instance, Memory), Cause> {
        self.0.as_context().data().linked.ok_or_else(|| Cause::Misuse("the module is not instantiated".to_owned()))
    }

    pub fn export<T>(&mut self, name: &str, kind: impl FnOnce(Extern) -> Option<T>) -> Result<T, Cause> {
        let export = self.linked()?.0.get_export(&mut self.0, name).and_then(kind);
        export.ok_or_else(|| Cause::Misuse(format!("the module does not export `{name}`")))
    }
}

/// A store or a caller, either of which lends out its state.
pub trait HasState: AsContextMut<Data = State> {
    fn state(&mut self) -> &mut State;
}

impl HasState for wasmtime::Store<State> {
    fn state(&mut self) -> &mut State {
        self.data_mut()
    }
}

impl HasState for Caller<'_, State> {
    fn state(&mut self) -> &mut State {
        self.data_mut()
    }
}

impl<C: HasState> Guest for Access<C> {
    fn host(&mut self) -> &mut Host {
        self.0.state().host()
    }

    fn clock(&mut self) -> Clock {
        self.0.state().clock
    }

    fn call(&mut self, export: &str, arguments: &[i32]) -> Result<i32, Trap> {
        let function = self.export(export, Extern::into_func)?;
        let arguments: Vec<_> = arguments.iter().copied().map(Val::I32).collect();
        let mut results = vec![Val::I32(0); function.ty(&self.0).results().len()];
        function.call(&mut self.0, &arguments, &mut results).map_err(trap)?;
        Ok(results.first().and_then(Val::i32).unwrap_or(0))
    }

    fn global(&mut self, export: &str) -> Result<i32, Trap> {
        Ok(self.export(export, Extern::into_global)?.get(&mut self.0).i32().unwrap_or(0))
    }

    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>, Trap> {
        let rest = self.linked()?.1.data(&self.0).get(address as usize..);
        Ok(rest.and_then(|rest| rest.get(..length as usize)).ok_or(Cause::OutOfBounds)?.to_vec())
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Trap> {
        self.linked()?.1.write(&mut self.0, address as usize, bytes).map_err(|_| Cause::OutOfBounds.into())
    }
}

/// Serves the module's deadline checks.
pub fn tick(mut caller: Caller<'_, State>) -> wasmtime::Result<()> {
    let state = caller.data_mut();
    // The host bounds what it keeps of a loop that only prints.
    state.host();
    if state.stack_base.abs_diff(stack_position()) > MAX_STACK {
        return Err(Cause::StackOverflow.into());
    }
    let Clock { started, limit } = state.clock;
    let is_overdue = started.elapsed() > limit;
    if state.trial.as_ref().is_some_and(|trial| trial.ends(is_overdue)) {
        return Err(Cause::HarnessLost("it is starting over on faster code".to_owned()).into());
    }
    if is_overdue { Err(Cause::Timeout(limit).into()) } else { Ok(()) }
}

pub fn stack_position() -> usize {
    let here = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&here)).addr()
}

pub fn positions(backtrace: &WasmBacktrace) -> Vec<CodePosition> {
    let position = |frame: &wasmtime::FrameInfo| CodePosition {
        function: frame.func_index(),
        offset: frame.module_offset().map(|offset| offset as u32),
    };
    backtrace.frames().iter().map(position).collect()
}

fn trap(error: wasmtime::Error) -> Trap {
    use wasmtime::Trap as Kind;
    let cause = match error.downcast_ref::<Kind>() {
        Some(Kind::UnreachableCodeReached) => Cause::Unreachable,
        Some(Kind::IntegerDivisionByZero) => Cause::DivisionByZero,
        Some(Kind::IntegerOverflow) => Cause::IntegerOverflow,
        Some(Kind::BadConversionToInteger) => Cause::InvalidConversion,
        Some(Kind::MemoryOutOfBounds) => Cause::OutOfBounds,
        Some(Kind::TableOutOfBounds | Kind::IndirectCallToNull | Kind::BadSignature) => Cause::BadCall,
        Some(Kind::StackOverflow) => Cause::StackOverflow,
        Some(Kind::HeapMisaligned) => Cause::Thrown(UNALIGNED.to_owned()),
        Some(other) => Cause::Thrown(other.to_string()),
        None => error.downcast_ref().cloned().unwrap_or_else(|| Cause::Misuse(error.root_cause().to_string())),
    };
    Trap { cause, positions: error.downcast_ref().map(positions).unwrap_or_default() }
}
