//! as-pect's console, for `assay asp`. Scripts search it, so its labels and counts are as-pect's.

mod facts;
pub(super) mod page;
pub(super) mod summary;
pub(super) mod verbose;

use std::path::PathBuf;

use anstyle::Style;

pub(super) use self::facts::{Facts, Notice};
use self::page::{Page, Piece};
use super::{Reporter, print};
use crate::report::style::{BAD, GOOD};
use crate::results::{Event, Exit, FileResult, Kind, Node, Output, RunResult};

/// The version of as-pect whose behaviour `assay asp` has.
const ASPECT_VERSION: &str = "9.0.0";

#[derive(Clone, Debug)]
pub struct AspConsole {
    pub detail: Detail,
    pub logo: bool,
    /// The config file's absolute path, if there is one.
    pub config: Option<PathBuf>,
    pub compiler_version: String,
    /// The config's globs.
    pub coverage: Vec<String>,
}

/// What is printed for each file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only what the program itself printed, and errors that stopped the whole file.
    None,
    Summary,
    Verbose,
}

impl Reporter for AspConsole {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        print(&self.text(event));
        Ok(())
    }
}

impl AspConsole {
    /// The line that `--version` prints, and that starts every run.
    pub fn version_line() -> String {
        format!("⚡AS-pect⚡ Test suite runner [{ASPECT_VERSION}] (assay {})", env!("CARGO_PKG_VERSION"))
    }

    pub(super) fn text(&self, event: Event<'_>) -> String {
        let page = match event {
            Event::RunStarted { .. } => self.preamble(),
            Event::FileFinished(file) => self.file(file),
            Event::RunFinished(run) => closing(run),
            _ => Page::default(),
        };
        let text = |piece| match piece {
            Piece::Text(text) => text,
            Piece::Log(output) if self.detail == Detail::Verbose => verbose::log(output),
            Piece::Log(output) => summary::log(output),
            Piece::Todo(name) => verbose::todo(name),
        };
        page.pieces.into_iter().map(text).collect()
    }

    fn preamble(&self) -> Page<'static> {
        let (mut page, plain) = (Page::default(), Style::new());
        if self.logo {
            page.line(plain.bold(), "assay:", "a test runner for AssemblyScript");
        }
        page.line(plain, &Self::version_line(), "");
        if let Some(config) = &self.config {
            page.line(plain, "Using config:", &config.to_string_lossy());
        }
        page.line(plain, "ASC Version:", &self.compiler_version);
        if !self.coverage.is_empty() {
            page.line(plain, "[Log]Using coverage:", &self.coverage.join(", "));
        }
        page
    }

    fn file<'a>(&self, file: &'a FileResult) -> Page<'a> {
        let mut page = Page::default();
        if self.detail == Detail::Verbose {
            each_step(&mut page, &mut Vec::new(), &file.root);
        } else {
            file.root.nodes().for_each(|node| standard_streams(&mut page, node));
        }
        match self.detail {
            Detail::None => page.errors(&Facts::of(file)),
            Detail::Summary => page.pieces.extend(summary::file(file).pieces),
            Detail::Verbose => page.pieces.extend(verbose::file(file).pieces),
        }
        page
    }
}

fn each_step<'a>(page: &mut Page<'a>, ancestors: &mut Vec<&'a Node>, node: &'a Node) {
    if node.kind == Kind::Group {
        page.pieces.extend(verbose::group_start(node).pieces);
    }
    standard_streams(page, node);
    ancestors.push(node);
    for child in &node.children {
        each_step(page, ancestors, child);
    }
    ancestors.pop();
    let finish =
        if node.kind == Kind::Group { verbose::group_finish(ancestors, node) } else { verbose::test_finish(node) };
    page.pieces.extend(finish.pieces);
}

fn standard_streams(page: &mut Page<'_>, node: &Node) {
    for output in node.output.iter().filter(|output| !page::is_log(output)) {
        if let Output::Text { text, .. } = output {
            page.line(Style::new(), text, "");
        }
    }
}

fn closing(run: &RunResult) -> Page<'static> {
    let (mut page, plain) = (Page::default(), Style::new());
    for problem in &run.problems {
        page.line(BAD, "   [Error]:", problem);
    }
    let files: Vec<_> = run.files.iter().map(Facts::of).filter(|facts| facts.has_results).collect();
    let sum = |count: fn(&Facts<'_>) -> usize| files.iter().map(count).sum::<usize>();
    let (added, total) = (sum(|file| file.snapshot_stats.added), sum(|file| file.snapshot_stats.total));
    let (changed, removed) = (sum(|file| file.snapshot_stats.different), sum(|file| file.snapshot_stats.removed));
    let kept = total - changed - removed;

    page.gap();
    page.line(plain, "  [Summary]", "");
    page.line(
        plain,
        "    [Tests]:",
        &format!("{} / {}", sum(|file| file.test_pass_count), sum(|file| file.test_count)),
    );
    page.line(
        plain,
        "   [Groups]:",
        &format!("{} / {}", sum(|file| file.group_pass_count), sum(|file| file.group_count)),
    );
    page.line(plain, "[Snapshots]:", &format!("{kept} / {total}, Added {added}, Changed {changed}, Removed {removed}"));
    let (style, result) = if run.exit() == Exit::Passed { (GOOD, "✔ Pass!") } else { (BAD, "❌ Fail") };
    page.line(style, &format!("   [Result]: {result}"), "");
    page.gap();
    page
}
