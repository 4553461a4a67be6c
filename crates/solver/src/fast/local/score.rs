//! How good a pair of ends is. Lower is better.
//!
//! The score adds up how far the two ends are apart, and how much the boxes of each are in the way. The
//! second part makes the ends meet in an open position, where few moves are mistakes. So a goal room is
//! emptied by pulls, which finds its packing order, and a lattice of boxes is drawn up into rows.
//!
//! *Crowding* is counted over all blocks of two by two squares. A box is in four of them, so what it adds
//! depends only on the ring of eight squares round it.

use crate::bits::Bits;
use crate::fast::moves::Connectivity;
use crate::fast::obstacles::Obstacles;
use crate::maze::{Maze, Placement};
use crate::tuning::local::Weights;

/// Weights, with the crowding worked out for every ring.
pub(super) struct Scorer {
    pub(super) weights: Weights,
    by_ring: [i16; 256],
}

impl Scorer {
    pub(super) fn new(weights: Weights) -> Self {
        // The bits go round the block, so those that alternate are a diagonal.
        let block = |obstacles: u8| match obstacles.count_ones() {
            4 => weights.four,
            3 => weights.three,
            2 if matches!(obstacles, 0b0101 | 0b1010) => weights.diagonal,
            2 => weights.pair,
            _ => 0,
        };
        let by_ring = std::array::from_fn(|ring| {
            let others = [0, 2, 4, 6].map(|side| (ring as u8).rotate_right(side) & 0b111);
            others
                .map(|others| block(others | 0b1000) - block(others))
                .iter()
                .sum::<i64>() as i16
        });
        Self { weights, by_ring }
    }

    /// What a box adds on a square with this `ring`, if the other end has a box there or not.
    #[inline(always)]
    pub(super) fn of_box(&self, ring: u8, is_matched: bool) -> i64 {
        i64::from(self.by_ring[usize::from(ring)]) + self.weights.unmatched * i64::from(!is_matched)
    }

    #[inline(always)]
    pub(super) fn of_floor(&self, floor: Connectivity) -> i64 {
        self.weights.region * i64::from(floor.regions)
            + self.weights.blocked_loop * i64::from(floor.blocked_loops)
    }

    /// The whole score of two `ends` that are `pushes` apart.
    pub(super) fn total<B: Bits>(
        &self,
        maze: &Maze<B>,
        ends: [&Placement<B>; 2],
        pushes: i64,
        obstacles: &mut Obstacles,
    ) -> i64 {
        let unmatched = ends[0].boxes.minus(&ends[1].boxes).len() as i64;
        let mut total = self.weights.push * pushes + self.weights.unmatched * unmatched;
        for end in ends {
            total += self.weights.region * obstacles.set(&end.boxes) as i64
                + self.weights.blocked_loop * obstacles.blocked_loops() as i64
                + self.weights.unreached * end.corrals(maze).len() as i64;
            total += obstacles
                .take_all()
                .map(|ring| self.of_box(ring, true))
                .sum::<i64>();
        }
        total
    }
}
