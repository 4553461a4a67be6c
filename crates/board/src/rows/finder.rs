//! Finding the boards among the lines of an input: in JSON, in an array of source code, or as rows.
//!
//! Rows begin at a size line or a row. They take in every line that could be one more row, even a
//! damaged one, so that a slip gives an error and not a smaller board.

use std::io::BufRead;

use super::cells::{cells, column_labels, is_wall};
use super::draft::Draft;
use super::line::{Line, Notation, SizeLine};
use crate::ParseError;
use crate::limits::{MAX_SIDE, MAX_SKIPPED};
use crate::text::json::{self, Value};
use crate::text::records::{Object, Records};
use crate::text::{Passage, Source, paste, table};

const OPEN: [char; 2] = ['[', '{'];
const CLOSE: [char; 2] = [']', '}'];

const ONE_ARRAY: &str = "expected one array, with each row between [ and ]";

#[derive(Debug)]
pub(crate) struct Finder {
    notation: &'static Notation,
    pub(crate) records: Records,
    /// Whether a board that has the rows of its size line ends where the text at hand does.
    pub(crate) is_live: bool,
}

type Found = Result<Draft, ParseError>;

impl Finder {
    pub(crate) fn new(notation: &'static Notation) -> Self {
        Self {
            notation,
            records: Records::default(),
            is_live: false,
        }
    }

    /// Consumes the next board and the notes before it.
    pub(crate) fn next(&mut self, source: &mut Source<impl BufRead>) -> Option<Found> {
        let (notation, mut skipped) = (self.notation, 0);
        while skipped <= MAX_SKIPPED {
            if self.records.has_more() || json::starts(source, 0) {
                let is_row = |text: &str| notation.is_row(text) || SizeLine::pair(text).is_some();
                let record = self.records.next(source, &is_row)?;
                return Some(record.and_then(|(record, _)| from_json(&record)));
            }
            let (line, number) = (source.peek()?.to_owned(), source.line_number());
            if let Some(start) = array_start(&line) {
                return Some(self.array(source, start));
            }
            let is_header = || column_labels(notation.rows(&line)[0]).is_some();
            let is_top = |next: &str| {
                notation.classify(next) == Line::Row
                    && (is_header() || notation.could_adjoin(&line, next))
            };
            let kind = notation.classify(&line);
            let is_note = kind == Line::Text && !source.peek_at(line.len() + 1).is_some_and(is_top);
            if is_note || kind == Line::Blank {
                source.advance();
            } else if let Some(draft) = self.gather(source) {
                return Some(Ok(draft));
            }
            skipped += (line.len() + 1) * (source.line_number() - number);
        }
        source.refuse(format!(
            "too much text with no board: the limit is {MAX_SKIPPED} bytes"
        ));
        None
    }

    /// Consumes the array at offset `start` of the next line. Rows on lines of their own need no
    /// brackets round them all.
    fn array(&self, source: &mut Source<impl BufRead>, start: usize) -> Found {
        let (mut draft, mut depth) = (Draft::at(source.line_number()), 0);
        while let Some(line) = source.peek().filter(|_| !draft.is_too_large())
            && (depth > 0
                || draft.passage.text.is_empty()
                || paste::content(line).starts_with(OPEN))
        {
            depth =
                (depth + line.matches(OPEN).count()).saturating_sub(line.matches(CLOSE).count());
            draft.passage.push(line);
            source.advance();
        }
        let (passage, mut rows) = (&draft.passage, Vec::new());
        for part in passage.text[start..].split(CLOSE).take(MAX_SIDE + 2) {
            let Some((before, row)) = part.rsplit_once(OPEN) else {
                continue;
            };
            if let Some(at) = before.find(OPEN).filter(|_| !rows.is_empty()) {
                return Err(passage.fault(&before[at..], ONE_ARRAY));
            }
            rows.extend(self.notation.rows(row.trim_end().trim_end_matches(',')));
        }
        if let [row] = rows[..]
            && passage.text[start..passage.offset(row)].contains(':')
        {
            return Err(passage.fault(row, ONE_ARRAY));
        } else if depth > 0 && rows.len() <= MAX_SIDE {
            return Err(passage.error(start, "this array is never closed; end it with ]"));
        }
        Ok(Draft::bracketed(passage, &rows))
    }

