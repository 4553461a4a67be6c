//! Where in its file a board stood, so that a fault found later can still be shown there.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::text::Passage;
use crate::{Cell, ParseError};

/// The source of a board. It takes no part in comparing or hashing the board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// Its text is empty if the board stood there just as it prints, or came from no file.
    pub(crate) passage: Passage,
    /// The offset in the passage at which each row starts. With none, each is a line.
    pub(crate) row_starts: Vec<usize>,
    pub(crate) spelling: Spelling,
}

/// How to find a column in the text of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Spelling {
    /// One byte is one cell, up to the first run length.
    #[default]
    Packed,
    /// A cell starts every so many bytes.
    Spaced(usize),
    /// Spaces or commas may stand between the cells. This gives the offset of a column in a row.
    Separated(fn(&str, usize) -> Option<usize>),
}

impl Origin {
    /// An error at `cell`, or at the start of the board. `board` prints as its rows.
    pub(crate) fn error_at(
        &self,
        board: &dyn fmt::Display,
        cell: Option<Cell>,
        message: String,
    ) -> ParseError {
        let cell = cell.unwrap_or_default();
        let Some(&start) = self.row_starts.get(cell.row()) else {
            let written = Some(self.passage.text.clone()).filter(|text| !text.is_empty());
            let rows = written.unwrap_or_else(|| board.to_string());
            let source = rows.lines().nth(cell.row()).unwrap_or_default();
            let line = cell.row().saturating_add(self.passage.lines_before + 1);
            return ParseError::new(line, source, cell.column(), message);
        };
        let row = &self.passage.text[start..];
        let offset = match self.spelling {
            Spelling::Packed => {
                let is_cell = |byte: &u8| !matches!(byte, b'0'..=b'9' | b'(' | b'|' | b'\n');
                row.bytes().take(cell.column()).take_while(is_cell).count()
            }
            Spelling::Spaced(step) => {
                (step.saturating_mul(cell.column())).min(row.find('\n').unwrap_or(row.len()))
            }
            Spelling::Separated(offset) => {
                offset(row.lines().next().unwrap_or(row), cell.column()).unwrap_or(0)
            }
        };
        self.passage.error(start + offset, message)
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
