//! Harness processes, each lent to one instance at a time and then used again.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::protocol::Reply;
use crate::process::{self, Process};
use crate::sync::lock;

/// How long a process may take to start, which includes loading the project's config.
const STARTING: Duration = Duration::from_secs(30);

type Started = Result<Process, process::Error>;

pub struct Pool {
    spawn: Arc<dyn Fn() -> Started + Send + Sync>,
    idle: Receiver<Started>,
    to_idle: Sender<Started>,
    /// How many more processes there are, started or starting, than leases, held or awaited.
    surplus: Mutex<usize>,
}

impl Pool {
    /// The first process starts at once, while specs still compile.
    pub fn new(spawn: impl Fn() -> Started + Send + Sync + 'static) -> Self {
        let (to_idle, idle) = unbounded();
        let pool = Self { spawn: Arc::new(spawn), idle, to_idle, surplus: Mutex::new(1) };
        pool.start_one();
        pool
    }

    /// Takes whichever process is free first: a busy one often is, long before a new one has started.
    pub fn lease(&self) -> Result<Lease<'_>, process::Error> {
        match &mut *lock(&self.surplus) {
            0 => self.start_one(),
            surplus => *surplus -= 1,
        }
        let process = self.idle.recv().expect("the pool holds a sender")?;
        Ok(Lease { pool: self, process: Some(process) })
    }

    fn start_one(&self) {
        let (spawn, to_idle) = (Arc::clone(&self.spawn), self.to_idle.clone());
        thread::spawn(move || {
            let started = spawn().and_then(|mut process| process.receive::<Reply>(STARTING).map(|_ready| process));
            // If the run is over by now, this drops the process.
            let _ = to_idle.send(started);
        });
    }
}

pub struct Lease<'a> {
    pool: &'a Pool,
    /// Taking it out kills it.
    pub process: Option<Process>,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            *lock(&self.pool.surplus) += 1;
            let _ = self.pool.to_idle.send(Ok(process));
        }
    }
}
