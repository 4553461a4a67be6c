//! Sokoban levels as their naive twins, and play on them.

use arbitrary::{Result, Unstructured};
use quadrille_board::{BitGrid, Cell, Direction, Grid, SokobanTile};
use quadrille_sokoban::{Level, Position};

use crate::generators::grid;
use crate::naive::sokoban::{Place, Warehouse};

/// The naive twin of a grid of tiles.
pub fn warehouse(tiles: &Grid<SokobanTile>) -> Warehouse {
    let glyph = |tile: &SokobanTile| match tile {
        SokobanTile::Floor => ' ',
        SokobanTile::Wall => '#',
        SokobanTile::Goal => '.',
        SokobanTile::Box => '$',
        SokobanTile::BoxOnGoal => '*',
        SokobanTile::Player => '@',
        SokobanTile::PlayerOnGoal => '+',
    };
    Warehouse(
        tiles
            .rows()
            .map(|row| row.iter().map(glyph).collect())
            .collect(),
    )
}

/// The position with walls wherever there is no `floor`.
pub fn position(floor: &BitGrid, goals: &BitGrid, boxes: &BitGrid, player: Cell) -> Position {
    use SokobanTile as Tile;
    let mut tiles = Grid::from_fn(floor.size(), |_| Tile::Wall);
    for (cells, plain, on_goal) in [
        (floor, Tile::Floor, Tile::Goal),
        (boxes, Tile::Box, Tile::BoxOnGoal),
        (
            &BitGrid::from_cells(floor.size(), [player]),
            Tile::Player,
            Tile::PlayerOnGoal,
        ),
    ] {
        for cell in cells.cells() {
            tiles[cell] = if goals.contains(cell) { on_goal } else { plain };
        }
    }
    let level = Level::from_grid(&tiles).expect("there is one player");
    level.start().clone()
}

/// A cell as the naive twins write it.
pub fn place(cell: Cell) -> Place {
    (cell.row(), cell.column())
}

/// A direction to step in. Most are pushes if there is one to make, and few are blocked.
pub fn step(u: &mut Unstructured, warehouse: &Warehouse) -> Result<Direction> {
    let wanted = match u.int_in_range(0..=15)? {
        0..=8 => Some(true),
        9..=14 => Some(false),
        _ => None,
    };
    let effects = Direction::ALL.map(|way| (way, warehouse.clone().step(way.letter())));
    let with_effect = |wanted| -> Vec<_> {
        let matching = effects.iter().filter(|&&(_, effect)| effect == wanted);
        matching.map(|&(way, _)| way).collect()
    };
    match [wanted, Some(false)]
        .map(with_effect)
        .iter()
        .find(|ways| !ways.is_empty())
    {
        Some(ways) => u.choose(ways).copied(),
        None => grid::direction(u),
    }
}
