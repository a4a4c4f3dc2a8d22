//! Writing an observation, slice by slice.

use super::lanes::{self, LANES};
use crate::cpu::Cpu;

/// The part of an observation that is yet to be written. Each call moves past what it wrote.
///
/// It stores whole vectors, and so may spill into the places that the next calls write. In return
/// the row needs no zeroing first, and flags need no branch.
///
/// ```
/// use meeplekit_core::{Writer, cpu::Cpu};
/// let mut observation = [9; 11];
/// let mut out = Writer::new(Cpu::current(), &mut observation);
/// out.counts(&[7, 2]);
/// out.one_hot(3, Some(2));
/// out.bits(3, 0b011);
/// out.runs(3, [(5, 2)].into_iter());
/// assert!(out.is_done());
/// assert_eq!(observation, [7, 2, 0, 0, 1, 1, 1, 0, 5, 5, 0]);
/// ```
#[derive(Debug)]
pub struct Writer<'a> {
    cpu: Cpu,
    rest: &'a mut [i16],
}

impl<'a> Writer<'a> {
    /// A writer at the front of `row`.
    #[inline(always)]
    pub fn new(cpu: Cpu, row: &'a mut [i16]) -> Self {
        Self { cpu, rest: row }
    }

    /// The next `len` places, every one of which the caller must fill.
    #[inline]
    pub fn places(&mut self, len: usize) -> &'a mut [i16] {
        let (places, rest) = std::mem::take(&mut self.rest).split_at_mut(len);
        self.rest = rest;
        places
    }

    /// The next `len` places, zeroed, for the caller to fill a few.
    #[inline]
    pub fn zeros(&mut self, len: usize) -> &'a mut [i16] {
        let places = self.places(len);
        places.fill(0);
        places
    }

    /// One place.
    #[inline]
    pub fn number(&mut self, number: impl Into<i16>) {
        self.places(1)[0] = number.into();
    }

    /// A place for each count.
    #[inline(always)]
    pub fn counts(&mut self, counts: &[u8]) {
        let places = self.places(counts.len());
        if counts.len() < LANES {
            for (out, &count) in places.iter_mut().zip(counts) {
                *out = count.into();
            }
            return;
        }
        for vector in 0..counts.len().div_ceil(LANES) {
            let first = start_of(vector, counts.len());
            let (counts, out) = (
                counts[first..].first_chunk(),
                places[first..].first_chunk_mut(),
            );
            lanes::widen(self.cpu, counts.expect(FITS), out.expect(FITS));
        }
    }

    /// `len` places, with a 1 at `index` if there is one; 64 at most.
    #[inline]
    pub fn one_hot(&mut self, len: usize, index: Option<usize>) {
        self.bits(len, index.map_or(0, |index| 1 << index));
    }

    /// A place for each of the low `len` bits.
    #[inline]
    pub fn bits(&mut self, len: usize, bits: u64) {
        self.digits(len, [bits]);
    }

    /// `len` numbers, 64 at most, from a set of bits for each binary digit, the units first.
    #[inline(always)]
    pub fn digits<const DIGITS: usize>(&mut self, len: usize, digits: [u64; DIGITS]) {
        let Some(room) = self.rest.get_mut(..len.max(LANES)) else {
            return spread_last(digits, self.places(len));
        };
        for vector in 0..room.len().div_ceil(LANES) {
            let first = start_of(vector, room.len());
            let out = room[first..].first_chunk_mut().expect(FITS);
            lanes::spread(self.cpu, digits, first, out);
        }
        self.places(len);
    }

    /// `len` places: each number so many times, and then zeros.
    #[inline(always)]
    pub fn runs(&mut self, len: usize, runs: impl Iterator<Item = (i16, u8)>) {
        let (places, mut next) = (self.zeros(len), 0);
        for (number, count) in runs {
            write_run(&mut places[next..], number, count.into());
            next += usize::from(count);
        }
        write_run(&mut places[next..], 0, 0);
    }

    /// Whether no place is left, as must be so once the whole layout is written.
    #[inline]
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }
}

const FITS: &str = "the last vector steps back to end with the places";

/// The first of `len` places that a vector covers.
#[inline]
fn start_of(vector: usize, len: usize) -> usize {
    (LANES * vector).min(len - LANES)
}

/// Writes a run as one vector, whose excess the next run overwrites. That spares a mispredicted
/// loop a run.
#[inline]
fn write_run(places: &mut [i16], number: i16, count: usize) {
    match places.first_chunk_mut() {
        Some(vector) if count <= LANES => *vector = [number; LANES],
        _ => fill_long_run(places, number, count),
    }
}

/// For places so near the end that a vector does not fit.
#[cold]
#[inline(never)]
fn spread_last<const DIGITS: usize>(digits: [u64; DIGITS], out: &mut [i16]) {
    let mut numbers = [0; LANES];
    lanes::spread(Cpu::BASELINE, digits, 0, &mut numbers);
    out.copy_from_slice(&numbers[..out.len()]);
}

#[cold]
#[inline(never)]
fn fill_long_run(places: &mut [i16], number: i16, count: usize) {
    places[..count].fill(number);
    places[count..].fill(0);
}
