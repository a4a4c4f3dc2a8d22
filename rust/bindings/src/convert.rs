//! Plain Python values to Rust and back.

use std::ops::RangeInclusive;

use meeplekit_core::{Field, Map, Value, json};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyMapping, PyString, PyTuple};

use crate::errors::{InvalidInput, OrRaise};

/// The most threads that a call may ask for.
const MAX_THREADS: usize = 256;
/// The deepest nesting, and the most values, in options or a position. Both also stop cycles.
const MAX_DEPTH: usize = 32;
const MAX_VALUES: usize = 100_000;

/// A Python or numpy integer, clamped to 64 bits so that a huge one is out of range like any
/// other. Use it as `#[pyo3(from_py_with = int)]`.
#[inline]
pub fn int(object: &Bound<'_, PyAny>) -> PyResult<i64> {
    object.extract().or_else(|error: PyErr| {
        match error.is_instance_of::<PyOverflowError>(object.py()) {
            true => Ok(if object.lt(0)? { i64::MIN } else { i64::MAX }),
            false => Err(error),
        }
    })
}

/// [`int`], or `None`.
pub fn optional_int(object: &Bound<'_, PyAny>) -> PyResult<Option<i64>> {
    (!object.is_none()).then(|| int(object)).transpose()
}

/// The argument `name`, if it is in `range`.
pub fn within(name: &str, value: i64, range: RangeInclusive<usize>) -> PyResult<usize> {
    usize::try_from(value)
        .ok()
        .filter(|value| range.contains(value))
        .ok_or_else(|| {
            let value = match value {
                i64::MIN | i64::MAX => "a number that large".to_owned(),
                _ => value.to_string(),
            };
            let (least, most) = range.into_inner();
            InvalidInput::new_err(format!("{name} must be {least} to {most}, not {value}"))
        })
}

/// The argument `name`, if it is in `range`.
pub fn number_within(name: &str, value: f64, range: RangeInclusive<f64>) -> PyResult<f64> {
    let (least, most) = (range.start(), range.end());
    let refusal =
        || InvalidInput::new_err(format!("{name} must be {least} to {most}, not {value:?}"));
    range.contains(&value).then_some(value).ok_or_else(refusal)
}

/// A number of threads. Use it as `from_py_with`.
pub fn threads(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    within("threads", int(object)?, 1..=MAX_THREADS)
}

/// Text that a person may have typed. A lone surrogate becomes U+FFFD, and so is refused as any
/// other slip is. Use it as `from_py_with`.
pub fn typed(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.cast::<PyString>()?.to_string_lossy().into_owned())
}

/// A seed; `None` draws one from the system. Use it as `from_py_with`.
pub fn seed(object: &Bound<'_, PyAny>) -> PyResult<u64> {
    let py = object.py();
    if object.is_none() {
        // From the system each time: a cached generator would repeat in forked workers.
        return Ok(u64::from_le_bytes(
            py.import("os")?.call_method1("urandom", (8,))?.extract()?,
        ));
    }
    object.extract().map_err(
        |error: PyErr| match error.is_instance_of::<PyOverflowError>(py) {
            true => InvalidInput::new_err("seed must be 0 to 2**64 - 1, or None"),
            false => error,
        },
    )
}

/// [`seed`], for an argument whose default is `None`.
pub fn seed_or_entropy(py: Python<'_>, object: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    seed(object.unwrap_or(py.None().bind(py)))
}

/// The argument `name` as a list. Left to PyO3, `range(10**12)` would abort for lack of memory.
pub fn list<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    object: &Bound<'py, PyAny>,
) -> PyResult<Vec<T>> {
    match object.len() {
        Ok(..=MAX_VALUES) => object.extract(),
        Err(error) if !error.is_instance_of::<PyOverflowError>(object.py()) => Err(error),
        _ => Err(InvalidInput::new_err(format!(
            "{name} may hold at most {MAX_VALUES} items"
        ))),
    }
}

