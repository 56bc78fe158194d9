//! Makes one result of the CTRF reports of a run that was split across machines.

mod parcel;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use self::parcel::{Flaw, Parcel};
use crate::coverage::{Coverage, Mismatch, Thresholds};
use crate::results::{FileResult, RunResult, Shard, Share};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_REPORT_BYTES: u64 = 1 << 30;
/// The missing shards that an error names.
const MAX_NAMED: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} cannot be merged: {cause}", .file.display())]
    Report { file: PathBuf, cause: Unusable },
    #[error("shard {share} is there twice, in {} and in {}", .files[0].display(), .files[1].display())]
    Repeated { share: Share, files: [PathBuf; 2] },
    #[error("{} and {} are shards of different runs: {difference}", .files[0].display(), .files[1].display())]
    Foreign { files: [PathBuf; 2], difference: &'static str },
    #[error("no report was given for shard {0}")]
    Missing(String),
    #[error("the shards' reports do not hold each spec of their run once")]
    Incomplete,
    #[error("the shards ran on different sources")]
    Coverage(#[from] Mismatch),
}

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("a shard's report may have at most {MAX_REPORT_BYTES} bytes")]
    TooLarge,
    #[error("it is not the whole CTRF report of a shard ({0})")]
    Malformed(#[from] serde_json::Error),
    #[error("it is not a shard's report. Write one with `assay --shard I/N --report ctrf=FILE`")]
    NoShard,
    #[error("this shard was run by assay {0:?}, and this is {VERSION}")]
    Version(String),
    #[error("this shard's report is damaged: {0}")]
    Damaged(#[from] Flaw),
}

/// What a shard's CTRF report has under `results.extra.assay`.
#[derive(Serialize, Deserialize)]
struct Attachment<P> {
    version: String,
    parcel: P,
}

/// What `run` adds to its CTRF report, if it is a shard.
pub fn attachment(run: &RunResult) -> Option<impl Serialize> {
    run.shard.as_ref().map(|_| Attachment { version: VERSION.to_owned(), parcel: Parcel::pack(run.clone()) })
}

/// A run as a whole, before the checks that no shard can make alone.
pub struct Merged {
    pub run: RunResult,
    pub may_be_empty: bool,
    pub thresholds: Thresholds,
}

/// Reads the reports of all the shards of one run, in any order.
pub fn merge(files: &[PathBuf]) -> Result<Merged, Error> {
    let read = |file: &PathBuf| match read(file) {
        Ok((shard, run)) => Ok(Part { file: file.clone(), shard, run }),
        Err(cause) => Err(Error::Report { file: file.clone(), cause }),
    };
    join(in_order(files.iter().map(read).collect::<Result<_, _>>()?)?)
}

struct Part {
    file: PathBuf,
    shard: Shard,
    run: RunResult,
}

fn read(file: &Path) -> Result<(Shard, RunResult), Unusable> {
    let mut report = Vec::new();
    if File::open(file)?.take(MAX_REPORT_BYTES + 1).read_to_end(&mut report)? as u64 > MAX_REPORT_BYTES {
        return Err(Unusable::TooLarge);
    }
    parse(report.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&report))
}

fn parse(report: &[u8]) -> Result<(Shard, RunResult), Unusable> {
    // Another version's parcel may have another form, so the version is read first.
    let Attachment { version, .. } = attached::<serde::de::IgnoredAny>(report)?;
    if version != VERSION {
        return Err(Unusable::Version(version));
    }
    let mut run = attached::<Parcel>(report)?.parcel.unpack()?;
    let shard = run.shard.take().ok_or(Unusable::NoShard)?;
    if shard.thresholds.is_some() != run.coverage.is_some() {
        return Err(Flaw::Coverage.into());
    }
    Ok((shard, run))
}

fn attached<'a, P: Deserialize<'a>>(report: &'a [u8]) -> Result<Attachment<P>, Unusable> {
    #[derive(Deserialize)]
    struct Report<P> {
        results: Results<P>,
    }
    #[derive(Deserialize)]
    struct Results<P> {
        extra: Option<Extra<P>>,
    }
    #[derive(Deserialize)]
    struct Extra<P> {
        assay: Option<Attachment<P>>,
    }
    let Report { results } = serde_json::from_slice(report)?;
    results.extra.and_then(|extra| extra.assay).ok_or(Unusable::NoShard)
}

