//! The result of `solve`.

use std::time::Duration;

use quadrille_board::{Moves, Outcome};
use quadrille_solver::Objective;
use serde::Serialize;

use crate::explanation::Explanation;
use crate::words::{limit_word, outcome_word};

/// How a Sokoban search ended, in the fields that `docs/cli.md` lists.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the fields are documented for their users")]
pub struct SearchRecord<'a> {
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<&'a Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    #[serde(flatten)]
    pub explanation: Option<&'a Explanation>,
    pub nodes: u64,
    pub seconds: f64,
}

impl<'a> SearchRecord<'a> {
    /// The record of a search for `objective`.
    pub fn new(
        objective: Objective,
        outcome: &'a Outcome<Moves>,
        explanation: Option<&'a Explanation>,
        nodes: u64,
        elapsed: Duration,
    ) -> Self {
        let (solution, stop) = match outcome {
            Outcome::Solved(moves) => (Some(moves), None),
            Outcome::Unsolvable => (None, None),
            Outcome::Stopped(stop) => (None, Some(stop)),
        };
        let proof = stop.filter(|_| objective != Objective::Any);
        Self {
            status: outcome_word(outcome),
            solution,
            moves: solution.map(Moves::len),
            pushes: solution.map(Moves::pushes),
            limit: stop.map(|stop| limit_word(stop.limit())),
            lower_bound: proof.map(|stop| stop.lower_bound()),
            explanation,
            nodes,
            seconds: elapsed.as_micros() as f64 / 1e6,
        }
    }
}
