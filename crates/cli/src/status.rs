//! How a run ended, and its exit code.

use std::process::ExitCode;

use quadrille_board::{Limit, Outcome};

/// How a run, or one puzzle of it, ended. A batch ends with the greatest status of its puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// Unsolvable, a solution that does not solve, or a counter-example.
    No,
    /// Stopped at a limit.
    Stopped,
    BadInput,
    Interrupted,
}

impl Status {
    /// Takes in the status of one more puzzle.
    pub fn merge(&mut self, other: Self) {
        *self = other.max(*self);
    }

    pub const fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::No => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Limit> for Status {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Cancelled => Self::Interrupted,
            _ => Self::Stopped,
        }
    }
}

impl<S> From<&Outcome<S>> for Status {
    fn from(outcome: &Outcome<S>) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Done,
            Outcome::Unsolvable => Self::No,
            Outcome::Stopped(stop) => stop.limit().into(),
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}
