//! The move at which a game was lost.
//!
//! Every position after an unsolvable one is unsolvable too, and a walk can be walked back. So the
//! first unsolvable position comes right after a push, and bisection over the pushes finds it.

use quadrille_board::{Budget, Limit, Meter, Moves};
use quadrille_sokoban::Position;

use crate::solvable::is_solvable;
use crate::unbalanced::Unbalanced;

/// Whether a list of moves leaves a level unsolvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub enum DeadEnd {
    /// The last position is solved, or can be.
    None,
    /// There was a solution before this move, counted from 1, and there is none after it. With 0,
    /// there was none to begin with.
    At(usize),
    /// A search met this limit before it knew.
    Unknown(Limit),
}

/// Finds the move that makes `position` unsolvable. A blocked move changes nothing, but is counted.
///
/// All its searches share the one `budget`.
///
/// ```
/// use quadrille_solver::{Budget, DeadEnd, Level, find_dead_end};
///
/// let level: Level = "#######|#@$ . #|#######".parse()?;
/// let budget = Budget::new().with_memory(1 << 30);
/// assert_eq!(find_dead_end(level.start(), &"Rl".parse()?, &budget)?, DeadEnd::None);
/// assert_eq!(find_dead_end(level.start(), &"RRRl".parse()?, &budget)?, DeadEnd::At(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the level has no boxes, or not as many goals as boxes.
pub fn find_dead_end(
    position: &Position,
    moves: &Moves,
    budget: &Budget,
) -> Result<DeadEnd, Unbalanced> {
    Unbalanced::check(position)?;
    Ok(bisect(position, moves, &budget.start()).unwrap_or_else(DeadEnd::Unknown))
}

fn bisect(start: &Position, moves: &Moves, meter: &Meter) -> Result<DeadEnd, Limit> {
    // The numbers of the moves that push, after a 0 for the start.
    let (mut candidates, mut position) = (vec![0], start.clone());
    for (number, direction) in (1..).zip(moves.directions()) {
        candidates.extend(position.step(direction).is_push().then_some(number));
    }
    let is_dead_after = |played: usize| {
        let mut position = start.clone();
        for direction in moves.directions().take(played) {
            position.step(direction);
        }
        is_solvable(&position, meter).map(|is_solvable| !is_solvable)
    };
    if !is_dead_after(moves.len())? {
        return Ok(DeadEnd::None);
    }
    // All candidates before `low` leave a solution, and the one at `high` leaves none.
    let (mut low, mut high) = (0, candidates.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if is_dead_after(candidates[middle])? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(DeadEnd::At(candidates[high]))
}
