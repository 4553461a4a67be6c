//! The part of a level that never moves, as bit sets, with the operations that every search needs.
//!
//! A [`Layout`] numbers the floor so that a step in any direction adds a constant to a square's number.
//! Shifting a bit set then moves all of its squares at once. Questions such as "where can the player
//! walk?" and "which boxes can be pushed left?" take a few shifts and masks, however many boxes there are.

mod claims;
mod distances;
mod layout;
mod lone_box;
mod placement;
mod sides;
#[cfg(test)]
pub(crate) mod tests;
mod walk;

pub(crate) use claims::ClaimLog;
pub use claims::Fact;
#[cfg(feature = "internals")]
pub use claims::{Claim, Listener};
pub(crate) use distances::Distances;
pub(crate) use layout::Layout;
pub(crate) use lone_box::LoneBox;
pub(crate) use placement::Placement;
use quadrille_board::{Cell, Direction, Limit, Meter, Reservation};
use quadrille_sokoban::Position;
pub(crate) use sides::Sides;

use crate::bits::{Bits, Square};
use crate::tuning::Thresholds;

/// The memory for a maze and for the passes over it.
pub(crate) const BYTES_PER_CELL: usize = 96;

/// Claims that memory for the maze of `position`.
pub(crate) fn reserve(position: &Position, meter: &Meter) -> Result<Reservation, Limit> {
    meter.reserve(position.size().area().saturating_mul(BYTES_PER_CELL))
}

/// The boxes and the player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<B> {
    pub(crate) boxes: B,
    pub(crate) player: Square,
}

/// One push of the box on `from`. A search by pulls uses it for one pull as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub(crate) from: Square,
    pub(crate) direction: Direction,
}

/// How a search moves boxes: forwards from the start, or backwards from the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Push,
    Pull,
}

impl Way {
    #[inline(always)]
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// The side of a box that the player is on while it moves in `direction`.
    #[inline(always)]
    pub(crate) fn player_side(self, direction: Direction) -> Direction {
        match self {
            Self::Push => direction.opposite(),
            Self::Pull => direction,
        }
    }
}

/// The floor and the goals that are not walled off from the player.
#[derive(Clone, Debug)]
pub(crate) struct Maze<B> {
    pub(crate) layout: Layout,
    pub(crate) floor: B,
    pub(crate) goals: B,
    /// The squares from which a lone box can be pushed to a goal. The rest of the floor is dead
    /// squares: other boxes could only get in the way, so no solution puts a box there.
    pub(crate) live: B,
    /// Which sides of a lone box the player can walk between.
    pub(crate) sides: Sides,
    /// The pushes from each square to the nearest goal.
    pub(crate) to_goal: Distances,
    /// These two are here because every part of a search has the maze at hand.
    pub(crate) thresholds: Thresholds,
    pub(crate) claims: Option<ClaimLog>,
    offsets: [isize; 4],
}

impl<B: Bits> Maze<B> {
    /// Splits a level into its maze and its start, in time and memory linear in its area.
    ///
    /// `None` means that it cannot be solved: a box or a goal is walled off without the other.
    pub(crate) fn from_position(layout: Layout, position: &Position) -> Option<(Self, State<B>)> {
        let goals = || position.goals().cells();
        let walled_off = |&cell: &_| layout.square(cell).is_none();
        if !(goals().filter(walled_off)).eq(position.boxes().filter(walled_off)) {
            return None;
        }
        let start = State {
            boxes: layout.set(position.boxes()),
            player: layout.square(position.player())?,
        };
        let (floor, goals) = (layout.floor(), layout.set(goals()));
        Some((Self::new(layout, floor, goals), start))
    }

    /// A maze with any floor and goals within `layout`, such as another's with more walls.
    pub(crate) fn new(layout: Layout, floor: B, goals: B) -> Self {
        let mut maze = Self {
            offsets: Direction::ALL.map(|direction| layout.offset(direction)),
            live: goals.clone(),
            sides: Sides::default(),
            to_goal: Distances::default(),
            thresholds: Thresholds::default(),
            claims: None,
            layout,
            floor,
            goals,
        };
        maze.sides = Sides::new(&maze, &maze.floor);
        maze.to_goal = Distances::new(&maze, &maze.sides, Way::Push, maze.goals.iter());
        maze.live = maze.to_goal.finite(&maze);
        maze
    }

