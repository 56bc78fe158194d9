//! Child processes, standard streams and folders on Windows.

mod no_resident;
mod pipe;

use std::collections::BTreeMap;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Mutex, OnceLock};
use std::{env, fs, io, ptr};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::{
    ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, GetConsoleMode, STD_OUTPUT_HANDLE, SetConsoleMode, SetStdHandle,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;
use windows_sys::core::BOOL;

pub use self::no_resident::*;
pub use self::pipe::Stream;
use crate::sync::lock;

/// The job object of each child. Closing it kills all that is in it, and any end of ours closes it.
static JOBS: Mutex<BTreeMap<u32, OwnedHandle>> = Mutex::new(BTreeMap::new());

/// Starts a child that finds the name of its channel in `ASSAY_CHANNEL`.
pub fn spawn_with_channel(command: &mut Command) -> io::Result<(Child, Stream)> {
    let (job, (pipe, name)) = (killing_job()?, pipe::create()?);
    // In a group of its own, Ctrl-C reaches the child only through us.
    let mut child = command.env("ASSAY_CHANNEL", name).creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
    // SAFETY: both handles are open.
    let assigned = check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) });
    let stream = assigned.and_then(|()| Stream::new(pipe, child.as_handle().try_clone_to_owned()?));
    let stream = stream.inspect_err(|_| _ = child.kill())?;
    lock(&JOBS).insert(child.id(), job);
    Ok((child, stream))
}

/// Kills a child of [`spawn_with_channel`] and its descendants.
pub fn kill_tree(id: u32) {
    lock(&JOBS).remove(&id);
}

fn killing_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (place, size) = (ptr::from_ref(&limits).cast(), size_of_val(&limits) as u32);
    // SAFETY: the handle is new, and the pointer and the size are those of `limits`.
    unsafe {
        let job = own(CreateJobObjectW(ptr::null(), ptr::null()))?;
        check(SetInformationJobObject(job.as_raw_handle(), JobObjectExtendedLimitInformation, place, size))?;
        Ok(job)
    }
}

/// Gives the real standard output, and from now sends whatever else is printed there to standard error.
pub fn reserve_stdout() -> io::Result<&'static fs::File> {
    static RESERVED: OnceLock<fs::File> = OnceLock::new();
    let current = io::stdout().as_handle().try_clone_to_owned()?;
    let reserved = RESERVED.get_or_init(|| current.into());
    // SAFETY: standard error stays open for the life of the process.
    check(unsafe { SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) })?;
    Ok(reserved)
}

/// A temporary folder, the same on every run. Windows gives each user a temporary folder of their own.
pub fn private_folder() -> io::Result<PathBuf> {
    let folder = env::temp_dir().join("assay");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

const LINE_MODE: u32 = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT;

/// Makes each key reach standard input at once and unseen, until [`read_lines`] or the shell's next prompt.
pub fn read_keys() {
    change_console(|mode| mode & !LINE_MODE);
}

pub fn read_lines() {
    change_console(|mode| mode | LINE_MODE);
}

fn change_console(change: impl FnOnce(u32) -> u32) {
    let (input, mut mode) = (io::stdin().as_raw_handle(), 0);
    // SAFETY: `mode` is a place for a mode, and both calls just fail on what is no console.
    unsafe {
        if GetConsoleMode(input, &mut mode) != 0 {
            SetConsoleMode(input, change(mode));
        }
    }
}

/// A console has no background jobs.
pub fn is_in_background() -> bool {
    false
}

fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `handle` must be null, for a call that has just failed, or open and nobody else's.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: as the caller promises.
    unsafe { HandleOrNull::from_raw_handle(handle) }.try_into().map_err(|_| io::Error::last_os_error())
}
