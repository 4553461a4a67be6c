//! The libraries' errors as Python's exceptions.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyResult, import_exception};
use quadrille_board::{Limit, ReadError};
use quadrille_frontend::limit_word;

import_exception!(quadrille.errors, ParseError);
import_exception!(quadrille.errors, LimitError);

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Reads the `text` of the argument called `name`.
pub fn argument<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    (text.parse()).map_err(|cause| invalid(format_args!("{name}={text:?}: {cause}")))
}

/// A fault in a text. `place` is empty, or says which text and ends in a comma and a space.
pub fn located(place: &str, fault: &quadrille_board::ParseError) -> PyErr {
    ParseError::new_err((format!("{place}{fault:#}"), fault.line(), fault.column()))
}

pub fn unreadable(place: &str, error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => error.into(),
        ReadError::Parse(fault) => located(place, &fault),
    }
}

pub fn stopped(limit: Limit, cause: impl Display) -> PyErr {
    let word = limit_word(limit);
    LimitError::new_err((format!("{cause}: raise {word}_limit"), word))
}
