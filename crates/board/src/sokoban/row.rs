//! Telling the rows of a board from text, one line at a time.

use std::sync::LazyLock;

use memchr::{memchr2, memchr3};

use super::board::SokobanTile;
use super::glyphs::Glyphs;
use super::run_length::{self, Fault};
use crate::limits::MAX_SIDE;
use crate::rows::{cells, column_labels, is_table};
use crate::text::paste;

bitflags::bitflags! {
    /// What there is in some rows.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Marks: u16 {
        const WALL = 1;
        const PLAYER = 1 << 1;
        /// A box or a goal.
        const PIECE = 1 << 2;
        /// Part of a run length: a digit or a parenthesis.
        const COUNT = 1 << 3;
        const BAR = 1 << 4;
        /// A character that no row may have.
        const FOREIGN = 1 << 5;
        const PROSE = 1 << 6;
        /// The rows are strings in source code.
        const CODE = 1 << 7;
        /// A row ends in `|` or expands past the limit, so it can be nothing but a row.
        const CERTAIN = 1 << 8;
        /// Text that is a row if a board needs one there: floor, or a damaged wall.
        const DOUBTFUL = 1 << 9;
    }
}

impl Marks {
    /// The kinds of character in `xsb`.
    pub(super) fn of(xsb: &str) -> Self {
        static OF_BYTE: LazyLock<[Marks; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| match SokobanTile::from_glyph(byte as u8 as char) {
                Some(SokobanTile::Floor) => Marks::empty(),
                Some(SokobanTile::Wall) => Marks::WALL,
                Some(tile) if tile.has_player() => Marks::PLAYER,
                Some(_) => Marks::PIECE,
                None if byte as u8 == b'|' => Marks::BAR,
                None if b"0123456789()".contains(&(byte as u8)) => Marks::COUNT,
                None => Marks::FOREIGN,
            })
        });
        let of_byte = &*OF_BYTE;
        xsb.bytes().map(|byte| of_byte[usize::from(byte)]).collect()
    }
}

/// What there is in `text`, and how many rows: none if it is not meant as rows, and at most three.
pub(super) fn scan(text: &str, glyphs: &Glyphs) -> (Marks, u16) {
    // Even where digits are glyphs, the numbers of the columns are no row, and its own is no cell.
    if glyphs.has_digits() && column_labels(text) > Some(3) {
        return (Marks::empty(), 0);
    }
    let label = glyphs.has_digits().then(|| paste::numbered(text)).flatten();
    let is_packed = |row: &str| row.len() > 2 && !row.contains([',', ';', '\t']);
    let label = label.filter(|&(number, row)| number < 100 && is_packed(row));
    let xsb = &*glyphs.translate(label.map_or(text, |(_, row)| row));
    let height = |xsb: &str| xsb.trim_end_matches('|').splitn(3, '|').count() as u16;
    // No row lacks all of these, and most text does.
    let sign = memchr3(b'#', b'@', b'*', xsb.as_bytes());
    let has_signs = sign.is_some() || memchr2(b'|', b'B', xsb.as_bytes()).is_some();
    let mut marks = if has_signs {
        Marks::of(xsb)
    } else {
        Marks::FOREIGN
    };
    if is_sound(xsb, marks) {
        let may_be_huge = xsb.len() > MAX_SIDE || marks.contains(Marks::COUNT);
        let expanded = || run_length::expand(xsb, MAX_SIDE, false);
        let is_huge = may_be_huge
            && !marks.contains(Marks::PLAYER)
            && matches!(expanded(), Err((_, Fault::TooLong)));
        marks.set(Marks::CERTAIN, xsb.ends_with('|') || is_huge);
        (marks, height(xsb))
    } else if has_signs && let Some(rows) = in_code(text, glyphs) {
        let xsb = glyphs.translate(&rows.join("|")).into_owned();
        (Marks::of(&xsb) | Marks::CODE, height(&xsb))
    } else if has_signs && is_damaged(xsb) {
        // Among foreign characters, letters and full stops may well be text.
        let is_prose = is_prose(xsb);
        let is_text = |c: char| c.is_alphabetic() || is_prose && !"#@$".contains(c);
        marks = Marks::of(&xsb.replace(is_text, "")) | Marks::FOREIGN;
        marks.set(Marks::PROSE, is_prose);
        (marks, height(xsb))
    } else {
        let is_edged = || xsb.starts_with('#') || xsb.ends_with('#');
        let may_be_wall = || is_edged() || !xsb.contains(char::is_alphabetic);
        let is_wall =
            marks.contains(Marks::WALL) && (may_be_wall() && !is_prose(xsb) || xsb.contains("###"));
        let is_floor = is_floor(xsb);
        marks = Marks::empty();
        marks.set(Marks::DOUBTFUL, is_wall || is_floor);
        marks.set(Marks::PIECE, is_floor && xsb.contains('$'));
        (marks, 0)
    }
}

