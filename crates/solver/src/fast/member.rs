//! One strategy of the portfolio at work.
//!
//! A strategy has a *main search*, which tries to solve the level. Most also have a *preliminary
//! search* in the other direction, which finds something for the main search to aim at: a packing
//! plan, or an open position. The two take turns in rounds that grow longer, and whenever the
//! preliminary search has found a better aim, the main search starts again.
//!
//! All of that is one *attempt*. When an attempt has had its share of work, the member begins a
//! longer one with newly drawn settings. The positions and patterns that it found stay in the shared
//! stores, so little is lost.
//!
//! The [local search](super::local) has neither kind of search, and decides by itself when to start again.

use quadrille_board::{Limit, Reservation};

use super::feature_search::Search;
use super::heuristics::{Distance, Heuristic, Openness, Packing, Unpacking};
use super::local::LocalSearch;
use super::lock;
use super::plan::PackingPlan;
use super::rank::Rank;
use super::worker::{Ending, Shared, Worker};
use crate::bits::Bits;
use crate::maze::Way;
use crate::store::NodeId;
use crate::tuning::{ExtraRoots, Sampler, Strategy, main_round_end, preliminary_round_end};

/// A strategy, with the attempt that it is making.
pub(super) struct Member<'a, B> {
    strategy: Strategy,
    /// The work done so far, in all attempts.
    pub(super) work: u64,
    sampler: Sampler,
    attempt: Attempt<'a, B>,
    /// The work that the attempt may do.
    allowance: u64,
    /// The path to the best position of the attempt before.
    previous_path: Vec<NodeId>,
    local: Option<LocalSearch<B>>,
    claim: Reservation,
}

struct Attempt<'a, B> {
    work: u64,
    preliminary: Option<Search<'a, B>>,
    main: Option<Search<'a, B>>,
    /// The rank, in the preliminary search, of the position that the main search aims at.
    aim: Rank,
    is_main_running: bool,
    /// The work at which the running search gives way to the other.
    round_end: u64,
}

impl<B> Attempt<'_, B> {
    fn new(first_round: u64) -> Self {
        Self {
            work: 0,
            preliminary: None,
            main: None,
            aim: Rank::WORST,
            is_main_running: false,
            round_end: first_round,
        }
    }
}

impl<'a, B: Bits> Member<'a, B> {
    pub(super) fn new(
        strategy: Strategy,
        sampler: Sampler,
        shared: &Shared<B>,
    ) -> Result<Self, Limit> {
        Ok(Self {
            strategy,
            work: 0,
            sampler,
            attempt: Attempt::new(shared.maze.thresholds.first_round),
            allowance: shared.maze.thresholds.first_attempt,
            previous_path: Vec::new(),
            local: None,
            claim: shared.meter.reserve(0)?,
        })
    }

    /// Does about `quota` more work.
    pub(super) fn take_turn(
        &mut self,
        quota: u64,
        worker: &mut Worker<'a, B>,
    ) -> Result<(), Ending> {
        let thresholds = &worker.shared.maze.thresholds;
        if self.strategy.restarts() && self.attempt.work >= self.allowance {
            self.allowance += self.allowance / 100 * thresholds.attempt_growth;
            self.sampler.is_random = true;
            self.previous_path = self
                .attempt
                .main
                .as_ref()
                .map_or(Vec::new(), Search::best_path);
            self.attempt = Attempt::new(thresholds.first_round);
        }
        let end = self.work + quota;
        while self.work < end {
            let before = worker.work.done;
            self.step(worker)?;
            let work = 1 + worker.work.done - before;
            self.work += work;
            self.attempt.work += work;
        }
        let searches = self.attempt.preliminary.iter().chain(&self.attempt.main);
        let bytes = searches.map(Search::bytes).sum();
        Ok(self.claim.claim(bytes)?)
    }

