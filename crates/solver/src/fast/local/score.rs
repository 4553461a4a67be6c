//! How good a pair of ends is. Lower is better.
//!
//! The score adds up how far the two ends are apart, and how much the boxes of each are in the way. The
//! second part makes the ends meet in an open position, where few moves are mistakes. So a goal room is
//! emptied by pulls, which finds its packing order, and a lattice of boxes is drawn up into rows.
//!
//! *Crowding* is counted over all blocks of two by two squares. A box is in four of them, so what it adds
//! depends only on the ring of eight squares round it.
//!
//! A square on which the ends go on differing gets a growing *surcharge*, until it pays to move the
//! difference elsewhere, where it may be easier to mend. This is the breakout method (Morris, 1993).

use crate::bits::{Bits, Square};
use crate::fast::moves::Connectivity;
use crate::fast::obstacles::Obstacles;
use crate::maze::{Maze, Placement};
use crate::tuning::local::{USUAL, Weights};

/// The score of the window searches of one round.
pub(super) struct Scorer {
    pub(super) weights: Weights,
    crowding: Crowding,
    /// By square, what it costs that only one end has a box there.
    pub(super) surcharges: Vec<i32>,
}

/// What a box adds by crowding, for every ring.
struct Crowding([i16; 256]);

impl Crowding {
    fn new(weights: Weights) -> Self {
        // The bits go round the block, so those that alternate are a diagonal.
        let block = |obstacles: u8| match obstacles.count_ones() {
            4 => weights.four,
            3 => weights.three,
            2 if matches!(obstacles, 0b0101 | 0b1010) => weights.diagonal,
            2 => weights.pair,
            _ => 0,
        };
        Self(std::array::from_fn(|ring| {
            let others = [0, 2, 4, 6].map(|side| (ring as u8).rotate_right(side) & 0b111);
            let added = others.map(|others| block(others | 0b1000) - block(others));
            added.iter().sum::<i64>() as i16
        }))
    }

    #[inline(always)]
    fn of(&self, ring: u8) -> i64 {
        self.0[usize::from(ring)].into()
    }
}

impl Scorer {
    pub(super) const BYTES_PER_SQUARE: usize = size_of::<i32>();

    pub(super) fn new(weights: Weights, squares: usize) -> Self {
        Self {
            weights,
            crowding: Crowding::new(weights),
            surcharges: vec![0; squares],
        }
    }

    pub(super) fn set_weights(&mut self, weights: Weights) {
        (self.weights, self.crowding) = (weights, Crowding::new(weights));
    }

    /// What a box adds on `square`, which has this `ring`, if the other end has a box there or not.
    #[inline(always)]
    pub(super) fn of_box(&self, square: Square, ring: u8, is_matched: bool) -> i64 {
        let surcharge = i64::from(self.surcharges[square]);
        let difference = if is_matched {
            -surcharge
        } else {
            surcharge + self.weights.unmatched
        };
        self.crowding.of(ring) + difference
    }

    #[inline(always)]
    pub(super) fn of_floor(&self, floor: Connectivity) -> i64 {
        self.weights.region * i64::from(floor.regions)
            + self.weights.blocked_loop * i64::from(floor.blocked_loops)
    }

    /// The surcharges of two `ends`.
    pub(super) fn of_differences<B: Bits>(&self, [first, last]: [&Placement<B>; 2]) -> i64 {
        let differences = first.boxes.xor(&last.boxes);
        (differences
            .iter()
            .map(|square| i64::from(self.surcharges[square])))
        .sum()
    }
}

/// The score by which rounds are compared, for two `ends` that are `pushes` apart. It has no surcharges.
pub(super) fn usual_score<B: Bits>(
    maze: &Maze<B>,
    ends: [&Placement<B>; 2],
    pushes: i64,
    obstacles: &mut Obstacles,
) -> i64 {
    let unmatched = ends[0].boxes.minus(&ends[1].boxes).len() as i64;
    let (crowding, mut total) = (
        Crowding::new(USUAL),
        USUAL.push * pushes + USUAL.unmatched * unmatched,
    );
    for end in ends {
        total += USUAL.region * obstacles.set(&end.boxes) as i64
            + USUAL.blocked_loop * obstacles.blocked_loops() as i64
            + USUAL.unreached * end.corrals(maze).len() as i64;
        total += obstacles
            .take_all()
            .map(|ring| crowding.of(ring))
            .sum::<i64>();
    }
    total
}
