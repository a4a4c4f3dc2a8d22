//! numpy arrays in and out, checked.

use meeplekit_core::{memory, printable};
use numpy::prelude::*;
use numpy::{
    Element, PyArray1, PyArrayDyn, PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray,
};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::type_object::PyTypeCheck;
use pyo3::types::PyTuple;

use crate::errors::{InvalidInput, OrRaise};

/// Imports numpy, and has rust-numpy find it. Both run Python code, and rust-numpy would panic on
/// a Ctrl-C there. So this comes before any use of its types, even a cast.
#[inline]
pub fn load_numpy(py: Python<'_>) -> PyResult<()> {
    static LOADED: PyOnceLock<()> = PyOnceLock::new();
    LOADED
        .get_or_try_init(py, || numpy::get_array_module(py).map(drop))
        .copied()
}

/// An argument of one of rust-numpy's types. Use it as `from_py_with`, on a function's first.
pub fn array<T: PyTypeCheck>(object: &Bound<'_, PyAny>) -> PyResult<Py<T>> {
    load_numpy(object.py())?;
    Ok(object.cast::<T>()?.clone().unbind())
}

/// `numpy.asarray(object)`.
pub fn as_array<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyUntypedArray>> {
    load_numpy(object.py())?;
    let numpy = object.py().import("numpy")?;
    Ok(numpy.call_method1("asarray", (object,))?.cast_into()?)
}

/// Hands `values` to numpy, without a copy.
pub fn flat<T: Element>(py: Python<'_>, values: Vec<T>) -> PyResult<Bound<'_, PyArray1<T>>> {
    load_numpy(py)?;
    Ok(PyArray1::from_vec(py, values))
}

/// An array of `values`.
pub fn collected<T: Element>(
    py: Python<'_>,
    values: impl ExactSizeIterator<Item = T>,
) -> PyResult<Bound<'_, PyArray1<T>>> {
    let mut all = memory::reserved(values.len()).or_raise()?;
    all.extend(values);
    flat(py, all)
}

/// Hands `values` to numpy, without a copy, as an array of that shape.
pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    load_numpy(py)?;
    let array = numpy::ndarray::ArrayD::from_shape_vec(shape, values);
    Ok(array
        .map_err(|fault| InvalidInput::new_err(fault.to_string()))?
        .into_pyarray(py))
}

/// The caller's `out`, or a new array of that shape and type whose every cell is to be written.
pub fn or_empty<'py>(
    py: Python<'py>,
    out: Option<Bound<'py, PyAny>>,
    shape: &[usize],
    dtype: &str,
) -> PyResult<Bound<'py, PyAny>> {
    // numpy's own function, because it raises where `PyArray::new` would panic.
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    out.map_or_else(
        || EMPTY.import(py, "numpy", "empty")?.call1((shape, dtype)),
        Ok,
    )
}

/// Borrows the argument `name`, which must be a contiguous, writeable array of `T` and `shape`.
pub fn writable<'py, T: Element>(
    name: &str,
    object: &Bound<'py, PyAny>,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let py = object.py();
    load_numpy(py)?;
    let array = object
        .cast::<PyArrayDyn<T>>()
        .ok()
        .filter(|array| array.shape() == shape);
    let Some(array) = array else {
        let (kind, shape) = (numpy::dtype::<T>(py), PyTuple::new(py, shape)?);
        return Err(unexpected(
            name,
            &format!("a numpy {kind} array of shape {shape}"),
            object,
        ));
    };
    if !array.is_c_contiguous() || !array.is_aligned() {
        return Err(InvalidInput::new_err(format!(
            "{name} must be C-contiguous and aligned"
        )));
    }
    array.try_readwrite().map_err(|_| {
        InvalidInput::new_err(format!(
            "{name} must be writeable, but is read-only or in use"
        ))
    })
}

/// The argument `name` as a contiguous array of `T`, converted from any array or nested list of
/// the numpy `kinds` ("iu" for integers, "iuf" for numbers). Values are cast as numpy casts them.
pub fn readable<'py, T: Element>(
    name: &str,
    object: &Bound<'py, PyAny>,
    kinds: &str,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let py = object.py();
    load_numpy(py)?;
    let ready = |array: &&Bound<PyArrayDyn<T>>| array.is_c_contiguous() && array.is_aligned();
    if let Some(array) = object.cast::<PyArrayDyn<T>>().ok().filter(ready) {
        return Ok(array.clone());
    }
    let expected = if kinds.contains('f') {
        "an array of numbers"
    } else {
        "an array of integers"
    };
    let explain = |cause: PyErr| {
        if !cause.is_instance_of::<PyException>(py) {
            return cause;
        }
        let refusal = unexpected(name, expected, object);
        let (refusal, why) = (refusal.value(py).to_string(), cause.value(py).to_string());
        let error = InvalidInput::new_err(format!(
            "{refusal}, which numpy cannot read: {}",
            printable(&why)
        ));
        error.set_cause(py, Some(cause));
        error
    };
    let array = as_array(object).map_err(explain)?;
    if !array.is_empty() && !kinds.as_bytes().contains(&array.dtype().kind()) {
        return Err(unexpected(name, expected, &array));
    }
    Ok(array
        .call_method1("astype", (numpy::dtype::<T>(py), "C"))?
        .cast_into()?)
}

/// Borrows the argument `name`, read as by [`readable`], which must have that shape.
pub fn borrowed<'py, T: Element>(
    name: &str,
    object: &Bound<'py, PyAny>,
    kinds: &str,
    shape: &[usize],
) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let (py, array) = (object.py(), readable::<T>(name, object, kinds)?);
    if array.shape() != shape {
        let (wanted, given) = (PyTuple::new(py, shape)?, PyTuple::new(py, array.shape())?);
        return Err(InvalidInput::new_err(format!(
            "{name} must have shape {wanted}, not {given}"
        )));
    }
    Ok(array.try_readonly()?)
}

/// A copy of what [`borrowed`] gives, for work without the GIL.
pub fn copied<T: Element + Copy>(
    name: &str,
    object: &Bound<'_, PyAny>,
    kinds: &str,
    shape: &[usize],
) -> PyResult<Vec<T>> {
    memory::copy_of(borrowed(name, object, kinds, shape)?.as_slice()?).or_raise()
}

/// "`name` must be `expected`, not ..." with what `object` is.
pub fn unexpected(name: &str, expected: &str, object: &Bound<'_, PyAny>) -> PyErr {
    if let Err(error) = load_numpy(object.py()) {
        return error;
    }
    let given = match object.cast::<PyUntypedArray>() {
        Ok(array) => PyTuple::new(object.py(), array.shape())
            .map(|shape| format!("{} of shape {shape}", array.dtype())),
        Err(_) => object.get_type().name().map(|name| name.to_string()),
    };
    match given {
        Ok(given) => InvalidInput::new_err(format!("{name} must be {expected}, not {given}")),
        Err(error) => error,
    }
}

/// Zeroes and fills the caller's `out`, or a new array, of `len` items.
pub fn fill<'py, T: Element + Copy + Default>(
    py: Python<'py>,
    out: Option<&Bound<'py, PyAny>>,
    len: usize,
    write: impl FnOnce(&mut [T]),
) -> PyResult<Bound<'py, PyAny>> {
    load_numpy(py)?;
    let out = match out {
        Some(out) => out.clone(),
        None => PyArray1::<T>::zeros(py, len, false).into_any(),
    };
    let mut array = writable::<T>("out", &out, &[len])?;
    let values = array.as_slice_mut()?;
    values.fill(T::default());
    write(values);
    Ok(out)
}
