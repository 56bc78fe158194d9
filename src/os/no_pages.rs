//! Stands in for `pages.rs` on other systems, where memory is copied whole.

use std::io;
use std::ops::Range;

pub enum PageFile {}

impl PageFile {
    pub fn new(_: &[u8]) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn read(&self, _: usize, _: &mut [u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn length(&self) -> usize {
        match *self {}
    }

    /// # Safety
    ///
    /// It cannot be called.
    pub unsafe fn map_over(&self, _: &mut [u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn written_pages(&self, _: &mut [u8]) -> Option<Vec<Range<usize>>> {
        match *self {}
    }
}
