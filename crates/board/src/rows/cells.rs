//! The cells of one row, whether they touch, or spaces or a table's delimiters part them.

use crate::text::{json, paste, table};

pub(super) const SEPARATORS: [char; 6] = [',', ';', '|', ' ', '\t', '\n'];

/// The glyph of an empty field.
pub(super) const EMPTY: char = ' ';
/// The glyph of the number -1: a control character, which no text has.
pub(crate) const MINUS_ONE: char = '\u{80}';

/// The fields of `row`, or its words if it is no table or has all of its cells in one field.
pub(super) fn fields(row: &str) -> Vec<&str> {
    let fields = table::fields(row, table::delimiter(row));
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    match (filled.next(), filled.next()) {
        (Some(only), None) if one_cell(only).is_none() => table::fields(only, None),
        _ => fields,
    }
}

/// The offset and the glyph of each cell of `row`. An ellipsis is the three dots that were typed.
pub(crate) fn cells(row: &str) -> Vec<(usize, char)> {
    let is_drawn = |byte: u8| byte.is_ascii_alphabetic() || matches!(byte, b'#' | b'.');
    if (5..=table::MAX_FIELDS).contains(&row.len()) && row.bytes().all(is_drawn) {
        return row.bytes().map(char::from).enumerate().collect();
    }
    let mut cells = Vec::with_capacity(row.len().min(table::MAX_FIELDS));
    for field in fields(row) {
        let start = paste::offset_in(row, field);
        if let Some(glyph) = one_cell(field) {
            cells.push((start, glyph));
            continue;
        }
        for (at, glyph) in paste::head(field, 3 * table::MAX_FIELDS).char_indices() {
            match glyph {
                '…' => cells.extend([(start + at, '.'); 3]),
                _ if glyph.is_whitespace() => {}
                _ => cells.push((start + at, glyph)),
            }
        }
    }
    cells
}

/// The glyph of `field`, if it is one cell. So is a number like `-1` or `0.0`.
fn one_cell(field: &str) -> Option<char> {
    let number = || table::number(field).filter(|_| field.contains(['.', '+', '-']));
    match field.as_bytes() {
        &[glyph] => Some(glyph.into()),
        b"" | b"null" | b"None" => Some(EMPTY),
        _ if field.len() > 32 || field == "…" => None,
        _ => match number() {
            Some(-1) => Some(MINUS_ONE),
            Some(digit @ 0..=9) => Some(char::from(b'0' + digit as u8)),
            Some(_) => Some(char::REPLACEMENT_CHARACTER),
            None => json::unescaped(field)
                .parse()
                .ok()
                .filter(|it: &char| !it.is_control()),
        },
    }
}

/// The offset in `row` of the cell in `column`.
pub(crate) fn offset_of_cell(row: &str, column: usize) -> Option<usize> {
    Some(cells(row).get(column)?.0)
}

/// Whether each field of `row` is one cell.
pub(crate) fn is_table(row: &str) -> bool {
    fields(row).iter().all(|it| one_cell(it).is_some())
}

pub(super) fn is_wall(row: &str) -> bool {
    !row.contains('.') && row.contains('#') && cells(row.trim()).iter().all(|cell| cell.1 == '#')
}

/// The number of columns that `text` labels in the way of `0,1,2`, `ABC` or `"","V1","V2"`.
pub(crate) fn column_labels(text: &str) -> Option<usize> {
    let labels: Vec<u8> = match &fields(text)[..] {
        [word] => word.bytes().collect(),
        fields => fields.iter().filter_map(|it| it.bytes().last()).collect(),
    };
    let is_table = table::delimiter(text).is_some();
    let firsts: &[u8] = if is_table { b"01AaXx" } else { b"01Aa" };
    let starts_well = firsts.contains(labels.first()?) && !text.starts_with("10");
    let counts_up = (labels.iter().take(9)).is_sorted_by(|a, b| a.wrapping_add(1) == **b);
    (labels.len() + usize::from(is_table) > 2 && starts_well && counts_up).then_some(labels.len())
}
