//! Rewrites the code of one function, copying all the bytes that need no change.

use std::collections::HashMap;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{Function, ValType};
use wasmparser::{FunctionBody, Operator};

use super::additions::{Added, Layout};
use super::inlining::{Callee, FULL, MAYBE_HOT};
use super::outline::Outline;
use super::splice::{Origins, Splicer};

/// The longest fill of a constant length that becomes plain stores.
const SHORT_FILL: i32 = 256;
/// Calls are inlined into inlined calls this deep.
const MAX_INLINING_DEPTH: usize = 6;

pub fn rewrite(
    wasm: &[u8],
    body: &FunctionBody<'_>,
    function: u32,
    mut layout: &Layout<'_>,
) -> Result<(Vec<u8>, Origins), reencode::Error> {
    let outline = layout.outline;
    let mut locals = Vec::new();
    for declared in body.get_locals_reader()? {
        let (count, ty) = declared?;
        locals.push((count, layout.val_type(ty)?));
    }
    let parameters = outline.signature(function).map_or(0, |signature| signature.params().len() as u32);
    let local_count = locals.iter().fold(parameters, |sum, (count, _)| sum.saturating_add(*count));
    let start = body.get_operators_reader()?.original_position();
    let splicer = Splicer::new(wasm, start);
    let mut rewriter = BodyRewriter { wasm, layout, splicer, locals, local_count, callee_locals: HashMap::new() };

    let is_runtime = outline.is_runtime(function);
    if !is_runtime && may_recurse(body, function, outline)? {
        layout.check_deadline(&mut rewriter.splicer.insert_at(start));
    }
    rewriter.copy(body, Context { is_runtime, is_hot: body.range().len() <= MAYBE_HOT, depth: 0, first_local: 0 })?;
    Ok(rewriter.splicer.finish(Function::new(rewriter.locals).into_raw_body(), body.range().end))
}

struct BodyRewriter<'a> {
    wasm: &'a [u8],
    layout: &'a Layout<'a>,
    splicer: Splicer<'a>,
    locals: Vec<(u32, ValType)>,
    local_count: u32,
    /// The first local of each inlined function. All its copies share them, since none is inside another.
    callee_locals: HashMap<u32, u32>,
}

/// Where the code that is being copied will stand.
#[derive(Clone, Copy)]
struct Context {
    is_runtime: bool,
    is_hot: bool,
    /// How many inlined calls it is inside.
    depth: usize,
    first_local: u32,
}

