//! Real as-pect suites, which their packages ship, on both tools.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::{Figure, Series, geometric_mean, ratio};
use super::project::{AS_PECT, Project, Source};
use super::table::{self, Target, Target::*};
use super::{Bench, watch};
use crate::shell;

struct Suite {
    package: &'static str,
    specs: usize,
    tests: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Has its own config, whose JavaScript imports need the `js` harness.
    Imports,
    Plain,
    ComputeHeavy,
    OneSpec,
}

const SUITES: [Suite; 5] = [
    Suite { package: "@massalabs/massa-as-sdk@3.0.2", specs: 26, tests: 181, kind: Kind::Imports },
    Suite { package: "as-container@0.8.0", specs: 7, tests: 87, kind: Kind::Plain },
    Suite { package: "as-bignum@0.3.1", specs: 5, tests: 356, kind: Kind::Plain },
    Suite { package: "@hypercubed/as-mpz@2.2.0", specs: 12, tests: 50, kind: Kind::ComputeHeavy },
    Suite { package: "as-base64@0.2.0", specs: 1, tests: 20, kind: Kind::OneSpec },
];

/// Every way in which one suite was run.
struct Runs {
    suite: &'static Suite,
    as_pect: Series,
    cold: Series,
    all_edited: Series,
    one_edited: Series,
    watch: Series,
    unchanged: Series,
    launched: Series,
    covered_cold: Series,
    covered_unchanged: Series,
}

type Ratio = fn(&Runs) -> Figure;

const COLD: Ratio = |runs| runs.speed_up(&runs.cold);
const UNCHANGED: Ratio = |runs| runs.speed_up(&runs.unchanged);
const MEMORY: Ratio = |runs| ratio(runs.cold.megabytes(), runs.as_pect.megabytes());
const COVERAGE: Ratio = |runs| ratio(runs.covered_cold.seconds(), runs.cold.seconds());

const ORDINARY: &[Kind] = &[Kind::Imports, Kind::Plain];
const TARGETS: [(&str, &[Kind], Ratio, Target); 13] = [
    ("Empty cache, no resident compiler", ORDINARY, COLD, AtLeast(2.5)),
    ("Every source edited", ORDINARY, |runs| runs.speed_up(&runs.all_edited), AtLeast(4.0)),
    ("Nothing changed", ORDINARY, UNCHANGED, AtLeast(15.0)),
    ("One spec edited, on wasmtime", &[Kind::Plain], |runs| runs.speed_up(&runs.one_edited), AtLeast(12.0)),
    ("`watch`, save to verdict, on wasmtime", &[Kind::Plain], |runs| runs.speed_up(&runs.watch), AtLeast(25.0)),
    ("Nothing changed, on wasmtime", &[Kind::Plain], UNCHANGED, AtLeast(25.0)),
    ("JavaScript imports, empty cache", &[Kind::Imports], COLD, AtLeast(1.8)),
    ("JavaScript imports, nothing changed", &[Kind::Imports], UNCHANGED, AtLeast(5.0)),
    ("Compute-heavy, empty cache", &[Kind::ComputeHeavy], COLD, AtLeast(2.0)),
    ("One small spec, empty cache", &[Kind::OneSpec], COLD, AtLeast(1.5)),
    ("Peak memory, against as-pect's", ORDINARY, MEMORY, AtMost(1.5)),
    ("Time with coverage, against without", ORDINARY, COVERAGE, AtMost(1.4)),
    ("The same, compute-heavy", &[Kind::ComputeHeavy], COVERAGE, AtMost(1.4)),
];

pub fn run(bench: &Bench, filter: &str) -> Result<()> {
    table::start(
        "Real suites",
        "as-pect 8.1.0 and assay, both on AssemblyScript 0.27.37. as-pect does the same work whatever has changed, \
         so its one time stands against each of assay's. Every edit changes the compiled module. \
         The one spec is the suite's median by size.",
        &[
            "Suite",
            "as-pect",
            "Empty cache",
            "Every source edited",
            "One spec edited",
            "`watch`",
            "Nothing changed",
            "The same through npm's launcher",
        ],
    );
    let mut all = Vec::new();
    let is_chosen = |suite: &&Suite| suite.package.contains(filter) && (!bench.is_smoke || suite.kind == Kind::OneSpec);
    for suite in SUITES.iter().filter(is_chosen) {
        let runs = suite.measure(bench)?;
        let ours = [&runs.cold, &runs.all_edited, &runs.one_edited, &runs.watch, &runs.unchanged, &runs.launched];
        let ours = ours.map(|it| format!("{} ({})", table::time(it.seconds()), table::times(runs.speed_up(it))));
        let name = format!("`{}` ({} tests)", suite.package, suite.tests);
        table::row([name, table::time(runs.as_pect.seconds())].into_iter().chain(ours));
        all.push(runs);
    }
    memory_and_coverage(&all);
    targets(&all);
    Ok(())
}

