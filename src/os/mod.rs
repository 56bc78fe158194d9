//! Everything that depends on the operating system.

#[cfg(unix)]
mod detached;
#[cfg_attr(not(target_os = "linux"), path = "no_pages.rs")]
mod pages;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::detached::*;
pub use self::pages::PageFile;
#[cfg(unix)]
pub use self::terminal::*;
#[cfg(unix)]
pub use self::unix::*;
#[cfg(windows)]
pub use self::windows::*;
