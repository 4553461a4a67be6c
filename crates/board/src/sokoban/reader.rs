//! Reading a stream of Sokoban levels, in whatever format they come.

use std::io::BufRead;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::board::SokobanBoard;
use super::description::Description;
use super::drawing::Drawing;
use super::entry::{Content, SokobanEntry};
use super::glyphs::Glyphs;
use super::lexer::Lexer;
use super::line::{self, Key};
use super::records::{self, Table};
use super::row::{self, Marks};
#[cfg(feature = "xml")]
use super::slc::SlcReader;
use super::sok::SokReader;
use crate::text::records::Records;
use crate::text::{Passage, json, paste};
use crate::{MAX_SIDE, ParseError, ReadError};

/// How an SLC file may start.
const XML_STARTS: [&str; 3] = ["<?xml", "<!DOCTYPE Soko", "<Level"];

/// How many bytes into a file its XML or its JSON may start, and how many the header of its table.
const LOOKAHEAD: usize = 4096;
const HEADER_LOOKAHEAD: usize = 512;

const NO_LEVEL: &str = "the input is empty or holds no level; expected XSB, SOK, SLC, JSON or CSV, \
    with rows like `#@$.#`. For another alphabet pass --glyphs ragen, --glyphs reasoning-gym or \
    --glyphs wall=X,box=*, and for UTF-16 with no byte order mark, --encoding";

/// Reads the levels of a collection one at a time, in XSB, SOK, SLC, JSON, JSON Lines or CSV.
///
/// The format and the encoding are told from the content. A damaged level is an entry like any
/// other, whose [`board`](SokobanEntry::board) is an error, so the levels keep their numbers. An
/// `Err` item is about the whole input, such as one with no level in it, and is the last item.
///
/// It waits for no more input than it needs. A line of JSON Lines comes as soon as it has been
/// read, and a level of a text file once the next one has shown its player.
///
/// ```
/// use quadrille_board::SokobanReader;
///
/// let file = "Bad\n#####\n#@?.#\n#####\n\nGood\n5#|#@$.#|5#\n\nSolution\nR\n";
/// let levels = SokobanReader::new(file.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(levels[0].board().unwrap_err().line(), 3);
/// assert_eq!(levels[1].title(), Some("Good"));
/// assert_eq!(levels[1].games()[0].moves()?.pushes(), 1);
/// # Ok::<(), quadrille_board::ReadError>(())
/// ```
#[derive(Debug)]
pub struct SokobanReader<R> {
    lexer: Lexer<R>,
    collection: Description,
    /// The game that the header names, which holds for every level that names none.
    variant: Option<String>,
    container: Container,
    has_ended: bool,
}

#[derive(Debug)]
enum Container {
    Unknown,
    Sok(SokReader),
    #[cfg(feature = "xml")]
    Slc(SlcReader),
    Json(Records),
    Table(Table),
}

impl<R: BufRead> SokobanReader<R> {
    /// A reader of the levels in `input`.
    pub fn new(input: R) -> Self {
        Self {
            lexer: Lexer::new(input),
            collection: Description::default(),
            variant: None,
            container: Container::Unknown,
            has_ended: false,
        }
    }

    /// This reader for boards that are drawn in other [`Glyphs`] than XSB's.
    #[must_use]
    pub fn with_glyphs(mut self, glyphs: Glyphs) -> Self {
        self.lexer.glyphs = glyphs;
        self
    }

    /// What the file says of the whole collection. It is complete once the first level is read.
    pub fn collection(&self) -> &Description {
        &self.collection
    }

    /// Whether the levels are records of JSON or of a table. That is known once the first is read.
    ///
    /// ```
    /// let mut reader = quadrille_board::SokobanReader::new(&br#"{"board": "@$."}"#[..]);
    /// assert!(reader.next().is_some() && reader.has_records());
    /// ```
    pub fn has_records(&self) -> bool {
        matches!(self.container, Container::Json(_) | Container::Table(_))
    }

    /// Why there is no further entry, unless the input has simply ended.
    #[cold]
    fn end(&mut self, is_first: bool) -> Option<ReadError> {
        self.has_ended = true;
        let nothing = is_first.then(|| ParseError::at("", 0, NO_LEVEL).into());
        self.lexer.source.take_failure().err().or(nothing)
    }

    /// Makes the board of `entry` unsupported, if it or its file names a game with other cells.
    fn check_variant(&self, entry: &mut SokobanEntry) {
        let game = game(&entry.description).or(self.variant.as_deref());
        if let Some(game) = game.filter(|game| line::is_variant(game))
            && let Content::Sound(board) | Content::Unsupported(board, _) = &entry.content
        {
            let message = format!("{game} levels are unsupported: only square grids are");
            let error = board.error_at(None, message).unsupported();
            entry.content = Content::Unsupported(board.clone(), error);
        }
    }

