//! What the crates promise about memory, against what the allocator sees.
//!
//! Only the calling thread is counted, so all work here runs on one. A growing vector counts with
//! both its old and its new block, as if it could never grow in place.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use allocation_counter::AllocationInfo;
use arbitrary::Unstructured;
use quadrille_board::{
    Budget, Cell, Grid, Limit, MarbleReader, MarbleTile, Outcome, Size, SokobanReader,
};
use quadrille_marble::{JudgeBoard, JudgeSolver, Puzzle};
use quadrille_paths::{
    BinomialTable, CountError, Kind, Lattice, Modulus, Textbook, count_between, count_between_mod,
    factorial, multinomial, to_decimal,
};

use crate::generators::grid::{self, draw_lattice};
use crate::generators::numbers::magnitude;
use crate::generators::room;
use crate::harness::{Checked, oracles, show, useful_if};

oracles! {
    paths_on_empty_grids: 200,
    paths_round_obstacles: 200,
    paths_by_sweep: 30,
    paths_by_measure: 60,
    paths_by_index: 40,
    paths_between_staircases: 40,
    paths_by_textbook: 60,
    relatives_of_binomials: 60,
    marble_searches: 60,
    marble_judging: 100,
    board_streams: 4,
}

/// What any work may allocate without asking: its meter, its errors and other small change.
const SMALL_CHANGE: usize = 4 << 10;
/// The same, with one segment of the prime sieve.
const WITH_SIEVE: usize = 48 << 10;
/// The same, with a sweep's copies of the board and its table for one window.
const WITH_WINDOW: usize = 96 << 10;

/// The result of `work`, and what it allocated.
fn measured<T>(work: impl FnOnce() -> T) -> (T, AllocationInfo) {
    let mut result = None;
    // A panic must not pass through the counter, which would stay open for every later case.
    let heap = allocation_counter::measure(|| result = Some(catch_unwind(AssertUnwindSafe(work))));
    let result = result.expect("the counter runs its closure");
    (result.unwrap_or_else(|panic| resume_unwind(panic)), heap)
}

/// Raises the limit to what `count` asks for, until it has an answer. Every attempt must keep to its
/// limit, but for `unclaimed` bytes, and the last must have needed a fair part of it.
fn check_claim<T>(unclaimed: usize, count: impl Fn(&Budget) -> Result<T, CountError>) -> Checked {
    let mut limit = 0;
    loop {
        let budget = Budget::new().with_threads(1).with_memory(limit);
        let (result, heap) = measured(|| count(&budget));
        let peak = heap.bytes_max as usize;
        assert!(peak <= limit + unclaimed, "took {peak} bytes of {limit}");
        let needed = match result {
            Ok(_) => {
                assert!(
                    limit <= 16 * (peak + SMALL_CHANGE),
                    "asked for {limit} bytes, and took {peak}"
                );
                return useful_if(limit > SMALL_CHANGE);
            }
            Err(CountError::TooLarge { needed, .. }) => needed.ceil() as usize,
            Err(CountError::Stopped(Limit::Memory)) => 0,
            Err(error) => panic!("{error}"),
        };
        limit = needed.max(limit + limit / 8 + 1);
    }
}

/// [`check_claim`] for a count in any of its forms.
fn check_count(u: &mut Unstructured, lattice: &Lattice, kind: Kind, unclaimed: usize) -> Checked {
    match u.int_in_range(0..=4)? {
        0 | 1 => check_claim(unclaimed, |budget| lattice.count(kind, budget)),
        2 | 3 => check_claim(unclaimed, |budget| lattice.count_decimal(kind, budget)),
        _ => {
            let modulus: Modulus = u.arbitrary()?;
            show!("modulo {modulus}");
            check_claim(unclaimed.max(WITH_SIEVE), |budget| {
                lattice.count_mod(kind, modulus, budget)
            })
        }
    }
}

fn paths_on_empty_grids(u: &mut Unstructured) -> Checked {
    let (kind, most) = *u.choose(&[
        (Kind::Monotone, 60_000),
        (Kind::Ballot, 60_000),
        (Kind::Delannoy, 2000),
    ])?;
    let rows = u.int_in_range(1..=most)?;
    let size = Size::new(rows, rows + magnitude(u, 24)? as usize);
    show!("{kind} paths on {size}");
    check_count(u, &Lattice::new(size), kind, WITH_SIEVE)
}

