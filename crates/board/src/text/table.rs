//! The fields of a table. `csv_core` finds them, and each stays a slice that knows its place.

use std::cell::RefCell;
use std::io::BufRead;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::passage::Passage;
use super::paste::{self, head};
use super::source::Source;
use crate::limits::MAX_SIDE;

/// A line is parted by the first of these that it has.
const DELIMITERS: [char; 4] = [';', ',', '|', '\t'];

/// The fields of a line past this many are not looked at. No board is half as wide.
pub(crate) const MAX_FIELDS: usize = 2 * MAX_SIDE;

/// Nor are the bytes past this many, which is room for the widest board with long numbers for cells.
pub(crate) const MAX_RECORD: usize = 64 * MAX_SIDE;

/// How many bytes ahead the end of a quoted field is looked for.
const MAX_FIELD: usize = 1 << 12;

thread_local! {
    /// A parser takes far longer to build than a line takes to parse.
    static PARSERS: RefCell<[Option<Reader>; 4]> = RefCell::default();
}

/// What parts the fields of `line`, unless only spaces do.
pub(crate) fn delimiter(line: &str) -> Option<char> {
    let line = head(line, MAX_RECORD);
    DELIMITERS.into_iter().find(|&mark| line.contains(mark))
}

/// The fields of `record` as they were written, or its words if there is no `delimiter`.
pub(crate) fn raw_fields(record: &str, delimiter: Option<char>) -> Vec<&str> {
    let record = head(record, MAX_RECORD);
    let Some(parser) = DELIMITERS.iter().position(|&mark| Some(mark) == delimiter) else {
        // This is how numpy prints strings, one of which may be a space.
        let strings = record.starts_with('\'').then(|| paste::literals(record));
        let words = || record.split_whitespace().take(MAX_FIELDS).collect();
        return strings.flatten().unwrap_or_else(words);
    };
    PARSERS.with_borrow_mut(|parsers| {
        let parser = parsers[parser].get_or_insert_with(|| {
            let (mark, end) = (DELIMITERS[parser] as u8, Terminator::Any(b'\r'));
            ReaderBuilder::new().delimiter(mark).terminator(end).build()
        });
        let (mut fields, mut start, mut end) = (Vec::new(), 0, 0);
        parser.reset();
        while end < record.len() && fields.len() < MAX_FIELDS {
            let (result, read, _) = parser.read_field(&record.as_bytes()[end..], &mut [0; 32]);
            end += read;
            if let ReadFieldResult::Field { .. } = result {
                fields.push(&record[std::mem::replace(&mut start, end)..end - 1]);
            }
        }
        fields.push(&record[start..]);
        fields
    })
}

/// The same without their quotes and spaces.
pub(crate) fn fields(record: &str, delimiter: Option<char>) -> Vec<&str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`');
    let fields = raw_fields(record, delimiter).into_iter();
    fields.map(|field| field.trim_matches(is_padding)).collect()
}

/// A whole number, also as a spreadsheet, R or numpy writes it: `3.0`, `3.`, `1e+05`.
pub(crate) fn number(field: &str) -> Option<i128> {
    /// From twelve digits on, a spreadsheet rounds what it writes with an exponent.
    const ROUNDED: f64 = 1e11;
    field.bytes().find(u8::is_ascii_digit)?;
    let (whole, fraction) = field.split_once('.').unwrap_or((field, ""));
    let plain = (whole.parse().ok()).filter(|_| fraction.bytes().all(|digit| digit == b'0'));
    plain.or_else(|| {
        let value: f64 = field.parse().ok().filter(|_| field.contains(['e', 'E']))?;
        (value.fract() == 0.0 && value.abs() < ROUNDED).then_some(value as i128)
    })
}

/// Consumes a line, and the next few if a quoted field runs on into them.
pub(crate) fn record(source: &mut Source<impl BufRead>) -> Passage {
    let (mut bytes, mut quotes) = (0, 0);
    let first = source.peek().unwrap_or_default();
    let opens_field = first.contains('"') && first.split(DELIMITERS).any(|it| it.starts_with('"'));
    let one_line = first.len() + 1;
    let closed = source.look_ahead(0, if opens_field { MAX_FIELD } else { 0 }, |line| {
        (bytes, quotes) = (bytes + line.len() + 1, quotes + line.matches('"').count());
        (quotes % 2 == 0).then_some(bytes)
    });
    let line = source.line_number();
    Passage::at(line, source.take(closed.unwrap_or(one_line)))
}
