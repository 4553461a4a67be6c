//! The result of `verify`.

use quadrille_board::{Budget, Limit, Moves, Outcome};
use quadrille_sokoban::{Grading, Level, Metrics, Position, Verdict};
use quadrille_solver::{DeadEnd, Objective, Unbalanced, find_dead_end, solve_with_push};
use serde::{Serialize, Serializer};

use crate::words::limit_word;

/// How far an answer got, in the fields that `docs/cli.md` lists.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the fields are documented for their users")]
pub struct Verification {
    #[serde(serialize_with = "as_status")]
    pub status: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<usize>,
    #[serde(flatten)]
    pub metrics: Metrics,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<usize>,
    pub delivered: usize,
    #[serde(rename = "rows", serialize_with = "as_rows")]
    pub position: Position,
    #[serde(skip_serializing_if = "Found::is_unknown")]
    pub dead_at: Found,
    #[serde(skip_serializing_if = "Found::is_unknown")]
    pub optimal_moves: Found,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_word")]
    pub limit: Option<Limit>,
}

impl Verification {
    /// Plays `moves`, and searches for nothing.
    pub fn new(level: &Level, moves: &Moves, is_lenient: bool) -> Self {
        let grading = if is_lenient {
            Grading::Lenient
        } else {
            Grading::Strict
        };
        let grade = level.start().grade(moves, grading);
        Self {
            status: grade.verdict,
            at: (grade.verdict == Verdict::Illegal).then_some(grade.metrics.moves + 1),
            metrics: grade.metrics,
            skipped: is_lenient.then_some(grade.skipped),
            delivered: grade.position.delivered(),
            position: grade.position,
            dead_at: Found::Unknown,
            optimal_moves: Found::Unknown,
            limit: None,
        }
    }
}

/// A number that a search was to find.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Found {
    /// Nobody asked, or the search met a limit.
    Unknown,
    /// There is provably none. In JSON this is `null`.
    Nothing,
    /// It is this.
    Number(usize),
}

impl Found {
    fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }
}

/// The searches that a user wants for each answer.
#[derive(Debug)]
pub struct Searches {
    for_dead_end: bool,
    for_optimum: bool,
    /// The fewest moves of the latest level, since a level often has several answers in a row.
    latest: Option<(Level, Outcome<usize>)>,
}

impl Searches {
    /// The searches for the move that lost the game and for the fewest moves, if either is wanted.
    pub fn new(for_dead_end: bool, for_optimum: bool) -> Option<Self> {
        (for_dead_end || for_optimum).then_some(Self {
            for_dead_end,
            for_optimum,
            latest: None,
        })
    }

    /// Adds what they find to the `verification` of `moves` on `level`.
    ///
    /// # Errors
    ///
    /// If the solver refuses the level.
    pub fn run(
        &mut self,
        level: &Level,
        moves: &Moves,
        verification: &mut Verification,
        budget: &Budget,
    ) -> Result<(), Unbalanced> {
        if self.for_dead_end {
            let mut tried = moves.clone();
            tried.truncate(verification.metrics.moves + verification.skipped.unwrap_or(0));
            match find_dead_end(level.start(), &tried, budget)? {
                DeadEnd::None => verification.dead_at = Found::Nothing,
                DeadEnd::At(number) => verification.dead_at = Found::Number(number),
                DeadEnd::Unknown(limit) => verification.limit = Some(limit),
            }
        }
        if self.for_optimum {
            match self.optimum(level, budget)? {
                Outcome::Solved(moves) => verification.optimal_moves = Found::Number(moves),
                Outcome::Unsolvable => verification.optimal_moves = Found::Nothing,
                Outcome::Stopped(stop) => verification.limit = Some(stop.limit()),
            }
        }
        Ok(())
    }

    fn optimum(&mut self, level: &Level, budget: &Budget) -> Result<Outcome<usize>, Unbalanced> {
        if let Some((_, outcome)) = self.latest.as_ref().filter(|(latest, _)| latest == level) {
            return Ok(outcome.clone());
        }
        let report = solve_with_push(level.start(), Objective::Moves, budget)?;
        let outcome = report.into_outcome().map(|moves| moves.len());
        self.latest = Some((level.clone(), outcome.clone()));
        Ok(outcome)
    }
}

#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes the field by reference"
)]
fn as_status<S: Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(verdict)
}

#[expect(
    clippy::ref_option,
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes the field by reference"
)]
fn as_word<S: Serializer>(limit: &Option<Limit>, serializer: S) -> Result<S::Ok, S::Error> {
    limit.map(limit_word).serialize(serializer)
}

fn as_rows<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(position.to_string().lines())
}
