//! From the rows of one board to its tiles, or to the first fault in them.

#[cfg(feature = "xml")]
use std::borrow::Cow;

use super::board::{ARROWS, SokobanBoard, SokobanTile, spacing};
use super::entry::Content;
use super::glyphs::Glyphs;
use super::margin::{self, are_labelled, take_row_numbers};
use super::row::Marks;
use super::run_length::{self, Fault};
use super::walls::{self, Leaks};
use crate::limits::{MAX_LINE, MAX_SIDE, board_too_large};
use crate::origin::{Origin, Spelling};
use crate::rows::{self, cells};
use crate::text::{Passage, table};
use crate::{Direction, Grid, ParseError, Size};

/// The most bytes of a damaged board that are kept for a writer to carry over.
const MAX_KEPT: usize = 1 << 20;

const NUMBERS: &str =
    "these look like row numbers; remove them, or number all rows as in `1 #####`";
const BROKEN_OFF: &str =
    "this row stops short of its wall; end it with #, or fill it up with - if the level is open";
const RUN_TOGETHER: &str = "these look like several rows; part them with line ends or |";
const STRAY_BAR: &str = "a stray `|` before the row; remove it";
const HEXAGONAL: &str = "this is laid out as Hexoban, which is unsupported: only square grids are";
const SECOND_PLAYER: &str = "a second player: levels with several players are unsupported; for another alphabet, pass --glyphs";

/// The tile of each byte, with a wall for any that is no glyph.
static TILES: [SokobanTile; 256] = {
    let (mut tiles, mut byte) = ([SokobanTile::Wall; 256], 0);
    while byte < 256 {
        if let Some(tile) = SokobanTile::from_glyph(byte as u8 as char) {
            tiles[byte] = tile;
        }
        byte += 1;
    }
    tiles
};

/// The tiles of a board as far as they can be made out.
#[derive(Debug)]
pub(super) struct Drawing<'a> {
    passage: &'a Passage,
    /// The rows as they were written.
    rows: Vec<&'a str>,
    /// The same in XSB, a byte for each cell and a line for each row.
    xsb: Vec<u8>,
    width: usize,
    /// An unknown glyph counts as a wall.
    pub(super) grid: Grid<SokobanTile>,
    origin: Origin,
    pub(super) fault: Option<ParseError>,
}

impl<'a> Drawing<'a> {
    /// Lays out `rows` of `passage` as people write them: perhaps with row numbers, an indent,
    /// run lengths, or something between the cells.
    pub(super) fn of(passage: &'a Passage, mut rows: Vec<&'a str>, glyphs: &Glyphs) -> Self {
        trim_blank(&mut rows, |row| row);
        let mut bare = rows.clone();
        let is_settled = take_row_numbers(&mut bare, glyphs);
        let draw =
            |bare: Vec<&str>| Self::new(passage, rows.clone(), |it| it.lay_out(&bare, glyphs));
        let readings = margin::readings(&rows, &bare, glyphs);
        let mut drawings: Vec<_> = readings.into_iter().map(draw).collect();
        // Of several readings, the narrowest with no gap in its walls is the one that was meant.
        if drawings.len() > 1 {
            let is_open = |drawing: &Self| Leaks::of(&drawing.grid).any();
            drawings.sort_by_cached_key(|it| if is_open(it) { usize::MAX } else { it.width });
        }
        let mut drawing = drawings.swap_remove(0);
        if !is_settled || drawing.fault.is_some() && are_labelled(&bare) {
            drawing.fault = Some(passage.fault(rows[0], NUMBERS));
        }
        drawing
    }

    /// Lays out `rows`, each at an offset in `passage`, in which each character is one cell.
    #[cfg(feature = "xml")]
    pub(super) fn literal(
        passage: &'a Passage,
        rows: &'a [(usize, Cow<str>)],
        glyphs: &Glyphs,
    ) -> Self {
        let written = rows.iter().map(|(_, row)| &**row).collect();
        Self::new(passage, written, |drawing| {
            rows.iter().try_for_each(|(offset, row)| {
                let xsb = glyphs.translate(row);
                if Marks::of(&xsb).intersects(Marks::FOREIGN | Marks::COUNT | Marks::BAR) {
                    drawing.find_unknown(*offset, row.char_indices(), "", glyphs);
                }
                drawing.add(*offset, xsb.as_bytes(), 1)
            })
        })
    }

