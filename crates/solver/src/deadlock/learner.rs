//! The deadlock tests of the fast search, which learn patterns as they go.
//!
//! The tests run from the cheapest to the dearest: known patterns, frozen boxes, the level that those
//! leave, and last a sub-search of the groups around the box that has just moved. A group that the
//! sub-search proves dead is cut down to the boxes that matter, and becomes a pattern for all threads.
//!
//! Most groups are met once and never again, so the first search of a group is very short. A group
//! that keeps coming up is holding the search back, and gets four times as many positions each time
//! that it has been met four times as often.

#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use quadrille_board::{Limit, Meter, Reservation};

use super::bipartite::{Matcher, ReducedLevel};
use super::freeze::frozen;
use super::subsearch::{Finding, Subsearch, remove_loose};
use crate::bits::{Bits, Square};
use crate::maze::{Placement, Way};
use crate::problem::Problem;
use crate::store;
use crate::tuning::{cost, local};
use crate::work::Work;

/// The patterns that all threads have learned for one problem, oldest first.
pub(crate) type SharedPatterns<B> = Mutex<Vec<Placement<B>>>;

/// One thread's deadlock tests for one problem.
#[derive(Debug)]
pub(crate) struct Learner<'a, B> {
    problem: &'a Problem<'a, B>,
    shared: &'a SharedPatterns<B>,
    /// How many of the shared patterns `subsearch` knows.
    known: usize,
    subsearch: Subsearch<'a, B>,
    /// By the hash of a group, how often it has been met, or `None` if it gets free. A collision can
    /// only hide a deadlock, since nothing is called dead on the strength of this table.
    groups: HashMap<u64, Option<u32>>,
    /// By the floor that frozen boxes leave to the player, and those boxes.
    reduced_levels: HashMap<(B, B), ReducedLevel<B>>,
    reduced_bytes: usize,
    matcher: Matcher,
    pattern_claim: Reservation,
    cache_claim: Reservation,
}

/// What the boxes of a position may still do.
#[derive(Debug)]
pub(crate) struct Mobility<B> {
    /// The boxes that will never move again.
    pub(crate) frozen: B,
    /// The squares that the others can go to.
    pub(crate) live: B,
}

