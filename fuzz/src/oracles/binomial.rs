//! Big and modular binomials, and their arithmetic, against the textbook methods.

use arbitrary::Unstructured;
use num_bigint::BigUint;
use quadrille_paths::internals::LimbProduct;
use quadrille_paths::{
    BinomialTable, Budget, Cancel, CountError, Kind, Lattice, Limit, Modulus, Size, binomial,
    binomial_decimal, binomial_mod, binomial_u64, binomial_u128, catalan, factorial, multinomial,
    to_decimal,
};

use crate::generators::numbers::{choice, limbs, magnitude, modulus};
use crate::harness::{Checked, oracles, show, useful_if};
use crate::naive::numbers as naive;

oracles! {
    every_form: 300,
    words: 1000,
    product: 150,
    long_binomials: 12,
    huge_residues: 200,
    closed_forms: 150,
    limits: 100,
    tables: 150,
    relatives: 100,
}

fn any_modulus(u: &mut Unstructured) -> arbitrary::Result<Modulus> {
    Ok(Modulus::new(modulus(u)?).expect("the generator gives no 0"))
}

/// A binomial is the same in binary, in decimal and under a modulus as by the product formula.
fn every_form(u: &mut Unstructured) -> Checked {
    let ((n, k), modulus) = (choice(u)?, any_modulus(u)?);
    show!("C({n}, {k}) modulo {modulus}");

    let (expected, budget) = (naive::binomial(n, k), Budget::new());
    assert_eq!(binomial(n, k, &budget).as_ref(), Ok(&expected));
    assert_eq!(binomial_decimal(n, k, &budget), Ok(expected.to_string()));
    let residue = binomial_mod(n, k, modulus, &budget).map(BigUint::from);
    assert_eq!(residue, Ok(&expected % modulus.get()));
    useful_if(expected > n.into())
}

/// The checked forms give a value exactly when it fits.
fn words(u: &mut Unstructured) -> Checked {
    let n = if u.ratio(1, 4)? {
        magnitude(u, 64)?
    } else {
        u.int_in_range(0..=160)?
    };
    let k = magnitude(u, 7)?;
    show!("C({n}, {k})");

    let expected = naive::binomial(n, k);
    assert_eq!(binomial_u64(n, k), u64::try_from(&expected).ok());
    assert_eq!(binomial_u128(n, k), u128::try_from(&expected).ok());
    useful_if(expected > n.into())
}

/// Each kernel multiplies as num-bigint does, in both bases.
fn product(u: &mut Unstructured) -> Checked {
    let method = LimbProduct {
        decimal: u.arbitrary()?,
        portable: u.arbitrary()?,
        longest: *u.choose(&[None, None, Some(128), Some(512)])?,
    };
    let max = if method.decimal {
        10u64.pow(19) - 1
    } else {
        u64::MAX
    };
    let (a, b) = (limbs(u, max)?, limbs(u, max)?);
    show!("{method:?}\n{a:?}\n{b:?}");

    let product = method.multiply(&a, &b);
    assert!(product.iter().all(|&limb| limb <= max) && product.last() != Some(&0));
    let value = |limbs| naive::from_limbs(limbs, u128::from(max) + 1);
    assert!(value(&product) == value(&a) * value(&b), "wrong product");
    useful_if(a.len().min(b.len()) >= 48)
}

/// Binomials too long for the product formula, and long enough to be shared between threads, obey
/// Pascal's rule and have the same residue in every form.
fn long_binomials(u: &mut Unstructured) -> Checked {
    let n = u.int_in_range(100_000..=400_000)?;
    let (k, modulus) = (u.int_in_range(1..=n - 1)?, any_modulus(u)?);
    let budget = Budget::new().with_threads(u.int_in_range(1..=2)?);
    show!("C({n}, {k}) modulo {modulus} with {budget:?}");

    let exact = |n, k| binomial(n, k, &budget).unwrap();
    let value = exact(n, k);
    assert!(value == exact(n - 1, k - 1) + exact(n - 1, k));
    let residue = u128::from(binomial_mod(n, k, modulus, &budget).unwrap());
    assert_eq!(&value % modulus.get(), residue.into());
    let digits = binomial_decimal(n, k, &budget).unwrap();
    let append =
        |sum: u128, digit| (10 * sum + u128::from(digit - b'0')) % u128::from(modulus.get());
    assert_eq!(digits.bytes().fold(0, append), residue);
    useful_if(value.bits() > 100_000)
}

/// Under a small modulus, binomials of any size obey Pascal's rule.
fn huge_residues(u: &mut Unstructured) -> Checked {
    let prime: u64 = *u.choose(&[2, 3, 5, 7, 31])?;
    let power = prime.pow(u.int_in_range(1..=10_000u64.ilog(prime))?);
    let modulus = Modulus::new(power * u.int_in_range(1..=20)?).expect("no factor is 0");
    // Most huge binomials are multiples of the modulus, but not those just below a prime's power.
    let n = prime.pow(u64::MAX.ilog(prime)) - u.int_in_range(1..=2)?;
    let k = u.int_in_range(1..=n - 1)?;
    show!("C({n}, {k}) modulo {modulus}");

    let residue = |n, k| binomial_mod(n, k, modulus, &Budget::new()).unwrap();
    let sum = (residue(n - 1, k - 1) + residue(n - 1, k)) % modulus.get();
    assert_eq!(residue(n, k), sum);
    useful_if(sum != 0)
}

