//! `each` declares a test for each row, in the globals and in the libraries that have it.

use crate::project::{COMPILERS, Project};

const ROWS: &str = r#"class Pair { constructor(public left: string, public right: i64) {} }
it.each<i32>([2, 4000 + 99], "halves", (n: i32): void => { expect(n % 2).toBe(0); });
test.each<string>(["a" + "b", "", "c\n"], "%# is %s, 100%%", (text) => { __collect(); expect(text.length < 3).toBe(true); });
it.each<f64[]>([[1.5, 2]], "%d then %d", (row) => { expect(row[0] + row[1]).toBe(3.5); });
describe.each<Pair>([new Pair("x" + "y", 1 << 40)], "$left has $right $", (pair) => {
  __collect();
  it.each<string>([pair.left + "z"], "inner %j", (text) => { __collect(); expect(text).toBe("xy" + "z"); });
});
it.skip.each<bool>([true], "left", (flag) => { unreachable(); });
describe("empty", () => { it.each<i32>([], "nothing", (n) => {}); });
"#;

#[test]
fn rows_are_named_and_outlive_collections() {
    for compiler in COMPILERS {
        let mut project = Project::with_compiler(compiler).file("globals.spec.ts", ROWS);
        for library in ["jest", "vitest"] {
            let imports = format!("import {{ describe, expect, it, test }} from \"{library}\";\n");
            project = project.file(&format!("{library}.spec.ts"), imports + ROWS);
        }
        for spec in ["globals.spec.ts", "jest.spec.ts", "vitest.spec.ts"] {
            let run = project.run(&[spec, "--verbose"]);
            run.exits(1).passed("halves 2").failed("halves 4099", &["toBe"]).skipped("left true");
            run.passed("0 is ab, 100%").passed("1 is \"\", 100%").passed("2 is \"c\\n\", 100%");
            run.passed("1.5 then 2.0").passed("inner \"xyz\"").says("xy has 1099511627776 $");
            run.says("the table of \"nothing\" has no rows");
        }
    }
}
