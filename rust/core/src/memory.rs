//! Allocations whose size a caller chooses, which must fail with an error rather than abort.

use crate::{Error, Result};

/// An empty vector with room for exactly `len` items.
pub fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    Ok(items)
}

/// `len` copies of `value`.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

/// Makes room for `more` items, at least doubling a vector that has to grow.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    match items.capacity() - items.len() >= more {
        true => Ok(()),
        false => grow(items, more),
    }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    let (more, is_new) = (more.max(items.len()), items.capacity() == 0);
    items.try_reserve_exact(more).map_err(|_| {
        let len = items.len().saturating_add(more);
        Error::OutOfMemory(len.saturating_mul(size_of::<T>()))
    })?;
    // A vector that grows is left alone: its last huge page could stay mostly empty.
    if is_new {
        prefer_huge_pages(items.as_mut_ptr().cast(), items.capacity() * size_of::<T>());
    }
    Ok(())
}

/// Faulting in a small page costs more than making the ten states that fill it.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(start: *mut u8, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = start.align_offset(HUGE_PAGE);
    let whole = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if whole > 0 {
        // SAFETY: the pages lie inside the caller's allocation, and the advice changes no byte.
        unsafe { libc::madvise(start.add(skipped).cast(), whole, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages(_start: *mut u8, _bytes: usize) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_much_is_an_error() {
        assert_eq!(reserved::<u64>(1 << 59), Err(Error::OutOfMemory(1 << 62)));
        assert_eq!(filled(7, 3).map(|items| items.capacity()), Ok(3));
    }
}
