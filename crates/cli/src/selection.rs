//! Which puzzles of a file a run takes. Numbers count from 1.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// `--shard I/N`: every Nth puzzle, from the Ith.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    first: usize,
    step: usize,
}

impl Shard {
    pub fn takes(self, number: usize) -> bool {
        self.step == 1 || number % self.step == self.first % self.step
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(first, step): (&str, &str)| first.parse().ok().zip(step.parse().ok());
        match text.split_once('/').and_then(parse) {
            Some((first, step)) if (1..=step).contains(&first) => Ok(Self { first, step }),
            _ => Err("give I/N with I from 1 to N, such as 2/8"),
        }
    }
}

/// `--level 1-10,15`. A range may be open, as in `40-`.
#[derive(Clone, Debug)]
pub struct Ranges(Vec<RangeInclusive<usize>>);

impl Ranges {
    pub fn takes(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// Nothing after this number is taken.
    pub fn last(&self) -> usize {
        self.0.iter().map(|range| *range.end()).fold(0, usize::max)
    }

    /// The first range that starts past the end of a file of `count` puzzles. One that only ends
    /// past it is fine.
    pub fn first_missing(&self, count: usize) -> Option<usize> {
        self.0
            .iter()
            .map(|range| *range.start())
            .filter(|&start| start > count)
            .min()
    }
}

impl FromStr for Ranges {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part| parse_range(part).filter(|range| *range.start() > 0);
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges
            .map(Self)
            .ok_or("give numbers from 1 and rising ranges, such as 1-10,15")
    }
}

/// Reads `10-20`, `10-` or `10`, unless the range falls.
pub fn parse_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let first = first.trim().parse().ok()?;
    let last = match last.trim() {
        "" => usize::MAX,
        last => last.parse().ok()?,
    };
    (first <= last).then_some(first..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_divide_the_puzzles() {
        let taken = |text: &str| -> Vec<_> {
            let shard: Shard = text.parse().unwrap();
            (1..=7).filter(|&number| shard.takes(number)).collect()
        };
        assert_eq!(taken("1/3"), [1, 4, 7]);
        assert_eq!(taken("3/3"), [3, 6]);
        for bad in ["0/3", "4/3", "1/0", "1", "a/b"] {
            assert!(bad.parse::<Shard>().is_err(), "{bad}");
        }
    }

    #[test]
    fn ranges_take_what_they_name() {
        let ranges: Ranges = "2-3, 5,8-".parse().unwrap();
        assert!(
            (1..=9)
                .filter(|&number| ranges.takes(number))
                .eq([2, 3, 5, 8, 9])
        );
        assert_eq!(ranges.first_missing(4), Some(5));
        for bad in ["", "0", "3-2", "-1", "1,,2", "x"] {
            assert!(bad.parse::<Ranges>().is_err(), "{bad}");
        }
    }
}
