use clap::ValueEnum;
use insta::assert_snapshot;

use super::file::{render_entry, render_run};
use super::*;

const ENTRY_FORMATS: [EntryFormat; 4] = [EntryFormat::Json, EntryFormat::Csv, EntryFormat::Junit, EntryFormat::Ctrf];

/// The formats that report tests, rather than coverage.
fn test_formats() -> impl Iterator<Item = Format> {
    Format::value_variants().iter().copied().filter(|format| !format.is_coverage())
}

fn text(rendered: anyhow::Result<Vec<u8>>) -> String {
    String::from_utf8(rendered.unwrap()).unwrap()
}

fn console(detail: Detail) -> String {
    let run = sample::run();
    let console = AspConsole {
        detail,
        logo: false,
        config: Some("/a/config.js".into()),
        compiler_version: "0.28".into(),
        coverage: Vec::new(),
    };
    let files = run.files.iter().map(Event::FileFinished);
    let events = [Event::RunStarted { files: 4 }].into_iter().chain(files).chain([Event::RunFinished(&run)]);
    let text: String = events.map(|event| console.text(event)).collect();
    anstream::adapter::strip_str(&text).to_string()
}

fn without_version(text: &str) -> String {
    text.replace(env!("CARGO_PKG_VERSION"), "[version]")
}

#[test]
fn every_cause_of_failure_shows_in_every_format() {
    let run = sample::run();
    let files = test_formats().map(|format| text(render_run(format, &run)));
    for report in files.chain([Detail::Summary, Detail::Verbose].map(console)) {
        for cause in sample::CAUSES.concat().into_iter().chain(["too little coverage"]) {
            assert!(report.contains(cause), "no `{cause}` in\n{report}");
        }
        assert!(!report.contains(['\u{1}', '\u{1b}']), "{report}");
    }
    for (file, causes) in run.files.iter().zip(sample::CAUSES) {
        for report in ENTRY_FORMATS.map(|format| text(render_entry(format, file))) {
            assert!(causes.iter().all(|cause| report.contains(cause)), "not all of {causes:?} in\n{report}");
            assert!(!report.contains(['\u{1}', '\u{1b}']), "{report}");
        }
    }
}

#[test]
fn reports_of_the_whole_run() {
    for format in test_formats() {
        let name = format!("whole_{format:?}").to_lowercase();
        assert_snapshot!(name, without_version(&text(render_run(format, &sample::run()))));
    }
}

#[test]
fn reports_of_each_entry() {
    let run = sample::run();
    for format in ENTRY_FORMATS {
        let reports: Vec<_> = run.files[..2].iter().map(|file| text(render_entry(format, file))).collect();
        assert_snapshot!(format!("entry_{format:?}").to_lowercase(), reports.join("\n"));
    }
}

#[test]
fn as_pect_console() {
    for detail in [Detail::None, Detail::Summary, Detail::Verbose] {
        assert_snapshot!(format!("console_{detail:?}").to_lowercase(), without_version(&console(detail)));
    }
}

#[test]
fn a_file_without_results_gets_no_report_beside_it() {
    let (root, run) = (tempfile::tempdir().unwrap(), sample::run());
    for mut reporter in open(&[Request::PerEntry(EntryFormat::Ctrf)], root.path()).unwrap() {
        run.files.iter().for_each(|file| reporter.report(Event::FileFinished(file)).unwrap());
    }
    let mut written: Vec<_> =
        root.path().join("spec").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    written.sort();
    assert_eq!(written, ["a.spec.ctrf.json", "b.spec.ctrf.json", "c.spec.ctrf.json"]);
}