    /// The container that shows itself before the first row. If none does, the file is text.
    fn open(&mut self) -> Result<Container, ParseError> {
        let Lexer { source, glyphs, .. } = &mut self.lexer;
        let is_row = |text: &str| !text.starts_with('<') && row::scan(text, glyphs).1 > 0;
        let (mut offset, mut has_notes, mut is_xml) = (0, false, false);
        while let Some(line) = source.peek_at(offset).filter(|_| offset < LOOKAHEAD) {
            let text = paste::content(paste::head(line, LOOKAHEAD)).to_owned();
            let start = offset;
            let table = Table::under(line).filter(|_| start < HEADER_LOOKAHEAD);
            offset += line.len() + 1;
            if json::is_skipped(&text) {
                continue;
            }
            if !has_notes && json::starts(source, start) {
                return Ok(Container::Json(Records::default()));
            } else if let Some(table) = table
                && (source.peek_at(offset)).is_some_and(|it| it.contains([table.delimiter, '"']))
            {
                source.take(offset);
                return Ok(Container::Table(table));
            } else if is_xml || is_row(&text) {
                // Above a row, what looked like XML was a title.
                is_xml &= !is_row(&text);
                break;
            }
            is_xml = XML_STARTS.iter().any(|it| text.starts_with(it))
                || text.starts_with('<') && text.contains("<SokobanLevels");
            has_notes = true;
        }
        if !is_xml {
            return Ok(Container::Sok(SokReader::start(&mut self.lexer)));
        }
        #[cfg(feature = "xml")]
        return SlcReader::start(source, &mut self.collection).map(Container::Slc);
        #[cfg(not(feature = "xml"))]
        Err(ParseError::at(
            "",
            0,
            "SLC needs the `xml` feature of quadrille-board",
        ))
    }
}

impl<R: BufRead> Iterator for SokobanReader<R> {
    type Item = Result<SokobanEntry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = matches!(self.container, Container::Unknown) && !self.has_ended;
        if is_first {
            match self.open() {
                Ok(container) => self.container = container,
                Err(fault) => self.lexer.source.fail(fault),
            }
        }
        let lexer = &mut self.lexer;
        let mut item = match &mut self.container {
            _ if self.has_ended => return None,
            Container::Sok(reader) => reader.next(lexer, &mut self.collection),
            #[cfg(feature = "xml")]
            Container::Slc(reader) => reader.next(&mut lexer.source, &lexer.glyphs),
            Container::Json(json) => records::next_json(json, &mut lexer.source, &lexer.glyphs),
            Container::Table(table) => table.next(&mut lexer.source, &lexer.glyphs),
            Container::Unknown => None,
        }
        .map(Ok);
        if is_first {
            self.variant = game(&self.collection).map(str::to_owned);
        }
        match &mut item {
            Some(Ok(entry)) => self.check_variant(entry),
            _ => item = self.end(is_first).map(Err),
        }
        item
    }

    /// Says, without waiting, if a text file is known to have no more items.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let is_at_end = matches!(
            self.container,
            Container::Sok(SokReader { board: None, .. })
        );
        let is_done = is_at_end && !self.lexer.source.is_cut_short();
        (0, is_done.then_some(0))
    }
}

impl<R: BufRead> FusedIterator for SokobanReader<R> {}

/// Reads a text that holds exactly one board, in any form that [`SokobanReader`] takes. A text of
/// nothing but glyphs is always a board, even if it has no walls.
impl FromStr for SokobanBoard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let passage = Passage::at(1, text);
        if let Some(rows) = bare_rows(&passage.text) {
            let content = Drawing::of(&passage, rows, &Glyphs::XSB).finish();
            return SokobanEntry::of(content).board().cloned();
        }
        let reader = SokobanReader::new(text.as_bytes());
        let mut boards = reader.map(|it| it.map_err(ReadError::in_memory)?.board().cloned());
        let board = boards.next().expect("a reader gives a level or an error")?;
        match boards.next().transpose()? {
            Some(second) => Err(second.error_at(None, "a second level starts here; give only one")),
            None => Ok(board),
        }
    }
}

/// The lines of `text`, if they are all glyphs and no blank one stands between them.
fn bare_rows(text: &str) -> Option<Vec<&str>> {
    let is_row = |line: &str| {
        let marks = Marks::of(line.trim());
        let is_number = marks.contains(Marks::COUNT) && !marks.intersects(Marks::WALL | Marks::BAR);
        !(line.is_empty() || marks.contains(Marks::FOREIGN) || is_number || paste::is_heading(line))
    };
    let lines = text
        .trim_end()
        .lines()
        .skip_while(|it| it.trim().is_empty());
    let rows: Vec<_> = lines.take(MAX_SIDE + 1).map(str::trim_end).collect();
    let is_quoted = text.trim_start().starts_with('>') && text.matches('>').nth(1).is_some();
    (!rows.is_empty() && !is_quoted && rows.iter().copied().all(is_row)).then_some(rows)
}

/// What `Game:` or `Puzzle Type:` says among the notes of `description`.
fn game(description: &Description) -> Option<&str> {
    let notes = Some(description.notes()).filter(|notes| !notes.is_empty())?;
    let mut fields = notes.lines().filter_map(|it| Key::of(it.trim_start()));
    Some(fields.find(|(key, _)| *key == Key::Variant)?.1.trim())
}
