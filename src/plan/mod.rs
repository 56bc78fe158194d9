//! Decides which tests with fresh state may run together, and which may not run at all. It runs nothing itself.
//!
//! A test's children are known only once it has run, so nodes may be added between stages.

mod issues;
mod outline;
mod planner;
#[cfg(test)]
mod tests;

pub use self::issues::Obstacle;
pub use self::outline::{NodeId, Outline, ROOT, Role};
pub use self::planner::{Planner, Stage, Verdict};
