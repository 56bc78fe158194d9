//! The framing of the messages between assay and a helper process.

use std::io::{self, BufReader, Read, Write};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::os::Stream;

/// Frames of two little-endian `u32` lengths, a JSON message and raw bytes. `js/channel.mjs` is the other end.
pub struct Channel {
    stream: BufReader<Stream>,
    limit: Duration,
}

impl Channel {
    pub fn new(stream: Stream) -> Self {
        Self { stream: BufReader::with_capacity(1 << 16, stream), limit: Duration::ZERO }
    }

    pub fn stream(&self) -> &Stream {
        self.stream.get_ref()
    }

    pub fn send(&mut self, message: &impl Serialize, bytes: &[u8]) -> io::Result<()> {
        let text = serde_json::to_vec(message)?;
        let length = |part: &[u8]| u32::try_from(part.len()).map(u32::to_le_bytes).map_err(io::Error::other);
        self.stream.get_mut().write_all(&[&length(&text)?[..], &length(bytes)?, &text, bytes].concat())
    }

    pub fn receive<T: DeserializeOwned>(&mut self, limit: Duration) -> io::Result<(T, Vec<u8>)> {
        if limit != self.limit {
            self.stream.get_ref().set_read_timeout(Some(limit))?;
            self.limit = limit;
        }
        let (text_length, bytes_length) = (self.length()?, self.length()?);
        let (text, bytes) = (self.part(text_length)?, self.part(bytes_length)?);
        Ok((serde_json::from_slice(&text)?, bytes))
    }

    fn length(&mut self) -> io::Result<u32> {
        let mut length = [0; 4];
        self.stream.read_exact(&mut length)?;
        Ok(u32::from_le_bytes(length))
    }

    /// Grows with what arrives, so that a wild length costs no memory.
    fn part(&mut self, length: u32) -> io::Result<Vec<u8>> {
        let mut part = Vec::with_capacity(length.min(1 << 20) as usize);
        if self.stream.by_ref().take(length.into()).read_to_end(&mut part)? < length as usize {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(part)
    }
}