/// Checks that the parts are all the shards of one run, each once.
fn in_order(parts: Vec<Part>) -> Result<Vec<Part>, Error> {
    let mut by_number = BTreeMap::<_, Part>::new();
    for part in parts {
        if let Some(other) = by_number.values().next()
            && let Some(difference) = difference(&other.shard, &part.shard)
        {
            return Err(Error::Foreign { files: [other.file.clone(), part.file], difference });
        }
        let (share, file) = (part.shard.share, part.file.clone());
        if let Some(twin) = by_number.insert(share.number(), part) {
            return Err(Error::Repeated { share, files: [twin.file, file] });
        }
    }
    let count = by_number.values().next().map_or(1, |part| part.shard.share.count());
    let missing = (1..=count).filter(|number| !by_number.contains_key(number));
    let missing: Vec<_> = missing.take(MAX_NAMED).map(|number| format!("{number}/{count}")).collect();
    match count - by_number.len() {
        0 => Ok(by_number.into_values().collect()),
        1..=MAX_NAMED => Err(Error::Missing(missing.join(", "))),
        more => Err(Error::Missing(format!("{} and {} more", missing.join(", "), more - MAX_NAMED))),
    }
}

fn difference(one: &Shard, other: &Shard) -> Option<&'static str> {
    if one.share.count() != other.share.count() {
        Some("they split the specs into different numbers of shards")
    } else if one.specs != other.specs {
        Some("they found different spec files")
    } else {
        (one.thresholds != other.thresholds).then_some("they have different settings for coverage")
    }
}

fn join(parts: Vec<Part>) -> Result<Merged, Error> {
    let (mut shards, mut runs): (Vec<_>, Vec<_>) = parts.into_iter().map(|part| (part.shard, part.run)).unzip();
    let mut coverage = None::<Coverage>;
    for part in runs.iter_mut().filter_map(|run| run.coverage.take()) {
        coverage.get_or_insert_default().merge(part)?;
    }
    // Each shard has a seed of its own.
    let has_failed = |run: &&RunResult| !run.files.iter().all(FileResult::is_ok);
    let shuffle = runs.iter().filter(has_failed).chain(&runs).find_map(|run| run.shuffle);
    for run in &mut runs {
        let note = run.shuffle.filter(|seed| Some(*seed) != shuffle);
        for file in run.files.iter_mut().filter(|file| !file.is_ok()) {
            file.warnings.extend(note.map(|seed| format!("{} ran with --shuffle --seed {seed}", file.path)));
        }
    }
    let harnesses: IndexSet<_> = runs.iter().map(|run| run.harness.as_str()).collect();
    let problems: IndexSet<_> = runs.iter().flat_map(|run| run.problems.clone()).collect();
    let mut run = RunResult {
        shuffle,
        harness: Vec::from_iter(harnesses).join(", "),
        problems: problems.into_iter().collect(),
        started: runs.iter().map(|run| run.started).min().ok_or(Error::Incomplete)?,
        // The shards ran side by side, by clocks that need not agree.
        duration: runs.iter().map(|run| run.duration).max().unwrap_or_default(),
        shard: None,
        coverage,
        files: Share::gather(runs.into_iter().map(|run| run.files).collect()),
    };
    let specs: Vec<_> = run.files.iter().map(|file| file.path.clone()).collect();
    let may_be_empty = shards.iter().all(|shard| shard.may_be_empty);
    let shard = shards.pop().filter(|shard| shard.was_taken_from(&specs)).ok_or(Error::Incomplete)?;
    if let Some(coverage) = &mut run.coverage {
        // A shard takes the specs of the others for sources that nothing imports.
        specs.iter().for_each(|spec| _ = coverage.files.remove(spec));
    }
    Ok(Merged { run, may_be_empty, thresholds: shard.thresholds.unwrap_or_default() })
}
