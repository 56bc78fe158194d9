//! Child processes, standard output and private folders on Unix.

use std::fs::{self, DirBuilder};
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::OnceLock;

use rustix::process::{Pid, Signal};

/// Our end of a two-way channel to a child process.
pub type Stream = UnixStream;

const CHANNEL_DESCRIPTOR: i32 = 3;

/// Starts a child that finds its end of a channel in `ASSAY_CHANNEL`.
///
/// The child leads a process group, so that [`kill_tree`] reaches whatever it starts. On Linux it is also killed
/// when the calling thread ends, even by `SIGKILL`.
pub fn spawn_with_channel(command: &mut Command) -> io::Result<(Child, Stream)> {
    let (ours, theirs) = UnixStream::pair()?;
    let descriptor = theirs.as_raw_fd();
    command.env("ASSAY_CHANNEL", CHANNEL_DESCRIPTOR.to_string()).process_group(0);
    // SAFETY: between fork and exec the closure makes only system calls, on descriptors that stay open until then.
    unsafe {
        command.pre_exec(move || {
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
            // `dup2` onto itself would leave close-on-exec set.
            if libc::dup2(descriptor, CHANNEL_DESCRIPTOR) < 0 || libc::fcntl(CHANNEL_DESCRIPTOR, libc::F_SETFD, 0) < 0 {
                return Err(io::Error::last_os_error());
            }
            Ok(())
        });
    }
    Ok((command.spawn()?, ours))
}

/// Kills a child of [`spawn_with_channel`] and its descendants.
pub fn kill_tree(id: u32) {
    if let Some(group) = Pid::from_raw(id.cast_signed()) {
        // It fails only when they are gone already.
        let _ = rustix::process::kill_process_group(group, Signal::KILL);
    }
}

/// Gives the real standard output, and from now sends whatever else is printed there to standard error.
pub fn reserve_stdout() -> io::Result<&'static fs::File> {
    static RESERVED: OnceLock<fs::File> = OnceLock::new();
    let current = io::stdout().as_fd().try_clone_to_owned()?;
    let reserved = RESERVED.get_or_init(|| current.into());
    // SAFETY: both descriptors stay open for the life of the process.
    if unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(reserved)
}

/// A temporary folder that only this user can enter, the same on every run.
pub fn private_folder() -> io::Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let folder = std::env::temp_dir().join(format!("assay-{user}"));
    DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
    let metadata = fs::symlink_metadata(&folder)?;
    if !metadata.is_dir() || metadata.uid() != user || metadata.mode() & 0o077 != 0 {
        return Err(io::Error::other(format!("other users can reach {}; remove it or set TMPDIR", folder.display())));
    }
    Ok(folder)
}
