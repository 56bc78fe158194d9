//! A run's side of a resident.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Answer, Order, identity, sockets};
use crate::compile::Toolchain;
use crate::os;
use crate::process::Channel;

/// An idle resident answers at once. One that takes longer than this is passed over.
const PATIENCE: Duration = Duration::from_millis(500);

/// The sole use of a resident's worker. Unless it is released, dropping it ends both.
pub struct Lease {
    channel: Channel,
    /// Whether earlier runs have used the worker.
    pub is_inherited: bool,
}

impl Lease {
    /// Takes the project's resident if it is idle and runs the same as `worker` would, and otherwise starts one.
    pub fn take(root: &Path, toolchain: &Toolchain, worker: &Command) -> io::Result<Self> {
        let setup = identity::setup(root, toolchain, worker)?;
        Self::inherit(root, &setup, worker).or_else(|_| Self::start(root, &setup, worker))
    }

    fn inherit(root: &Path, setup: &str, worker: &Command) -> io::Result<Self> {
        let channel = Channel::new(os::Stream::connect(sockets::path(root)?)?);
        let mut lease = Self { channel, is_inherited: true };
        let node = identity::node_behind(Path::new(worker.get_program()), root)?;
        lease.order(&Order::Lease { setup: setup.to_owned(), node })?;
        Ok(lease)
    }

    fn start(root: &Path, setup: &str, worker: &Command) -> io::Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.current_dir(root).args(["resident", setup]).arg(root);
        command.arg("--").arg(worker.get_program()).args(worker.get_args());
        command.envs(worker.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let (mut child, stream) = os::spawn_detached(command)?;
        // If it ends before we do, it must not linger in the process table.
        thread::Builder::new().spawn(move || child.wait())?;
        Ok(Self { channel: Channel::new(stream), is_inherited: false })
    }

    /// Sends a message to the worker and waits for its reply. What it prints meanwhile goes to our standard error.
    pub fn exchange<T: DeserializeOwned>(
        &mut self,
        message: &impl Serialize,
        limit: Duration,
    ) -> io::Result<(T, Vec<u8>)> {
        self.channel.send(&Order::ToWorker(serde_json::to_value(message)?), &[])?;
        let clock = Instant::now();
        while clock.elapsed() < limit {
            match self.channel.receive(limit)? {
                (Answer::FromWorker(reply), bytes) => return Ok((serde_json::from_value(reply)?, bytes)),
                (Answer::Printed, bytes) => _ = io::stderr().write_all(&bytes),
                (Answer::Done, _) => return Err(io::ErrorKind::InvalidData.into()),
            }
        }
        Err(io::ErrorKind::TimedOut.into())
    }

    /// Leaves the resident to the next run, which can find it as soon as this returns.
    pub fn release(mut self) {
        // If it fails, the next run starts another.
        let _ = self.order(&Order::Release);
    }

    fn order(&mut self, order: &Order) -> io::Result<()> {
        self.channel.send(order, &[])?;
        self.channel.receive::<Answer>(PATIENCE).map(drop)
    }
}
