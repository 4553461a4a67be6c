//! Text that knows its place in a file.

use super::paste;
use crate::error::ParseError;

/// Consecutive lines of a file, of which the first may start anywhere in its line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passage {
    pub(crate) lines_before: usize,
    /// How many characters of the first line come before the passage.
    pub(crate) columns_before: usize,
    pub(crate) text: String,
}

impl Passage {
    /// `text`, which starts line number `line`.
    pub(crate) fn at(line: usize, text: impl Into<String>) -> Self {
        Self {
            lines_before: line - 1,
            columns_before: 0,
            text: text.into(),
        }
    }

    /// Moves the place on, by the text that is `passed`.
    pub(crate) fn pass(&mut self, passed: &str) {
        self.lines_before += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        self.columns_before = match passed.rsplit_once('\n') {
            Some((_, margin)) => margin.chars().count(),
            None => self.columns_before + passed.chars().count(),
        };
    }

    /// `text`, in the place of this passage's `part`.
    pub(crate) fn in_place_of(&self, part: &str, text: String) -> Self {
        let mut passage = Self { text, ..*self };
        passage.pass(&self.text[..self.offset(part)]);
        passage
    }

    /// Adds a line and its end, and returns the offset at which it starts.
    pub(crate) fn push(&mut self, line: &str) -> usize {
        let start = self.text.len();
        self.text.reserve(line.len() + 1);
        self.text.extend([line, "\n"]);
        start
    }

    /// The offset of `part`, which is a slice of the text.
    pub(crate) fn offset(&self, part: &str) -> usize {
        paste::offset_in(&self.text, part)
    }

    /// An error at byte `offset` of the text.
    #[cold]
    pub(crate) fn error(&self, offset: usize, message: impl Into<String>) -> ParseError {
        let error = ParseError::at(&self.text, offset, message);
        error.moved(self.lines_before, self.columns_before)
    }

    /// An error at `part`, which is a slice of the text.
    pub(crate) fn fault(&self, part: &str, message: impl Into<String>) -> ParseError {
        self.error(self.offset(part), message)
    }

    /// The error for the `glyph` at `offset`, which is not in `legend`.
    pub(crate) fn unknown(&self, offset: usize, glyph: char, legend: &str) -> ParseError {
        const WIDE: &str = "a zero byte; if this is UTF-16, pass --encoding utf-16le or utf-16be";
        let name = match glyph {
            '\0' => return self.error(offset, WIDE),
            '\t' => "tab".to_owned(),
            _ if glyph.is_ascii_graphic() => format!("`{glyph}`"),
            _ if glyph.is_ascii() => format!("U+{:04X}", glyph as u32),
            _ => format!("`{glyph}` (U+{:04X})", glyph as u32),
        };
        self.error(offset, format!("unknown glyph {name}; use {legend}"))
    }
}
