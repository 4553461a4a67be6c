//! Playing a whole list of moves.

use std::fmt;

use quadrille_board::Moves;

use crate::{Position, Step};

/// The squares that can be copied to bytes and back in the time that the copy saves on a move.
const SQUARES_PER_MOVE: usize = 8;

// What a square holds. A box shares a bit with whatever stops it.
const FLOOR: u8 = 0b00;
const BOX: u8 = 0b01;
const WALL: u8 = 0b11;

/// What came of playing a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub struct Replay {
    /// How the list ended.
    pub verdict: Verdict,
    /// The moves that were played. An illegal move is not among them, so this is also its index.
    pub moves: usize,
    /// Those of them that pushed a box.
    pub pushes: usize,
}

/// Whether a list of moves is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// Every move is legal, and the last position is solved.
    Solved,
    /// Every move is legal, but the last position is not solved.
    Unfinished,
    /// A move is blocked.
    Illegal,
}

/// `solved`, `unfinished` or `illegal`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
        })
    }
}

impl Position {
    /// Plays `moves` up to the first that is blocked.
    ///
    /// The board decides what is a push, since the case of the letters in real files is unreliable.
    ///
    /// ```
    /// use quadrille_sokoban::{Level, Verdict};
    ///
    /// let level: Level = "#######|#@$ . #|#######".parse()?;
    /// let replay = level.start().clone().replay(&"rLrR".parse()?);
    /// assert_eq!((replay.verdict, replay.moves, replay.pushes), (Verdict::Solved, 4, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&mut self, moves: &Moves) -> Replay {
        let (played, pushes) = if moves.len() * SQUARES_PER_MOVE < self.layout.is_open.len() {
            self.play_by_steps(moves)
        } else {
            self.play_on_bytes(moves)
        };
        Replay {
            verdict: self.verdict_after(played, moves),
            moves: played,
            pushes,
        }
    }

    /// How a play of `moves` has ended, if it came here after so many were `played`.
    pub(crate) fn verdict_after(&self, played: usize, moves: &Moves) -> Verdict {
        if played < moves.len() {
            Verdict::Illegal
        } else if self.is_solved() {
            Verdict::Solved
        } else {
            Verdict::Unfinished
        }
    }

    /// Returns the moves played and the pushes among them.
    fn play_by_steps(&mut self, moves: &Moves) -> (usize, usize) {
        let steps = moves.directions().map(|direction| self.step(direction));
        steps
            .take_while(|&step| step != Step::Blocked)
            .fold((0, 0), |(played, pushes), step| {
                (played + 1, pushes + usize::from(step.is_push()))
            })
    }

    /// [`play_by_steps`](Self::play_by_steps), on a copy of the board with a byte for each square.
    ///
    /// Walks and pushes alternate too irregularly to predict, so both take the same path here: the
    /// player shoves along whatever is ahead, which may be nothing.
    fn play_on_bytes(&mut self, moves: &Moves) -> (usize, usize) {
        let bare = |&is_open: &bool| if is_open { FLOOR } else { WALL };
        let mut bytes: Vec<u8> = self.layout.is_open.iter().map(bare).collect();
        self.boxes.iter().for_each(|square| bytes[square] = BOX);

        let offsets = self.layout.offsets;
        let (mut player, mut played, mut pushes) = (self.player, 0, 0);
        for direction in moves.directions() {
            let offset = offsets[direction.index()];
            let next = player.wrapping_add(offset);
            let ahead = bytes[next];
            if ahead == WALL {
                break;
            }
            let beyond = next.wrapping_add(offset);
            let behind_it = bytes[beyond];
            if ahead & behind_it != FLOOR {
                break;
            }
            (bytes[next], bytes[beyond]) = (FLOOR, ahead | behind_it);
            player = next;
            played += 1;
            pushes += usize::from(ahead);
        }

        self.player = player;
        self.boxes.assign(&bytes, |&byte| byte == BOX);
        self.delivered = self.boxes.overlap(&self.layout.goal_squares);
        (played, pushes)
    }
}
