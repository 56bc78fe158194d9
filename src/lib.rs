//! A test runner for AssemblyScript.
//!
//! Data flows through the modules in this order:
//! [`cli`] and [`settings`], [`discovery`], [`compile`], [`module`], [`harness`] with [`host`], [`traversal`] with [`plan`],
//! [`snapshot`] and [`coverage`], and as [`results`] to [`report`]. [`run::run`] drives them all, and is the way to embed the runner.

pub mod cache;
pub mod cli;
pub mod compile;
pub mod coverage;
pub mod custom_harness;
pub mod discovery;
pub mod files;
pub mod harness;
pub mod host;
pub mod init;
pub mod module;
mod os;
pub mod plan;
pub mod process;
pub mod property;
pub mod report;
pub mod results;
pub mod run;
pub mod settings;
pub mod shard;
pub mod snapshot;
pub mod traversal;
pub mod value;
pub mod watch;

/// Differs between any two builds of assay that could fill the cache differently.
const FINGERPRINT: &str = env!("ASSAY_FINGERPRINT");
