//! The slices of an observation, and the values that they take.

pub mod lanes;
mod writer;

pub use writer::Writer;

/// The values that one place of an observation takes. The least is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// No position exceeds it, typed ones included.
    pub most: i16,
    /// Real play seldom exceeds it. Trained networks depend on it, so it never changes.
    typical: i16,
}

impl Extent {
    /// 0 or 1.
    pub const FLAG: Self = Self {
        most: 1,
        typical: 1,
    };

    /// A count that real play takes through its whole range.
    pub fn up_to(most: impl TryInto<i16>) -> Self {
        // A place that is always 0 gets room too, as other libraries divide by the range.
        let most = most.try_into().unwrap_or(i16::MAX).max(1);
        Self {
            most,
            typical: most,
        }
    }

    /// The same bound, for a count that seldom exceeds `typical`.
    pub fn typically(self, typical: i16) -> Self {
        Self {
            typical: typical.min(self.most),
            ..self
        }
    }

    /// What scales typical values to between 0 and 1.
    pub fn factor(self) -> f32 {
        1.0 / f32::from(self.typical)
    }
}

/// A named run of an observation.
#[derive(Clone, Debug)]
pub struct Slice {
    /// Its key in the layout.
    pub name: &'static str,
    /// The shape that it unfolds to.
    pub shape: Vec<usize>,
    /// Repeated until the slice is full.
    extents: Vec<Extent>,
}

impl Slice {
    /// A slice of zeros and ones.
    pub fn flags(name: &'static str, shape: &[usize]) -> Self {
        Self::counts(name, shape, [Extent::FLAG])
    }

    /// A slice whose places take the `extents` in turn, again and again.
    pub fn counts(
        name: &'static str,
        shape: &[usize],
        extents: impl IntoIterator<Item = Extent>,
    ) -> Self {
        let slice = Self {
            name,
            shape: shape.to_vec(),
            extents: extents.into_iter().collect(),
        };
        debug_assert!(slice.places().is_multiple_of(slice.extents.len()));
        slice
    }

    /// How many places it has.
    pub fn places(&self) -> usize {
        self.shape.iter().product()
    }

    /// The extent of each place.
    pub fn extents(self) -> impl Iterator<Item = Extent> {
        let places = self.places();
        self.extents.into_iter().cycle().take(places)
    }
}
