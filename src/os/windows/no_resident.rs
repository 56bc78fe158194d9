//! Windows has no resident compiler. All that one needs fails here, so each run starts a worker of its own.

use std::any::Any;
use std::io::{self, ErrorKind::Unsupported};
use std::net::Shutdown;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use super::Stream;

pub type FileId = (u64, u64);

pub struct Listener;

impl Listener {
    pub fn bind(_: &Path) -> io::Result<Self> {
        Err(Unsupported.into())
    }

    pub fn accept(&self) -> io::Result<(Stream, ())> {
        Err(Unsupported.into())
    }
}

impl Stream {
    pub fn connect(_: impl AsRef<Path>) -> io::Result<Self> {
        Err(Unsupported.into())
    }

    pub fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        Err(Unsupported.into())
    }
}

pub fn file_id(_: &Path) -> io::Result<FileId> {
    Err(Unsupported.into())
}

pub fn spawn_detached(_: Command) -> io::Result<(Child, Stream)> {
    Err(Unsupported.into())
}

pub fn channel_to_parent() -> io::Result<Stream> {
    Err(Unsupported.into())
}

pub fn await_input<const N: usize>(_: [&dyn Any; N], _: Option<Duration>) -> io::Result<[bool; N]> {
    Err(Unsupported.into())
}
