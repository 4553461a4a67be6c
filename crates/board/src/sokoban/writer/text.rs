//! Writing XSB and SOK.
//!
//! In these formats position gives meaning, so any text that would be read as something else
//! goes behind a key: `Game-Title:` for the title of a game, and `Comment:` for a note. A level
//! always gets `Title:` too, since that is the one form that YASC and the soukoban crate both read.

use std::fmt::Write;

use super::put_line;
use crate::sokoban::entry::Content;
use crate::sokoban::heading::MAX_NAME;
use crate::sokoban::line::{Key, Kind, Line};
use crate::sokoban::walls::{self, Leaks};
use crate::sokoban::{move_text, row};
use crate::text::paste;
use crate::{
    Description, Glyphs, SavedGame, SokobanBoard, SokobanEntry, SokobanFormat, SokobanReader,
    printable,
};

/// Where lists of moves are wrapped, as other programs do.
const LINE_WIDTH: usize = 70;

pub(in crate::sokoban) fn header(output: &mut String, collection: &Description) {
    if let Some(title) = collection.title() {
        put_line(output, &["Collection: ", title]);
    }
    details(
        output,
        collection,
        collection.title().is_some(),
        &Glyphs::default(),
    );
    if !output.is_empty() {
        output.push('\n');
    }
}

pub(in crate::sokoban) fn level(
    output: &mut String,
    entry: &SokobanEntry,
    format: SokobanFormat,
    glyphs: &Glyphs,
) {
    if let Some(line) = title_line(entry, format, glyphs) {
        put_line(output, &[&line, "\n"]);
    }
    match &entry.content {
        Content::Sound(board) | Content::Unsupported(board, _) => {
            rows(output, board, format, glyphs);
        }
        Content::Damaged(lines, _) => damaged_rows(output, lines),
    }
    let description = entry.description();
    if let Some(title) = entry.title() {
        put_line(output, &["Title: ", title]);
    } else if description.author().is_none() && !description.notes().is_empty() {
        // A note that touched the board could pass for a row of it.
        output.push('\n');
    }
    details(output, description, entry.title().is_some(), glyphs);
    output.push('\n');
    for saved in entry.games() {
        game(output, saved, format, glyphs);
    }
}

/// The line that gives a level its title by its position, if there can be one.
pub(in crate::sokoban) fn title_line(
    entry: &SokobanEntry,
    format: SokobanFormat,
    glyphs: &Glyphs,
) -> Option<String> {
    let title = entry.title()?;
    let (line, kind) = match format {
        SokobanFormat::Xsb => (format!("; {title}"), Kind::Comment),
        _ => (title.to_owned(), Kind::Text),
    };
    (is_inert(&line, glyphs) && kind_of(&line, glyphs) == kind && !title.contains(':'))
        .then_some(line)
}

fn rows(output: &mut String, board: &SokobanBoard, format: SokobanFormat, glyphs: &Glyphs) {
    let plain: Vec<String> = board.rows().collect();
    let is_barred = !is_ordinary(board, &plain);
    let end = if is_barred { "|" } else { "" };
    if format == SokobanFormat::Rle {
        // Where digits are glyphs, they cannot be counts too.
        let has_counts = !glyphs.has_digits();
        let rows = board.dashed_rows().zip(&plain).map(|(row, plain)| {
            let row = &row[..if is_barred {
                row.len()
            } else {
                plain.len().max(1)
            }];
            glyphs.spell(&if has_counts {
                compress(row)
            } else {
                row.to_owned()
            })
        });
        return put_line(output, &[&rows.collect::<Vec<_>>().join("|"), end]);
    }
    let is_dashed = is_barred || board.needs_dashes(&plain) || glyphs.shows_floor();
    for mut row in if is_dashed {
        board.dashed_rows().collect()
    } else {
        plain
    } {
        if glyphs.is_spaced() {
            row = row.chars().flat_map(|glyph| [' ', glyph]).skip(1).collect();
        }
        put_line(output, &[&glyphs.spell(&row), end]);
    }
}

/// Whether the board has the walls by which any program knows its rows. If not, each gets a `|`.
fn is_ordinary(board: &SokobanBoard, rows: &[String]) -> bool {
    let is_edged =
        |row: &String| row.trim_start().starts_with(['#', '*']) && row.ends_with(['#', '*']);
    let players = rows.iter().flat_map(|row| row.matches(['@', '+'])).count();
    let may_be_empty = |index: usize| players == 1 && index > 0 && index + 1 < rows.len();
    let leaks = Leaks::of(board.grid());
    (!leaks.top && !leaks.bottom || walls::is_hexagonal(board.grid()))
        && rows
            .iter()
            .any(|row| row.len() == board.grid().size().columns())
        && rows
            .iter()
            .enumerate()
            .all(|(index, row)| is_edged(row) || row.is_empty() && may_be_empty(index))
}

fn damaged_rows(output: &mut String, lines: &[String]) {
    for line in lines {
        put_line(output, &[&printable(line)]);
    }
}

/// Whether the `lines` of a damaged board would be read back as one damaged level.
pub(super) fn stays_damaged(lines: &[String]) -> bool {
    let mut text = String::new();
    damaged_rows(&mut text, lines);
    let mut reader = SokobanReader::new(text.as_bytes());
    let is_alone = |entry: SokobanEntry| {
        entry.description == Description::default()
            && matches!(entry.content, Content::Damaged(read, _) if read.len() == lines.len())
    };
    reader.next().is_some_and(|entry| entry.is_ok_and(is_alone)) && reader.next().is_none()
}

