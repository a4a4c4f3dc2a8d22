//! Piles held as a count for each kind of item.

use crate::Value;

/// How many items there are.
pub fn total(counts: &[u8]) -> usize {
    counts.iter().copied().map(usize::from).sum()
}

/// The kind of each item, ascending.
#[inline]
pub fn items<const N: usize>(counts: [u8; N]) -> impl Iterator<Item = usize> {
    let copies = |(kind, count)| std::iter::repeat_n(kind, usize::from(count));
    counts.into_iter().enumerate().flat_map(copies)
}

/// What is left of `pile` without `taken`, or else the first kind of which it has too few.
pub fn less<const N: usize>(mut pile: [u8; N], taken: [u8; N]) -> Result<[u8; N], usize> {
    for (kind, left) in pile.iter_mut().enumerate() {
        *left = left.checked_sub(taken[kind]).ok_or(kind)?;
    }
    Ok(pile)
}

/// The counts that are not 0, by name: how a view shows a pile, and what
/// [`Field::counts`](crate::Field::counts) reads.
pub fn table<'a>(names: impl IntoIterator<Item = &'a str>, counts: &[u8]) -> Value {
    let named = names.into_iter().zip(counts.iter().copied());
    named.filter(|&(_, count)| count > 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json;

    #[test]
    fn a_pile_is_summed_listed_and_named() {
        assert_eq!(total(&[200, 0, 100]), 300);
        assert_eq!(items([2, 0, 1]).collect::<Vec<_>>(), [0, 0, 2]);
        assert_eq!(table(["a", "b", "c"], &[2, 0, 1]), json!({"a": 2, "c": 1}));
        assert_eq!(table(["a"], &[0]), json!({}));
    }

    #[test]
    fn taking_too_many_names_the_first_kind_that_is_short() {
        assert_eq!(less([3, 1, 1], [1, 1, 0]), Ok([2, 0, 1]));
        assert_eq!(less([3, 1, 1], [1, 2, 2]), Err(1));
    }
}
