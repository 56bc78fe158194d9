//! JUnit XML.

use std::io;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use quick_xml::events::BytesText;

use crate::report::asp::Facts;
use crate::report::document::{self, Xml};
use crate::report::rows::{self, Row, Verdict};
use crate::results::{FileResult, RunResult};
use crate::value::text::harmless;

/// The element inside a `<testcase>` that did not pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Failure,
    Error,
    Skipped,
}

/// The outcome of a row that did not pass, with the message to show for it.
fn outcome(row: &Row<'_>, message: Option<String>) -> Option<(Outcome, String)> {
    let message = text(&message.unwrap_or_default());
    Some(match row.verdict {
        Verdict::Passed => return None,
        Verdict::Failed | Verdict::Blocked if row.subject.error_type().is_some() => (Outcome::Error, message),
        Verdict::Failed | Verdict::Blocked => (Outcome::Failure, message),
        Verdict::Todo => (Outcome::Skipped, "TODO".to_owned()),
        Verdict::Skipped | Verdict::NotRun => (Outcome::Skipped, "Not run".to_owned()),
    })
}

/// Writes the characters that XML forbids, even as references, as escapes.
fn text(text: &str) -> String {
    harmless(text).replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}

pub fn whole(run: &RunResult) -> anyhow::Result<Vec<u8>> {
    let mut report = Report::new("assay");
    report.set_time(run.duration);
    for file in &run.files {
        report.add_test_suite(suite(&file.path, file.duration, &rows::of_file(file)));
    }
    if !run.problems.is_empty() {
        report.add_test_suite(suite("assay", Duration::ZERO, &rows::of_problems(run)));
    }
    Ok(report.to_string()?.into_bytes())
}

fn suite(name: &str, duration: Duration, rows: &[Row<'_>]) -> TestSuite {
    let mut suite = TestSuite::new(text(name));
    suite.set_time(duration).add_test_cases(rows.iter().map(|row| case(name, row)));
    suite
}

fn case(suite: &str, row: &Row<'_>) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some((outcome, message)) = outcome(row, row.message()) {
        status = match outcome {
            Outcome::Failure => TestCaseStatus::non_success(NonSuccessKind::Failure),
            Outcome::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
            Outcome::Skipped => TestCaseStatus::skipped(),
        };
        status.set_message(message);
    }
    if let Some(details) = row.details() {
        status.set_description(text(&details));
    }
    let mut case = TestCase::new(text(&row.name), status);
    let class = if row.suite.is_empty() { suite.to_owned() } else { row.suite_name() };
    case.set_classname(text(&class)).set_time(row.duration);
    case.extra.extend(row.file.map(|file| ("file".into(), text(file).into())));
    case.extra.extend(row.location_in_own_file().map(|at| ("line".into(), at.line.to_string().into())));
    let joined = |lines: Vec<String>| (!lines.is_empty()).then(|| text(&lines.join("\n")).into());
    case.system_out = joined(row.stdout());
    case.system_err = joined(row.stderr());
    case
}

/// as-pect's document has a lone `<testsuite>` as its root, which quick-junit cannot write.
pub fn entry(file: &FileResult) -> anyhow::Result<Vec<u8>> {
    let rows = rows::by_group(file);
    let outcomes: Vec<_> = rows.iter().map(|row| outcome(row, row.aspect_message())).collect();
    let count = |wanted| outcomes.iter().flatten().filter(|(outcome, _)| *outcome == wanted).count().to_string();
    let attributes = [
        ("name", text(&file.path)),
        ("tests", rows.len().to_string()),
        ("failures", count(Outcome::Failure)),
        ("errors", count(Outcome::Error)),
        ("skipped", count(Outcome::Skipped)),
        ("time", seconds(file.duration)),
    ];
    let changes: Vec<_> = Facts::of(file).snapshot_changes.iter().map(|change| format!("Snapshot: {change}")).collect();

    let report = document::xml(|xml| {
        xml.create_element("testsuite").with_attributes(borrowed(&attributes)).write_inner_content(|xml| {
            for (row, outcome) in rows.iter().zip(&outcomes) {
                write_aspect_case(xml, row, outcome.as_ref())?;
            }
            if !changes.is_empty() {
                xml.create_element("system-out").write_text_content(BytesText::new(&text(&changes.join("\n"))))?;
            }
            Ok(())
        })?;
        Ok(())
    });
    Ok(report?)
}

fn write_aspect_case(xml: &mut Xml, row: &Row<'_>, outcome: Option<&(Outcome, String)>) -> io::Result<()> {
    let attributes =
        [("classname", text(row.aspect_class())), ("name", text(&row.aspect_title())), ("time", seconds(row.duration))];
    let case = xml.create_element("testcase").with_attributes(borrowed(&attributes));
    let Some((outcome, message)) = outcome else { return case.write_empty().map(drop) };
    case.write_inner_content(|xml| {
        let tag = match outcome {
            Outcome::Failure => "failure",
            Outcome::Error => "error",
            Outcome::Skipped => "skipped",
        };
        let element = xml.create_element(tag).with_attribute(("message", message.as_str()));
        match outcome {
            Outcome::Skipped => element.write_empty(),
            _ => element.write_text_content(BytesText::new(&text(&aspect_body(row)))),
        }
        .map(drop)
    })
    .map(drop)
}

fn aspect_body(row: &Row<'_>) -> String {
    let actual = row.actual().map(|actual| format!("Actual: {actual}"));
    let expected = row.expected().map(|expected| format!("Expected: {expected}"));
    [row.aspect_message(), row.stack(), actual, expected].into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn borrowed<'a>(attributes: &'a [(&'a str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes.iter().map(|(name, value)| (*name, value.as_str()))
}

/// To three decimals, without trailing zeros.
fn seconds(duration: Duration) -> String {
    ((duration.as_secs_f64() * 1000.0).round() / 1000.0).to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_character_that_xml_forbids_is_left() {
        let allowed = |character| matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
        assert!(super::text(&('\0'..='\u{10001}').collect::<String>()).chars().all(allowed));
    }
}
