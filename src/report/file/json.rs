//! Plain JSON.

use serde_json::{Value, json};

use crate::report::document;
use crate::report::rows::{self, Row, Verdict, milliseconds};
use crate::results::{Exit, FileResult, RunResult};

pub fn whole(run: &RunResult) -> anyhow::Result<Vec<u8>> {
    let tally = run.tally();
    let files = run.files.iter().map(|file| {
        json!({
            "path": file.path,
            "pass": file.is_ok(),
            "runtime": milliseconds(file.duration),
            "warnings": file.warnings,
            "snapshots": file.snapshots,
            "planning": file.planning,
        })
    });
    document::json(&json!({
        "pass": run.exit() == Exit::Passed,
        "harness": run.harness,
        "runtime": milliseconds(run.duration),
        "tests": {
            "total": tally.total(),
            "passed": tally.passed,
            "failed": tally.failed,
            "todo": tally.todo,
            "skipped": tally.skipped,
            "notRun": tally.not_run,
            "blocked": tally.blocked,
        },
        "files": files.collect::<Value>(),
        "results": rows::of_run(run).iter().map(result).collect::<Value>(),
    }))
}

fn result(row: &Row<'_>) -> Value {
    json!({
        "kind": row.subject.kind(),
        "file": row.file,
        "suite": row.suite,
        "name": row.name,
        "status": row.verdict.to_string(),
        "negated": row.negated,
        "runtime": milliseconds(row.duration),
        "message": row.message(),
        "actual": row.actual(),
        "expected": row.expected(),
        "location": row.location().map(|at| json!({ "path": at.path, "line": at.line, "column": at.column })),
        "details": row.details(),
        "stdout": row.stdout(),
        "stderr": row.stderr(),
    })
}

pub fn entry(file: &FileResult) -> anyhow::Result<Vec<u8>> {
    let lines: Vec<String> = rows::by_group(file).iter().map(|row| format!("\n{}", aspect_result(row))).collect();
    Ok(format!("[{}\n]", lines.join(",")).into_bytes())
}

fn aspect_result(row: &Row<'_>) -> Value {
    let is_todo = row.verdict == Verdict::Todo;
    json!({
        "group": row.group,
        "name": row.aspect_title(),
        "ran": row.verdict.ran(),
        "pass": (!is_todo).then_some(row.verdict.passes_in_aspect()),
        "negated": row.negated,
        "runtime": milliseconds(row.duration),
        "message": if is_todo { Some(String::new()) } else { row.aspect_message() },
        "actual": row.actual(),
        "expected": row.expected(),
    })
}
