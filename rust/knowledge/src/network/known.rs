//! The latest forecasts by their positions' keys, so that a search judges no position twice.

use super::forecast::{Forecast, Odds};

/// It starts small, for one turn's search. Past the end it would crowd the weights out of the cache.
const SIZES: [usize; 4] = [16, 256, 1024, 4096];
/// After so many misses in a row, the positions are not a search's, and keys would be wasted.
const PATIENCE: usize = 512;

#[derive(Default)]
pub struct Known {
    /// Each key has one place, and a newer one takes it.
    entries: Vec<Option<(u64, Forecast, Odds)>>,
    inserted: usize,
    misses: usize,
}

impl Known {
    #[inline]
    pub fn is_of_use(&self) -> bool {
        self.misses < PATIENCE
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        key as usize & self.entries.len().wrapping_sub(1)
    }

    #[inline]
    pub fn get(&mut self, key: u64) -> Option<(Forecast, Odds)> {
        let found = self.entries.get(self.place(key)).copied().flatten();
        let found = found.filter(|entry| entry.0 == key);
        self.misses = if found.is_some() { 0 } else { self.misses + 1 };
        found.map(|(_, forecast, odds)| (forecast, odds))
    }

    #[inline]
    pub fn insert(&mut self, key: u64, (forecast, odds): (Forecast, Odds)) {
        if 2 * self.inserted == self.entries.len() {
            self.grow();
        }
        let place = self.place(key);
        (self.entries[place], self.inserted) = (Some((key, forecast, odds)), self.inserted + 1);
    }

    #[cold]
    fn grow(&mut self) {
        let Some(&size) = SIZES.iter().find(|&&size| size > self.entries.len()) else {
            return;
        };
        for entry in std::mem::replace(&mut self.entries, vec![None; size])
            .into_iter()
            .flatten()
        {
            let place = self.place(entry.0);
            self.entries[place] = Some(entry);
        }
    }
}
