//! Counting, ranking and sampling paths against enumeration.

mod kinds;
mod listing;
mod requests;

use arbitrary::Unstructured;
use quadrille_board::{BitGrid, Budget, Cell, Limit, Size};
use quadrille_paths::{BigUint, CountError, Kind, Lattice, Modulus};

use crate::generators::grid::{self, draw_lattice};
use crate::generators::paths::{field, tracks, trail};
use crate::harness::{Checked, oracles, show, useful_if};
use kinds::{
    distributions, large_distributions, large_ranks, spellings, staircases, stated_order,
    uniform_kinds, wide_cycles,
};
use listing::{big_ranks, dictionary_order, drawings, stray_paths, uniform_samples};
use requests::{names, out_of_range, refusals};

oracles! {
    directed_walks: 300,
    self_avoiding_walks: 300,
    hamiltonian_walks: 200,
    wide_tracks: 100,
    long_strips: 12,
    loopless_mazes: 10,
    unbalanced_colours: 30,
    within_memory: 200,
    on_threads: 6,
    names: 100,
    refusals: 100,
    out_of_range: 50,
    dictionary_order: 200,
    drawings: 100,
    big_ranks: 60,
    stray_paths: 300,
    uniform_samples: 40,
    distributions: 300,
    stated_order: 200,
    spellings: 200,
    uniform_kinds: 80,
    large_distributions: 25,
    large_ranks: 50,
    wide_cycles: 40,
    staircases: 50,
}

/// The three directed kinds count what can be walked.
fn directed_walks(u: &mut Unstructured) -> Checked {
    let lattice = Lattice::arbitrary_within(u, Size::new(6, 7))?;
    show!("{}", draw_lattice(&lattice));
    let field = field(&lattice);
    let monotone = field.walks("DR").len();
    check_count(u, &lattice, Kind::Monotone, monotone)?;
    check_count(u, &lattice, Kind::Delannoy, field.walks("DRX").len())?;
    check_count(
        u,
        &lattice,
        Kind::Ballot,
        field.above_diagonal().walks("DR").len(),
    )?;
    useful_if(monotone > 1)
}

/// The frontier sweep counts what can be walked.
fn self_avoiding_walks(u: &mut Unstructured) -> Checked {
    let most = *u.choose(&[Size::new(5, 5), Size::new(3, 8), Size::new(6, 4)])?;
    let lattice = Lattice::arbitrary_within(u, most)?;
    useful_if(check_undirected_walks(u, &lattice)?[0] > 1)
}

/// The same, on boards that are sure to have a Hamiltonian path.
fn hamiltonian_walks(u: &mut Unstructured) -> Checked {
    let size = *u.choose(&[
        Size::new(4, 4),
        Size::new(3, 7),
        Size::new(5, 4),
        Size::new(4, 6),
    ])?;
    let lattice = trail(u, size)?;
    let [_, hamiltonian] = check_undirected_walks(u, &lattice)?;
    assert!(hamiltonian > 0);
    useful_if(hamiltonian > 1)
}

fn check_undirected_walks(
    u: &mut Unstructured,
    lattice: &Lattice,
) -> arbitrary::Result<[usize; 2]> {
    show!("{}", draw_lattice(lattice));
    let field = field(lattice);
    let walks = field.walks("LURD");
    let covering = walks
        .iter()
        .filter(|walk| walk.len() + 1 == field.area())
        .count();
    check_count(u, lattice, Kind::SelfAvoiding, walks.len())?;
    check_count(u, lattice, Kind::Hamiltonian, covering)?;
    Ok([walks.len(), covering])
}

/// Boards that take several windows of columns to a row.
fn wide_tracks(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(8..=20)?, u.int_in_range(8..=20)?);
    let lattice = tracks(u, size)?;
    check_edge_by_edge(u, &lattice, Kind::SelfAvoiding, 2)
}

/// A maze without loops has one path, even if it is far too wide for a sweep.
fn loopless_mazes(u: &mut Unstructured) -> Checked {
    let side = 2 * u.int_in_range(32..=40)? + 1;
    let size = Size::new(side, side);
    let mut free = BitGrid::new(size);
    // Each room opens into one earlier room, so together they are a tree.
    for room in size
        .cells()
        .filter(|cell| cell.row() % 2 + cell.column() % 2 == 0)
    {
        let (row, column) = (room.row(), room.column());
        free.insert(room);
        if row > 0 && (column == 0 || u.arbitrary()?) {
            free.insert(Cell::new(row - 1, column));
        } else if column > 0 {
            free.insert(Cell::new(row, column - 1));
        }
    }
    let lattice = Lattice::from_fn(size, |cell| !free.contains(cell));
    show!("{}", draw_lattice(&lattice));
    check_count(u, &lattice, Kind::SelfAvoiding, 1_u8)?;
    useful_if(true)
}

