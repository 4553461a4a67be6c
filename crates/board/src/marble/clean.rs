//! The fast way through a *clean* board: one with nothing but the glyphs `#.ORB`, which either has a
//! size line as the judges write it, or has walls along its top and bottom and a blank line after it.
//!
//! This gives up on anything else without consuming it, and never reports an error. The grammar in
//! `rows` then takes over, and reads a clean board just as this does.

use std::hint::select_unpredictable;
use std::io::BufRead;

use crate::text::Source;
use crate::{MAX_SIDE, MarbleBoard, MarbleTile, Size};

/// The glyphs that are turned into tiles at once: one vector.
const BLOCK: usize = 16;

/// The block that starts at `BLOCK - n` keeps the first `n` lanes.
const MASKS: &[u8] = [[0xFF; BLOCK], [0; BLOCK]].as_flattened();

/// Reads the next board into `board` without allocating, if it is clean, and buffered to the end of
/// its last block.
#[inline]
pub(super) fn read(source: &mut Source<impl BufRead>, board: &mut MarbleBoard) -> bool {
    let read = with_rows(source, |size, text| {
        read_rows(text, size, board.grid.reshape(size))
    });
    if read.is_some() {
        board.origin.passage.lines_before = source.line_number() - board.grid.size().rows() - 1;
        board.origin.passage.text.clear();
        board.origin.row_starts.clear();
    }
    read.is_some()
}

/// Gives `parse` the size of the next board and the text from its first row on. If that gives
/// something, the rows must have been as the size says, and they are consumed.
#[inline]
pub(super) fn with_rows<R: BufRead, T>(
    source: &mut Source<R>,
    parse: impl FnOnce(Size, &[u8]) -> Option<T>,
) -> Option<T> {
    let text = source.buffered().as_bytes();
    let blank_lines = usize::from(*text.first()? == b'\n');
    let board = &text[blank_lines..];
    let (size, rows) = size_line(board).or_else(|| Some((walled_size(board)?, board)))?;
    let lines_above = blank_lines + usize::from(rows.len() < board.len());
    // What follows must show that the board has ended.
    let rest = rows.get(size.area() + size.rows()..)?;
    if *rest.first()? != b'\n' {
        size_line(rest)?;
    }
    let (board, bytes) = (parse(size, rows)?, text.len() - rest.len());
    source.skip(lines_above + size.rows(), bytes);
    Some(board)
}

/// The offset of the last size line of `text`, which surely starts a board: no bracket is before it.
pub(super) fn last_size_line(text: &str) -> Option<usize> {
    let text = text.as_bytes();
    let plain = &text[..memchr::memchr2(b'[', b'{', text).unwrap_or(text.len())];
    let mut starts = memchr::memrchr_iter(b'\n', plain).map(|end| end + 1);
    starts.find(|&start| size_line(&plain[start..]).is_some())
}

/// Whether `text` stops before it can show where its first board ends.
pub(super) fn is_unfinished(text: &str) -> bool {
    let lacks_end = |(size, rest): (Size, &[u8])| rest.len() <= size.area() + size.rows();
    text.is_empty() || size_line(text.as_bytes()).is_some_and(lacks_end)
}

/// The size that `text` starts with, and the text after its line.
#[inline]
fn size_line(text: &[u8]) -> Option<(Size, &[u8])> {
    let (rows, rest) = number(text, b' ')?;
    let (columns, rest) = number(rest, b'\n')?;
    Some((Size::new(rows, columns), rest))
}

/// The size of the board that `text` starts with, if walls and a blank line show where it ends.
#[cold]
fn walled_size(text: &[u8]) -> Option<Size> {
    let columns = text.iter().take(MAX_SIDE).position(|&byte| byte != b'#')?;
    let mut lines = text.chunks(columns + 1).take(MAX_SIDE);
    let rows = lines
        .position(|line| line.len() <= columns || line[0] == b'\n' || line[columns] != b'\n')?;
    let (last, after) = text[rows.checked_sub(1)? * (columns + 1)..].split_at(columns + 1);
    (rows > 1 && text.starts_with(last) && after.starts_with(b"\n"))
        .then_some(Size::new(rows, columns))
}

/// Fills `tiles` from the rows at the start of `text`, if they have this `size` and only glyphs.
///
/// A block runs past the end of its row, so `text` must too, and the next row overwrites the excess.
#[inline]
fn read_rows(text: &[u8], size: Size, tiles: &mut [MarbleTile]) -> Option<()> {
    let (rows, columns, mut misread) = (size.rows(), size.columns(), [0; BLOCK]);
    let text = text.get(..rows * (columns + 1) + BLOCK)?;
    let tiles = &mut tiles[..rows * columns];
    for row in 0..rows {
        let line = &text[row * (columns + 1)..];
        if line[columns] != b'\n' {
            return None;
        }
        for column in (0..columns).step_by(BLOCK) {
            let glyphs: [u8; BLOCK] = *line[column..].first_chunk()?;
            let in_row = &MASKS[BLOCK.saturating_sub(columns - column)..][..BLOCK];
            let mut block = [MarbleTile::Floor; BLOCK];
            for lane in 0..BLOCK {
                block[lane] = tile(glyphs[lane]);
                misread[lane] |= (block[lane] as u8 ^ glyphs[lane]) & in_row[lane];
            }
            match &mut tiles[row * columns + column..] {
                room if room.len() >= BLOCK => room[..BLOCK].copy_from_slice(&block),
                room => room.copy_from_slice(&block[..room.len()]),
            }
        }
    }
    (misread == [0; BLOCK]).then_some(())
}

/// The tile whose own glyph is `byte`, or else floor. Unlike a table, this compiles to vector code.
#[inline]
fn tile(byte: u8) -> MarbleTile {
    use MarbleTile::{Blue, Floor, Hole, Red, Wall};
    let choose = |other, tile: MarbleTile| select_unpredictable(tile as u8 == byte, tile, other);
    [Wall, Hole, Red, Blue].into_iter().fold(Floor, choose)
}

/// A number from 1 to 99 that ends with `end`, and the text after that.
#[inline]
fn number(text: &[u8], end: u8) -> Option<(usize, &[u8])> {
    let value = |digit: u8| usize::from(digit - b'0');
    match *text {
        [ones @ b'1'..=b'9', last, ref rest @ ..] if last == end => Some((value(ones), rest)),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', last, ref rest @ ..] if last == end => {
            Some((10 * value(tens) + value(ones), rest))
        }
        _ => None,
    }
}
