//! Reading a stream of marble boards.

use std::io::{self, BufRead};
use std::iter::FusedIterator;
use std::mem;

use super::{MarbleBoard, MarbleTile, clean};
use crate::error::{ParseError, ReadError};
use crate::rows::{Finder, Notation};
use crate::text::Source;
use crate::{Grid, Size};

const GLYPHS: &str = "#.ORBG*orbg";
const LEGEND: &str = "# for a wall, . for floor, the letter O for a hole, and R or B for a marble";
const NOTATION: Notation = Notation {
    alphabets: &[GLYPHS],
    is_single: false,
};

/// Reads marble boards one at a time: from JSON, or each after a line `ROWS COLUMNS` or a blank line.
///
/// A damaged board is one [`ReadError::Parse`], and the boards after it are still read. An input
/// with no board in it gives one error too.
///
/// ```
/// use quadrille_board::MarbleReader;
///
/// let text = "1 3\nR.O\n1 3\nR?O\n\nr . b\n. o .\n";
/// let boards: Vec<_> = MarbleReader::new(text.as_bytes()).collect();
/// assert!(boards[1].as_ref().is_err_and(|error| error.to_string().starts_with("line 4, column 2")));
/// assert_eq!(boards[2].as_ref().unwrap().to_string(), "R.B\n.O.");
/// ```
#[derive(Debug)]
pub struct MarbleReader<R> {
    source: Source<R>,
    finder: Finder,
    board: MarbleBoard,
    has_started: bool,
}

impl<R: BufRead> MarbleReader<R> {
    /// A reader of the boards in `input`, which may be in any encoding.
    pub fn new(input: R) -> Self {
        Self::on(Source::new(input), false)
    }

    /// A reader for a pipe whose writer waits for answers. It gives a board as soon as that has the
    /// rows of its size line, so rows too many that come later are a board or an error of their own.
    pub fn live(input: R) -> Self {
        let mut reader = Self::new(input);
        reader.finder.is_live = true;
        reader
    }

    fn on(source: Source<R>, has_started: bool) -> Self {
        Self {
            source,
            finder: Finder::new(&NOTATION),
            board: no_board(),
            has_started,
        }
    }

    /// As [`Iterator::next`], but lends the board, so that its memory serves for the next one.
    #[inline]
    pub fn next_board(&mut self) -> Option<Result<&MarbleBoard, ReadError>> {
        if self.next_buffered_board().is_none()
            && let Err(error) = self.read_any_form()?
        {
            return Some(Err(error));
        }
        Some(Ok(&self.board))
    }

    /// The next board if it is clean and has arrived in full, so that this never waits for the
    /// input. `None` says only that it is the turn of [`Self::next_board`].
    #[inline]
    pub fn next_buffered_board(&mut self) -> Option<&MarbleBoard> {
        let is_read =
            !self.finder.records.has_more() && clean::read(&mut self.source, &mut self.board);
        is_read.then_some(&self.board)
    }

    /// Lets `parse` read the next board straight from the text, without building a [`MarbleBoard`].
    ///
    /// It gets the size and the text from the first row on, and must check that the rows are glyphs
    /// and line feeds. This never waits for the input. `None` says only that nothing was consumed, and
    /// that it is the turn of [`Self::next_board`].
    ///
    /// ```
    /// let text = "1 2\nRO\n".repeat(3);
    /// let mut reader = quadrille_board::MarbleReader::new(text.as_bytes());
    /// reader.next_board();
    /// assert!(reader.next_with(|_, rows| rows.strip_prefix(b"RO\n").map(drop)).is_some());
    /// assert_eq!(reader.count(), 1);
    /// ```
    #[inline]
    pub fn next_with<T>(&mut self, parse: impl FnOnce(Size, &[u8]) -> Option<T>) -> Option<T> {
        if self.finder.records.has_more() {
            return None;
        }
        clean::with_rows(&mut self.source, parse)
    }

    /// Hands the next boards, unparsed, to a reader that another thread can take. They end before a
    /// size line, within about `bytes`. `None` says only that it is the turn of [`Self::next_board`].
    ///
    /// ```
    /// let text = "1 2\nRO\n".repeat(4);
    /// let mut reader = quadrille_board::MarbleReader::new(text.as_bytes());
    /// let part = reader.split_off(1 << 16).unwrap();
    /// assert_eq!((part.count(), reader.count()), (3, 1));
    /// ```
    pub fn split_off(&mut self, bytes: usize) -> Option<MarbleReader<io::Empty>> {
        let awaited = if self.finder.is_live { 0 } else { bytes };
        self.source.buffer(awaited);
        let end = clean::last_size_line(self.source.buffered())
            .filter(|_| !self.finder.records.has_more())?;
        Some(MarbleReader::on(self.source.split_off(end), true))
    }

    fn read_any_form(&mut self) -> Option<Result<(), ReadError>> {
        let is_first = !mem::replace(&mut self.has_started, true);
        // A clean board that the end of the buffer has cut in two is still a clean one.
        let (text, finder) = (self.source.buffered(), &self.finder);
        if !finder.is_live && !finder.records.has_more() && clean::is_unfinished(text) {
            self.source.buffer(text.len() + 1);
            if self.next_buffered_board().is_some() {
                return Some(Ok(()));
            }
        }
        let draft = self.finder.next(&mut self.source);
        let Some(draft) = draft.filter(|_| !self.source.is_cut_short()) else {
            let nothing = is_first.then(|| ParseError::no_board("`#R.BO#`").into());
            return self.source.take_failure().err().or(nothing).map(Err);
        };
        let tile = |&glyph: &u8| MarbleTile::from_glyph(glyph.into()).unwrap_or_default();
        let read = draft.and_then(|draft| draft.read(GLYPHS, LEGEND));
        Some(read.map_err(ReadError::from).map(|(glyphs, origin)| {
            (self.board.grid, self.board.origin) = (glyphs.map(tile), origin);
        }))
    }
}

impl<R: BufRead> Iterator for MarbleReader<R> {
    type Item = Result<MarbleBoard, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.next_board()?.map(drop);
        Some(read.map(|()| mem::replace(&mut self.board, no_board())))
    }
}

impl<R: BufRead> FusedIterator for MarbleReader<R> {}

/// Reads a text that holds exactly one board, in any form that [`MarbleReader`] takes.
impl std::str::FromStr for MarbleBoard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut boards =
            MarbleReader::new(text.as_bytes()).map(|board| board.map_err(ReadError::in_memory));
        let board = boards.next().expect("a reader gives a board or an error")?;
        match boards.next().transpose()? {
            Some(second) => Err(second.error_at(None, "a second board starts here; give only one")),
            None => Ok(board),
        }
    }
}

fn no_board() -> MarbleBoard {
    MarbleBoard::new(Grid::filled(Size::default(), MarbleTile::Floor))
}
