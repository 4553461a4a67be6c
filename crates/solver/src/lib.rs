//! A Sokoban solver: fast and optimal search, deadlock proofs and level generation.
//!
//! ```
//! use std::time::Duration;
//! use quadrille_solver::{Budget, Level, Objective, Outcome, solve};
//!
//! let level: Level = "---####|---#--#|---#--#|---#$.#|####--#|#-----#|#@$.--#|#######".parse()?;
//! let budget = Budget::new().with_time(Duration::from_secs(10)).with_memory(1 << 30);
//! match solve(level.start(), Objective::Pushes, &budget)?.outcome() {
//!     Outcome::Solved(moves) => assert_eq!(moves.pushes(), 6),
//!     Outcome::Unsolvable => println!("there is no solution"),
//!     Outcome::Stopped(stop) => println!("{stop}: at least {} pushes", stop.lower_bound()),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every search takes a [`Budget`] of time, memory and nodes, which can also cancel it from another
//! thread and report its progress. Running out of budget is never mistaken for a proof.
//!
//! | To | Use |
//! |---|---|
//! | solve a level, fast or in the fewest pushes or moves | [`solve()`] |
//! | do so for a level that starts with every box on a goal | [`solve_with_push`] |
//! | make a solution shorter, in pushes, moves or box lines | [`shorten_by`] |
//! | learn which boxes are stuck, and why | [`find_deadlock`] |
//! | learn at which move a game was lost | [`find_dead_end`] |
//! | label the positions of learning environments | [`Labeller`] |
//! | make new levels | [`Generator`] |
//!
//! # Reading the source
//!
//! `docs/glossary.md` defines the terms. Each module uses only those in the rows below its own.
//!
//! | Modules | What they hold |
//! |---|---|
//! | `names` | How objectives and measures print and parse |
//! | `labels` | Exact labels for learning environments |
//! | `dead_end`, `generate`, `with_push` | Tasks that take several searches |
//! | `solve`, `solvable` | The entry points of all searches |
//! | `fast`, `optimal`, `shorten` | The search for any solution, those for the shortest, and the optimiser |
//! | `deadlock` | Proofs that a position cannot be solved |
//! | `matching`, `problem` | The lower bound; a level as one direction of search sees it |
//! | `store`, `work` | Tables and queues that keep to the budget; the count that stands in for a clock |
//! | `maze` | The board as bit sets |
//! | `bits`, `tuning` | Sets of squares; the numbers that steer the searches |
//!
//! # Features
//!
//! - `serde`: levels, positions, moves and outcomes, checked on the way in.

mod bits;
mod dead_end;
mod deadlock;
mod fast;
mod generate;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod labels;
mod matching;
mod maze;
mod names;
mod optimal;
mod problem;
mod shorten;
mod solvable;
mod solve;
mod store;
mod tuning;
mod unbalanced;
mod with_push;
mod work;

pub use dead_end::{DeadEnd, find_dead_end};
pub use deadlock::find_deadlock;
pub use generate::{Difficulty, GenerateError, Generated, Generator, Nearest};
pub use labels::{DeadEnds, Labeller};
pub use quadrille_board::{
    Budget, Cancel, Cell, Direction, Limit, Meter, Move, Moves, Outcome, ParseError, Progress,
    Reservation, Size, Stop,
};
/// The rules and the file formats, with every type that a [`Level`] or a [`Position`] works with.
///
/// ```
/// let levels = quadrille_solver::sokoban::SokobanReader::new(&b"#@$.#\n\n#.$@#"[..]);
/// assert_eq!(levels.count(), 2);
/// ```
pub use quadrille_sokoban as sokoban;
pub use quadrille_sokoban::{Deadlock, DeadlockKind, Level, Metrics, Position, Replay, Verdict};
pub use shorten::{Measure, NotASolution, shorten, shorten_by};
pub use solve::{Objective, Report, solve};
pub use unbalanced::Unbalanced;
pub use with_push::solve_with_push;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
