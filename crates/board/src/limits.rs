//! How large an input may be. The readers refuse anything larger before they allocate for it.

/// The most rows, and the most columns, of a board that is read from text.
pub const MAX_SIDE: usize = 4096;

/// The most moves in one list that is read from text, once its run lengths are expanded.
pub const MAX_MOVES: usize = 10_000_000;

/// How deep the groups of a run-length text, or the brackets of JSON, may nest.
pub(crate) const MAX_DEPTH: usize = 64;

/// The most bytes in a line, and in the text of a board. The largest board fits on one line.
pub(crate) const MAX_LINE: usize = 20_000_000;

/// The most bytes of one Sokoban level, with its notes and saved games.
pub(crate) const MAX_NOTES: usize = 64_000_000;

/// What each of its lines counts for besides its text, which is about the memory that it takes.
pub(crate) const LINE_COST: usize = 128;

/// The most bytes of notes before a marble board, a path board or a blocked cell.
pub(crate) const MAX_SKIPPED: usize = 1_000_000;

/// The message for a board past [`MAX_SIDE`].
pub(crate) fn board_too_large() -> String {
    format!("the board is too large: the limit is {MAX_SIDE} rows and {MAX_SIDE} columns")
}
