//! Monotone paths against a Sokoban player, with walls for obstacles.

use arbitrary::Unstructured;
use quadrille_board::{Budget, Cell, Direction, Grid, Size, SokobanTile};
use quadrille_paths::{BigUint, Kind, Lattice};
use quadrille_sokoban::{Level, Position, Step};

use crate::generators::grid;
use crate::harness::{Checked, oracles, show, useful_if};

oracles! {
    accepted_strings: 200,
    manhattan_walk: 150,
    samples_replay: 100,
}

/// The count is the number of strings of down and right that the rules accept from start to end.
fn accepted_strings(u: &mut Unstructured) -> Checked {
    fn strings(position: &Position, end: Cell) -> u64 {
        if position.player() == end {
            return 1;
        }
        let after = |way| {
            let mut next = position.clone();
            (next.step(way) == Step::Walked).then(|| strings(&next, end))
        };
        [Direction::Down, Direction::Right]
            .into_iter()
            .filter_map(after)
            .sum()
    }
    let most = *u.choose(&[Size::new(7, 7), Size::new(4, 14), Size::new(70, 2)])?;
    let lattice = Lattice::arbitrary_within(u, most)?;
    show!("{}", grid::draw_lattice(&lattice));
    let expected = player_at_start(&lattice).map_or(0, |start| strings(&start, lattice.end()));
    assert_eq!(count(&lattice), BigUint::from(expected));
    useful_if(expected > 0)
}

/// There is a path exactly when the end is down and right of the start, and the shortest walk
/// there makes no detour.
fn manhattan_walk(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(24, 24))?;
    show!("{}", grid::draw_lattice(&lattice));
    let (start, end) = (lattice.start(), lattice.end());
    let walk = player_at_start(&lattice).and_then(|position| position.walk_to(end));
    let sides = (end.row().checked_sub(start.row())).zip(end.column().checked_sub(start.column()));
    let is_direct =
        (walk.as_ref().zip(sides)).is_some_and(|(walk, (down, right))| walk.len() == down + right);
    assert_eq!(
        count(&lattice) != BigUint::ZERO,
        is_direct,
        "the walk is {walk:?}"
    );
    useful_if(walk.is_some_and(|walk| walk.len() > 1))
}

/// A sampled path is a walk that the rules accept, and it stops at the end.
fn samples_replay(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(24, 24))?;
    let (seed, budget) = (u.arbitrary()?, Budget::new());
    show!("seed {seed} on\n{}", grid::draw_lattice(&lattice));
    let ranking = lattice.ranking(&budget).unwrap();
    for path in ranking.samples(seed, &budget).take(4) {
        let mut position = player_at_start(&lattice).unwrap();
        let path = path.unwrap();
        assert!(
            path.directions()
                .all(|way| position.step(way) == Step::Walked),
            "{path}"
        );
        assert_eq!(position.player(), lattice.end(), "{path}");
    }
    useful_if(ranking.count().bits() > 1)
}

fn count(lattice: &Lattice) -> BigUint {
    lattice
        .count(Kind::Monotone, &Budget::new().with_threads(1))
        .unwrap()
}

/// The lattice as a level without boxes, unless its start is blocked.
fn player_at_start(lattice: &Lattice) -> Option<Position> {
    let tiles = Grid::from_fn(lattice.size(), |cell| match lattice.is_free(cell) {
        true if cell == lattice.start() => SokobanTile::Player,
        true => SokobanTile::Floor,
        false => SokobanTile::Wall,
    });
    Some(Level::from_grid(&tiles).ok()?.start().clone())
}
