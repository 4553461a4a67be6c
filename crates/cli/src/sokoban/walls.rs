//! Where the walls of a level are open.

use quadrille_sokoban::{Cell, Direction, Level};

/// A remark on a level whose player could walk to the edge of the board if no box were in the way.
pub fn open_walls(level: &Level) -> Option<String> {
    let (start, size) = (level.start(), level.start().size());
    let room = start.walls().complement().flood_fill(start.player());
    let is_at_edge = |&cell: &Cell| {
        Direction::ALL
            .iter()
            .any(|&way| size.neighbour(cell, way).is_none())
    };
    let gap = room.cells().find(is_at_edge)?;
    Some(format!(
        "the walls are open at {gap}; if the level was pasted, check its rows and spaces"
    ))
}
