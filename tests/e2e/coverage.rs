//! Coverage: what is counted, in which files, and how it is reported.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::Command;

use serde_json::Value;

use crate::conformance::WAZERO;
use crate::project::{COMPILERS, Project, Run, repository};

const COUNTED: &str = include_str!("coverage/counts.ts");
const COUNTING_SPEC: &str = include_str!("coverage/counts.spec.ts");

const SIGN: &str = "export function sign(n: i32): i32 {
  if (n < 0) {
    return -1;
  }
  return 1;
}
";
const SIGN_SPEC: &str = r#"import { sign } from "../sign";
test("positive", () => { expect(sign(1) + sign(2)).toBe(2); });
"#;

fn sign_project() -> Project {
    Project::new().file("assembly/sign.ts", SIGN).file("assembly/__tests__/sign.spec.ts", SIGN_SPEC)
}

/// For each line of an lcov record, its count and those of its arms, as the comments in [`COUNTED`] give them.
fn counts(lcov: &str) -> BTreeMap<usize, String> {
    let records = |prefix| lcov.lines().filter_map(move |line| line.strip_prefix(prefix));
    let fields = |record: &str| {
        let number = record.split(',').next().unwrap().parse().unwrap();
        (number, record.rsplit(',').next().unwrap().replace('-', "0"))
    };
    let mut lines: BTreeMap<usize, String> = records("DA:").map(fields).collect();
    for (number, taken) in records("BRDA:").map(fields) {
        let line = lines.get_mut(&number).unwrap();
        *line += &format!("{} {taken}", if line.contains(':') { "" } else { ":" });
    }
    lines
}

fn measured_files(lcov: &str) -> Vec<&str> {
    lcov.lines().filter_map(|line| line.strip_prefix("SF:")).collect()
}

#[track_caller]
fn check_counts(project: Project, arguments: &[&str]) {
    let project = project.file("counts.ts", COUNTED).file("counts.spec.ts", COUNTING_SPEC);
    let run = project.run(&[arguments, &["--timeout", "500", "--report", "lcov=lcov.info"]].concat());
    run.counts(4, 1).failed("spins", &["timed out"]);
    let mut seen = counts(&project.read("lcov.info"));
    let wrong: Vec<_> = (1..)
        .zip(COUNTED.lines())
        .map(|(number, line)| (line, seen.remove(&number)))
        .filter(|(line, seen)| line.trim().split_once(" // ").map(|(_, wanted)| wanted) != seen.as_deref())
        .collect();
    assert!(wrong.is_empty(), "{arguments:?}: {wrong:?}");
}

#[test]
fn every_construct_is_counted_exactly_by_every_compiler() {
    for compiler in COMPILERS {
        check_counts(Project::with_compiler(compiler), &[]);
    }
}

#[test]
fn every_harness_counts_the_same() {
    check_counts(Project::new(), &["--harness", "js"]);
    if let Some(program) = &*WAZERO {
        check_counts(Project::new().env("ASSAY_WAZERO", program.to_str().unwrap()), &["--harness", "wazero"]);
    }
}

#[test]
fn tests_with_fresh_state_count_once_however_many_instances_run_them() {
    let source = "export function top(): void {}
export function suite(): void {}
export function parent(): void {}
export function leaf(): void { for (let i = 0; i < 200_000; i++) store<i32>(memory.data(4), i); }";
    let spec = r#"import { describe, test } from "node:test";
import { leaf, parent, suite, top } from "./a";
top();
describe("suite", () => {
  suite();
  for (let i = 0; i < 200; i++) test("leaf", () => { leaf(); });
  test("parent", (t) => { parent(); t.test("child", () => { leaf(); }); });
  test("traps", () => { leaf(); unreachable(); });
});"#;
    let project = Project::with_spec(spec).file("a.ts", source);
    for arguments in [["--jobs", "1"], ["--jobs", "4"], ["--harness", "js"]] {
        project.run(&[&arguments[..], &["--report", "lcov=lcov.info"]].concat()).counts(202, 1);
        let lcov = project.read("lcov.info");
        assert!(lcov.contains("FNDA:1,top\nFNDA:1,suite\nFNDA:1,parent\nFNDA:202,leaf\n"), "{arguments:?}: {lcov}");
    }
}

#[test]
fn an_optimised_build_counts_the_same() {
    let config = r#"{ "options": { "optimizeLevel": 3, "runtime": "stub" } }"#;
    check_counts(Project::new().file("asconfig.json", config), &[]);
}