fn memory_and_coverage(all: &[Runs]) {
    table::start(
        "Memory and coverage on the real suites",
        "Memory is that of a run with an empty cache. Coverage is set against assay without it.",
        &["Suite", "as-pect's memory", "assay's memory", "Coverage, empty cache", "Coverage, nothing changed"],
    );
    for runs in all {
        let cached = ratio(runs.covered_unchanged.seconds(), runs.unchanged.seconds());
        table::row([
            format!("`{}`", runs.suite.package),
            table::memory(runs.as_pect.megabytes()),
            format!("{} ({})", table::memory(runs.cold.megabytes()), table::times(MEMORY(runs))),
            format!("{} ({})", table::time(runs.covered_cold.seconds()), table::times(COVERAGE(runs))),
            format!("{} ({})", table::time(runs.covered_unchanged.seconds()), table::times(cached)),
        ]);
    }
}

fn targets(all: &[Runs]) {
    table::start(
        "Targets on the real suites",
        "Geometric means of the ratios above: how many times faster than as-pect, unless a row says otherwise.",
        &["Run", "Suites", "Ratio", "Target", "Met"],
    );
    for (label, kinds, measure, target) in TARGETS {
        let chosen: Vec<_> = all.iter().filter(|runs| kinds.contains(&runs.suite.kind)).collect();
        if !chosen.is_empty() {
            let names = chosen.iter().map(|runs| runs.suite.name()).collect::<Vec<_>>().join(", ");
            let mean = geometric_mean(chosen.into_iter().map(measure));
            table::row([label.to_owned(), names].into_iter().chain(target.judge(mean)));
        }
    }
}

impl Runs {
    fn speed_up(&self, ours: &Series) -> Figure {
        ratio(self.as_pect.seconds(), ours.seconds())
    }
}

impl Suite {
    /// Without its scope and version.
    fn name(&self) -> &str {
        self.package.rsplit(['/', '@']).nth(1).unwrap_or(self.package)
    }

    fn unpack<'a>(&self, bench: &'a Bench) -> Result<Project<'a>> {
        let project = Project::new(bench, self.name(), &AS_PECT)?;
        let tarball = shell::output(shell::npm(&bench.scratch).args(["pack", "--prefer-offline", self.package]))?;
        let mut tar = Command::new("tar");
        tar.current_dir(&project.root).args(["--strip-components=1", "-xzf"]).arg(bench.scratch.join(&tarball));
        shell::output(&mut tar)?;
        fs::remove_file(bench.scratch.join(tarball))?;
        if self.kind != Kind::Imports {
            project.configure_as_pect()?;
        }
        Ok(project)
    }

    fn measure(&'static self, bench: &Bench) -> Result<Runs> {
        let project = self.unpack(bench)?;
        let ends = |source: &Source, end| source.path.to_string_lossy().ends_with(end);
        let files = shell::files_in(&project.root.join("assembly"))?;
        let typescript = files.iter().filter(|path| path.extension().is_some_and(|it| it == "ts"));
        let mut sources = typescript.map(|path| Source::read(path)).collect::<Result<Vec<_>>>()?;
        sources.retain(|source| !ends(source, ".d.ts"));
        sources.sort_by_key(|source| source.original.len());
        let mut specs = sources.iter().filter(|source| ends(source, ".spec.ts"));
        let spec = specs.nth(self.specs / 2).with_context(|| format!("{} lacks its specs", self.package))?;

        let assay = |arguments, cached| project.assay(arguments).passes(self.tests).finds_cached(cached).measure();
        let cold = |arguments| project.cold(arguments)?.passes(self.tests).measure();
        let [as_pect, covered_cold, covered_unchanged, cold, unchanged, launched, all_edited, one_edited] = bench
            .rounds(|| {
                sources.iter().try_for_each(Source::restore)?;
                Ok([
                    project.as_pect(self.tests).measure()?,
                    cold("--coverage")?,
                    assay("--coverage", self.specs)?,
                    cold("")?,
                    assay("", self.specs)?,
                    project.launcher("").passes(self.tests).finds_cached(self.specs).measure()?,
                    sources.iter().try_for_each(Source::edit).and_then(|()| assay("", 0))?,
                    spec.edit().and_then(|()| assay("", self.specs - 1))?,
                ])
            })?;
        let watch = watch::save_to_verdict(bench, &project, spec)?;
        Ok(Runs {
            suite: self,
            as_pect,
            cold,
            all_edited,
            one_edited,
            watch,
            unchanged,
            launched,
            covered_cold,
            covered_unchanged,
        })
    }
}
