//! Why a level has no solution.

use std::fmt;

use quadrille_board::{Budget, SokobanBoard};
use quadrille_sokoban::{Deadlock, DeadlockKind, Level};
use serde::Serialize;

/// How a stuck box is drawn.
const STUCK: &str = "X";

/// Why a level is unsolvable.
#[derive(Debug, Serialize)]
pub struct Explanation {
    reason: &'static str,
    /// The row and the column of each box to blame, from 1.
    stuck: Vec<[usize; 2]>,
    #[serde(skip)]
    deadlock: Option<Deadlock>,
}

impl Explanation {
    /// Looks for boxes to blame in a `level` that a search has proved unsolvable.
    pub fn of(level: &Level, budget: &Budget) -> Self {
        let deadlock = quadrille_solver::find_deadlock(level.start(), budget);
        let deadlock = deadlock.ok().flatten();
        let boxes = deadlock.iter().flat_map(Deadlock::boxes);
        Self {
            reason: match deadlock.as_ref().map(Deadlock::kind) {
                Some(DeadlockKind::DeadSquare) => "dead_square",
                Some(DeadlockKind::Frozen) => "frozen",
                Some(DeadlockKind::TooFewGoals) => "too_few_goals",
                Some(DeadlockKind::Corral) => "corral",
                Some(_) => "tangled",
                None => "search",
            },
            stuck: boxes
                .map(|cell| [cell.row() + 1, cell.column() + 1])
                .collect(),
            deadlock,
        }
    }

    /// The rows of `board` with the stuck boxes marked, and a line that says so.
    pub fn draw(&self, board: &SokobanBoard) -> String {
        let mut rows: Vec<_> = board.to_string().lines().map(String::from).collect();
        for &[row, column] in &self.stuck {
            rows[row - 1].replace_range(column - 1..column, STUCK);
        }
        rows.extend((!self.stuck.is_empty()).then(|| format!("{STUCK} marks a stuck box")));
        rows.join("\n")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.deadlock {
            Some(deadlock) => deadlock.fmt(f),
            None => f.write_str("the search has ruled out every line of play"),
        }
    }
}
