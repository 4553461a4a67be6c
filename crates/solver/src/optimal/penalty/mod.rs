//! The fewest pushes of a large level: a bound from easier puzzles, and a dive for a solution that meets it.
//!
//! On a large level most pushes make plain progress, and a complete search drowns in their orderings.
//! So this one counts only *penalties*: the pushes that a solution takes beyond the matching bound.
//!
//! 1. The [`table`] gives every push its penalty, which is 0 for a push that makes progress.
//! 2. The [`ending`] finds the least penalty of filling the goals, and a zone round them in which it
//!    arises.
//! 3. A [`relaxation`] finds the least penalty of getting the boxes past each other to that zone.
//! 4. The [`dive`] looks for a real solution with no more penalty than those two.
//!
//! The matching's total and the two penalties add up to a lower bound. Step 3 counts a box's pushes
//! only until it first enters the zone, and step 2 only after it has last entered, so no push is
//! counted twice. If the dive finds a solution of that length, it is optimal. If not, the lower
//! bound stands, and the bidirectional search goes on.

mod dive;
mod ending;
mod free_routes;
mod relaxation;
mod table;
#[cfg(test)]
mod tests;

use ending::FillOrder;
use quadrille_board::Limit;
use relaxation::{INFINITE, Relaxation};
use table::Penalties;

use super::scheduler::{Abort, Scheduler};
use crate::bits::Bits;
use crate::maze::Way;

/// Raises the lower bound as far as the easier puzzles can, and looks for a solution of just that length.
pub(super) fn search<B: Bits>(scheduler: &mut Scheduler<B>) -> Result<(), Limit> {
    let Some(penalties) = Penalties::new(&scheduler.context)? else {
        return Ok(());
    };
    match prove_and_dive(scheduler, &penalties) {
        Err(Abort::Limit(limit)) => Err(limit),
        Ok(()) | Err(Abort::GaveUp) => Ok(()),
    }
}

fn prove_and_dive<B: Bits>(
    scheduler: &mut Scheduler<B>,
    penalties: &Penalties<B>,
) -> Result<(), Abort> {
    let (maze, start) = (scheduler.context.maze, scheduler.context.start);
    let order = FillOrder::new(scheduler, penalties)?;
    let fact = || penalties.at_least(maze, Way::Push, &order.zone, order.penalty);
    maze.claim("fill order", (Way::Push, &start.boxes, start.player), fact);
    let exits = order.zone.clone();
    let mut approach = Relaxation::new(&scheduler.context, penalties, Way::Push, exits, u64::MAX)?;
    let root = approach.node(&start.boxes, start.player)?;
    loop {
        let penalty = approach.known(root).lower;
        if penalty >= INFINITE {
            scheduler.raise(u32::MAX);
            return Ok(());
        }
        scheduler.raise(penalties.base + order.penalty + penalty);
        if approach.is_within(scheduler, root, penalty)? {
            break;
        }
    }
    if scheduler.penalty_leads {
        let allowance = scheduler.bounds.lower - penalties.base - order.penalty;
        dive::dive(scheduler, penalties, &order, &mut approach, allowance)?;
    }
    Ok(())
}
