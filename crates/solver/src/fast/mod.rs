//! The fast search, which looks for any solution at all.
//!
//! No one method solves every kind of level, so several take turns. From the top down:
//!
//! | Module | Its part |
//! |---|---|
//! | [`portfolio`] | shares the work among its members and the threads |
//! | [`member`] | runs one strategy, as a series of searches with different settings |
//! | [`local`] | is the strategy for large levels, which searches a few boxes at a time |
//! | [`feature_search`] | is one search: it chooses which move to play next |
//! | [`heuristics`] | tell a search which positions are good |
//! | [`moves`] | lists the macro moves of a position |
//! | [`worker`], [`tree`] | hold what the searches share, above all the positions that they have seen |
//!
//! Searches by pushes add their positions to one tree, and searches by pulls to another. The level
//! is solved when a position is in both.
//!
//! # Why "unsolvable" is a proof
//!
//! It is reported only when a main search has no move left to play. A main search starts from the
//! real start, or from every way in which the level can end. Its heuristic orders moves and never
//! drops one. It leaves out only positions that a [deadlock test](crate::deadlock) has proved dead,
//! and pushes that a PI-corral makes needless. So if there were a solution, the search would have
//! followed it to the other tree's root. A search that stops at a limit reports the limit instead.

mod feature_search;
mod frontier;
mod heuristics;
mod local;
mod member;
mod moves;
mod novelty;
mod obstacles;
mod plan;
mod portfolio;
mod rank;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

use quadrille_board::{Limit, Meter, Outcome};
use worker::{Ending, Shared};

use crate::bits::Bits;
use crate::maze::{Maze, Push, State};

/// Searches for pushes that solve `start`, which is not solved yet.
pub(crate) fn search<B: Bits>(
    maze: &Maze<B>,
    start: &State<B>,
    meter: &Meter,
) -> Result<Outcome<Vec<Push>>, Limit> {
    let shared = Shared::new(maze, start, &maze.floor, meter)?;
    let Err(ending) = portfolio::run(&shared);
    match ending {
        Ending::Met(ids) => Ok(Outcome::Solved(shared.pushes_through(ids))),
        Ending::Exhausted => Ok(Outcome::Unsolvable),
        Ending::Limit(limit) => Err(limit),
    }
}

/// A thread that panics takes the whole search with it, so a poisoned lock needs no handling.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
