//! Connects a module's imports to the host.

use wasmtime::{Caller, Extern, ExternType, Func, FuncType, Global, ImportType, Store, Val, ValType, WasmBacktrace};

use super::guest::{Access, State, positions};
use crate::host::imports::{self, Argument, Call, Import};
use crate::results::{Cause, FileError};

pub fn link(store: &mut Store<State>, import: &ImportType<'_>) -> Result<Extern, FileError> {
    let missing = Cause::MissingImport { module: import.module().to_owned(), name: import.name().to_owned() };
    match (import.ty(), imports::find(import.module(), import.name())) {
        (ExternType::Func(ty), Some(served)) => Ok(forward(store, ty, served).into()),
        (ExternType::Func(ty), None) => Ok(Func::new(store, ty, move |_, _, _| Err(missing.clone().into())).into()),
        (ExternType::Global(ty), _) => imports::constant(import.module(), import.name())
            .and_then(|value| Global::new(store, ty, value.into()).ok())
            .map(Extern::from)
            .ok_or_else(|| FileError::Input(missing.to_string())),
        _ => Err(FileError::Input(missing.to_string())),
    }
}

fn forward(store: &mut Store<State>, ty: FuncType, import: &'static Import) -> Func {
    let result_type = ty.results().next();
    Func::new(store, ty, move |caller: Caller<'_, State>, parameters, results| {
        let mut guest = Access(caller);
        let numbers: Vec<_> = parameters.iter().map(number).collect();
        let memory = guest.linked()?.1.data(&guest.0);
        let call = Call {
            arguments: Argument::decode(import, &numbers, memory)?,
            positions: if import.wants_stack { positions(&WasmBacktrace::capture(&guest.0)) } else { Vec::new() },
        };
        let answer = import.serve(&mut guest, call)?;
        if let (Some(result), Some(ty)) = (results.first_mut(), &result_type) {
            *result = match ty {
                ValType::F64 => answer.into(),
                ValType::F32 => (answer as f32).into(),
                ValType::I64 => (answer as i64).into(),
                _ => (answer as i64 as i32).into(),
            };
        }
        Ok(())
    })
}

fn number(value: &Val) -> f64 {
    match *value {
        Val::I32(number) => number.into(),
        Val::I64(number) => number as f64,
        Val::F32(bits) => f32::from_bits(bits).into(),
        Val::F64(bits) => f64::from_bits(bits),
        _ => 0.0,
    }
}
