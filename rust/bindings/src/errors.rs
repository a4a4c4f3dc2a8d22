//! The exceptions, and the one place where Rust errors become them.

use pyo3::create_exception;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    meeplekit,
    Error,
    PyValueError,
    "A call was refused, and changed nothing."
);
create_exception!(
    meeplekit,
    IllegalAction,
    Error,
    "The rules do not allow that action now."
);
create_exception!(
    meeplekit,
    InvalidInput,
    Error,
    "The input is malformed or impossible."
);

/// Turns the core's errors into exceptions.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for meeplekit_core::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            meeplekit_core::Error::IllegalAction(message) => IllegalAction::new_err(message),
            meeplekit_core::Error::InvalidInput(message) => InvalidInput::new_err(message),
            meeplekit_core::Error::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
            meeplekit_core::Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        })
    }
}

/// The error for an object that works without the GIL, and that another thread is using.
pub fn busy(what: &str) -> PyErr {
    Error::new_err(format!(
        "this {what} is in use by another thread; give each thread its own"
    ))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("Error", py.get_type::<Error>())?;
    module.add("IllegalAction", py.get_type::<IllegalAction>())?;
    module.add("InvalidInput", py.get_type::<InvalidInput>())
}
