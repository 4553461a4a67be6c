//! What the fuzz oracles and the benchmarks reach into. None of this is stable.

use quadrille_board::{Budget, Moves, Outcome};
use quadrille_sokoban::{Environments, Position};

pub use crate::deadlock::find_deadlock_with;
use crate::generate::Generator;
use crate::labels::Labeller;
use crate::maze::ClaimLog;
pub use crate::maze::{Claim, Fact, Listener};
use crate::solve::{Objective, search_with};
pub use crate::tuning::Thresholds;

/// [`solve`](crate::solve()) for a balanced position with other `thresholds`. The `listener` hears all
/// that the search concludes on the way.
pub fn solve_with(
    position: &Position,
    objective: Objective,
    budget: &Budget,
    thresholds: Thresholds,
    listener: Option<ClaimLog>,
) -> Outcome<Moves> {
    search_with(position, objective, &budget.start(), thresholds, listener)
        .unwrap_or_else(Outcome::from)
}

/// A labeller that searches for each label, as it does on levels that are too large for a table.
pub fn labeller_by_search(environments: Environments) -> Labeller {
    Labeller::by_search(environments)
}

/// Makes `generator` try only so many `changes` on each level, which gives easier levels much sooner.
pub fn hurry(generator: &mut Generator, changes: u32) {
    generator.changes = changes;
}
