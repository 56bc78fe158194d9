//! `--isolate` and `--shuffle` change what tests see of each other, and nothing that is reported or stored.

use crate::project::Project;

#[test]
fn an_isolated_test_starts_where_before_all_ended() {
    let project = Project::with_spec(
        r#"let n = 0;
describe("outer", () => {
  beforeAll(() => { n = 10; });
  beforeEach(() => { n += 1; });
  afterEach(() => { expect(n % 2).toBe(0); });
  afterAll(() => { expect(n).toBe(10); });
  it("one", () => { expect(++n).toBe(12); });
  describe("inner", () => { beforeAll(() => { n *= 2; }); it("two", () => { expect(++n).toBe(22); }); });
  it("upsets its hook", () => {});
  it("three", () => { expect(++n).toBe(12); });
});
"#,
    );
    let run = project.file("assay.config.js", "export default { isolate: true };").run(&[]);
    run.counts(3, 1).failed("upsets its hook", &["afterEach"]);
}

#[test]
fn a_shuffle_can_be_repeated_and_is_reported_in_the_order_of_declaration() {
    let project = Project::with_spec(
        r#"let order = "";
it.each<i32>([0, 1, 2, 3, 4, 5, 6, 7], "%d", (n) => { order += n.toString(); });
afterAll(() => { console.log("ran " + order); });
"#,
    );
    let order = |run: &crate::project::Run| run.output.split_once("ran ").unwrap().1[..8].to_owned();
    let first = project.run(&["--shuffle", "--verbose"]);
    assert_eq!(first.tests.iter().map(|test| test["name"].as_str().unwrap()).collect::<String>(), "01234567");
    let seed = first.output.split_once("--seed ").unwrap().1.split(')').next().unwrap();
    assert_eq!(order(&first), order(&project.run(&["--shuffle", "--verbose", "--seed", seed])));
    assert_ne!(order(&project.run(&["--shuffle", "--verbose", "--seed", "1"])), "01234567");
    project.call(&["asp", "--shuffle", "--seed", "7"]).says("--shuffle --seed 7");
}

#[test]
fn snapshot_keys_survive_any_order_on_any_number_of_instances() {
    let project = Project::with_spec(
        r#"let row = 0;
beforeEach(() => { expect("before").toMatchSnapshot(); });
describe("group", () => {
  afterEach(() => { expect(row).toMatchSnapshot(); });
  it.each<i32>([1, 2, 3, 4, 5, 6], "slow %d", (n) => {
    for (const end = Date.now() + 40; Date.now() < end; ) row = n;
    expect(n).toMatchSnapshot();
    it("nested", () => { expect(row).toMatchSnapshot(); });
  });
  it("twin", () => { expect(row = 7).toMatchSnapshot(); });
  it("twin", () => { expect(row = 8).toMatchSnapshot(); });
});
"#,
    );
    project.run(&[]).exits(0);
    let project = project.env("CI", "true");
    for flags in ["--shuffle --seed 5", "--isolate -j 1", "--isolate -j 4", "--isolate --shuffle -j 4"] {
        project.run(&flags.split(' ').collect::<Vec<_>>()).exits(0).counts(14, 0).says("42 matched");
    }
}
