//! Allocations whose size a caller chooses, which must fail with an error rather than abort.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

use crate::{Error, Result, Watch};

/// An empty vector with room for exactly `len` items.
pub fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    Ok(items)
}

/// `len` copies of `value`, for sizes that take milliseconds at most.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

/// [`filled`], for any size.
pub fn filled_watched<T: Clone>(value: T, len: usize, watch: Watch) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    fill_up(&mut items, value, len, watch)?;
    Ok(items)
}

/// Lengthens `items`, which has the room, to `len`: a piece at a time, as gigabytes take seconds.
pub fn fill_up<T: Clone>(items: &mut Vec<T>, value: T, len: usize, watch: Watch) -> Result<()> {
    const PIECE: usize = 1 << 18;
    while items.len() < len {
        watch()?;
        items.resize(len.min(items.len() + PIECE), value.clone());
    }
    Ok(())
}

/// A copy of `items`.
pub fn copy_of<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = reserved(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Appends `item`.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Checks that the system would give that many bytes, before work that takes them in small pieces.
pub fn ensure_room(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    (room.try_reserve_exact(bytes)).map_err(|_| Error::OutOfMemory(bytes))?;
    // Else the allocation could be optimised away.
    std::hint::black_box(room);
    Ok(())
}

/// Makes room for `more` members.
#[inline]
pub fn reserve_set<T: Eq + Hash>(
    set: &mut HashSet<T, impl BuildHasher>,
    more: usize,
) -> Result<()> {
    set.try_reserve(more)
        .map_err(|_| Error::OutOfMemory(2 * set.capacity() * size_of::<T>()))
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

    #[test]
    fn a_long_fill_stops_when_it_is_asked_to() {
        let (len, mut items) = (1 << 20, Vec::new());
        let looks = std::sync::atomic::AtomicUsize::new(0);
        let watch = || match looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed) {
            0 => Ok(()),
            _ => Err(Error::Interrupted),
        };
        assert_eq!(
            fill_up(&mut items, 7u8, len, &watch),
            Err(Error::Interrupted)
        );
        assert!((1..len).contains(&items.len()));
        assert_eq!(
            filled_watched(7u8, len + 1, &crate::unwatched),
            Ok(vec![7; len + 1])
        );
    }
}
