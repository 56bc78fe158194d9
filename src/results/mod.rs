//! What a run found out, and the stream of events through which reporters learn it.

mod debug;
mod event;
mod failure;
mod node;
mod planning;
mod run;
mod shard;
mod stack;

pub use self::debug::{AbortCall, Caller, DebugEvent};
pub use self::event::Event;
pub use self::failure::{Cause, Expected, Failure, HookKind, Phase, Wanted};
pub use self::node::{Family, Kind, Node, Output, RecordedSnapshot, Skip, Status, Step, Stream};
pub use self::planning::{Amendment, Blocked, Hint, Issue, IssueCode, Mode, Planning, Traits};
pub use self::run::{Exit, FileError, FileResult, Origin, RunResult, Tally};
pub use self::shard::{Shard, Share};
pub use self::stack::{Frame, Location, Stack};
