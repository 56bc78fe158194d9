use std::fs;

use tempfile::TempDir;

use super::*;
use crate::report::explain::headline;
use crate::results::{HookKind, Kind, Node, Origin, Phase, RecordedSnapshot, Skip, Status};
use crate::value::sample::{self, Sample, function, int, string};

const FILTERED: Status = Status::Skipped(Skip::Filtered);

struct Project {
    folder: TempDir,
    family: Family,
    spec: &'static str,
    snap: &'static str,
}

impl Project {
    fn aspect(stored: &[(&str, &str)]) -> Self {
        Self::new(Family::AsPect, "t/a.spec.ts", "t/__snapshots__/a.spec.snap", stored)
    }

    fn harness(stored: &[(&str, &str)]) -> Self {
        Self::new(Family::AsHarness, "t/a.test.ts", "__snapshots__/t/a.test.snap", stored)
    }

    fn new(family: Family, spec: &'static str, snap: &'static str, stored: &[(&str, &str)]) -> Self {
        let project = Self { folder: TempDir::new().unwrap(), family, spec, snap };
        if !stored.is_empty() {
            project.write(&text_of(stored));
        }
        project
    }

    fn write(&self, text: &str) {
        crate::files::write_whole(&self.folder.path().join(self.snap), text.as_bytes()).unwrap();
    }

    fn text(&self) -> Option<String> {
        fs::read_to_string(self.folder.path().join(self.snap)).ok()
    }

    #[track_caller]
    fn holds(&self, entries: &[(&str, &str)]) {
        assert_eq!(self.text().unwrap(), text_of(entries));
    }

    /// What went wrong, in the order of the tree.
    fn run(&self, mode: Mode, nodes: impl IntoIterator<Item = Node>) -> Vec<String> {
        let mut file = FileResult { root: group("", nodes), ..FileResult::new(self.spec, Origin::Compiled) };
        tree::for_each_mut(&mut file.root, |_, node| {
            node.snapshots.iter_mut().for_each(|one| one.family = self.family)
        });
        settle(self.folder.path(), &mut file, mode);
        let mut troubles: Vec<_> = file.error.iter().map(ToString::to_string).chain(file.warnings).collect();
        file.root.walk(&mut |_, node| {
            troubles.extend(node.failures.iter().map(|failure| format!("{}: {}", node.name, headline(failure))));
        });
        troubles
    }

    #[track_caller]
    fn passes(&self, mode: Mode, nodes: impl IntoIterator<Item = Node>) {
        assert_eq!(self.run(mode, nodes), [""; 0]);
    }
}

fn text_of(entries: &[(&str, &str)]) -> String {
    entries.iter().map(|(key, text)| format!("exports[`{key}`] = `{text}`;\n")).collect::<Vec<_>>().join("\n")
}

fn group(name: &str, children: impl IntoIterator<Item = Node>) -> Node {
    Node { children: children.into_iter().collect(), ..Node::new(Kind::Group, name, Status::Passed) }
}

fn test(name: &str, values: impl IntoIterator<Item = Sample>) -> Node {
    let snapshot = |sample: Sample| RecordedSnapshot {
        family: Family::AsPect,
        name: None,
        value: sample.value(),
        phase: Phase::Body,
        stack: <_>::default(),
        order: 0,
        nodes_begun: None,
    };
    Node { snapshots: values.into_iter().map(snapshot).collect(), ..Node::new(Kind::Test, name, Status::Passed) }
}

fn idle(name: &str, status: Status) -> Node {
    Node::new(Kind::Test, name, status)
}

#[test]
fn keys_count_siblings_of_one_name_but_not_todos() {
    let project = Project::aspect(&[]);
    let tests = [idle("a", Status::Todo), test("a", [int(1), int(2)]), idle("a", FILTERED), test("a", [int(3)])];
    project.passes(Mode::AddNew, [group("g", tests)]);
    project.holds(&[("g[0]!~a[0]!~[0]", "1"), ("g[0]!~a[0]!~[1]", "2"), ("g[0]!~a[2]!~[0]", "3")]);
}

#[test]
fn nothing_is_stored_from_a_test_that_fails_even_by_another_snapshot() {
    let stored = [("a[0]!~[0]", "1")];
    let project = Project::aspect(&stored);
    assert_eq!(project.run(Mode::AddNew, [test("a", [int(2), int(3)])]), ["a: snapshot `a[0]!~[0]` changed"]);
    project.passes(Mode::Update, [Node { status: Status::Failed, ..test("a", [int(2), int(3)]) }]);
    project.holds(&stored);
}

#[test]
fn entries_at_or_below_an_unfinished_node_are_kept() {
    let stored = [("g[0]!~a[0]!~inner[0]!~[0]", "1")];
    let project = Project::aspect(&stored);
    let blocked = Status::Blocked(String::new());
    for status in [FILTERED, Status::Skipped(Skip::Asked), Status::Todo, Status::Failed, Status::NotRun, blocked] {
        for mode in [Mode::AddNew, Mode::Update] {
            project.passes(mode, [group("g", [idle("a", status.clone())])]);
            project.holds(&stored);
        }
    }
}

#[test]
fn an_obsolete_entry_fails_the_file_until_an_update_drops_it() {
    let project = Project::aspect(&[("gone[0]!~[0]", "1")]);
    let tests = || [idle("other", FILTERED)];
    assert_eq!(project.run(Mode::AddNew, tests()), [": snapshot `gone[0]!~[0]` is stored, but no test records it"]);
    project.passes(Mode::Update, tests());
    assert_eq!(project.text(), None);
}

