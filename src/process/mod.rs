//! Helper processes, which talk to assay over a channel of their own and never outlive it.

mod channel;
pub mod node;
mod panics;

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::channel::Channel;
pub use self::panics::exit_on_panic;

use crate::os;
use crate::sync::lock;

/// How much of a process's printing is kept to explain its death.
const LAST_WORDS: usize = 4000;
/// How long a process that closed its channel gets to exit and finish printing.
const DYING: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Node.js was not found. Install version 20 or later, and put `node` on the PATH")]
    NoNode,
    #[error("{role} could not start: {cause}")]
    Start { role: &'static str, cause: io::Error },
    #[error("{role} timed out after {} ms", .limit.as_millis())]
    Silent { role: &'static str, limit: Duration },
    #[error("{role} died ({how}){}{last_words}", if .last_words.is_empty() { "" } else { "\n" })]
    Died { role: &'static str, how: String, last_words: String },
}

/// A running helper. Dropping it kills it.
pub struct Process {
    role: &'static str,
    child: Child,
    channel: Channel,
    printed: Arc<Mutex<VecDeque<u8>>>,
    printer: thread::JoinHandle<()>,
}

impl Process {
    /// `role` names it in errors. What it prints goes on to our standard error.
    pub fn spawn(role: &'static str, mut command: Command) -> Result<Self, Error> {
        let start = || {
            let (reader, writer) = io::pipe()?;
            command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
            let (child, stream) = spawn_from_lasting_thread(command)?;
            let printed = Arc::default();
            let printer = thread::Builder::new().spawn({
                let printed = Arc::clone(&printed);
                move || relay(reader, &printed)
            })?;
            Ok(Self { role, child, channel: Channel::new(stream), printed, printer })
        };
        start().map_err(|cause| Error::Start { role, cause })
    }

    /// For one that has taken up other work.
    pub fn renamed(mut self, role: &'static str) -> Self {
        self.role = role;
        self
    }

    pub fn send(&mut self, message: &impl Serialize, bytes: &[u8]) -> Result<(), Error> {
        self.channel.send(message, bytes).map_err(|cause| self.died(&cause))
    }

    /// Waits for the next frame, but no longer than `limit`.
    pub fn receive<T: DeserializeOwned>(&mut self, limit: Duration) -> Result<(T, Vec<u8>), Error> {
        self.channel.receive(limit).map_err(|cause| match cause.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => Error::Silent { role: self.role, limit },
            _ => self.died(&cause),
        })
    }

    fn died(&mut self, cause: &io::Error) -> Error {
        let deadline = Instant::now() + DYING;
        let status = loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() && self.printer.is_finished() || Instant::now() > deadline {
                break status;
            }
            thread::sleep(Duration::from_millis(2));
        };
        let how = status.map_or_else(|| cause.to_string(), |status| status.to_string());
        let last_words = String::from_utf8_lossy(lock(&self.printed).make_contiguous()).trim().to_owned();
        Error::Died { role: self.role, how, last_words }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        os::kill_tree(self.child.id());
        lock(&RUNNING).remove(&self.child.id());
        let _ = self.child.wait();
        let deadline = Instant::now() + DYING;
        while !self.printer.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(200));
        }
    }
}

impl fmt::Debug for Process {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.role, self.child.id())
    }
}

static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

/// Kills every helper and exits, for Ctrl-C and its like.
pub fn exit_now(code: i32) -> ! {
    // The lock is held to the end, so that no helper starts meanwhile.
    let running = lock(&RUNNING);
    running.iter().copied().for_each(os::kill_tree);
    std::process::exit(code)
}

/// A helper dies with the thread that started it, so one thread that never ends starts them all.
fn spawn_from_lasting_thread(command: Command) -> io::Result<(Child, os::Stream)> {
    type Order = (Command, mpsc::Sender<io::Result<(Child, os::Stream)>>);
    static SPAWNER: LazyLock<mpsc::Sender<Order>> = LazyLock::new(|| {
        let (sender, orders) = mpsc::channel::<Order>();
        thread::spawn(move || {
            for (mut command, reply) in orders {
                let mut running = lock(&RUNNING);
                let spawned = os::spawn_with_channel(&mut command);
                running.extend(spawned.iter().map(|(child, _)| child.id()));
                let _ = reply.send(spawned);
            }
        });
        sender
    });
    let (reply, spawned) = mpsc::channel();
    SPAWNER.send((command, reply)).map_err(|error| io::Error::other(error.to_string()))?;
    spawned.recv().map_err(io::Error::other)?
}

fn relay(mut reader: impl Read, printed: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = reader.read(&mut buffer) {
        let _ = io::stderr().write_all(&buffer[..length]);
        let mut printed = lock(printed);
        printed.extend(&buffer[..length]);
        let excess = printed.len().saturating_sub(LAST_WORDS);
        printed.drain(..excess);
    }
}
