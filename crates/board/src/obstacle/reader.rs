//! Reading an obstacle board, drawn with glyphs or written with numbers.
//!
//! A line of digits may be a row, a size or a header. Such a board is read both ways, and refused if
//! both work.

use std::io::BufRead;

use super::ObstacleBoard;
use super::ObstacleTile::{Blocked, Free};
use super::first_line::{ADVICE, FirstLine};
use crate::cell::Cell;
use crate::error::{ParseError, ReadError};
use crate::rows::{Draft, Finder, MINUS_ONE, Notation, SizeLine, column_labels};
use crate::text::Source;

const DRAWN: &str = ".#*SEse";
/// The last of these is [`MINUS_ONE`].
const NUMBERED: &str = "012SE\u{80}";
const LEGEND: &str = ". or 0 for a free cell, # or 1 for a blocked one, and S and E for the ends";
const ROW_NUMBERS: &str = "these may be the ends or row numbers; remove them, or give a size line";
const NOTATION: Notation = Notation {
    alphabets: &[DRAWN, NUMBERED],
    is_single: true,
};

impl ObstacleBoard {
    /// Reads the one board in `input`, however it was saved or pasted.
    ///
    /// # Errors
    ///
    /// If `input` cannot be read, or does not hold exactly one sound board.
    pub fn read(input: impl BufRead) -> Result<Self, ReadError> {
        FirstLine::Either.read_board(input)
    }
}

/// As [`ObstacleBoard::read`].
impl std::str::FromStr for ObstacleBoard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes()).map_err(ReadError::in_memory)
    }
}

impl FirstLine {
    /// As [`ObstacleBoard::read`], with this choice.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn read_board(self, input: impl BufRead) -> Result<ObstacleBoard, ReadError> {
        let mut finder = Finder::new(&NOTATION);
        let (mut source, mut found) = (Source::new(input), None::<Draft>);
        while let Some(mut draft) = finder.next(&mut source).transpose()? {
            if draft.is_too_large() {
                return Ok(board(draft)?);
            }
            // No drawing has a number for a row, so one below it is the answer of a judge's sample.
            let is_drawn = found.iter().chain([&draft]).any(|it| it.count(".#*") > 0);
            if is_drawn && draft.last().parse::<u8>().is_ok() && draft.last().len() == 1 {
                draft.rows.pop();
            }
            // A number with no rows is an answer below the board, or the size above an array.
            if found.as_ref().is_none_or(|first| first.rows.is_empty()) {
                found = Some(draft);
            } else if let Some(row) = draft.rows.first() {
                let message = "a second board, or rows cut off from the first; give one board";
                return Err(draft.passage.error(row.start, message).into());
            }
        }
        source.take_failure()?;
        let draft = found.ok_or_else(|| ParseError::no_board("`..#.` or `0 0 1 0`"))?;
        Ok(self.settle(draft)?)
    }

    /// Reads a first row of digits both as a row and as a size line or a header.
    fn settle(self, draft: Draft) -> Result<ObstacleBoard, ParseError> {
        let (first, rows) = (draft.row(0), draft.rows.len());
        // `0,1` above a single row is far more often a board than a table with a header.
        let labels = column_labels(first).filter(|&labels| labels > 2 || rows > 2);
        let size_line = SizeLine::parse(first).filter(|_| first.starts_with(['1', '2']));
        let is_settled = draft.is_bracketed || draft.size_line.is_some() || self == Self::Data;
        if is_settled || labels.is_none() && size_line.is_none() {
            return board(draft);
        }
        let name = labels.map_or("the size", |_| "the header row");
        let doubt = format!("this line may be {name} or the first row; {ADVICE}");
        let doubt = draft.passage.fault(first, doubt);
        let is_likely_row = !first.contains('2') && draft.row(1).contains('0');
        let mut below = draft.clone();
        below.rows.remove(0);
        (below.labels, below.size_line) = (labels, size_line.filter(|_| labels.is_none()));
        match (board(below), board(draft)) {
            (as_header, _) if self == Self::Header => as_header,
            (Ok(_), Ok(_)) => Err(doubt),
            (Err(_), as_row) if as_row.is_ok() || is_likely_row => as_row,
            (as_header, _) => as_header,
        }
    }
}

fn board(draft: Draft) -> Result<ObstacleBoard, ParseError> {
    // Under a header, the digits may all be the numbers of the rows.
    let (digits, drawn) = (draft.count("012"), draft.count(".#*"));
    let is_numbered = digits > drawn && (drawn == 0 || draft.labels.is_none());
    let has_frame = draft.is_bracketed || draft.size_line.is_some() || draft.labels.is_some();
    let (glyphs, origin) = draft.read(if is_numbered { NUMBERED } else { DRAWN }, LEGEND)?;
    // With a 2 among them, the numbers are those of LeetCode 980.
    let has_two = glyphs.values().contains(&b'2');
    let glyphs = glyphs.map(|&glyph| match (glyph.into(), has_two) {
        ('1', true) | ('s', _) => b'S',
        ('2' | 'e', _) => b'E',
        ('1' | '*', _) | (MINUS_ONE, true) => b'#',
        _ => glyph,
    });
    let tiles = glyphs.map(|&glyph| if glyph == b'#' { Blocked } else { Free });
    let find = |mark: char, nth| {
        let index = memchr::memchr_iter(mark as u8, glyphs.values()).nth(nth)?;
        let columns = glyphs.size().columns();
        Some(Cell::new(index / columns, index % columns))
    };
    let mut board = ObstacleBoard::new(tiles);
    (board.start, board.end, board.origin) = (find('S', 0), find('E', 0), origin);
    let lone_two = board.end.filter(|_| has_two && board.start.is_none());
    let first_column = || glyphs.rows().map(|row| row[0]);
    let counts_rows = first_column().eq(*b"SE") || first_column().skip(1).eq(*b"SE");
    let row_number = board.end.filter(|_| has_two && counts_rows && !has_frame);
    let faults = [
        (row_number, ROW_NUMBERS),
        (find('S', 1), "a second start (beside a 2, 1 is the start)"),
        (find('E', 1), "a second end; mark only one"),
        (lone_two, "a 2 marks the end, but no 1 marks the start"),
        (find(MINUS_ONE, 0), "-1 is blocked only beside a 2; write 1"),
    ];
    let fault = faults.into_iter().find(|(cell, _)| cell.is_some());
    let fault = fault.map(|(cell, message)| board.error_at(cell, message));
    fault.map_or(Ok(board), Err)
}
