//! A config's `instantiate` hook and its `imports` key, which run on the `js` harness.

use std::process::Command;

use crate::project::{Project, Run};

const HOOK: &str = r#"console.log("the config " + "loads");
let calls = 0;
export default {
  imports: { kv: { get() { throw new Error("a leftover key was used"); } } },
  async instantiate(memory, createImports, instantiate, binary) {
    console.log("the hook " + "speaks");
    calls++;
    const table = new Map();
    let aborts = 0;
    const text = (address) => exports.__getString(address);
    const { exports, ...rest } = await instantiate(binary, createImports(
      { kv: { put() { throw new Error("overridden"); }, calls: () => calls, aborts: () => aborts } },
      {
        env: {
          memory,
          abort() { aborts++; throw new Error("the user's own abort"); },
          trace() { throw new Error("the user's own trace"); },
          "Date.now": () => 1234,
        },
        __aspect: { tryCall: () => 1 },
        kv: {
          put(key, value) { table.set(text(key), text(value)); console.error("stored", text(key)); },
          get(key) {
            if (!table.has(text(key))) throw new Error("no such key: " + text(key));
            return exports.__newString(table.get(text(key)));
          },
          toss() { throw { code: 77 }; },
          shield(callback) { try { exports.__call(callback); return 0; } catch { return 1; } },
          dawdle() { for (const end = Date.now() + 20; Date.now() < end;); },
        },
      },
    ));
    return { exports, ...rest };
  },
};"#;

#[test]
fn a_hook_runs_on_the_loader_with_as_pects_rules() {
    let project = Project::with_spec(
        r#"@external("kv", "put") declare function put(key: string, value: string): void;
@external("kv", "get") declare function get(key: string): string;
@external("kv", "toss") declare function toss(): void;
@external("kv", "calls") declare function calls(): i32;
@external("kv", "aborts") declare function aborts(): i32;
@external("kv", "shield") declare function shield(callback: () => void): bool;
@external("kv", "dawdle") declare function dawdle(): void;
@external("kv", "absent") declare function absent(): void;
test("stores", () => { put("città", "Roma"); expect(get("città")).toBe("Roma"); });
test("misses", () => { get("nowhere"); });
test("tosses", () => { toss(); });
test("catches", () => { expect(() => { get("x"); }).toThrowWith("no such key: x"); });
test("aborts", () => { throw new Error("the guest's " + "words"); });
test("heard the abort", () => { expect(aborts()).toBe(1); });
test("is called once", () => { expect(calls()).toBe(1); });
test("traces", () => { trace("ours"); });
test("reads the clock", () => { expect(Date.now()).toBe(1234); });
test("shields a throw", () => { expect(shield(() => { throw new Error("x"); })).toBe(true); });
test("shields an assertion", () => { shield(() => { expect(500 + 55).toBe(1); }); });
test("dawdles", () => { while (true) dawdle(); });
throws("lacks", () => { absent(); });
test("after", () => { expect(get("città")).toBe("Roma"); });
"#,
    )
    .file("as-pect.config.js", HOOK);
    let run = project.run(&["--verbose", "--timeout", "2000"]);
    run.exits(1).counts(8, 6).says("the hook speaks");
    run.failed("misses", &["no such key: nowhere", "a.spec.ts:10:"]).failed("tosses", &["code: 77", "a.spec.ts:11:"]);
    run.failed("aborts", &["the guest's words"]).failed("shields an assertion", &["555"]);
    run.failed("dawdles", &["timed out"]).failed("lacks", &["\"absent\"", "\"kv\""]);
    assert!(run.test("stores").to_string().contains("stored città"), "{}", run.test("stores"));
    assert_eq!(run.output.matches("the config loads").count(), 1, "{}", run.output);

    project.run(&["--harness", "wasmtime", "--test", "stores"]).failed("stores", &["nothing supplies", "\"put\""]);
}

#[test]
fn the_imports_key_takes_an_object_or_a_function() {
    let project = Project::with_spec(
        r#"@external("text", "measure") declare function measure(text: string): i32;
test("measures", () => { expect(measure("abc")).toBe(9); });
test("has constants", () => { expect(JSMath.sqrt(JSMath.PI)).toBe(Math.sqrt(Math.PI)); });
"#,
    );
    for imports in [
        "{ text: { measure: () => 9 } }",
        "(memory, exports) => ({ env: { memory }, text: {
            measure: (at) => exports.__getString(at).length + new DataView(memory.buffer).getUint32(at - 4, true) } })",
    ] {
        project.write("assay.config.js", format!("export default {{ imports: {imports} }};"));
        project.run(&[]).exits(0).counts(2, 0);
    }
    for (keys, complaint) in [
        ("imports: (memory, { __getString }) => ({})", "read it in an import"),
        ("imports: 7", "`imports` must be an object or a function"),
        ("instantiate() { throw new Error('a bad ' + 'hook'); }", "a bad hook"),
        ("instantiate() {}", "must return the loader's result"),
        ("instantiate: () => new Promise(() => {})", "never finished"),
        ("harness: 7", "harness: invalid type"),
        ("harness: 'wasmtime', imports: { text: { measure: () => 9 } }", "nothing supplies"),
    ] {
        project.write("assay.config.js", format!("export default {{ {keys} }};"));
        project.run(&[]).exits(1).says(complaint);
    }
}

