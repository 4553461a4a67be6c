//! Lists of blocked cells: notes, then perhaps a header or a count, then a cell on each line.
//!
//! A cell that is dropped changes a count without a sign. So after the first cell every line must be
//! one, and before it no line is a note that ends in two numbers.

use std::io::BufRead;

use super::first_line::{ADVICE, FirstLine};
use super::header::Header;
use crate::limits::MAX_SKIPPED;
use crate::rows::count;
use crate::text::json::{self, Value};
use crate::text::{Passage, Source, paste, table};
use crate::{Cell, ParseError, ReadError, Size};

const EXPECTED: &str = "expected two numbers, ROW COLUMN";

/// Reads a list of the blocked cells of a grid of `size`: pairs `ROW COLUMN` from 1, one a line, in
/// a table or in JSON. The cells come back in reading order, each once.
///
/// ```
/// use quadrille_board::{Cell, Size, read_blocked};
///
/// let cells = read_blocked("row;column\n2;3\n1;2\n".as_bytes(), Size::new(3, 4))?;
/// assert_eq!(cells, [Cell::new(0, 1), Cell::new(1, 2)]);
/// # Ok::<(), quadrille_board::ReadError>(())
/// ```
///
/// # Errors
///
/// If `input` cannot be read, a line is not a cell of the grid, or a size or a count is untrue.
pub fn read_blocked(input: impl BufRead, size: Size) -> Result<Vec<Cell>, ReadError> {
    FirstLine::Either.read_blocked(input, size)
}

impl FirstLine {
    /// As [`read_blocked`], with this choice.
    ///
    /// # Errors
    ///
    /// As for that function.
    pub fn read_blocked(self, input: impl BufRead, size: Size) -> Result<Vec<Cell>, ReadError> {
        let (mut source, mut list, mut skipped) = (Source::new(input), List::default(), 0);
        list.size = size;
        while let Some(line) = source.peek() {
            let (bytes, cells) = (line.len() + 1, list.cells.len());
            if list.read_plain(line).is_some() || paste::content(line).is_empty() {
                source.skip(1, bytes);
            } else if !json::starts(&mut source, 0) {
                list.read_record(&table::record(&mut source))?;
            } else if let Some(document) = json::document(&mut source).transpose()? {
                list.read_json(&document, Value::of(&document))?;
            }
            skipped = usize::from(list.cells.len() == cells) * (skipped + bytes);
            if skipped > MAX_SKIPPED {
                source.refuse(format!(
                    "too much text with no cell: the limit is {MAX_SKIPPED} bytes"
                ));
            }
        }
        source.take_failure()?;
        list.settle_opening(self)?;
        Ok(list.finish(self)?)
    }
}

#[derive(Default)]
struct List {
    size: Size,
    cells: Vec<Cell>,
    header: Option<Header>,
    /// A first line of numbers, which only the end of the list can tell from a cell.
    opening: Option<(Vec<i128>, Passage)>,
    /// The complaint about the first note below any header, in case no cell follows it.
    stray_text: Option<ParseError>,
}

impl List {
    /// The fast way through a line that is just a pair of the grid, in a list that has begun.
    fn read_plain(&mut self, line: &str) -> Option<()> {
        let is_pair = (self.header.as_ref()).is_none_or(|header| header.width == 2);
        let pair = line
            .trim_matches(['(', ')'])
            .split_once([' ', ',', ';', '\t']);
        let pair: [&str; 2] = pair.filter(|_| is_pair && !self.cells.is_empty())?.into();
        let index = |place: usize| {
            pair[place]
                .trim_ascii()
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        };
        let ([row, column], _) = self.layout(2);
        let cell = Cell::new(index(row)?, index(column)?);
        self.size.contains(cell).then(|| self.cells.push(cell))
    }

    fn read_record(&mut self, at: &Passage) -> Result<(), ParseError> {
        let text = &at.text[paste::content_range(&at.text).start..];
        // The other fields of a wide table may hold anything, and may be empty.
        let wide = self.header.as_ref().filter(|it| it.is_wide_table(text));
        let data = wide.map_or_else(|| without_comment(text), |_| text);
        let starts_pair =
            |(_, rest): (_, &str)| !rest.trim_start().starts_with(char::is_alphabetic);
        if wide.is_none() && data.split_once(paste::OPEN).is_some_and(starts_pair) {
            let label = data
                .split(paste::OPEN)
                .next()
                .unwrap_or_default()
                .to_lowercase();
            if ["size", "start", "end", "goal", "grid ="]
                .iter()
                .any(|it| label.trim().starts_with(it))
            {
                return Err(at.fault(data, "this is no blocked cell; remove it"));
            }
            return paste::lists(data).try_for_each(|pair| self.add(at, &filled(pair)));
        }
        let fields = wide.map_or_else(|| filled(data), |it| table::fields(data, it.delimiter));
        if !self.cells.is_empty() || self.opening.is_some() {
            return self.add(at, &fields);
        }
        let is_title = is_title(data) && wide.is_none_or(|it| it.width != fields.len());
        let numbers: Option<Vec<i128>> = fields.iter().map(|it| table::number(it)).collect();
        if is_title || !fields.iter().any(|field| is_value(field)) {
            let header = Header::of_line(at, text);
            let complaint = filled(data).first().map(|word| at.fault(word, EXPECTED));
            let is_only_names = header.is_some() && !text.contains(char::is_numeric);
            self.stray_text = (self.stray_text.take().or(complaint)).filter(|_| !is_only_names);
            self.header = header.or(self.header.take());
        } else if self.header.is_none() && fields.len() <= 3 && numbers.is_some() {
            self.opening = numbers.map(|numbers| (numbers, at.clone()));
        } else {
            self.add(at, &fields)?;
        }
        Ok(())
    }

