//! The traversal by itself, on specs that are written in Rust.

mod fake;
mod isolated;
mod shared;
