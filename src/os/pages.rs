//! Copy-on-write memory, on Linux: going back to a copy costs only the pages that were touched since.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::mm::{MapFlags, ProtFlags, mmap};

/// Each takes a descriptor, and a process often has only 1,024 of those.
const MAX_OPEN: usize = 128;
static OPEN: AtomicUsize = AtomicUsize::new(0);

/// Bytes that never change, in a file that exists only in memory.
pub struct PageFile {
    file: File,
    length: usize,
}

impl PageFile {
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        let file = memfd_create("assay-state", MemfdFlags::CLOEXEC)?.into();
        let others = OPEN.fetch_add(1, Ordering::Relaxed);
        let mut pages = Self { file, length: bytes.len() };
        if others >= MAX_OPEN {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        pages.file.write_all(bytes)?;
        Ok(pages)
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) -> io::Result<()> {
        self.file.read_exact_at(bytes, offset as u64)
    }

    /// Makes the start of `memory` a private copy of the file.
    ///
    /// # Safety
    ///
    /// `memory` must be whole pages of a mapping that its owner will unmap, rather than clear and use again.
    pub unsafe fn map_over(&self, memory: &mut [u8]) -> io::Result<()> {
        let start = memory.get_mut(..self.length).ok_or(io::ErrorKind::InvalidInput)?.as_mut_ptr();
        let (access, flags) = (ProtFlags::READ | ProtFlags::WRITE, MapFlags::PRIVATE | MapFlags::FIXED);
        // SAFETY: the range is borrowed exclusively, and stays readable and writable.
        unsafe { mmap(start.cast(), self.length, access, flags, &self.file, 0) }?;
        Ok(())
    }

    /// The pages that have been written since [`Self::map_over`], if the system tells.
    pub fn written_pages(&self, memory: &mut [u8]) -> Option<Vec<Range<usize>>> {
        static PAGE_MAP: LazyLock<Option<File>> = LazyLock::new(|| File::open("/proc/self/pagemap").ok());
        const PRESENT: u64 = 1 << 63;
        const SWAPPED: u64 = 1 << 62;
        const OF_A_FILE: u64 = 1 << 61;

        // An emulated system may report no page at all, so one is written that it must report.
        let first = memory.first_mut()?;
        // SAFETY: the pointer comes from a reference.
        unsafe { std::ptr::write_volatile(first, *first) };

        let size = rustix::param::page_size();
        let mut entries = vec![[0; 8]; self.length / size];
        let position = memory.as_ptr().addr() / size * size_of::<u64>();
        PAGE_MAP.as_ref()?.read_exact_at(entries.as_flattened_mut(), position as u64).ok()?;
        let is_written = |entry: u64| entry & (PRESENT | SWAPPED) != 0 && entry & OF_A_FILE == 0;
        let pages = (0..).step_by(size).zip(entries).filter(|(_, entry)| is_written(u64::from_ne_bytes(*entry)));
        let written: Vec<_> = pages.map(|(start, _)| start..start + size).collect();
        (written.first()?.start == 0).then_some(written)
    }
}

impl Drop for PageFile {
    fn drop(&mut self) {
        OPEN.fetch_sub(1, Ordering::Relaxed);
    }
}
