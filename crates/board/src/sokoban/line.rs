//! What a line of a text file is: rows, a field, a comment, moves or a note.

use std::borrow::Cow;

use super::board::{SokobanBoard, SokobanTile};
use super::glyphs::Glyphs;
use super::row::{self, Marks};
use super::{move_text, notation};
use crate::Grid;
use crate::rows::is_table;
use crate::text::paste;

/// The start of a line `Key: value` that means something to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    Author,
    Collection,
    /// The title of a game, where a line above its moves would be misread.
    GameTitle,
    Comment,
    CommentEnd,
    /// Which game the level is for, such as Hexoban.
    Variant,
    /// A note such as `Copyright:`, which is never a title or a row.
    Credit,
}

static KEYS: [(&str, Key); 17] = [
    ("title", Key::Title),
    ("author", Key::Author),
    ("collection", Key::Collection),
    ("set", Key::Collection),
    ("game-title", Key::GameTitle),
    ("comment", Key::Comment),
    ("comment-end", Key::CommentEnd),
    ("comment_end", Key::CommentEnd),
    ("comment end", Key::CommentEnd),
    ("game", Key::Variant),
    ("puzzle type", Key::Variant),
    ("copyright", Key::Credit),
    ("email", Key::Credit),
    ("e-mail", Key::Credit),
    ("homepage", Key::Credit),
    ("url", Key::Credit),
    ("date", Key::Credit),
];

impl Key {
    /// The key of `text` and all that follows its colon. Some programs put `;` before a key.
    pub(super) fn of(text: &str) -> Option<(Self, &str)> {
        let (name, value) = move_text::split_key(without_semicolon(text), b':', 16)?;
        let is_named = |(known, _): &&(&str, Self)| known.eq_ignore_ascii_case(name);
        Some((KEYS.iter().find(is_named)?.1, value))
    }
}

/// Whether `game` is one whose cells are not squares.
pub(super) fn is_variant(game: &str) -> bool {
    let name = paste::head(game, "hexoban".len()).to_lowercase();
    matches!(&*name, "hexoban" | "trioban" | "octoban")
}

/// `text` without the `;` that starts an XSB comment.
pub(super) fn without_semicolon(text: &str) -> &str {
    text.strip_prefix(';').map_or(text, paste::trim_start)
}

/// What a line is by itself and by the line above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One row or several, perhaps with a fault.
    Rows,
    Field(Key),
    /// A line that starts with `;`.
    Comment,
    /// A line of a `Comment:` block, which is a note whatever it holds.
    Verbatim,
    Moves,
    /// Moves under a line such as `Solution`, where it takes less to be moves.
    AnnouncedMoves,
    /// Other text after `Solution` and a blank line: moves in another notation, unless it is a title.
    Foreign,
    /// Moves that go on from the line above.
    MoreMoves,
    /// A line like `Solution: ullRR`.
    KeyedMoves,
    Text,
}

/// A line that is not blank, or all the lines of a [plain](super::plain) board.
#[derive(Debug)]
pub(super) struct Line {
    /// Empty for a plain board that stood just as it prints.
    pub(super) text: String,
    pub(super) number: usize,
    pub(super) kind: Kind,
    pub(super) follows_blank: bool,
    /// What its rows have, and how many they are. Of rows on one line, a few are counted.
    pub(super) marks: Marks,
    pub(super) height: u16,
    pub(super) plain: Option<Grid<SokobanTile>>,
}

impl Line {
    /// A line that is text until it is [classified](Self::classify).
    pub(super) fn new(text: &str, number: usize, follows_blank: bool) -> Self {
        Self {
            text: text.to_owned(),
            number,
            kind: Kind::Text,
            follows_blank,
            marks: Marks::empty(),
            height: 0,
            plain: None,
        }
    }

