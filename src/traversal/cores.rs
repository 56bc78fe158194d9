//! Keeps the threads that run tests, across all the files of a run, within `--jobs`.

use std::num::NonZeroUsize;

use crossbeam_channel::{Receiver, Sender, bounded};

/// No machine has more, and the channel sets room aside for each.
const MOST: usize = 1 << 16;

/// A semaphore: each message in the channel is a core in use. Clones share it.
#[derive(Clone, Debug)]
pub struct Cores {
    pub count: NonZeroUsize,
    take: Sender<()>,
    give_back: Receiver<()>,
}

/// The right to keep one thread busy, until it is dropped.
pub struct Core<'a>(&'a Cores);

impl Cores {
    pub fn new(count: NonZeroUsize) -> Self {
        let (take, give_back) = bounded(count.get().min(MOST));
        Self { count, take, give_back }
    }

    /// Waits until one is free.
    pub fn take(&self) -> Core<'_> {
        // It fails only without a receiver, and `self` holds one.
        let _ = self.take.send(());
        Core(self)
    }

    pub fn try_take(&self) -> Option<Core<'_>> {
        self.take.try_send(()).ok().map(|()| Core(self))
    }
}

impl Default for Cores {
    fn default() -> Self {
        Self::new(NonZeroUsize::MIN)
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        let _ = self.0.give_back.recv();
    }
}
