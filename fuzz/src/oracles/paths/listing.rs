//! Listing, ranking and sampling paths.

use std::collections::BTreeMap;

use arbitrary::Unstructured;
use quadrille_board::{Budget, Cell, Size};
use quadrille_paths::{BigUint, Kind, Lattice, NotAPath, Path, RankError};

use super::kinds::rankings;
use crate::generators::grid::{self, draw_lattice};
use crate::generators::paths::field;
use crate::harness::{Checked, show, useful_if};

/// The iterator, `nth` and `rank` all follow dictionary order.
pub fn dictionary_order(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(5, 6))?;
    show!("{}", draw_lattice(&lattice));
    let (budget, expected) = (Budget::new(), field(&lattice).walks("DR"));
    let paths: Vec<Path> = lattice.paths(&budget).unwrap().collect();
    assert_eq!(
        paths.iter().map(Path::to_string).collect::<Vec<_>>(),
        expected
    );
    assert!(paths.is_sorted());
    for ranking in rankings(u, &lattice, Kind::Monotone)? {
        assert_eq!(*ranking.count(), paths.len().into());
        for index in 0..=paths.len() {
            assert_eq!(
                ranking.nth(&index.into(), &budget).unwrap().as_ref(),
                paths.get(index)
            );
        }
        for (index, path) in paths.iter().enumerate() {
            assert_eq!(ranking.rank(path, &budget), Ok(index.into()));
        }
    }
    useful_if(paths.len() > 1)
}

/// A drawing is the board, with an arrow for each step.
pub fn drawings(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(5, 6))?;
    show!("{}", draw_lattice(&lattice));
    let field = field(&lattice);
    let walks = field.walks("DR");
    let walk = u.choose(&walks).map_or("", String::as_str);
    let glyph = |&free: &bool| if free { '.' } else { '#' };
    let mut rows: Vec<Vec<char>> = field
        .free
        .iter()
        .map(|row| row.iter().map(glyph).collect())
        .collect();
    for ((row, column), mark) in [(field.start, 'S'), (field.end, 'E')] {
        if field.free[row][column] {
            rows[row][column] = mark;
        }
    }
    let (mut row, mut column) = field.start;
    for is_down in walk.chars().map(|letter| letter == 'D') {
        rows[row][column] = if is_down { 'v' } else { '>' };
        *if is_down { &mut row } else { &mut column } += 1;
    }
    let expected: Vec<String> = rows.iter().map(String::from_iter).collect();
    assert_eq!(
        lattice.draw(&walk.parse().unwrap()).to_string(),
        expected.join("\n")
    );
    useful_if(!walk.is_empty())
}

/// With indices past a word, each way of ranking gives the same path, and `rank(nth(i)) == i`.
pub fn big_ranks(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(36..=60)?, u.int_in_range(36..=60)?);
    let blocked: arbitrary::Result<Vec<Cell>> = (0..u.int_in_range(0..=12)?)
        .map(|_| grid::cell(u, size))
        .collect();
    let lattice = Lattice::new(size).with_blocked(blocked?).unwrap();
    let (budget, count) = (Budget::new(), field(&lattice).table(false));
    if count == BigUint::ZERO {
        return useful_if(false);
    }
    let index = BigUint::from(u.arbitrary::<u128>()?) % &count;
    show!("index {index} on\n{}", draw_lattice(&lattice));
    let found = rankings(u, &lattice, Kind::Monotone)?
        .into_iter()
        .map(|ranking| {
            let path = ranking.nth(&index, &budget).unwrap().unwrap();
            assert_eq!(
                (ranking.count(), &ranking.rank(&path, &budget).unwrap()),
                (&count, &index)
            );
            path
        });
    let found: Vec<Path> = found.collect();
    assert!(found.iter().all(|path| *path == found[0]));
    useful_if(count.bits() > 64)
}

/// Any string of steps is a path just if it is listed, and its first fault is the one that is named.
pub fn stray_paths(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(4, 4))?;
    let letters = (0..u.int_in_range(0..=7)?).map(|_| u.choose(&['D', 'R']).copied());
    let text: String = letters.collect::<arbitrary::Result<_>>()?;
    show!("{text} on\n{}", draw_lattice(&lattice));
    let path: Path = text.to_lowercase().parse().unwrap();
    assert_eq!(
        (path.to_string(), path.len(), path.is_empty()),
        (text.clone(), text.len(), text.is_empty())
    );

    let field = field(&lattice);
    let after = |steps: usize| {
        let down = text[..steps].matches('D').count();
        Cell::new(field.start.0 + down, field.start.1 + steps - down)
    };
    let fault = |step| match field
        .free
        .get(after(step).row())
        .and_then(|row| row.get(after(step).column()))
    {
        Some(true) => None,
        _ if step == 0 => Some(NotAPath::NoStart),
        Some(false) => Some(NotAPath::Blocked {
            step,
            cell: after(step),
        }),
        None => Some(NotAPath::Leaves { step }),
    };
    let index = field.walks("DR").iter().position(|walk| *walk == text);
    let (last, end) = (after(text.len()), lattice.end());
    let missed = NotAPath::Misses { last, end };
    let expected = index
        .map(BigUint::from)
        .ok_or((0..=text.len()).find_map(fault).unwrap_or(missed));
    let ranking = lattice.ranking(&Budget::new()).unwrap();
    assert_eq!(
        ranking.rank(&path, &Budget::new()),
        expected.map_err(RankError::from)
    );
    useful_if(!text.is_empty())
}

/// Samples are paths, repeat with their seed, and come equally often.
pub fn uniform_samples(u: &mut Unstructured) -> Checked {
    const EACH: usize = 200;
    // Around a block, so few shuffles succeed that samples are drawn by index.
    let lattice = if u.arbitrary()? {
        let (side, margin) = (u.int_in_range(6..=8)?, u.int_in_range(0..=1)?);
        Lattice::from_fn(Size::new(side, side), |cell| {
            (1..side - 1).contains(&cell.row()) && (1..side - 1 - margin).contains(&cell.column())
        })
    } else {
        Lattice::arbitrary_within(u, Size::new(4, 5))?
    };
    let seed = u.arbitrary()?;
    show!("seed {seed} on\n{}", draw_lattice(&lattice));
    let (budget, paths) = (Budget::new(), field(&lattice).walks("DR"));
    let ranking = lattice.ranking(&budget).unwrap();
    assert!(
        ranking
            .samples(seed, &budget)
            .take(5)
            .eq(ranking.samples(seed, &budget).take(5))
    );
    let mut tally = BTreeMap::new();
    for path in ranking
        .samples(seed, &budget)
        .take((EACH * paths.len()).max(1))
    {
        *tally.entry(path.unwrap().to_string()).or_insert(0_usize) += 1;
    }
    assert!(tally.keys().eq(&paths));
    // Over eight standard deviations, which no campaign will meet by chance.
    assert!(
        tally.values().all(|times| times.abs_diff(EACH) < 120),
        "{tally:?}"
    );
    useful_if(paths.len() > 1)
}
