//! From a board as it was written to one that the rules accept.

use std::fmt;
use std::str::FromStr;

use quadrille_board::{
    BitGrid, Cell, Direction, Grid, ParseError, SokobanBoard, SokobanTile, Symmetry,
};

use crate::Position;
use crate::layout::Layout;

/// A board with exactly one player: where play starts.
///
/// A level may have no boxes, or more or fewer of them than goals, as practice boards do. It needs
/// no outer wall. It is parsed from XSB rows, or from one line with `|` between the rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Level {
    start: Position,
    facing: Direction,
}

/// Why a grid is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// No tile has the player.
    #[error("the level has no player: put `@` on a floor cell, or `+` on a goal")]
    NoPlayer,
    /// This cell has a player, and so has an earlier one.
    #[error("a second player: levels with several players are unsupported")]
    SecondPlayer(Cell),
}

impl LevelError {
    /// The cell at fault, if there is one.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::NoPlayer => None,
            Self::SecondPlayer(cell) => Some(cell),
        }
    }
}

impl Level {
    /// The level with these tiles, whose player faces right.
    ///
    /// # Errors
    ///
    /// Unless there is exactly one player.
    pub fn from_grid(grid: &Grid<SokobanTile>) -> Result<Self, LevelError> {
        let [mut walls, mut goals, mut boxes] = [(); 3].map(|()| BitGrid::new(grid.size()));
        let mut player = None;
        for (row, tiles) in grid.rows().enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                let cell = Cell::new(row, column);
                if tile == SokobanTile::Wall {
                    walls.insert(cell);
                    continue;
                }
                if tile.has_goal() {
                    goals.insert(cell);
                }
                if tile.has_box() {
                    boxes.insert(cell);
                }
                if tile.has_player() && player.replace(cell).is_some() {
                    return Err(LevelError::SecondPlayer(cell));
                }
            }
        }
        let player = player.ok_or(LevelError::NoPlayer)?;
        Ok(Position::new(Layout::new(walls, goals), &boxes, player).into())
    }

    /// The position before the first move.
    #[inline]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The way the player looks at the start: right, unless the board said otherwise.
    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// This level with the player looking towards `facing`.
    #[must_use]
    pub fn with_facing(self, facing: Direction) -> Self {
        Self { facing, ..self }
    }

    /// This level, turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let start = &self.start;
        let image = |cell| symmetry.cell(cell, start.size());
        let layout = Layout::new(
            start.walls().transformed(symmetry),
            start.goals().transformed(symmetry),
        );
        let mut boxes = BitGrid::new(symmetry.size(start.size()));
        boxes.extend(start.boxes().map(image));
        Self {
            start: Position::new(layout, &boxes, image(start.player())),
            facing: symmetry.direction(self.facing),
        }
    }
}

/// The level that starts from a position.
impl From<Position> for Level {
    fn from(start: Position) -> Self {
        Self {
            start,
            facing: Direction::Right,
        }
    }
}

impl TryFrom<&SokobanBoard> for Level {
    type Error = ParseError;

    fn try_from(board: &SokobanBoard) -> Result<Self, ParseError> {
        let level = Self::from_grid(board.grid())
            .map_err(|error| board.error_at(error.cell(), error.to_string()))?;
        let facing = board.facing().unwrap_or(level.facing);
        Ok(level.with_facing(facing))
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::try_from(&text.parse::<SokobanBoard>()?)
    }
}

/// Reads the [start](Level::start) of a level.
///
/// ```
/// let position: quadrille_sokoban::Position = "#####|#@$.#|#####".parse()?;
/// assert_eq!(position.to_string().parse(), Ok(position));
/// # Ok::<(), quadrille_sokoban::ParseError>(())
/// ```
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|level: Level| level.start)
    }
}

/// Writes the board as XSB, which has no facing.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start.fmt(f)
    }
}
