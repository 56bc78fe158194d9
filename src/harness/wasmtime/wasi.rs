//! WASI on wasmtime, with what the guest prints kept for the host.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use crossbeam_channel::{Receiver, Sender, unbounded};
use tokio::io::AsyncWrite;
use wasmtime_wasi::cli::{IsTerminal, StdoutStream};
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::{FsPerms, WasiCtx};

use crate::harness::Wasi;
use crate::host::Host;
use crate::results::Stream;

type Printed = (Stream, Vec<u8>);

/// One instance's open files and streams.
pub struct System {
    pub context: WasiP1Ctx,
    printed: Receiver<Printed>,
}

impl System {
    pub fn new(wasi: &Wasi) -> wasmtime::Result<Self> {
        let (sender, printed) = unbounded();
        let mut builder = WasiCtx::builder();
        builder.allow_blocking_current_thread(true).args(&wasi.args).envs(&wasi.env);
        builder.stdout(Printer(Stream::Stdout, sender.clone())).stderr(Printer(Stream::Stderr, sender));
        for (name, folder) in &wasi.preopens {
            builder.preopened_dir(folder, name, FsPerms::ReadWrite)?;
        }
        Ok(Self { context: builder.build_p1(), printed })
    }

    pub fn hand_over_output(&self, host: &mut Host) {
        self.printed.try_iter().for_each(|(stream, bytes)| host.write(stream, &bytes));
    }
}

#[derive(Clone)]
struct Printer(Stream, Sender<Printed>);

impl IsTerminal for Printer {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl StdoutStream for Printer {
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        Box::new(self.clone())
    }
}

impl AsyncWrite for Printer {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(self.1.send((self.0, bytes.to_vec())).map(|()| bytes.len()).map_err(io::Error::other))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
