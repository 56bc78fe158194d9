//! Builds a function's code from stretches of the original, and remembers where each came from.

use std::iter;

use wasm_encoder::InstructionSink;

/// Leads from a place in a rewritten function back to the original module.
#[derive(Default)]
pub struct Origins {
    stretches: Vec<Stretch>,
    calls: Vec<InlinedCall>,
    /// How many bytes come before the first stretch.
    header: u32,
}

/// Code that was copied as it is. Whatever was inserted after it counts as its end.
struct Stretch {
    rewritten: u32,
    original: u32,
    length: u32,
    /// The inlined call that it belongs to.
    call: Option<usize>,
}

struct InlinedCall {
    original: u32,
    outer: Option<usize>,
}

impl Origins {
    /// The original offset of the place, and then those of the inlined calls that led there, from the innermost.
    pub fn of(&self, offset: u32) -> impl Iterator<Item = u32> {
        let offset = offset.saturating_sub(self.header);
        let stretch = self.stretches[..self.stretches.partition_point(|stretch| stretch.rewritten <= offset)].last();
        let call = |index: Option<usize>| self.calls.get(index?);
        let calls = iter::successors(stretch.and_then(|stretch| call(stretch.call)), move |inner| call(inner.outer));
        let own = stretch.map(|stretch| stretch.original + (offset - stretch.rewritten).min(stretch.length));
        own.into_iter().chain(calls.map(|call| call.original))
    }
}

pub struct Splicer<'a> {
    wasm: &'a [u8],
    /// The first original byte that is not yet dealt with.
    next: usize,
    call: Option<usize>,
    code: Vec<u8>,
    origins: Origins,
}

impl<'a> Splicer<'a> {
    pub fn new(wasm: &'a [u8], start: usize) -> Self {
        Self { wasm, next: start, call: None, code: Vec::new(), origins: Origins::default() }
    }

    pub fn size(&self) -> usize {
        self.code.len()
    }

    pub fn insert_at(&mut self, offset: usize) -> InstructionSink<'_> {
        self.replace(offset, offset)
    }

    pub fn replace(&mut self, start: usize, end: usize) -> InstructionSink<'_> {
        let (rewritten, length) = (self.code.len() as u32, (start - self.next) as u32);
        self.origins.stretches.push(Stretch { rewritten, original: self.next as u32, length, call: self.call });
        self.code.extend_from_slice(&self.wasm[self.next..start]);
        self.next = end;
        InstructionSink::new(&mut self.code)
    }

    /// Goes on from `callee` for the call at `call`, which has just been replaced. Returns where to [`Self::resume`].
    pub fn detour(&mut self, call: usize, callee: usize) -> usize {
        self.origins.calls.push(InlinedCall { original: call as u32, outer: self.call });
        self.call = Some(self.origins.calls.len() - 1);
        std::mem::replace(&mut self.next, callee)
    }

    pub fn resume(&mut self, callee_end: usize, at: usize) {
        self.insert_at(callee_end);
        self.call = self.call.and_then(|call| self.origins.calls[call].outer);
        self.next = at;
    }

    pub fn finish(mut self, mut header: Vec<u8>, end: usize) -> (Vec<u8>, Origins) {
        self.insert_at(end);
        self.origins.header = header.len() as u32;
        header.append(&mut self.code);
        (header, self.origins)
    }
}
