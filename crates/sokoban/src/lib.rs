//! The rules of Sokoban: levels, positions, undo, LURD moves, walks and simple deadlocks.
//!
//! ```
//! use quadrille_sokoban::{Direction, Game, Level, Step};
//!
//! let level: Level = "#######|#@$ . #|#######".parse()?;
//! let mut game = Game::new(level);
//! assert_eq!(game.step(Direction::Up), Step::Blocked);
//! assert_eq!(game.step(Direction::Right), Step::Pushed);
//! assert_eq!(game.step(Direction::Right), Step::PushedOntoGoal);
//! assert!(game.position().is_solved());
//! assert_eq!(game.moves().to_string(), "RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The player steps in four directions, pushes one box and never two, and never pulls. The edge of
//! the grid stops the player and boxes like a wall.
//!
//! | Type | What it is |
//! |---|---|
//! | [`Level`] | A board that has been checked: where play starts |
//! | [`Position`] | Where everything stands, without history; cheap to clone, hash and compare |
//! | [`Game`] | A position with its history, facing, undo and redo |
//! | [`ReverseGame`] | A level played backwards, by pulling the boxes off their goals |
//! | [`Push`] | One push without its walk: what a solver makes, and takes back by pulling |
//! | [`Environments`] | Thousands of games that step together, with rewards and observations |
//! | [`Metrics`] | The moves, pushes and finer measures of a solution |
//! | [`Grade`] | How far an answer got, played strictly or as an environment would |
//! | [`LevelKey`] | What makes two levels the same, whatever their spelling or orientation |
//! | [`Merger`] | Joins collections, so that each level stands once with all its solutions |
//! | [`DeadlockDetector`] | Finds the boxes that are stuck for good, where that needs no search |
//!
//! This crate never searches for a solution; `quadrille-solver` does.
//!
//! # Files
//!
//! [`SokobanReader`] reads a collection in any format, and [`SokobanWriter`] writes one.
//! [`SokobanFile`] adds to a file and keeps every byte that it had.
//!
//! ```
//! use quadrille_sokoban::{Level, SokobanFormat, SokobanReader, SokobanWriter};
//!
//! # #[cfg(feature = "xml")] {
//! let slc = "<SokobanLevels><LevelCollection><Level Id='One'>
//!     <L>#####</L><L>#@$.#</L><L>#####</L>
//!     </Level></LevelCollection></SokobanLevels>";
//! let mut reader = SokobanReader::new(slc.as_bytes());
//! let entry = reader.next().unwrap()?;
//! assert_eq!(Level::try_from(entry.board()?)?.start().box_count(), 1);
//!
//! let mut writer = SokobanWriter::new(Vec::new(), SokobanFormat::Rle, reader.collection())?;
//! writer.write(&entry)?;
//! assert!(writer.finish()?.starts_with(b"One\n\n5#|#@$.#|5#\n"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! - `encodings` (default): telling GBK and other legacy encodings from the text.
//! - `xml` (default): reading SLC.
//! - `serde`: levels, positions and games, checked on the way in.
//! - `arbitrary`: valid levels and positions for a fuzzer, and levels that come with a solution.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod deadlock;
mod environments;
mod game;
mod grade;
mod key;
mod layout;
mod level;
mod merge;
mod metrics;
mod picture;
mod placement;
mod position;
mod push;
mod push_route;
mod region;
mod replay;
mod reverse;
#[cfg(feature = "serde")]
mod serde_forms;
mod square_set;
mod walk;

#[cfg(feature = "arbitrary")]
pub use crate::arbitrary::SolvableLevel;
pub use deadlock::{Deadlock, DeadlockDetector, DeadlockKind};
pub use environments::{EnvironmentError, Environments, Episode, EpisodeRules};
pub use game::Game;
pub use grade::{Grade, Grading};
pub use key::LevelKey;
pub use level::{Level, LevelError};
pub use merge::{Merged, Merger};
pub use metrics::Metrics;
pub use placement::PlacementError;
pub use position::{Position, Step};
pub use push::Push;
pub use quadrille_board::{
    AddError, BitGrid, Cell, Description, Direction, Encoding, Glyphs, GlyphsError, Grid, Loss,
    Move, Moves, ParseError, Picture, ReadError, ReverseMoves, SavedGame, Size, SokobanBoard,
    SokobanEntry, SokobanFile, SokobanFormat, SokobanReader, SokobanTile, SokobanWriter, Symmetry,
    UnknownEncoding,
};
pub use region::Region;
pub use replay::{Replay, Verdict};
pub use reverse::{BlockedMove, ReverseGame};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
