//! How the small types print and parse. Boards and lists of moves have their own readers.

use std::fmt;
use std::str::FromStr;

use crate::{
    BitGrid, Direction, Grid, MarbleTile, Move, ObstacleTile, Outcome, ParseError, Size,
    SokobanFormat, SokobanTile, Symmetry,
};

/// The one of `all` that prints as `text`, in any case.
///
/// # Errors
///
/// If there is none. The message lists them all.
pub fn named<T: Copy + fmt::Display>(all: &[T], text: &str) -> Result<T, ParseError> {
    let is_named = |value: &T| value.to_string().eq_ignore_ascii_case(text.trim());
    all.iter().copied().find(is_named).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(T::to_string).collect();
        expected(text, &format!("one of {}", names.join(", ")))
    })
}

fn expected(text: &str, what: &str) -> ParseError {
    ParseError::new(1, text, 0, format!("expected {what}"))
}

/// Reads a direction's name or its letter, in any case.
///
/// ```
/// use quadrille_board::Direction;
///
/// assert_eq!(("Left".parse(), "u".parse()), (Ok(Direction::Left), Ok(Direction::Up)));
/// ```
impl FromStr for Direction {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let by_letter = text.trim().parse().ok().and_then(Self::from_letter);
        by_letter.map_or_else(|| named(&Self::ALL, text), Ok)
    }
}

/// Reads rows, then columns.
///
/// ```
/// assert_eq!("3x7".parse(), Ok(quadrille_board::Size::new(3, 7)));
/// ```
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let side = |digits: &str| digits.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(rows, columns)| Some(Self::new(side(rows)?, side(columns)?)));
        size.ok_or_else(|| expected(text, "rows by columns, such as 9x12"))
    }
}

/// The name in lower case, with hyphens. It is parsed from the same.
///
/// ```
/// use quadrille_board::Symmetry;
///
/// assert_eq!(Symmetry::HalfTurn.to_string(), "half-turn");
/// assert_eq!("mirror-rows".parse(), Ok(Symmetry::MirrorRows));
/// ```
impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Identity => "identity",
            Self::MirrorColumns => "mirror-columns",
            Self::MirrorRows => "mirror-rows",
            Self::HalfTurn => "half-turn",
            Self::Transpose => "transpose",
            Self::Clockwise => "clockwise",
            Self::Anticlockwise => "anticlockwise",
            Self::AntiTranspose => "anti-transpose",
        })
    }
}

impl FromStr for Symmetry {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(&Self::ALL, text)
    }
}

/// The name in lower case. It is parsed in any case, and so from the ending of a file's name.
///
/// ```
/// use quadrille_board::SokobanFormat;
///
/// assert_eq!(SokobanFormat::Rle.to_string(), "rle");
/// assert_eq!("SLC".parse(), Ok(SokobanFormat::Slc));
/// ```
impl fmt::Display for SokobanFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Xsb => "xsb",
            Self::Sok => "sok",
            Self::Slc => "slc",
            Self::Rle => "rle",
        })
    }
}

impl FromStr for SokobanFormat {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(&[Self::Xsb, Self::Sok, Self::Slc, Self::Rle], text)
    }
}

/// The [letter](Move::letter). It is parsed from the same.
///
/// ```
/// use quadrille_board::{Direction, Move};
///
/// assert_eq!(Move::new(Direction::Up, false).to_string(), "u");
/// assert_eq!("R".parse(), Ok(Move::new(Direction::Right, true)));
/// ```
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let step = |letter: char| Some(Self::new(Direction::from_letter(letter)?, letter < 'a'));
        let step = text.trim().parse().ok().and_then(step);
        step.ok_or_else(|| expected(text, "one letter of lurd, or of LURD for a push"))
    }
}

/// The [glyph](SokobanTile::glyph).
impl fmt::Display for SokobanTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.glyph().fmt(f)
    }
}

/// The [glyph](MarbleTile::glyph).
impl fmt::Display for MarbleTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.glyph().fmt(f)
    }
}

/// `.` or `#`.
impl fmt::Display for ObstacleTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Free => ".",
            Self::Blocked => "#",
        })
    }
}

/// A line for each row, with nothing between the values. A width applies to each value.
///
/// ```
/// use quadrille_board::{Grid, Size};
///
/// let grid = Grid::from_fn(Size::new(2, 2), |cell| 10 * cell.row() + cell.column());
/// assert_eq!(format!("{grid:3}"), "  0  1\n 10 11");
/// ```
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.rows().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            row.iter().try_for_each(|value| value.fmt(f))?;
        }
        Ok(())
    }
}

/// A line for each row, with `x` for a cell of the set and `.` for any other.
///
/// ```
/// use quadrille_board::{BitGrid, Size};
///
/// let diagonal = BitGrid::from_fn(Size::new(2, 3), |cell| cell.row() == cell.column());
/// assert_eq!(diagonal.to_string(), "x..\n.x.");
/// ```
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let glyph = |cell| if self.contains(cell) { 'x' } else { '.' };
        Grid::from_fn(self.size(), glyph).fmt(f)
    }
}

/// The solution, `unsolvable`, or the limit that was met.
///
/// ```
/// use quadrille_board::Outcome;
///
/// assert_eq!(Outcome::Solved("rR").to_string(), "rR");
/// assert_eq!(Outcome::<&str>::Unsolvable.to_string(), "unsolvable");
/// ```
impl<S: fmt::Display> fmt::Display for Outcome<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => solution.fmt(f),
            Self::Unsolvable => f.pad("unsolvable"),
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_parses_back() {
        for symmetry in Symmetry::ALL {
            assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
        }
        for direction in Direction::ALL {
            assert_eq!(direction.to_string().parse(), Ok(direction));
            for step in [false, true].map(|is_push| Move::new(direction, is_push)) {
                assert_eq!(step.to_string().parse(), Ok(step));
            }
        }
    }

    #[test]
    fn an_unknown_name_is_answered_with_the_known_ones() {
        let error = "north".parse::<Direction>().unwrap_err();
        assert_eq!(error.message(), "expected one of left, up, right, down");
        for text in ["", "3", "3x", "3x-1", "3x4x5"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
