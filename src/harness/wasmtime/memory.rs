//! Saves and restores a guest's memory. Its static data grows with the number of tests, so copying all of it for each
//! test would take quadratic time. A large memory is mapped from a file instead, and only touched pages cost anything.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use wasmtime::{AsContextMut, Memory};

use crate::module::PAGE_SIZE;
use crate::os::PageFile;

/// Up to this many bytes, copying is quicker than mapping and the page faults that follow.
const QUICK_TO_COPY: usize = 256 << 10;
/// Up to this many, asking which pages were written is quicker too.
const QUICK_TO_SEARCH: usize = 16 << 20;

/// The bytes at an address. All that are only zeros share theirs.
type Patch = (usize, Cow<'static, [u8]>);
const PATCH_SIZE: usize = 4096;

pub struct MemoryImage {
    pages: u64,
    base: Option<Rc<PageFile>>,
    /// What goes on top of the base.
    patches: Vec<Patch>,
}

pub struct GuestMemory {
    memory: Memory,
    /// What the memory's unwritten pages hold.
    mapped: Option<Rc<PageFile>>,
}

impl GuestMemory {
    pub fn new(memory: Memory) -> Self {
        Self { memory, mapped: None }
    }

    /// Leaves out the `spare` pages at the end.
    pub fn save(&self, mut store: impl AsContextMut, spare: usize) -> MemoryImage {
        let bytes = self.memory.data_mut(store.as_context_mut());
        let visible = bytes.len().saturating_sub(spare * PAGE_SIZE);
        let bytes = &mut bytes[..visible];
        let pages = (visible / PAGE_SIZE) as u64;

        if let Some(base) = self.mapped.as_ref().filter(|base| base.length() <= visible)
            && let Some(mut changed) = base.written_pages(bytes)
        {
            changed.push(base.length()..visible);
            if changed.iter().map(ExactSizeIterator::len).sum::<usize>() <= QUICK_TO_COPY {
                let patches = changed.into_iter().flat_map(|range| patches_for(bytes, range)).collect();
                return MemoryImage { pages, base: Some(Rc::clone(base)), patches };
            }
        }
        match (visible > QUICK_TO_COPY).then(|| PageFile::new(bytes)) {
            Some(Ok(base)) => MemoryImage { pages, base: Some(Rc::new(base)), patches: Vec::new() },
            _ => MemoryImage { pages, base: None, patches: patches_for(bytes, 0..visible).collect() },
        }
    }

    /// Returns how many spare pages there are now.
    pub fn restore(&mut self, mut store: impl AsContextMut, image: &MemoryImage) -> wasmtime::Result<u64> {
        if let Some(lacking @ 1..) = image.pages.checked_sub(self.memory.size(&store)) {
            self.memory.grow(&mut store, lacking)?;
        }
        if let Some(base) = &image.base
            && !self.undo_writes(&mut store, base)
        {
            // SAFETY: without its pooling allocator, wasmtime maps each memory by itself and unmaps it in the end.
            unsafe { base.map_over(self.memory.data_mut(store.as_context_mut())) }?;
            self.mapped = Some(Rc::clone(base));
        }
        let bytes = self.memory.data_mut(store.as_context_mut());
        for (address, patch) in &image.patches {
            let target = &mut bytes[*address..][..patch.len()];
            // A page that is only read needs no memory of its own, and giving it some interrupts every other core.
            if *target != **patch {
                target.copy_from_slice(patch);
            }
        }
        Ok(self.memory.size(&store) - image.pages)
    }

    /// Tests mostly write the same few pages. Copying those back spares the page faults that follow a new mapping.
    fn undo_writes(&self, mut store: impl AsContextMut, base: &Rc<PageFile>) -> bool {
        let bytes = self.memory.data_mut(store.as_context_mut());
        let is_mapped = self.mapped.as_ref().is_some_and(|mapped| Rc::ptr_eq(mapped, base));
        let written = (is_mapped && base.length() <= QUICK_TO_SEARCH).then(|| base.written_pages(bytes)).flatten();
        written.is_some_and(|written| {
            written.iter().map(ExactSizeIterator::len).sum::<usize>() <= QUICK_TO_COPY / 4
                && written.into_iter().all(|page| base.read(page.start, &mut bytes[page]).is_ok())
        })
    }
}

fn patches_for(bytes: &[u8], range: Range<usize>) -> impl Iterator<Item = Patch> {
    static EMPTY: [u8; PATCH_SIZE] = [0; PATCH_SIZE];
    let copies = bytes[range.clone()].chunks(PATCH_SIZE);
    range
        .step_by(PATCH_SIZE)
        .zip(copies.map(|part| if part == EMPTY { Cow::from(&EMPTY) } else { part.to_vec().into() }))
}

#[cfg(test)]
mod tests {
    use wasmtime::{MemoryType, Store};

    use super::*;

    /// Small and large memories, few and many changes, and more states than may hold a descriptor.
    #[test]
    fn every_saved_state_comes_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut store = Store::<()>::default();
        let memory = Memory::new(&mut store, MemoryType::new(1, None)).unwrap();
        let mut guest = GuestMemory::new(memory);
        let mut states: Vec<(MemoryImage, blake3::Hash)> = Vec::new();
        for _ in 0..500 {
            if random.u8(..8) == 0 && memory.size(&store) < 12 {
                memory.grow(&mut store, 1).unwrap();
            }
            let bytes = memory.data_mut(&mut store);
            for _ in 0..random.choice([0, 3, 400]).unwrap() {
                bytes[random.usize(..bytes.len())] = random.u8(..);
            }
            let spare = random.usize(..2).min(bytes.len() / PAGE_SIZE - 1);
            let hash = blake3::hash(&bytes[..bytes.len() - spare * PAGE_SIZE]);
            states.push((guest.save(&mut store, spare), hash));

            let (image, hash) = &states[random.usize(..states.len())];
            let spare = guest.restore(&mut store, image).unwrap() as usize;
            let bytes = memory.data(&store);
            assert_eq!(blake3::hash(&bytes[..bytes.len() - spare * PAGE_SIZE]), *hash);
        }
    }
}
