//! Every value of the reference data's `paths/values.json`: judges' samples, OEIS terms and checksums.

use quadrille_paths::{Budget, Cell, Kind, Lattice, Modulus, Size, binomial_decimal, binomial_mod};
use serde_json::Value;
use sha2::{Digest, Sha256};

#[test]
fn judge_samples() {
    let Some(values) = values() else { return };
    for case in list(&values["leetcode_62"]["cases"]) {
        check(
            &open(&case["m"], &case["n"]),
            Kind::Monotone,
            &case["answer"],
        );
    }
    // In these two a grid is rows of numbers, which index the glyphs from -1.
    for (judge, glyphs, kind) in [
        ("leetcode_63", b"?.#?", Kind::Monotone),
        ("leetcode_980", b"#.SE", Kind::Hamiltonian),
    ] {
        for case in list(&values[judge]["cases"]) {
            let glyph = |code: &Value| char::from(glyphs[(code.as_i64().unwrap() + 1) as usize]);
            let row = |row| list(row).iter().map(glyph).chain(['\n']);
            let board: String = list(&case["grid"]).iter().flat_map(row).collect();
            check(&board.parse().unwrap(), kind, &case["answer"]);
        }
    }
    for judge in [
        "atcoder_dp_h",
        "cses_1638",
        "atcoder_dp_y",
        "codeforces_559c",
    ] {
        let modulus = Modulus::new(values[judge]["modulus"].as_u64().unwrap()).unwrap();
        for case in list(&values[judge]["cases"]) {
            let lattice: Lattice = if let Some(rows) = case["grid"].as_array() {
                rows.iter()
                    .map(text)
                    .collect::<Vec<_>>()
                    .join("\n")
                    .parse()
                    .unwrap()
            } else {
                let wall = |pair: &Value| Cell::new(number(&pair[0]) - 1, number(&pair[1]) - 1);
                let walls = list(&case["walls_row_col_1based"]).iter().map(wall);
                open(&case["h"], &case["w"]).with_blocked(walls).unwrap()
            };
            let residue = lattice
                .count_mod(Kind::Monotone, modulus, &Budget::new())
                .unwrap();
            assert_eq!(residue.to_string(), text(&case["answer"]), "{judge}");
        }
    }
}

#[test]
fn oeis_terms() {
    let Some(values) = values() else { return };
    let square = |side| Lattice::new(Size::new(side, side));
    for (sequence, kind, growth) in [
        ("A007764", Kind::SelfAvoiding, 1),
        ("A001184", Kind::Hamiltonian, 2),
        ("A001850", Kind::Delannoy, 1),
        ("A000108", Kind::Ballot, 1),
    ] {
        for (index, term) in list(&values[sequence]["terms"]).iter().enumerate() {
            check(&square(1 + growth * index), kind, term);
        }
    }
    for (side, term) in values["A007764"]["further_terms_computed_here_with_GGCount"]
        .as_object()
        .unwrap()
    {
        check(&square(side.parse().unwrap()), Kind::SelfAvoiding, term);
    }
}

#[test]
fn checksums_of_large_counts() {
    let Some(values) = values() else { return };
    let (computed, budget) = (&values["computed"], Budget::new());
    let modulus = Modulus::new(1_000_000_007).unwrap();
    let check_sums = |case: &Value, digits: String, residue: u64| {
        assert_eq!(digits.len(), number(&case["digits"]));
        assert_eq!(
            format!("{:x}", Sha256::digest(digits)),
            text(&case["sha256"])
        );
        assert_eq!(residue.to_string(), text(&case["mod_1e9_7"]));
    };
    check(
        &Lattice::new(Size::new(100, 100)),
        Kind::Monotone,
        &computed["grid_100x100"],
    );
    for case in list(&computed["square_grids"]) {
        let lattice = open(&case["m"], &case["n"]);
        let digits = lattice.count_decimal(Kind::Monotone, &budget).unwrap();
        check_sums(
            case,
            digits,
            lattice.count_mod(Kind::Monotone, modulus, &budget).unwrap(),
        );
    }
    let skewed = &computed["skewed"];
    let [n, k] = [0, 1].map(|index| number(&skewed["binomial"][index]) as u64);
    let digits = binomial_decimal(n, k, &budget).unwrap();
    check_sums(
        skewed,
        digits,
        binomial_mod(n, k, modulus, &budget).unwrap(),
    );
}

fn values() -> Option<Value> {
    let file = quadrille_testing::reference_data()?.join("paths/values.json");
    Some(serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap())
}

#[track_caller]
fn check(lattice: &Lattice, kind: Kind, expected: &Value) {
    // In the build of `cargo xtask ci`, threads fight over the fuzzer's counters and take eight times as
    // long. Sides of 12 to 14 already share their sweep between threads.
    let budget = match (kind, lattice.size().rows()) {
        (Kind::SelfAvoiding | Kind::Hamiltonian, 15..) => Budget::new().with_threads(1),
        _ => Budget::new(),
    };
    let digits = lattice.count_decimal(kind, &budget).unwrap();
    assert_eq!(digits, text(expected), "{kind} on {lattice:?}");
}

fn open(rows: &Value, columns: &Value) -> Lattice {
    Lattice::new(Size::new(number(rows), number(columns)))
}

/// A list that is not empty, so that no loop passes by never running.
fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|list| !list.is_empty()).unwrap()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
