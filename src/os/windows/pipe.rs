//! A named pipe to one child. It is overlapped, because only then can a wait have a time limit.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::time::Duration;
use std::{process, ptr};

use windows_sys::Win32::Foundation::{
    ERROR_IO_PENDING, ERROR_NO_DATA, ERROR_OPERATION_ABORTED, ERROR_PIPE_CONNECTED, FALSE, HANDLE, TRUE, WAIT_OBJECT_0,
    WAIT_TIMEOUT,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, PIPE_ACCESS_DUPLEX, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, WaitForMultipleObjects};
use windows_sys::core::BOOL;

use super::{check, own};

const BUFFER_BYTES: u32 = 1 << 16;

/// A pipe for one local client, and its name.
pub(super) fn create() -> io::Result<(OwnedHandle, String)> {
    let name = format!(r"\\.\pipe\assay-{}-{:x}", process::id(), fastrand::u128(..));
    let wide: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let (access, mode) =
        (PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS);
    // SAFETY: the name ends in a zero, and the handle is new.
    let pipe = unsafe {
        let pipe = CreateNamedPipeW(wide.as_ptr(), access, mode, 1, BUFFER_BYTES, BUFFER_BYTES, 0, ptr::null());
        HandleOrInvalid::from_raw_handle(pipe)
    };
    Ok((pipe.try_into().map_err(|_| io::Error::last_os_error())?, name))
}

/// Our end of a two-way channel to a child process.
pub struct Stream {
    pipe: OwnedHandle,
    /// A child that dies before it opens the pipe never breaks it, so every wait is for the child's end too.
    child: OwnedHandle,
    done: OwnedHandle,
    is_connected: bool,
    /// In milliseconds.
    read_limit: Cell<u32>,
}

impl Stream {
    pub(super) fn new(pipe: OwnedHandle, child: OwnedHandle) -> io::Result<Self> {
        // SAFETY: the handle is new.
        let done = unsafe { own(CreateEventW(ptr::null(), TRUE, FALSE, ptr::null())) }?;
        Ok(Self { pipe, child, done, is_connected: false, read_limit: Cell::new(INFINITE) })
    }

    pub fn set_read_timeout(&self, limit: Option<Duration>) -> io::Result<()> {
        self.read_limit.set(limit.and_then(|limit| limit.as_millis().try_into().ok()).unwrap_or(INFINITE));
        Ok(())
    }

    fn await_child(&mut self, limit: u32) -> io::Result<()> {
        if !self.is_connected {
            // SAFETY: `finish` keeps `operation` in place until it is over.
            match self.finish(limit, |pipe, operation| unsafe { ConnectNamedPipe(pipe, operation) }) {
                // These two say that the child was there first.
                Err(error) if !is(&error, ERROR_PIPE_CONNECTED) && !is(&error, ERROR_NO_DATA) => return Err(error),
                _ => self.is_connected = true,
            }
        }
        Ok(())
    }

    /// Starts an operation, and returns only when it is over or cancelled, with the bytes that it moved.
    fn finish(&self, limit: u32, start: impl FnOnce(HANDLE, *mut OVERLAPPED) -> BOOL) -> io::Result<usize> {
        let (pipe, awaited) = (self.pipe.as_raw_handle(), [self.done.as_raw_handle(), self.child.as_raw_handle()]);
        let (mut operation, mut moved) = (OVERLAPPED { hEvent: awaited[0], ..OVERLAPPED::default() }, 0);
        let operation = &raw mut operation;
        check(start(pipe, operation))
            .or_else(|error| if is(&error, ERROR_IO_PENDING) { Ok(()) } else { Err(error) })?;
        // SAFETY: the handles are open, and `GetOverlappedResult` waits until the system has let go of `operation`.
        let (woken, result) = unsafe {
            let woken = WaitForMultipleObjects(2, awaited.as_ptr(), FALSE, limit);
            if woken != WAIT_OBJECT_0 {
                CancelIoEx(pipe, operation);
            }
            (woken, check(GetOverlappedResult(pipe, operation, &mut moved, TRUE)))
        };
        result.map(|()| moved as usize).map_err(|error| match woken {
            _ if !is(&error, ERROR_OPERATION_ABORTED) => error,
            WAIT_TIMEOUT => io::ErrorKind::TimedOut.into(),
            _ => io::ErrorKind::BrokenPipe.into(),
        })
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (limit, place, length) = (self.read_limit.get(), buffer.as_mut_ptr(), capped(buffer));
        self.await_child(limit)?;
        // SAFETY: `buffer` is borrowed until `finish` has seen the operation end.
        self.finish(limit, |pipe, operation| unsafe { ReadFile(pipe, place, length, ptr::null_mut(), operation) })
    }
}

impl Write for Stream {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let (place, length) = (buffer.as_ptr(), capped(buffer));
        self.await_child(INFINITE)?;
        // SAFETY: `buffer` is borrowed until `finish` has seen the operation end.
        self.finish(INFINITE, |pipe, operation| unsafe { WriteFile(pipe, place, length, ptr::null_mut(), operation) })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn capped(buffer: &[u8]) -> u32 {
    buffer.len().try_into().unwrap_or(u32::MAX)
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code.cast_signed())
}
