//! Rewrites the code of one function, copying all the bytes that need no change.

use wasm_encoder::InstructionSink;
use wasmparser::{FunctionBody, Operator};

use super::additions::{Added, Layout};
use super::outline::Outline;

/// A place from which rewritten code runs in step with the original.
#[derive(Clone, Copy)]
pub struct Anchor {
    /// From the start of the rewritten body.
    pub rewritten: u32,
    /// From the start of the original module.
    pub original: u32,
}

pub struct Body {
    pub code: Vec<u8>,
    pub anchors: Vec<Anchor>,
}

/// The longest fill of a constant length that becomes plain stores.
const SHORT_FILL: i32 = 256;

pub fn rewrite(wasm: &[u8], body: &FunctionBody<'_>, function: u32, layout: &Layout<'_>) -> wasmparser::Result<Body> {
    use Operator::*;
    let outline = layout.outline;
    let is_runtime = outline.is_runtime(function);
    let is_stack_pointer = |global: &u32| Some(*global) == outline.stack_pointer;
    let mut reader = body.get_operators_reader()?;
    let mut splicer = Splicer::new(wasm, body.range().start);
    // The three instructions before this one, each with its offset.
    let mut recent = [(Nop, 0), (Nop, 0), (Nop, 0)];

    if !is_runtime && may_recurse(body, function, outline)? {
        layout.check_deadline(&mut splicer.insert_at(reader.original_position()));
    }
    while !reader.eof() {
        let (operator, start) = reader.read_with_offset()?;
        let end = reader.original_position();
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
                let code = &mut splicer.replace(start, end);
                if *function_index < outline.imported_functions && !is_runtime {
                    layout.burn_fuel_for_import(code);
                }
                code.call(layout.function(*function_index));
            }
            (_, ReturnCall { function_index }) => {
                splicer.replace(start, end).return_call(layout.function(*function_index));
            }
            (_, RefFunc { function_index }) => {
                _ = splicer.replace(start, end).ref_func(layout.function(*function_index))
            }
            (_, Loop { .. }) if is_runtime => layout.check_not_stuck(&mut splicer.insert_at(end)),
            (_, Loop { .. }) => layout.check_deadline(&mut splicer.insert_at(end)),
            _ => {}
        }
        recent.rotate_left(1);
        recent[2] = (operator, start);
    }
    Ok(splicer.finish(body.range().end))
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

struct Splicer<'a> {
    wasm: &'a [u8],
    /// The first original byte that is not yet dealt with.
    next: usize,
    body: Body,
}

impl<'a> Splicer<'a> {
    fn new(wasm: &'a [u8], start: usize) -> Self {
        Self { wasm, next: start, body: Body { code: Vec::new(), anchors: Vec::new() } }
    }

    fn insert_at(&mut self, offset: usize) -> InstructionSink<'_> {
        self.replace(offset, offset)
    }

    fn replace(&mut self, start: usize, end: usize) -> InstructionSink<'_> {
        self.copy_until(start);
        self.next = end;
        InstructionSink::new(&mut self.body.code)
    }

    fn finish(mut self, end: usize) -> Body {
        self.copy_until(end);
        self.body
    }

    fn copy_until(&mut self, end: usize) {
        self.body.anchors.push(Anchor { rewritten: self.body.code.len() as u32, original: self.next as u32 });
        self.body.code.extend_from_slice(&self.wasm[self.next..end]);
    }
}

/// Where `offset`, from the start of a rewritten body, was in the original module.
/// Inserted code counts as the place at which it was inserted.
pub fn original_offset(anchors: &[Anchor], offset: u32) -> Option<u32> {
    let after = anchors.partition_point(|anchor| anchor.rewritten <= offset);
    let anchor = anchors.get(after.checked_sub(1)?)?;
    let end = anchors.get(after).map_or(u32::MAX, |next| next.original.saturating_sub(1));
    Some(anchor.original.saturating_add(offset - anchor.rewritten).min(end))
}
