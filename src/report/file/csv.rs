//! Comma-separated values.

use csv::Writer;

use crate::report::rows::{self, Verdict, milliseconds};
use crate::results::{FileResult, RunResult};
use crate::value::text::harmless;

pub fn whole(run: &RunResult) -> anyhow::Result<Vec<u8>> {
    let header = ["File", "Suite", "Name", "Status", "Runtime", "Message", "Actual", "Expected", "Location"];
    let records = rows::of_run(run).into_iter().map(|row| {
        [
            row.file.unwrap_or_default().to_owned(),
            row.suite_name(),
            row.name.to_string(),
            row.verdict.to_string(),
            milliseconds(row.duration).to_string(),
            row.message().unwrap_or_default(),
            row.actual().unwrap_or_default(),
            row.expected().unwrap_or_default(),
            row.location().map(ToString::to_string).unwrap_or_default(),
        ]
    });
    table(header, records)
}

pub fn entry(file: &FileResult) -> anyhow::Result<Vec<u8>> {
    let header = ["Group", "Name", "Ran", "Negated", "Pass", "Runtime", "Message", "Actual", "Expected"];
    let records = rows::by_group(file).into_iter().map(|row| {
        if row.verdict == Verdict::Todo {
            return [row.group, &row.name, "TODO", "", "", "", "", "", ""].map(str::to_owned);
        }
        [
            row.group.to_owned(),
            row.aspect_name().to_owned(),
            if row.verdict.ran() { "RAN" } else { "NOT RUN" }.to_owned(),
            if row.negated { "TRUE" } else { "FALSE" }.to_owned(),
            if row.verdict.passes_in_aspect() { "PASS" } else { "FAIL" }.to_owned(),
            milliseconds(row.duration).to_string(),
            row.aspect_message().unwrap_or_default(),
            row.actual().unwrap_or_default(),
            row.expected().unwrap_or_default(),
        ]
    });
    table(header, records)
}

fn table<const N: usize>(header: [&str; N], records: impl Iterator<Item = [String; N]>) -> anyhow::Result<Vec<u8>> {
    let mut writer = Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    for record in records {
        writer.write_record(record.iter().map(|text| cell(text)))?;
    }
    Ok(writer.into_inner()?)
}

/// Puts an apostrophe before text that a spreadsheet would evaluate. A negative number stays a number.
fn cell(text: &str) -> String {
    let text = harmless(text);
    let is_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { format!("'{text}") } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn formulas_become_text() {
        for formula in ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1", "-inf"] {
            assert!(cell(formula).starts_with('\''), "{formula}");
        }
        for harmless in ["-1", "-1.5e-7", "1+1", "a=b", ""] {
            assert_eq!(cell(harmless), harmless);
        }
    }
}
