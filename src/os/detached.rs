//! What a process needs that outlives its parent and waits for others, on Unix.

use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use super::Stream;

pub type Listener = UnixListener;

/// Tells a file or folder from another that later takes its name.
pub type FileId = (u64, u64);

pub fn file_id(path: &Path) -> io::Result<FileId> {
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Starts a child that has none of our terminal, pipes or files, only the channel of [`channel_to_parent`].
pub fn spawn_detached(mut command: Command) -> io::Result<(Child, Stream)> {
    let (ours, theirs) = Stream::pair()?;
    command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
    // Our caller may have left more open than the standard three, and may wait for those to close.
    let open = fs::read_dir("/dev/fd")?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let others: Vec<i32> = open.filter(|descriptor| *descriptor > libc::STDERR_FILENO).collect();
    // SAFETY: between fork and exec the closure makes only system calls, which are harmless on a closed descriptor.
    unsafe {
        command.pre_exec(move || {
            for descriptor in &others {
                libc::fcntl(*descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
            rustix::process::setsid()?;
            Ok(())
        });
    }
    Ok((command.spawn()?, ours))
}

pub fn channel_to_parent() -> io::Result<Stream> {
    io::stdin().as_fd().try_clone_to_owned().map(Stream::from)
}

/// Waits until one of `sources` can be read or has been closed, or until `limit`, and says which of them can.
pub fn await_input<const N: usize>(sources: [&dyn AsFd; N], limit: Option<Duration>) -> io::Result<[bool; N]> {
    let mut polled = sources.map(|it| libc::pollfd { fd: it.as_fd().as_raw_fd(), events: libc::POLLIN, revents: 0 });
    let limit = limit.map_or(-1, |limit| limit.as_millis().try_into().unwrap_or(i32::MAX));
    // SAFETY: the pointer and the length are those of `polled`.
    while unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, limit) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(polled.map(|it| it.revents != 0))
}
