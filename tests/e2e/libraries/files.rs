//! `snapshot` and `fixture` of `uvu/assert`.

use crate::project::Project;

const SNAPSHOTS: &str = r#"
import { test, describe, beforeEach } from "jest";
import { snapshot } from "uvu/assert";
import { record } from "../lib/helper";
class Base { private x: i32 = 1; get y(): f64 { return 2; } }
class Derived extends Base { me: Base | null; constructor() { super(); this.me = this; } }
class Listed {
  hidden: i32 = 1;
  __asHarnessAddReflectedValueKeyValuePairs(): void {
    __asHarnessAddReflectedValueKeyValuePair("field:shown", [new Base()]);
    __asHarnessAddReflectedValueKeyValuePair<string>("plain", "a\"b");
  }
}
test("values", () => { snapshot<Base>(new Derived()); snapshot(new Listed()); snapshot(new DataView(new ArrayBuffer(1)), "view"); });
describe("hooked", () => { beforeEach(() => { snapshot(true); }); test("elsewhere", () => { record(40 + 2); }); });
"#;

const STORED: &str = r#"exports[`values~(0)`] = `{field:x: 1, getter:y: 2.0, field:me: [Circular]}`;

exports[`values~(1)`] = `{field:shown: [{field:x: 1, getter:y: 2.0}], plain: "a\\"b"}`;

exports[`view~(0)`] = `ArrayBufferView [0x00]`;

exports[`beforeEach hook~(0)`] = `true`;
"#;

#[test]
fn snapshots_are_stored_with_the_file_that_holds_the_call() {
    let helper =
        r#"import { snapshot } from "uvu/assert"; export function record(value: i32): void { snapshot(value); }"#;
    let project = Project::new().file("dir/a.test.ts", SNAPSHOTS).file("lib/helper.ts", helper);
    project.run(&[]).exits(1).failed("values", &["snapshot missing file: dir/a.test.snap :: values~(0)"]);
    project.run(&["--update-snapshots"]).exits(0);
    assert_eq!(project.read("__snapshots__/dir/a.test.snap"), STORED);
    assert_eq!(project.read("__snapshots__/lib/helper.snap"), "exports[`elsewhere~(0)`] = `42`;\n");
    project.run(&[]).exits(0).counts(2, 0);
    project.edit("__snapshots__/lib/helper.snap", "42", "43");
    project.run(&[]).passed("values").failed("elsewhere", &["snapshot mismatch: lib/helper.snap", "lib/helper.ts:1:"]);
}

#[test]
fn specs_that_share_a_helper_must_agree_on_its_snapshots() {
    let helper = r#"import { snapshot } from "uvu/assert"; export function record(n: i32): void { snapshot(n, "n"); }"#;
    let spec = r#"import { test } from "uvu"; import { record } from "./helper"; test("t", () => { record(1); });"#;
    let project = Project::new().file("helper.ts", helper).file("a.test.ts", spec).file("b.test.ts", spec);
    project.run(&["-u"]).exits(0);
    for other in ["record(2);", "record(1); record(1);"] {
        project.write("b.test.ts", spec.replace("record(1);", other));
        project.run(&["-u"]).exits(1).says("a.test.ts and b.test.ts record different snapshots as `n`");
    }
}

#[test]
fn a_wrong_snapshot_blocks_what_depends_on_its_test() {
    let spec = r#"import { test } from "as-harness"; import { snapshot } from "uvu/assert";
        const first = test("first", () => { snapshot(1); });
        test("second", () => {}).dependsOn(first);"#;
    let project = Project::new().file("a.test.ts", spec);
    project.run(&["-u"]).exits(0);
    project.run(&[]).exits(0).counts(2, 0);
    project.edit("a.test.ts", "snapshot(1)", "snapshot(2)");
    project.run(&[]).failed("first", &["snapshot mismatch"]).says("blocked by prerequisite");
}

#[test]
fn fixtures_mirror_the_calling_file_and_stay_inside() {
    let spec = r#"
        import { test } from "uvu";
        import { fixture, is, throws } from "uvu/assert";
        import { load } from "../lib/helper";
        test("reads", () => { is(fixture("absent/../text é.txt"), "é😀\r\n"); is(load(), "helper"); });
        test("catches", () => { throws(() => { fixture("absent"); }); });
        test("missing", () => { fixture("absent"); });
        test("climbs", () => { fixture("../lib/own.txt"); });
        test("absolute", () => { fixture("/own.txt"); });
        test("folder", () => { fixture("sub"); });
        test("binary", () => { fixture("sub/binary"); });
        test("linked", () => { fixture("link"); });"#;
    let helper =
        r#"import { fixture } from "uvu/assert"; export function load(): string { return fixture("own.txt"); }"#;
    let project = Project::new()
        .file("dir/a.test.ts", spec)
        .file("lib/helper.ts", helper)
        .file("__fixtures__/dir/text é.txt", "\u{feff}é😀\r\n")
        .file("__fixtures__/dir/sub/binary", [0xff])
        .file("__fixtures__/lib/own.txt", "helper")
        .file("../beside.txt", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../../beside.txt", project.root.join("__fixtures__/dir/link")).unwrap();
    let run = project.run(&[]);
    let outside = ["artifact paths must stay within the project root"];
    run.passed("reads").passed("catches").failed("missing", &["__fixtures__/dir/absent", "dir/a.test.ts:7:"]);
    run.failed("climbs", &outside).failed("absolute", &outside);
    run.failed("folder", &["not a file"]).failed("binary", &["UTF-8"]);
    #[cfg(unix)]
    run.failed("linked", &outside);
}
