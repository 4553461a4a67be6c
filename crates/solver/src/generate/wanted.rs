//! The lengths that a level's shortest solutions are to have.

use std::fmt;
use std::ops::RangeInclusive;

/// The ranges that were asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Wanted {
    pub(super) pushes: Option<RangeInclusive<usize>>,
    pub(super) moves: Option<RangeInclusive<usize>>,
}

impl Wanted {
    pub(super) fn is_anything(&self) -> bool {
        self.pushes.is_none() && self.moves.is_none()
    }

    /// The most pushes that a level may take.
    pub(super) fn most_pushes(&self) -> usize {
        let ranges = self.pushes.iter().chain(&self.moves);
        ranges.fold(usize::MAX, |most, range| most.min(*range.end()))
    }

    /// Why no level with `boxes` boxes can be in these ranges, if that is plain.
    pub(super) fn contradiction(&self, boxes: usize) -> Option<&'static str> {
        let mut ranges = self.pushes.iter().chain(&self.moves);
        let least_pushes = self.pushes.as_ref().map_or(0, |range| *range.start());
        if ranges.any(RangeInclusive::is_empty) {
            Some("a range must not end below its start")
        } else if self.most_pushes() < boxes {
            Some("every box has to move, so a level takes at least one push for each box")
        } else if self.most_pushes() < least_pushes {
            Some("every push is a move, so a level cannot take more pushes than moves")
        } else {
            None
        }
    }

    /// How far a level with these fewest `pushes` and `moves` is outside the ranges.
    pub(super) fn gap(&self, pushes: usize, moves: usize) -> usize {
        let outside = |range: &Option<RangeInclusive<usize>>, length: usize| {
            (range.as_ref()).map_or(0, |range| {
                length.abs_diff(length.clamp(*range.start(), *range.end()))
            })
        };
        outside(&self.pushes, pushes).saturating_add(outside(&self.moves, moves))
    }
}

/// The level that came nearest to the ranges that a [`Generator`](crate::Generator) could not meet.
/// It prints as its length in the measures that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nearest {
    pub(super) gap: usize,
    pub(super) pushes: Option<usize>,
    pub(super) moves: Option<usize>,
}

impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |count: Option<usize>, one, many| {
            count.map(|count| format!("{count} {}", if count == 1 { one } else { many }))
        };
        let lengths = [
            words(self.pushes, "push", "pushes"),
            words(self.moves, "move", "moves"),
        ];
        f.pad(
            &lengths
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" and "),
        )
    }
}
