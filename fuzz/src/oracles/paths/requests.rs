//! How a count is asked for, and how one that is too large is refused.

use arbitrary::Unstructured;
use quadrille_paths::{Budget, CountError, Kind, Lattice, Measure, Modulus, Path, Size, Textbook};

use crate::generators::numbers::magnitude;
use crate::harness::{Checked, show, useful_if};

/// Kinds, measures, methods, lattices and moduli read and print as the command line has them.
pub fn names(u: &mut Unstructured) -> Checked {
    let kinds = [
        "monotone",
        "delannoy",
        "ballot",
        "self-avoiding",
        "hamiltonian",
        "cycle",
        "hamiltonian-cycle",
    ];
    for (kind, name) in Kind::ALL.iter().zip(kinds) {
        assert_eq!(
            (kind.to_string(), name.parse()),
            (name.to_owned(), Ok(*kind))
        );
    }
    let methods: Vec<_> = Textbook::ALL.iter().map(Textbook::to_string).collect();
    assert_eq!(methods, ["memoised", "table", "rolling-row", "closed-form"]);
    let (method, measure): (Textbook, Measure) = u.arbitrary()?;
    assert_eq!(method.to_string().parse(), Ok(method));
    assert_eq!(measure.to_string().parse(), Ok(measure));
    let lattice: Lattice = u.arbitrary()?;
    let (start, end) = (lattice.start(), lattice.end());
    if start != end && lattice.is_free(start) && lattice.is_free(end) {
        assert_eq!(lattice.to_string().parse(), Ok(lattice));
    }

    let value = u.arbitrary::<u64>()? >> u.int_in_range(0..=63)?;
    show!("{value}");
    let modulus = value.to_string().parse::<Modulus>().ok();
    assert_eq!(modulus, Modulus::new(value));
    assert_eq!(
        modulus.map(|modulus| (u64::from(modulus), modulus.to_string())),
        (value > 0).then(|| (value, value.to_string()))
    );

    let steps = value as usize % 9;
    let error = format!("{}?", "D".repeat(steps))
        .parse::<Path>()
        .unwrap_err();
    assert!(
        error.to_string().contains(&format!("step {} ", steps + 1)),
        "{error}"
    );
    useful_if(value > 0)
}

/// What cannot fit is refused with both sizes, in the largest unit that each fills.
pub fn refusals(u: &mut Unstructured) -> Checked {
    let (amount, power) = (u.int_in_range(1..=1023_usize)?, u.int_in_range(0..=2)?);
    let budget = Budget::new().with_memory(amount << (10 * power));
    let (kind, side) = *u.choose(&[
        (Kind::Monotone, 1 << 40),
        (Kind::Ballot, 1 << 40),
        (Kind::SelfAvoiding, 30),
        (Kind::Hamiltonian, 31),
    ])?;
    show!("{kind} paths on a side of {side}, with {budget:?}");
    let error = Lattice::new(Size::new(side, side))
        .count(kind, &budget)
        .unwrap_err();
    let limit = match power {
        0 => format!("{amount} B"),
        1 => format!("{amount}.0 KiB"),
        _ => format!("{amount}.0 MiB"),
    };
    let message = error.to_string();
    assert!(
        message.contains("needs about") && message.ends_with(&format!("is {limit}")),
        "{message}"
    );
    useful_if(true)
}

/// Anything past a stated limit is refused with that limit, before any work is done.
pub fn out_of_range(u: &mut Unstructured) -> Checked {
    let excess = 1 + magnitude(u, 20)? as usize;
    let steps = |steps: usize| Size::new(steps + excess + 1, steps + excess + 1);
    let (kind, size, limit) = *u.choose(&[
        (Kind::Monotone, steps(1_000_000_000), 1_000_000_000),
        (Kind::Delannoy, steps(100_000_000), 100_000_000),
        (Kind::SelfAvoiding, Size::new(4096 + excess, 4096), 1 << 24),
        (Kind::Monotone, steps(usize::MAX / 2), u64::MAX - 1),
    ])?;
    show!("{kind} paths on {size}");
    let large_prime = Modulus::new(u64::MAX - 58).unwrap();
    match Lattice::new(size).count_mod(kind, large_prime, &Budget::new()) {
        Err(CountError::OutOfRange { most, .. }) => assert_eq!(most, limit),
        other => panic!("{other:?}"),
    }
    useful_if(true)
}
