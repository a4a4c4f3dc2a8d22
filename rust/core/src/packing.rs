//! Fields packed for `Hash`. Search hashes a position at every step down its tree, and
//! [`stable_key`](crate::stable_key) costs one multiplication for each write of up to 128 bits.

/// Two words as one.
#[inline]
pub fn pair(low: u64, high: u64) -> u128 {
    u128::from(low) | u128::from(high) << 64
}

/// Four half words as one, the first lowest.
#[inline]
pub fn quad([a, b, c, d]: [u32; 4]) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96
}
