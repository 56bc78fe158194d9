//! What the printers write on. It keeps them within bounds whatever the value.

use std::collections::HashSet;
use std::ops::Range;

use super::PartId;

/// The printers recurse, so this also bounds their use of the stack.
pub(super) const MAX_DEPTH: usize = 1024;
pub(super) const MAX_SNAPSHOT_BYTES: usize = 64 << 20;

/// Why a value cannot be printed in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    #[error("the value nests more than {MAX_DEPTH} levels deep")]
    Depth,
    #[error("the value prints to more than {} MiB", .0 >> 20)]
    Size(usize),
}

pub(super) type Written = Result<(), TooLarge>;

/// A stretch of printed text that a reader may want to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Token {
    Keyword,
    String,
    ClassName,
    Number,
}

/// The whole text of a value.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    pub text: String,
    table_indices: Vec<Range<usize>>,
}

impl Printed {
    /// The text before, between and after the table indices of its functions.
    pub fn around_table_indices(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.table_indices.iter().map(|index| index.end));
        let ends = self.table_indices.iter().map(|index| index.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| &self.text[start..end])
    }
}

pub(super) struct Page {
    printed: Printed,
    max_bytes: usize,
    /// Counts what was taken back too, so that the limit bounds the time as well.
    spent: usize,
    /// The containers that are being printed.
    open: HashSet<PartId>,
    /// Absent unless somebody wants them.
    tokens: Option<Vec<(Token, Range<usize>)>>,
}

impl Page {
    pub fn new(max_bytes: usize) -> Self {
        Self { printed: Printed::default(), max_bytes, spent: 0, open: HashSet::new(), tokens: None }
    }

    pub fn with_tokens(max_bytes: usize) -> Self {
        Self { tokens: Some(Vec::new()), ..Self::new(max_bytes) }
    }

    /// Notes that everything after the first `start` bytes is one token.
    pub fn mark(&mut self, token: Token, start: usize) {
        if let Some(tokens) = &mut self.tokens {
            tokens.push((token, start..self.printed.text.len()));
        }
    }

    pub fn put_token(&mut self, token: Token, texts: &[&str]) -> Written {
        let start = self.len();
        self.put_all(texts).map(|()| self.mark(token, start))
    }

    pub fn len(&self) -> usize {
        self.printed.text.len()
    }

    /// Takes back everything after the first `len` bytes.
    pub fn truncate(&mut self, len: usize) {
        self.printed.text.truncate(len);
        while self.printed.table_indices.pop_if(|index| index.end > len).is_some() {}
        while self.tokens.as_mut().and_then(|tokens| tokens.pop_if(|(_, range)| range.end > len)).is_some() {}
    }

    /// Writes as much of `text` as fits.
    pub fn put(&mut self, text: &str) -> Written {
        let fits = text.floor_char_boundary(self.max_bytes - self.spent);
        self.spent += fits;
        self.printed.text.push_str(&text[..fits]);
        if fits == text.len() { Ok(()) } else { Err(TooLarge::Size(self.max_bytes)) }
    }

    pub fn put_char(&mut self, character: char) -> Written {
        self.put(character.encode_utf8(&mut [0; 4]))
    }

    pub fn put_all(&mut self, texts: &[&str]) -> Written {
        texts.iter().try_for_each(|text| self.put(text))
    }

    pub fn put_table_index(&mut self, index: u32) -> Written {
        let start = self.len();
        self.put(&index.to_string())?;
        self.printed.table_indices.push(start..self.len());
        Ok(())
    }

    pub fn is_open(&self, container: PartId) -> bool {
        self.open.contains(&container)
    }

    pub fn open(&mut self, container: PartId) -> Written {
        self.open.insert(container);
        if self.open.len() > MAX_DEPTH { Err(TooLarge::Depth) } else { Ok(()) }
    }

    pub fn close(&mut self, container: PartId) {
        self.open.remove(&container);
    }

    pub fn into_whole(self, written: Written) -> Result<Printed, TooLarge> {
        written.map(|()| self.printed)
    }

    /// As [`Self::into_cut`], split at the ends of its tokens.
    pub fn into_tokens(mut self, written: Written) -> Vec<(Option<Token>, String)> {
        let tokens = self.tokens.take().unwrap_or_default();
        let text = self.into_cut(written);
        let (mut pieces, mut end) = (Vec::new(), 0);
        for (token, range) in tokens {
            pieces.extend([(None, text[end..range.start].to_owned()), (Some(token), text[range.clone()].to_owned())]);
            end = range.end;
        }
        pieces.push((None, text[end..].to_owned()));
        pieces
    }

    /// What was written, with a mark if that is not everything.
    pub fn into_cut(self, written: Written) -> String {
        self.printed.text + if written.is_ok() { "" } else { "…" }
    }
}
