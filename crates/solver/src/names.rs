//! The names of the objectives and the measures, which are those of the command line.

use std::fmt;
use std::str::FromStr;

use quadrille_board::ParseError;
use quadrille_board::internals::named;

use crate::shorten::Measure;
use crate::solve::Objective;

/// The name in lower case, with hyphens. It is parsed from the same.
///
/// ```
/// use quadrille_solver::Objective;
///
/// assert_eq!(Objective::PushesMoves.to_string(), "pushes-moves");
/// assert_eq!("any".parse(), Ok(Objective::Any));
/// ```
impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Any => "any",
            Self::Pushes => "pushes",
            Self::Moves => "moves",
            Self::PushesMoves => "pushes-moves",
            Self::MovesPushes => "moves-pushes",
        })
    }
}

impl FromStr for Objective {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        use Objective::{Any, Moves, MovesPushes, Pushes, PushesMoves};
        named(&[Any, Pushes, Moves, PushesMoves, MovesPushes], text)
    }
}

/// The name in lower case, with hyphens. It is parsed from the same.
///
/// ```
/// use quadrille_solver::Measure;
///
/// assert_eq!(Measure::Moves.to_string(), "moves");
/// assert_eq!("box-lines".parse(), Ok(Measure::BoxLines));
/// ```
impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
            Self::BoxLines => "box-lines",
        })
    }
}

impl FromStr for Measure {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(&[Self::Pushes, Self::Moves, Self::BoxLines], text)
    }
}
