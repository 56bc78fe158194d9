use std::time::Duration;

use super::*;
use crate::results::Cause;

/// Draws from the source, and returns what it drew, as text, if that fails.
type Body = fn(&mut Source) -> Result<Option<String>, TooLarge>;

struct Law(Body);

impl Subject for Law {
    fn run(&mut self, mut source: Source, _: Duration, _: bool) -> Trial {
        let (outcome, shown) = match self.0(&mut source) {
            Ok(None) => (Outcome::Passed, None),
            Ok(shown) => (Outcome::Failed(Box::new(Cause::Abort.into())), shown),
            Err(TooLarge) => (Outcome::Discarded, None),
        };
        Trial { source, outcome, shown: shown.into_iter().collect(), output: Vec::new() }
    }
}

fn notes(seed: u64, body: Body) -> Option<Vec<String>> {
    let options = Options { seed, examples: DEFAULT_EXAMPLES };
    check(&mut Law(body), "law", options, Duration::from_secs(60)).failure.map(|failure| failure.notes)
}

#[track_caller]
fn shrinks_to(minimal: &str, body: Body) {
    for seed in 0..20 {
        let notes = notes(seed, body).unwrap_or_else(|| panic!("seed {seed} finds no failure"));
        assert_eq!(notes[0], format!("Draw 1: {minimal}"), "seed {seed}");
    }
}

#[track_caller]
fn holds(body: Body) {
    assert_eq!((0..20).find_map(|seed| notes(seed, body)), None);
}

fn fails_if<T: std::fmt::Debug>(value: T, fails: impl FnOnce(&T) -> bool) -> Result<Option<String>, TooLarge> {
    Ok(fails(&value).then(|| format!("{value:?}")))
}

fn int(source: &mut Source, min: impl Into<i128>, max: impl Into<i128>) -> Result<i128, TooLarge> {
    source.integer(Integers::new(min.into(), max.into()).unwrap())
}

fn any(source: &mut Source) -> Result<i128, TooLarge> {
    int(source, i32::MIN, i32::MAX)
}

fn float(source: &mut Source, min: f64, max: f64) -> Result<f64, TooLarge> {
    source.float(Floats::new(min, max, false).unwrap())
}

fn list<T>(source: &mut Source, min: usize, item: fn(&mut Source) -> Result<T, TooLarge>) -> Result<Vec<T>, TooLarge> {
    let mut items = Vec::new();
    while source.more(items.len(), &(min..=100))? {
        items.push(item(source)?);
    }
    Ok(items)
}

fn text(source: &mut Source) -> Result<String, TooLarge> {
    Ok(String::from_utf16(&source.text(&(0..=100))?).unwrap())
}

#[test]
fn integers_shrink_to_the_boundary() {
    shrinks_to("70001", |s| fails_if(int(s, 0, 1_000_000)?, |n| *n > 70_000));
    shrinks_to("-501", |s| fails_if(int(s, -9000, -7)?, |n| *n < -500));
    shrinks_to("-11", |s| fails_if(any(s)?, |n| !(-10..=100).contains(n)));
    shrinks_to("18446744073709551000", |s| fails_if(int(s, 0, u64::MAX)?, |n| *n >= 18_446_744_073_709_551_000));
    shrinks_to("-9223372036854775808", |s| fails_if(int(s, i64::MIN, i64::MAX)?, |n| *n == i64::MIN.into()));
    shrinks_to("1004", |s| fails_if(any(s)?, |n| *n > 1000 && n % 7 == 3));
}

#[test]
fn related_integers_shrink_together() {
    shrinks_to("(0, 1001)", |s| fails_if((int(s, 0, 5000)?, int(s, 0, 5000)?), |(a, b)| a + b > 1000));
    shrinks_to("(100, 100)", |s| fails_if((any(s)?, any(s)?), |(a, b)| a == b && *a >= 100));
    shrinks_to("(12, 11)", |s| fails_if((any(s)?, any(s)?), |(a, b)| a > b && *b > 10));
}

#[test]
fn floats_shrink_to_round_numbers() {
    shrinks_to("1001.0", |s| fails_if(float(s, f64::NEG_INFINITY, f64::INFINITY)?, |x| *x > 1000.5));
    shrinks_to("-3.0", |s| fails_if(float(s, -1e9, 1e9)?, |x| *x < -2.0));
    shrinks_to("0.31", |s| fails_if(float(s, 0.0, 1.0)?, |x| *x > 0.3 && *x < 0.4));
    shrinks_to("NaN", |s| fails_if(float(s, f64::NEG_INFINITY, f64::INFINITY)?, |x| x.is_nan()));
}

#[test]
fn lists_lose_all_that_does_not_matter() {
    shrinks_to("[0, 1]", |s| fails_if(list(s, 0, any)?, |items| !items.iter().eq(items.iter().rev())));
    shrinks_to("[0, 0, 901]", |s| fails_if(list(s, 3, any)?, |items| items.iter().any(|n| *n > 900)));
    shrinks_to("[1, 100, 100]", |s| fails_if(list(s, 0, |s| int(s, 0, 100))?, |all| all.iter().sum::<i128>() > 200));
    shrinks_to("[[7]]", |s| fails_if(list(s, 0, |s| list(s, 0, any))?, |rows| rows.concat().iter().any(|n| *n > 6)));
    shrinks_to("[0, 0, 0, 0, 0]", |s| fails_if(s.bytes(&(0..=100))?, |bytes| bytes.len() > 4));
    shrinks_to("[900]", |s| {
        let items = (0..int(s, 1, 100)?).map(|_| int(s, 0, 1000)).collect::<Result<Vec<_>, _>>()?;
        fails_if(items, |items| items.iter().any(|n| *n >= 900))
    });
}

#[test]
fn strings_shrink_to_plain_letters() {
    shrinks_to(r#""aaaa""#, |s| fails_if(text(s)?, |text| text.encode_utf16().count() > 3));
    shrinks_to(r#""\u{80}""#, |s| fails_if(text(s)?, |text| !text.is_ascii()));
    shrinks_to(r#""A""#, |s| fails_if(text(s)?, |text| text.chars().any(|one| one.is_ascii_uppercase())));
}

#[test]
fn draws_keep_to_their_ranges() {
    holds(|s| fails_if(int(s, -3, 12)?, |n| !(-3..=12).contains(n)));
    holds(|s| fails_if(float(s, 0.0, 1e-3)?, |x| !(0.0..=1e-3).contains(x) || x.is_sign_negative()));
    holds(|s| fails_if(float(s, f64::MIN, f64::MAX)?, |x| !x.is_finite()));
    holds(|s| fails_if(s.float(Floats::new(0.1, 0.3, true).unwrap())?, |x| !(0.1..=0.3).contains(x)));
    holds(|s| {
        fails_if(s.text(&(2..=3))?, |units| !(2..=3).contains(&units.len()) || String::from_utf16(units).is_err())
    });
}

#[test]
fn a_generator_that_draws_until_it_is_content_ends() {
    shrinks_to("51", |s| {
        let mut odd = any(s)?;
        while odd % 2 == 0 {
            odd = any(s)?;
        }
        fails_if(odd, |n| *n > 50)
    });
}
