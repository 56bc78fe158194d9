//! The modes of a Unix terminal.

use std::mem::MaybeUninit;
use std::sync::OnceLock;

use libc::{STDIN_FILENO, termios};

/// How the terminal was set when we first changed it. Absent if standard input is not ours to change.
static ORIGINAL: OnceLock<Option<termios>> = OnceLock::new();

/// Makes each key reach standard input at once and unseen, until [`read_lines`] or any exit. Ctrl-C keeps its meaning.
pub fn read_keys() {
    if let Some(mut mode) = *ORIGINAL.get_or_init(save) {
        mode.c_lflag &= !(libc::ICANON | libc::ECHO);
        mode.c_cc[libc::VMIN] = 1;
        mode.c_cc[libc::VTIME] = 0;
        // Ctrl-\ would end us without the chance to undo this.
        mode.c_cc[libc::VQUIT] = libc::_POSIX_VDISABLE;
        set(&mode);
    }
}

/// Sets the terminal as it was.
pub extern "C" fn read_lines() {
    if let Some(Some(mode)) = ORIGINAL.get() {
        set(mode);
    }
}

fn save() -> Option<termios> {
    let mut mode = MaybeUninit::uninit();
    // SAFETY: `tcgetattr` fills `mode` when it succeeds, and `read_lines` can run at any time.
    unsafe {
        let is_saved = libc::tcgetattr(STDIN_FILENO, mode.as_mut_ptr()) == 0 && libc::atexit(read_lines) == 0;
        is_saved.then(|| mode.assume_init())
    }
}

fn set(mode: &termios) {
    if !is_in_background() {
        // SAFETY: `mode` is a whole `termios`. If the terminal is gone, nothing is left to set.
        unsafe { libc::tcsetattr(STDIN_FILENO, libc::TCSANOW, mode) };
    }
}

/// Whether standard input is a terminal that another job is using, so that touching it would suspend us.
pub fn is_in_background() -> bool {
    // SAFETY: neither call takes a pointer.
    let (foreground, ours) = unsafe { (libc::tcgetpgrp(STDIN_FILENO), libc::getpgrp()) };
    foreground > 0 && foreground != ours
}
