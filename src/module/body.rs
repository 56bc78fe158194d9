//! Rewrites the code of one function, copying all the bytes that need no change.

use wasm_encoder::InstructionSink;
use wasmparser::{FunctionBody, Operator};

use super::additions::{Added, Layout};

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

/// How far the instructions just seen go along the guest's stack check: `stack pointer < end of data`.
#[derive(Clone, Copy)]
enum StackCheck {
    None,
    Pointer,
    Limit,
}

pub fn rewrite(wasm: &[u8], body: &FunctionBody<'_>, function: u32, layout: &Layout<'_>) -> wasmparser::Result<Body> {
    let checks_deadline = layout.needs.deadline_checks && !layout.outline.is_runtime(function);
    let mut reader = body.get_operators_reader()?;
    let mut splicer = Splicer::new(wasm, body.range().start);
    let mut stack_check = StackCheck::None;

    if checks_deadline && makes_calls(body)? {
        layout.check_deadline(&mut splicer.insert_at(reader.original_position()));
    }
    while !reader.eof() {
        let (operator, start) = reader.read_with_offset()?;
        let end = reader.original_position();
        match operator {
            Operator::MemorySize { .. } => layout.size(&mut splicer.replace(start, end)),
            Operator::MemoryGrow { .. } => _ = splicer.replace(start, end).call(layout.added(Added::Grow)),
            Operator::I32LtS if matches!(stack_check, StackCheck::Limit) => {
                layout.trap_on_stack_overflow(&mut splicer.insert_at(end));
            }
            _ if !layout.needs.deadline_checks => {}
            Operator::Call { function_index } => _ = splicer.replace(start, end).call(layout.function(function_index)),
            Operator::ReturnCall { function_index } => {
                splicer.replace(start, end).return_call(layout.function(function_index));
            }
            Operator::RefFunc { function_index } => {
                splicer.replace(start, end).ref_func(layout.function(function_index));
            }
            Operator::Loop { .. } if checks_deadline => layout.check_deadline(&mut splicer.insert_at(end)),
            Operator::Loop { .. } => layout.burn_fuel(&mut splicer.insert_at(end)),
            Operator::MemoryCopy { .. } | Operator::MemoryFill { .. } => {
                layout.burn_fuel_by_length(&mut splicer.insert_at(start))
            }
            _ => {}
        }
        stack_check = match (stack_check, operator) {
            (_, Operator::GlobalGet { global_index }) if Some(global_index) == layout.outline.stack_pointer => {
                StackCheck::Pointer
            }
            (StackCheck::Pointer, Operator::GlobalGet { .. } | Operator::I32Const { .. }) => StackCheck::Limit,
            _ => StackCheck::None,
        };
    }
    Ok(splicer.finish(body.range().end))
}

/// A function that calls nothing cannot recurse, so only its loops need checks.
fn makes_calls(body: &FunctionBody<'_>) -> wasmparser::Result<bool> {
    for operator in body.get_operators_reader()? {
        if let Operator::Call { .. } | Operator::CallIndirect { .. } | Operator::ReturnCall { .. } = operator? {
            return Ok(true);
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
