//! Every kind of path against its enumeration: counts, distributions, order, checking and samples.

use std::collections::BTreeMap;

use arbitrary::{Result, Unstructured};
use quadrille_board::{Budget, Cell, Size};
use quadrille_paths::internals::{self, Lookup};
use quadrille_paths::{BigUint, Kind, Lattice, Measure, Modulus, Path};

use super::check_count;
use crate::generators::grid::{self, draw_lattice};
use crate::generators::paths::{field, rings, tracks, trail};
use crate::harness::{Checked, show, useful_if};
use crate::naive::paths as naive;

/// A kind, a small lattice that is likely to have such paths, and all of them in their order.
fn small_case(u: &mut Unstructured) -> Result<(Kind, Lattice, Vec<String>)> {
    let kind: Kind = u.arbitrary()?;
    let size = *u.choose(&[(4, 4), (3, 6), (5, 4), (4, 5), (7, 2)])?;
    let size = Size::new(size.0, size.1);
    let lattice = match kind {
        _ if u.ratio(1, 4)? => Lattice::arbitrary_within(u, size)?,
        Kind::Hamiltonian => trail(u, size)?,
        Kind::Cycle | Kind::HamiltonianCycle => rings(u, size)?,
        _ => Lattice::arbitrary_within(u, size)?,
    };
    show!("{kind} paths on\n{}", draw_lattice(&lattice));
    let paths = field(&lattice).in_order(kind.name());
    Ok((kind, lattice, paths))
}

/// Counts and distributions are those of the enumeration.
pub fn distributions(u: &mut Unstructured) -> Checked {
    let (kind, lattice, paths) = small_case(u)?;
    check_count(u, &lattice, kind, paths.len())?;
    let (budget, modulus): (_, Modulus) = (Budget::new(), u.arbitrary()?);
    for &measure in Measure::ALL {
        let mut expected = BTreeMap::new();
        for path in &paths {
            *expected
                .entry(naive::measure(path, measure.name()))
                .or_insert(0_u64) += 1;
        }
        let exact = expected
            .iter()
            .map(|(&value, &count)| (value, count.into()));
        assert_eq!(
            lattice.distribution(kind, measure, &budget),
            Ok(exact.collect()),
            "{measure}"
        );
        let residues = expected
            .iter()
            .map(|(&value, count)| (value, count % modulus.get()));
        assert_eq!(
            lattice.distribution_mod(kind, measure, modulus, &budget),
            Ok(residues.collect()),
            "{measure} modulo {modulus}"
        );
    }
    useful_if(paths.len() > 1)
}

/// The iterator, `nth` and `rank` follow the stated order.
pub fn stated_order(u: &mut Unstructured) -> Checked {
    let (kind, lattice, expected) = small_case(u)?;
    let budget = Budget::new();
    let paths: Vec<Path> = lattice.paths_of(kind, &budget).unwrap().collect();
    assert_eq!(
        paths.iter().map(Path::to_string).collect::<Vec<_>>(),
        expected
    );
    for ranking in rankings(u, &lattice, kind)? {
        assert_eq!(*ranking.count(), paths.len().into());
        assert_eq!(ranking.nth(&paths.len().into(), &budget), Ok(None));
        for (index, path) in paths.iter().enumerate().step_by(paths.len() / 50 + 1) {
            assert_eq!(
                ranking.nth(&index.into(), &budget).unwrap().as_ref(),
                Some(path)
            );
            assert_eq!(ranking.rank(path, &budget), Ok(index.into()));
        }
    }
    useful_if(paths.len() > 1)
}

/// The ranking that a user gets, and each that a directed kind can be forced to.
pub(super) fn rankings(
    u: &mut Unstructured,
    lattice: &Lattice,
    kind: Kind,
) -> Result<Vec<quadrille_paths::Ranking>> {
    let stride = u.int_in_range(1..=9)?;
    let lookups = match kind {
        Kind::Monotone | Kind::Ballot => vec![Lookup::Table { stride }, Lookup::Formula],
        Kind::Delannoy => vec![Lookup::Table { stride }],
        _ => Vec::new(),
    };
    let forced = lookups
        .into_iter()
        .map(|lookup| internals::ranking(lattice, kind, lookup));
    let all = forced.chain([lattice.ranking_of(kind, &Budget::new())]);
    Ok(all.map(std::result::Result::unwrap).collect())
}

