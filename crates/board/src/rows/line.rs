//! What a line is: a size, a row, or text that only its neighbour can tell from a row.

use super::cells::{EMPTY, SEPARATORS, cells, fields};
use crate::Size;
use crate::limits::{MAX_SIDE, board_too_large};
use crate::text::{paste, table};

/// How many bytes of a line show whether it is a row. The rest is checked when the board is read.
const SAMPLE: usize = 128;

/// How one kind of board is written.
#[derive(Debug)]
pub(crate) struct Notation {
    /// The glyphs of a row are all from one of these. The first is that of drawings.
    pub(crate) alphabets: &'static [&'static str],
    /// Whether a file holds one board. Then no blank line ends it, and a lone number is its side.
    pub(crate) is_single: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// Also a code fence, and a rule like `+---+`.
    Blank,
    /// A table's row of empty fields.
    Empty,
    Size(SizeLine),
    /// Glyphs, perhaps with a slip among them.
    Row,
    Text,
}

impl Notation {
    pub(super) fn classify(&self, line: &str) -> Line {
        let is_made_of =
            |text: &str, marks: &str| text.bytes().all(|it| marks.bytes().any(|mark| mark == it));
        if line.starts_with(['#', '.']) && is_made_of(paste::head(line, SAMPLE), self.alphabets[0])
        {
            return Line::Row;
        }
        let text = self.rows(line)[0];
        let is_space = text.is_empty() || is_made_of(text, " \t") && line.contains(' ');
        let is_wide = |(_, row)| cells(row).len() > 2 && self.spells(row) && self.is_row(row);
        match SizeLine::parse(text).filter(|_| !self.spells(text)) {
            _ if is_space || paste::is_rule(text) => Line::Blank,
            _ if is_made_of(text, ",;|\" \t") => Line::Empty,
            Some(size) if size.is_pair || self.is_single => Line::Size(size),
            None if self.is_row(text) || paste::numbered(text).is_some_and(is_wide) => Line::Row,
            _ => Line::Text,
        }
    }

    /// The rows that `line` would give: the strings of a line of source code, or else its content.
    /// Tabs at its ends are kept, since they may part empty fields.
    pub(super) fn rows<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let content = paste::content_range(line);
        let is_fence = content.is_empty() && line.contains(['`', '~']);
        let text = line[content.start..if is_fence { 0 } else { line.len() }].trim_matches(' ');
        let are_rows = |strings: &Vec<&str>| {
            let before = &text[..paste::offset_in(text, strings[0])];
            let word = before.rsplit(' ').nth(1).unwrap_or_default();
            let follows_word = word.ends_with(char::is_alphabetic);
            let is_row = |string: &&str| cells(string).len() > 1 && self.is_row(string);
            (!follows_word || strings[0].contains('|')) && strings.iter().all(is_row)
        };
        paste::literals(text).filter(are_rows).unwrap_or(vec![text])
    }

    /// Whether `text` is a row by itself: all glyphs, or else no word and few unknown glyphs.
    pub(super) fn is_row(&self, text: &str) -> bool {
        let start = paste::head(text.trim_start_matches(SEPARATORS), SAMPLE);
        let whole_fields = start.rsplit_once(SEPARATORS).map_or(start, |it| it.0);
        let text = if text.len() > SAMPLE {
            whole_fields
        } else {
            text
        };
        let (cells, text) = (cells(text), text.trim());
        let filled = cells.iter().filter(|cell| cell.1 != EMPTY).count();
        let is_row_in = |alphabet: &&str| {
            let known = cells.iter().filter(|it| alphabet.contains(it.1)).count();
            let is_drawn = alphabet.contains('#') && text.contains(['#', '.', '*']);
            // Marbles can spell a name, such as `Bob`.
            let is_name = || !is_drawn && text.starts_with(char::is_uppercase) && is_prose(text);
            match filled - known {
                0 => known > 0 && !is_name(),
                unknown => (unknown == 1 || is_drawn) && known > unknown && !is_prose(text),
            }
        };
        !is_comment(text) && self.alphabets.iter().any(is_row_in)
    }

    /// Whether the text on `line` could be one more row beside that on `other`, and so may not be a
    /// note. It must be as wide, and have no word but in place of a missing value: `NaN,1,NaN`.
    pub(super) fn could_adjoin(&self, line: &str, other: &str) -> bool {
        let width = |row| match fields(row).len() {
            1 => cells(row).len(),
            fields => fields,
        };
        let text = self.rows(line)[0];
        let mut values = fields(text);
        values.retain(|field| !field.is_empty());
        let is_table = values.len() > 1 + usize::from(table::delimiter(text).is_none());
        values.retain(|field| !self.spells(field));
        let lacks_values = is_table && values.is_sorted_by(|a, b| a == b);
        let (wanted, is_note) = (width(self.rows(other)[0]), is_prose(text) && !lacks_values);
        // A row may share its line with a label, a remark or markup.
        let parts = text
            .split(|c| "\"'`<>=:()".contains(c))
            .chain(text.split(' '));
        let is_row = |part: &str| {
            let is_word =
                part.chars().all(char::is_alphabetic) || matches!(part.parse(), Ok(100..1000));
            wanted > 2 && self.spells(part) && cells(part).len() == wanted && !is_word
        };
        !is_comment(text)
            && (!is_note && width(text) == wanted || parts.take(64).map(str::trim).any(is_row))
    }

    pub(super) fn spells(&self, text: &str) -> bool {
        let cells = cells(text);
        let has_all = |known: &&str| cells.iter().all(|it| it.1 == EMPTY || known.contains(it.1));
        self.alphabets.iter().any(has_all)
    }
}

