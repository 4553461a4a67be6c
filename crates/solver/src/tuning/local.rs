//! The numbers that steer the [local search](crate::fast), and the settings that it draws.
//!
//! Most were chosen by drawing all of them afresh for each round, over tens of thousands of rounds, and
//! keeping the values whose rounds improved the best score most for their time. Short rounds do best.

use std::ops::RangeInclusive;

use super::Sampler;

/// The local search's share of the work. The other strategies have 15 to 20 between them, and seldom
/// solve a level with a hundred boxes.
pub(crate) fn share(boxes: usize, squares: usize) -> u64 {
    (boxes / 3 + boxes * boxes / 200 + squares / 500).clamp(1, 200) as u64
}

/// What counts against a position. One push is [`push`](Self::push) points.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    /// For each push that the flow from one end to the other stands for.
    pub(crate) push: i64,
    /// For each box that has none on its square at the other end.
    pub(crate) unmatched: i64,
    pub(crate) region: i64,
    pub(crate) blocked_loop: i64,
    /// For each free square that the player cannot walk to.
    pub(crate) unreached: i64,
    /// For each block of two by two squares, by the boxes and walls in it: two side by side, two
    /// that touch at a corner, three, or four.
    pub(crate) pair: i64,
    pub(crate) diagonal: i64,
    pub(crate) three: i64,
    pub(crate) four: i64,
}

/// The weights by which rounds are compared.
pub(crate) const USUAL: Weights = Weights {
    push: 4,
    unmatched: 16,
    region: 40,
    blocked_loop: 8,
    unreached: 2,
    pair: 0,
    diagonal: 4,
    three: 6,
    four: 20,
};

/// A round is kept if it makes the score worse by less than a random amount up to this.
pub(crate) const TOLERANCE: usize = 32;

/// The most times that the ends are repaired in one round, if there is a round to go back to or not.
pub(crate) fn repairs(can_undo: bool) -> usize {
    if can_undo { 2 } else { 20 }
}

/// Surcharges grow only after this many rounds with no new best score.
pub(crate) const ROUNDS_BEFORE_SURCHARGES: usize = 3;
/// They grow within this many steps of the round's last change.
pub(crate) const SURCHARGE_RADIUS: usize = 3;
/// The rounds that a phase gains for each unmatched square.
pub(crate) const PHASE_ROUNDS_PER_SQUARE: usize = 4;

/// Parts are solved only when the ends differ on at most this many squares.
pub(crate) const PART_DIFFERENCES: usize = 12;
/// An unmatched box joins a part if it is within this many steps of the routes of the others.
pub(crate) const PART_GAP: usize = 5;

/// The multiple of the least work that the part with this `number` gets. Each power of two up to 64 gets
/// the same work in all, as in Luby's restarts.
pub(crate) fn part_length(number: u64) -> u64 {
    1 << number.trailing_zeros().min(6)
}

/// The most boxes of a part, apart from those on its routes.
pub(crate) struct PartSize {
    pub(crate) unmatched: usize,
    pub(crate) neighbours: usize,
}

/// How the surcharges change during one phase.
pub(crate) struct PhaseSettings {
    /// What a round adds on each square where the ends still differ.
    pub(crate) rise: i32,
    /// Whether it begins at the best pair with no surcharges, and not where it is with half of them.
    pub(crate) goes_back: bool,
}

/// How much is searched in one window.
pub(crate) struct Effort {
    pub(crate) boxes: RangeInclusive<usize>,
    /// The search ends after this many positions in a row that are no improvement.
    pub(crate) patience: usize,
}

/// A box is tried with each of these in turn. The first takes one box one macro move at a time.
pub(crate) const EFFORTS: [Effort; 4] = [
    Effort {
        boxes: 1..=1,
        patience: 1,
    },
    Effort {
        boxes: 3..=10,
        patience: 5,
    },
    Effort {
        boxes: 4..=12,
        patience: 14,
    },
    Effort {
        boxes: 7..=12,
        patience: 120,
    },
];

/// The most squares round a window's first box, for a window with this many `boxes`.
pub(crate) fn window_squares(boxes: usize) -> usize {
    15 + 6 * boxes
}

/// A lone box whose route has more squares than this may go anywhere.
pub(crate) const SHORT_ROUTE: usize = 4;

/// The moves of each box that are queued from one position.
pub(crate) const MOVES_PER_BOX: usize = 3;
/// Points against a move for each time that the search has put a box on the same square.
pub(crate) const REVISIT: i64 = 4;
/// Points in favour of a move for each move before it, which make the search see an idea through.
pub(crate) const DEPTH: i64 = 6;

/// Before moves are kept, the corrals next to them that have at most this many squares are tested.
pub(crate) const CORRAL_SQUARES: usize = 30;
/// A corral is tested with one layer of boxes round it, then with two, and so on up to this many.
pub(crate) const FENCE_DEPTH: usize = 2;
/// How many times its usual positions the sub-search of such a corral gets.
pub(crate) const CORRAL_EFFORT: usize = 4;

