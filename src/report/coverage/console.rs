//! Coverage for people: a table, or as-harness's list of missed points.

use anstyle::Style;
use console::{Alignment, measure_text_width, pad_str};

use crate::coverage::{Coverage, Figures, FileCoverage, Position, Ratio};
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARY};
use crate::value::text;

const HEADINGS: [&str; 8] = ["File", "Total", "Block", "Func", "Expr", "Lines", "Branch", "Uncovered lines"];
const MAX_RANGES: usize = 6;
const NOTHING: &str = "Coverage: no instrumented user files matched the report filter.\n";

/// How good a figure is.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Low,
    Fair,
    High,
    Empty,
}

impl Grade {
    pub fn of(ratio: Ratio) -> Self {
        match ratio.percent(0) {
            _ if ratio.total == 0 => Self::Empty,
            ..50.0 => Self::Low,
            ..80.0 => Self::Fair,
            _ => Self::High,
        }
    }

    fn style(self) -> Style {
        match self {
            Self::Low => BAD,
            Self::Fair => WARY,
            Self::High => GOOD,
            Self::Empty => FAINT,
        }
    }
}

pub fn warnings(coverage: &Coverage) -> String {
    let label = paint(WARY.bold(), "warning:");
    coverage.warnings.iter().map(|warning| format!("\n{label} {}\n", text::visible(warning))).collect()
}

pub fn table(coverage: &Coverage) -> String {
    if coverage.files.is_empty() {
        return format!("\n{NOTHING}");
    }
    let bold = |text: &str| paint(STRONG, text);
    let headings = HEADINGS.map(bold).to_vec();
    let files: Vec<_> =
        coverage.files.iter().map(|(path, file)| row(&text::visible(path), file.figures(), uncovered(file))).collect();
    let total = row(&bold("total"), coverage.figures(), String::new());

    let rows = || files.iter().chain([&headings, &total]);
    let width = |column: usize| rows().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..HEADINGS.len()).map(width).collect();
    let rule = |left: &str, middle: &str, right: &str| {
        let pieces: Vec<_> = widths.iter().map(|width| "─".repeat(width + 2)).collect();
        format!("{left}{}{right}\n", pieces.join(middle))
    };
    let draw = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let is_text = column == 0 || column == HEADINGS.len() - 1;
            pad_str(cell, *width, if is_text { Alignment::Left } else { Alignment::Right }, None)
        });
        format!("│ {} │\n", cells.collect::<Vec<_>>().join(" │ "))
    };
    let (top, divider, bottom) = (rule("┌", "┬", "┐"), rule("├", "┼", "┤"), rule("└", "┴", "┘"));
    let body: String = files.iter().map(draw).collect();
    format!("\nCoverage Report:\n{top}{}{divider}{body}{divider}{}{bottom}", draw(&headings), draw(&total))
}

fn row(name: &str, figures: Figures, uncovered: String) -> Vec<String> {
    let Figures { lines, branches, functions, blocks, expressions } = figures;
    let cells = [figures.points(), blocks, functions, expressions, lines, branches]
        .map(|ratio| paint(Grade::of(ratio).style(), &short_percentage(ratio)));
    [name.to_owned()].into_iter().chain(cells).chain([uncovered]).collect()
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// Lines that never ran, as ranges. Only a line that did run ends a range.
fn uncovered(file: &FileCoverage) -> String {
    let lines: Vec<_> = file.lines().into_iter().map(|(number, line)| (number, line.hits > 0)).collect();
    let runs = lines.chunk_by(|one, next| one.1 == next.1);
    let mut ranges: Vec<_> = runs
        .filter_map(|run| match run {
            [(only, false)] => Some(only.to_string()),
            [(first, false), .., (last, _)] => Some(format!("{first}-{last}")),
            _ => None,
        })
        .collect();
    if ranges.len() > MAX_RANGES {
        ranges.splice(MAX_RANGES.., ["…".to_owned()]);
    }
    ranges.join(", ")
}

pub fn short_percentage(ratio: Ratio) -> String {
    if ratio.total == 0 { "N/A".to_owned() } else { format!("{}%", ratio.percent(1)) }
}

pub fn percentage(ratio: Ratio) -> String {
    format!("{:.2}%", ratio.percent(2))
}

pub fn text(coverage: &Coverage) -> String {
    if coverage.files.is_empty() {
        return NOTHING.to_owned();
    }
    let mut lines = vec!["Coverage:".to_owned()];
    for (path, file) in &coverage.files {
        let figures = file.figures();
        let [function, block, expression] = [figures.functions, figures.blocks, figures.expressions].map(percentage);
        lines.push(format!("{} {} ({})", text::visible(path), percentage(figures.points()), figures.points()));
        lines.push(format!("  function {function}  block {block}  expression {expression}"));
        lines.extend(file.points.iter().filter(|point| file.count(&point.span) == 0).map(|point| {
            let Position { line, column } = point.span.start;
            format!("  uncovered {line}:{column} {}", point.kind)
        }));
    }
    lines.join("\n") + "\n"
}
