//! Finding the boards in JSON, for every puzzle: alone, in lists or under keys.

use std::collections::VecDeque;
use std::io::BufRead;
use std::ops::Range;

use super::json::{self, Value};
use super::passage::Passage;
use super::source::Source;
use super::{paste, table};
use crate::error::ParseError;
use crate::limits::MAX_SIDE;

/// The keys under which an object may have its board, from the likeliest.
pub(crate) const BOARD_KEYS: [&str; 9] = [
    "board", "rows", "grid", "map", "level", "puzzle", "layout", "xsb", "gamestr",
];

/// The keys and values of an object. They are found once, since a record is asked for many.
#[derive(Debug)]
pub(crate) struct Object<'a>(Vec<(&'a str, Value<'a>)>);

impl<'a> Object<'a> {
    pub(crate) fn of(value: Value<'a>) -> Self {
        Self(value.members().take(table::MAX_FIELDS).collect())
    }

    /// The values under `keys`, in any case and in the order of those.
    pub(crate) fn get(&self, keys: &[&str]) -> impl Iterator<Item = Value<'a>> {
        let under = |key| (self.0.iter()).filter(move |it| it.0.eq_ignore_ascii_case(key));
        keys.iter().copied().flat_map(under).map(|it| it.1)
    }

    /// The board that the object names as one. A bare word under `level`, say, is none.
    fn board(&self) -> Option<Value<'a>> {
        let is_sure = |&value: &Value| is_board(value) && (value.is_list() || has_rows(value));
        let metadata = || self.get(&["metadata"]).find_map(|it| Self::of(it).board());
        (self.get(&BOARD_KEYS).find(is_sure))
            .or_else(|| self.get(&["board"]).find(|&value| is_board(value)))
            .or_else(metadata)
    }

    /// The rows of the board in `record`, whose object this is, as they were written.
    pub(crate) fn rows(&self, record: &'a Passage) -> Result<Vec<&'a str>, ParseError> {
        let whole = Value::of(record);
        let board = self.board().or_else(|| is_board(whole).then_some(whole));
        let message = "no board here; give a string or a list of rows as `board`";
        let board = board.ok_or_else(|| record.fault(whole.0, message))?;
        let (rows, widths) = (rows(board), self.get(&["width", "columns", "cols"]));
        // Some programs put all cells in one string or one list, and the width beside it.
        let is_flat = |width: usize| match rows[..] {
            [row] => !board.is_list() && !row.contains('|') && row.len() >= 2 * width,
            _ => {
                width > 1
                    && rows
                        .iter()
                        .all(|row| json::unescaped(row).chars().count() < 2)
            }
        };
        if widths.filter_map(|it| it.0.parse().ok()).any(is_flat) {
            return Err(record.fault(board.0, "the rows of this board run together; part them"));
        }
        Ok(rows)
    }
}

/// Whether `value` is a string that holds several rows.
fn has_rows(value: Value<'_>) -> bool {
    let text = paste::without_line_end(value.inside()).trim_matches('|');
    value.0.starts_with('"') && (text.contains('|') || text.contains("\\n"))
}

/// Whether `value` has the form of one board: a string, a list of rows, or lists of cells.
fn is_board(value: Value<'_>) -> bool {
    let is_cell = |item: Value<'_>| {
        let is_number = |text: &str| text.contains(['.', '-', '+']) && text.parse::<f64>().is_ok();
        let is_short = |text: &str| text.chars().nth(1).is_none() || is_number(text);
        (item.text()).is_some_and(|text| !item.0.starts_with('"') || is_short(&text))
    };
    match Value(value.inside()) {
        _ if !value.is_list() => value.0.starts_with('"'),
        first if first.is_list() => first.items().take(MAX_SIDE).all(is_cell),
        first => first.0.starts_with('"') && !value.items().take(1).any(has_rows),
    }
}

/// The rows of `board`, of which a row of cells keeps its commas and quotes.
fn rows(board: Value<'_>) -> Vec<&str> {
    if board.is_list() {
        let items = board.items().take(MAX_SIDE + 2);
        items
            .map(|row| paste::without_line_end(row.inside()))
            .collect()
    } else {
        paste::escaped_lines(board.inside())
    }
}

/// The records in a stream of documents. Each is a board, or an object that has one, or what stands
/// in the place of either. Each document gives at least one.
#[derive(Debug, Default)]
pub(crate) struct Records {
    document: Passage,
    /// The records that are left in the document, with the key that each stands under.
    found: VecDeque<(Range<usize>, String)>,
    /// The offset of the latest record in the document, and its place in the input.
    latest: (usize, Passage),
}

impl Records {
    /// Whether the last document has records left.
    pub(crate) fn has_more(&self) -> bool {
        !self.found.is_empty()
    }

    /// The next record and its key. Where no key says what is a board, `is_row` does.
    pub(crate) fn next(
        &mut self,
        source: &mut Source<impl BufRead>,
        is_row: &dyn Fn(&str) -> bool,
    ) -> Option<Result<(Passage, String), ParseError>> {
        if !self.has_more() {
            self.document = match json::document(source)? {
                Ok(document) => document,
                Err(fault) => return Some(Err(fault)),
            };
            let (root, mut found) = (Value::of(&self.document), Vec::new());
            let is_cells = root.is_list() && Value(root.inside()).is_list() && is_board(root);
            if is_cells || !search(root, "", is_row, &mut found) || found[0].0.0 == root.0 {
                return Some(Ok((std::mem::take(&mut self.document), String::new())));
            }
            let range = |value: Value<'_>| paste::range_in(&self.document.text, value.0);
            let own = |(value, key)| (range(value), json::unescaped(key).into_owned());
            self.found = found.into_iter().map(own).collect();
            self.latest = (0, Passage::at(self.document.lines_before + 1, ""));
        }
        let ((range, key), (offset, place)) = (self.found.pop_front()?, &mut self.latest);
        place.pass(&self.document.text[*offset..range.start]);
        *offset = range.start;
        let text = self.document.text[range].to_owned();
        Some(Ok((Passage { text, ..*place }, key)))
    }
}

/// Adds the records in `value`, which stands under `key`. Returns whether there are any.
fn search<'a>(
    value: Value<'a>,
    key: &'a str,
    is_row: &dyn Fn(&str) -> bool,
    found: &mut Vec<(Value<'a>, &'a str)>,
) -> bool {
    let is_drawn = || match rows(value) {
        rows if value.is_list() => rows.into_iter().any(is_row),
        rows => has_rows(value) && rows.into_iter().take(1).any(is_row),
    };
    if Object::of(value).board().is_some() || is_board(value) && is_drawn() {
        found.push((value, key));
        return true;
    }
    // Rows of numbers hold no other board, and there may be millions of them.
    if is_board(value) && !value.0.contains('"') {
        return false;
    }
    let before = found.len();
    for (key, member) in value.members() {
        search(member, key, is_row, found);
    }
    // Whatever stands in a list of boards takes a number among them, and is reported.
    for (index, item) in value.items().enumerate() {
        let (is_first, has_boards) = (found.len() == before, search(item, "", is_row, found));
        if is_first && has_boards {
            found.splice(before..before, value.items().take(index).map(|it| (it, "")));
        } else if !is_first && !has_boards {
            found.push((item, ""));
        }
    }
    found.len() > before
}
