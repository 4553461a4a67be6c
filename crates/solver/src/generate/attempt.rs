//! The making of one level: furnishing a room, and changing it until it fits and is hard.

use quadrille_board::{BitGrid, Limit, Meter, Moves, Outcome, Size};
use quadrille_sokoban::Level;
use rand_chacha::ChaCha8Rng;

use super::difficulty::Difficulty;
use super::sketch::Sketch;
use super::wanted::{Nearest, Wanted};
use crate::solve::{self, Objective};
use crate::tuning::Thresholds;

/// The nodes in which the solver must find the fewest pushes of a sketch, and the fewest moves.
const NODES_FOR_PUSHES: u64 = 2_000;
const NODES_FOR_MOVES: u64 = 8_000;
/// The nodes that improving one level may take.
const NODES_PER_LEVEL: u64 = 50_000;
/// The places that are tried for one box.
const PLACES_PER_BOX: u32 = 100;
/// The changes in a row that may bring a sketch no nearer to the ranges, before it is given up.
const PATIENCE: u32 = 1_000;
/// The work after which a range counts as out of reach. A node counts one, and the preparation of a
/// search one for every two cells.
const MOST_WORK: u64 = 1_500_000;

/// A sketch that the solver has solved.
#[derive(Clone)]
pub(super) struct Rated {
    pub(super) sketch: Sketch,
    pub(super) level: Level,
    pub(super) solution: Moves,
    pub(super) difficulty: Difficulty,
    /// The cells that the player and the boxes pass over in the solution.
    trail: BitGrid,
    /// How far it is outside the ranges.
    gap: usize,
}

/// The work on one level.
pub(super) struct Attempt<'a> {
    wanted: &'a Wanted,
    meter: &'a Meter,
    rng: ChaCha8Rng,
    /// The work that has gone into getting within the ranges.
    work: u64,
    pub(super) nearest: Option<Nearest>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(wanted: &'a Wanted, meter: &'a Meter, rng: ChaCha8Rng) -> Self {
        Self {
            wanted,
            meter,
            rng,
            work: 0,
            nearest: None,
        }
    }

    /// Whether so much work has brought no level into the ranges that it is time to say so.
    pub(super) fn is_hopeless(&self) -> bool {
        self.work > MOST_WORK
    }

    /// A solvable room with all its boxes, unless one of them finds no place.
    pub(super) fn furnish(&mut self, size: Size, boxes: usize) -> Result<Option<Rated>, Limit> {
        let mut sketch = Sketch::room(size, boxes, &mut self.rng);
        let mut furnished = None;
        'boxes: for _ in 0..boxes {
            for _ in 0..PLACES_PER_BOX {
                if let Some(fuller) = sketch.with_another_box(&mut self.rng)
                    && let Some(rated) = self.rate(fuller)?
                {
                    sketch = rated.sketch.clone();
                    furnished = Some(rated);
                    continue 'boxes;
                }
            }
            return Ok(None);
        }
        Ok(furnished)
    }

    /// Changes `current` until it is within the ranges, keeping each change that takes it no further away.
    pub(super) fn fit(&mut self, mut current: Rated) -> Result<Option<Rated>, Limit> {
        let mut in_vain = 0;
        while current.gap > 0 && in_vain < PATIENCE && !self.is_hopeless() {
            in_vain += 1;
            if let Some(rated) = self.change(&current)?
                && rated.gap <= current.gap
            {
                in_vain *= u32::from(rated.gap == current.gap);
                current = rated;
            }
        }
        if self.nearest.is_none_or(|nearest| current.gap < nearest.gap) {
            self.nearest = Some(Nearest {
                gap: current.gap,
                pushes: (self.wanted.pushes.is_some()).then(|| current.solution.pushes()),
                moves: (self.wanted.moves.is_some()).then(|| current.solution.len()),
            });
        }
        Ok((current.gap == 0).then_some(current))
    }

    /// The hardest level within the ranges that so many `changes` lead to.
    pub(super) fn improve(&mut self, first: Rated, changes: u32) -> Result<Rated, Limit> {
        /// Going a little downhill gets the climb off small peaks.
        const SLACK: u32 = 4;
        let score = |rated: &Rated| rated.difficulty.score();
        let (meter, work) = (self.meter, self.work);
        let last_node = meter.nodes() + NODES_PER_LEVEL;
        let (mut best, mut current) = (first.clone(), first);
        for _ in (0..changes).take_while(|_| meter.nodes() < last_node) {
            if let Some(rated) = self.change(&current)?
                && rated.gap == 0
                && score(&rated) + SLACK >= score(&best)
            {
                if score(&rated) > score(&best) {
                    best = rated.clone();
                }
                current = rated;
            }
        }
        self.work = work;
        Ok(best)
    }

    /// Walls up idle floor. That may change the solution, and so leave more of it idle.
    pub(super) fn trim(&mut self, mut current: Rated) -> Result<Option<Rated>, Limit> {
        loop {
            let trimmed = current.sketch.trimmed(&current.trail);
            if trimmed == current.sketch {
                return Ok(Some(current));
            }
            match self.rate(trimmed)? {
                Some(rated) if rated.gap == 0 => current = rated,
                _ => return Ok(None),
            }
        }
    }

    fn change(&mut self, current: &Rated) -> Result<Option<Rated>, Limit> {
        let changed = current.sketch.changed(&current.trail, &mut self.rng);
        changed.map_or(Ok(None), |changed| self.rate(changed))
    }

    /// Solves `sketch` in the fewest moves if those are asked for, or else in the fewest pushes.
    fn rate(&mut self, sketch: Sketch) -> Result<Option<Rated>, Limit> {
        let level = sketch.level();
        let (objective, most) = match self.wanted.moves {
            Some(_) => (Objective::Moves, NODES_FOR_MOVES),
            None => (Objective::Pushes, NODES_FOR_PUSHES),
        };
        let Some((solution, nodes)) = self.solve(&level, objective, most)? else {
            return Ok(None);
        };
        let mut gap = self.wanted.gap(solution.pushes(), solution.len());
        // With both ranges, the one solution must be the shortest by both measures.
        if gap == 0 && self.wanted.moves.is_some() && self.wanted.pushes.is_some() {
            let Some((fewest, _)) = self.solve(&level, Objective::Pushes, NODES_FOR_PUSHES)? else {
                return Ok(None);
            };
            gap = solution.pushes() - fewest.pushes();
        }
        let (difficulty, trail) = Difficulty::measure(level.start(), &solution, nodes);
        Ok(Some(Rated {
            sketch,
            level,
            solution,
            difficulty,
            trail,
            gap,
        }))
    }

    /// An optimal solution and the nodes that it took, if `most` nodes are enough to find one.
    fn solve(
        &mut self,
        level: &Level,
        objective: Objective,
        most: u64,
    ) -> Result<Option<(Moves, u64)>, Limit> {
        let trial = self.meter.budget().clone().with_nodes(most).start();
        // Most sketches are thrown away, so their moves are not worth a quick pass.
        let thresholds = Thresholds {
            quick_pass_optimal: 0,
            ..Thresholds::default()
        };
        let outcome = solve::search_with(level.start(), objective, &trial, thresholds, None)?;
        self.meter.spend(trial.nodes())?;
        self.work += trial.nodes() + level.start().size().area() as u64 / 2;
        match outcome {
            Outcome::Solved(solution) => Ok(Some((solution, trial.nodes()))),
            Outcome::Stopped(stop) if stop.limit() != Limit::Nodes => Err(stop.limit()),
            Outcome::Stopped(_) | Outcome::Unsolvable => Ok(None),
        }
    }
}
