//! Solving a small part of the level as a level of its own.
//!
//! The last few differences between the ends are the ones that hill-climbing could not mend: a box that
//! gets through a door only after a long shuffle of its neighbours, say. A *part* has a few of those boxes
//! and their neighbours. All others become walls. Its goals are the other end's squares for the former, and
//! their own squares for the neighbours. Two feature-space searches, by pushes and by pulls, then try to
//! solve it. A part that has no solution says nothing about the level.

use std::collections::VecDeque;

use quadrille_board::{Direction, Limit};

use super::pair::Pair;
use crate::bits::{Bits, Square};
use crate::fast::feature_search::Search;
use crate::fast::heuristics::Distance;
use crate::fast::worker::{Ending, Shared, Worker};
use crate::maze::{BYTES_PER_CELL, Maze, Push, State, Way};
use crate::tuning::local::PART_GAP;
use crate::tuning::{Sampler, cost};

/// A level within the level, whose solution would bring the end of this `way` closer to the other.
pub(super) struct Part<B> {
    way: Way,
    floor: B,
    /// The part as that end has it now, and as it is to be.
    states: [State<B>; 2],
}

impl<B: Bits> Part<B> {
    /// A part round the unmatched boxes nearest to `place`. `None` means that the draw was useless.
    pub(super) fn round(
        maze: &Maze<B>,
        pair: &Pair<B>,
        place: Square,
        sampler: &mut Sampler,
    ) -> Option<Self> {
        let (way, size) = (sampler.any(&[Way::Push, Way::Pull]), sampler.part());
        let [own, other] = pair.seen_from(way);
        let (mut after, mut routes) = (own.boxes.clone(), maze.empty());
        let is_unmatched =
            |&square: &Square| own.boxes.contains(square) && !other.boxes.contains(square);
        let unmatched = nearest_first(maze, &maze.set([place]), sampler).filter(is_unmatched);
        for from in unmatched.take(size.unmatched) {
            let is_near = |square| maze.layout.distance(square, from) <= PART_GAP;
            if !routes.is_empty() && !routes.iter().any(is_near) {
                break;
            }
            let onwards =
                |square| (pair.flow.onwards(way, square)).map(move |to| maze.step(square, to));
            if let Some(route) = path(maze, from, &other.boxes.minus(&after), onwards) {
                after = after.without(from).with(route[route.len() - 1]);
                routes = routes.or(&maze.set(route));
            }
        }
        // The boxes on the player's way there must be able to move too.
        let first = routes.first()?;
        if !maze.halo(&routes).intersects(&own.reach) {
            let walk = path(maze, first, &own.reach, |square| {
                neighbours(maze, square, 0)
            })?;
            routes = routes.or(&maze.set(walk));
        }
        let others = own.boxes.minus(&routes);
        let near = nearest_first(maze, &routes, sampler).filter(|&square| others.contains(square));
        let held = others.minus(&maze.set(near.take(size.neighbours)));
        let floor = maze.flood(own.reach.clone(), &maze.floor.minus(&held));
        own.boxes.xor(&after).is_subset(&floor).then_some(())?;

        let free = floor.minus(&after);
        let region = if after == other.boxes {
            other.reach.and(&floor)
        } else {
            maze.regions(&free, &free).max_by_key(B::len)?
        };
        let states =
            [(&own.boxes, own.player()), (&after, region.first()?)].map(|(boxes, player)| State {
                boxes: boxes.and(&floor),
                player,
            });
        Some(Self { way, floor, states })
    }

