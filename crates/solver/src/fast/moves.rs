//! Listing macro moves: one box, taken any distance while the others stand still.
//!
//! Searching by macro moves makes a solution a few dozen moves long in place of several hundred pushes.
//! For each box, a breadth-first search visits the pairs of a square and the side of the box that the
//! player is on. [`Obstacles`] says which other sides the player can walk to, so no flood fill is needed.
//!
//! Every single step is itself a macro move, and is listed unless it is plainly dead. A search by macro
//! moves therefore misses no solution, even where the longer ones are cut short.

use quadrille_board::{Direction, Limit};

use super::obstacles::Obstacles;
use super::rank::Rank;
use crate::bits::{Bits, Square};
use crate::maze::{Maze, Placement, Push, Way};
use crate::tuning::cost;
use crate::work::Work;

/// All that is needed to play a macro move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MacroMove {
    from: u32,
    to: u32,
    /// The side of the box that the player ends on.
    pub(super) side: Direction,
    /// Whether the box is then taken off the board, as in the search for a packing plan.
    pub(super) is_removed: bool,
}

impl MacroMove {
    #[inline(always)]
    pub(super) fn from(self) -> Square {
        self.from as Square
    }

    #[inline(always)]
    pub(super) fn to(self) -> Square {
        self.to as Square
    }

    #[inline(always)]
    pub(super) fn boxes_after<B: Bits>(self, boxes: &B) -> B {
        let others = boxes.without(self.from());
        if self.is_removed {
            others
        } else {
            others.with(self.to())
        }
    }

    #[inline]
    pub(super) fn play<B: Bits>(self, maze: &Maze<B>, boxes: &B) -> Placement<B> {
        let player = maze.step(self.to(), self.side);
        Placement::new(maze, self.boxes_after(boxes), player)
    }
}

/// How far the boxes break up the floor. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Connectivity {
    /// The regions that the free floor falls into.
    pub(super) regions: u16,
    /// The loops round islands of wall that are blocked. This stands for blocked doors between rooms.
    pub(super) blocked_loops: u16,
}

impl Connectivity {
    pub(super) fn is_within(self, other: Self) -> bool {
        self.regions <= other.regions && self.blocked_loops <= other.blocked_loops
    }
}

/// A macro move, with what is known of the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// A heuristic fills this in.
    pub(super) rank: Rank,
    pub(super) action: MacroMove,
    pub(super) connectivity: Connectivity,
    /// The fewest single steps of the box that make the move.
    pub(super) steps: u32,
    /// The obstacles round the box afterwards, as [`Obstacles::ring`] gives them.
    pub(super) ring: u8,
    /// The sides of the box that the player can walk to afterwards.
    joined: u8,
    /// The index of the move that is one step shorter.
    shorter: u32,
}

impl Candidate {
    /// The order in which moves are preferred.
    pub(super) fn priority(&self) -> (Rank, MacroMove) {
        (self.rank, self.action)
    }
}

/// Lists macro moves. It holds only scratch space.
#[derive(Debug)]
pub(super) struct MoveGenerator {
    pub(super) obstacles: Obstacles,
    /// For each square, the sides from which the box in hand has been seen there.
    seen: Vec<u8>,
    /// The moves of the last position, box by box, and for each box shortest first.
    pub(super) moves: Vec<Candidate>,
}

impl MoveGenerator {
    pub(super) fn new<B: Bits>(maze: &Maze<B>) -> Self {
        Self {
            obstacles: Obstacles::new(maze),
            seen: vec![0; maze.squares()],
            moves: Vec::new(),
        }
    }

    /// Lists the moves of the boxes `movable` over the squares `allowed`, and gives the connectivity of
    /// `placement` itself, together with any boxes that the obstacles hold. It leaves out pushes that
    /// freeze a box off the goals in a block of four.
    pub(super) fn list<B: Bits>(
        &mut self,
        maze: &Maze<B>,
        way: Way,
        placement: &Placement<B>,
        movable: &B,
        allowed: &B,
        work: &mut Work,
    ) -> Result<Connectivity, Limit> {
        self.moves.clear();
        let own = Connectivity {
            regions: self.obstacles.set(&placement.boxes).min(u16::MAX.into()) as u16,
            blocked_loops: self.obstacles.blocked_loops() as u16,
        };
        let share = (maze.thresholds.macro_moves / movable.len().max(1)).max(4);
        for from in movable.iter() {
            let listed = self.moves.len();
            self.list_box(
                maze,
                way,
                &placement.reach,
                from,
                allowed,
                own.regions,
                |count, _| count >= share,
            );
            work.add(cost::listing(
                self.moves.len() - listed,
                self.obstacles.size(),
            ))?;
        }
        Ok(own)
    }

