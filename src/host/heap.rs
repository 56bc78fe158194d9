//! Follows the guest's allocator, in a build with `ASC_RTRACE=1`.

use std::collections::HashSet;

#[derive(Clone, Default)]
pub struct Heap {
    /// Where the heap starts, once the allocator has said so. Objects below are static.
    base: Option<u32>,
    live: HashSet<u32>,
    /// The first inconsistency since the last one was taken.
    error: Option<String>,
    /// Whether a stack overflow may have stopped the allocator halfway. This holds in any build.
    pub may_be_damaged: bool,
}

impl Heap {
    pub fn start(&mut self, base: u32) {
        self.base = Some(base);
    }

    pub fn allocate(&mut self, block: u32) {
        if !self.live.insert(block) {
            self.complain(block, "was allocated twice");
        }
    }

    pub fn free(&mut self, block: u32) {
        if !self.live.remove(&block) {
            self.complain(block, "was freed, but is not allocated");
        }
    }

    pub fn touch(&mut self, block: u32) {
        if self.base.is_some_and(|base| block > base) && !self.live.contains(&block) {
            self.complain(block, "is still in use, but is not allocated");
        }
    }

    /// `None` when the heap is not traced.
    pub fn live_blocks(&self) -> Option<usize> {
        self.base.map(|_| self.live.len())
    }

    pub fn take_error(&mut self) -> Option<String> {
        self.error.take()
    }

    fn complain(&mut self, block: u32, trouble: &str) {
        self.error.get_or_insert_with(|| format!("rtrace: the block at {block:#x} {trouble}"));
    }
}
