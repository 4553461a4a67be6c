//! Solutions and unfinished games, as a file stores them.

use std::hash::{Hash, Hasher};

use super::description::Description;
use super::moves::Moves;
use super::notation::Notation;
use super::reverse_moves::ReverseMoves;
use crate::ParseError;
use crate::text::Passage;
use crate::{Direction, Symmetry};

/// Moves stored with a level. They may solve it, stop short or be illegal: only a replay tells.
///
/// They stay text until they are asked for, so a few bytes of run lengths cost nothing to read.
/// Two games are equal if they say the same, however their moves are spelt.
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub(super) passage: Passage,
    pub(super) description: Description,
}

impl SavedGame {
    /// A game of `moves` under `title`, such as `Solution 29/6`.
    pub fn new(title: &str, moves: &Moves) -> Self {
        Self::of(title, &moves.to_string())
    }

    /// A game that is played backwards, under `title`.
    ///
    /// ```
    /// use quadrille_board::SavedGame;
    ///
    /// let game = SavedGame::reverse("Half way", &"[rr]lL".parse()?);
    /// assert_eq!(game.reverse_moves().unwrap()?.to_string(), "[rr]lL");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reverse(title: &str, moves: &ReverseMoves) -> Self {
        Self::of(title, &moves.to_string())
    }

    pub(super) fn of(title: &str, moves: &str) -> Self {
        Self::written(title, Passage::at(1, moves))
    }

    /// The game whose moves are `passage`.
    pub(super) fn written(title: &str, passage: Passage) -> Self {
        let mut description = Description::default();
        description.set_title(title);
        Self {
            passage,
            description,
        }
    }

    /// This game with only its first `position` moves played; the others can be redone.
    #[must_use]
    pub fn with_position(mut self, position: usize) -> Self {
        if let Ok(Notation { moves, .. }) = self.notation() {
            let position = Some(position).filter(|&position| position < moves.len());
            self.passage.text = Notation { moves, position }.to_string();
        }
        self
    }

    /// This game for a level that is turned or mirrored. Even one that cannot be replayed is turned.
    ///
    /// ```
    /// use quadrille_board::{SavedGame, Symmetry};
    ///
    /// let game = SavedGame::new("Solution", &"uR".parse()?).transformed(Symmetry::Clockwise);
    /// assert_eq!(game.moves()?.to_string(), "rD");
    /// # Ok::<(), quadrille_board::ParseError>(())
    /// ```
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let turn = |symbol: char| match Direction::from_letter(symbol) {
            Some(way) if symbol.is_lowercase() => {
                symmetry.direction(way).letter().to_ascii_lowercase()
            }
            Some(way) => symmetry.direction(way).letter(),
            None => symbol,
        };
        let mut game = self.clone();
        let plain = self.notation().map(|notation| notation.to_string());
        let text = plain.as_ref().unwrap_or(&self.passage.text);
        game.passage.text = text.chars().map(turn).collect();
        game
    }

    /// All the moves, those after the [position](Self::position) too.
    ///
    /// # Errors
    ///
    /// If they are damaged, too many or in another notation, or if this is a reverse-mode or multi-player game.
    pub fn moves(&self) -> Result<Moves, ParseError> {
        Ok(self.notation()?.moves)
    }

    /// The jumps and moves of a game that is played backwards, or `None` if this one is not.
    ///
    /// ```
    /// let file = "#######|#@ $ .#|#######\n\nBackwards\n[rrr]LL\n";
    /// let level = quadrille_board::SokobanReader::new(file.as_bytes()).next().unwrap()?;
    /// assert_eq!(level.games()[0].reverse_moves().unwrap()?.jumps().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reverse_moves(&self) -> Option<Result<ReverseMoves, ParseError>> {
        // A list such as `["Up"]` has brackets too, but it can be read as a forward game.
        let symbols = self.passage.text.trim_start_matches(['*', ' ']);
        (symbols.starts_with('[') && self.notation().is_err_and(|fault| fault.is_unsupported()))
            .then(|| ReverseMoves::parse(&self.passage))
    }

    /// The number of moves before the mark `*`, or `None` if all have been played.
    pub fn position(&self) -> Option<usize> {
        self.passage.text.find('*')?;
        self.notation().ok()?.position
    }

    /// The title, as in [`Self::description`].
    pub fn title(&self) -> Option<&str> {
        self.description.title()
    }

    /// The title and notes.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The title and notes, to change them.
    pub fn description_mut(&mut self) -> &mut Description {
        &mut self.description
    }

    /// Whether the two go the same ways and stand at the same move, whatever their spelling. Case
    /// counts only in a reverse game, where it tells a pull from a walk.
    pub(super) fn has_moves_of(&self, other: &Self) -> bool {
        let ways = |game: &Self| match game.symbols() {
            reverse if reverse.contains('[') => reverse,
            forward => forward.to_ascii_lowercase(),
        };
        self.passage.text == other.passage.text || ways(self) == ways(other)
    }

    /// The moves in plain LURD, or if they cannot be read so, their text without its white space.
    fn symbols(&self) -> String {
        let plain = self.notation().map(|notation| notation.to_string());
        plain.unwrap_or_else(|_| self.passage.text.split_whitespace().collect())
    }

    pub(super) fn notation(&self) -> Result<Notation, ParseError> {
        Notation::parse(&self.passage)
    }
}

impl PartialEq for SavedGame {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description && self.symbols() == other.symbols()
    }
}

impl Eq for SavedGame {}

impl Hash for SavedGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.description, self.symbols()).hash(state);
    }
}