impl<'a, B: Bits> Learner<'a, B> {
    pub(crate) fn new(
        problem: &'a Problem<'a, B>,
        shared: &'a SharedPatterns<B>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        Ok(Self {
            problem,
            shared,
            known: 0,
            subsearch: Subsearch::new(problem),
            groups: HashMap::new(),
            reduced_levels: HashMap::new(),
            reduced_bytes: 0,
            matcher: Matcher::new(problem.maze.squares()),
            pattern_claim: meter.reserve(0)?,
            cache_claim: meter.reserve(0)?,
        })
    }

    /// Takes in the patterns that are new, and accounts for the memory of the caches.
    pub(crate) fn synchronise(&mut self) -> Result<(), Limit> {
        let shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        for Placement { boxes, reach } in &shared[self.known..] {
            (self.subsearch.patterns).insert(boxes.iter(), reach, &mut self.pattern_claim)?;
            self.known += 1;
        }
        let bytes = self.groups.allocation_size() + self.reduced_bytes;
        self.cache_claim.claim(bytes)
    }

    /// The cheapest test: whether `placement` contains a pattern that has been learned.
    pub(crate) fn is_known_dead(
        &self,
        placement: &Placement<B>,
        work: &mut Work,
    ) -> Result<bool, Limit> {
        self.subsearch.is_known_dead(placement, work)
    }

    /// All the other tests, for a position whose last move brought a box to `moved`.
    pub(crate) fn is_dead(
        &mut self,
        placement: &Placement<B>,
        moved: Square,
        work: &mut Work,
    ) -> Result<bool, Limit> {
        let is_dead = self.mobility(placement, work)?.is_none()
            || self.has_dead_group(placement, moved, work)?;
        Ok(self.claim_dead("learner", placement, is_dead))
    }

    /// The boxes of `placement` that will never move again.
    pub(crate) fn frozen(&self, placement: &Placement<B>, work: &mut Work) -> Result<B, Limit> {
        let Problem {
            maze, way, live, ..
        } = self.problem;
        frozen(maze, *way, placement.clone(), &maze.floor, live, work)
    }

    /// Finds the frozen boxes, or gives `None` if they make the position dead.
    pub(crate) fn mobility(
        &mut self,
        placement: &Placement<B>,
        work: &mut Work,
    ) -> Result<Option<Mobility<B>>, Limit> {
        let (problem, boxes) = (self.problem, &placement.boxes);
        let Problem { maze, live, .. } = problem;
        let frozen = self.frozen(placement, work)?;
        let is_dead = !frozen.is_subset(problem.targets) || !boxes.is_subset(live);
        if self.claim_dead("freeze", placement, is_dead) {
            return Ok(None);
        }
        // The search for a packing plan removes boxes, and then not every target needs one.
        if problem.is_huge() || boxes.len() < problem.targets.len() {
            let live = live.clone();
            return Ok(Some(Mobility { frozen, live }));
        }
        work.add(boxes.len())?;
        let key = (placement.keeping(maze, &frozen).reach, frozen);
        if !self.reduced_levels.contains_key(&key) {
            if self.reduced_bytes > maze.thresholds.cache_bytes {
                self.reduced_levels.clear();
                self.reduced_bytes = 0;
            }
            let level = ReducedLevel::new(problem, &key.1, &key.0, work)?;
            self.reduced_bytes += level.bytes() + 2 * size_of::<((B, B), ReducedLevel<B>)>();
            self.reduced_levels.insert(key.clone(), level);
        }
        let (level, frozen) = (&self.reduced_levels[&key], key.1);
        let is_dead = !level.admits(&boxes.minus(&frozen), &mut self.matcher);
        let live = level.live.clone();
        Ok(
            (!self.claim_dead("bipartite", placement, is_dead))
                .then_some(Mobility { frozen, live }),
        )
    }

    /// Whether the box that has just come to `moved` is part of a group that can be proved dead.
    pub(crate) fn has_dead_group(
        &mut self,
        placement: &Placement<B>,
        moved: Square,
        work: &mut Work,
    ) -> Result<bool, Limit> {
        let (problem, maze) = (self.problem, self.problem.maze);
        let mut tight = placement.clone();
        remove_loose(problem, &mut tight, work)?;
        if !tight.boxes.contains(moved) || problem.is_done(&tight) {
            return Ok(false);
        }
        // Small groups come first, as they are quick to search and are met again and again. A player
        // who pulls is easily shut in, so for pulls the first is the fence of the player's own region.
        if problem.way == Way::Pull && self.try_group(&tight, &maze.halo(&tight.reach), 1, work)? {
            return Ok(true);
        }
        let mut cluster = maze.set([moved]);
        for corral in maze.regions(&maze.halo(&cluster), &tight.corrals(maze)) {
            if self.try_group(&tight, &maze.halo(&corral), 1, work)? {
                return Ok(true);
            }
        }
        // The last group is all that hangs together with the moved box, through boxes and corrals.
        let unreached = maze.floor.minus(&tight.reach);
        loop {
            work.floods(1)?;
            let grown = maze.flood(maze.halo(&cluster).and(&unreached), &unreached);
            if grown == cluster {
                return self.try_group(&tight, &cluster, 1, work);
            }
            cluster = grown;
        }
    }

    /// Whether the boxes round some small corral next to the squares `moved` can be proved dead. This
    /// searches longer than [`has_dead_group`](Self::has_dead_group), and its groups stay small on any level.
    pub(crate) fn has_dead_corral(
        &mut self,
        placement: &Placement<B>,
        moved: &B,
        work: &mut Work,
    ) -> Result<bool, Limit> {
        let (problem, maze) = (self.problem, self.problem.maze);
        let closed = placement.corrals(maze);
        let corrals = maze.regions(&maze.halo(moved), &closed);
        for mut area in corrals.filter(|corral| corral.len() <= local::CORRAL_SQUARES) {
            for _ in 0..local::FENCE_DEPTH {
                area = maze.halo(&area);
                let mut group = placement.keeping(maze, &area);
                work.floods(cost::MOVE_FLOODS)?;
                remove_loose(problem, &mut group, work)?;
                if !problem.is_done(&group)
                    && (self.is_known_dead(&group, work)?
                        || self.try_group(&group, &area, local::CORRAL_EFFORT, work)?)
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether the boxes of `placement` within `area` can be proved dead now. If so, they are learned.
    /// The sub-search gets `effort` times its usual positions.
    fn try_group(
        &mut self,
        placement: &Placement<B>,
        area: &B,
        effort: usize,
        work: &mut Work,
    ) -> Result<bool, Limit> {
        let maze = self.problem.maze;
        let group = placement.keeping(maze, area);
        work.floods(cost::MOVE_FLOODS)?;
        if group.boxes.len() > maze.thresholds.subsearch_boxes {
            return Ok(false);
        }
        let is_full = self.groups.len() == self.groups.capacity();
        if is_full && self.groups.allocation_size() > maze.thresholds.cache_bytes {
            self.groups.clear();
        }
        let key = group
            .boxes
            .digest(group.player() + (effort - 1) * maze.squares());
        let Some(meetings) = self.groups.entry(key).or_insert(Some(0)) else {
            return Ok(false);
        };
        *meetings = meetings.saturating_add(1);
        // The group is searched at the 1st meeting, the 4th, the 16th and so on.
        if !meetings.is_power_of_two() || meetings.trailing_zeros() % 2 == 1 {
            return Ok(false);
        }
        let most =
            (maze.thresholds.subsearch_positions).saturating_mul(*meetings as usize * effort);
        let finding = self.subsearch.run(&group, most, work)?;
        match finding {
            Finding::Dead => {
                let pattern = self.subsearch.minimise(group, most, work)?;
                self.learn(pattern)?;
            }
            Finding::Freed => _ = self.groups.insert(key, None),
            Finding::Unknown => {}
        }
        Ok(finding == Finding::Dead)
    }

    fn learn(&mut self, pattern: Placement<B>) -> Result<(), Limit> {
        self.claim_dead("learned pattern", &pattern, true);
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        store::push(&mut shared, pattern, &mut self.pattern_claim)?;
        drop(shared);
        self.synchronise()
    }

    fn claim_dead(&self, rule: &'static str, placement: &Placement<B>, is_dead: bool) -> bool {
        let Problem { maze, way, .. } = self.problem;
        is_dead && maze.claim_dead(rule, (*way, &placement.boxes, placement.player()), true)
    }
}
