//! Generated projects: the same tests of the same code, in the words of any test library.

use anyhow::Result;

use super::Bench;
use super::project::{AS_PECT, Project, Toolset};

/// How one library writes a test that two integers are equal.
pub struct Dialect {
    pub name: &'static str,
    imports: &'static str,
    /// With `NAME`, `ACTUAL` and `EXPECTED` to fill in.
    test: &'static str,
    has_describe: bool,
}

impl Dialect {
    /// One with `describe`, `test` and `expect`.
    pub const fn expecting(name: &'static str, imports: &'static str) -> Self {
        Self { name, imports, test: "test(NAME, () => { expect<i32>(ACTUAL).toBe(EXPECTED); });", has_describe: true }
    }

    const fn flat(name: &'static str, imports: &'static str, test: &'static str) -> Self {
        Self { name, imports, test, has_describe: false }
    }
}

pub const GLOBALS: Dialect = Dialect::expecting("globals", "");
pub const JEST: Dialect = Dialect::expecting("jest", r#"import { describe, expect, test } from "jest";"#);

/// One library for each style of declaring and asserting. The others are further names for these.
pub const FAMILIES: [Dialect; 6] = [
    JEST,
    Dialect::flat(
        "node",
        r#"import { test } from "node:test"; import { strictEqual } from "node:assert";"#,
        "test(NAME, () => { strictEqual<i32>(ACTUAL, EXPECTED); });",
    ),
    Dialect::flat("ava", r#"import { test } from "ava";"#, "test(NAME, (t) => { t.is<i32>(ACTUAL, EXPECTED); });"),
    Dialect::flat("tap", r#"import { test } from "tap";"#, "test(NAME, (t) => { t.equal<i32>(ACTUAL, EXPECTED); });"),
    Dialect::flat(
        "qunit",
        r#"import { test } from "qunit";"#,
        "test(NAME, (assert) => { assert.strictEqual<i32>(ACTUAL, EXPECTED); });",
    ),
    Dialect::flat(
        "uvu",
        r#"import { test } from "uvu"; import { is } from "uvu/assert";"#,
        "test(NAME, () => { is<i32>(ACTUAL, EXPECTED); });",
    ),
];

/// Each spec has a source file of its own, so that the code to cover grows with the project.
const SOURCE: &str = "export function sumUpTo(last: i32): i32 {
  const terms = new Array<i32>();
  for (let term = 1; term <= last; term++) terms.push(term);
  return terms.length == 0 ? 0 : terms.reduce<i32>((sum, term) => sum + term, 0);
}
";

pub fn with_one_spec<'a>(bench: &'a Bench, name: &str, source: &str) -> Result<Project<'a>> {
    let project = Project::new(bench, name, &AS_PECT)?;
    project.write("assembly/__tests__/one.spec.ts", source)?;
    Ok(project)
}

pub fn spec_path(index: usize) -> String {
    format!("assembly/__tests__/sum{index}.spec.ts")
}

impl Dialect {
    /// A project of `specs` files with `tests` tests in each.
    pub fn project<'a>(&self, bench: &'a Bench, tools: &Toolset, specs: usize, tests: usize) -> Result<Project<'a>> {
        let project = Project::new(bench, &format!("{}-{}-{specs}x{tests}", tools.name, self.name), tools)?;
        for index in 0..specs {
            project.write(&format!("assembly/sum{index}.ts"), SOURCE)?;
            project.write(&spec_path(index), &self.spec(index, tests))?;
        }
        Ok(project)
    }

    fn spec(&self, index: usize, tests: usize) -> String {
        let test = |number: usize| {
            let last = (index + number) % 10;
            let named = self.test.replace("NAME", &format!("\"sum {number}\""));
            named
                .replace("ACTUAL", &format!("sumUpTo({last})"))
                .replace("EXPECTED", &(last * (last + 1) / 2).to_string())
        };
        let mut body = (0..tests).map(test).collect::<Vec<_>>().join("\n");
        if self.has_describe {
            body = format!("describe(\"sums {index}\", () => {{\n{body}\n}});");
        }
        format!("{}\nimport {{ sumUpTo }} from \"../sum{index}\";\n\n{body}\n", self.imports)
    }
}
