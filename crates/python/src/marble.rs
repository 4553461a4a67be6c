//! Marble boards.

use pyo3::prelude::*;
use quadrille_board::Outcome;
use quadrille_frontend::{limit_word, outcome_word};
use quadrille_marble::Puzzle;
use serde_json::json;

use crate::errors::located;
use crate::limits::{Limits, interruptible};

/// The JSON of `marble solve`.
#[pyfunction]
pub fn solve_marbles(
    py: Python<'_>,
    board: &str,
    max_tilts: Option<usize>,
    limits: &Limits,
) -> PyResult<String> {
    let puzzle: Puzzle = board.parse().map_err(|fault| located("", &fault))?;
    let outcome = interruptible(py, limits.budget(1, None), |budget| {
        puzzle.solve_within(max_tilts.unwrap_or(usize::MAX), budget)
    })?;
    let status = outcome_word(&outcome);
    let record = match outcome {
        Outcome::Solved(tilts) => {
            json!({"status": status, "tilts": tilts.len(), "solution": tilts.to_string()})
        }
        Outcome::Unsolvable => json!({"status": status}),
        Outcome::Stopped(stop) => {
            let limit = limit_word(stop.limit());
            json!({"status": status, "limit": limit, "lower_bound": stop.lower_bound()})
        }
    };
    Ok(record.to_string())
}
