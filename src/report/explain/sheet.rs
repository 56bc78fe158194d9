//! Collects the lines of an explanation, and keeps the guest's text in them harmless.

use annotate_snippets::Renderer;
use anstyle::{AnsiColor, Style};

use crate::value::text;

/// The styles of an explanation.
pub struct Palette {
    pub(super) plain: Style,
    pub(super) headline: Style,
    pub(super) place: Style,
    pub(super) expected: Style,
    pub(super) actual: Style,
    pub(super) faint: Style,
    pub(super) quotes: Renderer,
}

impl Palette {
    pub const PLAIN: Self = Self {
        plain: Style::new(),
        headline: Style::new(),
        place: Style::new(),
        expected: Style::new(),
        actual: Style::new(),
        faint: Style::new(),
        quotes: Renderer::plain(),
    };
    pub const COLOURED: Self = Self {
        plain: Style::new(),
        headline: Style::new().bold(),
        place: AnsiColor::Cyan.on_default(),
        expected: AnsiColor::Green.on_default(),
        actual: AnsiColor::Red.on_default(),
        faint: Style::new().dimmed(),
        quotes: Renderer::styled().line_num(Style::new().dimmed()),
    };
}

pub(super) struct Sheet<'a> {
    pub palette: &'a Palette,
    text: String,
}

impl<'a> Sheet<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, text: String::new() }
    }

    /// Adds lines that are already styled and harmless.
    pub fn rendered(&mut self, lines: &str) {
        self.text += lines;
        self.text.push('\n');
    }

    pub fn text(&mut self, style: Style, text: &str) {
        for line in text.lines() {
            self.rendered(&format!("{style}{}{style:#}", text::harmless(line)));
        }
    }

    /// Adds `label: text`, with the labels aligned on their colons and further lines below the first.
    pub fn row(&mut self, label: &str, style: Style, text: &str) {
        self.text(style, &format!("{label:>10}: {}", text.replace('\n', "\n            ")));
    }

    /// Ends the paragraph, if one was begun.
    pub fn gap(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn into_text(mut self) -> String {
        self.text.truncate(self.text.trim_end_matches('\n').len());
        self.text
    }
}
