//! Grid paths and binomials. Big numbers cross over as their bytes, least significant first.

use pyo3::prelude::*;
use quadrille_board::{Budget, Cell, Limit, Size};
use quadrille_frontend::random_seed;
use quadrille_paths::{BigUint, CountError, Kind, Modulus};

use crate::errors::{argument, invalid, located, stopped};
use crate::limits::{Limits, interruptible, shared_pool};

/// A row and a column, from 0.
type Pair = (usize, usize);

#[derive(FromPyObject)]
enum Shape {
    Board(String),
    Size(Pair),
}

/// A grid with its obstacles and ends, and the kind of path that is wanted on it.
#[pyclass(frozen, module = "quadrille._native")]
#[derive(Debug)]
pub struct Lattice {
    lattice: quadrille_paths::Lattice,
    kind: Kind,
}

#[pymethods]
impl Lattice {
    #[new]
    fn new(
        shape: Shape,
        kind: &str,
        blocked: Vec<Pair>,
        start: Option<Pair>,
        end: Option<Pair>,
    ) -> PyResult<Self> {
        let mut lattice = match shape {
            Shape::Board(text) => text.parse().map_err(|fault| located("", &fault))?,
            Shape::Size((rows, columns)) => quadrille_paths::Lattice::new(Size::new(rows, columns)),
        };
        let (size, cell) = (lattice.size(), |(row, column)| Cell::new(row, column));
        // The library's own message counts from 1.
        let outside = |error: quadrille_paths::OutsideGrid| {
            let pair = (error.cell().row(), error.cell().column());
            invalid(format_args!(
                "{pair:?} is outside the {size} grid; cells count from 0"
            ))
        };
        let start = start.map_or(lattice.start(), cell);
        let end = end.map_or(lattice.end(), cell);
        lattice = (lattice.with_blocked(blocked.into_iter().map(cell)))
            .and_then(|lattice| lattice.with_ends(start, end))
            .map_err(outside)?;
        let kind = argument("kind", kind)?;
        Ok(Self { lattice, kind })
    }

    fn count(&self, py: Python<'_>, modulus: Option<u64>, limits: &Limits) -> PyResult<Vec<u8>> {
        let (Self { lattice, kind }, modulus) = (self, modulus.and_then(Modulus::new));
        let count = counted(py, limits, |budget| match modulus {
            Some(modulus) => lattice.count_mod(*kind, modulus, budget).map(BigUint::from),
            None => lattice.count(*kind, budget),
        })?;
        Ok(count.to_bytes_le())
    }

    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        seed: Option<u64>,
        limits: &Limits,
    ) -> PyResult<Vec<String>> {
        let paths = counted(py, limits, |budget| {
            let (meter, mut bytes) = (budget.start(), 0);
            let ranking = self.lattice.ranking_of(self.kind, budget)?;
            let (mut paths, mut memory) = (Vec::new(), meter.reserve(0)?);
            for path in (ranking.samples(seed.unwrap_or_else(random_seed), budget)).take(count) {
                let path = path?.to_string();
                // Each is held twice in the end, once here and once by Python.
                bytes += 2 * path.len() + 128;
                memory.claim(bytes).and(meter.check())?;
                paths.push(path);
            }
            Ok(paths)
        })?;
        if paths.len() < count {
            return Err(invalid(format_args!("there is no {} path here", self.kind)));
        }
        Ok(paths)
    }
}

#[pyfunction]
pub fn binomial(
    py: Python<'_>,
    n: u64,
    k: u64,
    modulus: Option<u64>,
    limits: &Limits,
) -> PyResult<Vec<u8>> {
    let number = counted(py, limits, |budget| match modulus.and_then(Modulus::new) {
        Some(modulus) => quadrille_paths::binomial_mod(n, k, modulus, budget).map(BigUint::from),
        None => quadrille_paths::binomial(n, k, budget),
    })?;
    Ok(number.to_bytes_le())
}

fn counted<T: Send>(
    py: Python<'_>,
    limits: &Limits,
    work: impl FnOnce(&Budget) -> Result<T, CountError> + Send,
) -> PyResult<T> {
    let pool = shared_pool(py)?;
    let result = interruptible(py, limits.budget(1, None), |budget| {
        pool.install(|| work(budget))
    })?;
    result.map_err(|error| match error {
        CountError::Stopped(limit) => stopped(limit, error),
        CountError::TooLarge { .. } => stopped(Limit::Memory, error),
        CountError::OutOfMemory { .. } => {
            pyo3::exceptions::PyMemoryError::new_err(error.to_string())
        }
        _ => invalid(error),
    })
}
