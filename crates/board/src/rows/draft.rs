//! The rows of one board, and the checks that make them a rectangle of known glyphs.

use std::ops::Range;

use super::cells::{EMPTY, SEPARATORS, cells, fields, is_table, is_wall, offset_of_cell};
use super::count;
use super::line::SizeLine;
use crate::limits::{MAX_LINE, MAX_SIDE, board_too_large};
use crate::origin::{Origin, Spelling};
use crate::text::{Passage, paste, table};
use crate::{Grid, ParseError, Size};

const EMPTY_CELL: &str = "an empty cell among cells that are written out; fill it in";

/// The lines of one board, gathered but not yet checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub(crate) passage: Passage,
    pub(crate) rows: Vec<Range<usize>>,
    /// If there is one, it is the first line of the passage.
    pub(crate) size_line: Option<SizeLine>,
    /// How many columns a header above the rows has labelled.
    pub(crate) labels: Option<usize>,
    /// Whether it is an array or JSON, where no row can be a size line or a header.
    pub(crate) is_bracketed: bool,
    /// The rows that come after a blank line.
    pub(super) after_gaps: Vec<usize>,
}

impl Draft {
    /// No lines yet. The first will be number `line`.
    pub(super) fn at(line: usize) -> Self {
        Self {
            passage: Passage::at(line, ""),
            ..Self::default()
        }
    }

    /// The `rows` that the brackets of `passage` show.
    pub(super) fn bracketed(passage: &Passage, rows: &[&str]) -> Self {
        let rows = rows.iter().map(|row| paste::range_in(&passage.text, row));
        Self {
            rows: rows.collect(),
            passage: passage.clone(),
            is_bracketed: true,
            ..Self::default()
        }
    }

    /// Row `index`, or nothing if there is none.
    pub(crate) fn row(&self, index: usize) -> &str {
        &self.passage.text[self.rows.get(index).cloned().unwrap_or_default()]
    }

    pub(crate) fn last(&self) -> &str {
        self.row(self.rows.len().wrapping_sub(1))
    }

    /// How many cells of the first few rows are among `glyphs`.
    pub(crate) fn count(&self, glyphs: &str) -> usize {
        let cells =
            (0..self.rows.len().min(16)).flat_map(|row| cells(paste::head(self.row(row), 512)));
        cells.filter(|cell| glyphs.contains(cell.1)).count()
    }

    /// Whether the rows so far have a wall all along their top and their bottom.
    pub(super) fn is_closed(&self) -> bool {
        self.rows.len() > 1 && is_wall(self.row(0)) && is_wall(self.last())
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.rows.len() > MAX_SIDE + 1 || self.passage.text.len() > 2 * MAX_LINE
    }

    /// The glyphs, which must be `known` or else empty cells that are floor. `legend` completes
    /// "use …" in a message.
    pub(crate) fn read(self, known: &str, legend: &str) -> Result<(Grid<u8>, Origin), ParseError> {
        let (passage, fail) = (&self.passage, |message| self.fault_at_start(message));
        let (mut rows, mut size_line) = (self.bare_rows(known), self.size_line);
        // A string that holds a judge's whole input has its size line among its rows.
        let is_string = self.is_bracketed || self.rows.len() == 1;
        if is_string && size_line.is_none() && rows.len() > 1 && !known.contains('1') {
            size_line = SizeLine::pair(rows[0]).inspect(|_| _ = rows.remove(0));
        }
        let stated = size_line.map(SizeLine::size).transpose().map_err(fail)?;
        if self.is_too_large() {
            return Err(fail(board_too_large()));
        }
        // Empty cells are floor only in a table that has no other floor. Elsewhere they are margins.
        let is_sparse = (rows.iter()).all(|row| !row.contains(['.', '0']) && is_table(row));
        let has_margin = rows.iter().all(|row| row.ends_with(SEPARATORS));
        for row in rows.iter_mut().filter(|_| !is_sparse) {
            *row = row.trim_matches(SEPARATORS);
        }
        rows.retain(|row| !row.is_empty());

        let mut is_known = [false; 256];
        for glyph in known.chars().chain(is_sparse.then_some(EMPTY)) {
            is_known[glyph as usize] = true;
        }
        let (mut glyphs, mut widths) = (Vec::new(), Vec::new());
        for row in &rows {
            let (cells, start) = (cells(row), passage.offset(row));
            if rows.len().max(cells.len()) > MAX_SIDE || row.len() > table::MAX_RECORD {
                return Err(fail(board_too_large()));
            }
            match cells
                .iter()
                .find(|cell| is_known.get(cell.1 as usize) != Some(&true))
            {
                Some(&(at, EMPTY)) => return Err(passage.error(start + at, EMPTY_CELL)),
                Some(&(at, _)) => {
                    let glyph = row[at..].chars().next().unwrap_or_default();
                    return Err(passage.unknown(start + at, glyph, legend));
                }
                // A column that the header labels is no margin.
                None if has_margin && self.labels > Some(cells.len()) && !is_sparse => {
                    return Err(passage.error(start + row.len() + 1, EMPTY_CELL));
                }
                None => glyphs.extend(cells.iter().map(|cell| cell.1 as u8)),
            }
            widths.push(cells.len());
        }
        let grid = Grid::from_vec(self.size(&rows, &widths, stated)?, glyphs);
        let grid = grid.expect("all rows are as wide");
        if let Some((row, doubt)) = self.doubt(&rows, &grid).filter(|_| stated.is_none()) {
            return Err(passage.fault(row, doubt));
        }
        let origin = Origin {
            row_starts: rows.iter().map(|row| passage.offset(row)).collect(),
            passage: self.passage,
            spelling: Spelling::Separated(offset_of_cell),
        };
        Ok((grid, origin))
    }

