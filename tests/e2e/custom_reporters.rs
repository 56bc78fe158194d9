//! Reporters written in JavaScript for as-pect.

use crate::project::{Project, Run};

const SPEC: &str = r#"
class Link { constructor(public size: u8, public next: Link | null = null) {} }
describe("math", () => {
  todo("later");
  it("logs", () => { const link = new Link(7); link.next = link; log(link); });
  describe("inner", () => { it("fails", () => { expect(1.5).not.toBe(1.5, "my words"); }); });
});
describe("store", () => {
  beforeAll(() => { throw new Error("no database"); });
  it("reads", () => {});
});
"#;

const PASSING: &str = r#"it("passes", () => { log("hello"); });"#;

fn with_reporter(project: &Project, source: &str) -> Run {
    project.write("reporter.js", source);
    project.call(&["asp", "--reporter", "./reporter.js"])
}

#[test]
fn the_older_style_gets_nodes_and_values() {
    let reporter = r#"export default {
      onEnter(ctx, node) { this.stdout.write(`>${node.name} `); },
      onExit(ctx, node) { this.stdout.write(`<${node.name}:${node.pass} `); },
      onFinish(ctx) {
        const [math] = ctx.rootNode.childGroups, [logs] = math.groupTests, [link] = logs.logs;
        console.log(`\n${ctx.fileName} ${ctx.testPassCount}/${ctx.testCount} ${math.groupTodos} ${logs.namespace}`);
        console.log(link.typeName, link.keys.map((key) => key.value).join(), link.values[0].value, link.values[1] === link);
        console.log(link.stringify({ indent: 1, tab: 2, numberFormatter: (text) => `(${text})` }));
        console.log(link.values[0].stringify(), ctx.errors[0].message);
      },
    };"#;
    with_reporter(&Project::with_spec(SPEC), reporter).exits(1).never("Pass: ").says(
        ">math >logs <logs:true >inner >fails <fails:false <inner:false <math:false >store <store:false <:false \n\
         a.spec.ts 1/3 later !~math[0]!~logs[0]\n\
         Link size,next 7 true\n \
         Link {\n   size: (7) as u8,\n   next: [Circular Reference]\n }\n\
         7 as u8 beforeAll hook: abort: no database\n",
    );
}

#[test]
fn events_win_over_older_methods_and_flushing_is_awaited() {
    let reporter = r#"import { writeFile } from "node:fs/promises";
    const lines = [];
    process.on("exit", () => console.log("at the very end"));
    export default {
      onExit(ctx, node) { lines.push(`old ${node.name}`); },
      onReportTestFinish({ group, test }) {
        lines.push([group.name, test.name, test.message, test.actual, test.expected, test.expectedValue?.value].join());
      },
      onReportFinish({ report }) { lines.push(report.results.map((it) => `${it.name ?? it.description}:${it.ran}`).join()); },
      async onFlush() { await new Promise((done) => setTimeout(done, 50)); await writeFile("out.txt", lines.join("\n")); },
    };"#;
    let project = Project::with_spec(SPEC);
    with_reporter(&project, reporter).exits(1).says("at the very end");
    let wanted = "math,logs,,,,\ninner,fails,my words,1.5,Not 1.5,1.5\nold inner\nold math\nold store\nold \n\
                  logs:true,later:undefined,fails:true,reads:false";
    assert_eq!(project.read("out.txt"), wanted);
}

#[test]
fn built_in_reporters_can_be_extended_without_as_pect() {
    let reporter = r#"import * as core from "@as-pect/core";
    class Loud extends core.VerboseReporter {
      onTestFinish(group, test) { super.onTestFinish(group, test); this.stdout.write(`after ${test.name}\n`); }
      onLog(value) { this.stdout.write(`a ${value.typeName} was logged\n`); }
    }
    class Brief extends core.SummaryReporter {
      onFinish(ctx) { this.stdout.write("brief: "); super.onFinish(ctx); }
    }
    class Quiet extends core.EmptyReporter {
      onReportFinish({ report }) { this.stderr.write(`${report.groups.length} groups\n`); }
    }
    export default new core.CombinationReporter([new Loud(), new Brief(), new Quiet()]);"#;
    let run = with_reporter(&Project::with_spec(SPEC), reporter);
    run.exits(1)
        .says("[Describe]: math\n\n [Success]: ✔ logs\na Link was logged\nafter logs\n")
        .says("    [Todo]: later\n");
    run.says("brief: ❌ a.spec.ts Pass: 1 / 3").says("❌ fails - my words").says("3 groups");
}

#[test]
fn the_config_may_name_a_commonjs_package() {
    Project::with_spec(PASSING)
        .file("as-pect.config.js", r#"export default { entries: ["*.spec.ts"], reporter: "plain-reporter" };"#)
        .file("node_modules/plain-reporter/package.json", r#"{ "exports": "./main.js" }"#)
        .file(
            "node_modules/plain-reporter/main.js",
            r#"module.exports = new (require("@as-pect/core").SummaryReporter)();"#,
        )
        .call(&["asp"])
        .exits(0)
        .says("✔ a.spec.ts Pass: 1 / 1")
        .says(r#"[Log]: "hello""#);
}

#[test]
fn a_broken_reporter_fails_a_passing_run_and_says_why() {
    let project = Project::with_spec(PASSING);
    let cases = [
        ("export default { onFinish() { throw new Error('out of ' + 'ink'); } };", "Error: out of ink"),
        ("export default { async onFinish() { throw new Error('out of ' + 'time'); } };", "Error: out of time"),
        ("export default { onFinish() { process.exit(0); } };", "died"),
        ("export default { onFinish() { process.exitCode = 4; } };", "exit code 4"),
        ("export default { onFlush: () => new Promise(() => {}) };", "can never settle"),
        ("export default class { onFinish() {} }", "must be a reporter object"),
        ("import { TestContext } from '@as-pect/core'; new TestContext();", "no JavaScript TestContext"),
        ("export default {", "SyntaxError"),
    ];
    for (source, why) in cases {
        with_reporter(&project, source).exits(1).says("the reporter ./reporter.js failed").says(why).never("Pass!");
    }
    project.call(&["asp", "--reporter", "./absent.js"]).exits(1).says("there is no file");
    project.call(&["asp", "--reporter", "absent-reporter"]).exits(1).says("Cannot find package 'absent-reporter'");
}

#[test]
fn a_timer_that_a_reporter_leaves_does_not_hang_the_run() {
    with_reporter(&Project::with_spec(PASSING), "setInterval(() => {}, 10); export default { onFinish() {} };")
        .exits(0);
}
