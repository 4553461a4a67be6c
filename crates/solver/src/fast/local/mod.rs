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
//! The search drops moves freely, so it never says "unsolvable". It cannot give a wrong solution either:
//! an [`End`] plays only legal steps, and the level is solved only when the two trees meet.

mod end;
mod flow;
mod improve;
mod score;
mod window;

use end::{End, root_placement};
use flow::{Flow, PathFinder};
use improve::{Task, is_lost};
use quadrille_board::{Limit, Reservation};
use score::Scorer;
use window::Window;

use super::worker::{Ending, Shared, Worker};
use crate::bits::{Bits, Square};
use crate::maze::{Fact, Maze, Placement, Way};
use crate::store::NodeId;
use crate::tuning::local::{EFFORTS, RoundSettings, TOLERANCE, USUAL};
use crate::tuning::{Sampler, cost};

/// The local search. It can be left after any step and taken up again by any thread.
pub(super) struct LocalSearch<B> {
    /// The squares that a box can get to from the start, and from which it can get to a goal.
    usable: B,
    pair: Pair<B>,
    /// The result of the last round that was not undone, and its score.
    kept: Option<(i64, Pair<B>)>,
    /// The lowest score since the search last started again, and the rounds since it was reached.
    best: i64,
    stale: usize,
    round: RoundSettings,
    scorer: Scorer,
    /// Where the last improvement or ruin was.
    place: Square,
    /// Whether an end has changed since all single boxes were tried. A way may have opened for any of them.
    has_changed: bool,
    finder: PathFinder,
    claim: Reservation,
}

/// The two ends, by way, and the flow from one to the other.
#[derive(Clone)]
struct Pair<B> {
    ends: [End<B>; 2],
    flow: Flow,
}

impl<B: Bits> Pair<B> {
    /// The start, and the solved level with the player in the region that is largest after `weight`.
    /// `None` means that the level has no solution.
    fn new(
        usable: &B,
        finder: &mut PathFinder,
        mut weight: impl FnMut() -> usize,
        worker: &mut Worker<B>,
    ) -> Result<Option<Self>, Limit> {
        let (shared, maze) = (worker.shared, worker.shared.maze);
        worker
            .work
            .floods(cost::DISTANCES_FLOODS + shared.front(Way::Pull).roots.len())?;
        let ends = [Way::Push, Way::Pull].map(|way| {
            let size = |&root: &NodeId| root_placement(shared, way, root).reach.len() * weight();
            let root = shared.front(way).roots.iter().copied().max_by_key(size)?;
            Some(End::new(shared, way, root))
        });
        let [Some(first), Some(last)] = ends else {
            return Ok(None);
        };
        // The empty flow belongs to two ends that are both the solved level.
        let (mut flow, boxes) = (
            Flow::new(maze, usable),
            [&last.placement.boxes, &first.placement.boxes],
        );
        let is_matched = flow.follow(
            finder,
            maze,
            Way::Push,
            boxes,
            &maze.floor,
            &mut worker.work,
        )?;
        maze.claim(
            "flow",
            (Way::Push, boxes[1], first.placement.player()),
            || {
                if is_matched {
                    Fact::StepsAtLeast(flow.cost as u32)
                } else {
                    Fact::Dead
                }
            },
        );
        Ok(is_matched.then_some(Self {
            ends: [first, last],
            flow,
        }))
    }

    fn placements(&self) -> [&Placement<B>; 2] {
        self.ends.each_ref().map(|end| &end.placement)
    }

    /// The squares that have a box at only one end. If there are none, then the boxes round the smaller
    /// of the two players' regions, which are what keeps the players apart.
    fn unmatched(&self, maze: &Maze<B>) -> B {
        let [first, last] = self.placements();
        if first.boxes != last.boxes {
            return first.boxes.xor(&last.boxes);
        }
        let smaller = std::cmp::min_by_key(&first.reach, &last.reach, |reach| reach.len());
        maze.around(smaller).and(&first.boxes)
    }

    /// The boxes and corrals that keep the player of one end from the `unmatched` squares.
    fn barrier(&self, maze: &Maze<B>, way: Way, unmatched: &B) -> B {
        let reach = &self.ends[way as usize].placement.reach;
        let closed = maze.floor.minus(reach);
        maze.flood(unmatched.and(&closed).minus(&maze.around(reach)), &closed)
    }
}

impl<B: Bits> LocalSearch<B> {
    /// `None` means that the level has no solution.
    pub(super) fn new(worker: &mut Worker<B>) -> Result<Option<Self>, Limit> {
        let (shared, maze) = (worker.shared, worker.shared.maze);
        let claim = shared.meter.reserve(Self::fixed_bytes(maze))?;
        let usable = maze.live.and(&shared.front(Way::Pull).problem.live);
        let mut finder = PathFinder::new(maze.squares());
        let pair = Pair::new(&usable, &mut finder, || 1, worker)?;
        Ok(pair.map(|pair| Self {
            usable,
            place: pair.ends[0].placement.player(),
            pair,
            kept: None,
            best: i64::MAX,
            stale: 0,
            round: RoundSettings::FIRST,
            scorer: Scorer::new(RoundSettings::FIRST.weights),
            has_changed: false,
            finder,
            claim,
        }))
    }

