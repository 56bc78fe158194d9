//! The resident process itself.

use std::convert::Infallible;
use std::ffi::OsString;
use std::io::{self, PipeReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use clap::Args;
use serde_json::Value;

use super::sockets::Socket;
use super::{Answer, Order, identity};
use crate::os;
use crate::process::Channel;

const MAX_IDLE_TIME: Duration = Duration::from_secs(15 * 60);
/// How often an idle resident looks whether it is still wanted.
const TICK: Duration = Duration::from_secs(1);
/// How long the rest of a frame may take, once it is due.
const PATIENCE: Duration = Duration::from_secs(10);

/// What a run tells the resident that it starts.
#[derive(Args)]
pub struct Resident {
    setup: String,
    root: PathBuf,
    program: PathBuf,
    arguments: Vec<OsString>,
}

impl Resident {
    /// Serves one run after another. The error says why it ended.
    pub fn serve(&self) -> anyhow::Result<Infallible> {
        // The run is dropped after the worker, so whoever waits for us to hang up knows that the worker is gone.
        let mut run = Channel::new(os::channel_to_parent()?);
        let mut worker = Worker::spawn(&self.program, &self.arguments)?;
        let project = os::file_id(&self.root)?;
        loop {
            worker.serve(&mut run)?;
            let socket = Socket::open(&self.root)?;
            run.send(&Answer::Done, &[])?;

            let idle = Instant::now();
            while os::await_input([&socket.listener], Some(TICK))? == [false] {
                ensure!(worker.is_alive()?, "its worker died");
                ensure!(idle.elapsed() < MAX_IDLE_TIME, "no run has come");
                ensure!(socket.is_reachable(), "its socket is gone");
                ensure!(os::file_id(&self.root)? == project, "its project is gone");
            }
            run = Channel::new(socket.listener.accept()?.0);
            drop(socket);
            let (order, _) = run.receive(PATIENCE)?;
            let Order::Lease { setup, node } = order else { bail!("it was not asked for a lease") };
            ensure!(setup == self.setup && Some(node) == worker.node, "another worker is wanted");
            ensure!(worker.is_alive()?, "its worker died");
            run.send(&Answer::Done, &[])?;
        }
    }
}

/// Dropping it kills it.
struct Worker {
    child: Child,
    channel: Channel,
    printed: PipeReader,
    program: PathBuf,
    /// The Node that it runs on, once it has told.
    node: Option<String>,
}

impl Worker {
    fn spawn(program: &Path, arguments: &[OsString]) -> io::Result<Self> {
        let (printed, writer) = io::pipe()?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let (child, stream) = os::spawn_with_channel(&mut command)?;
        Ok(Self { child, channel: Channel::new(stream), printed, program: program.to_owned(), node: None })
    }

    /// Between builds, the only thing to be read from a worker is the end of its channel.
    fn is_alive(&self) -> io::Result<bool> {
        Ok(os::await_input([self.channel.stream()], Some(Duration::ZERO))? == [false])
    }

    /// Passes frames both ways until the run releases us. They take turns, so none ever waits in a channel's buffer.
    fn serve(&mut self, run: &mut Channel) -> anyhow::Result<()> {
        loop {
            os::await_input([run.stream()], None)?;
            match run.receive(PATIENCE)? {
                (Order::ToWorker(message), bytes) => self.channel.send(&message, &bytes)?,
                (Order::Release, _) => return Ok(()),
                (Order::Lease { .. }, _) => bail!("it is leased already"),
            }
            self.pass_on_printing(run)?;
            let (reply, bytes): (Value, _) = self.channel.receive(PATIENCE)?;
            if let (None, Some(node)) = (&self.node, reply["node"].as_str()) {
                self.node = identity::node_started(&self.program, Path::new(node)).ok();
            }
            run.send(&Answer::FromWorker(reply), &bytes)?;
        }
    }

    /// Returns when the worker's reply is due and all that it printed before has been sent.
    fn pass_on_printing(&mut self, run: &mut Channel) -> anyhow::Result<()> {
        let mut buffer = [0; 8192];
        loop {
            let [has_replied, has_printed, has_left] =
                os::await_input([self.channel.stream(), &self.printed, run.stream()], None)?;
            ensure!(!has_left, "the run left in the middle of a build");
            if has_printed {
                let length = self.printed.read(&mut buffer)?;
                ensure!(length > 0, "its worker died");
                run.send(&Answer::Printed, &buffer[..length])?;
            } else if has_replied {
                return Ok(());
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        os::kill_tree(self.child.id());
        let _ = self.child.wait();
    }
}
