//! The limits that a user may name, and what holds when they name none.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use quadrille_board::Budget;

use crate::memory;

/// The time for each Sokoban search, and for each new level.
pub const SOKOBAN_TIME: Duration = Duration::from_mins(1);

/// More threads than this only exhaust the system's.
const MOST_THREADS: usize = 1024;

/// The limits that a user has named.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For each puzzle. Zero lifts the limit.
    pub time: Option<Duration>,
    /// For all the puzzles together. The default is half of what is available.
    pub memory: Option<usize>,
    /// For all the puzzles together. The default is every core.
    pub threads: Option<NonZeroUsize>,
}

impl Limits {
    /// The working threads in all.
    pub fn threads(&self) -> usize {
        (self.threads).map_or_else(|| Budget::new().threads(), |n| n.get().min(MOST_THREADS))
    }

    /// The budget of each puzzle when `jobs` of them run at once. `default_time` applies if the
    /// user named none.
    pub fn budget(&self, jobs: usize, default_time: Option<Duration>) -> Budget {
        let memory = self.memory.unwrap_or_else(|| memory::available() / 2);
        let budget = Budget::new()
            .with_memory(memory / jobs)
            .with_threads(self.threads() / jobs);
        match self.time.or(default_time) {
            Some(time) if !time.is_zero() => budget.with_time(time),
            _ => budget,
        }
    }
}

/// So many `seconds` as [`Limits::time`].
///
/// # Errors
///
/// What to give instead of a number that is negative or NaN.
pub fn time_limit(seconds: f64) -> Result<Duration, &'static str> {
    const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
    match seconds {
        0.0 => Ok(Duration::ZERO),
        // A tiny limit must not round to 0, which means none.
        _ if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.clamp(1e-9, CENTURY))),
        _ => Err("give a number of seconds, such as 10 or 0.5, or 0 for no limit"),
    }
}

/// A seed for a user who named none, short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
