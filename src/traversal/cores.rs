//! Keeps the threads that run tests, across all the files of a run, within `--jobs`.

use std::num::NonZeroUsize;
use std::thread::{self, Scope};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use crate::harness::THREAD_STACK;

/// No machine has more, and the channel sets room aside for each.
const MAX_CORES: usize = 1 << 16;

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
        let (take, give_back) = bounded(count.get().min(MAX_CORES));
        Self { count, take, give_back }
    }

    /// Waits until one is free.
    pub fn take(&self) -> Core<'_> {
        // It fails only without a receiver, and `self` holds one.
        let _ = self.take.send(());
        Core(self)
    }

    /// Runs `own` on this thread. Each time that `patience` passes while there is work and a free core, one more
    /// thread starts to `help`. All have ended when it returns.
    pub fn with_helpers<T>(
        &self,
        patience: Duration,
        has_work: &(dyn Fn() -> bool + Sync),
        help: &(dyn Fn() + Sync),
        own: impl FnOnce() -> T,
    ) -> T {
        let (working, done) = bounded::<()>(0);
        let crew = Crew { cores: self, patience, has_work, help, done };
        thread::scope(|scope| {
            let _working = working;
            crew.recruit(scope);
            own()
        })
    }

    fn try_take(&self) -> Option<Core<'_>> {
        self.take.try_send(()).ok().map(|()| Core(self))
    }
}

struct Crew<'a> {
    cores: &'a Cores,
    patience: Duration,
    has_work: &'a (dyn Fn() -> bool + Sync),
    help: &'a (dyn Fn() + Sync),
    /// Disconnects when the first thread has done its own part.
    done: Receiver<()>,
}

impl Crew<'_> {
    /// A thread that cannot start leaves the work to the others.
    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        if !(self.has_work)() {
            return;
        }
        // Most never get past waiting, and a thread with a small stack is much quicker to start and end.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while self.done.recv_timeout(self.patience) == Err(RecvTimeoutError::Timeout) && (self.has_work)() {
                let Some(core) = self.cores.try_take() else { continue };
                let _ = thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, move || {
                    let _core = core;
                    (self.help)();
                });
            }
        });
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