    /// The fewest steps of one box over the squares `allowed` that lead from `before` to `after`.
    pub(super) fn steps<B: Bits>(
        &mut self,
        maze: &Maze<B>,
        way: Way,
        [before, after]: [&Placement<B>; 2],
        allowed: &B,
    ) -> Vec<Push> {
        // A box that ends where it began has let the player through.
        let left = before.boxes.minus(&after.boxes);
        let candidates = if left.is_empty() {
            &before.boxes
        } else {
            &left
        };
        let entered = after.boxes.minus(&before.boxes).first();
        self.obstacles.set(&before.boxes);
        let found = candidates.iter().find_map(|from| {
            let to = entered.unwrap_or(from);
            let is_it = |mv: &Candidate| {
                mv.action.to() == to && after.reach.contains(maze.step(to, mv.action.side))
            };
            self.moves.clear();
            self.list_box(maze, way, &before.reach, from, allowed, 1, |_, mv| {
                is_it(mv)
            });
            self.moves.iter().position(is_it)
        });
        let last = self.moves[found.expect("the positions are one macro move apart")];
        let shorter = |mv: &Candidate| self.moves.get(mv.shorter as usize).copied();
        let step = |Candidate { action, .. }| {
            let direction = way.player_side(action.side);
            let from = maze.step(action.to(), direction.opposite());
            Push { from, direction }
        };
        let mut steps: Vec<_> = (std::iter::successors(Some(last), shorter).map(step)).collect();
        steps.reverse();
        steps
    }

