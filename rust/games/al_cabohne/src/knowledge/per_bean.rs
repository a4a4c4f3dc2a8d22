//! A number for each bean, worked on all at once.

use std::ops::{Add, Index, Mul, Sub};

use crate::pieces::cards::{Beans, Counts};
use crate::pieces::components::{Bean, KINDS};

/// One lane more than there are beans, so that it fills a vector register.
const LANES: usize = 8;

/// A number for each bean. The spare lane is never read.
#[derive(Clone, Copy, Debug)]
pub struct PerBean([f32; LANES]);

impl PerBean {
    #[inline]
    pub const fn all(number: f32) -> Self {
        Self([number; LANES])
    }

    #[inline]
    pub const fn new([a, b, c, d, e, f, g]: [f32; KINDS]) -> Self {
        Self([a, b, c, d, e, f, g, 0.0])
    }

    #[inline]
    fn zip(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, larger)
    }

    /// 1 where this reaches `other`, and 0 elsewhere.
    #[inline]
    pub fn reaches(self, other: Self) -> Self {
        self.zip(other, |a, b| if a >= b { 1.0 } else { 0.0 })
    }

    /// The sum, always in one order, so that every CPU path rounds alike.
    #[inline]
    pub fn sum(self) -> f32 {
        let [a, b, c, d, e, f, g, _] = self.0;
        ((a + e) + (b + f)) + ((c + g) + d)
    }

    /// The first of `beans`, which has one at least, with the largest number.
    #[inline(always)]
    pub fn best_of(self, beans: Beans) -> Bean {
        let rest = self - Self::from(!beans) * 1e6;
        let best = rest.0[..KINDS].iter().fold(f32::MIN, |a, &b| larger(a, b));
        rest.at_least(best).first()
    }

    /// The beans whose number reaches `bar`.
    #[inline]
    pub fn at_least(self, bar: f32) -> Beans {
        let mut found = 0;
        for lane in 0..LANES {
            found |= u8::from(self.0[lane] >= bar) << lane;
        }
        Beans(found) & Beans::ALL
    }
}

/// Unlike `f32::max`, which must look out for NaN, this is a single instruction.
#[inline]
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl From<Counts> for PerBean {
    #[inline]
    fn from([a, b, c, d, e, f, g]: Counts) -> Self {
        Self([a, b, c, d, e, f, g, 0].map(f32::from))
    }
}

/// 1 for each bean of the set.
impl From<Beans> for PerBean {
    #[inline]
    fn from(beans: Beans) -> Self {
        static SETS: [PerBean; 1 << KINDS] = {
            let mut sets = [PerBean::all(0.0); 1 << KINDS];
            let mut entry = 0;
            while entry < KINDS << KINDS {
                let (set, lane) = (entry / KINDS, entry % KINDS);
                sets[set].0[lane] = (set >> lane & 1) as f32;
                entry += 1;
            }
            sets
        };
        SETS[usize::from((beans & Beans::ALL).0)]
    }
}

impl Index<Bean> for PerBean {
    type Output = f32;

    #[inline]
    fn index(&self, bean: Bean) -> &f32 {
        &self.0[bean as usize]
    }
}

/// Implements an operator lane by lane, and with one number for all lanes.
macro_rules! operator {
    ($Trait:ident, $method:ident) => {
        impl $Trait for PerBean {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }

        impl $Trait<f32> for PerBean {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.zip(Self::all(other), f32::$method)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
