//! The messages between assay and a harness in another process. `docs/harnesses.md` describes them.

use serde::{Deserialize, Serialize};

use super::links::Link;
use crate::harness::Wasi;
use crate::module::MemoryShape;

/// A frame to a harness holds a list of these. Only the last may want a reply, and the frame's bytes are its own.
#[derive(Serialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Order<'a> {
    /// The bytes are the module.
    Instantiate {
        links: Vec<Link<'a>>,
        memory: MemoryShape,
        code_start: usize,
        wasi: &'a Wasi,
    },
    /// After a trap the harness passes `recover`, if there is one, to the module's function for that.
    Call {
        export: &'a str,
        arguments: &'a [i32],
        serial: u32,
        recover: Option<i32>,
    },
    Global {
        export: &'a str,
    },
    Read {
        address: u32,
        length: u32,
    },
    Write {
        address: u32,
    },
    /// For `js` alone: lets promises settle, and is refused if anything has been thrown that nobody caught.
    Finish,

    /// Lets a waiting guest go on. The bytes are an `f64`.
    Answer,
    /// Makes a waiting guest trap.
    Stop,

    StartClock {
        milliseconds: f64,
    },
    Save {
        state: u32,
    },
    Restore {
        state: u32,
    },
    Forget {
        state: u32,
    },
}

/// A frame from a harness. Its bytes are [events](super::events), except with `Data`.
#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Reply {
    /// The first frame of a process.
    Ready,
    /// The guest is still running.
    Running,
    /// The guest waits for the answer to its last event.
    Waiting {
        stack_pointer: i32,
    },
    Done {
        value: i32,
    },
    Data,
    /// `offsets` are those of the guest's stack, from the start of the module.
    Trapped {
        why: Why,
        text: String,
        #[serde(default)]
        offsets: Vec<u32>,
        fault: i32,
    },
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Why {
    /// The text is the engine's own.
    Engine,
    /// JavaScript threw the text.
    Thrown,
    Timeout,
    /// The host knows why.
    Stopped,
    /// The text is an import's module and name, with a null character between them.
    Missing,
    /// The order cannot be carried out, for the reason in the text.
    Refused,
}
