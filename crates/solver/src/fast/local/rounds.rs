//! What the local search remembers of its rounds, and which of them it keeps.
//!
//! Rounds are kept by their score with surcharges, so the search can wander far from its best pair. It
//! does so in *phases*. Each has its own rate at which surcharges grow, and half begin at the best pair again.

use quadrille_board::Limit;

use super::pair::Pair;
use super::score::{Scorer, usual_score};
use crate::bits::{Bits, Square};
use crate::fast::worker::Worker;
use crate::maze::{Maze, Way};
use crate::tuning::Sampler;
use crate::tuning::local::{
    PART_DIFFERENCES, PHASE_ROUNDS_PER_SQUARE, ROUNDS_BEFORE_SURCHARGES, SURCHARGE_RADIUS,
    TOLERANCE, repairs,
};

/// A pair with its usual score.
#[derive(Clone)]
struct Scored<B> {
    score: i64,
    pair: Pair<B>,
}

/// The rounds since the search last started again.
pub(super) struct History<B> {
    /// The result of the last round that was not undone, and the best result of all.
    kept: Option<Scored<B>>,
    best: Option<Scored<B>>,
    /// The rounds since the best one.
    pub(super) stale: usize,
    /// Whether the rounds have stopped helping, with only a few differences left.
    pub(super) wants_parts: bool,
    /// The repairs of this round.
    repairs: usize,
    /// The rounds that this phase has left, and what each adds to a surcharge.
    phase_left: usize,
    rise: i32,
}

impl<B: Bits> History<B> {
    pub(super) fn new() -> Self {
        Self {
            kept: None,
            best: None,
            stale: 0,
            wants_parts: false,
            repairs: 0,
            phase_left: 0,
            rise: 0,
        }
    }

    /// Forgets the pairs whose end of this `way` is lost, and says whether the round may have one more repair.
    pub(super) fn allows_repair(
        &mut self,
        way: Way,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        for saved in [&mut self.kept, &mut self.best] {
            if let Some(Scored { pair, .. }) = saved
                && pair.is_lost(way, worker)?
            {
                *saved = None;
            }
        }
        self.repairs += 1;
        Ok(self.repairs <= repairs(self.kept.is_some()))
    }

    /// Takes `pair` back to the last round that was kept, and says whether there is one.
    pub(super) fn undo(&self, pair: &mut Pair<B>) -> bool {
        self.kept
            .as_ref()
            .inspect(|kept| pair.clone_from(&kept.pair))
            .is_some()
    }

    /// Keeps the round that has led to `pair`, or undoes it if it has made the score much worse.
    pub(super) fn judge(
        &mut self,
        pair: &mut Pair<B>,
        scorer: &Scorer,
        sampler: &mut Sampler,
        worker: &mut Worker<B>,
    ) {
        let (maze, obstacles) = (worker.shared.maze, &mut worker.generator.obstacles);
        let score = usual_score(maze, pair.placements(), pair.flow.cost, obstacles);
        let scored = || {
            Some(Scored {
                score,
                pair: pair.clone(),
            })
        };
        (self.stale, self.repairs) = (self.stale + 1, 0);
        if self.best.as_ref().is_none_or(|best| score < best.score) {
            (self.best, self.stale) = (scored(), 0);
        }
        let limit = |kept: &Scored<B>| kept.score + scorer.of_differences(kept.pair.placements());
        let total = score + scorer.of_differences(pair.placements());
        let tolerance = sampler.below(TOLERANCE + 1) as i64;
        if self
            .kept
            .as_ref()
            .is_none_or(|kept| total <= limit(kept) + tolerance)
        {
            self.kept = scored();
        } else {
            self.undo(pair);
        }
    }

    /// Raises the surcharges near `place` after a round has been judged, and begins a new phase if it is time.
    pub(super) fn surcharge(
        &mut self,
        pair: &mut Pair<B>,
        scorer: &mut Scorer,
        place: Square,
        maze: &Maze<B>,
        sampler: &mut Sampler,
    ) {
        if self.stale >= ROUNDS_BEFORE_SURCHARGES {
            let is_near =
                |&square: &Square| maze.layout.distance(square, place) <= SURCHARGE_RADIUS;
            for square in pair.unmatched(maze).iter().filter(is_near) {
                scorer.surcharges[square] += self.rise;
            }
        }
        let best = self.best.as_ref().expect("a round has been judged");
        let differences = best.pair.unmatched(maze).len();
        self.wants_parts =
            self.stale >= maze.thresholds.rounds_before_parts && differences <= PART_DIFFERENCES;
        if self.stale > 0 && self.phase_left > 0 {
            self.phase_left -= 1;
            return;
        }
        self.phase_left = maze.thresholds.phase_rounds + PHASE_ROUNDS_PER_SQUARE * differences;
        // A phase that finds a new best pair begins afresh as it is.
        if self.stale > 0 {
            let phase = sampler.phase();
            self.rise = phase.rise;
            for surcharge in &mut scorer.surcharges {
                *surcharge = if phase.goes_back { 0 } else { *surcharge / 2 };
            }
            if phase.goes_back {
                self.kept.clone_from(&self.best);
                self.undo(pair);
            }
        }
    }
}
