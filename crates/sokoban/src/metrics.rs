//! The measures by which players compare solutions.

use std::fmt;

use quadrille_board::Moves;

use crate::{Position, Step};

/// The measures of a list of moves, counted as Sokoban YASC counts them. Less is better in each.
///
/// ```
/// let level: quadrille_sokoban::Level = "######|#@ $.#|######".parse()?;
/// let metrics = level.start().metrics(&"rR".parse()?);
/// assert_eq!((metrics.moves, metrics.pushes), (2, 1));
/// # Ok::<(), quadrille_sokoban::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Metrics {
    /// The steps, pushes included.
    pub moves: usize,
    /// The steps that push a box.
    pub pushes: usize,
    /// The pushes that move another box than the push before, or the same box in another direction.
    pub box_lines: usize,
    /// The pushes that move another box than the push before. The first push is one.
    pub box_changes: usize,
    /// The runs of pushes with no walk in between.
    pub pushing_sessions: usize,
    /// The runs of steps in one direction.
    pub player_lines: usize,
}

/// The measures in the order of the fields, with slashes between them, as players write them.
impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measures = [
            self.moves,
            self.pushes,
            self.box_lines,
            self.box_changes,
            self.pushing_sessions,
            self.player_lines,
        ];
        f.pad(&measures.map(|measure| measure.to_string()).join("/"))
    }
}

impl Position {
    /// Measures `moves` when played from here, up to the first that is blocked.
    ///
    /// ```
    /// use quadrille_sokoban::Level;
    ///
    /// let level: Level = "######|#    #|#@$  #|#   .#|######".parse()?;
    /// let metrics = level.start().metrics(&"RRurD".parse()?);
    /// assert_eq!((metrics.moves, metrics.pushes), (5, 3));
    /// assert_eq!((metrics.box_lines, metrics.box_changes), (2, 1));
    /// assert_eq!((metrics.pushing_sessions, metrics.player_lines), (2, 4));
    /// assert_eq!(metrics.to_string(), "5/3/2/1/2/4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn metrics(&self, moves: &Moves) -> Metrics {
        self.clone().play_and_measure(moves)
    }

    /// Plays `moves` up to the first that is blocked, and measures them.
    pub(crate) fn play_and_measure(&mut self, moves: &Moves) -> Metrics {
        let mut metrics = Metrics::default();
        let (mut last_direction, mut was_pushing) = (None, false);
        // The square on which the last push left its box, and the direction of that push.
        let mut last_push = None;
        for direction in moves.directions() {
            let step = self.step(direction);
            if step == Step::Blocked {
                break;
            }
            metrics.moves += 1;
            metrics.player_lines += usize::from(last_direction != Some(direction));
            if step.is_push() {
                let from = self.player;
                metrics.pushes += 1;
                metrics.box_lines += usize::from(last_push != Some((from, direction)));
                metrics.box_changes += usize::from(last_push.is_none_or(|(to, _)| to != from));
                metrics.pushing_sessions += usize::from(!was_pushing);
                last_push = Some((self.layout.next(from, direction), direction));
            }
            (last_direction, was_pushing) = (Some(direction), step.is_push());
        }
        metrics
    }
}
