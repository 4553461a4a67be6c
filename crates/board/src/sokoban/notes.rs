//! Turns the text around a board into its title, author, notes and saved games.

use super::description::Description;
use super::game::SavedGame;
use super::heading::has_key;
use super::line::{Key, Kind, Line, without_semicolon};
use super::move_text;
use crate::text::{Passage, paste};

/// The description and the games of a level or a collection, as far as they have been read.
#[derive(Debug, Default)]
pub(super) struct Notes<'a> {
    pub(super) description: Description,
    pub(super) games: Vec<SavedGame>,
    /// Whether the text stands behind the quote marks of an e-mail.
    is_quoted: bool,
    /// The line that gave the title by its position, until a `Title:` displaces it.
    title_line: Option<&'a str>,
    /// Whether notes go to the last game and not to the level.
    is_in_game: bool,
    starts_paragraph: bool,
}

impl<'a> Notes<'a> {
    /// Those around the board whose first line is `row`.
    pub(super) fn around(row: &Line) -> Self {
        let is_quoted = row.text.trim_ascii_start().starts_with('>');
        Self {
            is_quoted,
            ..Self::default()
        }
    }

    /// Reads the header of a file, in which nothing counts as moves.
    pub(super) fn header(mut self, lines: &'a [Line]) -> Description {
        for line in lines {
            self.read_text(line, Key::Collection);
        }
        self.description
    }

    /// Reads the lines above and below a board.
    pub(super) fn read_level(&mut self, mut above: &'a [Line], mut below: &'a [Line]) {
        let is_title = |line: &Line| !matches!(line.kind, Kind::Field(_) | Kind::Verbatim);
        if above.first().is_some_and(is_title) && !has_key(above, Key::Title) {
            self.take_title(&mut above);
        }
        for line in above {
            self.read_text(line, Key::Title);
        }
        // Some XSB files put `; 1` right under its board.
        let is_title = |line: &Line| line.kind == Kind::Comment && !line.follows_blank;
        if below.first().is_some_and(is_title) && self.description.title().is_none() {
            self.take_title(&mut below);
        }
        // Whether the line is apart from the notes above it, so that it may be the title of a game.
        let (mut is_apart, mut title) = (true, "");
        for (index, line) in below.iter().enumerate() {
            match (line.kind, below.get(index + 1).map(|next| next.kind)) {
                _ if line.is_moves() => self.read_moves(line, std::mem::take(&mut title)),
                (_, Some(Kind::AnnouncedMoves | Kind::Foreign)) => {
                    title = self.unquote(line).trim();
                }
                (Kind::Text | Kind::Comment, Some(Kind::Moves))
                    if is_apart || line.follows_blank =>
                {
                    title = self.unquote(line).trim();
                }
                _ => self.read_text(line, Key::Title),
            }
            is_apart = line.is_moves();
        }
    }

    /// Reads a line of moves, which starts a game with `title` unless it carries one on.
    fn read_moves(&mut self, line: &Line, title: &str) {
        let (text, keyed) = (line.content(), move_text::keyed_moves(line.content()));
        let (title, moves) = keyed.unwrap_or((title, move_text::bare(text)));
        if line.kind != Kind::MoreMoves || self.games.is_empty() {
            let game = SavedGame::written(without_semicolon(title), Passage::at(line.number, ""));
            self.games.push(game);
            (self.is_in_game, self.starts_paragraph) = (line.kind != Kind::KeyedMoves, false);
        }
        if let Some(game) = self.games.last_mut() {
            // The moves keep their column, for messages.
            let margin = line.text[..paste::offset_in(&line.text, moves)].chars();
            game.passage.text.extend(margin.map(|_| ' '));
            game.passage.push(moves);
        }
    }

    /// Reads a field or a note. Of a repeated key, the first one counts. `title_key` gives the
    /// title just as `Title:` does.
    fn read_text(&mut self, line: &Line, title_key: Key) {
        self.starts_paragraph |= line.follows_blank;
        let note = self.unquote(line);
        let field = matches!(line.kind, Kind::Field(_)).then(|| Key::of(note.trim()));
        let lacks_title = self.description.title().is_none() || self.title_line.is_some();
        let lacks_author = self.owner().author().is_none();
        match field.flatten() {
            Some((key, title)) if lacks_title && [Key::Title, title_key].contains(&key) => {
                self.displace_title(title.trim());
            }
            Some((Key::GameTitle, title)) if self.is_in_game => self.owner().set_title(title),
            Some((Key::Author, author)) if lacks_author => self.owner().set_author(author),
            Some((Key::Comment, note)) => self.add_note(note.strip_prefix(' ').unwrap_or(note)),
            Some((Key::CommentEnd, note)) => self.add_note(note.trim_start()),
            _ => self.add_note(note),
        }
    }

    fn unquote<'b>(&self, line: &'b Line) -> &'b str {
        if !self.is_quoted {
            return &line.text;
        }
        let content = &line.text[paste::content_range(&line.text)];
        content.strip_prefix(' ').unwrap_or(content)
    }

    /// Takes the first of `lines` for the title.
    fn take_title(&mut self, lines: &mut &'a [Line]) {
        self.title_line = lines.split_off_first().map(|it| self.unquote(it).trim());
        let title = without_semicolon(self.title_line.unwrap_or_default());
        self.description.set_title(title);
    }

    fn displace_title(&mut self, title: &str) {
        if !title.is_empty() {
            let line = self.title_line.take().unwrap_or_default();
            self.description.set_title(title);
            if !["", title].contains(&without_semicolon(line)) {
                self.description.add_line(line, false);
            }
        }
    }

    fn add_note(&mut self, note: &str) {
        let starts_paragraph = self.starts_paragraph;
        self.starts_paragraph = !self.owner().add_line(note, starts_paragraph);
    }

    /// The description that notes now go to.
    fn owner(&mut self) -> &mut Description {
        match self.games.last_mut() {
            Some(game) if self.is_in_game => &mut game.description,
            _ => &mut self.description,
        }
    }
}