/// How one round improves the two ends.
#[derive(Clone, Copy)]
pub(crate) struct RoundSettings {
    pub(crate) weights: Weights,
    /// How many of the [`EFFORTS`] are tried, and the least that the next window gets.
    pub(crate) efforts: usize,
    pub(crate) next_effort: usize,
    /// By way, whether that end waits until the other can do no more.
    pub(crate) waits: [bool; 2],
}

impl RoundSettings {
    pub(crate) const FIRST: Self = Self {
        weights: USUAL,
        efforts: 3,
        next_effort: 0,
        waits: [false; 2],
    };
}

/// What is taken back before a round.
pub(crate) struct RuinSettings {
    /// Whether the place is on the fence that keeps the player from unmatched boxes, or among those boxes.
    pub(crate) is_at_fence: bool,
    pub(crate) radius: usize,
    /// By way, whether that end has moves taken back.
    pub(crate) ends: [bool; 2],
}

impl Sampler {
    /// The settings with which the search starts again from the beginning.
    pub(crate) fn first_round(&mut self) -> RoundSettings {
        RoundSettings {
            efforts: RoundSettings::FIRST.efforts,
            next_effort: 0,
            ..self.round(0)
        }
    }

    /// The settings of a round that follows `stale` ones with no new best score.
    pub(crate) fn round(&mut self, stale: usize) -> RoundSettings {
        let (crowding, halves) = (self.any(&[1, 2]), self.any(&[1, 2, 2, 4]));
        let drawn = Weights {
            push: USUAL.push,
            unmatched: self.any(&[0, 4, 16]),
            region: self.any(&[30, 60, 120]),
            blocked_loop: self.any(&[0, 0, 8]),
            unreached: self.any(&[1, 3, 8]),
            pair: crowding * self.any(&[0, 1]),
            diagonal: crowding * self.any(&[2, 4, 7]),
            three: crowding * self.any(&[1, 3, 5]),
            four: crowding * self.any(&[6, 12]),
        };
        let mut weights = self.any(&[USUAL, drawn]);
        weights.push = weights.push * halves / 2;
        weights.unmatched = weights.unmatched * halves / 2;
        RoundSettings {
            weights,
            // Larger windows pay only once the quick rounds have stopped helping.
            efforts: if stale < 30 {
                2
            } else {
                self.any(&[2, 2, 2, 2, 3])
            },
            next_effort: self.any(&[0, 0, 2, 2, 2, 3]),
            waits: self.any(&[[false; 2], [false; 2], [true, false], [false, true]]),
        }
    }

    pub(crate) fn phase(&mut self) -> PhaseSettings {
        PhaseSettings {
            rise: self.any(&[2, 5, 10, 20]),
            goes_back: self.any(&[false, true]),
        }
    }

    pub(crate) fn part(&mut self) -> PartSize {
        PartSize {
            unmatched: self.any(&[1, 2, 4, 8]),
            neighbours: 2 + self.below(8),
        }
    }

    /// The sampler for the searches of one part. They have their usual settings, but ties of their own.
    pub(crate) fn for_part(&mut self) -> Self {
        Self::new(self.below(1 << 20) as u64, false)
    }

    /// The ruin before a round that solves a part, or before one that does not.
    pub(crate) fn ruin(&mut self, has_part: bool) -> RuinSettings {
        // Some rounds only try the same place again with other windows and weights, or with a part.
        let ends = self.any(&[[true, false], [false, true], [true; 2], [true; 2]]);
        let usual = if has_part { [false; 2] } else { ends };
        RuinSettings {
            is_at_fence: self.any(&[false, true]),
            radius: self.any(&[0, 1, 2, 4]),
            ends: self.any(&[ends, usual, usual, [false; 2]]),
        }
    }

    /// Of the `count` improvements that touch a ruined place, how many of the earliest are spared.
    pub(crate) fn spared(&mut self, count: usize) -> usize {
        let some = self.below(count.max(1));
        count.saturating_sub(self.any(&[1, 1, 3, count - some, count]))
    }

    /// Whether a ruin also moves the square on which the player ends the level.
    pub(crate) fn changes_root(&mut self, is_shut_in: bool) -> bool {
        self.below(if is_shut_in { 3 } else { 10 }) == 0
    }

    /// How far a box may stray from the route that the flow gives it. A lone box may go a long way round.
    pub(crate) fn route_margin(&mut self, is_lone: bool) -> usize {
        self.any(if is_lone { &[1, 2, 4, 12] } else { &[1, 2] })
    }

    /// The steps by which a window reaches beyond its last box.
    pub(crate) fn window_margin(&mut self) -> usize {
        self.any(&[2, 3, 4])
    }
}
