//! The module `quadrille._native`, on which the Python sources in `quadrille/` build the package.
//!
//! This half converts arguments and calls the libraries. Results that have many fields cross over as
//! the JSON that the command would print, and the Python half gives them their types and documentation.
#![cfg(feature = "extension")]
#![expect(
    clippy::needless_pass_by_value,
    reason = "PyO3 converts each argument into a value of its own"
)]

mod environments;
mod errors;
mod limits;
mod marble;
mod paths;
mod sokoban;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::environments::Environments;
    #[pymodule_export]
    use crate::limits::Limits;
    #[pymodule_export]
    use crate::marble::solve_marbles;
    #[pymodule_export]
    use crate::paths::{Lattice, binomial};
    #[pymodule_export]
    use crate::sokoban::{Level, generate, read_levels, solve_all};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