    /// One more than the highest square.
    #[inline(always)]
    pub(crate) fn squares(&self) -> usize {
        self.layout.squares()
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> B {
        self.floor.build(|_| 0)
    }

    #[inline]
    pub(crate) fn set(&self, squares: impl IntoIterator<Item = Square>) -> B {
        let mut set = self.empty();
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }

    /// The cells of the level that the squares of `set` stand for.
    pub(crate) fn cells(&self, set: &B) -> Vec<Cell> {
        set.iter().map(|square| self.layout.cell(square)).collect()
    }

    /// The neighbour of `square`. It may be off the board, so test it against a set before use.
    #[inline(always)]
    pub(crate) fn step(&self, square: Square, direction: Direction) -> Square {
        square.wrapping_add_signed(self.offsets[direction.index()])
    }

    /// Every square of `set` moved one step. The result may hold squares that are not floor.
    #[inline(always)]
    pub(crate) fn shift(&self, set: &B, direction: Direction) -> B {
        // The compiler sees the sign of the offset here, which it cannot in `offsets`.
        let stride = (self.layout.stride() as isize).max(1);
        match direction {
            Direction::Left => set.shifted(-1),
            Direction::Up => set.shifted(-stride),
            Direction::Right => set.shifted(1),
            Direction::Down => set.shifted(stride),
        }
    }

    /// Where `boxes` are after `push`.
    #[inline(always)]
    pub(crate) fn pushed(&self, boxes: &B, push: Push) -> B {
        (boxes.without(push.from)).with(self.step(push.from, push.direction))
    }

    /// The squares next to one of `set`, floor or not.
    #[inline(always)]
    pub(crate) fn around(&self, set: &B) -> B {
        let across = (self.shift(set, Direction::Left)).or(&self.shift(set, Direction::Right));
        let along = (self.shift(set, Direction::Up)).or(&self.shift(set, Direction::Down));
        across.or(&along)
    }

    /// `set` with the squares that touch it, even at a corner.
    #[inline]
    pub(crate) fn halo(&self, set: &B) -> B {
        let wide =
            (set.or(&self.shift(set, Direction::Left))).or(&self.shift(set, Direction::Right));
        (wide.or(&self.shift(&wide, Direction::Up))).or(&self.shift(&wide, Direction::Down))
    }

    /// `state` once `push` has been made, whether or not the player could get to it.
    #[inline]
    pub(crate) fn after(&self, state: &State<B>, push: Push) -> State<B> {
        State {
            boxes: self.pushed(&state.boxes, push),
            player: push.from,
        }
    }

    /// The squares that a player on `player` can walk to.
    #[inline]
    pub(crate) fn reach(&self, boxes: &B, player: Square) -> B {
        self.flood(self.empty().with(player), &self.floor.minus(boxes))
    }

    /// The connected parts of `free` that hold a square of `seeds`.
    pub(crate) fn regions<'a>(
        &'a self,
        seeds: &B,
        free: &'a B,
    ) -> impl Iterator<Item = B> + use<'a, B> {
        let mut seeds = seeds.and(free);
        std::iter::from_fn(move || {
            let region = self.flood(self.empty().with(seeds.first()?), free);
            seeds = seeds.minus(&region);
            Some(region)
        })
    }

    /// The squares of `free` joined to `seeds`, which must be part of it.
    pub(crate) fn flood(&self, seeds: B, free: &B) -> B {
        if B::ON_HEAP {
            return self.flood_by_words(seeds, free);
        }
        let mut region = seeds;
        loop {
            // Adding a square to the run of free squares that holds it carries to the run's end.
            let swept = region.build(|i| free.words()[i].wrapping_add(region.words()[i]));
            let swept = free.minus(&swept).or(&region);
            let grown = self.around(&swept).and(free).or(&swept);
            if grown.is_subset(&swept) {
                return grown;
            }
            region = grown;
        }
    }

    /// On a large board, a winding corridor would cost one pass over every word for each step. So this
    /// fills one word at a time, and goes on only to the words that gain a square from it.
    fn flood_by_words(&self, mut seeds: B, free: &B) -> B {
        let (region, free) = (seeds.words_mut(), free.words());
        let (skip, shift) = (self.layout.stride() / 64, self.layout.stride() % 64);
        let mut waiting = Vec::with_capacity(32);
        waiting.extend((0..region.len()).filter(|&i| region[i] != 0));
        while let Some(i) = waiting.pop() {
            let (open, mut word) = (free[i], region[i]);
            loop {
                word |= open & !open.wrapping_add(word);
                // No carry runs to the left, so that way the distance doubles at each step.
                let mut runs = open;
                for distance in [1, 2, 4, 8, 16, 32] {
                    word |= runs & word >> distance;
                    runs &= runs >> distance;
                }
                let gained = (word << shift | word >> shift) & open & !word;
                if skip > 0 || gained == 0 {
                    break;
                }
                word |= gained;
            }
            region[i] = word;
            let below = u128::from(word) << shift;
            let above = u128::from(word) << 64 >> shift;
            for (next, squares) in [
                (i + 1, word >> 63),
                (i.wrapping_sub(1), word << 63),
                (i + skip, below as u64),
                (i + skip + 1, (below >> 64) as u64),
                (i.wrapping_sub(skip), (above >> 64) as u64),
                (i.wrapping_sub(skip + 1), above as u64),
            ] {
                if let Some(open) = free.get(next)
                    && squares & open & !region[next] != 0
                {
                    region[next] |= squares & open;
                    waiting.extend((waiting.last() != Some(&next)).then_some(next));
                }
            }
        }
        seeds
    }

    /// The boxes that are [`movable`](Self::movable) in some direction.
    #[inline]
    pub(crate) fn movable_at_all(&self, way: Way, boxes: &B, reach: &B, allowed: &B) -> B {
        // This is written out so that each shift has a constant direction.
        (self.movable(way, boxes, reach, allowed, Direction::Left))
            .or(&self.movable(way, boxes, reach, allowed, Direction::Up))
            .or(&self.movable(way, boxes, reach, allowed, Direction::Right))
            .or(&self.movable(way, boxes, reach, allowed, Direction::Down))
    }

    /// The boxes that a player with the region `reach` can move one step in `direction`, onto one
    /// of the squares `allowed`.
    #[inline(always)]
    pub(crate) fn movable(
        &self,
        way: Way,
        boxes: &B,
        reach: &B,
        allowed: &B,
        direction: Direction,
    ) -> B {
        let back = direction.opposite();
        match way {
            Way::Push => {
                let room = self.shift(&allowed.minus(boxes), back);
                boxes.and(&room).and(&self.shift(reach, direction))
            }
            Way::Pull => {
                let stands = reach.and(allowed).and(&self.shift(reach, back));
                boxes.and(&self.shift(&stands, back))
            }
        }
    }
}
