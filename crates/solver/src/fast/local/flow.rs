//! The cheapest matching of boxes to targets, as a flow on the board itself.
//!
//! Boxes are all alike, so the least total distance from one set of squares to another is the cost of a
//! *minimum-cost flow*: each box supplies one unit, each target takes one, and a unit moves as a lone
//! box is pushed. Unlike a [`Matching`](crate::matching::Matching) this needs no table of distances, so
//! the targets can move as well as the boxes, and the cost of a repair does not grow with their number.
//! In return it ignores which side of a box the player is on.
//!
//! The method is successive shortest paths. A unit may also go back along the flow, at a cost of -1.
//! Each square has a *potential* that makes every step cost at least 0, so that Dijkstra's search works.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use quadrille_board::{Direction, Limit};

use crate::bits::{Bits, Square};
use crate::maze::{Maze, Way};
use crate::work::Work;

/// A minimum-cost flow from the boxes of the end that pushes to those of the end that pulls.
#[derive(Clone, Debug)]
pub(super) struct Flow {
    vertices: Vec<Vertex>,
    /// The number of pushes that the flow stands for.
    pub(super) cost: i64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Vertex {
    potential: i64,
    /// The units that leave in each direction. Those that arrive count as negative.
    units: [i32; 4],
    /// By way, the directions in which a lone box can be moved from here, as a mask.
    exits: [u8; 2],
}

/// A copy of a [`Flow`] on some squares.
pub(super) struct Saved(Vec<(Square, Vertex)>, i64);

/// Dijkstra's search through a [`Flow`]. It holds only scratch space.
#[derive(Debug)]
pub(super) struct PathFinder {
    /// By square: the distance after potentials, and the last step of the path.
    labels: Vec<(u32, Direction)>,
    labelled: Vec<Square>,
    /// The squares at the distance in hand, and those further away.
    level: VecDeque<Square>,
    later: BinaryHeap<Reverse<(u32, u32)>>,
    /// The squares that the searches have settled, as a measure of their work.
    settled: usize,
}

const UNSEEN: u32 = u32::MAX;

impl Flow {
    pub(super) const BYTES_PER_SQUARE: usize = size_of::<Vertex>();

    /// The empty flow of a maze whose boxes keep to the squares `usable`.
    pub(super) fn new<B: Bits>(maze: &Maze<B>, usable: &B) -> Self {
        let mut vertices = vec![Vertex::default(); maze.squares()];
        for direction in Direction::ALL {
            let back = direction.opposite();
            let pushable =
                (usable.and(&maze.shift(usable, back))).and(&maze.shift(&maze.floor, direction));
            for from in pushable.iter() {
                vertices[from].exits[Way::Push as usize] |= 1 << direction.index();
                vertices[maze.step(from, direction)].exits[Way::Pull as usize] |= 1 << back.index();
            }
        }
        Self { vertices, cost: 0 }
    }

    /// The directions in which the flow takes a box on `square` that is moved in this `way`.
    pub(super) fn onwards(&self, way: Way, square: Square) -> impl Iterator<Item = Direction> {
        let units = self.vertices[square].units;
        (Direction::ALL.into_iter())
            .filter(move |direction| sign(way) * units[direction.index()] > 0)
    }

    /// Follows the boxes of one end from `before` to `after`, and says whether they can still be matched.
    /// If they cannot, the flow is of no more use.
    ///
    /// The flow changes only on the squares `within`. Unless those are all, it may no longer be the
    /// cheapest at their border, and must be [restored](Self::restore) before any wider use.
    pub(super) fn follow<B: Bits>(
        &mut self,
        finder: &mut PathFinder,
        maze: &Maze<B>,
        way: Way,
        [before, after]: [&B; 2],
        within: &B,
        work: &mut Work,
    ) -> Result<bool, Limit> {
        let mut entered = after.minus(before);
        for from in before.minus(after).iter() {
            let found = finder.search(self, maze, way, from, within, |to| entered.contains(to));
            work.add(finder.take_work())?;
            let Some(to) = found else { return Ok(false) };
            entered.remove(to);
            self.augment(finder, maze, way, from, to);
        }
        Ok(true)
    }

    /// Sends one unit along the path that `finder` has found, and sets the potentials to suit.
    fn augment<B: Bits>(
        &mut self,
        finder: &PathFinder,
        maze: &Maze<B>,
        way: Way,
        from: Square,
        to: Square,
    ) {
        self.cost += finder.change(self, way, from, to).expect("it was found");
        let (length, sign) = (finder.labels[to].0, sign(way));
        for &square in &finder.labelled {
            let shortfall = length.saturating_sub(finder.labels[square].0);
            self.vertices[square].potential += i64::from(sign) * i64::from(shortfall);
        }
        let mut square = to;
        while square != from {
            let direction = finder.labels[square].1;
            self.vertices[square].units[direction.opposite().index()] += sign;
            square = maze.step(square, direction.opposite());
            self.vertices[square].units[direction.index()] -= sign;
        }
    }

    pub(super) fn save<B: Bits>(&self, squares: &B) -> Saved {
        let copy = |square| (square, self.vertices[square]);
        Saved(squares.iter().map(copy).collect(), self.cost)
    }

    pub(super) fn restore(&mut self, Saved(vertices, cost): Saved) {
        for (square, vertex) in vertices {
            self.vertices[square] = vertex;
        }
        self.cost = cost;
    }
}

impl PathFinder {
    pub(super) fn new(squares: usize) -> Self {
        Self {
            labels: vec![(UNSEEN, Direction::Left); squares],
            labelled: Vec::new(),
            level: VecDeque::new(),
            later: BinaryHeap::new(),
            settled: 0,
        }
    }