#[test]
fn failures_and_snapshots_read_the_same_with_coverage() {
    let source = "export const callbacks: (() => void)[] = [() => {}, true ? () => {} : () => {}];
export function half(n: i32, by: i32 = 0): i32 {
  return n > 0 && n / by > 0 ? 1 : 0;
}";
    let spec = r#"import { callbacks, half } from "./a";
test("names", () => { expect(callbacks[1]).toMatchSnapshot(); });
test("traps", () => { half(1); });"#;
    let project = Project::with_spec(spec).file("a.ts", source);
    let plain = project.run(&[]);
    let project = project.env("CI", "1");
    let covered = project.run(&["--coverage"]);
    covered.passed("names").failed("traps", &["a.ts:3:19"]).says("a.ts ");
    assert_eq!(covered.test("traps")["trace"], plain.test("traps")["trace"]);
}

#[test]
fn specs_add_up_and_only_the_projects_own_code_counts() {
    let negative = r#"import { sign } from "../sign"; import { one } from "./helper"; import { two } from "../../lib/two";
import { three } from "dependency";
test("negative", () => { expect(sign(one() + two() - three() - 1)).toBe(-1); });"#;
    let function = |name: &str, value: i32| format!("export function {name}(): i32 {{ return {value}; }}");
    let project = sign_project()
        .file("assembly/__tests__/negative.spec.ts", negative)
        .file("assembly/__tests__/helper.ts", function("one", 1))
        .file("lib/two.ts", function("two", 2))
        .file("lib/unused.ts", function("unused", 0))
        .file("node_modules/dependency/index.ts", function("three", 3))
        .file("assembly/orphan é.ts", "\u{feff}export function orphan(): i32 {\r\n  return 1;\r\n}\r\n")
        .file("assembly/types.ts", "export type Id = i32;");
    let lcov = |arguments: &[&str]| {
        project.call(&[arguments, &["--coverage", "--coverage-format", "lcov"]].concat()).exits(0).stdout.clone()
    };
    let all = lcov(&[]);
    assert_eq!(measured_files(&all), ["assembly/orphan é.ts", "assembly/sign.ts", "lib/two.ts"]);
    assert!(all.contains("FNDA:0,orphan\n") && all.contains("FNDA:3,sign\n"), "{all}");
    assert_eq!(measured_files(&lcov(&["--coverage-include", "./lib/*"])), ["lib/two.ts", "lib/unused.ts"]);
    assert_eq!(measured_files(&lcov(&["--coverage-exclude", "assembly/{o,s}*"])), ["lib/two.ts"]);
    assert!(!lcov(&["--coverage-point-type", "expression"]).contains("FN:"));

    project.edit("assembly/orphan é.ts", "orphan", "widow");
    assert!(lcov(&[]).contains("FNDA:0,widow\n"));
    project.write("assembly/broken.ts", "\nexport function broken(: i32 {");
    project.call(&["--coverage"]).exits(0).says("warning: assembly/broken.ts:2: coverage leaves out");
}

#[test]
fn a_cached_run_needs_no_node_and_never_takes_the_other_kind_of_build() {
    let project = sign_project().file("assembly/orphan.ts", "export function orphan(): void {}");
    project.call(&[]).exits(0).never("Coverage");
    project.call(&["--report", "lcov=cold.info"]).exits(0).says("(0 from the cache)");
    let project = project.env("PATH", "");
    project.call(&["--report", "lcov=cached.info"]).exits(0).says("(1 from the cache)");
    assert_eq!(project.read("cached.info"), project.read("cold.info"));
    project.call(&[]).exits(0).says("(1 from the cache)");
}