/// Appends the author and the notes. `follows_key` says whether a keyed line comes just before.
fn details(output: &mut String, description: &Description, follows_key: bool, glyphs: &Glyphs) {
    if let Some(author) = description.author() {
        put_line(output, &["Author: ", author]);
    }
    let mut starts_paragraph = !follows_key && description.author().is_none();
    let mut notes = description.notes().lines().peekable();
    while let Some(note) = notes.next() {
        // A last line by itself would be the title of whatever comes next.
        let is_title_like = notes.peek().is_none() && starts_paragraph && Key::of(note).is_none();
        let is_heading_like = starts_paragraph && note.trim_start().starts_with(';');
        let takes_next_line = move_text::announces_moves(note);
        let is_safe =
            is_inert(note, glyphs) && !(is_title_like || is_heading_like || takes_next_line);
        put_line(
            output,
            &[
                if is_safe || note.is_empty() {
                    ""
                } else {
                    "Comment: "
                },
                note,
            ],
        );
        starts_paragraph = note.is_empty();
    }
}

/// The line that gives a game its title by its position, if there can be one.
pub(in crate::sokoban) fn game_title_line<'a>(
    game: &'a SavedGame,
    glyphs: &Glyphs,
) -> Option<&'a str> {
    let is_safe = |title: &&str| is_inert(title, glyphs) && kind_of(title, glyphs) == Kind::Text;
    game.title().filter(is_safe)
}

pub(in crate::sokoban) fn game(
    output: &mut String,
    game: &SavedGame,
    format: SokobanFormat,
    glyphs: &Glyphs,
) {
    let moves = game.notation().map(|notation| notation.to_string());
    let lines = game.passage.text.lines().map(str::trim);
    let lines: Vec<_> = lines.map(printable).collect();
    let mut title_line = game_title_line(game, glyphs);
    // Moves in another notation read back as a game only after a title that says `Solution`.
    let is_foreign = moves.is_err()
        && lines
            .iter()
            .any(|line| kind_of(line, glyphs) != Kind::Moves);
    if is_foreign {
        title_line = title_line
            .filter(|title| move_text::is_solution_title(title) && !title.contains(':'))
            .or(Some("Solution"));
    }
    let has_notes = game.description().author().is_some() || !game.description().notes().is_empty();
    match title_line {
        Some(title) if is_foreign && !has_notes && title_line == game.title() => {
            output.extend([title, ": "]);
        }
        Some(title) => put_line(output, &[title]),
        None => {}
    }
    match moves {
        // No moves would leave no line, and a few with no line above could pass for a title.
        Ok(moves)
            if moves.is_empty()
                || title_line.is_none() && moves.len() <= MAX_NAME && !moves.contains('*') =>
        {
            put_line(output, &["(", &moves, ")"]);
        }
        Ok(moves) if format == SokobanFormat::Rle && title_line.is_some() => {
            wrap(output, &compress(&moves));
        }
        Ok(moves) => wrap(output, &moves),
        Err(_) => put_line(
            output,
            &[lines.join(if is_foreign { " " } else { "\n" }).trim()],
        ),
    }
    if let Some(title) = game.title().filter(|_| title_line != game.title()) {
        put_line(output, &["Game-Title: ", title]);
    }
    output.push('\n');
    if has_notes {
        details(output, game.description(), false, glyphs);
        output.push('\n');
    }
}

/// Appends `moves` in lines that each end with a letter.
fn wrap(output: &mut String, mut moves: &str) {
    while !moves.is_empty() {
        let most = &moves[..moves.len().min(LINE_WIDTH)];
        let (line, rest) = moves.split_at(
            most.rfind(char::is_alphabetic)
                .map_or(most.len(), |last| last + 1),
        );
        put_line(output, &[line]);
        moves = rest;
    }
}

/// `text`, which is ASCII, with a count for each run of three or more.
fn compress(text: &str) -> String {
    let mut output = String::new();
    for run in text.as_bytes().chunk_by(u8::eq) {
        let symbol = char::from(run[0]);
        if run.len() > 2 {
            write!(output, "{}{symbol}", run.len()).expect("a string takes any text");
        } else {
            output.extend(std::iter::repeat_n(symbol, run.len()));
        }
    }
    output
}

/// What `text` reads as, on a line by itself.
fn kind_of(text: &str, glyphs: &Glyphs) -> Kind {
    let mut line = Line::new(text, 1, true);
    line.classify(None, glyphs);
    line.kind
}

/// Whether `line` reads as mere text wherever it stands, so that it needs no key before it.
fn is_inert(line: &str, glyphs: &Glyphs) -> bool {
    let text = line.trim();
    paste::content(line) == text
        && matches!(
            kind_of(text, glyphs),
            Kind::Text | Kind::Comment | Kind::Field(Key::Variant | Key::Credit)
        )
        && !move_text::may_be_moves(text)
        && !(text.contains('#') && !text.contains(char::is_alphanumeric)
            || row::is_floor(&glyphs.translate(text)))
        && !(text.starts_with(['<', '[', '{']) || text.starts_with("::"))
}
