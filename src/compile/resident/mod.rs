//! Keeps a compiler worker warm from one run to the next.
//!
//! A resident is a second assay process that owns an ordinary worker and passes frames to and from it. The run that
//! starts it holds its first [`Lease`]. Only between leases does it listen on its project's socket, so a busy resident
//! cannot be found. It ends, with its worker, as soon as anything is not as it should be: a lease that is broken off,
//! a visitor that wants another worker, a project that is gone.

mod identity;
mod lease;
mod server;
mod sockets;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::lease::Lease;
pub use self::server::Resident;
pub use self::sockets::stop;

/// From a run to a resident.
#[derive(Serialize, Deserialize)]
enum Order {
    /// Asks for a worker of this [`identity`].
    Lease {
        setup: String,
        node: String,
    },
    ToWorker(Value),
    Release,
}

/// From a resident to a run.
#[derive(Serialize, Deserialize)]
enum Answer {
    Done,
    /// The frame's bytes are what the worker printed.
    Printed,
    FromWorker(Value),
}
