//! What the walls of a grid enclose.

use super::board::SokobanTile;
use crate::{BitGrid, Cell, Grid, Size};

/// The edges of a grid that can be reached from the player, or else from the first box or goal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leaks {
    pub(super) top: bool,
    pub(super) bottom: bool,
    side: bool,
}

impl Leaks {
    pub(super) fn of(grid: &Grid<SokobanTile>) -> Self {
        let (rows, columns) = (grid.size().rows(), grid.size().columns());
        let find = |is_wanted: fn(_) -> bool| grid.cells().find(|it| is_wanted(*it.1));
        let inside =
            find(SokobanTile::has_player).or_else(|| find(|it| it.has_box() || it.has_goal()));
        let floor = BitGrid::from_fn(grid.size(), |cell| grid[cell] != SokobanTile::Wall);
        let room = inside.map(|(cell, _)| floor.flood_fill(cell));
        // With nothing in it, any part of the grid could be the room.
        let reaches = |row, column| room.iter().all(|it| it.contains(Cell::new(row, column)));
        Self {
            top: (0..columns).any(|column| reaches(0, column)),
            bottom: (0..columns).any(|column| reaches(rows - 1, column)),
            side: (0..rows).any(|row| reaches(row, 0) || reaches(row, columns - 1)),
        }
    }

    pub(super) fn any(self) -> bool {
        self.top || self.bottom || self.side
    }
}

/// Whether `grid` is laid out as Hexoban is: on the cells of one colour of a chessboard, and so
/// with gaps in its walls. The smallest such level has eight walls.
pub(super) fn is_hexagonal(grid: &Grid<SokobanTile>) -> bool {
    let used = grid.cells().filter(|it| *it.1 != SokobanTile::Floor);
    let colours = used.map(|(cell, _)| (cell.row() + cell.column()) % 2);
    let walls = grid.values().iter().filter(|&&it| it == SokobanTile::Wall);
    colours.is_sorted_by(|a, b| a == b) && walls.count() >= 8 && Leaks::of(grid).any()
}

/// `grid` without the columns of floor that some programs put to the right of a closed board.
pub(super) fn without_padding(grid: Grid<SokobanTile>) -> Grid<SokobanTile> {
    if grid
        .rows()
        .any(|row| row.last() != Some(&SokobanTile::Floor))
    {
        return grid;
    }
    let last = |row: &[SokobanTile]| row.iter().rposition(|&tile| tile != SokobanTile::Floor);
    match grid.rows().filter_map(last).max() {
        Some(last) if !Leaks::of(&grid).any() => {
            Grid::from_fn(Size::new(grid.size().rows(), last + 1), |cell| grid[cell])
        }
        _ => grid,
    }
}