/// A string of steps passes just if it is one of the paths. A cycle passes, with the same rank, from
/// any of its cells and in either direction.
pub fn spellings(u: &mut Unstructured) -> Checked {
    let (kind, lattice, paths) = small_case(u)?;
    let stray: Path = u.arbitrary()?;
    assert_eq!(stray.to_string().parse(), Ok(stray.clone()));
    let mut text = u.choose(&paths).map_or(stray.to_string(), String::clone);
    let steps = text.find(':').map_or(0, |colon| colon + 1)..text.len();
    for _ in 0..u.int_in_range(0..=2)?.min(steps.len()) {
        let place = steps.start + u.choose_index(steps.len())?;
        text.replace_range(place..=place, u.choose(&["D", "L", "R", "U", "X"])?);
    }
    if kind.is_cycle() {
        let spellings = naive::spellings(&text);
        text.clone_from(u.choose(&spellings)?);
    }
    show!("{text}");

    let same = naive::spellings(&text);
    let index = paths.iter().position(|path| same.contains(path));
    let ranking = lattice.ranking_of(kind, &Budget::new()).unwrap();
    let rank = ranking.rank(&text.parse().unwrap(), &Budget::new());
    assert_eq!(rank.ok(), index.map(BigUint::from));
    useful_if(!paths.is_empty())
}

/// Samples are paths, repeat with their seed, and pass a chi-squared test.
pub fn uniform_kinds(u: &mut Unstructured) -> Checked {
    const EACH: usize = 30;
    let ((kind, lattice, paths), seed) = (small_case(u)?, u.arbitrary()?);
    if paths.len() > 60 {
        return useful_if(false);
    }
    let budget = Budget::new();
    let ranking = lattice.ranking_of(kind, &budget).unwrap();
    let samples = || ranking.samples(seed, &budget);
    assert!(samples().take(5).eq(samples().take(5)));
    let mut tally: BTreeMap<_, _> = paths.iter().map(|path| (path.clone(), 0_usize)).collect();
    for path in samples().take((EACH * paths.len()).max(1)) {
        *tally
            .get_mut(&path.unwrap().to_string())
            .expect("a sample is a path") += 1;
    }
    let squares = tally.values().map(|times| times.abs_diff(EACH).pow(2));
    let (chi_squared, freedom) = (
        squares.sum::<usize>() as f64 / EACH as f64,
        paths.len() as f64,
    );
    // By Laurent and Massart's bound, chance passes this about once in e²⁵ cases.
    assert!(
        chi_squared < freedom + 10.0 * freedom.sqrt() + 50.0,
        "{tally:?}"
    );
    useful_if(paths.len() > 1)
}

/// A kind, and a lattice on which its count is usually past a word.
fn large_case(u: &mut Unstructured) -> Result<(Kind, Lattice)> {
    let kind: Kind = u.arbitrary()?;
    let (rows, columns) = match kind {
        Kind::Monotone | Kind::Ballot => (u.int_in_range(38..=44)?, u.int_in_range(44..=50)?),
        Kind::Delannoy => (u.int_in_range(28..=32)?, u.int_in_range(28..=32)?),
        Kind::SelfAvoiding | Kind::Cycle => *u.choose(&[(3, 45), (32, 4)])?,
        _ => *u.choose(&[(4, 52), (51, 4)])?,
    };
    let size = Size::new(rows, columns);
    let obstacles = if kind.name().starts_with("hamiltonian") {
        0
    } else {
        u.int_in_range(0..=4)?
    };
    let blocked: Result<Vec<Cell>> = (0..obstacles).map(|_| grid::cell(u, size)).collect();
    let mut lattice = Lattice::new(size).with_blocked(blocked?).unwrap();
    if u.arbitrary()? {
        let (start, end) = (Cell::new(0, u.int_in_range(1..=3)?), lattice.end());
        lattice = lattice.with_ends(start, end).unwrap();
    }
    show!("{kind} paths on\n{}", draw_lattice(&lattice));
    Ok((kind, lattice))
}

