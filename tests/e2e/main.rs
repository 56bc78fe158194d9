//! Runs the real binary on small projects, with the real compiler. `npm ci` installs the compilers.

mod project;

mod custom_reporters;
mod failures;
mod reports;
mod resident;
mod snapshots;
mod terminal;
mod transforms;
