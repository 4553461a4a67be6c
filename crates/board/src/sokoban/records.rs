//! Levels as records with named fields: the objects of JSON, and the lines of a CSV or TSV table.

use std::borrow::Cow;
use std::io::BufRead;

use super::drawing::Drawing;
use super::entry::{Content, SokobanEntry};
use super::glyphs::Glyphs;
use super::line::is_variant;
use super::{answer, row};
use crate::ParseError;
use crate::text::json::{self, Value};
use crate::text::records::{BOARD_KEYS, Object, Records};
use crate::text::{Passage, Source, paste, table};

/// The level in `record`, whose board is `content`. `field` gives the value under any of some
/// names, as it was written and as it reads. A record that has no board is a damaged level.
fn entry<'a>(
    record: &Passage,
    content: Result<Content, ParseError>,
    field: impl Fn(&[&str]) -> Option<(&'a str, Cow<'a, str>)>,
) -> SokobanEntry {
    let text = |names: &[&str]| field(names).unwrap_or_default().1;
    let mut entry = content.map_or_else(damaged, SokobanEntry::of);
    entry.description.set_title(&text(&["title", "name"]));
    entry.description.set_author(&text(&["author"]));
    entry.description.add_note(&text(&["notes", "comment"]));
    if let Some((_, game)) = field(&["game"]).filter(|it| is_variant(&it.1)) {
        entry.description.add_note(&format!("Game: {game}"));
    }
    let moves = field(&["answer", "solution"]);
    (entry.games).extend(moves.and_then(|(source, text)| answer::game(record, source, &text)));
    entry
}

fn damaged(fault: ParseError) -> SokobanEntry {
    SokobanEntry::of(Content::Damaged(Vec::new(), fault))
}

/// The next level in JSON.
pub(super) fn next_json(
    records: &mut Records,
    source: &mut Source<impl BufRead>,
    glyphs: &Glyphs,
) -> Option<SokobanEntry> {
    let (record, key) = match records.next(source, &is_row)? {
        Ok(found) => found,
        Err(fault) => return Some(damaged(fault)),
    };
    let object = Object::of(Value::of(&record));
    let content = object.rows(&record).map(|rows| {
        let has_escape = |row: &&str| row.contains('\\') && !row.starts_with('"');
        let Some(first) = rows.first().filter(|_| rows.iter().any(has_escape)) else {
            return Drawing::of(&record, rows, glyphs).finish();
        };
        // Rows with escapes, such as `\u221a`, are read and shown as what those stand for.
        let rows: Vec<_> = rows.iter().map(|row| json::unescaped(row)).collect();
        let plain = record.in_place_of(first, rows.join("\\n"));
        Drawing::of(&plain, paste::escaped_lines(&plain.text), glyphs).finish()
    });
    let mut entry = entry(&record, content, |names| {
        let value = object.get(names).next()?;
        let as_written = || value.0.replace('\n', " ").into();
        Some((value.inside(), value.text().unwrap_or_else(as_written)))
    });
    if entry.title().is_none() {
        entry.description.set_title(&key);
    }
    entry.id = object.get(&["id"]).next().map(|id| id.0.replace('\n', " "));
    Some(entry)
}

/// Whether a string that stands under no telling key could be a row, in whatever alphabet.
fn is_row(text: &str) -> bool {
    let text = text.trim_matches([' ', '-', '_']);
    let is_drawn = text.contains(['#', '@', '$', '+']) && !text.contains(char::is_lowercase);
    is_drawn && !paste::is_heading(text) || text.starts_with("##") && !row::is_prose(text)
}

/// The header of a table of levels.
#[derive(Debug)]
pub(super) struct Table {
    /// The names of the columns, in lower case.
    names: Vec<String>,
    pub(super) delimiter: char,
}

impl Table {
    /// The table under `header`, if that names a column for boards.
    pub(super) fn under(header: &str) -> Option<Self> {
        let delimiter = table::delimiter(header)?;
        let names = table::fields(header, Some(delimiter));
        let names: Vec<_> = names.into_iter().map(str::to_ascii_lowercase).collect();
        let has_boards = names.iter().any(|name| BOARD_KEYS.contains(&&**name));
        let is_prose = names.iter().any(|name| name.split(' ').nth(3).is_some());
        (has_boards && !is_prose).then_some(Self { names, delimiter })
    }

    pub(super) fn next(
        &self,
        source: &mut Source<impl BufRead>,
        glyphs: &Glyphs,
    ) -> Option<SokobanEntry> {
        let is_empty = |line: &str| paste::content(line).chars().all(|c| ",;\t ".contains(c));
        while is_empty(source.peek()?) {
            source.advance();
        }
        let record = table::record(source);
        let fields = table::raw_fields(record.text.trim_end_matches('\n'), Some(self.delimiter));
        // Of several columns that could be meant, such as `level` and `map`, the fullest is.
        let field = |names: &[&str]| {
            let named = (self.names.iter().zip(&fields)).filter(|it| names.contains(&&**it.0));
            let filled = named
                .map(|it| unquoted(it.1))
                .filter(|it| !it.trim().is_empty());
            filled.max_by_key(|field| field.len())
        };
        let content = field(&BOARD_KEYS).map(|board| {
            let listed = row::in_code(board, glyphs).filter(|_| board.trim().starts_with('['));
            let rows = listed.unwrap_or_else(|| board.lines().collect());
            Drawing::of(&record, rows, glyphs).finish()
        });
        let content = content.ok_or_else(|| record.error(0, "this record has no board"));
        let mut entry = entry(&record, content, |names| {
            field(names).map(|field| (field, field.replace("\"\"", "\"").into()))
        });
        let as_json = |id: &str| match id.parse::<u64>() {
            Ok(number) if number.to_string() == id => id.to_owned(),
            _ => serde_json::Value::from(id).to_string(),
        };
        entry.id = field(&["id"]).map(str::trim).map(as_json);
        Some(entry)
    }
}

/// `field` without the quotes that enclose it. Its spaces stay, since they may be floor.
fn unquoted(field: &str) -> &str {
    let inside = field.trim().strip_prefix('"');
    inside.and_then(|it| it.strip_suffix('"')).unwrap_or(field)
}
