//! A finished file as the data from which JavaScript makes as-pect's objects.

use serde_json::{Value as Json, json};

use super::values::Values;
use crate::report::asp::page::is_log;
use crate::report::asp::{Facts, Notice};
use crate::report::rows::{self, Row, Subject, milliseconds};
use crate::results::{FileResult, Kind, Node, Status, Tally};

pub fn describe_file(id: usize, file: &FileResult, values: &mut Values) -> Json {
    let mut facts = Facts::of(file);
    // Most reporters look at tests and errors alone, and would miss a group that failed by itself.
    let groups = rows::of_file(file).into_iter().filter(|row| matches!(row.subject, Subject::Group));
    facts.errors.extend(groups.map(|row| Notice::of_row("Group", &row)));

    let mut root = describe_node(&file.root, 0, values);
    root["announced"] = matches!(file.root.status, Status::Failed if file.root.children.is_empty()).into();
    root["reported"] = true.into();
    root["pass"] = file.is_ok().into();
    root["deltaT"] = milliseconds(file.duration).into();
    let mut description =
        json!({ "id": id, "hasResults": facts.has_results, "facts": facts, "testRunCount": Tally::of([file]).ran() });
    description["root"] = root;
    description
}

fn describe_node(node: &Node, position: usize, values: &mut Values) -> Json {
    let row = Row::of_node(&[], node);
    let failure = node.failures.first();
    let has_events = row.verdict.ran() || row.verdict.fails_the_run();
    let is_todo = |child: &Node| child.kind == Kind::Test && child.status == Status::Todo;
    let mut description = json!({
        "type": u8::from(node.kind == Kind::Group),
        "name": node.name,
        "position": position,
        "announced": has_events,
        "reported": has_events,
        "negated": node.negated,
        "ran": node.ran(),
        "pass": node.is_ok() && node.status != Status::NotRun,
        "message": row.aspect_message(),
        "stackTrace": row.stack(),
        "actual": failure.and_then(|failure| failure.actual.as_ref()).map(|value| values.add_value(value)),
        "expected": failure.and_then(|failure| failure.expected.as_ref()).map(|wanted| values.add_expected(wanted)),
        "actualText": row.actual(),
        "expectedText": row.expected(),
        "logs": node.output.iter().filter(|log| is_log(log)).map(|log| values.add(log.clone())).collect::<Json>(),
        "todos": node.children.iter().filter(|child| is_todo(child)).map(|todo| todo.name.as_str()).collect::<Json>(),
        "deltaT": milliseconds(node.duration),
        "rtraceDelta": node.heap_delta,
    });
    let children = node.children.iter().enumerate().filter(|(_, child)| !is_todo(child));
    description["children"] = children.map(|(position, child)| describe_node(child, position, values)).collect();
    description
}
