//! Making levels that are worth playing.
//!
//! A level starts as a random room and gains its boxes one at a time. It is then changed a little over and
//! over: first until its shortest solution has the length that is wanted, and then for as long as the
//! solver rates it about as hard or harder. Last, the floor that lies away from the solution is walled up.

mod attempt;
mod difficulty;
mod sketch;
mod wanted;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use attempt::Attempt;
pub use difficulty::Difficulty;
use quadrille_board::{Budget, Limit, Moves, Size};
use quadrille_sokoban::{Level, LevelKey};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
pub use wanted::Nearest;
use wanted::Wanted;

/// The changes that are tried to make one level harder.
const CHANGES: u32 = 2_000;
/// The rooms that are tried for one level, and for one that is made quickly.
const ROOMS: u32 = 200;
const QUICK_ROOMS: u32 = 2_000;

/// Makes solvable levels, no two of them alike under rotation or mirroring.
///
/// Every box has to move. Unless the generator is [quick](Self::quick), no floor is more than a step from
/// the solution. The same options and seed give the same levels on every machine, for one version of this
/// crate.
///
/// ```
/// use quadrille_solver::{Budget, Generator, Size};
///
/// let mut generator = Generator::new(Size::new(7, 7), 2, 1)?;
/// let made = generator.generate(&Budget::new().with_memory(1 << 30))?;
/// assert_eq!(made.level().start().box_count(), 2);
/// println!("{}\n{}", made.level(), made.difficulty());
/// # Ok::<(), quadrille_solver::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    size: Size,
    boxes: usize,
    seed: u64,
    wanted: Wanted,
    is_quick: bool,
    pub(crate) changes: u32,
    /// The levels that have been made or skipped. Each level has a random stream of its own.
    number: u64,
    made: HashSet<LevelKey>,
}

impl Generator {
    /// The most rows or columns, with the outer wall.
    pub const MAX_SIDE: usize = 64;
    /// The most boxes.
    pub const MAX_BOXES: usize = 64;

    /// A generator of levels with `boxes` boxes, whose `size` includes the outer wall.
    ///
    /// # Errors
    ///
    /// If the size or the box count is out of range, or the boxes cannot fit.
    pub fn new(size: Size, boxes: usize, seed: u64) -> Result<Self, GenerateError> {
        let sides = [size.rows(), size.columns()];
        if !sides.iter().all(|side| (3..=Self::MAX_SIDE).contains(side))
            || sides.iter().all(|&side| side < 5)
        {
            return Err(GenerateError::Size(size));
        }
        // Each box needs a cell and another for its goal, and the player needs one.
        let most = (((size.rows() - 2) * (size.columns() - 2) - 1) / 2).min(Self::MAX_BOXES);
        if !(1..=most).contains(&boxes) {
            return Err(GenerateError::Boxes { most });
        }
        Ok(Self {
            size,
            boxes,
            seed,
            wanted: Wanted::default(),
            is_quick: false,
            changes: CHANGES,
            number: 0,
            made: HashSet::new(),
        })
    }

    /// Makes only levels whose fewest pushes are within `range`.
    ///
    /// ```
    /// use quadrille_solver::{Budget, Generator, Size};
    ///
    /// let mut generator = Generator::new(Size::new(8, 8), 2, 1)?.with_pushes(7..=8)?.quick();
    /// let made = generator.generate(&Budget::new().with_memory(1 << 30))?;
    /// assert!((7..=8).contains(&made.solution().pushes()));
    /// # Ok::<(), quadrille_solver::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is empty, or plainly holds no level.
    pub fn with_pushes(mut self, range: RangeInclusive<usize>) -> Result<Self, GenerateError> {
        self.wanted.pushes = Some(range);
        self.checked()
    }

    /// Makes only levels whose fewest moves are within `range`, as [`with_pushes`](Self::with_pushes)
    /// does for pushes. With both, one solution of each level has the fewest of both.
    ///
    /// # Errors
    ///
    /// If the range is empty, or plainly holds no level.
    pub fn with_moves(mut self, range: RangeInclusive<usize>) -> Result<Self, GenerateError> {
        self.wanted.moves = Some(range);
        self.checked()
    }

    /// Takes the first level that fits, and does not go on to make it harder or to wall up idle floor.
    #[must_use]
    pub fn quick(mut self) -> Self {
        self.is_quick = true;
        self
    }

