//! Grids, bit grids and the file formats of Sokoban, marble and obstacle boards.
//!
//! ```
//! use quadrille_board::{SokobanFormat, SokobanReader, SokobanWriter};
//!
//! // Any `BufRead` will do. The format and the encoding are told from the content.
//! let file = "> First\r\n> #####\r\n> #@$.#\r\n> #####\r\n";
//! let mut reader = SokobanReader::new(file.as_bytes());
//! let level = reader.next().unwrap()?;
//! assert_eq!(level.title(), Some("First"));
//! assert_eq!(level.board()?.grid().size().columns(), 5);
//!
//! let mut writer = SokobanWriter::new(Vec::new(), SokobanFormat::Rle, reader.collection())?;
//! writer.write(&level)?;
//! assert_eq!(writer.finish()?, b"First\n\n5#|#@$.#|5#\nTitle: First\n\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate knows glyphs and formats, and no rule of any puzzle. A board that it reads is a
//! draft, which a puzzle crate then validates; `error_at` lets that crate point into the file.
//!
//! | For | Use |
//! |---|---|
//! | Sokoban | [`SokobanReader`], [`SokobanWriter`], [`SokobanFile`], [`SokobanBoard`], [`Moves`] |
//! | Marbles | [`MarbleReader`], [`MarbleBoard`] |
//! | Grid paths | [`ObstacleBoard`], [`read_blocked`] |
//! | Geometry | [`Grid`], [`BitGrid`], [`Cell`], [`Size`], [`Direction`], [`Symmetry`] |
//! | Pictures | [`Picture`] |
//! | Searches | [`Budget`], [`Outcome`] |
//!
//! # Features
//!
//! - `encodings` (default): telling GBK and other legacy encodings from the text. Without it, text
//!   that is not Unicode is read as Latin-1, unless its [`Encoding`] is named.
//! - `xml` (default): reading SLC.
//! - `serde`: grids, boards, moves, levels of a collection and outcomes, checked on their way in.
//! - `arbitrary`: sizes, grids, boards and moves for a fuzzer.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod bit_grid;
mod budget;
mod cell;
mod direction;
mod error;
mod grid;
mod limits;
mod marble;
mod obstacle;
mod origin;
mod outcome;
mod picture;
mod printable;
mod rows;
#[cfg(feature = "serde")]
mod serde_forms;
mod sokoban;
mod symmetry;
mod text;
mod text_forms;
mod xml;

pub use bit_grid::BitGrid;
pub use budget::{Budget, Cancel, Limit, Meter, Progress, Reservation};
pub use cell::{Cell, Size};
pub use direction::Direction;
pub use error::{ParseError, ReadError};
pub use grid::Grid;
pub use limits::{MAX_MOVES, MAX_SIDE};
pub use marble::{MarbleBoard, MarbleReader, MarbleTile};
pub use obstacle::{FirstLine, ObstacleBoard, ObstacleTile, read_blocked};
pub use outcome::{Outcome, Stop};
pub use picture::Picture;
pub use printable::printable;
pub use sokoban::{
    AddError, Description, Glyphs, GlyphsError, Loss, Move, Moves, ReverseMoves, SavedGame,
    SokobanBoard, SokobanEntry, SokobanFile, SokobanFormat, SokobanReader, SokobanTile,
    SokobanWriter,
};
pub use symmetry::Symmetry;
pub use text::{Encoding, UnknownEncoding};

/// What the puzzle crates make their pictures from, and parse their names with. Not stable.
#[doc(hidden)]
pub mod internals {
    pub use crate::picture::{Piece, Scene, Sprite};
    pub use crate::text_forms::named;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
