//! Everything that depends on the operating system.

#[cfg(unix)]
mod detached;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use detached::*;
#[cfg(unix)]
pub use terminal::*;
#[cfg(unix)]
pub use unix::*;
