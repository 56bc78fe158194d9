//! A source file cut into lines and pieces, each with its colour and with what the tests missed there.

use std::collections::HashMap;
use std::ops::Range;

use regress::Regex;
use serde::Serialize;

use crate::coverage::{FileCoverage, Line, Position, Ratio, Role, Span};

/// The classes of the groups of [`TOKENS`], in order.
const TOKEN_CLASSES: [&str; 5] = ["comment", "string", "number", "keyword", "type"];
const TOKENS: &str = concat!(
    r"(//.*|/\*[^]*?(?:\*/|$))",
    r#"|("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[^]|[^`\\])*`?)"#,
    r"|(\b(?:\d[\w.]*|true|false|null)\b)",
    r"|(@\w+|\b(?:abstract|as|break|case|class|const|constructor|continue|declare|default|do|else|enum|export|extends",
    r"|for|from|function|if|implements|import|instanceof|interface|let|namespace|new|private|protected|public",
    r"|readonly|return|static|super|switch|this|throw|type|var|while)\b)",
    r"|(\b(?:[iu](?:8|16|32|64|size)|f32|f64|v128|bool|boolean|string|void)\b)",
);

#[derive(Serialize)]
pub struct Row<'a> {
    number: u32,
    hits: Option<u64>,
    arms: Ratio,
    state: State,
    /// What each missed arm of the line's branches means.
    notes: Vec<&'static str>,
    pieces: Vec<Piece<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Plain,
    Covered,
    Partial,
    Missed,
}

#[derive(Serialize)]
struct Piece<'a> {
    text: &'a str,
    look: Look,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
struct Look {
    token: Option<&'static str>,
    mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Mark {
    NeverRan,
    /// A condition that always came out the same way.
    OneWay,
}

pub fn rows(file: &FileCoverage) -> Result<Vec<Row<'_>>, regress::Error> {
    let (looks, lines) = (looks(file)?, file.lines());
    let mut notes = HashMap::<_, Vec<_>>::new();
    for branch in file.branches.iter().filter(|branch| file.has_reached(branch)) {
        let missed = branch.arms.iter().filter(|arm| file.count(&arm.span) == 0).map(|arm| note(arm.role));
        notes.entry(branch.line).or_default().extend(missed);
    }
    let mut start = 0;
    let rows = (1..).zip(file.text.split_inclusive('\n')).map(|(number, text)| {
        let pieces = pieces(text.trim_end(), &looks[start..]);
        start += text.len();
        let line = lines.get(&number);
        let state = match line {
            None => State::Plain,
            Some(Line { hits: 0, .. }) => State::Missed,
            Some(line) if line.arms.missed() > 0 || pieces.iter().any(|it| it.look.mark.is_some()) => State::Partial,
            Some(_) => State::Covered,
        };
        let mut notes = notes.remove(&number).unwrap_or_default();
        notes.dedup();
        let (hits, arms) = (line.map(|line| line.hits), line.map(|line| line.arms).unwrap_or_default());
        Row { number, hits, arms, state, notes, pieces }
    });
    Ok(rows.collect())
}

fn note(role: Role) -> &'static str {
    match role {
        Role::Then => "condition never true",
        Role::Else => "condition never false",
        Role::MissingElse => "missing else never taken",
        Role::Case => "a case never ran",
        Role::Right => "the right operand never ran",
        Role::ShortCircuit => "the left operand never decided",
    }
}

/// The look of each byte.
fn looks(file: &FileCoverage) -> Result<Vec<Look>, regress::Error> {
    let mut looks = vec![Look::default(); file.text.len()];
    for found in Regex::new(TOKENS)?.find_iter(&file.text) {
        let token = found.captures.iter().zip(TOKEN_CLASSES).find(|(group, _)| group.is_some()).map(|(_, class)| class);
        looks[found.range()].fill(Look { token, mark: None });
    }
    let arms = file.branches.iter().flat_map(|branch| &branch.arms).map(|arm| match arm.role {
        Role::MissingElse | Role::ShortCircuit => (&arm.span, Mark::OneWay),
        _ => (&arm.span, Mark::NeverRan),
    });
    let points = file.points.iter().map(|point| (&point.span, Mark::NeverRan));
    let offsets = Offsets::of(&file.text);
    for (span, mark) in arms.chain(points).filter(|(span, _)| file.count(span) == 0) {
        let marked = offsets.range(span).and_then(|range| looks.get_mut(range));
        marked.into_iter().flatten().for_each(|look| look.mark = Some(mark));
    }
    Ok(looks)
}

fn pieces<'a>(mut line: &'a str, looks: &[Look]) -> Vec<Piece<'a>> {
    let code = line.trim_start();
    let indent = line.len() - code.len();
    let mut pieces = vec![Piece { text: &line[..indent], look: Look::default() }];
    line = code;
    for run in looks[indent..][..code.len()].chunk_by(PartialEq::eq) {
        let Some((text, rest)) = line.split_at_checked(run.len()) else { break };
        pieces.push(Piece { text, look: run[0] });
        line = rest;
    }
    pieces
}

/// For each line, the byte at which each of its columns starts.
struct Offsets(Vec<Vec<usize>>);

impl Offsets {
    fn of(text: &str) -> Self {
        let (mut lines, mut columns) = (Vec::new(), Vec::new());
        for (offset, character) in text.char_indices().chain([(text.len(), '\n')]) {
            columns.extend(std::iter::repeat_n(offset, character.len_utf16()));
            if character == '\n' {
                lines.push(std::mem::take(&mut columns));
            }
        }
        Self(lines)
    }

    fn range(&self, span: &Span) -> Option<Range<usize>> {
        let at =
            |Position { line, column }| self.0.get(line.checked_sub(1)? as usize)?.get(column.checked_sub(1)? as usize);
        Some(*at(span.start)?..*at(span.end)?)
    }
}
