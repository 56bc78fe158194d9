//! Whatever goes wrong, the verdict is no false pass, nothing is lost, and the next run works.

mod javascript;
mod limits;
#[cfg(unix)]
mod machine;
