//! The exceptions, and the one place where Rust errors become them.

use meeplekit_core::printable;
use pyo3::create_exception;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyString, PyType};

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

/// `OutOfMemory`, which is both a refusal and a `MemoryError`. PyO3's macro takes only one base.
fn out_of_memory(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let class = CLASS.get_or_try_init(py, || {
        let bases = (
            py.get_type::<InvalidInput>(),
            py.get_type::<PyMemoryError>(),
        );
        let doc = "The system would not give the memory that a call needs.";
        let members = [("__module__", "meeplekit"), ("__doc__", doc)].into_py_dict(py)?;
        let class = py
            .get_type::<PyType>()
            .call1(("OutOfMemory", bases, members))?;
        PyResult::Ok(class.cast_into::<PyType>()?.unbind())
    })?;
    Ok(class.bind(py))
}

/// Turns the core's errors into exceptions.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for meeplekit_core::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

#[cold]
fn exception(error: meeplekit_core::Error) -> PyErr {
    // Any message may repeat a key that a user typed.
    let message = printable(&error.to_string());
    match error {
        meeplekit_core::Error::IllegalAction(_) => IllegalAction::new_err(message),
        meeplekit_core::Error::InvalidInput(_) => InvalidInput::new_err(message),
        meeplekit_core::Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        meeplekit_core::Error::OutOfMemory(_) => Python::attach(|py| match out_of_memory(py) {
            Ok(class) => PyErr::from_type(class.clone(), message),
            Err(error) => error,
        }),
    }
}

/// How an error about the unknown name `given` goes on: a near name, or the valid ones.
#[pyfunction]
fn suggestion(given: &Bound<'_, PyString>, known: Vec<String>) -> String {
    meeplekit_core::suggestion(&given.to_string_lossy(), known)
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
    module.add("InvalidInput", py.get_type::<InvalidInput>())?;
    module.add("OutOfMemory", out_of_memory(py)?)?;
    module.add_function(wrap_pyfunction!(suggestion, module)?)
}
