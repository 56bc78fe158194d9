//! What the guest prints, kept within bounds.

use super::quota::weight;
use crate::results::{Output, Stream};

/// The bytes of output that are kept from one body or hook.
pub const CALL_LIMIT: usize = 1 << 20;
/// Once a file has printed this much, only [`SMALL_LIMIT`] is kept from each further body or hook.
const FILE_LIMIT: usize = 32 << 20;
const SMALL_LIMIT: usize = 1 << 10;
/// Roughly what an entry weighs in memory, apart from its text.
const OVERHEAD: usize = 48;

#[derive(Default)]
pub struct Capture {
    entries: Vec<Output>,
    /// Bytes that wait for the end of their line.
    partial: Option<(Stream, Vec<u8>)>,
    call_weight: usize,
    file_weight: usize,
    is_cut: bool,
}

impl Capture {
    pub fn push(&mut self, mut output: Output) {
        self.end_line();
        let room = self.room();
        if let Output::Text { text, .. } | Output::Trace { message: text, .. } = &mut output
            && text.len() > room
        {
            text.truncate(text.floor_char_boundary(room));
            text.shrink_to_fit();
            self.is_cut = true;
        }
        if room == 0 {
            self.is_cut = true;
            return;
        }
        self.call_weight += match &output {
            Output::Text { text, .. } => OVERHEAD + text.len(),
            Output::Trace { message, caller, .. } => OVERHEAD + message.len() + caller.name.len(),
            Output::Value { value, .. } => weight(value),
        };
        self.entries.push(output);
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        if self.partial.as_ref().is_some_and(|(open, _)| *open != stream) {
            self.end_line();
        }
        let line = &mut self.partial.get_or_insert_with(|| (stream, Vec::new())).1;
        line.extend_from_slice(&bytes[..bytes.len().min(CALL_LIMIT + 1)]);
        if line.ends_with(b"\n") || line.len() > CALL_LIMIT {
            self.end_line();
        }
    }

    /// The text that was written last.
    pub fn last_text(&mut self) -> Option<&str> {
        self.end_line();
        match self.entries.last()? {
            Output::Text { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn take(&mut self) -> Vec<Output> {
        self.end_line();
        if std::mem::take(&mut self.is_cut) {
            let text = "(too much output: the rest was left out)".to_owned();
            self.entries.push(Output::Text { stream: Stream::Diagnostic, text });
        }
        self.file_weight += std::mem::take(&mut self.call_weight);
        std::mem::take(&mut self.entries)
    }

    fn room(&self) -> usize {
        let limit = if self.file_weight < FILE_LIMIT { CALL_LIMIT } else { SMALL_LIMIT };
        limit.saturating_sub(self.call_weight)
    }

    fn end_line(&mut self) {
        if let Some((stream, line)) = self.partial.take() {
            let text = String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line)).into_owned();
            self.push(Output::Text { stream, text });
        }
    }
}
