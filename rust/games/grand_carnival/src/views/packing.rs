//! A fairground by itself as a few words, which is how it is pickled.

use crate::kernels::cells::CellSet;
use crate::kernels::shapes::Orientation;
use crate::pieces::fairground::{Attraction, Fairground};
use crate::pieces::foundations::{SLOTS, Slot, Tile};
use crate::pieces::numbers::Numbers;
use crate::pieces::spots::Entrances;
use crate::pieces::tricks::Ability;

/// The last byte of the words. It rises when their meaning changes.
const VERSION: u8 = 1;

impl Attraction {
    /// The attraction, if `cells` make a shape with room for the tickets.
    pub fn new(cells: CellSet, tickets: u8) -> Option<Self> {
        (Orientation::covering(cells).is_ok() && tickets <= cells.len())
            .then_some(Self { cells, tickets })
    }
}

impl Fairground {
    /// All but the attractions: the sites, built on or not, the walkways, the guests, the barkers,
    /// and a byte each for the rest.
    pub fn to_words(&self) -> [u64; 5] {
        let small = [
            self.entrances.0,
            self.big_top,
            self.numbers_left.0,
            self.claimed,
            self.closed,
            self.abilities,
            0,
            VERSION,
        ];
        [
            (self.sites | self.built).0,
            self.walkways.0,
            self.guests.0,
            self.barkers.0,
            u64::from_le_bytes(small),
        ]
    }

    /// The fairground with those words and attractions, if there is one.
    pub fn from_words(words: [u64; 5], attractions: &[Attraction]) -> Option<Self> {
        let [sites, walkways, guests, barkers, small] = words.map(CellSet);
        let [entrances, big_top, numbers, claimed, closed, abilities, ..] = small.0.to_le_bytes();
        let mut ground = Self {
            guests,
            barkers,
            big_top,
            claimed,
            closed,
            entrances: Entrances::BOTH.among(Entrances(entrances)),
            numbers_left: Numbers::ALL.filter(|number| Numbers(numbers).contains(number)),
            abilities: abilities & Ability::ALL.map(Ability::bit).iter().sum::<u8>(),
            ..Self::UNTOUCHED
        };
        for slot in (0..SLOTS as u8).map(Slot) {
            if slot.cells().meets(sites | walkways) {
                ground.lay(Tile::lying_on(slot, sites), slot);
            }
        }
        for attraction in attractions {
            if attraction.cells.meets(!ground.sites) {
                return None;
            }
            ground.build(attraction.cells);
            (0..attraction.tickets).for_each(|_| ground.give_ticket(attraction.cells));
        }
        (ground.to_words() == words).then_some(ground)
    }
}
