//! Specs that call `snapshot` through one helper share its snapshot file, and must agree on what a name holds.

use std::collections::BTreeMap;

use blake3::{Hash, Hasher};
use serde::{Deserialize, Serialize};

use super::harness::name_in;
use super::ledger::Entry;
use crate::results::FileResult;

/// What a spec has stored under one name in an update. Any other run fails a clash as a mismatch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    path: String,
    name: String,
    values: Hash,
}

pub fn claims(path: &str, entries: &[Entry]) -> Vec<Claim> {
    let texts = entries.iter().filter_map(|entry| Some((&entry.key, &entry.printed.as_ref().ok()?.text)));
    let mut by_name = BTreeMap::<_, Hasher>::new();
    for (key, text) in texts.collect::<BTreeMap<_, _>>() {
        by_name.entry(name_in(key)).or_default().update(key.as_bytes()).update(text.as_bytes());
    }
    let claim = |(name, hasher): (&str, Hasher)| Claim {
        path: path.to_owned(),
        name: name.to_owned(),
        values: hasher.finalize(),
    };
    by_name.into_iter().map(claim).collect()
}

/// One problem for each spec that contradicts an earlier one.
pub fn clashes(files: &[FileResult]) -> Vec<String> {
    let (mut firsts, mut problems) = (BTreeMap::new(), Vec::new());
    for FileResult { path: spec, snapshot_claims, .. } in files {
        for Claim { path, name, values } in snapshot_claims {
            let (first, wanted) = *firsts.entry((path, name)).or_insert((spec, values));
            if values != wanted {
                problems.push(format!(
                    "{first} and {spec} record different snapshots as `{name}` in {path}: give each its own label"
                ));
            }
        }
    }
    problems
}