    /// Makes the next level. The budget can stop the work, but does not change what it makes.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or no new level turns up, as when a small size has few or a range is
    /// out of reach.
    pub fn generate(&mut self, budget: &Budget) -> Result<Generated, GenerateError> {
        let (meter, mut rng) = (budget.start(), ChaCha8Rng::seed_from_u64(self.seed));
        rng.set_stream(self.number);
        let mut attempt = Attempt::new(&self.wanted, &meter, rng);
        let mut changes = self.changes;
        for _ in 0..if self.is_quick { QUICK_ROOMS } else { ROOMS } {
            if attempt.is_hopeless() && (self.is_quick || !self.wanted.is_anything()) {
                break;
            }
            let Some(first) = attempt.furnish(self.size, self.boxes)? else {
                continue;
            };
            let mut made = attempt.fit(first)?;
            if let Some(fitting) = made.take_if(|_| !self.is_quick) {
                let best = attempt.improve(fitting, changes)?;
                made = attempt.trim(best)?;
                // In a small room, long climbs all end on the same few levels.
                changes /= 2;
            }
            if let Some(made) = made.filter(|made| self.made.insert(made.sketch.key())) {
                self.number += 1;
                return Ok(Generated {
                    level: made.level,
                    solution: made.solution,
                    difficulty: made.difficulty,
                });
            }
        }
        // Another call is to try other rooms.
        self.number += 1;
        Err(match attempt.nearest {
            Some(nearest) if nearest.gap > 0 => GenerateError::OutOfReach(nearest),
            _ => GenerateError::Exhausted,
        })
    }

    /// Passes over the next level, which another machine is to make.
    ///
    /// With fewer than three boxes, little room or very short solutions, a run often comes upon a
    /// level twice. The level is then made all the same, so that it is never made again. Otherwise
    /// this costs nothing, and it is unlikely, but not impossible, that a later level is like it.
    ///
    /// ```
    /// use quadrille_solver::{Budget, Generator, Size};
    ///
    /// let budget = Budget::new().with_memory(1 << 30);
    /// let mut whole = Generator::new(Size::new(9, 9), 3, 1)?.quick();
    /// let mut second_shard = whole.clone();
    /// whole.generate(&budget)?;
    /// second_shard.skip(&budget)?;
    /// assert_eq!(second_shard.generate(&budget)?, whole.generate(&budget)?);
    /// # Ok::<(), quadrille_solver::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`generate`](Self::generate).
    pub fn skip(&mut self, budget: &Budget) -> Result<(), GenerateError> {
        let room = (self.size.rows() - 2) * (self.size.columns() - 2);
        let is_short = !self.is_quick && self.wanted.most_pushes() < 4 * self.boxes;
        if self.boxes < 3 || room < 49 || is_short {
            return self.generate(budget).map(drop);
        }
        self.number += 1;
        Ok(())
    }

    fn checked(self) -> Result<Self, GenerateError> {
        match self.wanted.contradiction(self.boxes) {
            Some(reason) => Err(GenerateError::Range(reason)),
            None => Ok(self),
        }
    }
}

/// A level from a [`Generator`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Generated {
    level: Level,
    solution: Moves,
    difficulty: Difficulty,
}

impl Generated {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// A solution with the fewest pushes, or with the fewest moves if a range of moves was asked for.
    pub fn solution(&self) -> &Moves {
        &self.solution
    }

    /// How hard the solver found the level.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
}

/// Why no level was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is too small or too large.
    #[error(
        "cannot make a level of {0}: with the outer wall, each side must be 3 to {most} cells, \
         and one of them at least 5",
        most = Generator::MAX_SIDE
    )]
    Size(Size),
    /// There are no boxes, or too many for the size.
    #[error("the number of boxes must be from 1 to {most} for this size")]
    #[non_exhaustive]
    Boxes {
        /// The most that may be asked for.
        most: usize,
    },
    /// Many attempts made no level that is both solvable and new.
    #[error("found no new solvable level: try a larger size or fewer boxes")]
    Exhausted,
    /// No level can be within the ranges, for this reason.
    #[error("no level can be in that range: {0}")]
    Range(&'static str),
    /// Many attempts made no level within the ranges.
    #[error(
        "found no level in that range; the nearest takes {0}: \
         widen the range, or change the size or the number of boxes"
    )]
    OutOfReach(Nearest),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Limit),
}
