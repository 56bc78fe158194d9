//! A test runner for AssemblyScript.

pub mod files;
pub mod report;
pub mod results;
pub mod snapshot;
pub mod value;