    /// The memory for two flows, and as much again for the searches through one.
    fn fixed_bytes(maze: &Maze<B>) -> usize {
        3 * Flow::BYTES_PER_SQUARE * maze.squares()
    }

    /// Searches one window, or ends the round if none is left.
    pub(super) fn step(
        &mut self,
        sampler: &mut Sampler,
        worker: &mut Worker<B>,
    ) -> Result<(), Ending> {
        worker.work.floods(cost::WINDOW_FLOODS)?;
        match self.next_box(worker.shared, sampler) {
            Some((way, square, effort)) => self.improve(way, square, effort, sampler, worker)?,
            None if self.round.waits.contains(&true) => self.round.waits = [false; 2],
            None => self.end_round(sampler, worker)?,
        }
        let [first, last] = self.pair.placements();
        if first.boxes == last.boxes && first.reach == last.reach {
            self.pair
                .ends
                .iter()
                .try_for_each(|end| end.file(worker.shared))?;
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
                let End {
                    placement, tried, ..
                } = &self.pair.ends[way as usize];
                let movable = shared
                    .front(way)
                    .problem
                    .movable(&placement.boxes, &placement.reach);
                for square in movable.minus(&tried[effort]).iter() {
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
        let window = Window::round(
            maze,
            &ends[way as usize],
            flow,
            square,
            &EFFORTS[effort],
            sampler,
        );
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

    /// Brings the flow and the tried boxes up to date with an end that was `before`, and says whether
    /// the ends can still be matched.
    fn follow(
        &mut self,
        way: Way,
        before: &Placement<B>,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        let (maze, Pair { ends, flow }) = (worker.shared.maze, &mut self.pair);
        let now = ends[way as usize].placement.clone();
        let moved = maze.halo(&now.boxes.xor(&before.boxes));
        ends[way as usize].wake(&maze.halo(&now.reach.minus(&before.reach)).or(&moved));
        ends[way.opposite() as usize].wake(&moved);
        self.has_changed = true;
        flow.follow(
            &mut self.finder,
            maze,
            way,
            [&before.boxes, &now.boxes],
            &maze.floor,
            &mut worker.work,
        )
    }

    /// Keeps the round or undoes it, and begins the next.
    fn end_round(&mut self, sampler: &mut Sampler, worker: &mut Worker<B>) -> Result<(), Limit> {
        let maze = worker.shared.maze;
        // A round may search no window, and a node limit must still end the search.
        worker.work.meter.spend(1)?;
        let (ends, pushes) = (self.pair.placements(), self.pair.flow.cost);
        let score = Scorer::new(USUAL).total(maze, ends, pushes, &mut worker.generator.obstacles);
        self.stale = if score < self.best { 0 } else { self.stale + 1 };
        self.best = self.best.min(score);
        if self.stale > maze.thresholds.stale_rounds * maze.goals.len() {
            (self.kept, self.best) = (None, i64::MAX);
            let weight = || (1 + sampler.below(8)).pow(2);
            let pair = Pair::new(&self.usable, &mut self.finder, weight, worker)?;
            self.pair = pair.expect("the search has begun like this before");
            self.round = sampler.first_round();
        } else {
            let tolerance = sampler.below(TOLERANCE + 1) as i64;
            if self
                .kept
                .as_ref()
                .is_none_or(|(kept, _)| score <= kept + tolerance)
            {
                let steps: usize = self.pair.ends.iter().map(End::bytes).sum();
                self.claim.claim(Self::fixed_bytes(maze) + 2 * steps)?;
                self.kept = Some((score, self.pair.clone()));
            } else {
                self.undo_round();
            }
            if !self.ruin(sampler, worker)? {
                self.undo_round();
            }
            let weights = std::mem::replace(&mut self.round, sampler.round(self.stale)).weights;
            // What has helped in one place often helps in the next, since large levels repeat themselves.
            if self.stale == 0 {
                self.round.weights = weights;
            }
        }
        self.scorer = Scorer::new(self.round.weights);
        Ok(())
    }

    fn undo_round(&mut self) {
        self.pair
            .clone_from(&self.kept.as_ref().expect("a round was kept").1);
    }

    /// Takes back moves round a place where the ends differ, and leaves only the boxes there to be tried.
    /// Says whether what is left may still be solved.
    fn ruin(&mut self, sampler: &mut Sampler, worker: &mut Worker<B>) -> Result<bool, Limit> {
        let (shared, maze, settings) = (worker.shared, worker.shared.maze, sampler.ruin());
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
            if is_lost(worker, way, now, &now.boxes, &moved)?
                || !self.follow(way, &before, worker)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
