//! The exact distance to the end from every position of a small Sokoban level.
//!
//! A search makes hundreds of claims about one level, so this solves all positions with some number
//! of boxes at once, backwards from the end. A set of cells is one word, with eight bits to a row.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::sokoban::{Place, Warehouse};

/// The most rows of a level.
pub const ROWS: usize = 8;
/// The most columns. The eighth is never floor, so that no step wraps round to another row.
pub const COLUMNS: usize = 7;
const MOST_POSITIONS: usize = 20_000;

/// Boxes, and all the cells that the player can walk to.
pub type Placement = (u64, u64);

/// One push or pull: the cell of the box, and `L`, `U`, `R` or `D`.
pub type Step = (u64, char);

/// The set of `places`.
pub fn set(places: impl IntoIterator<Item = Place>) -> u64 {
    let bit = |(row, column): Place| 1 << (8 * row + column);
    places.into_iter().map(bit).sum()
}

/// The game of pushing boxes to goals, or that of pulling them back to where they start.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    by_pulls: bool,
    floor: u64,
    targets: u64,
    /// The player must end within reach of one of these cells.
    player_ends: u64,
}

impl Game {
    /// The game on a level of at most [`ROWS`] by [`COLUMNS`].
    pub fn new(level: &Warehouse, by_pulls: bool) -> Self {
        assert!(level.0.len() <= ROWS && level.0[0].len() <= COLUMNS);
        let floor = set(level.find(" .$*@+"));
        let (targets, player_ends) = if by_pulls {
            (set(level.find("$*")), set(level.find("@+")))
        } else {
            (set(level.find(".*+")), floor)
        };
        Self {
            by_pulls,
            floor,
            targets,
            player_ends,
        }
    }

    /// The position with these `boxes` and the player on the cell `player`.
    pub fn position(&self, boxes: u64, player: u64) -> Placement {
        let mut reach = player;
        loop {
            let around = reach << 1 | reach >> 1 | reach << 8 | reach >> 8;
            let grown = reach | around & self.floor & !boxes;
            if grown == reach {
                return (boxes, reach);
            }
            reach = grown;
        }
    }

    /// The position after `step`, unless the rules forbid it.
    pub fn after(&self, (boxes, reach): Placement, (from, way): Step) -> Option<Placement> {
        let to = beside(from, way);
        let (stand, end) = if self.by_pulls {
            (to, beside(to, way))
        } else {
            (beside(from, opposite(way)), from)
        };
        let moved = boxes & !from | to;
        let is_legal = boxes & from != 0
            && reach & stand != 0
            && to & self.floor & !boxes != 0
            && end & self.floor & !moved != 0;
        is_legal.then(|| self.position(moved, end))
    }

    /// The least total `cost` of finishing from each position of `count` boxes that can be finished.
    /// `None` means that there are too many.
    pub fn solve_all(
        &self,
        count: u32,
        cost: &dyn Fn(Step) -> u32,
    ) -> Option<HashMap<Placement, u32>> {
        let reverse = Self {
            by_pulls: !self.by_pulls,
            ..*self
        };
        let mut queue = BinaryHeap::new();
        let mut boxes = self.targets;
        loop {
            if boxes.count_ones() == count {
                let ends = cells(self.player_ends & !boxes);
                queue.extend(ends.map(|player| (Reverse(0), self.position(boxes, player))));
            }
            if boxes == 0 {
                break;
            }
            // The next smaller subset of the targets.
            boxes = (boxes - 1) & self.targets;
        }
        let mut least = HashMap::new();
        while let Some((Reverse(total), position)) = queue.pop() {
            if least.contains_key(&position) {
                continue;
            }
            if least.len() == MOST_POSITIONS {
                return None;
            }
            least.insert(position, total);
            for from in cells(position.0) {
                for way in ['L', 'U', 'R', 'D'] {
                    if let Some(before) = reverse.after(position, (from, way))
                        && !least.contains_key(&before)
                    {
                        let step = (beside(from, way), opposite(way));
                        queue.push((Reverse(total + cost(step)), before));
                    }
                }
            }
        }
        Some(least)
    }

    /// The least cost of finishing by pushes, at `each` cost for a move and for a push on top of that.
    /// The search keeps to the positions that are `solvable`, which must hold the start.
    pub fn least_cost(
        &self,
        (boxes, player): (u64, u64),
        [per_move, per_push]: [u32; 2],
        solvable: &HashMap<Placement, u32>,
    ) -> u32 {
        let mut queue = BinaryHeap::from([(Reverse(0), boxes, player)]);
        let mut seen = HashSet::new();
        loop {
            let (Reverse(total), boxes, player) = queue.pop().expect("the start is solvable");
            if boxes & !self.targets == 0 {
                return total;
            }
            if !seen.insert((boxes, player)) {
                continue;
            }
            for way in ['L', 'U', 'R', 'D'] {
                let next = beside(player, way);
                if next & self.floor & !boxes != 0 {
                    queue.push((Reverse(total + per_move), boxes, next));
                } else if let Some(after) = self.after((boxes, player), (next, way))
                    && solvable.contains_key(&after)
                {
                    queue.push((Reverse(total + per_move + per_push), after.0, next));
                }
            }
        }
    }
}

/// Each member of `set`, as a set of its own.
pub fn cells(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

fn beside(cell: u64, way: char) -> u64 {
    match way {
        'L' => cell >> 1,
        'U' => cell >> 8,
        'R' => cell << 1,
        _ => cell << 8,
    }
}

fn opposite(way: char) -> char {
    match way {
        'L' => 'R',
        'U' => 'D',
        'R' => 'L',
        _ => 'U',
    }
}