    fn new(
        passage: &'a Passage,
        rows: Vec<&'a str>,
        lay_out: impl FnOnce(&mut Self) -> Result<(), ParseError>,
    ) -> Self {
        let mut drawing = Self {
            passage,
            xsb: Vec::with_capacity(passage.text.len().min(MAX_SIDE)),
            width: 0,
            grid: Grid::filled(Size::default(), SokobanTile::Floor),
            origin: Origin::default(),
            fault: None,
            rows,
        };
        drawing.origin.row_starts.reserve(drawing.rows.len());
        if let Err(fault) = lay_out(&mut drawing) {
            drawing.fault.get_or_insert(fault);
        } else {
            let ends: Vec<_> = memchr::memchr_iter(b'\n', &drawing.xsb).collect();
            drawing.grid = grid(&drawing.xsb, &ends, Size::new(ends.len(), drawing.width));
        }
        drawing
    }

    fn lay_out(&mut self, rows: &[&str], glyphs: &Glyphs) -> Result<(), ParseError> {
        let passage = self.passage;
        if rows.len() > MAX_SIDE || passage.text.len() > MAX_LINE {
            return Err(passage.fault(rows[0], board_too_large()));
        }
        if are_tabular(rows) {
            self.origin.spelling = Spelling::Separated(rows::offset_of_cell);
            return rows.iter().try_for_each(|row| {
                let (offset, cells) = (passage.offset(row), cells(row));
                let text: String = cells.iter().map(|cell| cell.1).collect();
                self.find_unknown(offset, cells.into_iter(), "", glyphs);
                self.add(offset, glyphs.translate(&text).as_bytes(), 1)
            });
        }
        let xsb: Vec<_> = rows.iter().map(|row| glyphs.translate(row)).collect();
        let parts = xsb.iter().flat_map(|it| it.split('|')).map(str::as_bytes);
        let step = spacing(&parts).filter(|_| parts.clone().nth(2).is_some() || glyphs.is_spaced());
        self.origin.spelling = step.map_or(Spelling::Packed, Spelling::Spaced);
        // Digits that have nothing to repeat are the glyphs of another alphabet.
        let has_counts =
            (rows.iter()).any(|row| row.contains(|c: char| !c.is_ascii_digit() && c != ' '));
        for (row, xsb) in rows.iter().zip(&xsb) {
            let (offset, marks) = (passage.offset(row), Marks::of(xsb));
            if marks.contains(Marks::FOREIGN) || !has_counts {
                let syntax = if has_counts { "0123456789()|" } else { "" };
                let text = row.replace("\\n", "||");
                self.find_unknown(offset, text.char_indices(), syntax, glyphs);
            }
            if has_counts && marks.intersects(Marks::COUNT | Marks::BAR) {
                self.expand(offset, xsb, step.unwrap_or(1))?;
            } else {
                self.add(offset, xsb.as_bytes(), step.unwrap_or(1))?;
            }
        }
        Ok(())
    }

    /// Adds the rows that `xsb` encodes with run lengths and `|`. It stood at `offset`.
    fn expand(&mut self, offset: usize, xsb: &str, step: usize) -> Result<(), ParseError> {
        let fail = |(at, fault)| match fault {
            Fault::Syntax(message) => self.passage.error(offset + at, message),
            Fault::TooLong => self.passage.error(offset + at, board_too_large()),
        };
        if xsb.starts_with('|') {
            return Err(self.passage.error(offset, STRAY_BAR));
        }
        let glyphs = run_length::expand(xsb, MAX_SIDE * (MAX_SIDE + 1), false).map_err(fail)?;
        let (mut bars, mut start) = (xsb.match_indices('|'), offset);
        let rows = glyphs.strip_suffix(b"|").unwrap_or(&glyphs);
        for row in rows.split(|&glyph| glyph == b'|') {
            self.add(start, row, step)?;
            start = bars.next().map_or(start, |(bar, _)| offset + bar + 1);
        }
        Ok(())
    }

    /// Adds the row that stood at `offset`, in whose `xsb` a cell starts every `step` bytes.
    fn add(&mut self, offset: usize, xsb: &[u8], step: usize) -> Result<(), ParseError> {
        if xsb.len() > step * MAX_SIDE || self.origin.row_starts.len() == MAX_SIDE {
            return Err(self.passage.error(offset, board_too_large()));
        }
        self.origin.row_starts.push(offset);
        // A line end inside a row is an unknown glyph like any other.
        let cell = |&byte: &u8| if byte == b'\n' { b'#' } else { byte };
        match step {
            1 => self.xsb.extend(xsb.iter().map(cell)),
            _ => self.xsb.extend(xsb.iter().step_by(step).map(cell)),
        }
        self.width = self.width.max(xsb.len().div_ceil(step));
        self.xsb.push(b'\n');
        Ok(())
    }

