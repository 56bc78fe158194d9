//! One kind of work at a time, in bulk.

use anyhow::Result;

use super::Bench;
use super::generated::{GLOBALS, JEST, with_one_spec};
use super::measure::{Call, Figure, Series, ratio};
use super::project::{AS_PECT, Project};
use super::table::{self, Target, Target::*};

pub fn run(bench: &Bench) -> Result<()> {
    table::start(
        "Workloads",
        "Each row sets a first figure against a second. A cached run finds its build in the cache and runs every test. \
         Where a cost should not grow at all, 1.2x is allowed for noise.",
        &["Comparison", "First", "Second", "Ratio", "Target", "Met"],
    );
    expects(bench)?;
    isolated_tests(bench)?;
    jest_against_globals(bench)?;
    properties(bench)?;
    launcher(bench)
}

fn compare(label: &str, show: fn(Figure) -> String, [first, second]: [Figure; 2], target: Target) {
    table::row([label.to_owned(), show(first), show(second)].into_iter().chain(target.judge(ratio(first, second))));
}

fn compare_times(label: &str, series: [&Series; 2], target: Target) {
    compare(label, table::time, series.map(Series::seconds), target);
}

fn expects(bench: &Bench) -> Result<()> {
    let project = |count: usize| {
        let test = format!("it(\"expects\", () => {{ for (let i = 0; i < {count}; i++) expect(i).toBe(i); }});");
        let project = with_one_spec(bench, &format!("expects-{count}"), &test)?;
        project.configure_as_pect().map(|()| project)
    };
    let count = bench.size(1_000_000);
    let (many, few) = (project(count)?, project(count / 1000)?);
    // Timed once, because it takes far longer than any other run.
    let as_pect = many.as_pect(1).measure()?;
    for harness in ["wasmtime", "js"] {
        let flag = &format!("--harness {harness}");
        few.assay(flag).passes(1).measure()?;
        let cached = |project: &Project<'_>| project.assay(flag).passes(1).finds_cached(1).measure();
        let [cold, cached, baseline] =
            bench.rounds(|| Ok([many.cold(flag)?.passes(1).measure()?, cached(&many)?, cached(&few)?]))?;

        let label = format!("{count} passing `expect` calls on {harness}");
        compare_times(
            &format!("{label}: as-pect (one run), assay with an empty cache"),
            [&as_pect, &cold],
            AtLeast(10.0),
        );
        compare_times(&format!("{label}: as-pect (one run), assay cached"), [&as_pect, &cached], AtLeast(10.0));
        let peaks = [cold.megabytes(), as_pect.megabytes()];
        compare(
            &format!("{label}: memory of assay with an empty cache, of as-pect"),
            table::memory,
            peaks,
            AtMost(1.5),
        );
        let peaks = [cached.megabytes(), baseline.megabytes()];
        compare(&format!("{label}: memory cached, with a thousandth of the calls"), table::memory, peaks, AtMost(1.2));
    }
    Ok(())
}

fn isolated_tests(bench: &Bench) -> Result<()> {
    let (few, many) = (bench.size(2000), bench.size(20_000));
    let (small, large) = (JEST.project(bench, &AS_PECT, 1, few)?, JEST.project(bench, &AS_PECT, 1, many)?);
    large.cold("")?.passes(many).measure()?;
    let [cold, cached, larger] = bench.rounds(|| {
        Ok([
            small.cold("")?.passes(few).measure()?,
            small.assay("").passes(few).finds_cached(1).measure()?,
            large.assay("").passes(many).finds_cached(1).measure()?,
        ])
    })?;
    let label = format!("{few} isolated tests in one file: a cached run, what an empty cache adds to it");
    compare(&label, table::time, [cached.seconds(), cold.seconds_beyond(&cached)], AtMost(0.1));
    compare_times(&format!("Isolated tests, cached: {many}, {few}"), [&larger, &cached], AtMost(12.0));
    Ok(())
}

fn jest_against_globals(bench: &Bench) -> Result<()> {
    let size = bench.size(20);
    let (jest, globals) = (JEST.project(bench, &AS_PECT, size, size)?, GLOBALS.project(bench, &AS_PECT, size, size)?);
    let cold = |project: &Project<'_>| project.cold("")?.passes(size * size).measure();
    let cached = |project: &Project<'_>| project.assay("").passes(size * size).finds_cached(size).measure();
    let [jest_cold, jest_cached, globals_cold, globals_cached] =
        bench.rounds(|| Ok([cold(&jest)?, cached(&jest)?, cold(&globals)?, cached(&globals)?]))?;
    let label = format!("{size} files of {size} tests");
    compare_times(&format!("{label}, empty cache: `jest`, the globals"), [&jest_cold, &globals_cold], AtMost(1.2));
    compare_times(&format!("{label}, cached: `jest`, the globals"), [&jest_cached, &globals_cached], AtMost(1.2));
    Ok(())
}

fn properties(bench: &Bench) -> Result<()> {
    const WANTED_RATE: f64 = 50_000.0;
    let examples = bench.size(200_000);
    let source = format!(
        "import {{ Gen, property }} from \"assay\";
         property(\"commutes\", (g: Gen) => {{
           const a = g.int<i32>(), b = g.int<i32>();
           expect(a + b).toBe(b + a);
         }}, {examples});"
    );
    let project = with_one_spec(bench, "property", &source)?;
    project.cold("")?.passes(1).measure()?;
    let cached = bench.repeat(|| project.assay("").passes(1).finds_cached(1).measure())?;
    let rates = [ratio(Some(examples as f64), cached.seconds()), Some(WANTED_RATE)];
    let label = format!("Property examples a second, over a cached run of {examples}: measured, wanted");
    compare(&label, |rate| table::show(rate, |it| format!("{it:.0}")), rates, AtLeast(1.0));
    Ok(())
}

fn launcher(bench: &Bench) -> Result<()> {
    let project = Project::new(bench, "launcher", &AS_PECT)?;
    project.write("empty.cjs", "")?;
    let [launched, direct, node] = bench.rounds(|| {
        Ok([
            project.launcher("--version").says("assay").measure()?,
            project.assay("--version").says("assay").measure()?,
            Call::new(project.command("node", "empty.cjs")).measure()?,
        ])
    })?;
    let times = [launched.seconds_beyond(&direct), node.seconds()];
    compare("What npm's launcher adds to a run, Node with an empty script", table::time, times, AtMost(1.2));
    Ok(())
}
