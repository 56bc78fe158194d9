//! Connects a module's imports to the host.

use wasmtime::{Caller, Extern, Func, FuncType, Linker, Store, Val, ValType, WasmBacktrace};

use super::guest::{Access, State, positions, tick};
use crate::host::imports::{self, Argument, Call, Import};
use crate::module::TICK_IMPORT;
use crate::results::Cause;

/// A self-contained module imports nothing but functions. One that nobody supplies traps when it is called.
pub fn link(store: &mut Store<State>, native: &wasmtime::Module) -> wasmtime::Result<Vec<Extern>> {
    let mut wasi = Linker::new(native.engine());
    if store.data().system.is_some() {
        wasmtime_wasi::p1::add_to_linker_sync(&mut wasi, |state: &mut State| {
            &mut state.system.as_mut().expect("a store that has WASI keeps it while it runs").context
        })?;
    }
    let functions = native.imports().filter_map(|import| Some((import.ty().func()?.clone(), import)));
    let linked = functions.map(|(ty, import)| {
        let (module, name) = (import.module(), import.name());
        if (module, name) == TICK_IMPORT {
            return Func::wrap(&mut *store, tick).into();
        }
        if let Some(served) = imports::find(module, name) {
            return forward(store, ty, served).into();
        }
        wasi.get(&mut *store, module, name).unwrap_or_else(|_| {
            let missing = Cause::MissingImport { module: module.to_owned(), name: name.to_owned() };
            Func::new(&mut *store, ty, move |_, _, _| Err(missing.clone().into())).into()
        })
    });
    Ok(linked.collect())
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
