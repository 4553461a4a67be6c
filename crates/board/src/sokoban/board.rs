//! A Sokoban board as it was written, before any rule is checked.

use std::fmt;

use crate::origin::Origin;
use crate::{Cell, Direction, Grid, ParseError};

/// The glyphs of a player who faces each of [`Direction::ALL`].
pub(super) const ARROWS: [u8; 4] = *b"<^>v";

/// What is in one cell of a Sokoban board. `tile as u8` is its XSB glyph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u8)]
pub enum SokobanTile {
    /// A space, also read as `-` or `_`.
    #[default]
    Floor = b' ',
    /// `#`
    Wall = b'#',
    /// `.`
    Goal = b'.',
    /// `$`, also read as `b`.
    Box = b'$',
    /// `*`, also read as `B`.
    BoxOnGoal = b'*',
    /// `@`, also read as `p`, `^`, `>`, `v` or `<`.
    Player = b'@',
    /// `+`, also read as `P`.
    PlayerOnGoal = b'+',
}

impl SokobanTile {
    /// The XSB character that stands for this tile.
    #[inline]
    pub const fn glyph(self) -> char {
        self as u8 as char
    }

    /// The tile that `glyph` stands for, in any of the formats.
    #[inline]
    pub const fn from_glyph(glyph: char) -> Option<Self> {
        match glyph {
            ' ' | '-' | '_' => Some(Self::Floor),
            '#' => Some(Self::Wall),
            '.' => Some(Self::Goal),
            '$' | 'b' => Some(Self::Box),
            '*' | 'B' => Some(Self::BoxOnGoal),
            '@' | 'p' | '^' | '>' | 'v' | '<' => Some(Self::Player),
            '+' | 'P' => Some(Self::PlayerOnGoal),
            _ => None,
        }
    }

    /// Whether a box stands here.
    #[inline]
    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    /// Whether this is a goal, covered or not.
    #[inline]
    pub const fn has_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    /// Whether the player stands here.
    #[inline]
    pub const fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }
}

/// A rectangle of Sokoban tiles. It need not be a level: it may lack a player or goals.
///
/// ```
/// use quadrille_board::{Direction, SokobanBoard};
///
/// let board: SokobanBoard = "#####|#>$.#|#####".parse()?;
/// assert_eq!(board.facing(), Some(Direction::Right));
/// assert_eq!(board.rows().nth(1).unwrap(), "#@$.#");
/// # Ok::<(), quadrille_board::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SokobanBoard {
    pub(super) grid: Grid<SokobanTile>,
    pub(super) facing: Option<Direction>,
    pub(super) origin: Origin,
}

impl SokobanBoard {
    /// The board with these tiles.
    pub fn new(grid: Grid<SokobanTile>) -> Self {
        Self {
            grid,
            facing: None,
            origin: Origin::default(),
        }
    }

    /// The tiles. Short rows are filled up with floor.
    #[inline]
    pub fn grid(&self) -> &Grid<SokobanTile> {
        &self.grid
    }

    /// The way the player faces, if it was drawn as `^`, `>`, `v` or `<`.
    pub fn facing(&self) -> Option<Direction> {
        self.facing
    }

    /// The rows in plain XSB, with spaces for floor and none at the end.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.grid.rows().map(|row| {
            let last = row.iter().rposition(|&tile| tile != SokobanTile::Floor);
            row[..last.map_or(0, |last| last + 1)]
                .iter()
                .map(|tile| tile.glyph())
                .collect()
        })
    }

    /// The rows at full width, with `-` for floor.
    pub(super) fn dashed_rows(&self) -> impl Iterator<Item = String> {
        let glyph = |&tile: &SokobanTile| {
            if tile == SokobanTile::Floor {
                '-'
            } else {
                tile.glyph()
            }
        };
        self.grid
            .rows()
            .map(move |row| row.iter().map(glyph).collect())
    }

    /// Whether `rows`, the [plain ones](Self::rows), would lose a row or column that is all floor,
    /// or could pass for a board with spaces between its cells.
    pub(super) fn needs_dashes(&self, rows: &[String]) -> bool {
        rows.iter().any(String::is_empty)
            || rows.len() > 2 && spacing(&rows.iter().map(String::as_bytes)).is_some()
            || rows.iter().all(|row| row.starts_with(' '))
            || rows
                .iter()
                .all(|row| row.len() < self.grid.size().columns())
    }

    /// An error that points to where `cell`, or else the board, stood in the input.
    pub fn error_at(&self, cell: Option<Cell>, message: impl Into<String>) -> ParseError {
        self.origin.error_at(self, cell, message.into())
    }
}

/// How far apart the cells of `rows` stand, if there are up to three spaces between each two.
pub(super) fn spacing<'a>(rows: &(impl Iterator<Item = &'a [u8]> + Clone)) -> Option<usize> {
    let fits = |&(step, walls): &(usize, &[u8])| {
        let is_spaced = |row: &[u8]| {
            row.chunks(step)
                .all(|cell| cell[1..].trim_ascii().is_empty())
        };
        let has_walls = |row: &[u8]| row.windows(walls.len()).any(|part| part == walls);
        rows.clone().all(is_spaced) && rows.clone().any(has_walls)
    };
    let forms = [(2, &b"# #"[..]), (3, b"#  #  #"), (4, b"#   #   #")];
    forms.into_iter().find(fits).map(|(step, _)| step)
}

/// The rows in XSB, with an arrow for a player who faces some way. Floor is a space, unless it
/// takes `-` to show how large the board is.
impl fmt::Display for SokobanBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows: Vec<String> = self.rows().collect();
        if self.needs_dashes(&rows) {
            rows = self.dashed_rows().collect();
        }
        let player = self.facing.map_or(b'@', |facing| ARROWS[facing.index()]);
        f.write_str(
            &rows
                .join("\n")
                .replace('@', char::from(player).encode_utf8(&mut [0; 4])),
        )
    }
}
