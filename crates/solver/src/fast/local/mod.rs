//! Local search, for levels that are too large to search as a whole.
//!
//! A search of a whole level fails on a hundred boxes even where no part is hard: each position is dear
//! to rank, and one mistake is followed by every combination of moves elsewhere. This search has only two
//! positions, its *ends*. One was reached by pushes from the start, the other by pulls from the goals. It
//! improves them a few boxes at a time until they are the same, and the two paths then make a solution.
//!
//! ```text
//!  start       goals       where the ends meet
//! -------     -------          -------
//! -$-$-$-     ...----          -$-$-$-     Here the pulls do all the work. They take the
//! @------     ---@---          @------     boxes out of the corner, and so find their order.
//! ```
//!
//! 1. Take the box nearest to the last one that has not been tried yet, and a [`window`] round it.
//! 2. [Search](improve) the window for moves that lower the [`score`], and keep them. This is enforced
//!    hill-climbing (Hoffmann and Nebel, 2001).
//! 3. When no box is left to try, the *round* is over. It is undone if it has made the score much worse.
//! 4. Take back some moves near a place where the ends differ, and begin another round there with other
//!    weights. The work elsewhere stays. This is ruin and recreate (Schrimpf and others, 2000).
//!
//! Where that stops helping, [surcharges](score) drive the last differences about, and a [`part`] of the
//! level round them is solved as a level of its own.
//!
//! The search drops moves freely, so it never says "unsolvable". It cannot give a wrong solution either:
//! an [`End`] plays only legal steps, and the level is solved only when the two trees meet.

mod end;
mod flow;
mod improve;
mod lost;
mod pair;
mod part;
mod rounds;
mod score;
#[cfg(test)]
mod tests;
mod window;

use end::{End, root_placement};
use flow::{Flow, PathFinder};
use improve::Task;
use lost::is_lost_after;
use pair::Pair;
use part::Part;
use quadrille_board::{Limit, Reservation};
use rounds::History;
use score::Scorer;
use window::Window;

use super::worker::{Ending, Shared, Worker};
use crate::bits::{Bits, Square};
use crate::maze::{Maze, Placement, Way};
use crate::store::NodeId;
use crate::tuning::local::{EFFORTS, RoundSettings, part_length};
use crate::tuning::{Sampler, cost};

/// The local search. It can be left after any step and taken up again by any thread.
pub(super) struct LocalSearch<B> {
    /// The squares that a box can get to from the start, and from which it can get to a goal.
    usable: B,
    pair: Pair<B>,
    history: History<B>,
    round: RoundSettings,
    scorer: Scorer,
    /// Where the last improvement or ruin was.
    place: Square,
    /// Whether an end has changed since all single boxes were tried. A way may have opened for any of them.
    has_changed: bool,
    /// The parts that have been tried, and the work that is owed to the next ones.
    parts: u64,
    owed: i64,
    finder: PathFinder,
    claim: Reservation,
}

impl<B: Bits> LocalSearch<B> {
    /// `None` means that the level has no solution.
    pub(super) fn new(worker: &mut Worker<B>) -> Result<Option<Self>, Limit> {
        let (shared, maze) = (worker.shared, worker.shared.maze);
        let claim = shared.meter.reserve(Self::fixed_bytes(maze))?;
        let Some(&root) = shared.front(Way::Push).roots.first() else {
            return Ok(None);
        };
        // A box that is frozen from the start could still be pulled away, but never back.
        let start = root_placement(shared, Way::Push, root);
        let frozen = worker.learners[Way::Push as usize].frozen(&start, &mut worker.work)?;
        let usable = (maze.live.and(&shared.front(Way::Pull).problem.live)).minus(&frozen);
        let mut finder = PathFinder::new(maze.squares());
        let Some(pair) = Pair::new(&usable, &mut finder, || 1, worker)? else {
            return Ok(None);
        };
        Ok(Some(Self {
            usable,
            place: start.player(),
            pair,
            history: History::new(),
            round: RoundSettings::FIRST,
            scorer: Scorer::new(RoundSettings::FIRST.weights, maze.squares()),
            has_changed: false,
            parts: 0,
            owed: 0,
            finder,
            claim,
        }))
    }

    /// The memory for three flows, and as much as one for the searches through them.
    fn fixed_bytes(maze: &Maze<B>) -> usize {
        (4 * Flow::BYTES_PER_SQUARE + Scorer::BYTES_PER_SQUARE) * maze.squares()
    }

    /// Searches one window, or ends the round if none is left.
    pub(super) fn step(
        &mut self,
        sampler: &mut Sampler,
        worker: &mut Worker<B>,
    ) -> Result<(), Ending> {
        let before = worker.work.done;
        worker.work.floods(cost::WINDOW_FLOODS)?;
        match self.next_box(worker.shared, sampler) {
            Some((way, square, effort)) => self.improve(way, square, effort, sampler, worker)?,
            None if self.round.waits.contains(&true) => self.round.waits = [false; 2],
            None => self.end_round(sampler, worker)?,
        }
        if self.history.wants_parts {
            self.owed += (worker.work.done - before) as i64;
        }
        if self.pair.have_met() {
            (self.pair.ends.iter()).try_for_each(|end| end.file(worker.shared))?;
        }
        Ok(())
    }

