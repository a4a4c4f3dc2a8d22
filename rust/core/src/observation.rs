//! Writing an observation, slice by slice.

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
