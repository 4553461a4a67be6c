//! Which fields of a list hold the row and the column.

use crate::error::ParseError;
use crate::text::{Passage, table};

/// The names of each field, from the plainest. Beside `row`, an `i` is more likely an index.
const ROW: [&[&str]; 3] = [&["row", "rows"], &["r"], &["i"]];
const COLUMN: [&[&str]; 3] = [&["column", "columns", "col", "cols"], &["c"], &["j"]];
const BLOCKED: [&str; 3] = ["blocked", "obstacle", "wall"];
const FREE: [&str; 3] = ["free", "open", "passable"];
const DOUBT: &str = "the header does not say whether the row or the column comes first; name them `row` and `column`, or pass --first-line header to take the row first";

pub(super) struct Header {
    /// The indices of the row and of the column.
    pub(super) places: [usize; 2],
    /// The index of a field that says whether the cell is blocked at all, and its value if so.
    pub(super) flag: Option<(usize, bool)>,
    pub(super) width: usize,
    pub(super) delimiter: Option<char>,
    /// The complaint, if the names could as well mean the other order.
    pub(super) doubt: Option<ParseError>,
}

impl Header {
    /// The header that `text` is, if it names both fields or is a table's pair of other names.
    pub(super) fn of_line(at: &Passage, text: &str) -> Option<Self> {
        let text = text.strip_prefix("# ").unwrap_or(text);
        let delimiter = table::delimiter(text.trim());
        let names = table::fields(text, delimiter);
        let is_name =
            |name: &&str| name.contains(char::is_alphabetic) && !name.contains([' ', '=']);
        let is_pair = delimiter.is_some() && names.len() == 2 && names.iter().all(is_name);
        let unnamed = || Self::named(at, &["x", "y"]).filter(|_| is_pair);
        let mut header = Self::named(at, &names).or_else(unnamed)?;
        header.delimiter = delimiter;
        Some(header)
    }

    /// The header that has these `names`, if they include a row and a column, or else x and y.
    pub(super) fn named(at: &Passage, names: &[&str]) -> Option<Self> {
        let find = |known: &[&str]| position(names, known);
        // Names of one style belong together, as `r` and `c` do even beside a `row`.
        let mut styles = ROW.into_iter().zip(COLUMN);
        let by_name = (styles.find_map(|(row, column)| find(row).zip(find(column))))
            .or_else(|| (ROW.into_iter().find_map(find)).zip(COLUMN.into_iter().find_map(find)))
            .filter(|(row, column)| row != column);
        // To some people x is the row, and to others the column.
        let axes = || find(&["x"]).zip(find(&["y"]));
        let (row, column) = by_name.or_else(|| axes().map(|(x, y)| (x.min(y), x.max(y))))?;
        let is_doubtful = by_name.is_none() && axes() == Some((row, column));
        // Before the cell, a `wall` is more likely its number.
        let flag = |known: &[&str]| {
            names.iter().enumerate().position(|(index, name)| {
                let name = name.to_lowercase().replace(['_', ' ', '?'], "");
                let is_sure = index > row || name.starts_with("is") || name == "blocked";
                is_sure && known.contains(&name.trim_start_matches("is"))
            })
        };
        Some(Self {
            places: [row, column],
            flag: flag(&BLOCKED)
                .zip(Some(true))
                .or(flag(&FREE).zip(Some(false))),
            width: names.len(),
            delimiter: None,
            doubt: is_doubtful.then(|| at.error(0, DOUBT)),
        })
    }

    /// Whether `text` is a record under this header with more than a cell in it, and no comment.
    pub(super) fn is_wide_table(&self, text: &str) -> bool {
        let has_words = || text.split_whitespace().nth(2).is_some();
        let is_parted = || {
            self.delimiter
                .map_or_else(has_words, |it| text.contains(it))
        };
        self.width > 2 && is_parted() && !text.starts_with("# ")
    }
}

/// The first of `names` that is `known`, or else has such a word, as `row_id` and `cellCol` do.
fn position(names: &[&str], known: &[&str]) -> Option<usize> {
    let is_known = |word: &[u8]| (known.iter()).any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
    let has_word = |word: &[u8]| {
        let mut humps = word.chunk_by(|_, next| !next.is_ascii_uppercase());
        is_known(word) || humps.any(|hump| hump.len() > 1 && is_known(hump))
    };
    let words = |name: &&str| {
        name.split(|c: char| !c.is_alphabetic())
            .any(|it| has_word(it.as_bytes()))
    };
    let whole = names.iter().position(|name| is_known(name.as_bytes()));
    whole.or_else(|| names.iter().position(words))
}
