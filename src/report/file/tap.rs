//! The Test Anything Protocol, as version 13, which readers of version 14 accept too.

use std::io::Write;

use serde_json::Value;

use crate::report::rows::{self, Row, Verdict};
use crate::results::RunResult;
use crate::value::text::harmless;

pub fn whole(run: &RunResult) -> anyhow::Result<Vec<u8>> {
    let rows = rows::of_run(run);
    let mut out = Vec::new();
    writeln!(out, "TAP version 13\n1..{}", rows.len())?;
    for (number, row) in (1..).zip(&rows) {
        let (outcome, directive) = match row.verdict {
            Verdict::Passed => ("ok", ""),
            Verdict::Failed | Verdict::Blocked => ("not ok", ""),
            Verdict::Todo => ("ok", " # TODO"),
            Verdict::Skipped => ("ok", " # SKIP"),
            Verdict::NotRun => ("ok", " # SKIP not run"),
        };
        writeln!(out, "{outcome} {number} - {}{directive}", description(&row.full_name()))?;
        if row.verdict.fails_the_run() {
            write_diagnostics(&mut out, row)?;
        }
    }
    Ok(out)
}

/// A `#` would start a directive, and a line end another test point.
fn description(name: &str) -> String {
    harmless(&name.replace('\\', "\\\\").replace('#', "\\#").replace('\n', "\\n")).into()
}

/// Each value is one quoted line, so that none can end the block or pass for a test point.
fn write_diagnostics(out: &mut impl Write, row: &Row<'_>) -> std::io::Result<()> {
    let fields = [
        ("message", row.message()),
        ("at", row.location().map(ToString::to_string)),
        ("actual", row.actual()),
        ("expected", row.expected()),
        ("details", row.details()),
    ];
    writeln!(out, "  ---")?;
    for (key, text) in fields {
        if let Some(text) = text {
            writeln!(out, "  {key}: {}", Value::from(harmless(&text)))?;
        }
    }
    writeln!(out, "  ...")
}