    /// The rows without their numbers and the bars of a frame. A lone one may hold them all.
    fn bare_rows(&self, known: &str) -> Vec<&str> {
        let rows = (0..self.rows.len()).map(|row| self.row(row));
        if self.rows.len() == 1 {
            let parts = self.row(0).split('|').flat_map(paste::escaped_lines);
            return parts.take(2 * MAX_SIDE).collect();
        }
        let unframed = |row| str::trim(row).strip_prefix('|')?.strip_suffix('|');
        let rows: Vec<&str> = rows.map(|row| unframed(row).unwrap_or(row)).collect();
        // Numbers that could be cells are labels only under a header that has none for them.
        let could_be_cell = |row: &&str| fields(row.trim())[0].chars().all(|c| known.contains(c));
        let outruns_header = |row: &&str| self.labels.is_some_and(|n| n < fields(row.trim()).len());
        let mut bare = rows.clone();
        let has_numbers = !self.is_bracketed
            && paste::strip_row_numbers(&mut bare)
            && (!rows.iter().all(could_be_cell) || rows.iter().any(outruns_header));
        if has_numbers { bare } else { rows }
    }

    /// The size of `rows`, if their `widths` are all the same and agree with what was `stated`.
    fn size(
        &self,
        rows: &[&str],
        widths: &[usize],
        stated: Option<Size>,
    ) -> Result<Size, ParseError> {
        let mut sorted = widths.to_vec();
        sorted.sort_unstable();
        let usual = sorted.get(sorted.len() / 2).copied().unwrap_or_default();
        let (width, witness) = match stated.map(Size::columns) {
            Some(columns) if widths.contains(&columns) => (columns, "the size line says"),
            _ => (usual, "other rows have"),
        };
        if let Some((row, &found)) = rows.iter().zip(widths).find(|(_, found)| **found != width) {
            let surplus = cells(row).get(width).map_or(row.len(), |cell| cell.0);
            let has = format!("this row has {}, but {witness}", count(found, "column"));
            let message = format!("{has} {width}; make all rows the same length");
            return Err(self.passage.fault(&row[surplus..], message));
        }
        let size = Size::new(rows.len(), width);
        let describe = |size: Size| match (size.rows(), count(size.columns(), "column")) {
            (0, _) => "no rows".to_owned(),
            (rows, columns) => format!("{} of {columns}", count(rows, "row")),
        };
        match stated.filter(|&stated| stated != size).map(describe) {
            Some(stated) => Err(self.fault_at_start(format!(
                "the size line says {stated}, but the board has {}; correct one of them",
                describe(size)
            ))),
            None if size.area() == 0 => Err(self.fault_at_start("the board has no cells".into())),
            None => Ok(size),
        }
    }

    /// A row and a reason, if `rows` could as well mean something other than `grid`.
    fn doubt<'a>(&'a self, rows: &[&'a str], grid: &Grid<u8>) -> Option<(&'a str, &'static str)> {
        const GAP: &str = "after a blank line, this may be a second board; give a size line";
        const GROUPS: &str = "some cells touch and some are apart; give each row a line";
        const EDGE: &str = "empty cells along an edge may be floor or a margin; fill them in";
        const SPACES: &str = "spaces may stand for floor here; write the floor as `.`";
        let (height, width) = (self.rows.len(), grid.size().columns());
        let is_double_spaced = self.after_gaps.len() + 1 >= height;
        let may_start_board = |&&row: &&usize| {
            (2..height - 1).contains(&row) && (!self.is_closed() || is_wall(self.row(row)))
        };
        if !is_double_spaced && let Some(&row) = self.after_gaps.iter().find(may_start_board) {
            return Some((self.row(row), GAP));
        }
        if (rows.iter()).all(|row| (2..width).contains(&fields(row).len())) {
            return Some((rows[0], GROUPS));
        }
        // Where nothing else is floor, rows that do not line up may have spaces for it.
        let extent = |row: &str| {
            let before = &self.passage.text[..self.passage.offset(row.trim())];
            (
                before.len() - before.trim_end_matches(' ').len(),
                row.trim().len(),
            )
        };
        let has_floor = grid.values().iter().any(|glyph| b".01 ".contains(glyph));
        let has_spaces = self.rows.len() > 1 && !has_floor && !is_wall(rows[0]);
        if has_spaces && let Some(row) = rows.iter().find(|row| extent(row) != extent(rows[0])) {
            return Some((row, SPACES));
        }
        let is_empty = |row: Option<&[u8]>| row.is_some_and(|row| row.trim_ascii().is_empty());
        let is_empty_column = |column: usize| grid.rows().all(|row| row[column] == b' ');
        let has_margin = is_empty(grid.rows().next()) || is_empty(grid.rows().next_back());
        let has_margin = has_margin || is_empty_column(0) || is_empty_column(width - 1);
        // Once `S` and `E` are marked, it does not matter where the corners are.
        let has_ends = || b"SE".iter().all(|mark| grid.values().contains(mark));
        (has_margin && !has_ends() && !self.is_bracketed).then_some((rows[0], EDGE))
    }

    fn fault_at_start(&self, message: String) -> ParseError {
        let first = self.passage.text.split('\n').next().unwrap_or_default();
        self.passage.fault(paste::content(first), message)
    }
}