    /// Consumes the lines of a board, damaged ones included. `None` if they are only empty fields.
    fn gather(&self, source: &mut Source<impl BufRead>) -> Option<Draft> {
        let (notation, mut draft) = (self.notation, Draft::at(source.line_number()));
        let (mut previous, mut has_begun) = (None, false);
        while !draft.is_too_large() {
            let lacks_rows = (draft.size_line).map(|size| size.rows > draft.rows.len() as i128);
            let is_over = self.is_live && lacks_rows == Some(false) && source.buffered().is_empty();
            if is_over || source.peek().is_none() {
                return has_begun.then_some(draft);
            }
            let line = source.peek()?.to_owned();
            let is_complete = || lacks_rows == Some(false) || draft.is_closed();
            let mut next_is =
                |test: &dyn Fn(&str) -> bool| source.peek_at(line.len() + 1).is_some_and(test);
            let (fits, is_row) = (
                |it: &str| notation.could_adjoin(&line, it),
                |it: &str| notation.classify(it) == Line::Row,
            );
            let kind = match notation.classify(&line) {
                // Where floor has a glyph, empty fields are no row.
                Line::Empty if is_complete() || draft.count(".0") > 0 => Line::Blank,
                Line::Empty if draft.rows.is_empty() && !next_is(&fits) => Line::Blank,
                Line::Empty if !draft.rows.is_empty() && !fits(draft.last()) => Line::Blank,
                kind => kind,
            };
            let is_whole =
                kind == Line::Row && !notation.is_single && is_whole_board(notation.rows(&line)[0]);
            let belongs = match (kind, lacks_rows) {
                _ if previous.is_none() => kind != Line::Blank,
                _ if array_start(&line).is_some() => false,
                (Line::Row | Line::Empty, _) => !is_whole || draft.rows.is_empty(),
                (Line::Size(_), _) if !notation.is_single => false,
                (Line::Blank, _) if notation.is_single => has_begun,
                (Line::Blank, None) => is_wall(draft.row(0)) && !is_complete() && next_is(&is_row),
                (Line::Text | Line::Size(_), _) if previous == Some(Line::Blank) => false,
                (_, Some(lacks_rows)) => lacks_rows,
                // A wall does not end a file's only board, so a damaged row may follow one.
                (_, None) if is_complete() => notation.is_single && fits(draft.last()),
                (_, None) => has_begun && (fits(draft.last()) || next_is(&is_row)),
            };
            if belongs || kind == Line::Blank {
                self.push(&mut draft, &line, kind);
                source.advance();
                previous = Some(kind);
                has_begun |= !matches!(kind, Line::Empty | Line::Blank);
            }
            if !belongs || is_whole {
                return has_begun.then_some(draft);
            }
        }
        // What is left of the board is passed over, but an endless one must not be read for ever.
        let goes_on = |line: &str| line.contains(['#', '.', ',', ';', '\t']);
        for _ in 0..MAX_SKIPPED {
            if !source.peek().is_some_and(goes_on) {
                return Some(draft);
            }
            source.advance();
        }
        source.fail(draft.read("", "").err()?);
        None
    }

    /// Adds `line`, which is of this `kind`. Text is a header or a damaged row.
    fn push(&self, draft: &mut Draft, line: &str, kind: Line) {
        let (start, rows) = (draft.passage.push(line), self.notation.rows(line));
        let above = draft.rows.len();
        let may_be_header = above == 0 && !self.notation.spells(rows[0]);
        let ranges = rows.iter().map(|row| paste::range_in(line, row));
        match kind {
            Line::Blank if draft.after_gaps.last() == Some(&above) => {}
            Line::Blank => draft.after_gaps.push(above),
            Line::Size(size) if start == 0 => draft.size_line = Some(size),
            _ if may_be_header && let labels @ Some(_) = column_labels(rows[0]) => {
                draft.labels = labels;
            }
            _ => (draft.rows).extend(ranges.map(|row| start + row.start..start + row.end)),
        }
    }
}

fn from_json(record: &Passage) -> Found {
    let object = Object::of(Value::of(record));
    match object.get(&["start", "end", "goal"]).next() {
        Some(end) => Err(record.fault(end.0, "this would be ignored; mark it on the board")),
        None => Ok(Draft::bracketed(record, &object.rows(record)?)),
    }
}

/// Where an array starts in `line`, after whatever code or label introduces it.
fn array_start(line: &str) -> Option<usize> {
    let brackets = paste::head(line, table::MAX_RECORD).match_indices(OPEN);
    brackets.map(|it| it.0).take(8).find(|&offset| {
        let (before, inside) = (paste::content(&line[..offset]), line[offset + 1..].trim());
        let is_row = before.is_empty()
            && inside.starts_with(['0', '1', '2', '-', '"', '\''])
            && (inside.split(CLOSE).take(1)).any(|row| row.contains([',', ' ']));
        is_row || inside.starts_with(OPEN) || inside.is_empty() && !before.ends_with(')')
    })
}

/// Whether `line` has several rows between its bars, and not just cells or a row and its number.
fn is_whole_board(line: &str) -> bool {
    let line = paste::head(line, table::MAX_RECORD);
    let text = paste::numbered(line).map_or(line, |(_, row)| row);
    let parts = text.split('|').flat_map(|part| part.split("\\n"));
    line.contains(['|', '\\']) && parts.filter(|part| cells(part).len() > 1).nth(1).is_some()
}
