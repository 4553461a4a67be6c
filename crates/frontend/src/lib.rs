//! What the `quadrille` command and the Python package must agree on: the default limits, and the
//! fields and words of their results. This API is not stable.

mod explanation;
mod limits;
mod memory;
mod search;
mod verification;
mod words;

pub use explanation::Explanation;
pub use limits::{Limits, SOKOBAN_TIME, random_seed, time_limit};
pub use memory::parse_size;
pub use search::SearchRecord;
pub use verification::{Found, Searches, Verification};
pub use words::{limit_word, outcome_word};