/// A table gives what single binomials do: up to a small n under any modulus, and up to any n under a
/// modulus with small prime powers.
fn tables(u: &mut Unstructured) -> Checked {
    let (most, modulus) = if u.arbitrary()? {
        (u.int_in_range(0..=600)?, any_modulus(u)?)
    } else {
        let value = u.int_in_range(1..=500)? * u.int_in_range(1..=30)?;
        (
            magnitude(u, 64)?,
            Modulus::new(value).expect("no factor is 0"),
        )
    };
    let budget = Budget::new();
    let table = BinomialTable::new(modulus, most, &budget).unwrap();
    assert_eq!(most.checked_add(1).and_then(|n| table.get(n, 0)), None);
    let mut is_useful = false;
    for _ in 0..8 {
        // With a small k there are few carries, so that the residue is seldom 0.
        let n = most - u.int_in_range(0..=most)?;
        let small = magnitude(u, 8)?;
        let k = *u.choose(&[small, n.saturating_sub(small)])?;
        show!("C({n}, {k}) modulo {modulus}, from a table up to {most}");
        let expected = naive::binomial(n, if k <= n { k.min(n - k) } else { k }) % modulus.get();
        assert_eq!(table.get(n, k).map(BigUint::from).as_ref(), Some(&expected));
        is_useful |= expected.bits() > 1;
        let k = u.int_in_range(0..=n)?;
        assert_eq!(
            table.get(n, k),
            binomial_mod(n, k, modulus, &budget).ok(),
            "{k}"
        );
    }
    useful_if(is_useful)
}

/// Factorials, multinomials and Catalan numbers agree with their plain products.
fn relatives(u: &mut Unstructured) -> Checked {
    let n = magnitude(u, 11)?;
    let parts = (0..u.int_in_range(0..=5)?).map(|_| magnitude(u, 9));
    let mut parts: Vec<u64> = parts.collect::<arbitrary::Result<_>>()?;
    if u.arbitrary()? {
        parts.insert(0, magnitude(u, 62)?);
    }
    show!("{n} and {parts:?}");

    let (budget, product): (_, BigUint) = (Budget::new(), (1..=n).product());
    assert_eq!(factorial(n, &budget).as_ref(), Ok(&product));
    assert_eq!(to_decimal(&product, &budget), Ok(product.to_string()));
    assert_eq!(catalan(n, &budget), Ok(naive::binomial(2 * n, n) / (n + 1)));
    let choices =
        (1..parts.len()).map(|last| naive::binomial(parts[..=last].iter().sum(), parts[last]));
    let expected: BigUint = choices.product();
    parts.reverse();
    assert_eq!(multinomial(&parts, &budget), Ok(expected));
    useful_if(parts.len() > 2)
}

/// Delannoy and ballot numbers, on grids too large to fill in, agree with other formulas for them.
fn closed_forms(u: &mut Unstructured) -> Checked {
    let (short, long) = (magnitude(u, 11)?, magnitude(u, 31)?);
    let (down, right) = *u.choose(&[(short, long), (short, short), (long, short)])?;
    let (kind, modulus) = (*u.choose(&[Kind::Delannoy, Kind::Ballot])?, any_modulus(u)?);
    show!("{kind} paths of {down} steps down and {right} right, modulo {modulus}");

    let expected = match kind {
        Kind::Delannoy => naive::delannoy(down, right),
        _ => naive::ballot(down, right),
    };
    let lattice = Lattice::new(Size::new(down as usize + 1, right as usize + 1));
    let budget = Budget::new();
    assert_eq!(lattice.count(kind, &budget).as_ref(), Ok(&expected));
    assert_eq!(
        lattice.count_decimal(kind, &budget),
        Ok(expected.to_string())
    );
    let residue = lattice.count_mod(kind, modulus, &budget).map(BigUint::from);
    assert_eq!(residue, Ok(&expected % modulus.get()));
    useful_if(expected.bits() > 1)
}

/// A refusal names a size that holds the answer, is not absurd and is then enough; and a cancelled
/// count gives no answer.
fn limits(u: &mut Unstructured) -> Checked {
    let (n, k) = choice(u)?;
    show!("C({n}, {k})");
    if k > n {
        return useful_if(false);
    }

    let within = |bytes| binomial(n, k, &Budget::new().with_memory(bytes));
    let Err(CountError::TooLarge { needed, .. }) = within(0) else {
        panic!("no memory was enough");
    };
    let bytes = within(needed.ceil() as usize).unwrap().bits() as f64 / 8.0;
    assert!((bytes..40.0 * bytes + 400.0).contains(&needed), "{needed}");

    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = binomial(
        n,
        k.clamp(1, n.max(2) - 1),
        &Budget::new().with_cancel(cancel),
    );
    assert!(n < 2 || stopped == Err(Limit::Cancelled.into()));
    useful_if(bytes > 1.0)
}