    /// The way of the end, and the steps by which it solves the part, if about `quota` work finds them.
    pub(super) fn solve(
        self,
        quota: u64,
        sampler: &mut Sampler,
        outer: &mut Worker<B>,
    ) -> Result<Option<(Way, Vec<Push>)>, Limit> {
        let (whole, mut states) = (outer.shared.maze, self.states);
        if self.way == Way::Pull {
            states.reverse();
        }
        let [start, finish] = states;
        let _claim = outer.work.meter.reserve(BYTES_PER_CELL * whole.squares())?;
        outer.work.add(cost::PART_PER_SQUARE * whole.squares())?;
        let mut maze = Maze::new(whole.layout.clone(), self.floor, finish.boxes);
        maze.thresholds.clone_from(&whole.thresholds);
        if !start.boxes.is_subset(&maze.live) {
            return Ok(None);
        }
        let shared = Shared::new(&maze, &start, &maze.set([finish.player]), outer.work.meter)?;
        let mut pushes = match search(&shared, quota, &mut sampler.for_part(), outer) {
            Err(Ending::Met(ids)) => shared.pushes_through(ids),
            Err(Ending::Limit(limit)) => return Err(limit),
            Err(Ending::Exhausted) | Ok(()) => return Ok(None),
        };
        if self.way == Way::Pull {
            pushes.reverse();
            for Push { from, direction } in &mut pushes {
                (*from, *direction) = (maze.step(*from, *direction), direction.opposite());
            }
        }
        Ok(Some((self.way, pushes)))
    }
}

/// Searches both ways with equal work, which counts as that of the `outer` worker.
fn search<'a, B: Bits>(
    shared: &'a Shared<'a, B>,
    quota: u64,
    sampler: &mut Sampler,
    outer: &mut Worker<B>,
) -> Result<(), Ending> {
    let (mut worker, mut claim) = (Worker::new(shared)?, shared.meter.reserve(0)?);
    let mut begin = |way| {
        let front = shared.front(way);
        let targets = front.problem.targets.clone();
        let heuristic = Distance::new(&front.problem, targets, sampler, &mut worker.work)?;
        Ok::<_, Limit>((0, Search::new(front, Box::new(heuristic), &[], sampler)?))
    };
    let (mut searches, mut counted) = ([begin(Way::Push)?, begin(Way::Pull)?], 0);
    while counted < quota {
        let (done, search) = &mut searches[usize::from(searches[1].0 < searches[0].0)];
        let outcome = search.step(&mut worker);
        let work = worker.work.done - std::mem::replace(&mut counted, worker.work.done);
        *done += work;
        outer.work.add(work as usize)?;
        if !outcome? {
            return Err(Ending::Exhausted);
        }
        claim.claim(searches.iter().map(|(_, search)| search.bytes()).sum())?;
    }
    Ok(())
}

/// The floor next to `square`, starting from the direction with the index `first`.
fn neighbours<B: Bits>(
    maze: &Maze<B>,
    square: Square,
    first: usize,
) -> impl Iterator<Item = Square> {
    let all = (first..first + 4).map(move |index| maze.step(square, Direction::ALL[index % 4]));
    all.filter(|&next| maze.floor.contains(next))
}

/// The floor in order of its distance from `seeds`.
fn nearest_first<'a, B: Bits>(
    maze: &'a Maze<B>,
    seeds: &B,
    sampler: &mut Sampler,
) -> impl Iterator<Item = Square> + use<'a, B> {
    let (mut seen, first) = (seeds.clone(), sampler.below(4));
    let mut queue: VecDeque<_> = seeds.iter().collect();
    std::iter::from_fn(move || {
        let square = queue.pop_front()?;
        for next in neighbours(maze, square, first) {
            if !seen.contains(next) {
                seen.insert(next);
                queue.push_back(next);
            }
        }
        Some(square)
    })
}

/// A shortest path from `from` to one of `ends`, by the steps that `onwards` gives for each square.
fn path<B: Bits, I: Iterator<Item = Square>>(
    maze: &Maze<B>,
    from: Square,
    ends: &B,
    onwards: impl Fn(Square) -> I,
) -> Option<Vec<Square>> {
    // Each square that has been reached, with the index of the one before.
    let (mut reached, mut seen, mut index) = (vec![(from, None)], maze.set([from]), 0);
    while !ends.contains(reached.get(index)?.0) {
        for next in onwards(reached[index].0) {
            if !seen.contains(next) {
                seen.insert(next);
                reached.push((next, Some(index)));
            }
        }
        index += 1;
    }
    let back = std::iter::successors(Some(index), |&index| reached[index].1);
    let mut squares: Vec<_> = back.map(|index| reached[index].0).collect();
    squares.reverse();
    Some(squares)
}
