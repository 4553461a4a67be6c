//! Rectangles of cells: marble and obstacle boards, and any board that is written as a table.
//!
//! `cells` parts a row, `line` says what each line is, `finder` gathers the lines of one board, and
//! `draft` checks that they make a rectangle. The grammar is in `docs/formats.md`.

mod cells;
mod draft;
mod finder;
mod line;

use std::fmt;

pub(crate) use cells::{MINUS_ONE, cells, column_labels, is_table, offset_of_cell};
pub(crate) use draft::Draft;
pub(crate) use finder::Finder;
pub(crate) use line::{Notation, SizeLine};

use crate::grid::Grid;

/// `1 row`, `2 rows`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Writes the rows with a line end between them, and none after the last.
pub(crate) fn write<T: Copy>(
    f: &mut fmt::Formatter<'_>,
    grid: &Grid<T>,
    glyph: impl Fn(T) -> char,
) -> fmt::Result {
    let mut line = String::new();
    for row in grid.rows() {
        line.extend(row.iter().map(|&tile| glyph(tile)));
        f.write_str(&line)?;
        line.replace_range(.., "\n");
    }
    Ok(())
}
