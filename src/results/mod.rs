//! What a run found out, and the stream of events through which reporters learn it.

mod debug;
mod event;
mod failure;
mod node;
mod planning;
mod run;
mod shard;
mod stack;

pub use debug::{AbortCall, Caller, DebugEvent};
pub use event::Event;
pub use failure::{Cause, Expected, Failure, HookKind, Phase, Wanted};
pub use node::{Family, Kind, Node, Output, RecordedSnapshot, Skip, Status, Step, Stream};
pub use planning::{Amendment, Blocked, Hint, Issue, IssueCode, Mode, Planning, Traits};
pub use run::{Exit, FileError, FileResult, Origin, RunResult, Tally};
pub use shard::{Shard, Share};
pub use stack::{Frame, Location, Stack};
