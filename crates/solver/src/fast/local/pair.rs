//! The two ends of the local search, and what keeps them apart.

use quadrille_board::Limit;

use super::end::{End, root_placement};
use super::flow::{Flow, PathFinder};
use super::lost::is_lost;
use crate::bits::Bits;
use crate::fast::worker::Worker;
use crate::maze::{Fact, Maze, Placement, Way};
use crate::tuning::cost;

/// The two ends, by way, and the flow from one to the other.
#[derive(Clone)]
pub(super) struct Pair<B> {
    pub(super) ends: [End<B>; 2],
    pub(super) flow: Flow,
}

impl<B: Bits> Pair<B> {
    /// The start, and the solved level with the player in the region that is largest after `weight`, of
    /// those from which it is not lost. `None` means that the level has no solution.
    pub(super) fn new(
        usable: &B,
        finder: &mut PathFinder,
        mut weight: impl FnMut() -> usize,
        worker: &mut Worker<B>,
    ) -> Result<Option<Self>, Limit> {
        let (shared, maze) = (worker.shared, worker.shared.maze);
        let floods = cost::DISTANCES_FLOODS + shared.front(Way::Pull).roots.len();
        worker.work.floods(floods)?;
        let mut end = |way: Way| {
            let front = shared.front(way);
            let mut roots = front.roots.clone();
            roots.sort_by_cached_key(|&root| {
                root_placement(shared, way, root).reach.len() * weight()
            });
            while let Some(root) = roots.pop() {
                let end = End::new(shared, way, root);
                if roots.is_empty() || !is_lost(worker, way, &end.placement, front.problem.targets)?
                {
                    return Ok(Some(end));
                }
            }
            Ok(None)
        };
        let (Some(first), Some(last)) = (end(Way::Push)?, end(Way::Pull)?) else {
            return Ok(None);
        };
        // The empty flow belongs to two ends that are both the solved level.
        let (start, solved) = (first.placement.clone(), last.placement.clone());
        let mut pair = Self {
            ends: [first, last],
            flow: Flow::new(maze, usable),
        };
        let is_matched = pair.follow_flow(Way::Push, &solved, finder, worker)?;
        maze.claim("flow", (Way::Push, &start.boxes, start.player()), || {
            if is_matched {
                Fact::StepsAtLeast(pair.flow.cost as u32)
            } else {
                Fact::Dead
            }
        });
        Ok(is_matched.then_some(pair))
    }

    pub(super) fn placements(&self) -> [&Placement<B>; 2] {
        self.ends.each_ref().map(|end| &end.placement)
    }

    /// The placement of the end of this `way`, and then that of the other.
    pub(super) fn seen_from(&self, way: Way) -> [&Placement<B>; 2] {
        [way, way.opposite()].map(|way| &self.ends[way as usize].placement)
    }

    pub(super) fn have_met(&self) -> bool {
        let [first, last] = self.placements();
        first.boxes == last.boxes && first.reach == last.reach
    }

    /// The squares that have a box at only one end. If there are none, then the boxes round the smaller
    /// of the two players' regions, which are what keeps the players apart.
    pub(super) fn unmatched(&self, maze: &Maze<B>) -> B {
        let [first, last] = self.placements();
        if first.boxes != last.boxes {
            return first.boxes.xor(&last.boxes);
        }
        let smaller = std::cmp::min_by_key(&first.reach, &last.reach, |reach| reach.len());
        maze.around(smaller).and(&first.boxes)
    }

    /// The boxes and corrals that keep the player of one end from the `unmatched` squares.
    pub(super) fn barrier(&self, maze: &Maze<B>, way: Way, unmatched: &B) -> B {
        let reach = &self.ends[way as usize].placement.reach;
        let closed = maze.floor.minus(reach);
        maze.flood(unmatched.and(&closed).minus(&maze.around(reach)), &closed)
    }

    /// Whether the end of this `way` is known never to become the other.
    pub(super) fn is_lost(&self, way: Way, worker: &mut Worker<B>) -> Result<bool, Limit> {
        let [own, other] = self.seen_from(way);
        is_lost(worker, way, own, &other.boxes)
    }

    /// Drops the improvements that make the end of this `way` lost, and says whether that has saved the pair.
    pub(super) fn repair(
        &mut self,
        way: Way,
        finder: &mut PathFinder,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        let [before, other] = self.seen_from(way).map(Placement::clone);
        self.ends[way as usize].drop_losing(&other.boxes, worker)?;
        Ok(!self.is_lost(way, worker)? && self.follow(way, &before, finder, worker)?)
    }

    /// Brings the flow and the tried boxes up to date with an end that was `before`, and says whether
    /// the ends can still be matched.
    pub(super) fn follow(
        &mut self,
        way: Way,
        before: &Placement<B>,
        finder: &mut PathFinder,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        let (maze, now) = (worker.shared.maze, &self.ends[way as usize].placement);
        let moved = maze.halo(&now.boxes.xor(&before.boxes));
        let opened = maze.halo(&now.reach.minus(&before.reach));
        self.ends[way as usize].wake(&opened.or(&moved));
        self.ends[way.opposite() as usize].wake(&moved);
        self.follow_flow(way, before, finder, worker)
    }

    fn follow_flow(
        &mut self,
        way: Way,
        before: &Placement<B>,
        finder: &mut PathFinder,
        worker: &mut Worker<B>,
    ) -> Result<bool, Limit> {
        let (maze, now) = (worker.shared.maze, &self.ends[way as usize].placement);
        let boxes = [&before.boxes, &now.boxes];
        (self.flow).follow(finder, maze, way, boxes, &maze.floor, &mut worker.work)
    }
}
