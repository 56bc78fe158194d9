use proptest::prelude::*;

use super::*;
use crate::value::Profile;
use crate::value::sample::*;

fn listed(actual: &Value, expected: &Value) -> Vec<String> {
    let (left, right) = (|id| actual.brief(id, 40), |id| expected.brief(id, 40));
    let line = |Difference { path, change }| match change {
        Change::Replaced { actual, expected } => format!("{path}: {} for {}", left(actual), right(expected)),
        Change::Class { actual, expected } => format!("{path}: class {} for {}", left(actual), right(expected)),
        Change::Length { actual, expected } => format!("{path}: length {actual} for {expected}"),
        Change::Missing(id) => format!("{path}: missing {}", right(id)),
        Change::Unexpected(id) => format!("{path}: unexpected {}", left(id)),
    };
    diff(actual, expected).differences.into_iter().map(line).collect()
}

fn between(actual: Sample, expected: Sample) -> Vec<String> {
    listed(&actual.value(), &expected.value())
}

#[test]
fn leads_to_the_leaf_of_a_large_array() {
    let load = |odd| array((0..100_000).map(|id| class("P", [("weight", int(if id == 43_000 { odd } else { 1 }))])));
    assert_eq!(between(load(7), load(8)), ["[43000].weight: 7 for 8"]);
}

#[test]
fn an_inserted_item_is_one_difference() {
    let found = between(array([1, 9, 2, 3].map(int)), array([1, 2, 3].map(int)));
    assert_eq!(found, [": length 4 for 3", "[1]: unexpected 9"]);
}

#[test]
fn sets_and_maps_have_no_order() {
    assert_eq!(between(set([1, 2, 3].map(int)), set([4, 2, 1].map(int))), [": missing 4", ": unexpected 3"]);
    let of = |entries: [(&str, i64); 3]| map(entries.map(|(key, value)| (string(key), int(value))));
    assert_eq!(
        between(of([("a", 1), ("b", 2), ("c", 3)]), of([("d", 4), ("b", 5), ("a", 1)])),
        [r#".get("b"): 2 for 5"#, r#".get("d"): missing 4"#, r#".get("c"): unexpected 3"#]
    );
}

#[test]
fn a_subclass_is_another_class() {
    let found = between(class("A", [("x", int(1))]), class("A", [("x", int(1)), ("y", int(2))]));
    assert_eq!(found, [": class A {x: 1} for A {x: 1, y: 2}"]);
}

#[test]
fn nan_equals_nan_and_the_zeros_differ() {
    assert_eq!(between(array([f64::NAN, -0.0].map(float)), array([-f64::NAN, 0.0].map(float))), ["[1]: -0.0 for 0.0"]);
}

#[test]
fn cycles_end() {
    let ring = |last| class("N", [("next", class("N", [("next", Sample::Part(Value::ROOT)), ("n", int(last))]))]);
    assert_eq!(between(ring(1), ring(2)), [".next.n: 1 for 2"]);
    assert!(between(ring(1), ring(1)).is_empty());
}

#[test]
fn deep_and_shared_values_give_one_short_path() {
    assert_eq!(listed(&chain(100_000, 1, 1), &chain(100_000, 1, 2)), ["(.next × 100000): 1 for 2"]);
    assert_eq!(listed(&chain(200, 2, 1), &chain(200, 2, 2)), ["(.next × 200): 1 for 2"]);
}

#[test]
fn only_the_first_differences_are_listed() {
    let found = diff(&array((0..1000).map(int)).value(), &array((1000..2000).map(int)).value());
    assert_eq!((found.differences.len(), found.more), (MAX_DIFFERENCES, true));
}

fn ordered_samples() -> impl Strategy<Value = Sample> {
    let leaf = prop_oneof![(0..2_i64).prop_map(int), "[ab]?".prop_map(|text| string(&text)), Just(null("A"))];
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(array),
            (inner.clone(), inner).prop_map(|(a, b)| class("A", [("a", a), ("b", b)])),
        ]
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn values_differ_exactly_when_their_texts_do(left in ordered_samples(), right in ordered_samples()) {
        let (left, right) = (left.value(), right.value());
        let same_text = left.print(&Profile::SNAPSHOT) == right.print(&Profile::SNAPSHOT);
        prop_assert_eq!(diff(&left, &right).differences.is_empty(), same_text);
    }

    #[test]
    fn the_order_of_a_set_is_no_difference(members in prop::collection::vec(ordered_samples(), 0..6)) {
        prop_assert!(between(set(members.clone()), set(members.into_iter().rev())).is_empty());
    }

    #[test]
    fn any_graph_equals_itself(links in prop::collection::vec(prop::collection::vec(0..6_u32, 0..4), 6)) {
        let graph = array(links.into_iter().map(|links| array(links.into_iter().map(Sample::Part)))).value();
        prop_assert!(diff(&graph, &graph).differences.is_empty());
    }
}
