//! One generated project on each of the other runners.

use anyhow::Result;

use super::Bench;
use super::generated::{Dialect, GLOBALS};
use super::measure::{Series, ratio};
use super::project::{AS_PECT, Project, Toolset, as_pect_passed};
use super::table::{self, Target};

struct Peer {
    tools: Toolset,
    dialect: Dialect,
    configure: fn(&Project<'_>) -> Result<()>,
    /// The command, and each set of arguments that may be its fastest.
    calls: (&'static str, &'static [&'static str]),
    passed: fn(usize) -> String,
}

const VITEST_CONFIG: &str = r#"import { createAssemblyScriptPool } from "vitest-pool-assemblyscript/config";
export default { test: { include: ["assembly/**/*.spec.ts"], pool: createAssemblyScriptPool() } };"#;

const AS_TEST_CONFIG: &str = r#"{
  "input": ["assembly/__tests__/*.spec.ts"],
  "coverage": false,
  "buildOptions": { "target": "wasi" },
  "runOptions": { "runtime": { "cmd": "node .as-test/runners/default.wasi.js <file>" } }
}"#;

const PEERS: [Peer; 3] = [
    Peer {
        tools: AS_PECT,
        dialect: Dialect::expecting("own", ""),
        configure: |project| project.configure_as_pect(),
        calls: ("asp", &[""]),
        passed: as_pect_passed,
    },
    Peer {
        tools: Toolset {
            name: "vitest",
            packages: &["vitest-pool-assemblyscript@0.18.0", "assemblyscript@0.28.20", "vitest@4.1.12"],
        },
        dialect: Dialect::expecting(
            "own",
            r#"import { describe, expect, test } from "vitest-pool-assemblyscript/assembly";"#,
        ),
        configure: |project| project.write("vitest.config.js", VITEST_CONFIG),
        calls: ("vitest", &["run"]),
        passed: |tests| format!("Tests {tests} passed ({tests})"),
    },
    Peer {
        tools: Toolset {
            name: "as-test",
            packages: &["as-test@1.0.7", "assemblyscript@0.28.20", "@assemblyscript/wasi-shim@0.1.0"],
        },
        dialect: Dialect::expecting("own", r#"import { describe, expect, test } from "as-test";"#),
        configure: |project| project.write("as-test.config.json", AS_TEST_CONFIG),
        calls: ("ast", &["test", "test --parallel"]),
        passed: |tests| format!("Tests: 0 failed, 0 skipped, {tests} total"),
    },
];

pub fn run(bench: &Bench) -> Result<()> {
    let size = bench.size(20);
    table::start(
        "Peers",
        &format!(
            "{size} generated specs of {size} tests each, in each runner's own words. assay runs them on the globals, \
             with the same compiler as the peer. The ratio is to assay with an empty cache."
        ),
        &["Peer", "Command", "Peer's run", "assay, empty cache", "assay, nothing changed", "Ratio", "Target", "Met"],
    );
    let mut skipped = Vec::new();
    for peer in &PEERS {
        match peer.tools.install(bench) {
            Ok(_) => peer.compare(bench, size)?,
            Err(error) => skipped.push(format!("{} was skipped, as it cannot be installed: {error}", peer.tools.name)),
        }
    }
    skipped.iter().for_each(|note| println!("\n{note}"));
    Ok(())
}

impl Peer {
    fn compare(&self, bench: &Bench, size: usize) -> Result<()> {
        let tests = size * size;
        let ours = GLOBALS.project(bench, &self.tools, size, size)?;
        let theirs = self.dialect.project(bench, &self.tools, size, size)?;
        (self.configure)(&theirs)?;
        let (command, argument_sets) = self.calls;
        for arguments in argument_sets {
            let [peer, cold, cached] = bench.rounds(|| {
                Ok([
                    theirs.tool(command, arguments).says((self.passed)(tests)).measure()?,
                    ours.cold("")?.passes(tests).measure()?,
                    ours.assay("").passes(tests).finds_cached(size).measure()?,
                ])
            })?;
            let names = [self.tools.packages[..2].join("`, `"), format!("{command} {arguments}")];
            let cells = names.iter().map(|name| format!("`{}`", name.trim_end()));
            let verdict = Target::AtLeast(1.0).judge(ratio(peer.seconds(), cold.seconds()));
            table::row(cells.chain([&peer, &cold, &cached].map(Series::cost)).chain(verdict));
        }
        Ok(())
    }
}
