//! Many games that take their steps together, for reinforcement learning.
//!
//! A [`Position`] is made for searching. Here each game is a byte for each cell, all in one frame and
//! one allocation. That lets a step touch only a few bytes, and an observation be written with vector
//! instructions.

mod cells;
mod episode;
mod observe;
mod planes;
mod starts;
mod step;

use cells::{BOX, Framed};
pub use episode::{Episode, EpisodeRules};
use quadrille_board::Size;
use starts::Starts;

use crate::{Level, Position};

/// Sokoban environments that share a list of levels, and take one step each at a time.
///
/// Each draws its levels from a seed of its own, so it plays the same episodes alone as in any batch.
/// A blocked move changes nothing and counts as a step. An episode is won by the push that leaves every
/// box on a goal.
///
/// ```
/// use quadrille_sokoban::{Direction, Environments, EpisodeRules};
///
/// let levels = vec!["#####|#@$.#|#####".parse()?];
/// let mut environments = Environments::new(levels, 2, EpisodeRules::default())?;
/// let mut planes = vec![0; 2 * 4 * environments.frame().area()];
/// environments.step_and_observe(&[Direction::Right, Direction::Up], &mut planes);
///
/// let [winner, other] = environments.episodes() else { panic!() };
/// assert_eq!((winner.reward(), winner.is_terminated()), (10.9, true));
/// assert_eq!((other.reward(), other.is_terminated()), (-0.1, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Environments {
    starts: Starts,
    frame: Size,
    rules: EpisodeRules,
    episodes: Vec<Episode>,
    /// The cells of each episode in turn.
    cells: Vec<u8>,
}

/// Why there are no [`Environments`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum EnvironmentError {
    /// The list of levels is empty.
    #[error("an environment needs at least one level")]
    NoLevels,
    /// The level with this index has no boxes, or not as many goals as boxes.
    #[error("the level at index {0} needs at least one box, and one goal for each")]
    Unbalanced(usize),
    /// The system refuses the memory.
    #[error("so many environments of this size do not fit in memory")]
    TooLarge,
}

impl Environments {
    /// `count` environments. Each has its index as its seed, and stands at the start of the first level.
    ///
    /// # Errors
    ///
    /// If there is no level, if one has no goal for each box, or if the memory is not there.
    pub fn new(
        levels: Vec<Level>,
        count: usize,
        rules: EpisodeRules,
    ) -> Result<Self, EnvironmentError> {
        let starts = || levels.iter().map(Level::start);
        let is_unbalanced =
            |start: &Position| start.box_count() == 0 || start.box_count() != start.goals().len();
        if let Some(index) = starts().position(is_unbalanced) {
            return Err(EnvironmentError::Unbalanced(index));
        }
        let cover =
            |a: Size, b: Size| Size::new(a.rows().max(b.rows()), a.columns().max(b.columns()));
        let frame = starts().map(Position::size).reduce(cover);
        let frame = frame.ok_or(EnvironmentError::NoLevels)?;

        let (mut episodes, mut cells) = (Vec::new(), Vec::new());
        (episodes.try_reserve_exact(count))
            .and_then(|()| cells.try_reserve_exact(count.saturating_mul(frame.area())))
            .map_err(|_| EnvironmentError::TooLarge)?;
        episodes.extend((0..count as u64).map(Episode::seeded));
        cells.resize(count * frame.area(), 0);
        let mut environments = Self {
            starts: Starts::new(levels, frame),
            frame,
            rules,
            episodes,
            cells,
        };
        (0..count).for_each(|index| environments.reset(index, Some(0)));
        Ok(environments)
    }

    /// The levels, in the order in which they were given.
    pub fn levels(&self) -> &[Level] {
        &self.starts.levels
    }

    /// The least size that holds every level. A smaller level lies at its top left, and the rest is wall.
    pub fn frame(&self) -> Size {
        self.frame
    }

    /// The episode that each environment is in.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// The position of environment `index`, in its level's own size.
    ///
    /// # Panics
    ///
    /// If there is no such environment.
    pub fn position(&self, index: usize) -> Position {
        let (episode, area) = (&self.episodes[index], self.frame.area());
        let cells = self.cells[index * area..][..area].iter().enumerate();
        let cell = |place| cells::cell(self.frame, place);
        let boxes = cells.filter(|&(_, bits)| bits & BOX != 0);
        (self.levels()[episode.level()].start())
            .with_pieces(
                boxes.map(|(place, _)| cell(place)),
                cell(episode.player as usize),
            )
            .expect("pieces stay on the floor")
    }

    /// Makes environment `index` draw its levels from `seed`, from its next reset on.
    ///
    /// # Panics
    ///
    /// If there is no such environment.
    pub fn seed(&mut self, index: usize, seed: u64) {
        self.episodes[index].reseed(seed);
    }

    /// Starts a new episode in environment `index`, on the level with that index or else a random one.
    ///
    /// # Panics
    ///
    /// If there is no such environment or level.
    pub fn reset(&mut self, index: usize, level: Option<usize>) {
        let (episode, area) = (&mut self.episodes[index], self.frame.area());
        (self.starts).restart(episode, &mut self.cells[index * area..][..area], level);
    }

    /// Ends the episode of environment `index` as lost, as when its position is proved dead.
    ///
    /// # Panics
    ///
    /// If there is no such environment.
    pub fn terminate(&mut self, index: usize) {
        self.episodes[index].is_terminated = true;
    }

    /// Puts environment `index` back into an `episode` and a `position` that it, or another one with
    /// the same levels, once had. If they do not belong together, it says `false` and changes nothing.
    ///
    /// # Panics
    ///
    /// If there is no such environment.
    #[must_use]
    pub fn restore(&mut self, index: usize, episode: &Episode, position: &Position) -> bool {
        let start = self.levels().get(episode.level()).map(Level::start);
        let belongs = start.is_some_and(|start| {
            start.layout == position.layout && start.box_count() == position.box_count()
        });
        if belongs {
            let (now, area) = (Framed::new(position, self.frame), self.frame.area());
            self.cells[index * area..][..area].copy_from_slice(&now.cells);
            self.episodes[index] = Episode {
                player: now.player,
                undelivered: now.undelivered,
                ..*episode
            };
        }
        belongs
    }
}