fn paths_round_obstacles(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(2..=300)?, u.int_in_range(2..=300)?);
    let blocked: Result<Vec<_>, _> = (0..u.int_in_range(1..=100)?)
        .map(|_| grid::cell(u, size))
        .collect();
    let lattice = Lattice::new(size).with_blocked(blocked?).unwrap();
    let kind = *u.choose(&[Kind::Monotone, Kind::Monotone, Kind::Ballot, Kind::Delannoy])?;
    let cells: Vec<_> = lattice.blocked().iter().map(Cell::to_string).collect();
    show!("{kind} paths on {size} without {}", cells.join(" "));
    // The obstacles are sorted and turned in copies of the caller's list.
    let unclaimed = SMALL_CHANGE + 4 * size_of_val(lattice.blocked());
    if u.int_in_range(0..=3)? == 3 {
        show!("ranked");
        return check_claim(unclaimed, |budget| lattice.ranking(budget));
    }
    check_count(u, &lattice, kind, unclaimed)
}

fn paths_by_sweep(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(7..=12)?, u.int_in_range(7..=16)?);
    let lattice = Lattice::new(size)
        .with_blocked([grid::cell(u, size)?])
        .unwrap();
    let kind = *u.choose(&[
        Kind::SelfAvoiding,
        Kind::Cycle,
        Kind::Hamiltonian,
        Kind::HamiltonianCycle,
    ])?;
    show!("{kind} paths on\n{}", draw_lattice(&lattice));
    check_count(u, &lattice, kind, WITH_WINDOW)
}

/// Any kind, on a lattice where its tables outweigh the small change.
fn any_kind(u: &mut Unstructured) -> arbitrary::Result<(Kind, Lattice)> {
    let kind: Kind = u.arbitrary()?;
    let sides = match kind {
        Kind::Monotone | Kind::Ballot | Kind::Delannoy => 20..=70,
        _ => 6..=9,
    };
    let size = Size::new(u.int_in_range(sides.clone())?, u.int_in_range(sides)?);
    let blocked = u.arbitrary::<bool>()?.then_some(grid::cell(u, size)?);
    let lattice = Lattice::new(size).with_blocked(blocked).unwrap();
    show!("{kind} paths on\n{}", draw_lattice(&lattice));
    Ok((kind, lattice))
}

fn paths_by_measure(u: &mut Unstructured) -> Checked {
    let ((kind, lattice), measure) = (any_kind(u)?, u.arbitrary()?);
    let modulus: Option<Modulus> = u.arbitrary()?;
    show!("by {measure}, modulo {modulus:?}");
    check_claim(WITH_WINDOW, |budget| match modulus {
        Some(modulus) => (lattice.distribution_mod(kind, measure, modulus, budget)).map(drop),
        None => lattice.distribution(kind, measure, budget).map(drop),
    })
}

fn paths_by_index(u: &mut Unstructured) -> Checked {
    let (kind, lattice) = any_kind(u)?;
    check_claim(WITH_SIEVE, |budget| lattice.ranking_of(kind, budget))
}

fn paths_between_staircases(u: &mut Unstructured) -> Checked {
    let modulus: Option<Modulus> = u.arbitrary()?;
    let most = if modulus.is_some() { 4000 } else { 300 };
    let (terms, gap) = (u.int_in_range(1..=most)?, u.int_in_range(1..=most)?);
    let bounds: Vec<_> = (0..terms).map(|term| term / 2..term + gap).collect();
    show!("{terms} terms, the first below {gap}, modulo {modulus:?}");
    check_claim(SMALL_CHANGE, |budget| match modulus {
        Some(modulus) => count_between_mod(&bounds, modulus, budget).map(drop),
        None => count_between(&bounds, budget).map(drop),
    })
}

