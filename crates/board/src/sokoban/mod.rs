//! Sokoban boards, moves and collections as text. `docs/formats.md` has the grammar.
//!
//! `reader` detects the format, and hands the input to `sok`, `slc` or `records`. Each finds the
//! rows of a board, which `drawing` turns into tiles once their `margin` is off.
//!
//! In XSB and SOK, `lexer` says what kind of `line` each is, and takes a `plain` board whole. `block`
//! joins rows into boards. Then `heading` decides which of the text between two boards belongs to
//! each, and `notes` turns that text into a description and saved games.
//!
//! # Adding a format
//!
//! 1. Write a type like `Table` in `records`, which recognises the format and has a `next` that gives
//!    one [`SokobanEntry`]. A level that is at fault is an entry too, so the others keep their numbers.
//! 2. In `reader`, give it a case in `Container`, `next` and `open`. It must come before SOK, which takes
//!    whatever is left. If each level is a record, as in JSON and CSV, add it to `has_records`.
//! 3. To write it, add a [`SokobanFormat`] and a module in `writer`. Call that from `SokobanWriter::new`,
//!    `write` and `finish`, and from `can_hold`, which treat every format but SLC as SOK text. Count
//!    each [`Loss`] that it causes.
//! 4. List the new format in `text_forms.rs`, in `arbitrary.rs`, and in the command's `sokoban/convert.rs`.
//! 5. Add its grammar to `docs/formats.md`. Fuzz the reader with an oracle like `table_levels` in
//!    `dialects`, and the writer by adding it to the lists of formats in `formats` and `board_puzzles`.

mod answer;
mod block;
mod board;
mod description;
mod drawing;
mod entry;
mod file;
mod game;
mod glyphs;
mod heading;
mod lexer;
mod line;
mod margin;
mod move_text;
mod moves;
mod notation;
mod notes;
mod plain;
mod reader;
mod records;
mod reverse_moves;
mod row;
mod run_length;
#[cfg(feature = "serde")]
mod serde_forms;
#[cfg(feature = "xml")]
mod slc;
mod sok;
mod walls;
mod writer;

pub use board::{SokobanBoard, SokobanTile};
pub use description::Description;
pub use entry::SokobanEntry;
pub use file::{AddError, SokobanFile};
pub use game::SavedGame;
pub use glyphs::{Glyphs, GlyphsError};
pub use moves::{Move, Moves};
pub use reader::SokobanReader;
pub use reverse_moves::ReverseMoves;
pub use writer::{Loss, SokobanFormat, SokobanWriter};
