//! When the local search gives up a position. An end is *lost* if it is dead, or if it can never become
//! the other end as that now stands. So a lost position proves nothing about the level.

use quadrille_board::Limit;

use crate::bits::Bits;
use crate::fast::worker::Worker;
use crate::maze::{Placement, Way};

/// Whether `placement` holds a dead pattern, or its frozen boxes keep it from having the boxes `wanted`.
pub(super) fn is_lost<B: Bits>(
    worker: &mut Worker<B>,
    way: Way,
    placement: &Placement<B>,
    wanted: &B,
) -> Result<bool, Limit> {
    let problem = &worker.shared.front(way).problem;
    let learner = &worker.learners[way as usize];
    if learner.is_known_dead(placement, &mut worker.work)? {
        return Ok(true);
    }
    let frozen = learner.frozen(placement, &mut worker.work)?;
    let is_cut_off = || {
        let open = placement.keeping(problem.maze, &frozen).reach;
        !wanted.xor(&placement.boxes).is_subset(&open)
    };
    Ok(!frozen.is_empty() && (!frozen.is_subset(&wanted.and(problem.targets)) || is_cut_off()))
}

/// The same for a position in which boxes have just come to the squares `moved`. The corrals next to
/// those are searched too.
pub(super) fn is_lost_after<B: Bits>(
    worker: &mut Worker<B>,
    way: Way,
    placement: &Placement<B>,
    wanted: &B,
    moved: &B,
) -> Result<bool, Limit> {
    Ok(is_lost(worker, way, placement, wanted)?
        || worker.learners[way as usize].has_dead_corral(placement, moved, &mut worker.work)?)
}