    /// The end, the square and the effort of the next box to try. Low efforts come first, and they go
    /// only to boxes that are unmatched or on the flow. Each higher effort goes a square further out.
    /// Last of all, every single box is tried again if anything has changed.
    fn next_box(
        &mut self,
        shared: &Shared<B>,
        sampler: &mut Sampler,
    ) -> Option<(Way, Square, usize)> {
        let (maze, unmatched) = (shared.maze, self.pair.unmatched(shared.maze));
        let ways = sampler.any(&[[Way::Push, Way::Pull], [Way::Pull, Way::Push]]);
        let mut eligible = unmatched.clone();
        for effort in 0..self.round.efforts {
            let mut nearest: Option<(usize, Way, Square)> = None;
            for way in ways
                .into_iter()
                .filter(|&way| !self.round.waits[way as usize])
            {
                let end = &self.pair.ends[way as usize];
                let (placement, tried) = (&end.placement, &end.tried);
                let movable = shared
                    .front(way)
                    .problem
                    .movable(&placement.boxes, &placement.reach);
                for square in movable.and(&self.usable).minus(&tried[effort]).iter() {
                    let distance = maze.layout.distance(square, self.place);
                    if nearest.is_none_or(|(least, ..)| distance < least)
                        && (eligible.contains(square)
                            || self.pair.flow.onwards(way, square).next().is_some())
                    {
                        nearest = Some((distance, way, square));
                    }
                }
            }
            if let Some((_, way, square)) = nearest {
                return Some((way, square, effort));
            }
            eligible = maze.halo(&eligible);
            if effort == 0 {
                let barriers = ways.map(|way| self.pair.barrier(maze, way, &unmatched));
                eligible = eligible.or(&barriers[0]).or(&barriers[1]);
            }
        }
        std::mem::take(&mut self.has_changed).then_some(())?;
        for end in &mut self.pair.ends {
            end.tried[0] = maze.empty();
        }
        self.next_box(shared, sampler)
    }

    fn improve(
        &mut self,
        way: Way,
        square: Square,
        least: usize,
        sampler: &mut Sampler,
        worker: &mut Worker<B>,
    ) -> Result<(), Limit> {
        let (maze, Pair { ends, flow }) = (worker.shared.maze, &mut self.pair);
        let effort = least.max(std::mem::take(&mut self.round.next_effort));
        let mut window = Window::round(
            maze,
            &ends[way as usize],
            flow,
            square,
            &EFFORTS[effort],
            sampler,
        );
        window.boxes = window.boxes.and(&self.usable);
        let task = Task {
            way,
            start: &ends[way as usize].placement,
            other: &ends[way.opposite() as usize].placement,
            window: &window,
            allowed: window.squares.and(&self.usable),
            scorer: &self.scorer,
        };
        let steps = task.run(flow, &mut self.finder, worker)?;
        let end = &mut ends[way as usize];
        let Some(first) = steps.first() else {
            for tried in &mut end.tried[least..=effort] {
                *tried = tried.or(&window.boxes);
            }
            return Ok(());
        };
        self.place = first.from;
        let before = end.placement.clone();
        let is_done = end.play(maze, steps.into()) && self.follow(way, &before, worker)?;
        assert!(
            is_done,
            "the window search plays legal moves and keeps the boxes matched"
        );
        Ok(())
    }

    /// Takes in that an end is no longer `before`, and says whether the ends can still be matched.
    fn follow(
        &mut self,
        way: Way,
        before: &Placement<B>,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        self.has_changed = true;
        self.pair.follow(way, before, &mut self.finder, worker)
    }

