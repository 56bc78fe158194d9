//! Runs the real binary on small projects, with the real compiler. `npm ci` installs the compilers.

mod coverage;
mod project;

mod as_harness;
mod as_pect;
mod cache;
mod conformance;
mod custom_harnesses;
mod custom_reporters;
mod execution;
mod failures;
mod focus;
mod guide;
mod hardening;
mod installing;
mod isolation;
mod javascript_imports;
mod leaks;
mod libraries;
mod matchers;
mod mocks;
mod order;
mod projects;
mod properties;
mod random_edits;
mod reports;
mod reruns;
mod resident;
mod shards;
mod snapshots;
mod tables;
mod terminal;
mod transforms;
mod watch;
