//! Checking the keys that follow from the others.

use std::fmt::Display;

use meeplekit_core::{Field, Result};

/// Fails unless `field` is absent or has the value that the rest of the position gives it.
pub fn check_implied<T: PartialEq + Display>(
    field: &Field,
    given: Option<T>,
    implied: T,
) -> Result<()> {
    match given {
        Some(given) if given != implied => Err(field.error(format_args!(
            "is {given}, but the rest of the position makes it {implied}"
        ))),
        _ => Ok(()),
    }
}

/// [`check_implied`], for a table of counts.
pub fn check_counts<const N: usize>(
    field: &Field,
    names: &[&str; N],
    implied: [u8; N],
) -> Result<()> {
    let given = field.counts(names, u8::MAX)?.unwrap_or(implied);
    (0..N).try_for_each(|kind| {
        check_implied(&field.get(names[kind]), Some(given[kind]), implied[kind])
    })
}
