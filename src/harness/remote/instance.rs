//! An instance in another process. Orders that need no reply wait here, and travel with the next one that does.

use std::fmt::Display;
use std::sync::OnceLock;
use std::time::Duration;

use super::causes::cause;
use super::events::{Event, Events, Malformed};
use super::pool::Lease;
use super::protocol::{Order, Reply};
use crate::harness::{Clock, Guest, Instance, SavedState, Trap};
use crate::host::Host;
use crate::host::imports::{Call, Import};
use crate::module::{CodePosition, export};
use crate::process::{self, Process};
use crate::results::Cause;

/// How long past its deadline a call may go on before it counts as stuck where no deadline check can reach it.
const GRACE: Duration = Duration::from_secs(3);
/// Calls into the guest from its own imports may nest this deep. Each takes room on this thread's stack.
const MAX_NESTING: usize = 1000;

pub struct Running<'a> {
    lease: Lease<'a>,
    /// Why the process is gone, once it is.
    loss: String,
    host: Host,
    /// By link.
    served: Vec<Option<&'static Import>>,
    clock: Clock,
    queued: Vec<Order<'static>>,
    /// Known while the guest waits, which saves `tryCall` a round trip.
    stack_pointer: Option<i32>,
    nesting: usize,
    saves: u32,
    /// Where to note what the process has left uncaught, if it runs a project's JavaScript.
    pub stray: Option<&'a OnceLock<String>>,
}

#[derive(Default)]
pub struct Outcome {
    value: i32,
    data: Vec<u8>,
}

impl<'a> Running<'a> {
    pub fn new(lease: Lease<'a>, host: Host, served: Vec<Option<&'static Import>>, limit: Duration) -> Self {
        Self {
            lease,
            loss: String::new(),
            host,
            served,
            clock: Clock::start(limit),
            queued: Vec::new(),
            stack_pointer: None,
            nesting: 0,
            saves: 0,
            stray: None,
        }
    }

    /// Gives an order, and serves the guest's imports until it has been carried out.
    pub fn ask(&mut self, order: Order<'_>, bytes: &[u8]) -> Result<Outcome, Trap> {
        self.send(order, bytes)?;
        loop {
            let (reply, bytes) = self.receive()?;
            match reply {
                Reply::Ready => return Err(self.lose("it started twice").into()),
                Reply::Data => return Ok(Outcome { data: bytes, ..Outcome::default() }),
                Reply::Running => _ = self.serve(&bytes)?,
                Reply::Waiting { stack_pointer } => {
                    self.stack_pointer = Some(stack_pointer);
                    let answer = self.serve(&bytes)?;
                    let order = if self.host.is_stopping() { Order::Stop } else { Order::Answer };
                    self.send(order, &answer.to_le_bytes())?;
                }
                Reply::Done { value } => {
                    self.serve(&bytes)?;
                    return Ok(Outcome { value, ..Outcome::default() });
                }
                Reply::Trapped { why, text, offsets, fault } => {
                    self.serve(&bytes)?;
                    let trap = Trap { cause: cause(why, text, self.clock.limit), positions: self.positions(&offsets) };
                    return Err(trap.explained_by(fault));
                }
            }
        }
    }

    /// Returns the answer to the last event.
    fn serve(&mut self, events: &[u8]) -> Result<f64, Cause> {
        let mut answer = 0.0;
        for event in Events(events) {
            match event.map_err(|malformed| self.lose(malformed))? {
                Event::Print(stream, bytes) => self.host.write(stream, bytes),
                Event::Caught => self.host.forgive_abort(),
                // The guest ran on past a batched call that failed. In this process it would not have.
                Event::Call { .. } if self.host.is_stopping() => {}
                Event::Call { link, arguments, offsets } => {
                    let import = self.served.get(link as usize).copied().flatten();
                    let import = import.ok_or_else(|| self.lose(Malformed))?;
                    let positions = self.positions(&offsets);
                    match arguments {
                        // The host keeps the reason for a failure.
                        Some(arguments) => answer = import.serve(self, Call { arguments, positions }).unwrap_or(0.0),
                        None => self.host.halt(import.bad_text()),
                    }
                }
            }
        }
        Ok(answer)
    }