/// The index of the argument `name`, whose value is `given`, among `known`.
pub fn choice(name: &str, given: &str, known: &[&str]) -> PyResult<usize> {
    Field::new(name, &json!(given))
        .required(|field| field.name(known))
        .or_raise()
}

/// Dicts, lists, tuples, numpy arrays, text and numbers as a JSON tree. `name` starts the path in
/// an error.
pub fn to_value(name: &str, object: &Bound<'_, PyAny>) -> PyResult<Value> {
    read(name, object, 0, &mut 0)
}

fn read(path: &str, object: &Bound<'_, PyAny>, depth: usize, seen: &mut usize) -> PyResult<Value> {
    let refuse = |cause: String| Err(Field::new(path, &Value::Null).error(cause)).or_raise();
    *seen += 1;
    if depth > MAX_DEPTH || *seen > MAX_VALUES {
        let limits = format!("{MAX_VALUES} values, nested at most {MAX_DEPTH} deep");
        return Err(InvalidInput::new_err(format!(
            "the input may hold at most {limits}"
        )));
    }
    if object.is_none() {
        Ok(Value::Null)
    } else if let Ok(flag) = object.cast::<PyBool>() {
        Ok(flag.is_true().into())
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if let Ok(number) = object.cast::<PyFloat>() {
        match number.value() {
            number if number.is_finite() => Ok(number.into()),
            number => refuse(format!("must be a finite number, not {number}")),
        }
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let item = |(index, item): (usize, PyResult<_>)| {
            read(&format!("{path}[{index}]"), &item?, depth + 1, seen)
        };
        object.try_iter()?.enumerate().map(item).collect()
    } else if let Ok(table) = object.cast::<PyMapping>() {
        let mut entries = Map::new();
        for entry in table.items()? {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = entry.extract()?;
            let key = key.str()?.to_string_lossy().into_owned();
            let dot = if path.is_empty() { "" } else { "." };
            let value = read(&format!("{path}{dot}{key}"), &value, depth + 1, seen)?;
            if entries.insert(key.clone(), value).is_some() {
                return refuse(format!("the key {key} is given twice"));
            }
        }
        Ok(entries.into())
    } else if object.hasattr("tolist")? {
        read(path, &object.call_method0("tolist")?, depth + 1, seen)
    } else if let Ok(number) = object.extract::<u64>() {
        Ok(number.into())
    } else {
        match int(object) {
            Ok(i64::MIN | i64::MAX) => refuse("is a number far too large".to_owned()),
            Ok(number) => Ok(number.into()),
            Err(_) => refuse(format!("cannot be of type {}", object.get_type().name()?)),
        }
    }
}

/// A JSON tree as plain dicts and lists.
pub fn from_value<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match (number.as_i64(), number.as_u64()) {
            (Some(whole), _) => whole.into_bound_py_any(py),
            (_, Some(whole)) => whole.into_bound_py_any(py),
            _ => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items = items.iter().map(|item| from_value(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(entries) => {
            let dict = PyDict::new(py);
            for (key, entry) in entries {
                dict.set_item(key, from_value(py, entry)?)?;
            }
            Ok(dict.into_any())
        }
    }
}

/// One player's points by category, with their "total".
pub fn breakdown<'py>(py: Python<'py>, points: &[(&str, i32)]) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (category, points) in points {
        dict.set_item(category, points)?;
    }
    dict.set_item(
        "total",
        points.iter().map(|(_, points)| points).sum::<i32>(),
    )?;
    Ok(dict)
}

/// Adds `meeplekit._native.<name>`, which can then be imported from.
pub fn submodule<'py>(parent: &Bound<'py, PyModule>, name: &str) -> PyResult<Bound<'py, PyModule>> {
    let (py, path) = (parent.py(), format!("meeplekit._native.{name}"));
    let module = PyModule::new(py, &path)?;
    parent.setattr(name, &module)?;
    py.import("sys")?
        .getattr("modules")?
        .set_item(path, &module)?;
    Ok(module)
}
