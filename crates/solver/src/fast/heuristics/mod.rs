//! What steers a search: the features that rank positions, and the advisors that recommend moves.
//!
//! | Heuristic | Direction | It leads towards |
//! |---|---|---|
//! | [`Distance`] | either | some set of squares, by the cheapest matching of boxes to them |
//! | [`Openness`] | either | a position in which the boxes are out of each other's way |
//! | [`Unpacking`] | pulls | an empty board, which gives a packing plan |
//! | [`Packing`] | pushes | the next stage of that plan |
//!
//! # Adding a heuristic
//!
//! 1. Implement [`Heuristic`] in a new module here. It describes a position by a [`Rank`], and
//!    `Rank::BEST` ends a preliminary search. Count its time with `Work`, and put the costs and any
//!    settings in `tuning`.
//! 2. Add a `Strategy` that uses it, with shares of at least 1 in `PORTFOLIO`, both in `tuning`. Put
//!    it last, since a strategy's index is its seed. If it is too slow for huge levels, leave it out
//!    in `portfolio::run`, as `Planned` is.
//! 3. In `member.rs`, give the strategy a direction in `main_way` and an arm in `preliminary_search`. For
//!    a main search, construct the heuristic in `Member::main_search`, which otherwise uses `Distance`.
//! 4. Update `node_totals_are_pinned` in `tests/solver/fast.rs`, and the tables here and in
//!    `docs/search.md`.
//!
//! A heuristic cannot make an answer wrong if it keeps two rules. In a main search it removes no move.
//! And it gives the same ranks each time that it sees a node: moves are queued in batches by rank, so
//! ranks that change could skip one.

mod distance;
mod hotspots;
mod openness;
mod packing;
mod travel;
mod unpacking;

pub(super) use distance::Distance;
pub(super) use openness::Openness;
pub(super) use packing::Packing;
use quadrille_board::{Direction, Limit};
pub(super) use unpacking::Unpacking;

use super::moves::{Candidate, Connectivity, MacroMove};
use super::rank::Rank;
use crate::bits::Bits;
use crate::maze::Placement;
use crate::problem::Problem;
use crate::tuning::{SHORTLIST, cost};
use crate::work::Work;

/// The knowledge that one search goes by.
pub(super) trait Heuristic<B>: Send {
    /// How many of the first features name a bucket.
    fn bucket_features(&self) -> usize;

    /// Whether it gives advice. If not, paths have no weight and each bucket is searched best first.
    fn has_advisors(&self) -> bool {
        false
    }

    /// The bytes held that are not claimed from the meter already.
    fn bytes(&self) -> usize;

    /// Ranks `moves`, fills in `advice`, and gives the rank of the position itself. It must give the
    /// same ranks whenever it is shown the same node. Only the heuristic of a preliminary search may
    /// remove moves, because "unsolvable" means that a main search has played them all.
    fn rank(
        &mut self,
        visit: &Visit<B>,
        moves: &mut Vec<Candidate>,
        advice: &mut Advice,
        work: &mut Work,
    ) -> Result<Rank, Limit>;
}

/// A position that is being expanded.
pub(super) struct Visit<'a, B> {
    /// Nodes are numbered in the order of their first visits.
    pub(super) node: u32,
    /// The node before, and the move from it.
    pub(super) origin: Option<(u32, MacroMove)>,
    pub(super) placement: &'a Placement<B>,
    /// The boxes that will never move again.
    pub(super) frozen: &'a B,
    pub(super) connectivity: Connectivity,
}

/// An advisor recommends the move that does most for one aim.
#[derive(Clone, Copy, Debug)]
pub(super) enum Advisor {
    /// The next step of the plan.
    Progress,
    /// Fewer regions.
    Regions,
    /// Fewer blocked loops.
    BlockedLoops,
    /// A way into another region, with a box to move there.
    Explorer,
    /// Fewer boxes in the way of other boxes.
    Hotspots,
    /// Boxes out of the squares that the plan will cut off.
    OutOfPlan,
    /// When no box can be packed, a clear way to the square that is to be filled next.
    ///
    /// This variant stays last, since [`Advice`] takes its size from it.
    Opener,
}

/// For each advisor, its few favourite moves. The first of them that is not dead weighs nothing.
#[derive(Debug, Default)]
pub(super) struct Advice([Vec<(Rank, usize)>; Advisor::Opener as usize + 1]);

impl Advice {
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    /// For each advisor, the merits and indices of the moves that it likes, favourite first.
    pub(super) fn shortlists(&self) -> &[Vec<(Rank, usize)>] {
        &self.0
    }

    /// Whether a move of this `merit` would make the shortlist.
    #[inline(always)]
    fn wants(&self, advisor: Advisor, merit: Rank) -> bool {
        (self.0[advisor as usize].get(SHORTLIST - 1)).is_none_or(|&(last, _)| merit < last)
    }

    #[inline(always)]
    fn offer(&mut self, advisor: Advisor, merit: Rank, index: usize) {
        if self.wants(advisor, merit) {
            let list = &mut self.0[advisor as usize];
            list.truncate(SHORTLIST - 1);
            let place = list.partition_point(|&(other, _)| other <= merit);
            list.insert(place, (merit, index));
        }
    }

    /// Offers a move to the advisors that look for a floor that is less broken up than `before`.
    #[inline(always)]
    fn offer_connecting(&mut self, before: Connectivity, mv: &Candidate, index: usize) {
        if mv.connectivity.regions < before.regions {
            self.offer(Advisor::Regions, mv.rank, index);
        }
        if mv.connectivity.blocked_loops < before.blocked_loops {
            self.offer(Advisor::BlockedLoops, mv.rank, index);
        }
    }

    /// Has the explorer look among the `eligible` moves for one that lets the player into another
    /// region, and at a box there.
    fn explore<B: Bits>(
        &mut self,
        problem: &Problem<B>,
        placement: &Placement<B>,
        moves: &[Candidate],
        mut eligible: impl FnMut(usize) -> bool,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let Problem {
            maze, way, live, ..
        } = problem;
        let closed = placement.corrals(maze);
        let fence = maze.around(&closed);
        for (index, mv) in moves.iter().enumerate() {
            if !fence.contains(mv.action.from())
                || !self.wants(Advisor::Explorer, mv.rank)
                || !eligible(index)
            {
                continue;
            }
            work.floods(cost::MOVE_FLOODS)?;
            let next = mv.action.play(maze, &placement.boxes);
            let (entered, others) = (next.reach.and(&closed), next.boxes.without(mv.action.to()));
            let opens = |direction| {
                let movable = maze.movable(*way, &next.boxes, &next.reach, live, direction);
                let beside_entered = maze.shift(&entered, way.player_side(direction).opposite());
                movable.and(&others).intersects(&beside_entered)
            };
            if Direction::ALL.into_iter().any(opens) {
                self.offer(Advisor::Explorer, mv.rank, index);
            }
        }
        Ok(())
    }
}

/// The moves box by box.
fn by_box(moves: &mut [Candidate]) -> impl Iterator<Item = &mut [Candidate]> {
    moves.chunk_by_mut(|a, b| a.action.from() == b.action.from())
}
