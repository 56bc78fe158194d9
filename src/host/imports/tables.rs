//! The names of the tests that `each` declares.

use super::Parameter::{Number, Text};
use super::{ASSAY, Import, new_string, reflection};
use crate::results::Cause;
use crate::value::{ListKind, PartId, RecordKind, Shape, Value, decode};

/// The most of a row that goes into a name, in bytes.
const ROW_WIDTH: usize = 120;
/// After `%`, each of these stands for the row.
const CODES: [char; 7] = ['s', 'd', 'i', 'f', 'j', 'o', 'p'];

pub fn imports() -> Vec<Import> {
    vec![
        Import::awaited(ASSAY, "nameRow", &[Number, Text], |guest, call| {
            let row = reflection::take(guest.host(), &call)?;
            new_string(guest, &name(&call.text(1), &row, call.unsigned(2)), call.signed(3))
        }),
        Import::awaited(ASSAY, "refuseEmptyTable", &[Text], |_, call| {
            Err(Cause::Misuse(format!("the table of \"{}\" has no rows, so it would test nothing", call.text(0)))
                .into())
        }),
    ]
}

/// Fills in the placeholders of `template`. A name that has none gets the row at its end.
fn name(template: &str, row: &Value, index: u32) -> String {
    let placeholders = template.split('%').skip(1).filter(|after| after.starts_with(CODES)).count();
    let mut elements = match &row.part(Value::ROOT).shape {
        Shape::List(ListKind::Array, elements) if placeholders > 1 => elements.iter().copied(),
        _ => [].iter().copied(),
    };
    let (mut name, mut rest, mut is_filled) = (String::new(), template, false);
    while let Some(start) = rest.find(['%', '$']) {
        let (before, from_mark) = rest.split_at(start);
        let (mark, after) = from_mark.split_at(1);
        let word = after.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap_or("");
        let (text, length) = match (mark, after.chars().next()) {
            ("%", Some('%')) => (None, 1),
            ("%", Some('#')) => (Some(index.to_string()), 1),
            ("%", Some(code)) if CODES.contains(&code) => {
                (Some(print(row, elements.next().unwrap_or(Value::ROOT), code != 's')), 1)
            }
            ("$", _) if let Some(member) = member(row, word) => (Some(print(row, member, false)), word.len()),
            _ => (None, 0),
        };
        is_filled |= text.is_some();
        name.extend([before, text.as_deref().unwrap_or(mark)]);
        rest = &after[length..];
    }
    name += rest;
    if !is_filled {
        name.extend([if template.is_empty() { "" } else { " " }, &print(row, Value::ROOT, true)]);
    }
    name
}

fn member(row: &Value, name: &str) -> Option<PartId> {
    let Shape::Record(RecordKind::Class, members) = &row.part(Value::ROOT).shape else { return None };
    members.iter().find(|(key, _)| row.member_name(*key) == name).map(|(_, value)| *value)
}

/// A string keeps its quotes anyway when it is empty, or when something in it had to be escaped or cut.
fn print(row: &Value, part: PartId, is_quoted: bool) -> String {
    let printed = row.brief(part, ROW_WIDTH);
    match &row.part(part).shape {
        Shape::String(units) if !is_quoted && !units.is_empty() && printed == format!("\"{}\"", decode(units)) => {
            decode(units)
        }
        _ => printed,
    }
}
