//! Everything random in a run follows from one seed, so that `--seed` repeats it.

use fastrand::Rng;

/// A stream of random numbers for one use of the run's seed.
pub fn rng_for(seed: u64, purpose: &str) -> Rng {
    let mut bytes = [0; 8];
    blake3::Hasher::new().update(&seed.to_le_bytes()).update(purpose.as_bytes()).finalize_xof().fill(&mut bytes);
    Rng::with_seed(u64::from_le_bytes(bytes))
}