    /// A breadth-first search over the box's square and the player's side of it, which uses the
    /// list of moves as its queue. It stops at the first move for which `is_enough` holds, given how
    /// many are listed.
    #[expect(clippy::too_many_arguments)]
    fn list_box<B: Bits>(
        &mut self,
        maze: &Maze<B>,
        way: Way,
        reach: &B,
        from: Square,
        allowed: &B,
        regions: u16,
        is_enough: impl Fn(usize, &Candidate) -> bool,
    ) {
        let is_reached = |&side: &Direction| reach.contains(maze.step(from, side));
        let Some(side) = Direction::ALL.into_iter().find(is_reached) else {
            return;
        };
        self.obstacles.lift(from);
        let Self {
            obstacles,
            seen,
            moves,
        } = self;
        let cut = obstacles.cut(from, side);
        let regions = regions.saturating_add_signed(-i16::from(cut.regions));
        let blocked_loops = obstacles.blocked_loops() as u16;
        seen[from] = cut.joined;

        let first = moves.len();
        let (mut square, mut joined, mut steps, mut shorter) = (from, cut.joined, 1, u32::MAX);
        for next in first.. {
            while joined != 0 {
                let side = Direction::ALL[joined.trailing_zeros() as usize % 4];
                joined &= joined - 1;
                let onwards = way.player_side(side);
                let to = maze.step(square, onwards);
                let is_possible = allowed.contains(to)
                    && seen[to] >> side.index() & 1 == 0
                    && match way {
                        Way::Push => {
                            obstacles.is_free(square, onwards)
                                && (!obstacles.completes_block(to) || maze.goals.contains(to))
                        }
                        Way::Pull => obstacles.is_free(to, onwards),
                    };
                if !is_possible {
                    continue;
                }
                let cut = obstacles.cut(to, side);
                seen[to] |= cut.joined;
                moves.push(Candidate {
                    rank: Rank::WORST,
                    action: MacroMove {
                        from: from as u32,
                        to: to as u32,
                        side,
                        is_removed: false,
                    },
                    connectivity: Connectivity {
                        regions: regions.saturating_add_signed(cut.regions.into()),
                        blocked_loops: blocked_loops.saturating_add(cut.blocked_loops.into()),
                    },
                    steps,
                    ring: obstacles.ring(to),
                    joined: cut.joined,
                    shorter,
                });
            }
            let Some(mv) = moves
                .get(next)
                .filter(|mv| !is_enough(moves.len() - first, mv))
            else {
                break;
            };
            (square, joined, steps, shorter) =
                (mv.action.to(), mv.joined, mv.steps + 1, next as u32);
        }
        seen[from] = 0;
        for mv in &moves[first..] {
            seen[mv.action.to()] = 0;
        }
        obstacles.put_back(from);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::SeedableRng;
    use rand::seq::IteratorRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::maze::tests::{Set, at, maze, random_boards, with_work};

    /// The fewest steps to each place and region for the box on `from`, with a flood fill at each step.
    fn by_flood_fills(
        maze: &Maze<Set>,
        way: Way,
        placement: &Placement<Set>,
        from: Square,
    ) -> BTreeMap<(Square, Square), u32> {
        let mut found = BTreeMap::from([((from, placement.player()), 0)]);
        let mut queue = std::collections::VecDeque::from([(from, placement.clone(), 1)]);
        while let Some((square, placement, steps)) = queue.pop_front() {
            for direction in Direction::ALL {
                if maze
                    .movable(
                        way,
                        &placement.boxes,
                        &placement.reach,
                        &maze.floor,
                        direction,
                    )
                    .contains(square)
                {
                    let to = maze.step(square, direction);
                    let player = maze.step(to, way.player_side(direction));
                    let next =
                        Placement::new(maze, placement.boxes.without(square).with(to), player);
                    found.entry((to, next.player())).or_insert_with(|| {
                        queue.push_back((to, next.clone(), steps + 1));
                        steps
                    });
                }
            }
        }
        found.retain(|_, steps| *steps > 0);
        found
    }

    #[test]
    fn moves_and_their_regions_agree_with_flood_fills_whichever_boxes_are_held() {
        let (mut rng, mut total) = (ChaCha8Rng::seed_from_u64(3), 0);
        for board in random_boards() {
            let (empty, start) = maze(&board);
            // With goals everywhere, no move is left out for locking a box.
            let maze = Maze::new(empty.layout, empty.floor.clone(), empty.floor);
            let boxes = maze.set(maze.floor.without(start.player).iter().sample(&mut rng, 9));
            let (placement, mut generator) = (
                Placement::new(&maze, boxes, start.player),
                MoveGenerator::new(&maze),
            );
            for way in [Way::Push, Way::Pull] {
                with_work(|work| {
                    generator.list(&maze, way, &placement, &placement.boxes, &maze.floor, work)
                });
                let listed = |generator: &MoveGenerator, boxes: &Set| {
                    let moves = generator
                        .moves
                        .iter()
                        .filter(|mv| boxes.contains(mv.action.from()));
                    moves
                        .map(|mv| (mv.action, mv.ring, mv.connectivity.regions))
                        .collect::<Vec<_>>()
                };
                let (mut holding, mut some) = (MoveGenerator::new(&maze), placement.clone());
                some.boxes = maze.set(placement.boxes.iter().step_by(3));
                holding.obstacles.hold(&placement.boxes.minus(&some.boxes));
                with_work(|work| holding.list(&maze, way, &some, &some.boxes, &maze.floor, work));
                assert_eq!(
                    listed(&holding, &some.boxes),
                    listed(&generator, &some.boxes)
                );

                for from in placement.boxes.iter() {
                    let mut found = BTreeMap::new();
                    for mv in generator.moves.iter().filter(|mv| mv.action.from() == from) {
                        let next = mv.action.play(&maze, &placement.boxes);
                        let free = maze.floor.minus(&next.boxes);
                        assert_eq!(
                            usize::from(mv.connectivity.regions),
                            maze.regions(&free, &free).count()
                        );
                        assert_eq!(
                            found.insert((mv.action.to(), next.player()), mv.steps),
                            None
                        );
                    }
                    total += found.len();
                    assert_eq!(
                        found,
                        by_flood_fills(&maze, way, &placement, from),
                        "{board}"
                    );
                }
            }
        }
        assert!(total > 3000, "{total} moves");
    }

    #[test]
    fn a_box_in_a_passage_round_an_island_blocks_a_loop() {
        let (maze, start) = maze("-------|-##----|-##-$@-|----.--");
        let (placement, mut generator) = (
            Placement::new(&maze, start.boxes, start.player),
            MoveGenerator::new(&maze),
        );
        let own = with_work(|work| {
            generator.list(
                &maze,
                Way::Push,
                &placement,
                &placement.boxes,
                &maze.floor,
                work,
            )
        });
        let blocked_loops = |row, column| {
            let mv = generator
                .moves
                .iter()
                .find(|mv| mv.action.to() == at(&maze, row, column));
            mv.unwrap().connectivity.blocked_loops
        };
        assert_eq!(
            (own.blocked_loops, blocked_loops(2, 3), blocked_loops(3, 2)),
            (0, 0, 1)
        );
    }
}
