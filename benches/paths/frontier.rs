//! Four-way paths between opposite corners, and cycles, checked against the OEIS.

use quadrille_benches::Bench;
use quadrille_paths::{Budget, Kind, Lattice, Size};

/// Terms of A007764, A001184, A140517 and A003763. The first of each kind is for a quick run too.
const TERMS: [(Kind, usize, &str); 6] = [
    (Kind::SelfAvoiding, 12, "182413291514248049241470885236"),
    (Kind::Hamiltonian, 13, "17337631013706758184626"),
    (Kind::Cycle, 13, "36954917962039884953387868334644457"),
    (Kind::HamiltonianCycle, 14, "56126499620491437281263608"),
    (
        Kind::SelfAvoiding,
        14,
        "69450664761521361664274701548907358996488",
    ),
    (Kind::Hamiltonian, 15, "4628650743368437273677525554148"),
];

pub fn workloads(bench: &mut Bench) {
    for &(kind, side, term) in &TERMS[..if bench.is_quick() { 4 } else { 6 }] {
        bench.workload(&format!("paths/{kind} {side}x{side}"), |workload| {
            let lattice = Lattice::new(Size::new(side, side));
            let count = |budget: Budget| lattice.count_decimal(kind, &budget).unwrap();
            workload.ours(
                || count(Budget::new().with_threads(1)),
                |digits| digits == term,
            );
            workload.variant(
                "all threads",
                || count(Budget::new()),
                |digits| digits == term,
            );
        });
    }
}
