//! The slices of an observation, and writing them one after the other.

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

/// The part of a zeroed observation that is yet to be written. Each call moves past what it wrote.
///
/// ```
/// let mut observation = [0; 8];
/// let mut out = meeplekit_core::Writer::new(&mut observation);
/// out.counts(&[7, 2]);
/// out.one_hot(3, Some(2));
/// out.bits(3, 0b011);
/// assert!(out.is_done());
/// assert_eq!(observation, [7, 2, 0, 0, 1, 1, 1, 0]);
/// ```
#[derive(Debug)]
pub struct Writer<'a>(&'a mut [i16]);

impl<'a> Writer<'a> {
    /// A writer at the front of `zeroed`.
    #[inline(always)]
    pub fn new(zeroed: &'a mut [i16]) -> Self {
        Self(zeroed)
    }

    /// The next `len` places, for the caller to fill.
    #[inline(always)]
    pub fn places(&mut self, len: usize) -> &'a mut [i16] {
        let (places, rest) = std::mem::take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        places
    }

    /// A place for each count.
    #[inline(always)]
    pub fn counts(&mut self, counts: &[u8]) {
        for (out, &count) in self.places(counts.len()).iter_mut().zip(counts) {
            *out = count.into();
        }
    }

    /// A place for each of the low `len` bits, 16 at most.
    #[inline(always)]
    pub fn bits(&mut self, len: usize, bits: u16) {
        for (bit, out) in self.places(len).iter_mut().enumerate() {
            *out = i16::from(bits & 1 << bit != 0);
        }
    }

    /// `len` places, with a 1 at `index` if there is one.
    #[inline(always)]
    pub fn one_hot(&mut self, len: usize, index: Option<usize>) {
        let out = self.places(len);
        if let Some(index) = index {
            out[index] = 1;
        }
    }

    /// A one-hot row of `width` for each of `rows` items; those past the last item stay zero.
    #[inline(always)]
    pub fn one_hots(&mut self, rows: usize, width: usize, items: impl Iterator<Item = usize>) {
        let out = self.places(rows * width);
        for (row, item) in items.enumerate() {
            out[row * width + item] = 1;
        }
    }

    /// Whether no place is left, as must be so once the whole layout is written.
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }
}