    /// Takes a pair, an object that names a cell, a list of those, or an object with one such list or
    /// with a list of rows and a list of columns.
    fn read_json(&mut self, at: &Passage, value: Value<'_>) -> Result<(), ParseError> {
        if value.is_list() && value.inside().starts_with(['[', '{']) {
            return value.items().try_for_each(|item| self.read_json(at, item));
        }
        let (mut names, mut parts): (Vec<_>, Vec<_>) =
            value.members().take(table::MAX_FIELDS).unzip();
        parts.extend(value.items().take(table::MAX_FIELDS));
        let lists: Vec<_> = parts.iter().filter(|part| part.is_list()).collect();
        // Beside one list, `rows` and `columns` are the size of the grid.
        for name in names
            .iter_mut()
            .filter(|it| lists.len() == 1 && it.ends_with('s'))
        {
            *name = "";
        }
        self.header = Header::named(at, &names);
        match lists[..] {
            [&list] if !value.is_list() && self.header.is_none() => self.read_json(at, list),
            [_, _, ..] if self.header.is_some() && lists.len() == parts.len() => {
                let len = lists.iter().map(|list| list.items().count()).max();
                let mut columns: Vec<_> = lists.iter().map(|list| list.items()).collect();
                (0..len.unwrap_or(0)).try_for_each(|_| {
                    let fields = columns.iter_mut().map(Iterator::next);
                    let fields = fields.map(|it| it.map_or(&value.0[..0], |it| it.0));
                    self.add(at, &fields.collect::<Vec<_>>())
                })
            }
            _ if value.is_list() || self.header.is_some() => {
                let fields = parts.iter().map(|part| part.0.trim_matches('"'));
                self.add(at, &fields.collect::<Vec<_>>())
            }
            _ => Err(at.fault(value.0, "expected `row` and `column`, or one list")),
        }
    }

    /// The places of the row and the column among so many `fields`, and how many there may be. Above
    /// pairs, a title such as `Cells by column and row` gives their order.
    fn layout(&self, fields: usize) -> ([usize; 2], usize) {
        match &self.header {
            Some(it) if fields != 2 || it.delimiter.is_some() => (it.places, it.width),
            Some(it) if it.places[0] > it.places[1] => ([1, 0], 2),
            _ => ([0, 1], 2),
        }
    }

    /// Adds the cell that `fields` give, unless they are empty or call it free. They are parts of
    /// the text `at`.
    fn add(&mut self, at: &Passage, fields: &[&str]) -> Result<(), ParseError> {
        let is_no = |it: &str| matches!(&*it.to_lowercase(), "0" | "0.0" | "false" | "no" | "n");
        let flag = self.header.as_ref().and_then(|header| header.flag);
        let flag = flag.and_then(|(index, blocks)| Some((*fields.get(index)?, blocks)));
        let is_free = flag.is_some_and(|(value, blocks)| is_no(value) == blocks);
        let is_empty = fields.iter().all(|field| field.is_empty());
        let Some(last) = fields.last().filter(|_| !is_free && !is_empty) else {
            return Ok(());
        };
        let ([row, column], width) = self.layout(fields.len());
        if let Some(surplus) = fields.iter().skip(width).find(|field| !field.is_empty()) {
            return Err(at.fault(surplus, format!("expected {width} values, and no more")));
        }
        if let Some((value @ "", _)) = flag {
            return Err(at.fault(value, "is this cell blocked? write true or false"));
        }
        let is_total = |field: &&&str| matches!(**field, "Total" | "total" | "TOTAL" | "Sum");
        if let Some(total) = fields.iter().find(is_total) {
            return Err(at.fault(total, "a row of totals is no cell; remove it"));
        }
        let read = |index: usize, name, side| {
            let field = fields.get(index).copied().unwrap_or(&last[last.len()..]);
            coordinate(field, name, side).map_err(|message| at.fault(field, message))
        };
        let row = read(row, "row", self.size.rows())?;
        let column = read(column, "column", self.size.columns())?;
        self.cells.push(Cell::new(row, column));
        Ok(())
    }