    fn run(&mut self, export: &str, arguments: &[i32], recover: Option<i32>) -> Result<i32, Trap> {
        if self.nesting == MAX_NESTING {
            return Err(Cause::StackOverflow.into());
        }
        self.nesting += 1;
        let outcome = self.ask(Order::Call { export, arguments, serial: self.host.next_serial(), recover }, &[]);
        self.nesting -= 1;
        Ok(outcome?.value)
    }

    fn positions(&self, offsets: &[u32]) -> Vec<CodePosition> {
        offsets.iter().filter_map(|offset| self.host.module().position_at(*offset)).collect()
    }

    fn send(&mut self, order: Order<'_>, bytes: &[u8]) -> Result<(), Cause> {
        self.stack_pointer = None;
        let mut orders: Vec<Order<'_>> = std::mem::take(&mut self.queued);
        orders.push(order);
        self.process()?.send(&orders, bytes).map_err(|error| self.lose(error))
    }

    fn receive(&mut self) -> Result<(Reply, Vec<u8>), Cause> {
        let patience = self.clock.limit.saturating_add(GRACE);
        match self.process()?.receive(patience) {
            // One that is stuck may still be printing.
            Ok(frame @ (Reply::Running, _)) if self.clock.started.elapsed() < patience => Ok(frame),
            Ok((Reply::Running, _)) | Err(process::Error::Silent { .. }) => {
                let timeout = Cause::Timeout(self.clock.limit);
                Err(self.lose(format!("{timeout} where it cannot be interrupted, such as in a JavaScript import")))
            }
            frame => frame.map_err(|error| self.lose(error)),
        }
    }

    fn process(&mut self) -> Result<&mut Process, Cause> {
        self.lease.process.as_mut().ok_or_else(|| Cause::HarnessLost(self.loss.clone()))
    }

    fn lose(&mut self, why: impl Display) -> Cause {
        self.lease.process = None;
        self.loss = why.to_string();
        Cause::HarnessLost(self.loss.clone())
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if let Some(stray) = self.stray.filter(|_| self.lease.process.is_some()) {
            self.start_clock(self.clock.limit);
            if let Err(trap) = self.ask(Order::Finish, &[]) {
                stray.get_or_init(|| trap.cause.to_string());
            }
        }
    }
}

impl Instance for Running<'_> {
    fn guest(&mut self) -> &mut dyn Guest {
        self
    }

    fn start_clock(&mut self, limit: Duration) {
        self.clock = Clock::start(limit);
        self.queued.push(Order::StartClock { milliseconds: limit.as_secs_f64() * 1000.0 });
    }

    fn save(&mut self) -> Result<SavedState, Trap> {
        self.process()?;
        self.saves += 1;
        self.queued.push(Order::Save { state: self.saves });
        Ok(SavedState(self.saves))
    }

    fn restore(&mut self, state: SavedState) -> Result<(), Trap> {
        self.process()?;
        self.queued.push(Order::Restore { state: state.0 });
        Ok(())
    }

    fn forget(&mut self, state: SavedState) {
        self.queued.push(Order::Forget { state: state.0 });
    }
}

impl Guest for Running<'_> {
    fn host(&mut self) -> &mut Host {
        &mut self.host
    }

    fn clock(&mut self) -> Clock {
        self.clock
    }

    fn call(&mut self, export: &str, arguments: &[i32]) -> Result<i32, Trap> {
        self.run(export, arguments, None)
    }

    fn attempt(&mut self, export: &str, arguments: &[i32], stack_pointer: i32) -> Result<i32, Trap> {
        self.run(export, arguments, Some(stack_pointer))
    }

    fn global(&mut self, export: &str) -> Result<i32, Trap> {
        match self.stack_pointer {
            Some(stack_pointer) if export == export::STACK_POINTER => Ok(stack_pointer),
            _ => Ok(self.ask(Order::Global { export }, &[])?.value),
        }
    }

    fn read(&mut self, address: u32, length: u32) -> Result<Vec<u8>, Trap> {
        let data = self.ask(Order::Read { address, length }, &[])?.data;
        if data.len() == length as usize { Ok(data) } else { Err(Cause::OutOfBounds.into()) }
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Trap> {
        match self.ask(Order::Write { address }, bytes)?.value {
            0 => Err(Cause::OutOfBounds.into()),
            _ => Ok(()),
        }
    }
}