/// With counts past a word: a distribution adds up to the count and has the residues of the modular one.
pub fn large_distributions(u: &mut Unstructured) -> Checked {
    let (kind, lattice) = large_case(u)?;
    let (budget, (measure, modulus)): (_, (Measure, Modulus)) = (Budget::new(), u.arbitrary()?);
    let count = lattice.count(kind, &budget).unwrap();
    let exact = lattice.distribution(kind, measure, &budget).unwrap();
    assert_eq!(exact.iter().map(|(_, count)| count).sum::<BigUint>(), count);
    let residues = lattice
        .distribution_mod(kind, measure, modulus, &budget)
        .unwrap();
    let widened = residues
        .into_iter()
        .map(|(value, residue)| (value, residue.into()));
    assert!(
        widened.eq(exact
            .into_iter()
            .map(|(value, count)| (value, count % modulus.get())))
    );
    useful_if(count.bits() > 64)
}

/// With indices past a word: each way of ranking gives the same path, and `rank` undoes `nth`.
pub fn large_ranks(u: &mut Unstructured) -> Checked {
    let (kind, lattice) = large_case(u)?;
    let budget = Budget::new();
    let count = lattice.count(kind, &budget).unwrap();
    if count == BigUint::ZERO {
        return useful_if(false);
    }
    let index = &count - 1_u8 - BigUint::from(u.arbitrary::<u128>()?) % &count;
    show!("index {index}");
    let mut found = Vec::new();
    for ranking in rankings(u, &lattice, kind)? {
        let path = ranking.nth(&index, &budget).unwrap().unwrap();
        assert_eq!(*ranking.count(), count);
        assert_eq!(ranking.rank(&path, &budget).as_ref(), Ok(&index));
        found.push(path);
    }
    assert!(found.iter().all(|path| *path == found[0]));
    useful_if(count.bits() > 64)
}

/// On boards too wide to enumerate: the cycles through the first free cell are the paths between its
/// two neighbours. Both sweeps find as many.
pub fn wide_cycles(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(8..=16)?, u.int_in_range(8..=16)?);
    let lattice = tracks(u, size)?;
    show!("{}", draw_lattice(&lattice));
    let first = size.cells().find(|&cell| lattice.is_free(cell)).unwrap();
    let [right, below] =
        [(0, 1), (1, 0)].map(|(down, right)| Cell::new(first.row() + down, first.column() + right));
    let Ok(opened) = lattice
        .clone()
        .with_blocked([first])
        .unwrap()
        .with_ends(right, below)
    else {
        return useful_if(false);
    };
    let budget = Budget::new().with_threads(1);
    let count = |lattice: &Lattice, kind| lattice.count(kind, &budget).unwrap();
    let cycles = count(&lattice, Kind::Cycle);
    assert_eq!(
        cycles,
        count(&opened, Kind::Cycle) + count(&opened, Kind::SelfAvoiding)
    );
    assert_eq!(
        count(&lattice, Kind::HamiltonianCycle),
        count(&opened, Kind::Hamiltonian)
    );
    assert_eq!(
        *lattice.ranking_of(Kind::Cycle, &budget).unwrap().count(),
        cycles
    );
    useful_if(cycles.bits() > 1)
}

/// Bounds that wander, so that the staircases are sometimes close and sometimes far apart.
pub fn staircases(u: &mut Unstructured) -> Checked {
    let (terms, stride) = (u.int_in_range(0..=200)?, *u.choose(&[1, 2, 5])?);
    let (mut lower, gap) = (u.int_in_range(0..=3_u64)?, *u.choose(&[1, 8, 60, 250])?);
    let mut bounds = Vec::new();
    for _ in 0..terms {
        lower += u.int_in_range(0..=stride)?;
        let slack = u.int_in_range(0..=3)?;
        bounds.push(lower.saturating_sub(slack)..lower + gap + u.int_in_range(0..=3)?);
    }
    if u.ratio(1, 8)? && !bounds.is_empty() {
        let index = u.choose_index(bounds.len())?;
        bounds[index].end = u.int_in_range(0..=bounds[index].end)?;
    }
    let (budget, modulus): (_, Modulus) = (Budget::new(), u.arbitrary()?);
    show!("{bounds:?} modulo {modulus}");

    let expected = naive::sequences_between(&bounds);
    assert_eq!(
        quadrille_paths::count_between(&bounds, &budget).as_ref(),
        Ok(&expected)
    );
    let residue = quadrille_paths::count_between_mod(&bounds, modulus, &budget);
    assert_eq!(residue.map(BigUint::from), Ok(&expected % modulus.get()));
    useful_if(expected.bits() > 1)
}