    /// Sets the kind, given the line `above` if there is one.
    pub(super) fn classify(&mut self, above: Option<&mut Self>, glyphs: &Glyphs) {
        let own = paste::content(&self.text);
        let is_text =
            |line: &&Self| matches!(line.kind, Kind::Text | Kind::Comment | Kind::Foreign);
        let title = above.as_deref().filter(is_text).map_or("", Self::content);
        let is_announced = move_text::announces_moves(title);
        let goes_on = !self.follows_blank
            && (above.as_deref()).is_some_and(|it| it.is_moves() && it.kind != Kind::Foreign);
        let is_due = || is_announced && move_text::is_due(title, own);
        self.kind = if let Some((key, _)) = Key::of(own) {
            Kind::Field(key)
        } else if move_text::keyed_moves(own).is_some() {
            Kind::KeyedMoves
        } else if own.starts_with(';') && !(own.contains("#;") && is_table(own)) {
            Kind::Comment
        } else if goes_on && notation::is_spelt_as_moves(own) && !own.ends_with(char::is_numeric) {
            Kind::MoreMoves
        } else if is_announced && move_text::is_announced_game(own)
            || !self.follows_blank && is_due()
        {
            Kind::AnnouncedMoves
        } else {
            (self.marks, self.height) = row::scan(own, glyphs);
            match move_text::bare(own) {
                _ if self.is_row() => Kind::Rows,
                moves if move_text::is_moves(moves) && goes_on => Kind::MoreMoves,
                moves if move_text::is_moves(moves) => Kind::Moves,
                _ if self.marks.is_empty() && is_due() => Kind::Foreign,
                _ => Kind::Text,
            }
        };
        // What has a game under it is its title.
        if let Some(above) = above.filter(|it| it.kind == Kind::Foreign)
            && self.is_moves()
            && (is_announced || !self.follows_blank)
        {
            above.kind = Kind::Text;
        }
    }

    pub(super) fn content(&self) -> &str {
        paste::content(&self.text)
    }

    /// The text, even of a plain board that did not keep it.
    pub(super) fn written(&self) -> Cow<'_, str> {
        let Some(grid) = self.plain.as_ref().filter(|_| self.text.is_empty()) else {
            return self.text.as_str().into();
        };
        let rows: Vec<_> = SokobanBoard::new(grid.clone()).rows().collect();
        rows.join("\n").into()
    }

    pub(super) fn last_number(&self) -> usize {
        self.number + self.plain.as_ref().map_or(0, |it| it.size().rows() - 1)
    }

    pub(super) fn is_row(&self) -> bool {
        self.height > 0
    }

    pub(super) fn is_moves(&self) -> bool {
        use Kind::{AnnouncedMoves, Foreign, KeyedMoves, MoreMoves, Moves};
        matches!(
            self.kind,
            Moves | AnnouncedMoves | MoreMoves | KeyedMoves | Foreign
        )
    }

    /// Whether this line, though it reads as text, could be the row that is missing next to `rows`.
    pub(super) fn may_be_row(&self, rows: &Self) -> bool {
        let is_remark = || self.text.starts_with("; ") && self.text.bytes().all(|it| it != b'#');
        if !matches!(self.kind, Kind::Text | Kind::Comment) || is_remark() {
            return false;
        }
        let own = self.content();
        let is_doubtful = self.marks.contains(Marks::DOUBTFUL) && !paste::is_heading(own);
        let is_damaged = is_doubtful || own.as_bytes().array_windows().any(|it| it == b"###");
        let fits = |row: &str| {
            let has_its_look = !own.contains(' ') || own.chars().next() == row.chars().next();
            let stands_for_wall = has_its_look && own.chars().count() == row.chars().count();
            row.contains(|c| c != '#') && (stands_for_wall || is_damaged)
        };
        let is_above = self.number < rows.number;
        if let Some(grid) = rows.plain.as_ref().filter(|_| rows.text.is_empty()) {
            let glyphs = edge(grid.rows(), is_above).iter().map(|tile| tile.glyph());
            return fits(glyphs.collect::<String>().trim());
        }
        fits(paste::content(edge(rows.text.split('\n'), is_above)))
    }
}

/// The first of `rows`, or else the last.
fn edge<T: Default>(mut rows: impl DoubleEndedIterator<Item = T>, is_top: bool) -> T {
    let row = if is_top {
        rows.next()
    } else {
        rows.next_back()
    };
    row.unwrap_or_default()
}
