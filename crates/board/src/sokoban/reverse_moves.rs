//! The notation of games that are played backwards.

use std::fmt;
use std::str::FromStr;

use super::moves::{Move, Moves};
use super::notation;
use crate::ParseError;
use crate::text::Passage;

/// A game that is played backwards, as SOK writes it: `[rr]lLL`.
///
/// It starts with a box on every goal. Capitals pull a box, and the steps in brackets are a jump,
/// which passes over walls and boxes. The first thing is always a jump, if only the empty `[]`.
/// Run lengths are read, and the mark `*` of a saved game is passed over.
///
/// ```
/// use quadrille_board::ReverseMoves;
///
/// let game: ReverseMoves = "[2r] l 2L".parse()?;
/// assert_eq!(game.to_string(), "[rr]lLL");
/// # Ok::<(), quadrille_board::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReverseMoves {
    /// Letters and paired brackets. It starts with `[`, and no jump follows straight on another.
    symbols: String,
}

impl ReverseMoves {
    /// One jump, and the steps after it.
    ///
    /// ```
    /// let game = quadrille_board::ReverseMoves::new(&"rr".parse()?, &"lL".parse()?);
    /// assert_eq!(game.to_string(), "[rr]lL");
    /// # Ok::<(), quadrille_board::ParseError>(())
    /// ```
    pub fn new(jump: &Moves, steps: &Moves) -> Self {
        let symbols = format!("[{jump}]{steps}");
        Self { symbols }
    }

    /// Each jump, with the steps that follow it. There is at least one.
    ///
    /// ```
    /// let game: quadrille_board::ReverseMoves = "[]u[rr]L".parse()?;
    /// let lengths = game.jumps().map(|(jump, steps)| (jump.len(), steps.len()));
    /// assert!(lengths.eq([(0, 1), (2, 1)]));
    /// # Ok::<(), quadrille_board::ParseError>(())
    /// ```
    pub fn jumps(&self) -> impl Iterator<Item = (Moves, Moves)> {
        let moves = |letters: &str| letters.bytes().map(Move::from_letter).collect();
        (self.symbols.split('['))
            .filter_map(|part| part.split_once(']'))
            .map(move |(jump, steps)| (moves(jump), moves(steps)))
    }

    pub(super) fn parse(passage: &Passage) -> Result<Self, ParseError> {
        let text = &passage.text;
        check_brackets(text).map_err(|(offset, message)| passage.error(offset, message))?;
        let symbols = notation::expand(passage, text, b"[]")?;
        let symbols = String::from_utf8_lossy(&symbols).replace('*', "");
        // The brackets pair up in the text, but a count can still repeat one without the other.
        check_brackets(&symbols).map_err(|_| passage.error(0, "a count repeats half a jump"))?;
        let symbols = symbols.replace("][", "");
        Ok(Self { symbols })
    }
}

/// The offset of the first bracket that is out of place, and what is wrong with it.
fn check_brackets(text: &str) -> Result<(), (usize, &'static str)> {
    let start = text.len() - text.trim_start_matches(['*', ' ', '\t', '\n']).len();
    if !text[start..].starts_with('[') {
        return Err((start, "a reverse game starts with a jump, if only `[]`"));
    }
    let mut brackets = text.match_indices(['[', ']']);
    while let Some((offset, bracket)) = brackets.next() {
        if bracket == "]" {
            return Err((offset, "this `]` closes no jump"));
        } else if !matches!(brackets.next(), Some((_, "]"))) {
            return Err((offset, "this jump is never closed; end it with `]`"));
        }
    }
    Ok(())
}

impl FromStr for ReverseMoves {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(&Passage::at(1, text))
    }
}

impl fmt::Display for ReverseMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.symbols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_is_taken_away() {
        for text in ["[rr]lL", "*[r][r]\n l*L", "[][2(r)]lL"] {
            assert_eq!(text.parse::<ReverseMoves>().unwrap().symbols, "[rr]lL");
        }
    }

    #[test]
    fn a_fault_has_its_place() {
        for (text, column, cause) in [
            ("", 1, "starts with a jump"),
            (" r[]", 2, "starts with a jump"),
            ("[]r]", 4, "closes no jump"),
            ("[]r[u[d]", 4, "never closed"),
            ("[]r2[u]", 1, "half a jump"),
            ("[]rx", 4, "`x`"),
            ("[]99999999999r", 3, "too many moves"),
        ] {
            let fault = text.parse::<ReverseMoves>().unwrap_err();
            assert!(fault.message().contains(cause), "{text}: {fault}");
            assert!(
                text.is_empty() || fault.column() == column,
                "{text}: {fault}"
            );
        }
    }
}
