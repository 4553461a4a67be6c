//! The cheapest way to fill the goals, found by pulling the boxes off them.
//!
//! This is the [relaxation](super::relaxation) played backwards, with the boxes' start squares as its
//! exits. It gives an order for filling the goals, which guides the dive, and the least penalty of doing
//! so, which is part of the lower bound.
//!
//! That penalty is then confined to as small a zone as possible: one such that merely pulling the boxes
//! out of it costs as much. Pushes outside the zone are left for the forward relaxation to count.

use super::relaxation::{INFINITE, Relaxation};
use super::table::Penalties;
use crate::bits::{Bits, Square};
use crate::maze::{Push, State, Way};
use crate::optimal::scheduler::{Abort, Scheduler};

/// The cheapest way to fill the goals if boxes arrived whenever they were wanted.
#[derive(Debug)]
pub(super) struct FillOrder<B> {
    /// In the order of play. The last fills the goals.
    pub(super) phases: Vec<Phase<B>>,
    /// The penalty that every solution pays for boxes that have already come to `zone`.
    pub(super) penalty: u32,
    /// The goals, and the squares near them that the penalty depends on.
    pub(super) zone: B,
}

/// Boxes are brought in without penalty until they stand as in `filled`, and then one is pushed on.
#[derive(Debug)]
pub(super) struct Phase<B> {
    pub(super) filled: State<B>,
    pub(super) then: Option<Push>,
}

impl<B: Bits> Phase<B> {
    fn last(goals: &B, player: Square) -> Self {
        let boxes = goals.clone();
        let filled = State { boxes, player };
        Self { filled, then: None }
    }
}

impl<B: Bits> FillOrder<B> {
    /// The best order. If that is too hard to find, any order will do, and no penalty is claimed.
    pub(super) fn new(
        scheduler: &mut Scheduler<B>,
        penalties: &Penalties<B>,
    ) -> Result<Self, Abort> {
        let goals = &scheduler.context.maze.goals;
        match (
            Self::best(scheduler, penalties),
            scheduler.context.ends().next(),
        ) {
            (Err(Abort::GaveUp), Some(player)) => Ok(Self {
                phases: vec![Phase::last(goals, player)],
                penalty: 0,
                zone: goals.clone(),
            }),
            (best, _) => best,
        }
    }

    fn best(scheduler: &mut Scheduler<B>, penalties: &Penalties<B>) -> Result<Self, Abort> {
        let (maze, start) = (scheduler.context.maze, scheduler.context.start);
        let (exits, nodes) = (start.boxes.clone(), maze.thresholds.ending_nodes);
        let mut ending = Relaxation::new(&scheduler.context, penalties, Way::Pull, exits, nodes)?;
        let (penalty, player) =
            cheapest_end(scheduler, &mut ending, INFINITE - 1)?.ok_or(Abort::GaveUp)?;
        let mut phases = vec![Phase::last(&maze.goals, player)];
        let mut node = ending.node(&maze.goals, player)?;
        let mut left = penalty;
        'pulls: loop {
            for child in ending.children(&scheduler.context, node)? {
                let next = ending.node(&child.moved.boxes, child.moved.player)?;
                if child.penalty + ending.known(next).upper <= left {
                    let then = Some(Push {
                        from: maze.step(child.step.from, child.step.direction),
                        direction: child.step.direction.opposite(),
                    });
                    (node, left) = (next, left - child.penalty);
                    let filled = child.moved;
                    phases.push(Phase { filled, then });
                    continue 'pulls;
                }
            }
            break;
        }
        phases.reverse();
        let mut zone = maze.goals.clone();
        if penalty > 0 {
            let inner = narrowest_zone(scheduler, penalties, penalty)?;
            let fact = || penalties.at_least(maze, Way::Pull, &inner, penalty);
            maze.claim("zone", (Way::Pull, &maze.goals, player), fact);
            // A pull that leaves `inner` ends one step beyond it, and has been counted here.
            zone = zone.or(&maze.around(&inner).or(&inner).and(&maze.floor));
        }
        Ok(Self {
            phases,
            penalty,
            zone,
        })
    }
}

/// The least penalty of pulling all boxes off the goals, if at most `cap`, and where the player is before.
fn cheapest_end<B: Bits>(
    scheduler: &mut Scheduler<B>,
    ending: &mut Relaxation<B>,
    cap: u32,
) -> Result<Option<(u32, Square)>, Abort> {
    let maze = scheduler.context.maze;
    let mut ends = Vec::new();
    for player in scheduler.context.ends() {
        ends.push((ending.node(&maze.goals, player)?, player));
    }
    loop {
        let bounds = (ends.iter()).map(|&(id, player)| (ending.known(id).lower, id, player));
        let Some((penalty, id, player)) = bounds.min().filter(|&(penalty, ..)| penalty <= cap)
        else {
            return Ok(None);
        };
        if ending.is_within(scheduler, id, penalty)? {
            return Ok(Some((penalty, player)));
        }
    }
}

/// A small set of squares such that merely pulling the boxes out of it costs `penalty`.
fn narrowest_zone<B: Bits>(
    scheduler: &mut Scheduler<B>,
    penalties: &Penalties<B>,
    penalty: u32,
) -> Result<B, Abort> {
    let (maze, start) = (scheduler.context.maze, scheduler.context.start);
    let widest = scheduler.context.usable.minus(&start.boxes);
    let mut suffices = |zone: &B| {
        let (exits, nodes) = (maze.floor.minus(zone), maze.thresholds.zone_nodes);
        let mut ending = Relaxation::new(&scheduler.context, penalties, Way::Pull, exits, nodes)?;
        match cheapest_end(scheduler, &mut ending, penalty - 1) {
            Err(Abort::GaveUp) => Ok(false),
            cheaper => cheaper.map(|cheaper| cheaper.is_none()),
        }
    };
    // Grow it from the goals until it is enough, then drop what it can spare, from the outside in.
    let mut rings = Vec::new();
    let mut zone = maze.empty();
    let mut ring = maze.goals.and(&widest);
    while !ring.is_empty() {
        zone = zone.or(&ring);
        let next = maze.around(&ring).and(&widest).minus(&zone);
        rings.push(std::mem::replace(&mut ring, next));
        if suffices(&zone)? {
            break;
        }
    }
    for square in rings.iter().skip(1).rev().flat_map(Bits::iter) {
        if suffices(&zone.without(square))? {
            zone.remove(square);
        }
    }
    Ok(zone)
}