#[test]
fn a_config_finds_the_loader_that_as_pect_used_to_bring() {
    let hook = "import loader from '@assemblyscript/loader';
        export const instantiate = (memory, createImports, _, binary) => loader.instantiate(binary, createImports({}));";
    let config = "import { instantiate } from './hook.mjs'; export default { instantiate };";
    let project = Project::with_spec("test('a', () => {});").file("hook.mjs", hook).file("assay.config.mjs", config);
    project.run(&[]).exits(0).says("on js");
    project.write("first.cjs", "require('@assemblyscript/loader');");
    project.write(
        "hook.mjs",
        format!(
            "import './first.cjs'; {}",
            hook.replace("import loader from", "const loader = await import(").replace("';", "');")
        ),
    );
    project.run(&[]).exits(0).says("on js");
    project.edit("assay.config.mjs", " export default", "\nexport export");
    project.run(&[]).exits(1).says("SyntaxError").says("assay.config.mjs:2");
}

#[test]
fn a_property_shrinks_past_the_words_of_an_import() {
    let config =
        "export default { imports: { host: { check(n) { if (n > 10) throw new Error(`${n} is too big`); } } } };";
    let spec = r#"import { Gen, property } from "assay";
@external("host", "check") declare function check(n: i32): void;
property("small", (g: Gen) => { check(g.int<i32>(0, 100000)); });"#;
    Project::with_spec(spec).file("assay.config.js", config).run(&["--seed", "1"]).failed("small", &["11 is too big"]);
}

#[test]
fn an_import_that_hangs_exits_or_rejects_spares_the_other_files() {
    let spec = |name: &str| {
        format!(r#"@external("os", "{name}") declare function call(): void; test("{name}", () => {{ call(); }});"#)
    };
    let config = r#"export default { imports: { os: {
        hang() { console.log("last " + "words"); for (;;); }, exit() { process.exit(0); }, work() {},
        async stray() { throw new Error("left " + "behind"); } } } };"#;
    let project = Project::new().file("assay.config.js", config);
    for (file, name) in (1..).zip(["hang", "exit", "stray", "work"]) {
        project.write(&format!("{file}.spec.ts"), spec(name));
    }
    let run = project.run(&["--timeout", "300", "--jobs", "1"]);
    run.failed("hang", &["timed out after 300 ms"]).failed("exit", &["the js harness died"]).passed("work");
    run.says("last words").says("FAIL 3.spec.ts").says("left behind").says("PASS 4.spec.ts");
    assert_ne!(run.code, Some(0));
}

#[test]
fn only_a_hook_without_effects_is_plain() {
    let script = r#"import { isPlain } from "./js/config/plain-hook.mjs";
let count = 0, kept;
const hooks = {
  async generated(memory, createImports, instantiate, binary) {
    let instance; // Imports can reference this
    const myImports = { env: { memory } };
    instance = instantiate(binary, createImports(myImports));
    return instance;
  },
  arrow: (m, c, i, b) => i(b, c({})),
  awaits: async function (m, c, i, b) { return await i(b, c()); },
  counts(m, c, i, b) { count++; return i(b, c()); },
  prints(m, c, i, b) { console.log("printed"); return i(b, c()); },
  keepsMemory(m, c, i, b) { kept = m; return i(b, c()); },
  storesOnThis(m, c, i, b) { this.memory = m; return i(b, c()); },
  growsMemory(m, c, i, b) { m.grow(1); return i(b, c()); },
  supplies(m, c, i, b) { return i(b, c({ env: { seed: () => 1 } })); },
  addsLater(m, c, i, b) { const all = c(); all.more = {}; return i(b, all); },
  usesResult(m, c, i, b) { const done = i(b, c()); done.then((result) => result.exports.setUp()); return done; },
  branches(m, c, i, b) { return i(b, c(typeof process === "object" ? { a: { b() {} } } : {})); },
  async imports(m, c, i, b) { await import("node:fs"); return i(b, c()); },
};
for (const [name, hook] of Object.entries(hooks)) if (await isPlain(hook)) console.log(name);
console.log(count, kept);"#;
    let mut node = Command::new("node");
    let run = Run::of(node.args(["--input-type=module", "--eval", script]).current_dir(crate::project::repository()));
    assert_eq!(run.output, "generated\narrow\nawaits\n0 undefined\n");
}