#[test]
fn an_update_keeps_the_line_ends_and_gives_the_order_of_recording() {
    let project = Project::aspect(&[]);
    project.write("\u{feff}exports[`b[0]!~[0]`] = `\"x\r\ny\"`;\r\n");
    project.passes(Mode::Update, [test("a", [int(1)]), test("b", [string("x\ny")])]);
    assert_eq!(
        project.text().unwrap(),
        text_of(&[("a[0]!~[0]", "1"), ("b[0]!~[0]", "\"x\ny\"")]).replace('\n', "\r\n")
    );
}

#[test]
fn only_the_table_index_of_a_real_function_is_ignored() {
    let stored = [("f[0]!~[0]", "[Function 12: a~anonymous|0]"), ("s[0]!~[0]", "\"[Function 1: f]\"")];
    let project = Project::aspect(&stored);
    let tests = |name, text| [test("f", [function(3, name)]), test("s", [string(text)])];
    project.passes(Mode::Update, tests("a~anonymous|0", "[Function 1: f]"));
    project.holds(&stored);
    assert_eq!(project.run(Mode::Check, tests("a~anonymous|1", "[Function 2: f]")).len(), 2);
}

#[test]
fn a_file_of_8_keeps_its_keys_and_floats() {
    let project = Project::aspect(&[("a!~[0]", "NaN.0"), ("b!~[0][0]", "2")]);
    let tests = [test("a", [sample::float(f64::NAN)]), test("b", [int(2)]), group("g", [test("a", [int(3)])])];
    project.passes(Mode::AddNew, tests);
    project.holds(&[("a!~[0]", "NaN.0"), ("b!~[0][0]", "2"), ("a!~[1]", "3")]);
    Project::aspect(&[("item[0]!~[0]", "1")]).passes(Mode::Check, [test("item[0]", [int(1)])]);
}

#[test]
fn a_filter_cannot_make_one_test_of_8_overwrite_its_namesake() {
    let stored = [("a!~[0]", "1"), ("a!~[1]", "2")];
    let project = Project::aspect(&stored);
    for left_out in ["a", "a group that holds one"] {
        project.passes(Mode::Update, [idle(left_out, FILTERED), test("a", [int(2)])]);
        assert_eq!(project.run(Mode::Update, [idle(left_out, FILTERED), test("a", [int(3)])]).len(), 1);
        project.holds(&stored);
    }
}

#[test]
fn a_filter_does_not_shift_the_snapshots_of_a_hook() {
    let stored = [("g[0]!~[0]", "1"), ("g[0]!~[1]", "2")];
    let project = Project::aspect(&stored);
    let mut owner = Node { children: vec![idle("a", FILTERED), test("b", [])], ..test("g", [int(2)]) };
    owner.snapshots[0].phase = Phase::Hook(HookKind::AfterEach);
    project.passes(Mode::Update, [owner]);
    project.holds(&stored);
}

#[test]
fn a_value_past_the_limit_fails_its_test() {
    let mut deep = test("a", [int(0)]);
    deep.snapshots[0].value = sample::chain(5000, 1, 0);
    let troubles = Project::aspect(&[]).run(Mode::Update, [deep]);
    assert_eq!(troubles, ["a: snapshot `a[0]!~[0]` cannot be taken: the value nests more than 1024 levels deep"]);
}

#[test]
fn a_damaged_file_is_reported_though_no_test_uses_it() {
    for project in [Project::aspect(&[]), Project::harness(&[])] {
        project.write("\n<<<<<<< HEAD\n");
        assert!(project.run(Mode::Update, [])[0].starts_with(&format!("{}:2: ", project.snap)));
        assert_eq!(project.text().unwrap(), "\n<<<<<<< HEAD\n");
    }
}

#[test]
fn as_harness_compares_without_writing() {
    let troubles = Project::harness(&[]).run(Mode::AddNew, [test("a", [int(1)])]);
    assert_eq!(troubles, ["a: snapshot missing file: t/a.test.snap :: a~(0)"]);
    let project = Project::harness(&[("a~(0)", "1"), ("a~(1)", "2"), ("unused~(0)", "3")]);
    let tests = || [test("a", [int(5)]), test("b", [string("${`\\")])];
    let expected = [
        "a: snapshot mismatch: t/a.test.snap :: a~(0)",
        "a: stale snapshot entry: t/a.test.snap :: a~(1)",
        "b: snapshot missing entry: t/a.test.snap :: b~(0)",
    ];
    assert_eq!(project.run(Mode::AddNew, tests()), expected);
    project.passes(Mode::Update, tests());
    project.holds(&[("a~(0)", "5"), ("unused~(0)", "3"), ("b~(0)", r#""\${\`\\\\""#)]);
    project.passes(Mode::Check, tests());
}

#[test]
fn two_as_harness_tests_share_a_key_only_if_they_agree() {
    let project = Project::harness(&[]);
    project.passes(Mode::Update, [test("a", [int(1)]), test("a", [int(1)])]);
    assert!(project.run(Mode::Update, [test("a", [int(1)]), test("a", [int(2)])])[0].contains("clashes"));
    project.holds(&[("a~(0)", "1")]);
}

#[test]
fn in_the_root_one_family_leaves_the_file_of_the_other_alone() {
    let project = Project::new(Family::AsHarness, "a.test.ts", "__snapshots__/a.test.snap", &[]);
    for mode in [Mode::Update, Mode::Update, Mode::AddNew] {
        project.passes(mode, [test("a", [int(1)])]);
    }
    let project = Project { family: Family::AsPect, ..project };
    assert!(project.run(Mode::Update, [test("a", [int(1)])])[0].contains("cannot hold"));
    project.holds(&[("a~(0)", "1")]);
}
