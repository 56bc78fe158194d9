//! Whether time and memory grow in step with the input.

use std::fs;

use anyhow::Result;

use super::generated::{Dialect, FAMILIES, GLOBALS, spec_path, with_one_spec};
use super::measure::{Call, Series, ratio};
use super::project::{AS_PECT, Project, Source, as_pect_passed};
use super::table::{self, Target};
use super::{Bench, watch};
use crate::shell;

const TESTS_PER_SPEC: usize = 5;
/// How much faster than the input a cost may grow and still count as linear.
const LINEAR: Target = Target::AtMost(1.2);

/// Arguments after which assay prints its own summary.
const VARIANTS: [&str; 19] = [
    "run",
    "--harness js",
    "--isolate",
    "--shuffle",
    "--verbose",
    "--report ctrf=out/ctrf.json",
    "--report junit=out/junit.xml",
    "--report json=out/tests.json",
    "--report csv=out/tests.csv",
    "--report tap=out/tests.tap",
    "--reporter ./reporter.js",
    "--coverage",
    "--coverage --report coverage-json=out/coverage.json",
    "--coverage --report coverage-yaml=out/coverage.yaml",
    "--coverage --report coverage-csv=out/coverage.csv",
    "--coverage --report lcov=out/lcov.info",
    "--coverage --report cobertura=out/cobertura.xml",
    "--coverage --report html=out/html",
    "--detect-leaks",
];

const REPORTER: &str = "export default { onEnter() {}, onExit() {}, onFinish() {} };";

/// Projects that differ only in size, each with its size.
struct Ladder<'a> {
    bench: &'a Bench,
    rungs: Vec<(usize, Project<'a>)>,
}

impl<'a> Ladder<'a> {
    fn new(bench: &'a Bench, sizes: &[usize], project: impl Fn(usize) -> Result<Project<'a>>) -> Result<Self> {
        Ok(Self { bench, rungs: sizes.iter().map(|&size| Ok((size, project(size)?))).collect::<Result<_>>()? })
    }

    fn of_specs(bench: &'a Bench, dialect: &Dialect) -> Result<Self> {
        Self::new(bench, &bench.sizes, |specs| dialect.project(bench, &AS_PECT, specs, TESTS_PER_SPEC))
    }