fn relatives_of_binomials(u: &mut Unstructured) -> Checked {
    let (n, modulus): (u64, Modulus) = (u.int_in_range(0..=30_000)?, u.arbitrary()?);
    let parts = [n, u.int_in_range(0..=n)?, magnitude(u, 24)?];
    show!("{parts:?} modulo {modulus}");
    match u.int_in_range(0..=3)? {
        0 => check_claim(WITH_SIEVE, |budget| factorial(n, budget)),
        1 => check_claim(WITH_SIEVE, |budget| multinomial(&parts, budget)),
        2 => check_claim(SMALL_CHANGE, |budget| {
            BinomialTable::new(modulus, n, budget)
        }),
        _ => {
            let number = factorial(n, &Budget::new()).unwrap();
            check_claim(SMALL_CHANGE, |budget| to_decimal(&number, budget))
        }
    }
}

fn paths_by_textbook(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(1..=150)?, u.int_in_range(1..=150)?);
    let method = *u.choose(&Textbook::ALL)?;
    show!("{method} on {size}");
    check_claim(SMALL_CHANGE, |budget| method.count(size, budget))
}

/// A search stops short of its memory limit, but not far short.
fn marble_searches(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(6..=14)?, u.int_in_range(6..=14)?);
    let mut tiles = Grid::filled(size, MarbleTile::Floor);
    for (tile, most) in [(MarbleTile::Wall, 30), (MarbleTile::Red, 12)] {
        for _ in 0..u.int_in_range(most / 3..=most)? {
            tiles[grid::cell(u, size)?] = tile;
        }
    }
    // With the hole walled off, nothing ends the search early.
    let mut tiles = grid::bordered(&grid::bordered(&tiles, MarbleTile::Wall), MarbleTile::Wall);
    tiles[Cell::default()] = MarbleTile::Hole;
    let puzzle = Puzzle::from_grid(&tiles).unwrap();
    let limit = u.int_in_range(8..=256)? << 10;
    show!("{puzzle}\nin {limit} bytes");

    let budget = Budget::new().with_memory(limit);
    let counts = u.arbitrary()?;
    let (is_stopped, heap) = measured(|| {
        if counts {
            matches!(
                puzzle.count_shortest(usize::MAX, &budget),
                Outcome::Stopped(_)
            )
        } else {
            matches!(puzzle.solve(&budget), Outcome::Stopped(_))
        }
    });
    let peak = heap.bytes_max as usize;
    // The keys double, so while they move they count one and a half times.
    assert!(peak <= limit * 3 / 2 + SMALL_CHANGE, "took {peak} bytes");
    assert!(
        !is_stopped || limit <= 8 * (peak + SMALL_CHANGE),
        "stopped at {peak} bytes"
    );
    useful_if(is_stopped)
}

/// A judge's board is searched without allocating.
fn marble_judging(u: &mut Unstructured) -> Checked {
    let board: JudgeBoard = u.arbitrary()?;
    show!("{board}");
    let mut solver = JudgeSolver::new();
    let (tilts, heap) = measured(|| solver.fewest_tilts(&board, usize::MAX));
    assert_eq!(heap.count_total, 0);
    useful_if(tilts != Some(1))
}

/// A long file takes no more memory than its buffers. A plain level takes a few allocations, and a
/// clean marble board none.
fn board_streams(u: &mut Unstructured) -> Checked {
    const FILE: usize = 1 << 20;
    let (level, rows) = (room::sokoban(u)?.join("\n"), room::marbles(u)?);
    let level = format!("; A title\n{level}\n\n");
    let marbles = format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"));
    show!("{level}{marbles}");
    let check = |board: &str, allocations_each: usize, count: fn(&[u8]) -> usize| {
        let copies = FILE / board.len();
        let file = board.repeat(copies);
        let (read, heap) = measured(|| count(file.as_bytes()));
        assert_eq!(read, copies);
        assert!(heap.bytes_max as usize <= FILE / 2, "{heap:?}");
        // The board at the end of each buffer goes the general way.
        assert!(
            heap.count_total as usize <= allocations_each * copies + 1000,
            "{heap:?} for {copies} boards"
        );
    };
    check(&level, 4, |file| SokobanReader::new(file).flatten().count());
    check(&marbles, 0, |file| {
        let mut reader = MarbleReader::new(file);
        std::iter::from_fn(|| reader.next_board()?.ok().map(drop)).count()
    });
    useful_if(true)
}