impl BodyRewriter<'_> {
    fn copy(&mut self, body: &FunctionBody<'_>, context: Context) -> wasmparser::Result<()> {
        use Operator::*;
        let layout = self.layout;
        let is_stack_pointer = |global: &u32| Some(*global) == layout.outline.stack_pointer;
        let moved = |local: &u32| local.saturating_add(context.first_local);
        let mut reader = body.get_operators_reader()?;
        // The three instructions before this one, each with its offset.
        let mut recent = [(Nop, 0), (Nop, 0), (Nop, 0)];
        // For each open block, whether it is in hot code.
        let mut blocks = Vec::new();

        while !reader.eof() {
            let (operator, start) = reader.read_with_offset()?;
            let (splicer, end) = (&mut self.splicer, reader.original_position());
            let is_hot = blocks.last().copied().unwrap_or(context.is_hot);
            match (&recent, &operator) {
                (_, MemorySize { .. }) => layout.size(&mut splicer.replace(start, end)),
                (_, MemoryGrow { .. }) => _ = splicer.replace(start, end).call(layout.added(Added::Grow)),
                ([_, (GlobalGet { global_index }, _), (GlobalGet { .. } | I32Const { .. }, _)], I32LtS)
                    if is_stack_pointer(global_index) =>
                {
                    layout.trap_on_stack_overflow(&mut splicer.insert_at(end));
                }
                (
                    [(GlobalGet { global_index }, first), (I32Const { value: 0 }, _), (I32Const { value: length }, _)],
                    MemoryFill { .. },
                ) if is_stack_pointer(global_index) && (4..=SHORT_FILL).contains(length) && length % 4 == 0 => {
                    layout.clear_frame(&mut splicer.replace(*first, end), length.cast_unsigned());
                }
                ([.., (I32Const { value: 0..=SHORT_FILL }, _)], MemoryCopy { .. } | MemoryFill { .. }) => {}
                (_, MemoryCopy { .. } | MemoryFill { .. }) => layout.burn_fuel_by_length(&mut splicer.insert_at(start)),

                (_, Call { function_index }) => {
                    self.call(*function_index, start, end, Context { is_hot, ..context })?
                }
                (_, ReturnCall { function_index }) => {
                    splicer.replace(start, end).return_call(layout.function(*function_index));
                }
                (_, RefFunc { function_index }) => {
                    splicer.replace(start, end).ref_func(layout.function(*function_index));
                }

                (_, Loop { .. }) => {
                    let check = if context.is_runtime { Layout::check_not_stuck } else { Layout::check_deadline };
                    check(layout, &mut splicer.insert_at(end));
                    blocks.push(true);
                }
                (_, Block { .. } | If { .. } | Try { .. } | TryTable { .. }) => blocks.push(is_hot),
                (_, End) => _ = blocks.pop(),

                _ if context.depth == 0 => {}
                (_, Return) => _ = splicer.replace(start, end).br(blocks.len() as u32),
                (_, LocalGet { local_index }) => _ = splicer.replace(start, end).local_get(moved(local_index)),
                (_, LocalSet { local_index }) => _ = splicer.replace(start, end).local_set(moved(local_index)),
                (_, LocalTee { local_index }) => _ = splicer.replace(start, end).local_tee(moved(local_index)),
                _ => {}
            }
            recent.rotate_left(1);
            recent[2] = (operator, start);
        }
        Ok(())
    }

    fn call(&mut self, function: u32, start: usize, end: usize, context: Context) -> wasmparser::Result<()> {
        let (layout, outline) = (self.layout, self.layout.outline);
        let has_room = layout.needs.inlining && context.depth < MAX_INLINING_DEPTH && self.splicer.size() < FULL;
        let callee = has_room.then(|| Callee::choose(self.wasm, outline, function, context.is_hot)).flatten();
        let code = &mut self.splicer.replace(start, end);
        let Some(callee) = callee else {
            if function < outline.imported_functions && !context.is_runtime {
                layout.burn_fuel_for_import(code);
            }
            code.call(layout.function(function));
            return Ok(());
        };

        let first_local = *self.callee_locals.entry(function).or_insert(self.local_count);
        if first_local == self.local_count {
            self.locals.extend(callee.locals.iter().map(|ty| (1, *ty)));
            self.local_count = self.local_count.saturating_add(callee.locals.len() as u32);
        }
        callee.enter(code, first_local);
        let after = self.splicer.detour(start, callee.body.get_operators_reader()?.original_position());
        let is_runtime = outline.is_runtime(function);
        self.copy(&callee.body, Context { is_runtime, depth: context.depth + 1, first_local, ..context })?;
        self.splicer.resume(callee.body.range().end, after);
        Ok(())
    }
}

/// Every cycle of calls has one that is indirect or goes to no earlier function. asc puts a function after those that
/// it calls, so few functions make such a call, and small ones stay free of checks.
fn may_recurse(body: &FunctionBody<'_>, function: u32, outline: &Outline) -> wasmparser::Result<bool> {
    use Operator::*;
    for operator in body.get_operators_reader()? {
        match operator? {
            Call { function_index } | ReturnCall { function_index }
                if function_index < function || outline.is_runtime(function_index) => {}
            Call { .. } | ReturnCall { .. } => return Ok(true),
            CallIndirect { .. } | ReturnCallIndirect { .. } | CallRef { .. } | ReturnCallRef { .. } => return Ok(true),
            _ => {}
        }
    }
    Ok(false)
}
