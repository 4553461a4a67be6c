//! How episodes are scored and ended, and how one of them stands.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The rewards and the end of an episode. The default is Boxoban's.
///
/// ```
/// let mut sparse = quadrille_sokoban::EpisodeRules::default();
/// (sparse.each_step, sparse.onto_goal, sparse.off_goal) = (0.0, 0.0, 0.0);
/// assert_eq!((sparse.solved, sparse.step_limit), (10.0, Some(120)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EpisodeRules {
    /// The reward for every step, blocked or not: -0.1.
    pub each_step: f64,
    /// What a push from floor to a goal adds to that: 1.
    pub onto_goal: f64,
    /// What a push from a goal to floor adds: -1.
    pub off_goal: f64,
    /// What the push that solves the level adds on top: 10.
    pub solved: f64,
    /// The steps after which an episode is truncated: 120.
    pub step_limit: Option<u32>,
    /// Whether the step after the end of an episode starts a new one, with a reward of 0, as it does by
    /// default. If not, play goes on until a reset.
    pub resets_itself: bool,
}

impl Default for EpisodeRules {
    fn default() -> Self {
        Self {
            each_step: -0.1,
            onto_goal: 1.0,
            off_goal: -1.0,
            solved: 10.0,
            step_limit: Some(120),
            resets_itself: true,
        }
    }
}

/// How one of the [`Environments`](crate::Environments) stands after its last step or reset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::struct_excessive_bools, reason = "they vary independently")]
pub struct Episode {
    pub(super) seed: u64,
    /// The levels that have been drawn from the seed.
    pub(super) draws: u64,
    pub(super) level: usize,
    pub(super) reward: f64,
    pub(super) steps: u32,
    /// The place of the player in the frame.
    pub(super) player: u32,
    pub(super) undelivered: u32,
    pub(super) has_pushed: bool,
    pub(super) has_just_pushed: bool,
    pub(super) is_terminated: bool,
    pub(super) is_truncated: bool,
}

impl Episode {
    /// The index of its level.
    #[inline]
    pub fn level(&self) -> usize {
        self.level
    }

    /// The steps taken, blocked ones included.
    #[inline]
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The reward for the last step, or 0 before the first.
    #[inline]
    pub fn reward(&self) -> f64 {
        self.reward
    }

    /// Whether the last step pushed a box.
    #[inline]
    pub fn has_just_pushed(&self) -> bool {
        self.has_just_pushed
    }

    /// Whether every box is on a goal after at least one push.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.has_pushed && self.undelivered == 0
    }

    /// Whether it has been won, or [ended as lost](crate::Environments::terminate).
    #[inline]
    pub fn is_terminated(&self) -> bool {
        self.is_terminated
    }

    /// Whether it has come to the step limit. It may be terminated as well.
    #[inline]
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    #[inline]
    pub(super) fn has_ended(&self) -> bool {
        self.is_terminated | self.is_truncated
    }

    pub(super) fn seeded(seed: u64) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        (self.seed, self.draws) = (seed, 0);
    }

    /// The next random number below `end`. Each draw has a stream of its own, so no generator is kept.
    pub(super) fn draw(&mut self, end: usize) -> usize {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.draws);
        self.draws = self.draws.wrapping_add(1);
        ((u128::from(rng.next_u64()) * end as u128) >> 64) as usize
    }

    /// Takes in a push, and adds what it earns to the reward.
    #[inline]
    pub(super) fn count_push(&mut self, rules: &EpisodeRules, from_goal: bool, to_goal: bool) {
        (self.has_pushed, self.has_just_pushed) = (true, true);
        self.undelivered = self.undelivered + u32::from(from_goal) - u32::from(to_goal);
        self.reward += match (from_goal, to_goal) {
            (false, true) => rules.onto_goal,
            (true, false) => rules.off_goal,
            _ => 0.0,
        };
        if self.undelivered == 0 {
            self.reward += rules.solved;
            self.is_terminated = true;
        }
    }

    pub(super) fn restart(&mut self, level: usize, player: u32, undelivered: u32) {
        *self = Self {
            seed: self.seed,
            draws: self.draws,
            level,
            player,
            undelivered,
            ..Self::default()
        };
    }
}
