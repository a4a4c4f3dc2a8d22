//! The types in which observations come, and their bounds.

use meeplekit_batch::encoding::Observations;
use meeplekit_core::Extent;
use meeplekit_core::prelude::*;
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDescr, PyArrayDyn};
use pyo3::prelude::*;

use crate::arrays::{flat, load_numpy, writable};
use crate::classes::{PyGame, with_game};
use crate::errors::InvalidInput;

/// The type of an array of observations.
pub enum Format {
    /// int16.
    Counts,
    /// float32, with a factor for each place: all 1 unless `scaled`.
    Floats { factors: Vec<f32>, scaled: bool },
}

impl Format {
    /// What the arguments ask for. Without a `dtype`, it is float32 if `scaled` or if `out` is.
    pub fn new(
        game: &PyGame,
        dtype: Option<&Bound<'_, PyAny>>,
        scaled: bool,
        out: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if let Some(given) = dtype.or(out) {
            load_numpy(given.py())?;
        }
        let floats = match dtype {
            Some(dtype) => is_float32(dtype)?,
            None => scaled || out.is_some_and(|out| out.is_instance_of::<PyArrayDyn<f32>>()),
        };
        let factors = match (floats, scaled) {
            (false, false) => return Ok(Self::Counts),
            (false, true) => {
                return Err(InvalidInput::new_err(
                    "scaled observations are fractions, so dtype must be float32, not int16",
                ));
            }
            (true, false) => vec![1.0; game.observation_shape().0],
            (true, true) => game.extents().map(Extent::factor).collect(),
        };
        Ok(Self::Floats { factors, scaled })
    }

    /// numpy's name for the type.
    pub fn dtype(&self) -> &'static str {
        match self {
            Self::Counts => "int16",
            Self::Floats { .. } => "float32",
        }
    }

    pub fn is_scaled(&self) -> bool {
        matches!(self, Self::Floats { scaled: true, .. })
    }

    /// Checks that the argument `name` has this type and that shape, and lends it to `write`.
    pub fn lend<T>(
        &self,
        name: &str,
        array: &Bound<'_, PyAny>,
        shape: &[usize],
        write: impl FnOnce(Observations) -> PyResult<T>,
    ) -> PyResult<T> {
        match self {
            Self::Counts => write(Observations::Counts(
                writable(name, array, shape)?.as_slice_mut()?,
            )),
            Self::Floats { factors, .. } => write(Observations::Floats(
                writable(name, array, shape)?.as_slice_mut()?,
                factors,
            )),
        }
    }
}

fn is_float32(dtype: &Bound<'_, PyAny>) -> PyResult<bool> {
    let (py, dtype) = (dtype.py(), PyArrayDescr::new(dtype.py(), dtype)?);
    let is_float = dtype.is_equiv_to(&numpy::dtype::<f32>(py));
    match is_float || dtype.is_equiv_to(&numpy::dtype::<i16>(py)) {
        true => Ok(is_float),
        false => Err(InvalidInput::new_err(format!(
            "dtype must be int16 or float32, not {dtype}"
        ))),
    }
}

impl PyGame {
    /// The extent of each place of an observation.
    fn extents(&self) -> impl Iterator<Item = Extent> + use<> {
        let slices = with_game!(&self.0, loaded => loaded.observation_layout());
        slices.into_iter().flat_map(|slice| slice.extents())
    }
}

#[pymethods]
impl PyGame {
    /// (low, high): no observation of any position lies outside them. They are int16, or float32
    /// and scaled as observations are if `scaled`.
    #[pyo3(signature = (scaled = false))]
    fn observation_bounds<'py>(
        &self,
        py: Python<'py>,
        scaled: bool,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let scaled_most = |extent: Extent| f32::from(extent.most) * extent.factor();
        let high = match scaled {
            false => flat(py, self.extents().map(|extent| extent.most).collect())?.into_any(),
            true => flat(py, self.extents().map(scaled_most).collect())?.into_any(),
        };
        Ok((
            py.import("numpy")?.call_method1("zeros_like", (&high,))?,
            high,
        ))
    }

    /// float32: a scaled observation is the plain one times these factors.
    fn observation_scale<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        flat(py, self.extents().map(Extent::factor).collect())
    }
}
