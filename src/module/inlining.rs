//! Which calls to inline. A debug build of AssemblyScript makes one for every field, index and stack check, and
//! Cranelift's own inlining would drop the callers from every stack.

use wasm_encoder::{BlockType, InstructionSink, ValType};
use wasmparser::{FunctionBody, Operator};

use super::outline::Outline;

/// In bytes of code: a function that is always worth inlining, and one that is worth it in hot code.
const TINY: usize = 32;
const SMALL: usize = 200;
/// A function up to this size may be hot as a whole. In a larger one only loops are.
pub const MAYBE_HOT: usize = 600;
/// A function grows no further than this.
pub const FULL: usize = 20_000;

/// A function that can take the place of a call.
pub struct Callee<'a> {
    pub body: FunctionBody<'a>,
    /// Its parameters, then its other locals.
    pub locals: Vec<ValType>,
    parameters: usize,
    result: BlockType,
}

impl<'a> Callee<'a> {
    pub fn choose(wasm: &'a [u8], outline: &Outline, function: u32, is_hot: bool) -> Option<Self> {
        let body = outline.body(wasm, function)?;
        let largest = if is_hot { SMALL } else { TINY };
        if body.range().len() > largest || !is_plain(&body, function, outline).ok()? {
            return None;
        }
        let signature = outline.signature(function)?;
        let mut locals = signature.params().iter().map(|ty| number(*ty)).collect::<Option<Vec<_>>>()?;
        for declared in body.get_locals_reader().ok()? {
            let (count, ty) = declared.ok().filter(|(count, _)| (*count as usize) < SMALL)?;
            locals.extend(std::iter::repeat_n(number(ty)?, count as usize));
        }
        let result = match signature.results() {
            [] => BlockType::Empty,
            [ty] => BlockType::Result(number(*ty)?),
            _ => return None,
        };
        Some(Self { body, locals, parameters: signature.params().len(), result })
    }

    /// Does what a call would, with locals that start at `first`. The function's own last `end` closes the block.
    pub fn enter(&self, code: &mut InstructionSink<'_>, first: u32) {
        for (index, ty) in self.locals.iter().enumerate().rev() {
            match ty {
                _ if index < self.parameters => &mut *code,
                ValType::I64 => code.i64_const(0),
                ValType::F32 => code.f32_const(0.0.into()),
                ValType::F64 => code.f64_const(0.0.into()),
                ValType::V128 => code.v128_const(0),
                _ => code.i32_const(0),
            }
            .local_set(first + index as u32);
        }
        code.block(self.result);
    }
}

fn number(ty: wasmparser::ValType) -> Option<ValType> {
    ty.try_into().ok().filter(|ty| !matches!(ty, ValType::Ref(_)))
}

/// Whether it only calls earlier functions, so that it is never inside itself, and only leaves by returning.
fn is_plain(body: &FunctionBody<'_>, function: u32, outline: &Outline) -> wasmparser::Result<bool> {
    use Operator::*;
    for operator in body.get_operators_reader()? {
        match operator? {
            Call { function_index } if function_index < function => {}
            Call { function_index } if function_index != function && outline.is_stack_check(function_index) => {}
            Call { .. } | CallIndirect { .. } | CallRef { .. } | Try { .. } | TryTable { .. } => return Ok(false),
            ReturnCall { .. } | ReturnCallIndirect { .. } | ReturnCallRef { .. } => return Ok(false),
            _ => {}
        }
    }
    Ok(true)
}