    /// Keeps the round or undoes it, and begins the next. A round with a lost end goes on if that can be repaired.
    fn end_round(&mut self, sampler: &mut Sampler, worker: &mut Worker<B>) -> Result<(), Limit> {
        let maze = worker.shared.maze;
        // A round may search no window, and a node limit must still end the search.
        worker.work.meter.spend(1)?;
        // A dead pattern is often learned long after an end has run into it.
        for way in [Way::Push, Way::Pull] {
            if !self.pair.is_lost(way, worker)? {
                continue;
            }
            self.has_changed = true;
            if self.history.allows_repair(way, worker)?
                && self.pair.repair(way, &mut self.finder, worker)?
            {
                return Ok(());
            }
            if !self.history.undo(&mut self.pair) {
                return self.start_again(sampler, worker);
            }
        }
        let steps: usize = self.pair.ends.iter().map(End::bytes).sum();
        self.claim.claim(Self::fixed_bytes(maze) + 3 * steps)?;
        self.history
            .judge(&mut self.pair, &self.scorer, sampler, worker);
        let stale = self.history.stale;
        if stale > maze.thresholds.stale_rounds * maze.goals.len() {
            return self.start_again(sampler, worker);
        }
        (self.history).surcharge(&mut self.pair, &mut self.scorer, self.place, maze, sampler);

        let has_part = self.owed > 0;
        if !self.ruin(has_part, sampler, worker)?
            || has_part && !self.solve_part(sampler, worker)?
        {
            self.history.undo(&mut self.pair);
        }
        let weights = std::mem::replace(&mut self.round, sampler.round(stale)).weights;
        // What has helped in one place often helps in the next, since large levels repeat themselves.
        if stale == 0 {
            self.round.weights = weights;
        }
        self.scorer.set_weights(self.round.weights);
        Ok(())
    }

    fn start_again(&mut self, sampler: &mut Sampler, worker: &mut Worker<B>) -> Result<(), Limit> {
        let weight = || (1 + sampler.below(8)).pow(2);
        let pair = Pair::new(&self.usable, &mut self.finder, weight, worker)?;
        self.pair = pair.expect("the search has begun like this before");
        self.history = History::new();
        self.round = sampler.first_round();
        self.scorer = Scorer::new(self.round.weights, worker.shared.maze.squares());
        Ok(())
    }

    /// Tries a part at the place of the last ruin, and says whether the ends may still meet afterwards.
    fn solve_part(&mut self, sampler: &mut Sampler, worker: &mut Worker<B>) -> Result<bool, Limit> {
        let (maze, done) = (worker.shared.maze, worker.work.done);
        let Some(part) = Part::round(maze, &self.pair, self.place, sampler) else {
            return Ok(true);
        };
        self.parts += 1;
        let solution = part.solve(
            maze.thresholds.part_work * part_length(self.parts),
            sampler,
            worker,
        )?;
        // The step credits all of its work, so this leaves the parts with half.
        self.owed -= 2 * (worker.work.done - done) as i64;
        let Some((way, steps)) = solution else {
            return Ok(true);
        };
        let before = self.pair.ends[way as usize].placement.clone();
        let is_legal = self.pair.ends[way as usize].play(maze, steps.into());
        assert!(is_legal, "a part only has more walls than the level");
        let [now, other] = self.pair.seen_from(way);
        let moved = now.boxes.minus(&before.boxes);
        Ok(self.pair.have_met()
            || !is_lost_after(worker, way, now, &other.boxes, &moved)?
                && self.follow(way, &before, worker)?)
    }

    /// Takes back moves round a place where the ends differ, and leaves only the boxes there to be tried.
    /// Says whether what is left may still be solved.
    fn ruin(
        &mut self,
        has_part: bool,
        sampler: &mut Sampler,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        let (shared, maze, settings) = (worker.shared, worker.shared.maze, sampler.ruin(has_part));
        let (unmatched, way) = (
            self.pair.unmatched(maze),
            sampler.any(&[Way::Push, Way::Pull]),
        );
        let near = maze.around(&self.pair.ends[way as usize].placement.reach);
        let fence = self
            .pair
            .barrier(maze, way, &unmatched)
            .or(&unmatched)
            .and(&near);
        let places = if settings.is_at_fence && !fence.is_empty() {
            fence
        } else {
            unmatched
        };
        self.place = sampler.any(&places.iter().collect::<Vec<_>>());
        let grow = |zone: B, _| maze.halo(&zone).and(&maze.floor);
        let zone = (0..settings.radius).fold(maze.set([self.place]), grow);
        let elsewhere = maze
            .floor
            .minus(&zone)
            .minus(&maze.halo(&maze.set([self.place])));
        for end in &mut self.pair.ends {
            end.tried.fill(elsewhere.clone());
        }
        for way in [Way::Push, Way::Pull]
            .into_iter()
            .filter(|&way| settings.ends[way as usize])
        {
            let (end, front) = (&mut self.pair.ends[way as usize], shared.front(way));
            let before = end.placement.clone();
            if sampler.changes_root(2 * before.reach.len() < before.corrals(maze).len()) {
                // The last pushes of a solution will be where the ends still differ.
                let distance = |&root: &NodeId| {
                    let steps = maze
                        .layout
                        .distance(front.tree.state(root).player, self.place);
                    (3 + steps) * (1 + sampler.below(16))
                };
                end.root = front
                    .roots
                    .iter()
                    .copied()
                    .min_by_key(distance)
                    .unwrap_or(end.root);
            }
            end.ruin(&zone, sampler, worker)?;
            let (now, moved) = (&end.placement, end.placement.boxes.minus(&before.boxes));
            if is_lost_after(worker, way, now, &now.boxes, &moved)?
                || !self.follow(way, &before, worker)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