    /// The work of the searches since the last call.
    pub(super) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.settled)
    }

    /// Visits the squares `within` to which the box on `from` might move, cheapest first after
    /// potentials, and gives the first for which `is_last` holds.
    ///
    /// A box that has moved must first go back to where it was, so each step is costed in reverse.
    pub(super) fn search<B: Bits>(
        &mut self,
        flow: &Flow,
        maze: &Maze<B>,
        way: Way,
        from: Square,
        within: &B,
        mut is_last: impl FnMut(Square) -> bool,
    ) -> Option<Square> {
        for square in self.labelled.drain(..) {
            self.labels[square].0 = UNSEEN;
        }
        self.level.clear();
        self.later.clear();
        self.labels[from].0 = 0;
        self.labelled.push(from);
        self.level.push_back(from);
        let sign = sign(way);
        loop {
            let Some(square) = self.level.pop_front() else {
                let Reverse((distance, square)) = self.later.pop()?;
                if self.labels[square as usize].0 == distance {
                    self.level.push_back(square as usize);
                }
                continue;
            };
            self.settled += 1;
            if is_last(square) {
                return Some(square);
            }
            let (vertex, distance) = (&flow.vertices[square], self.labels[square].0);
            for direction in Direction::ALL {
                let next = maze.step(square, direction);
                let cost = if sign * vertex.units[direction.index()] > 0 {
                    -1
                } else if vertex.exits[way.opposite() as usize] >> direction.index() & 1 == 1 {
                    1
                } else {
                    continue;
                };
                if !within.contains(next) {
                    continue;
                }
                let rise = flow.vertices[next].potential - vertex.potential;
                let step = (cost + i64::from(sign) * rise).min(UNSEEN.into()) as u32;
                let total = distance.saturating_add(step);
                if total < self.labels[next].0 {
                    if self.labels[next].0 == UNSEEN {
                        self.labelled.push(next);
                    }
                    self.labels[next] = (total, direction);
                    if step == 0 {
                        self.level.push_back(next);
                    } else {
                        self.later.push(Reverse((total, next as u32)));
                    }
                }
            }
        }
    }

    /// What it would add to the cost if the box of the last search went from `from` to `to`, which that
    /// search must have visited if it could.
    #[inline]
    pub(super) fn change(&self, flow: &Flow, way: Way, from: Square, to: Square) -> Option<i64> {
        let rise = flow.vertices[to].potential - flow.vertices[from].potential;
        let distance = self.labels[to].0;
        (distance != UNSEEN).then(|| i64::from(distance) - i64::from(sign(way)) * rise)
    }
}

/// Pushes go with the flow, and pulls against it.
#[inline(always)]
fn sign(way: Way) -> i32 {
    match way {
        Way::Push => 1,
        Way::Pull => -1,
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::maze::tests::{Set, maze, random_boards, with_work};

    /// The pushes from `from` to `to` for a player who can stand on any floor.
    fn pushes(maze: &Maze<Set>, from: Square, to: Square) -> Option<i64> {
        let (mut reached, mut pushes) = (maze.set([from]), 0);
        while !reached.contains(to) {
            let wider = Direction::ALL
                .into_iter()
                .fold(reached.clone(), |all, direction| {
                    let pushable = reached.and(&maze.shift(&maze.floor, direction));
                    all.or(&maze.shift(&pushable, direction).and(&maze.floor))
                });
            if wider == reached {
                return None;
            }
            (reached, pushes) = (wider, pushes + 1);
        }
        Some(pushes)
    }

    /// The least total over every way to give each box a target.
    fn by_permutations(maze: &Maze<Set>, boxes: &Set, targets: &Set) -> Option<i64> {
        let Some(from) = boxes.first() else {
            return Some(0);
        };
        let total = |to| {
            let own = pushes(maze, from, to)?;
            Some(own + by_permutations(maze, &boxes.without(from), &targets.without(to))?)
        };
        targets.iter().filter_map(total).min()
    }

    #[test]
    fn the_flow_follows_both_ends_at_the_cost_of_the_best_permutation() {
        let (mut rng, mut followed) = (ChaCha8Rng::seed_from_u64(5), 0);
        for board in random_boards() {
            let (maze, _) = maze(&board);
            let (mut flow, mut finder) = (
                Flow::new(&maze, &maze.floor),
                PathFinder::new(maze.squares()),
            );
            let first = maze.set(maze.floor.iter().sample(&mut rng, 4));
            let mut ends = [first.clone(), first];
            for way in [Way::Push, Way::Pull].repeat(12) {
                let before = ends[way as usize].clone();
                let from = before.iter().choose(&mut rng).unwrap();
                let to = maze
                    .floor
                    .minus(&before)
                    .iter()
                    .choose(&mut rng)
                    .unwrap_or(from);
                let (mut next, mut moved) = (ends.clone(), flow.clone());
                next[way as usize] = before.without(from).with(to);
                let expected = by_permutations(&maze, &next[0], &next[1]);

                finder.search(&flow, &maze, way, from, &maze.floor, |_| false);
                let change = finder.change(&flow, way, from, to);
                assert_eq!(change.map(|change| flow.cost + change), expected, "{board}");
                let boxes = [&before, &next[way as usize]];
                let is_matched = with_work(|work| {
                    moved.follow(&mut finder, &maze, way, boxes, &maze.floor, work)
                });
                assert_eq!(is_matched.then_some(moved.cost), expected, "{board}");
                if is_matched {
                    (flow, ends, followed) = (moved, next, followed + 1);
                }
            }
        }
        assert!(followed > 200, "{followed}");
    }
}