    /// Takes the first line as `COUNT`, `ROWS COLUMNS COUNT` or a cell. Two numbers with a
    /// space between them may also be `ROWS COLUMNS` or `SIDE COUNT`.
    fn settle_opening(&mut self, choice: FirstLine) -> Result<(), ParseError> {
        let Some((numbers, at)) = self.opening.take() else {
            return Ok(());
        };
        let (size, found) = (self.size, self.cells.len());
        let [rows, columns, cells] = [size.rows(), size.columns(), found].map(|n| n as i128);
        self.stray_text = None;
        let message = match numbers[..] {
            [a, b, _] if [a, b] != [rows, columns] => {
                format!("as ROWS COLUMNS COUNT, this gives the grid as {a}x{b}, but it is {size}")
            }
            [stated] | [_, _, stated] if stated != cells => {
                let found = count(found, "blocked cell");
                format!("this line gives the count as {stated}, but the list has {found}")
            }
            [a, b] if choice != FirstLine::Header => {
                let is_size =
                    a == rows && (b == columns && found > 0 || [a, b] == [columns, cells]);
                let as_cell = self.add(&at, &filled(without_comment(paste::content(&at.text))));
                let (is_table, line) = (at.text.contains([',', ';']), at.lines_before + 1);
                match as_cell {
                    _ if !is_size || is_table || choice == FirstLine::Data => return as_cell,
                    Err(_) => return Ok(()),
                    Ok(()) => format!("line {line} may be a size and a count, or a cell; {ADVICE}"),
                }
            }
            _ => return Ok(()),
        };
        Err(at.error(0, message))
    }

    fn finish(mut self, choice: FirstLine) -> Result<Vec<Cell>, ParseError> {
        self.cells.sort_unstable();
        self.cells.dedup();
        let turned = || self.cells.iter().map(|it| Cell::new(it.column(), it.row()));
        let has_two_readings = || {
            turned().all(|cell| self.size.contains(cell))
                && turned().any(|cell| self.cells.binary_search(&cell).is_err())
        };
        let doubt = self.header.and_then(|header| header.doubt);
        let doubt = doubt.filter(|_| choice != FirstLine::Header && has_two_readings());
        let fault = doubt.or(self.stray_text.filter(|_| self.cells.is_empty()));
        fault.map_or(Ok(self.cells), Err)
    }
}

/// The index from 0 of a row or column, of which the grid has `side`.
fn coordinate(field: &str, name: &str, side: usize) -> Result<usize, String> {
    let outside = |reason| format!("{name} {field} is outside the grid, which {reason}");
    Err(match table::number(field) {
        None if field.is_empty() => format!("the {name} is missing; {EXPECTED}"),
        None if field.starts_with('#') => format!("`{field}` is a spreadsheet's error; {EXPECTED}"),
        None => format!("the {name} is not a whole number; {EXPECTED}"),
        Some(..1) => outside(format!("has {name}s that count from 1")),
        Some(value) if value > side as i128 => outside(format!("has {}", count(side, name))),
        Some(value) if field.ends_with(".000") && value * 1000 <= side as i128 => {
            format!("{field} may be {value} or {value}000; write it without the point")
        }
        Some(value) => return Ok(value as usize - 1),
    })
}

/// Whether `field` is a number, or what a program writes in its place. Taken for a word or for a
/// comment, that would drop a cell.
fn is_value(field: &str) -> bool {
    let is_error = field.starts_with('#') && field.ends_with(['!', '?']) && !field.contains(' ');
    let mut missing = ["NaN", "NA", "n/a", "#N/A", "null"].iter();
    table::number(field).is_some() || is_error || missing.any(|it| it.eq_ignore_ascii_case(field))
}

/// Whether `text` is words with a number among them, like `Level 7`, and not a pair with a slip.
fn is_title(text: &str) -> bool {
    let values = filled(text);
    let is_word = |word: &&str| word.matches(char::is_alphabetic).count() > 1 && !is_value(word);
    let is_pair = match values[..] {
        [first, _] => is_value(first),
        [.., row, column] => is_value(row) && is_value(column),
        _ => false,
    };
    table::delimiter(text.trim()).is_none() && !is_pair && values.iter().any(is_word)
}

fn without_comment(text: &str) -> &str {
    let is_comment = |&at: &usize| !filled(&text[at..]).first().is_some_and(|it| is_value(it));
    let start = text.find("//").into_iter().chain(text.find('#')).min();
    &text[..start.filter(is_comment).unwrap_or(text.len())]
}

/// The fields of `text`, without the empty ones at its ends. A code fence has none.
fn filled(text: &str) -> Vec<&str> {
    let text = paste::content(paste::head(text, table::MAX_RECORD));
    let text = text.trim_matches([',', ';', '|', ' ', '\t']);
    table::fields(text, table::delimiter(text))
}