/// Whether `text` has a word: three different letters running, with a small vowel among them. A row
/// of unknown glyphs, such as `XOX` or `xxx`, has none.
fn is_prose(text: &str) -> bool {
    let is_word = |three @ &[a, b, c]: &[char; 3]| {
        let has_vowel = three.iter().any(|&c| "aeiou".contains(c) || !c.is_ascii());
        three.iter().all(|c| c.is_alphabetic()) && a != b && b != c && a != c && has_vowel
    };
    let words = text.split(' ').take(64).filter(|word| !word.contains('#'));
    let mut words = words.map(|word| word.chars().take(64).collect::<Vec<_>>());
    words.any(|word| word.array_windows().any(is_word))
}

fn is_comment(text: &str) -> bool {
    let text = text.trim();
    let is_heading = paste::is_heading(text) && text.contains(|c: char| c.is_ascii_digit());
    is_heading || text.starts_with("//") || text.starts_with("; ") && text.rfind(';') == Some(0)
}

/// A line like `3 7`, `3x7` or `3`, which may be nonsense as a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SizeLine {
    pub(super) rows: i128,
    columns: i128,
    is_pair: bool,
}

impl SizeLine {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = paste::head(text, SAMPLE);
        let is_times = |c| "xX×".contains(c) && !text.contains([',', ';']);
        let words = text.split(|c| " \t,;\"".contains(c) || is_times(c));
        let mut numbers = words.filter(|word| !word.is_empty()).map(str::parse);
        let (rows, second) = (numbers.next()?.ok()?, numbers.next().transpose().ok()?);
        let (columns, is_pair) = (second.unwrap_or(rows), second.is_some());
        numbers.next().is_none().then_some(Self {
            rows,
            columns,
            is_pair,
        })
    }

    /// The same for a line with both numbers.
    pub(super) fn pair(text: &str) -> Option<Self> {
        Self::parse(text).filter(|size| size.is_pair)
    }

    /// The size, or what is wrong with it.
    pub(super) fn size(self) -> Result<Size, String> {
        let too_small = |word| format!("the size is {word}; a board has at least one cell");
        match (self.rows.min(self.columns), self.rows.max(self.columns)) {
            (..0, _) => Err(too_small("negative")),
            (0, _) => Err(too_small("zero")),
            (_, side) if side > MAX_SIDE as i128 => Err(board_too_large()),
            _ => Ok(Size::new(self.rows as usize, self.columns as usize)),
        }
    }
}
