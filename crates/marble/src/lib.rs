//! Marble-tilt puzzles: rules, shortest solutions, board generation and shrinking.
//!
//! ```
//! use quadrille_marble::{Budget, Puzzle};
//!
//! let rows = ["#######", "#...RB#", "#.#####", "#.....#", "#####.#", "#O....#", "#######"];
//! let puzzle: Puzzle = rows.join("\n").parse()?;
//! let budget = Budget::new().with_memory(256 << 20);
//! let solution = puzzle.solve(&budget).solved().expect("it can be won");
//! assert_eq!(solution.to_string(), "LDRDL");
//! # Ok::<(), quadrille_marble::ParseError>(())
//! ```
//!
//! - [`Puzzle`] has the rules and the general search: any number of marbles and holes, any size.
//! - [`JudgeSolver`] is the tuned search, for the [`JudgeBoard`]s of the Baekjoon [`Problem`]s.
//! - [`Generator`] makes boards of a chosen [`Challenge`].
//! - [`Probes`] and [`shrink`] find a small board on which somebody's solution is wrong.
//!
//! # Features
//!
//! - `serde`: every value, with puzzles and solutions as text. All is checked on the way in.
//! - `arbitrary`: valid [`Puzzle`]s, [`JudgeBoard`]s and [`Generator`]s for a fuzzer, and the small types.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod error;
mod generate;
mod judge;
mod names;
mod picture;
mod puzzle;
mod search;
#[cfg(feature = "serde")]
mod serde_forms;
mod solution;
#[cfg(test)]
mod testing;

pub use num_bigint::BigUint;
pub use quadrille_board::{
    Budget, Cancel, Cell, Direction, Grid, Limit, MarbleBoard, MarbleReader, MarbleTile, Meter,
    Outcome, ParseError, Picture, Progress, ReadError, Reservation, Size, Stop, Symmetry,
};

pub use error::PuzzleError;
pub use generate::{Challenge, GenerateError, Generator, Probes, shrink};
pub use judge::{JudgeBoard, JudgeSolver, Problem, UnknownProblem};
pub use puzzle::{Colour, Marble, Puzzle, Roll, Status};
pub use search::Shortest;
pub use solution::{ParseSolutionError, Solution};

/// What the fuzz oracles and benchmarks reach into. Not stable.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::judge::Kernel;

    /// A solver that keeps to `kernel`.
    pub fn solver_with(kernel: Kernel) -> crate::JudgeSolver {
        crate::JudgeSolver::with_kernel(kernel)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
