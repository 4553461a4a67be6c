//! The words that come with a collection, a level or a game.

use std::borrow::Cow;

use crate::printable;
use crate::text::paste;

/// The title, author and notes of a collection, a level or a saved game.
///
/// Text is tidied on its way in, so that it is [printable] and any format can hold it: a title
/// is one line with no space around it, and notes have no two blank lines in a row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Description {
    title: String,
    author: String,
    notes: String,
}

impl Description {
    /// The title.
    pub fn title(&self) -> Option<&str> {
        Some(&*self.title).filter(|title| !title.is_empty())
    }

    /// The author.
    pub fn author(&self) -> Option<&str> {
        Some(&*self.author).filter(|author| !author.is_empty())
    }

    /// All other text, with `\n` between its lines.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// Sets the title. A blank one removes it.
    pub fn set_title(&mut self, title: &str) {
        self.title = one_line(title);
    }

    /// Sets the author. A blank one removes it.
    pub fn set_author(&mut self, author: &str) {
        self.author = one_line(author);
    }

    /// Adds the lines of `note` to the notes.
    pub fn add_note(&mut self, note: &str) {
        let mut follows_blank = false;
        let mut is_first = true;
        for line in note.lines() {
            let is_added = self.add_line(line, follows_blank && !is_first);
            follows_blank = !is_added;
            is_first &= !is_added;
        }
    }

    /// Adds one line of notes, unless it is blank.
    pub(super) fn add_line(&mut self, line: &str, starts_paragraph: bool) -> bool {
        let line = tidy(line);
        if !line.is_empty() && !self.notes.is_empty() {
            self.notes += if starts_paragraph { "\n\n" } else { "\n" };
        }
        self.notes += &line;
        !line.is_empty()
    }
}

fn one_line(text: &str) -> String {
    match tidy(text) {
        Cow::Borrowed(line) => line.trim_ascii_start().to_owned(),
        Cow::Owned(_) => tidy(&text.replace(['\n', '\r'], " ")).trim().to_owned(),
    }
}

fn tidy(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return line.trim_ascii_end().into();
    }
    // XML has no way to write the last two.
    let kept = paste::plain_spaces(line).filter(|c| !matches!(c, '\u{fffe}' | '\u{ffff}'));
    let line: String = kept.collect();
    printable(line.trim_end()).into_owned().into()
}
