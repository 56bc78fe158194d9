//! JavaScript's `Math`, for code that uses `JSMath`. The loader offers it as the module `Math` too.

use super::Import;

type Function = fn(f64, f64) -> f64;

const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", |x, _| x.abs()),
    ("acos", |x, _| x.acos()),
    ("acosh", |x, _| x.acosh()),
    ("asin", |x, _| x.asin()),
    ("asinh", |x, _| x.asinh()),
    ("atan", |x, _| x.atan()),
    ("atan2", f64::atan2),
    ("atanh", |x, _| x.atanh()),
    ("cbrt", |x, _| x.cbrt()),
    ("ceil", |x, _| x.ceil()),
    ("clz32", |x, _| to_int32(x).leading_zeros().into()),
    ("cos", |x, _| x.cos()),
    ("cosh", |x, _| x.cosh()),
    ("exp", |x, _| x.exp()),
    ("expm1", |x, _| x.exp_m1()),
    ("floor", |x, _| x.floor()),
    ("fround", |x, _| (x as f32).into()),
    ("hypot", f64::hypot),
    ("imul", |x, y| to_int32(x).wrapping_mul(to_int32(y)).into()),
    ("log", |x, _| x.ln()),
    ("log10", |x, _| x.log10()),
    ("log1p", |x, _| x.ln_1p()),
    ("log2", |x, _| x.log2()),
    ("max", |x, y| if x.is_nan() || y.is_nan() { f64::NAN } else { std::cmp::max_by(x, y, f64::total_cmp) }),
    ("min", |x, y| if x.is_nan() || y.is_nan() { f64::NAN } else { std::cmp::min_by(x, y, f64::total_cmp) }),
    ("pow", |x, y| if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { x.powf(y) }),
    ("random", |_, _| fastrand::f64()),
    // Halves go up, where Rust's go away from zero.
    ("round", |x, _| if x - x.floor() >= 0.5 { x.ceil() } else { x.floor() }),
    ("sign", |x, _| if x == 0.0 { x } else { x.signum() }),
    ("sin", |x, _| x.sin()),
    ("sinh", |x, _| x.sinh()),
    ("sqrt", |x, _| x.sqrt()),
    ("tan", |x, _| x.tan()),
    ("tanh", |x, _| x.tanh()),
    ("trunc", |x, _| x.trunc()),
];

pub fn imports() -> Vec<Import> {
    let both = |&(name, function): &(&str, Function)| {
        [("env", format!("Math.{name}")), ("Math", name.to_owned())].map(|(module, name)| {
            Import::awaited(module, &name, &[], move |_, call| Ok(function(call.number(0), call.number(1))))
        })
    };
    FUNCTIONS.iter().flat_map(both).collect()
}

/// ECMAScript's ToInt32, which wraps.
fn to_int32(number: f64) -> i32 {
    (number.trunc().rem_euclid(2f64.powi(32)) as u32).cast_signed()
}
