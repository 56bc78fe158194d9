//! The Common Test Report Format.

use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde_json::{Value, json};

use crate::report::asp::Facts;
use crate::report::rows::{self, Row, Verdict, milliseconds};
use crate::report::{document, explain};
use crate::results::{FileResult, RunResult};
use crate::shard;
use crate::value::Profile;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Test<'a> {
    name: String,
    status: Status,
    duration: serde_json::Number,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suite: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file_path: Option<&'a str>,
    #[serde(flatten)]
    more: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Passed,
    Failed,
    Pending,
    Skipped,
    Other,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed => Self::Passed,
            Verdict::Failed => Self::Failed,
            Verdict::Todo => Self::Pending,
            Verdict::Skipped | Verdict::NotRun => Self::Skipped,
            Verdict::Blocked => Self::Other,
        }
    }
}

pub fn whole(run: &RunResult) -> anyhow::Result<Vec<u8>> {
    let tests: Vec<_> = rows::of_run(run).iter().map(test).collect();
    let tool = json!({ "name": "assay", "version": env!("CARGO_PKG_VERSION") });
    let mut extra = json!({ "harness": run.harness });
    if let Some(attachment) = shard::attachment(run) {
        extra["assay"] = serde_json::to_value(attachment)?;
    }
    report(tool, &tests, run.started, run.duration, extra)
}

fn test<'a>(row: &Row<'a>) -> Test<'a> {
    let mut more = json!({ "rawStatus": row.verdict.to_string() });
    // The line is read as one of `filePath`, so a frame in another file will not do.
    if let Some(location) = row.location_in_own_file() {
        more["line"] = location.line.into();
    }
    for (key, lines) in [("stdout", row.stdout()), ("stderr", row.stderr())] {
        if !lines.is_empty() {
            more[key] = lines.into();
        }
    }
    Test {
        // The schema allows neither an empty name nor a fraction of a millisecond.
        name: if row.name.is_empty() { "(unnamed)" } else { &row.name }.to_owned(),
        status: row.verdict.into(),
        duration: whole_milliseconds(row.duration).into(),
        suite: row.suite.clone(),
        file_path: row.file,
        more,
        message: row.message(),
        trace: row.details(),
    }
}

pub fn entry(file: &FileResult) -> anyhow::Result<Vec<u8>> {
    let tests: Vec<_> = rows::by_group(file).iter().map(aspect_test).collect();
    report(json!({ "name": "as-pect" }), &tests, file.started, file.duration, json!({ "asPect": Facts::of(file) }))
}

fn aspect_test<'a>(row: &Row<'a>) -> Test<'a> {
    let error_type = row.subject.error_type();
    let extra = match (error_type, row.verdict) {
        (Some(error_type), _) => json!({ "fileName": row.file, "type": "suiteError", "errorType": error_type }),
        (None, Verdict::Todo) => json!({ "fileName": row.file, "groupName": row.group, "description": row.name }),
        // A value may hold a cycle, so its printed text stands in for it.
        (None, _) => json!({
            "fileName": row.file,
            "groupName": row.group,
            "negated": row.negated,
            "rtraceDelta": row.heap_delta,
            "actual": row.actual(),
            "expected": row.expected(),
            "actualValue": row.actual(),
            "expectedValue": row.expected(),
            "logs": row.output.iter().map(|output| explain::output(output, &Profile::SUMMARY)).collect::<Value>(),
        }),
    };
    Test {
        name: row.aspect_title(),
        status: row.verdict.into(),
        duration: milliseconds(row.duration),
        suite: vec![row.aspect_class()],
        file_path: row.file,
        more: json!({ "extra": { "asPect": extra } }),
        message: row.aspect_message(),
        trace: row.stack(),
    }
}

fn report(
    tool: Value,
    tests: &[Test<'_>],
    started: SystemTime,
    duration: Duration,
    extra: Value,
) -> anyhow::Result<Vec<u8>> {
    let count = |status| tests.iter().filter(|test| test.status == status).count();
    let start = started.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    document::json(&json!({
        "reportFormat": "CTRF",
        "specVersion": "0.0.0",
        "results": {
            "tool": tool,
            "summary": {
                "tests": tests.len(),
                "passed": count(Status::Passed),
                "failed": count(Status::Failed),
                "pending": count(Status::Pending),
                "skipped": count(Status::Skipped),
                "other": count(Status::Other),
                "start": whole_milliseconds(start),
                "stop": whole_milliseconds(start + duration),
            },
            "tests": tests,
            "extra": extra,
        },
    }))
}

fn whole_milliseconds(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}
