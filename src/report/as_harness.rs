//! as-harness's console report: one summary line, and then what went wrong. A failure goes wholly to standard error.

use indexmap::IndexSet;

use super::progress::Progress;
use super::{Reporter, explain};
use crate::results::{
    Cause, Event, Exit, Failure, FileError, FileResult, IssueCode, Kind, Node, Output, Phase, RunResult, Skip, Status,
    Stream,
};
use crate::value::{Profile, text};

pub struct AsHarnessConsole {
    /// Without them only the summary line is printed, for when another reporter shows the rest.
    details: bool,
    progress: Progress,
}

impl AsHarnessConsole {
    pub fn new(details: bool) -> Self {
        Self { details, progress: Progress::default() }
    }
}

impl Reporter for AsHarnessConsole {
    fn report(&mut self, event: Event<'_>) -> anyhow::Result<()> {
        if self.details {
            self.progress.follow(event)?;
        }
        match event {
            Event::FileFinished(file) if self.details => self.progress.suspend(|| print_logs(file)),
            Event::RunFinished(run) => {
                let passed = run.exit() == Exit::Passed;
                let mut page = Page::default();
                match run.files.is_empty() && !passed {
                    true => page.line("No entry files found."),
                    false => page.line(&summary(run, passed)),
                }
                if self.details {
                    page.details(run);
                    let warnings: IndexSet<_> = run.files.iter().flat_map(|file| &file.warnings).collect();
                    warnings.into_iter().for_each(|warning| super::warn(warning));
                }
                if passed { super::print(&page.0) } else { super::print_error(&page.0) }
            }
            _ => {}
        }
        Ok(())
    }
}

/// What tests that did not fail wrote to the console. Their traces and diagnostics are not shown.
fn print_logs(file: &FileResult) {
    for node in file.root.nodes().filter(|node| node.status != Status::Failed) {
        for output in &node.output {
            let line = || format!("{}\n", text::harmless(&explain::output(output, &Profile::SUMMARY)));
            match output {
                Output::Text { stream: Stream::Stdout, .. } | Output::Value { .. } => super::print(&line()),
                Output::Text { stream: Stream::Stderr, .. } => super::print_error(&line()),
                Output::Text { stream: Stream::Diagnostic, .. } | Output::Trace { .. } => {}
            }
        }
    }
}

fn summary(run: &RunResult, passed: bool) -> String {
    let tally = run.tally();
    let hidden = run.nodes().filter(|node| node.kind == Kind::Test && node.is_hidden()).count();
    let blocked = if tally.blocked > 0 { format!("{} blocked, ", tally.blocked) } else { String::new() };
    let (verdict, discovered) = (if passed { "PASS" } else { "FAIL" }, tally.total() - hidden);
    let harness = &run.harness;
    format!(
        "{verdict} {} passed, {} failed, {blocked}{discovered} discovered with {harness}.",
        tally.passed, tally.failed
    )
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn line(&mut self, line: &str) {
        self.0.extend([&text::harmless(line).replace('\n', "\\n"), "\n"]);
    }

    fn indented(&mut self, depth: usize, text: &str) {
        for line in text.lines() {
            self.line(format!("{}{line}", "  ".repeat(depth)).trim_end());
        }
    }

    fn details(&mut self, run: &RunResult) {
        for file in &run.files {
            match &file.error {
                Some(FileError::Compile(diagnostics)) => {
                    self.indented(0, diagnostics);
                    self.line(&format!("Compilation failed: {} did not compile", file.path));
                }
                Some(FileError::Infrastructure(reason)) => {
                    self.indented(0, &format!("Host execution failed: {}: {reason}", file.path));
                }
                Some(FileError::Input(reason)) => self.indented(0, &format!("- {}\n  fail: {reason}", file.path)),
                None => {}
            }
        }
        if run.files.iter().filter_map(|file| file.planning.as_ref()).any(|planning| !planning.discovery_ok) {
            self.line(&format!("Discovery failed while traversing the test tree with {}.", run.harness));
        }
        self.each_node(run, |status| *status == Status::Failed, Self::failed);
        self.each_node(run, |status| matches!(status, Status::Blocked(_)), Self::blocked);
        run.files.iter().for_each(|file| self.issues(file));

        let unfocused = |node: &Node| node.status == Status::Skipped(Skip::Unfocused) && node.children.is_empty();
        if let left_out @ 1.. = run.nodes().filter(|node| unfocused(node)).count() {
            self.line(&format!("`only` left out {left_out} of the tests and suites."));
        }
        run.problems.iter().for_each(|problem| self.indented(0, &format!("error: {problem}")));
    }

    fn each_node(&mut self, run: &RunResult, is_wanted: fn(&Status) -> bool, describe: fn(&mut Self, &Node)) {
        for file in &run.files {
            file.root.walk(&mut |ancestors, node| {
                if is_wanted(&node.status) {
                    let name = explain::full_name(ancestors, node);
                    self.line(&format!("- {}{}{name}", file.path, if name.is_empty() { "" } else { " > " }));
                    describe(self, node);
                }
            });
        }
    }

    fn failed(&mut self, node: &Node) {
        for output in &node.output {
            let label = match output {
                Output::Trace { .. } => continue,
                Output::Text { stream: Stream::Diagnostic, .. } => "diagnostic",
                Output::Text { .. } | Output::Value { .. } => "log",
            };
            self.indented(1, &format!("{label}: {}", explain::output(output, &Profile::SUMMARY)));
        }
        node.debug_events().iter().for_each(|event| self.indented(1, &event.to_string()));
        for failure in &node.failures {
            let (message, explanation) = (fail_message(failure), explain::explanation(failure));
            self.indented(1, &format!("fail: {message}"));
            // The explanation begins with the message too.
            let rest = explanation.lines().skip(message.lines().count());
            self.indented(2, rest.collect::<Vec<_>>().join("\n").trim_start_matches('\n'));
        }
    }

    fn blocked(&mut self, node: &Node) {
        if let Status::Blocked(reason) = &node.status {
            self.line(&format!("  blocked: {reason}"));
        }
    }

    /// Ignored hints are among the warnings.
    fn issues(&mut self, file: &FileResult) {
        let issues = file.planning.iter().flat_map(|planning| &planning.plan_issues);
        for issue in issues.filter(|it| !matches!(it.code, IssueCode::BlockedDependency | IssueCode::IgnoredHint)) {
            let (target, dependency) = (&issue.target_identity_key, &issue.dependency_identity_key);
            let arrow = if dependency.is_empty() { "" } else { " <- " };
            self.line(&format!("  issue: {} ({target}{arrow}{dependency}) in {}", issue.issue_label, file.path));
        }
    }
}

/// What as-harness calls a failure's message: the author's own words, if there are any.
pub fn fail_message(failure: &Failure) -> String {
    match (failure.authors_words(), &failure.cause) {
        (Some(message), _) if failure.phase == Phase::Body => message.to_owned(),
        (_, Cause::UnexpectedPass) => "expected failure passed unexpectedly".to_owned(),
        _ => explain::headline(failure),
    }
}