    fn row(&self, label: &str, measure: impl Fn(&Project<'_>, usize) -> Result<Series>) -> Result<()> {
        let runs = self.rungs.iter().map(|(size, project)| Ok((*size as f64, measure(project, *size)?)));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let growth = runs.last_chunk().and_then(|[(small, before), (large, after)]| {
            let time = ratio(after.seconds(), before.seconds())?;
            let memory = ratio(after.megabytes(), before.megabytes());
            Some(memory.map_or(time, |memory| memory.max(time)) * small / large)
        });
        let costs = runs.iter().map(|(_, series)| series.cost());
        table::row([label.to_owned()].into_iter().chain(costs).chain(LINEAR.judge(growth)));
        Ok(())
    }

    /// Timed once, because the largest project takes long.
    fn cold_row(&self, name: &str) -> Result<()> {
        let cold = |project: &Project<'_>, specs| project.cold("")?.passes(specs * TESTS_PER_SPEC).measure();
        self.row(&format!("{name}, empty cache (one run)"), cold)
    }

    /// A first run, which is not timed, fills the cache.
    fn cached_row(&self, label: &str, call: impl Fn(&Project<'_>, usize) -> Call) -> Result<()> {
        self.row(label, |project, size| {
            call(project, size).measure()?;
            self.bench.repeat(|| call(project, size).measure())
        })
    }

    fn command_row(&self, arguments: &str, says: impl Fn(usize) -> String) -> Result<()> {
        self.cached_row(&format!("`{arguments}`"), |project, specs| project.assay(arguments).says(says(specs)))
    }
}

fn start_table(title: &str, remark: &str, sizes: impl IntoIterator<Item = String>) {
    let remark = format!(
        "{remark} Growth is that of time or memory, whichever is worse, over that of the input, \
         between the last two sizes: 1x is linear."
    );
    let headings = ["Run".to_owned()].into_iter().chain(sizes).chain(["Growth", "Target", "Met"].map(str::to_owned));
    table::start(title, &remark, &headings.collect::<Vec<_>>());
}

fn start_table_of_specs(bench: &Bench, title: &str) {
    let remark = format!("Generated specs of {TESTS_PER_SPEC} tests each, from the cache unless a row says otherwise.");
    start_table(title, &remark, bench.sizes.iter().map(|size| format!("Specs: {size}")));
}

fn all_passed(specs: usize) -> String {
    super::measure::passed(specs * TESTS_PER_SPEC)
}

pub fn features(bench: &Bench) -> Result<()> {
    let ladder = Ladder::of_specs(bench, &GLOBALS)?;
    ladder.rungs.iter().try_for_each(|(_, project)| project.write("reporter.js", REPORTER))?;
    start_table_of_specs(bench, "Commands, harnesses and reports");
    ladder.cold_row("`run`")?;
    VARIANTS.iter().try_for_each(|arguments| ladder.command_row(arguments, all_passed))?;
    let has_wazero = shell::wazero_beside(&bench.assay).is_some();
    if has_wazero {
        ladder.command_row("--harness wazero", all_passed)?;
    }
    ladder.command_row("list", |specs| spec_path(specs - 1))?;
    for arguments in ["asp", "asp --verbose", "asp --json --csv --junit --ctrf"] {
        ladder.command_row(arguments, |specs| as_pect_passed(specs * TESTS_PER_SPEC))?;
    }
    ladder.command_row("as-harness run", |specs| format!("PASS {} passed,", specs * TESTS_PER_SPEC))?;
    ladder.row("`merge` of two shards", |project, specs| {
        for shard in 1..=2 {
            project
                .assay(&format!("--shard {shard}/2 --pass-with-no-tests --report ctrf=out/{shard}.json"))
                .measure()?;
        }
        bench.repeat(|| project.assay("merge out/1.json out/2.json").says(all_passed(specs)).measure())
    })?;
    ladder.row("`watch`, save to verdict", |project, _| {
        watch::save_to_verdict(bench, project, &Source::read(&project.root.join(spec_path(0)))?)
    })?;
    if !has_wazero {
        println!("\nThe wazero harness was skipped: `npm run build:wazero` builds it.");
    }
    jobs(&ladder)
}

/// Compiles the middle project, and runs the largest.
fn jobs(ladder: &Ladder<'_>) -> Result<()> {
    let headings = ["Run", "`--jobs 1`", "`--jobs 2`", "Speed-up", "Target", "Met"];
    table::start("Jobs", "The same projects on one core and on two.", &headings);
    let compare = |label: String, specs, call: &dyn Fn(&str) -> Result<Call>| {
        let measure = |jobs| call(jobs)?.says(all_passed(specs)).measure();
        let [one, two] = ladder.bench.rounds(|| Ok([measure("--jobs 1")?, measure("--jobs 2")?]))?;
        let verdict = Target::AtLeast(1.0).judge(ratio(one.seconds(), two.seconds()));
        table::row([label, one.cost(), two.cost()].into_iter().chain(verdict));
        anyhow::Ok(())
    };
    if let Some((specs, project)) = ladder.rungs.last() {
        compare(format!("{specs} specs, cached"), *specs, &|jobs| Ok(project.assay(jobs).finds_cached(*specs)))?;
    }
    if let Some((specs, project)) = ladder.rungs.get(ladder.rungs.len() / 2) {
        compare(format!("{specs} specs, empty cache"), *specs, &|jobs| project.cold(jobs))?;
    }
    Ok(())
}

pub fn libraries(bench: &Bench) -> Result<()> {
    start_table_of_specs(bench, "Test libraries");
    FAMILIES.iter().try_for_each(|dialect| {
        let (ladder, name) = (Ladder::of_specs(bench, dialect)?, format!("`{}`", dialect.name));
        ladder.cold_row(&name)?;
        ladder.cached_row(&name, |project, specs| project.assay("").says(all_passed(specs)).finds_cached(specs))
    })
}

pub fn values(bench: &Bench) -> Result<()> {
    start_table("Large values", "One cached spec.", ["A tenth", "All"].map(str::to_owned));

    let count = bench.size(10_000);
    let snapshots = Ladder::new(bench, &[count / 10, count], |count| {
        let body = r#"it("snapshot " + i.toString(), () => { expect([next, next + 1]).toMatchSnapshot(); next++; });"#;
        let source = format!("let next = 0;\nfor (let i = 0; i < {count}; i++) {body}");
        with_one_spec(bench, &format!("snapshots-{count}"), &source)
    })?;
    snapshots.row(&format!("Writing {count} snapshots"), |project, count| {
        project.assay("").passes(count).measure()?;
        bench.repeat(|| {
            fs::remove_dir_all(project.root.join("assembly/__tests__/__snapshots__"))?;
            project.assay("").passes(count).says(format!("{count} added")).measure()
        })
    })?;
    snapshots.cached_row(&format!("Checking {count} snapshots"), |project, count| {
        project.assay("").passes(count).says(format!("{count} matched"))
    })?;

    let length = bench.size(100_000);
    for (name, other) in [("one element", "i == LENGTH / 2 ? -1 : i"), ("every element", "-1 - i")] {
        let arrays = Ladder::new(bench, &[length / 10, length], |length| {
            let source = format!(
                "const LENGTH = {length};
                 it(\"differs\", () => {{
                   const actual = new Array<i32>(LENGTH), expected = new Array<i32>(LENGTH);
                   for (let i = 0; i < LENGTH; i++) {{ actual[i] = i; expected[i] = {other}; }}
                   expect(actual).toStrictEqual(expected);
                 }});"
            );
            with_one_spec(bench, &format!("diff-{length}"), &source)
        })?;
        arrays.cached_row(&format!("A diff of two arrays of {length} that differ in {name}"), |project, _| {
            project.assay("").exits(1).says("Tests 1 failed")
        })?;
    }
    Ok(())
}