    /// Unless there is a fault already, makes it the first of `cells` that is no glyph or `syntax`.
    #[cold]
    fn find_unknown(
        &mut self,
        offset: usize,
        mut cells: impl Iterator<Item = (usize, char)>,
        syntax: &str,
        glyphs: &Glyphs,
    ) {
        let is_known = |c| SokobanTile::from_glyph(c).is_some() || syntax.contains(c);
        if let Some((at, glyph)) = cells.find(|cell| !is_known(glyphs.in_xsb(cell.1)))
            && self.fault.is_none()
        {
            let legend = glyphs.legend(&self.rows.concat());
            self.fault = Some(self.passage.unknown(offset + at, glyph, &legend));
        }
    }

    /// The fault of a row that stops short without a wall, in a board whose other rows are whole, or
    /// of rows that have lost their line ends.
    pub(super) fn broken_row(&self) -> Option<ParseError> {
        let mut walls = self.xsb.split(|&it| it != b'#').filter(|it| !it.is_empty());
        let starts_as_top = self.xsb.trim_ascii_start().starts_with(b"###");
        if self.rows.len() == 1 && starts_as_top && walls.nth(2).is_some() {
            return Some(self.passage.fault(self.rows[0], RUN_TOGETHER));
        }
        let lines = self.xsb.split(|&byte| byte == b'\n');
        let last = |xsb: &[u8]| xsb.iter().copied().rfind(|it| !b" -_".contains(it));
        let is_open = |xsb| !matches!(last(xsb), None | Some(b'#' | b'*' | b'B'));
        let mut open = lines.zip(&self.rows).filter(|(xsb, _)| is_open(xsb));
        let (xsb, row) = open.next().filter(|_| open.next().is_none())?;
        let is_short = self.rows.len() > 2 && xsb.len() < self.width;
        is_short.then(|| self.passage.fault(&row[row.len()..], BROKEN_OFF))
    }

    /// The board, for good or ill.
    pub(super) fn finish(mut self) -> Content {
        if let Some(fault) = self.fault {
            let is_kept = self.passage.text.len() < MAX_KEPT;
            let kept = self.rows.iter().filter(|_| is_kept);
            return Content::Damaged(kept.map(|&row| row.to_owned()).collect(), fault);
        }
        self.origin.passage.clone_from(self.passage);
        let is_player = |glyph: &&u8| TILES[usize::from(**glyph)].has_player();
        let mut players = self.xsb.iter().filter(is_player);
        let player = players.next();
        let arrow = ARROWS.iter().position(|arrow| Some(arrow) == player);
        let mut board = SokobanBoard::new(self.grid);
        (board.facing, board.origin) = (arrow.map(|index| Direction::ALL[index]), self.origin);
        let error = if walls::is_hexagonal(&board.grid) {
            board.error_at(None, HEXAGONAL)
        } else if players.next().is_some() {
            let second = board.grid.cells().filter(|it| it.1.has_player()).nth(1);
            board.error_at(second.map(|it| it.0), SECOND_PLAYER)
        } else {
            return Content::Sound(board);
        };
        Content::Unsupported(board, error.unsupported())
    }
}

/// The tiles of the lines of `xsb` that have these `ends`. Any glyphs past `size` must be floor.
#[inline]
pub(super) fn grid(xsb: &[u8], ends: &[usize], size: Size) -> Grid<SokobanTile> {
    let (mut tiles, mut start) = (vec![SokobanTile::Floor; size.area()], 0);
    for (tiles, &end) in tiles.chunks_exact_mut(size.columns().max(1)).zip(ends) {
        for (tile, &glyph) in tiles.iter_mut().zip(&xsb[start..end]) {
            *tile = TILES[usize::from(glyph)];
        }
        start = end + 1;
    }
    Grid::from_vec(size, tiles).expect("there is a tile for each cell")
}

/// Removes the blank rows above and below the others.
pub(super) fn trim_blank<T>(rows: &mut Vec<T>, text: fn(&T) -> &str) {
    let is_blank = |row: &T| text(row).trim().is_empty();
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    rows.drain(..rows.iter().take_while(|row| is_blank(row)).count());
}

/// Whether each cell of `rows` is a field of a table or an item of a list.
fn are_tabular(rows: &[&str]) -> bool {
    let first = rows.first().copied().unwrap_or_default();
    let is_parted = match table::delimiter(first) {
        // A board of one column has bars too, but no two cells on a line of its own.
        Some('|') => rows.len() > 1 && first.trim_matches('|').contains('|'),
        delimiter => delimiter.is_some() || first.starts_with(['"', '\'']),
    };
    is_parted && rows.iter().all(|row| rows::is_table(row))
}
