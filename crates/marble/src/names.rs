//! The small types as text.

use std::fmt;
use std::str::FromStr;

use quadrille_board::ParseError;
use quadrille_board::internals::named;

use crate::{Challenge, Colour, Marble, Roll, Status};

/// `red` or `blue`. It is parsed from the same.
///
/// ```
/// use quadrille_marble::Colour;
///
/// assert_eq!(Colour::Red.to_string().parse(), Ok(Colour::Red));
/// assert_eq!("green".parse::<Colour>().unwrap_err().message(), "expected one of red, blue");
/// ```
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Red => "red",
            Self::Blue => "blue",
        })
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(&[Self::Red, Self::Blue], text)
    }
}

/// `playing`, `won` or `lost`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

impl FromStr for Status {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(&[Self::Playing, Self::Won, Self::Lost], text)
    }
}

/// `solvable`, `unsolvable`, `hardest`, or such as `11 tilts`.
impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solvable => f.pad("solvable"),
            Self::Tilts(1) => f.pad("1 tilt"),
            Self::Tilts(tilts) => f.pad(&format!("{tilts} tilts")),
            Self::Unsolvable => f.pad("unsolvable"),
            Self::Hardest => f.pad("hardest"),
        }
    }
}

/// A bare number is read as tilts too.
impl FromStr for Challenge {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = text.strip_suffix(" tilts").or(text.strip_suffix(" tilt"));
        let by_name = || named(&[Self::Solvable, Self::Unsolvable, Self::Hardest], text).ok();
        let tilts = number.unwrap_or(text).parse().ok().map(Self::Tilts);
        let expected = "expected solvable, unsolvable, hardest or a number of tilts";
        (tilts.or_else(by_name)).ok_or_else(|| ParseError::at(text, 0, expected))
    }
}

/// Such as `red at row 2, column 3`.
impl fmt::Display for Marble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.colour(), self.cell())
    }
}

/// Such as `red from row 1, column 1 into the hole at row 1, column 3`.
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.dropped {
            "into the hole at"
        } else {
            "to"
        };
        write!(f, "{} from {} {way} {}", self.colour, self.from, self.to)
    }
}

#[cfg(test)]
mod tests {
    use quadrille_board::Direction;

    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn a_challenge_is_read_back() {
        use Challenge::{Hardest, Solvable, Tilts, Unsolvable};
        for challenge in [Solvable, Tilts(1), Tilts(20), Unsolvable, Hardest] {
            assert_eq!(challenge.to_string().parse(), Ok(challenge));
        }
        assert!("tilts".parse::<Challenge>().is_err());
    }

    #[test]
    fn marbles_and_rolls_say_where() {
        let mut puzzle = puzzle("R.O");
        assert_eq!(puzzle.marbles()[0].to_string(), "red at row 1, column 1");
        assert_eq!(
            puzzle.tilt(Direction::Right)[0].to_string(),
            "red from row 1, column 1 into the hole at row 1, column 3"
        );
    }
}
