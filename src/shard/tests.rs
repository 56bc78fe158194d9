use serde_json::{Value, json};

use super::*;
use crate::coverage::FileCoverage;
use crate::report::sample;

/// The report of a shard that holds every kind of result.
fn report() -> Value {
    let mut run = sample::run();
    let specs: Vec<_> = run.files.iter().map(|file| file.path.clone()).collect();
    run.shard = Some(Shard::of("1/1".parse().unwrap(), &specs, false, Some("lines=50".parse().unwrap())));
    let span = |line, probe| json!({ "start": { "line": line, "column": 3 }, "end": { "line": 2, "column": 6 }, "probe": probe });
    let file: FileCoverage = serde_json::from_value(json!({
        "text": "é f() {\n  a && b;\n}\n",
        "points": [
            { "kind": "function", "name": "f", "span": span(1, 0) },
            { "kind": "expression", "name": "", "span": span(2, 1) },
        ],
        "branches": [{ "line": 2, "arms": [{ "role": "right", "span": span(2, 1) }] }],
        "hits": [1, 0],
    }))
    .unwrap();
    run.coverage = Some(Coverage { files: [("f.ts".to_owned(), file)].into(), ..Coverage::default() });
    json!({ "results": { "extra": { "assay": attachment(&run) } } })
}

fn merge_one(report: &[u8]) -> anyhow::Result<Merged> {
    let (shard, run) = parse(report)?;
    Ok(join(in_order(vec![Part { file: PathBuf::new(), shard, run }])?)?)
}

fn places(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().zip(0..).for_each(|(it, at)| places(it, format!("{pointer}/{at}"), found)),
        Value::Object(entries) => entries.iter().for_each(|(at, it)| places(it, format!("{pointer}/{at}"), found)),
        _ => {}
    }
    found.push(pointer);
}

/// Mostly a value of the same type, since only that gets past the parser.
fn spoil(value: &mut Value, random: &mut fastrand::Rng) {
    let numbers = [0, 1, 2, 3, 9, 255, 0xD800, u32::MAX.into(), i64::MAX.cast_unsigned(), u64::MAX];
    let texts = ["", "é\n\u{1b}", "../up", "Null", "Passed", "Group", "Map", "Class", "Buffer", "2/3", "1/4294967295"];
    match value {
        Value::Number(_) => *value = random.choice(numbers).into(),
        Value::String(_) => *value = random.choice(texts).into(),
        Value::Bool(truth) => *truth = !*truth,
        Value::Array(items) if random.bool() => items.truncate(random.usize(..=items.len())),
        Value::Array(items) => random.shuffle(items),
        _ => *value = Value::Null,
    }
}

#[test]
fn a_result_comes_through_unchanged() {
    let merged = merge_one(report().to_string().as_bytes()).unwrap();
    assert_eq!(json!(merged.run.files), json!(sample::run().files));
}

#[test]
fn a_spoilt_report_is_refused_or_reported_but_never_panics() {
    let (whole, mut pointers) = (report(), Vec::new());
    places(&whole, String::new(), &mut pointers);
    let (mut accepted, scratch) = (0, tempfile::tempdir().unwrap());
    for seed in 0..1500 {
        let (mut report, mut random) = (whole.clone(), fastrand::Rng::with_seed(seed));
        for _ in 0..random.usize(1..4) {
            let pointer = random.choice(&pointers).unwrap();
            report.pointer_mut(pointer).into_iter().for_each(|value| spoil(value, &mut random));
        }
        if let Ok(Merged { mut run, thresholds, .. }) = merge_one(report.to_string().as_bytes()) {
            accepted += 1;
            thresholds.enforce(&mut run);
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                sample::render_every_way(&run, scratch.path())
            }));
            assert!(outcome.is_ok(), "seed {seed}");
        }
    }
    assert!((100..1400).contains(&accepted), "{accepted} were accepted, so one of the two ways is hardly tried");
}

#[test]
fn deep_nesting_is_refused() {
    let mut report = report();
    let nodes = report.pointer_mut("/results/extra/assay/parcel/nodes/0").unwrap();
    let node = nodes[0][1].clone();
    *nodes = (1..5000).map(|depth| json!([depth, node])).collect();
    assert!(matches!(parse(report.to_string().as_bytes()), Err(Unusable::Damaged(Flaw::Tree))));

    let nested = r#""children":[{"#.repeat(100_000) + r#""children":[]"# + &"}]".repeat(100_000);
    let text = self::report().to_string().replacen(r#""children":[]"#, &nested, 1);
    assert!(parse(text.as_bytes()).is_err_and(|error| error.to_string().contains("recursion limit")));
}
