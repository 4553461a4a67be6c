//! What the fuzz oracles and the benchmarks reach into. None of this is stable.

use quadrille_board::{Budget, Moves, Outcome};
use quadrille_sokoban::{Environments, Position};

pub use crate::deadlock::find_deadlock_with;
use crate::generate::Generator;
use crate::labels::Labeller;
use crate::maze::ClaimLog;
pub use crate::maze::{Claim, Fact};
use crate::solve::{Objective, search_with};
pub use crate::tuning::Thresholds;

/// [`solve`](crate::solve()) for a balanced position with other `thresholds`. It also gives all that the
/// search concluded on the way.
pub fn solve_with_claims(
    position: &Position,
    objective: Objective,
    budget: &Budget,
    thresholds: &Thresholds,
) -> (Outcome<Moves>, Vec<Claim>) {
    let (log, meter) = (ClaimLog::default(), budget.start());
    let outcome = search_with(
        position,
        objective,
        &meter,
        thresholds.clone(),
        Some(log.clone()),
    );
    let claims = log.lock().map(|mut claims| std::mem::take(&mut *claims));
    (
        outcome.unwrap_or_else(Outcome::from),
        claims.unwrap_or_default(),
    )
}

/// A labeller that searches for each label, as it does on levels that are too large for a table.
pub fn labeller_by_search(environments: Environments) -> Labeller {
    Labeller::by_search(environments)
}

/// Makes `generator` try only so many `changes` on each level, which gives easier levels much sooner.
pub fn hurry(generator: &mut Generator, changes: u32) {
    generator.changes = changes;
}