    fn step(&mut self, worker: &mut Worker<'a, B>) -> Result<(), Ending> {
        if let Some(local) = &mut self.local {
            return local.step(&mut self.sampler, worker);
        }
        if self.strategy == Strategy::Local {
            self.local = LocalSearch::new(worker)?;
            // A level that it cannot begin has no solution, which only a main search may report.
            if self.local.is_none() {
                self.strategy = Strategy::SteadyForward;
            }
            return Ok(());
        }
        let attempt = &mut self.attempt;
        if let Some(main) = attempt.main.as_mut().filter(|_| attempt.is_main_running) {
            if !main.step(worker)? {
                return Err(Ending::Exhausted);
            }
            if attempt.work >= attempt.round_end {
                attempt.is_main_running = false;
                attempt.round_end = preliminary_round_end(attempt.work);
            }
            return Ok(());
        }
        if attempt.preliminary.is_none() {
            attempt.preliminary = preliminary_search(self.strategy, &mut self.sampler, worker)?;
        }
        // A preliminary search may drop moves, so it proves nothing by running out of them.
        let mut best = Rank::WORST;
        if let Some(search) = &mut attempt.preliminary {
            if search.best_rank() != Rank::BEST
                && search.step(worker)?
                && attempt.work < attempt.round_end
            {
                return Ok(());
            }
            best = search.best_rank();
        }
        let first_round = worker.shared.maze.thresholds.first_round;
        attempt.is_main_running = true;
        attempt.round_end = main_round_end(attempt.work, first_round);
        if attempt.main.is_none() || best < attempt.aim {
            attempt.aim = best;
            self.attempt.main = Some(self.main_search(worker)?);
        }
        Ok(())
    }

    /// A main search that aims at the best that the preliminary search has found, if there is one.
    fn main_search(&mut self, worker: &mut Worker<'a, B>) -> Result<Search<'a, B>, Limit> {
        let (shared, work, sampler) = (worker.shared, &mut worker.work, &mut self.sampler);
        let way = main_way(self.strategy);
        let (front, preliminary) = (shared.front(way), self.attempt.preliminary.as_ref());
        if let Some(search) = preliminary.filter(|_| self.strategy != Strategy::Planned) {
            *lock(&shared.front(way.opposite()).open_path) = search.best_path();
        }
        let extra_roots = match sampler.extra_roots() {
            ExtraRoots::None => Vec::new(),
            ExtraRoots::OpenPath => lock(&front.open_path).clone(),
            ExtraRoots::PreviousPath => self.previous_path.clone(),
        };
        let problem = &front.problem;
        let heuristic: Box<dyn Heuristic<B>> = match preliminary.and_then(Search::best_moves) {
            Some((boxes, pulls)) if self.strategy == Strategy::Planned => {
                let mut plan = PackingPlan::new(boxes, &pulls);
                // If no box was removed, the pulls only shuffle boxes about, and give no more than an order.
                if !sampler.keeps_parking() || !pulls.iter().any(|pull| pull.is_removed) {
                    plan = plan.without_parking();
                }
                Box::new(Packing::new(
                    problem,
                    plan,
                    &shared.hindered,
                    sampler,
                    work,
                )?)
            }
            Some((open, _)) => Box::new(Distance::new(problem, open, sampler, work)?),
            None => Box::new(Distance::new(
                problem,
                problem.targets.clone(),
                sampler,
                work,
            )?),
        };
        Search::new(front, heuristic, &extra_roots, sampler)
    }
}

fn main_way(strategy: Strategy) -> Way {
    match strategy {
        Strategy::SteadyBackward | Strategy::OpenStart => Way::Pull,
        Strategy::SteadyForward
        | Strategy::Direct
        | Strategy::Planned
        | Strategy::OpenEnd
        | Strategy::Local => Way::Push,
    }
}

fn preliminary_search<'a, B: Bits>(
    strategy: Strategy,
    sampler: &mut Sampler,
    worker: &mut Worker<'a, B>,
) -> Result<Option<Search<'a, B>>, Limit> {
    let front = worker.shared.front(main_way(strategy).opposite());
    let (problem, work) = (&front.problem, &mut worker.work);
    let heuristic: Box<dyn Heuristic<B>> = match strategy {
        Strategy::SteadyForward | Strategy::SteadyBackward | Strategy::Direct | Strategy::Local => {
            return Ok(None);
        }
        Strategy::Planned => Box::new(Unpacking::new(problem, sampler, work)?),
        Strategy::OpenStart | Strategy::OpenEnd => Box::new(Openness::new(problem, sampler, work)?),
    };
    Search::new(front, heuristic, &[], sampler).map(Some)
}