/// A path alternates between the colours of a chessboard. If the ends leave them unequal, no path
/// covers the board, even one far too wide for a sweep.
fn unbalanced_colours(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(40..=70)?, u.int_in_range(40..=70)?);
    let (start, end) = (grid::cell(u, size)?, grid::cell(u, size)?);
    show!("{size} from {start} to {end}");
    let is_dark = |cell: &&Cell| (cell.row() + cell.column()) % 2 == 1;
    let dark_ends = [start, end].iter().filter(is_dark).count();
    if dark_ends + size.area() % 2 == 1 {
        return useful_if(false);
    }
    let lattice = Lattice::new(size).with_ends(start, end).unwrap();
    check_count(u, &lattice, Kind::Hamiltonian, 0_u8)?;
    useful_if(true)
}

/// Boards whose counts outgrow a word, and often several.
fn long_strips(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(3..=4)?, 100 + u.int_in_range(0..=60)?);
    if u.ratio(1, 4)? {
        let lattice = trail(u, size)?;
        return check_edge_by_edge(u, &lattice, Kind::Hamiltonian, 2);
    }
    let blocked = [grid::cell(u, size)?];
    let lattice = Lattice::new(size).with_blocked(blocked).unwrap();
    check_edge_by_edge(u, &lattice, Kind::SelfAvoiding, 65)
}

fn check_edge_by_edge(
    u: &mut Unstructured,
    lattice: &Lattice,
    kind: Kind,
    useful_bits: u64,
) -> Checked {
    if lattice.start() == lattice.end() {
        return useful_if(false);
    }
    show!("{kind} paths on\n{}", draw_lattice(lattice));
    // The twin is only quick along the longer side.
    let size = lattice.size();
    let flip = |cell: Cell| Cell::new(cell.column(), cell.row());
    let flipped = Lattice::from_fn(Size::new(size.columns(), size.rows()), |cell| {
        !lattice.is_free(flip(cell))
    });
    let flipped = flipped
        .with_ends(flip(lattice.start()), flip(lattice.end()))
        .unwrap();
    let upright = if size.columns() > size.rows() {
        &flipped
    } else {
        lattice
    };
    let Some(expected) = field(upright).edge_by_edge(kind == Kind::Hamiltonian) else {
        return useful_if(false);
    };
    check_count(u, lattice, kind, expected.clone())?;
    useful_if(expected.bits() >= useful_bits)
}

/// The exact, decimal and modular counts are all `expected`.
pub(super) fn check_count(
    u: &mut Unstructured,
    lattice: &Lattice,
    kind: Kind,
    expected: impl Into<BigUint>,
) -> arbitrary::Result<()> {
    let (budget, expected) = (Budget::new().with_threads(1), expected.into());
    let modulus: Modulus = u.arbitrary()?;
    assert_eq!(lattice.count(kind, &budget).unwrap(), expected, "{kind}");
    assert_eq!(
        lattice.count_decimal(kind, &budget).unwrap(),
        expected.to_string(),
        "{kind}"
    );
    let residue = lattice.count_mod(kind, modulus, &budget).unwrap();
    assert_eq!(
        BigUint::from(residue),
        expected % modulus.get(),
        "{kind} modulo {modulus}"
    );
    Ok(())
}

/// A memory limit may refuse or stop a count, but never changes it.
fn within_memory(u: &mut Unstructured) -> Checked {
    let (lattice, kind): (Lattice, Kind) = u.arbitrary()?;
    let limit = 1 << u.int_in_range(6..=20)?;
    show!(
        "{kind} paths in {limit} bytes on\n{}",
        draw_lattice(&lattice)
    );
    let expected = lattice.count(kind, &Budget::new()).unwrap();
    match lattice.count(kind, &Budget::new().with_memory(limit)) {
        Ok(count) => assert_eq!(count, expected),
        Err(CountError::TooLarge { allowed, .. }) => assert_eq!(allowed, limit),
        Err(error) => assert_eq!(error, Limit::Memory.into()),
    }
    useful_if(expected != BigUint::ZERO)
}

/// On a board large enough to be shared out, the threads change nothing, and the exact count, whose
/// words widen as it grows, has the residue of the modular one.
fn on_threads(u: &mut Unstructured) -> Checked {
    let size = Size::new(12, u.int_in_range(12..=13)?);
    let blocked = [grid::cell(u, size)?];
    let lattice = Lattice::new(size).with_blocked(blocked).unwrap();
    let (threads, modulus): (_, Modulus) = (u.int_in_range(2..=3)?, u.arbitrary()?);
    show!(
        "{threads} threads, modulo {modulus}, on\n{}",
        draw_lattice(&lattice)
    );
    let [one, many] = [1, threads].map(|threads| Budget::new().with_threads(threads));
    let count = lattice.count(Kind::SelfAvoiding, &many).unwrap();
    let residue = lattice
        .count_mod(Kind::SelfAvoiding, modulus, &one)
        .unwrap();
    assert_eq!(&count % modulus.get(), residue.into());
    useful_if(count.bits() > 64)
}
