//! Whether a position can be solved, for callers that have no use for the solution.

use quadrille_board::{Limit, Meter, Outcome};
use quadrille_sokoban::Position;

use crate::bits::with_bits;
use crate::fast;
use crate::maze::{self, Layout, Maze};

/// Runs the search for any solution of a balanced `position`, and spends nothing on shortening it.
pub(crate) fn is_solvable(position: &Position, meter: &Meter) -> Result<bool, Limit> {
    if position.is_solved() {
        return Ok(true);
    }
    let _maze = maze::reserve(position, meter)?;
    let layout = Layout::new(position.walls(), position.player());
    meter.check()?;
    let outcome = with_bits!(layout, B => match Maze::<B>::from_position(layout, position) {
        Some((maze, start)) => fast::search(&maze, &start, meter)?.map(drop),
        None => Outcome::Unsolvable,
    });
    match outcome {
        Outcome::Solved(()) => Ok(true),
        Outcome::Unsolvable => Ok(false),
        Outcome::Stopped(stop) => Err(stop.limit()),
    }
}
