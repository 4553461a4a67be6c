//! Splits a text file into classified lines, as far ahead as the grammar asks.

use std::io::BufRead;

use super::glyphs::Glyphs;
use super::line::{Key, Kind, Line};
use super::plain::{self, Plain};
use super::row::Marks;
use crate::limits::{LINE_COST, MAX_NOTES};
use crate::text::{Source, paste};

/// How many bytes ahead the end of a comment block is looked for.
const COMMENT_LOOKAHEAD: usize = 1 << 20;

/// The lines of the current level and the start of the next.
#[derive(Debug)]
pub(super) struct Lexer<R> {
    pub(super) source: Source<R>,
    pub(super) glyphs: Glyphs,
    /// Blank lines and the `::` comments of SOK are left out.
    pub(super) lines: Vec<Line>,
    /// How much has been read since the last level was consumed.
    size: usize,
    /// The number of the line that ends the latest comment block.
    comment_end: usize,
    /// Room for the reader of plain boards.
    row_ends: Vec<usize>,
}

impl<R: BufRead> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            glyphs: Glyphs::default(),
            lines: Vec::new(),
            size: 0,
            comment_end: 0,
            row_ends: Vec::new(),
        }
    }

    /// The line at `index`. `None` at the end of the input, or if the lexer [is full](Self::is_full).
    #[inline]
    pub(super) fn get(&mut self, index: usize) -> Option<&Line> {
        while self.lines.len() <= index {
            self.read()?;
        }
        self.lines.get(index)
    }

    /// Whether the text of one level has run past the limit.
    pub(super) fn is_full(&self) -> bool {
        self.size > MAX_NOTES
    }

    /// Consumes the first `count` lines.
    pub(super) fn consume(&mut self, count: usize) {
        self.lines.drain(..count);
        self.size = self.lines.iter().map(|it| it.text.len() + LINE_COST).sum();
    }

    /// Adds the next line that is neither blank nor hidden.
    fn read(&mut self) -> Option<()> {
        let mut follows_blank = false;
        while !self.is_full() {
            let number = self.source.line_number();
            let is_verbatim = number < self.comment_end;
            let starts_board = follows_blank || !self.lines.last().is_some_and(Line::is_row);
            if starts_board && !is_verbatim && self.read_plain(follows_blank).is_some() {
                return Some(());
            }
            let text = self.source.peek()?;
            let content = if is_verbatim {
                text.trim()
            } else {
                paste::content(text)
            };
            let (len, is_blank) = (text.len(), content.is_empty());
            self.size += len + LINE_COST;
            if is_blank || !is_verbatim && content.starts_with("::") {
                follows_blank |= is_blank;
                self.source.skip(1, len + 1);
                continue;
            }
            let mut line = Line::new(text, number, follows_blank);
            self.source.skip(1, len + 1);
            if is_verbatim {
                line.kind = Kind::Verbatim;
            } else {
                line.classify(self.lines.last_mut(), &self.glyphs);
            }
            if line.kind == Kind::Field(Key::Comment) && opens_comment(line.content()) {
                self.comment_end = self.find_comment_end().unwrap_or_default();
            }
            self.lines.push(line);
            return Some(());
        }
        None
    }

    /// Adds a whole board as one line, if a plain one is next.
    #[inline]
    fn read_plain(&mut self, follows_blank: bool) -> Option<()> {
        let text = Some(self.source.buffered())
            .filter(|it| it.starts_with(['#', ' ', '-', '_']) && self.glyphs.is_xsb())?;
        let Plain {
            grid,
            len,
            is_as_printed,
        } = plain::read(text.as_bytes(), &mut self.row_ends)?;
        let (text, height) = (
            if is_as_printed { "" } else { &text[..len] },
            grid.size().rows(),
        );
        self.lines.push(Line {
            kind: Kind::Rows,
            marks: Marks::WALL | Marks::PLAYER,
            height: height as u16,
            plain: Some(grid),
            ..Line::new(text, self.source.line_number(), follows_blank)
        });
        self.size += 2 * len;
        self.source.skip(height, len + 1);
        Some(())
    }

    /// The line of the next `Comment-End:`, unless another block or the end comes first.
    fn find_comment_end(&mut self) -> Option<usize> {
        let mut numbers = self.source.line_number()..;
        self.source.look_ahead(0, COMMENT_LOOKAHEAD, |line| {
            let (text, number) = (paste::content(line), numbers.next());
            match Key::of(text) {
                Some((Key::CommentEnd, _)) => Some(number),
                _ => opens_comment(text).then_some(None),
            }
        })?
    }
}

fn opens_comment(text: &str) -> bool {
    Key::of(text) == Some((Key::Comment, ""))
}
