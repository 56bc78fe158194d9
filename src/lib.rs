//! A test runner for AssemblyScript.
//!
//! Data flows through the modules in this order: [`cli`] and [`settings`], `discovery`, `compile`, `module`, `harness`
//! with `host`, `traversal` with `plan`, `snapshot` and [`coverage`], and as [`results`] to [`report`].
//!
//! # Embedding the runner
//!
//! [`run::run`] drives them all. It tells each [`report::Reporter`] how the run goes, and returns what it found.
//! The working directory must be the root of the project.
//!
//! ```no_run
//! use assay::report::Reporter;
//! use assay::results::{Event, Exit};
//! use assay::settings::{Options, Settings};
//! use assay::{Tenure, Workers};
//!
//! struct Verdicts;
//!
//! impl Reporter for Verdicts {
//!     fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
//!         if let Event::FileFinished(file) = event {
//!             println!("{}: {}", file.path, if file.is_ok() { "passed" } else { "failed" });
//!         }
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> anyhow::Result<()> {
//!     let root = std::env::current_dir()?;
//!     let settings = Settings::resolve(&root, &Options { bail: true, ..Options::default() })?;
//!     let workers = Workers::new(&root, Tenure::Own);
//!
//!     let result = assay::run::run(&settings, &workers, &mut [Box::new(Verdicts)])?;
//!     anyhow::ensure!(result.exit() == Exit::Passed, "{} tests failed", result.tally().failed);
//!     Ok(())
//! }
//! ```

mod cache;
pub mod cli;
mod compile;
pub mod coverage;
mod custom_harness;
mod discovery;
mod files;
mod harness;
mod host;
mod init;
mod module;
mod os;
mod pattern;
mod plan;
mod process;
mod property;
pub mod report;
pub mod results;
pub mod run;
mod seed;
pub mod settings;
mod shard;
mod snapshot;
mod sync;
mod traversal;
pub mod value;
mod watch;

pub use self::compile::{Tenure, Workers};
pub use self::pattern::Pattern;

/// Differs between any two builds of assay that could fill the cache differently.
const FINGERPRINT: &str = env!("ASSAY_FINGERPRINT");
