//! Answers the questions that a JavaScript reporter asks while it runs.

use anstream::adapter::strip_str;
use anyhow::Context;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::tree;
use super::values::{Limits, Place, Side, Values};
use crate::report::asp::page::Piece;
use crate::report::asp::{summary, verbose};
use crate::results::FileResult;

/// Everything that one reporter has been given.
pub struct Session {
    files: Vec<FileResult>,
    values: Values,
    coloured: bool,
}

#[derive(Deserialize)]
pub enum Question {
    Parts {
        place: Place,
        side: Side,
    },
    Stringify {
        place: Place,
        limits: Limits,
    },
    /// `path` leads from the file's root to a node, by the positions of children.
    Page {
        page: PageKind,
        file: usize,
        path: Vec<usize>,
    },
    SummaryLog(Place),
    VerboseLog(Place),
    Todo(String),
}

/// The parts of the built-in reporters' output.
#[derive(Deserialize)]
pub enum PageKind {
    Summary,
    GroupStart,
    GroupFinish,
    TestFinish,
    VerboseFile,
}

impl Session {
    pub fn new(coloured: bool) -> Self {
        Self { files: Vec::new(), values: Values::default(), coloured }
    }

    /// Keeps the file, and describes it for JavaScript.
    pub fn add(&mut self, file: &FileResult) -> Json {
        self.files.push(file.clone());
        tree::describe_file(self.files.len() - 1, file, &mut self.values)
    }

    pub fn answer(&mut self, question: Question) -> anyhow::Result<Json> {
        let text = match question {
            Question::Parts { place, side } => return Ok(self.values.parts(place, &side)),
            Question::Stringify { place, limits } => return self.values.stringify(place, &limits),
            Question::Page { page, file, path } => {
                return self.page(&page, file, &path).context("it asked about a test that it was never given");
            }
            Question::SummaryLog(place) => summary::log(self.values.whole(place)?),
            Question::VerboseLog(place) => verbose::log(self.values.whole(place)?),
            Question::Todo(name) => verbose::todo(&name),
        };
        Ok(styled(text, self.coloured).into())
    }

    fn page(&mut self, kind: &PageKind, file: usize, path: &[usize]) -> Option<Json> {
        let file = self.files.get(file)?;
        let (mut ancestors, mut node) = (Vec::new(), &file.root);
        for &position in path {
            ancestors.push(node);
            node = node.children.get(position)?;
        }
        let page = match kind {
            PageKind::Summary => summary::file(file),
            PageKind::GroupStart => verbose::group_start(node),
            PageKind::GroupFinish => verbose::group_finish(&ancestors, node),
            PageKind::TestFinish => verbose::test_finish(node),
            PageKind::VerboseFile => verbose::file(file),
        };
        let describe = |piece| match piece {
            Piece::Text(text) => json!({ "Text": styled(text, self.coloured) }),
            Piece::Log(output) => json!({ "Log": self.values.add(output.clone()) }),
            Piece::Todo(name) => json!({ "Todo": name }),
        };
        Some(page.pieces.into_iter().map(describe).collect())
    }
}

fn styled(text: String, coloured: bool) -> String {
    if coloured { text } else { strip_str(&text).to_string() }
}
