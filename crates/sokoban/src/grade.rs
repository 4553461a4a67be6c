//! Judging an answer: a list of moves that is meant to solve a level, and may not.

use quadrille_board::Moves;

use crate::{Metrics, Position, Step, Verdict};

/// How an answer is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Grading {
    /// A blocked move is illegal and ends the play. Only the last position counts.
    #[default]
    Strict,
    /// As in a learning environment, a blocked move changes nothing, and the first push that solves
    /// the level ends the play.
    Lenient,
}

/// How far an answer got.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub struct Grade {
    /// How the play ended. Lenient grading never finds it illegal.
    pub verdict: Verdict,
    /// The last position.
    pub position: Position,
    /// The measures of the moves that were made.
    pub metrics: Metrics,
    /// The blocked moves that lenient grading has skipped.
    pub skipped: usize,
}

impl Position {
    /// Plays `moves` from here, and says how far they got.
    ///
    /// ```
    /// use quadrille_sokoban::{Grading, Level, Verdict};
    ///
    /// let (level, answer): (Level, _) = ("######|#@$. #|######".parse()?, "Up, Right, Right".parse()?);
    /// assert_eq!(level.start().grade(&answer, Grading::Strict).verdict, Verdict::Illegal);
    ///
    /// let grade = level.start().grade(&answer, Grading::Lenient);
    /// assert_eq!((grade.verdict, grade.metrics.moves, grade.skipped), (Verdict::Solved, 1, 1));
    /// assert_eq!(grade.position.delivered(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, moves: &Moves, grading: Grading) -> Grade {
        if grading == Grading::Lenient {
            let (made, skipped) = self.play_leniently(moves);
            let grade = self.grade(&made, Grading::Strict);
            return Grade { skipped, ..grade };
        }
        let mut position = self.clone();
        let metrics = position.play_and_measure(moves);
        Grade {
            verdict: position.verdict_after(metrics.moves, moves),
            position,
            metrics,
            skipped: 0,
        }
    }

    /// The moves that are made, and how many are skipped.
    fn play_leniently(&self, moves: &Moves) -> (Moves, usize) {
        let (mut position, mut made, mut skipped) = (self.clone(), Moves::new(), 0);
        for direction in moves.directions() {
            let step = position.step(direction);
            if step == Step::Blocked {
                skipped += 1;
                continue;
            }
            made.push(direction, step.is_push());
            if step.is_push() && position.is_solved() {
                break;
            }
        }
        (made, skipped)
    }
}
