//! The words that scripts match on.

use quadrille_board::{Limit, Outcome};

/// The `status` field of a search's record.
pub fn outcome_word<S>(outcome: &Outcome<S>) -> &'static str {
    match outcome {
        Outcome::Solved(_) => "solved",
        Outcome::Unsolvable => "unsolvable",
        Outcome::Stopped(_) => "limit",
    }
}

/// The `limit` field of a search's record.
pub fn limit_word(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Nodes => "node",
        Limit::Length => "length",
        _ => "other",
    }
}
