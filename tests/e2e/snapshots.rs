//! Storing, comparing and updating snapshots.

use crate::project::Project;

const SNAP: &str = "__snapshots__/a.spec.snap";

const TWO: &str = r#"
describe("two", () => {
  todo("inner");
  it("first", () => { expect("alpha").toMatchSnapshot(); });
  describe("inner", () => { it("second", () => { expect("beta").toMatchSnapshot("named"); }); });
});
describe("hooks alone", () => { beforeAll(() => { expect(1).toMatchSnapshot(); }); });
"#;

const TWO_STORED: &str = r#"exports[`two[0]!~first[0]!~[0]`] = `"alpha"`;

exports[`two[0]!~inner[0]!~second[0]!~named[0]`] = `"beta"`;

exports[`hooks alone[0]!~[0]`] = `1`;
"#;

#[test]
fn a_first_run_stores_what_later_runs_match_under_any_filter() {
    let project = Project::with_spec(TWO);
    project.run(&[]).exits(0).says("3 added");
    for arguments in [&[][..], &["-t", "first"], &["-t", "second", "-u"], &["-g", "inner", "-u"], &["-u"]] {
        project.run(arguments).exits(0).says("matched");
        assert_eq!(project.read(SNAP), TWO_STORED, "after {arguments:?}");
    }
}

#[test]
fn a_changed_snapshot_fails_its_test_until_it_is_updated() {
    let stored = TWO_STORED.replace("alpha", "omega");
    let project = Project::with_spec(TWO).file(SNAP, &stored);
    project.run(&[]).exits(1).failed("first", &["a.spec.ts:4:", "omega", "alpha"]).passed("second");
    assert_eq!(project.read(SNAP), stored);
    project.run(&["-u"]).exits(0).says("1 updated");
    assert_eq!(project.read(SNAP), TWO_STORED);
}

#[test]
fn in_ci_only_an_update_writes() {
    let project = Project::with_spec(TWO).env("CI", "true");
    project.run(&[]).exits(1).failed("first", &["is not stored"]);
    assert!(!project.has(SNAP));
    project.run(&["-u"]).exits(0);
    assert_eq!(project.read(SNAP), TWO_STORED);
}

#[test]
fn a_file_that_nothing_uses_fails_until_an_update_deletes_it() {
    let project = Project::with_spec(r#"it("plain", () => {});"#).file(SNAP, TWO_STORED);
    project.run(&[]).exits(1).says("no test records it").passed("plain");
    project.run(&["-u"]).exits(0).says("3 removed");
    assert!(!project.has(SNAP));
}

#[test]
fn a_failing_test_neither_stores_nor_loses_anything() {
    let spec = r#"it("a", () => { expect(1).toMatchSnapshot("new"); unreachable(); });"#;
    let stored = "exports[`a[0]!~old[0]`] = `2`;\n";
    let project = Project::with_spec(spec).file(SNAP, stored);
    for arguments in [&[][..], &["-u"]] {
        project.run(arguments).exits(1);
        assert_eq!(project.read(SNAP), stored);
    }
}

#[test]
fn a_damaged_file_is_named_with_its_line_and_left_alone() {
    let damaged = format!("{TWO_STORED}<<<<<<< HEAD\n");
    let project = Project::with_spec(TWO).file(SNAP, &damaged);
    project.run(&["-u"]).exits(1).says("a.spec.snap:6:");
    assert_eq!(project.read(SNAP), damaged);
}

#[test]
fn awkward_values_match_what_was_just_stored() {
    let project = Project::with_spec(
        r#"it("a `b` c", () => {
          expect("x" + String.fromCharCode(0xd800)).toMatchSnapshot("lone");
          expect("`1` `2` \\` ${3}").toMatchSnapshot("ticks");
          expect(new Set<i32>().add(1).add(2)).toMatchSnapshot("set");
          expect("p\r\nq").toMatchSnapshot("lines");
          expect(-0.0).toMatchSnapshot("zero");
        });"#,
    );
    project.run(&[]).exits(0).says("5 added");
    project.run(&[]).exits(0).says("5 matched");
    for text in [r#"`"x"\ud800""`"#, r#"`"\`1\` \`2\` \\` ${3}"`"#, "`Set<i32> [ 1, 2 ]`", "`\"p\nq\"`", "`0.0`"] {
        assert!(project.read(SNAP).contains(text), "{text} is not in {}", project.read(SNAP));
    }
}

#[test]
fn a_file_of_as_pect_8_matches_and_grows_in_its_own_scheme() {
    let spec = r#"
      function named(): void {}
      describe("group", () => {
        beforeEach(() => { expect(1).toMatchSnapshot("before"); });
        afterAll(() => { expect(2).toMatchSnapshot("after"); });
        it("one", () => { expect(NaN).toMatchSnapshot(); expect(named).toMatchSnapshot(); });
        it("two", () => { expect(3).toMatchSnapshot("new"); });
      });"#;
    let stored = "exports[`group!~before[0]`] = `1`;

exports[`one!~[0]`] = `NaN.0`;

exports[`one!~[1]`] = `[Function 99: a.spec/named]`;

exports[`one!~before[0]`] = `1`;

exports[`two!~after[0]`] = `2`;
";
    let project = Project::with_spec(spec).file(SNAP, stored);
    project.run(&["-t", "two"]).exits(0);
    project.run(&[]).exits(0);
    assert_eq!(project.read(SNAP), format!("{stored}\nexports[`two!~new[0]`] = `3`;\n"));
}