#[test]
fn each_format_has_standard_output_to_itself_and_a_report_of_its_own() {
    let project = sign_project().file("assembly/<a> & \"b\",.ts", "export const f = (): i32 => 1;");
    let print = |format| project.call(&["--coverage", "--coverage-format", format]).exits(0).stdout.clone();
    let formats = [
        ("json", "coverage-json"),
        ("yaml", "coverage-yaml"),
        ("csv", "coverage-csv"),
        ("lcov", "lcov"),
        ("cobertura", "cobertura"),
    ];
    let timestamp = regress::Regex::new(r#"timestamp="\d+"|version="assay [^"]+""#).unwrap();
    for (format, report) in formats {
        project.call(&["--report", &format!("{report}=out/report")]).exits(0).says("Coverage Report:");
        let printed = timestamp.replace_all(&print(format), "…");
        assert_eq!(timestamp.replace_all(&project.read("out/report"), "…"), printed);
        if format != "yaml" {
            insta::assert_snapshot!(format, printed);
        }
    }
    let json: Value = serde_json::from_str(&print("json")).unwrap();
    assert_eq!(serde_norway::from_str::<Value>(&print("yaml")).unwrap(), json);
    for format in ["table", "text"] {
        let printed = print(format);
        insta::assert_snapshot!(format, printed[printed.find("Coverage").unwrap()..]);
    }
    project.call(&["--coverage", "--coverage-format", "xml"]).exits(1).says("cobertura").never("passed");
}

#[test]
fn as_harness_prints_its_list_of_missed_points() {
    let spec = r#"import { test } from "node:test"; import { sign } from "./sign"; test("one", () => { sign(1); });"#;
    let project = Project::new().file("sign.ts", SIGN).file("sign.test.ts", spec);
    let run = project.call(&["as-harness", "run", "--coverage", "sign.test.ts"]);
    run.exits(0).says("PASS 1 passed").says("Coverage:\nsign.ts 66.66% (4/6)\n").says("  uncovered 3:5 expression\n");
    let run = project.call(&["as-harness", "run", "--coverage", "--coverage-format", "json", "sign.test.ts"]);
    let json: Value = serde_json::from_str(&run.exits(0).says("PASS 1 passed").stdout).unwrap();
    assert_eq!(json["sign.ts"]["sign.ts:3:5"]["covered"], false);
}

#[test]
fn a_missed_threshold_fails_the_run_and_says_by_how_much() {
    let project = sign_project();
    project.call(&["--coverage-threshold", "lines=75,functions=100"]).exits(0);
    project
        .call(&["--coverage-threshold", "80"])
        .exits(1)
        .says("coverage of lines is 75% (3/4), 5.00 below the threshold of 80%: cover 1 more")
        .says("coverage of branches is 50% (1/2)")
        .never("coverage of functions");
    project.call(&["--coverage-threshold", "1", "--coverage-include", "typo/**"]).exits(1).says("no source file");
    let functions_only = |least| project.call(&["--coverage-point-type", "function", "--coverage-threshold", least]);
    functions_only("functions=100").exits(0);
    functions_only("branches=90").exits(1).says("threshold for branches, which --coverage-point-type leaves out");

    project.write("assay.config.js", "export default { coverageThreshold: { branches: 51 } };");
    project.call(&[]).exits(0);
    project.call(&["--coverage"]).exits(1).says("threshold of 51%");
    project.call(&["--coverage-threshold", "branches=50"]).exits(0);
    project.write("assay.config.js", "export default { coverageThreshold: { line: 5 } };");
    project.call(&[]).exits(1).says("assay.config.js").says("no measure `line`");
}

#[test]
fn as_pects_key_and_target_work_beside_a_transform_whose_code_has_no_points() {
    let asconfig = r#"{ "targets": {
  "noCoverage": { "transform": ["@as-pect/transform"] },
  "coverage": {
    "lib": ["./node_modules/@as-covers/assembly/index.ts"],
    "transform": ["@as-covers/transform", "./generate.mjs", "@as-pect/transform"]
  }
} }"#;
    let transform = r#"export default class {
  afterParse(parser) {
    const source = parser.sources.find((it) => it.normalizedPath == "assembly/sign.ts");
    const other = new parser.constructor();
    other.parseFile("export function generated(): i32 { return 7; }", "assembly/sign.ts", false);
    source.statements.push(...other.sources[0].statements);
  }
}"#;
    let spec =
        r#"import { generated, sign } from "../sign"; test("both", () => { expect(sign(generated())).toBe(1); });"#;
    let project = sign_project()
        .file("as-pect.config.js", r#"export default { coverage: ["assembly/**/*.ts"] };"#)
        .file("as-pect.asconfig.json", asconfig)
        .file("generate.mjs", transform)
        .file("assembly/__tests__/sign.spec.ts", spec);
    project
        .call(&["asp", "--report", "lcov=lcov.info"])
        .exits(0)
        .says("Using coverage: assembly/**/*.ts")
        .says("Coverage Report:");
    let lcov = project.read("lcov.info");
    assert_eq!(measured_files(&lcov), ["assembly/sign.ts"]);
    assert!(lcov.contains("FNDA:1,sign\nFNF:1\n"), "{lcov}");
}

#[test]
fn the_html_report_works_in_a_browser() {
    let Ok(browser) = which::which("chromium") else {
        // Written past the test harness, which would hide it.
        return writeln!(std::io::stderr(), "skipped the browser test: chromium is not on PATH").unwrap();
    };
    let hostile = "export const tag = (): string => \"😀</code><script>document.title = 'run'</script>\";\r\n";
    let project = sign_project().file("assembly/<b> #1 é.ts", hostile).file("assembly/zero.ts", "export let zero = 0;");
    project.edit("assembly/__tests__/sign.spec.ts", "import", "import \"../zero\"; import");
    project.call(&["--report", "html=report"]).exits(0);
    let script = repository().join("tests/e2e/coverage/browser.mjs");
    Run::of(Command::new("node").arg(script).arg(browser).arg(project.root.join("report/index.html"))).exits(0);
}