/// Whether `xsb`, which has `marks`, is rows with no fault in them.
fn is_sound(xsb: &str, marks: Marks) -> bool {
    if marks.contains(Marks::FOREIGN) || xsb.ends_with(char::is_numeric) || paste::is_heading(xsb) {
        return false;
    }
    // By the SOK format, a box on a goal may stand in for the wall at each end.
    let edges = || xsb.trim_matches(|c: char| " -_|()".contains(c) || c.is_ascii_digit());
    let is_edged = || edges().starts_with(['*', 'B']) && edges().ends_with(['*', 'B']);
    let is_barred = marks.contains(Marks::BAR) && !xsb.starts_with('|');
    marks.contains(Marks::WALL)
        || xsb.contains(['*', '-', '_']) && is_edged()
        || is_barred && xsb.contains(['@', '+', '$', '*', '.', '-', '_'])
        || xsb.contains('@') && !marks.contains(Marks::COUNT)
}

/// Whether `xsb`, which does not read as a row, was meant as one all the same.
fn is_damaged(xsb: &str) -> bool {
    let bare = paste::numbered(xsb).map_or(xsb, |(_, row)| row);
    let encloses_player = |wall| {
        xsb.split_once('@')
            .is_some_and(|(before, after)| before.contains(wall) && after.contains(wall))
    };
    // The walls may be of another alphabet, as in `X@$ .X`.
    let is_wall =
        |wall| encloses_player(wall) && xsb.chars().all(|c| c == wall || "@$*. ".contains(c));
    let is_foreign = |c: char| Marks::of(c.encode_utf8(&mut [0; 4])) == Marks::FOREIGN;
    let has_one_slip = || !paste::is_heading(xsb) && xsb.matches(is_foreign).nth(1).is_none();
    is_walled(bare.trim_matches([' ', '\t', '-', '_', ',', ';', '|']))
        || encloses_player('#') && (xsb.starts_with('#') || !is_prose(xsb))
        || xsb.starts_with(is_wall)
        || (xsb.contains("##") || xsb.contains('#') && xsb.contains(['@', '+'])) && has_one_slip()
}

/// The rows in the strings of a line of source code, or after a label such as `map:`.
pub(super) fn in_code<'a>(text: &'a str, glyphs: &Glyphs) -> Option<Vec<&'a str>> {
    let strings = paste::literals(text).or_else(|| {
        let label = &text[..text.find(['|', '\\'])?];
        let rest = &text[label.rfind([':', '='])? + 1..];
        Some(vec![rest.trim_start().trim_end_matches(';')])
    })?;
    let is_row = |row: &&str| {
        let xsb = glyphs.translate(row.trim());
        let is_drawn = xsb.len() > 1 && xsb.contains(['#', '*']);
        is_walled(&xsb) || is_drawn && is_sound(&xsb, Marks::of(&xsb))
    };
    // A list of cells is a row too.
    let has_strings = |list: &str| paste::literals(list).is_some_and(|it| it.len() > 1);
    let has_cells = |list: &&str| has_strings(list) && is_table(list) && cells(list).len() > 2;
    let lists = from_first_to_last(paste::lists(text).map(str::trim), has_cells);
    let lists = lists.filter(|_| glyphs.translate(text).contains('#'));
    lists.or_else(|| from_first_to_last(strings.into_iter().flat_map(paste::escaped_lines), is_row))
}

/// The `parts` from the first that `is_row` to the last.
fn from_first_to_last<'a>(
    parts: impl Iterator<Item = &'a str>,
    is_row: impl Fn(&&str) -> bool,
) -> Option<Vec<&'a str>> {
    let rows = parts.take(2 * MAX_SIDE).skip_while(|part| !is_row(part));
    let mut rows: Vec<_> = rows.collect();
    rows.truncate(rows.iter().rposition(is_row)? + 1);
    Some(rows)
}

fn is_walled(xsb: &str) -> bool {
    xsb.len() > 1 && xsb.starts_with('#') && xsb.ends_with('#')
}

/// Whether `xsb` is glyphs with no wall, such as `----`: a row only where a board needs one.
pub(super) fn is_floor(xsb: &str) -> bool {
    let is_run = || xsb.ends_with('-') && xsb.trim_start_matches(char::is_numeric) == "-";
    let is_glyph = |byte| matches!(byte, b' ' | b'-' | b'_' | b'$' | b'*' | b'.' | b'+');
    xsb.bytes().all(is_glyph) || is_run()
}

/// Whether `text` has a space and a word, as no damaged row would.
pub(super) fn is_prose(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    text.contains(' ') && words.any(|word| word.len() > 2 && word.contains(char::is_lowercase))
}
