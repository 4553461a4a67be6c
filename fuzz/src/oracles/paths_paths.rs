//! The methods of counting paths against each other.

use arbitrary::Unstructured;
use quadrille_board::{Budget, Size};
use quadrille_paths::internals::{self, Method};
use quadrille_paths::{BigUint, Kind, Lattice, Modulus, Textbook};

use super::paths::check_count;
use crate::generators::grid;
use crate::generators::paths::field;
use crate::harness::{Checked, oracles, show, useful_if};

oracles! {
    empty_grid: 150,
    around_obstacles: 200,
    modular_arithmetic: 2000,
}

const METHODS: [Method; 4] = [
    Method::Dense,
    Method::Sparse,
    Method::Tabulated,
    Method::Periodic,
];

/// The four textbook methods, the fast one, and the obstacle methods on an empty board.
fn empty_grid(u: &mut Unstructured) -> Checked {
    let size = Size::new(u.int_in_range(0..=70)?, u.int_in_range(0..=70)?);
    show!("{size}");
    let (lattice, budget) = (Lattice::new(size), Budget::new());
    let fast = lattice.count(Kind::Monotone, &budget).unwrap();
    for method in Textbook::ALL {
        assert_eq!(method.count(size, &budget).unwrap(), fast, "{method}");
    }
    check_methods(u, &lattice, Kind::Monotone, &fast)?;
    useful_if(fast.bits() > 1)
}

/// Every method for obstacles, exact and modular, against a plain table.
fn around_obstacles(u: &mut Unstructured) -> Checked {
    let most = *u.choose(&[
        Size::new(12, 20),
        Size::new(4, 70),
        Size::new(70, 4),
        Size::new(40, 50),
    ])?;
    let mut lattice = Lattice::arbitrary_within(u, most)?;
    if lattice.blocked().len() > 30 {
        // The sparse methods take the square of this.
        let few = lattice
            .blocked()
            .iter()
            .step_by(lattice.blocked().len() / 15)
            .copied();
        let thinned = Lattice::new(lattice.size()).with_blocked(few).unwrap();
        lattice = thinned.with_ends(lattice.start(), lattice.end()).unwrap();
    }
    show!("{}", grid::draw_lattice(&lattice));
    let field = field(&lattice);
    let monotone = field.table(false);
    check_methods(u, &lattice, Kind::Monotone, &monotone)?;
    check_methods(u, &lattice, Kind::Delannoy, &field.table(true))?;
    check_methods(
        u,
        &lattice,
        Kind::Ballot,
        &field.above_diagonal().table(false),
    )?;
    useful_if(monotone.bits() > 1)
}

fn check_methods(
    u: &mut Unstructured,
    lattice: &Lattice,
    kind: Kind,
    expected: &BigUint,
) -> arbitrary::Result<()> {
    let modulus: Modulus = u.arbitrary()?;
    for method in METHODS {
        assert_eq!(
            internals::count(lattice, kind, method).unwrap(),
            *expected,
            "{kind}, {method:?}"
        );
        let residue = internals::count_mod(lattice, kind, modulus, method).unwrap();
        assert_eq!(
            BigUint::from(residue),
            expected % modulus.get(),
            "{kind}, {method:?}, {modulus}"
        );
    }
    check_count(u, lattice, kind, expected.clone())
}

/// Arithmetic without division against `%`.
fn modular_arithmetic(u: &mut Unstructured) -> Checked {
    let (modulus, x, y): (Modulus, u64, u64) = u.arbitrary()?;
    show!("{x} and {y} modulo {modulus}");
    let q = modulus.get();
    let (a, b) = (x % q, y % q);
    let wide = |number: u128| (number % u128::from(q)) as u64;
    let ([sum, difference, product, power], inverse) = internals::arithmetic(modulus, x, y);
    assert_eq!(sum, wide(u128::from(a) + u128::from(b)));
    assert_eq!(difference, wide(u128::from(a) + u128::from(q - b)));
    assert_eq!(product, wide(u128::from(a) * u128::from(y)));
    let (x, y, q) = (BigUint::from(x), y.into(), q.into());
    assert_eq!(BigUint::from(power), x.modpow(&y, &q));
    assert_eq!(inverse.map(BigUint::from), x.modinv(&q));
    useful_if(a > 1)
}
