//! What one player knows, as numbers for a neural network.

use meeplekit_core::{Extent, Player, Slice, Symmetric, Writer, cpu};

use crate::pieces::cards::Deck;
use crate::pieces::components::{Bean, CARDS, COPIES, FIELD_PRICE, KINDS};
use crate::pieces::hand::EARLIER_DECKS;
use crate::pieces::position::PHASES;
use crate::rules::deck::LAST_RUN_OUT;
use crate::{AlCabohne, Position};

/// The cards at the front of the hand that are also given one-hot: two turns' planting.
const NEXT_CARDS: usize = 4;
/// Nearly every hand is this short, so these places are written without a loop.
const SHORT_HAND: u8 = 16;

// No two beans are alike.
impl Symmetric for AlCabohne {}

impl AlCabohne {
    pub(crate) fn slices(&self) -> Vec<Slice> {
        let players = usize::from(self.players);
        let copies = COPIES.map(Extent::up_to);
        let beans = |typical| copies.map(|extent| extent.typically(typical));
        let cards = |typical| [Extent::up_to(CARDS).typically(typical)];
        let a_card = [Extent::up_to(KINDS)];
        let mut slices = vec![
            Slice::flags("phase", &[PHASES]),
            Slice::flags("seat", &[1]),
            Slice::flags("own_turn", &[1]),
            Slice::counts("turn", &[1], [Extent::up_to(u8::MAX).typically(32)]),
            Slice::flags("drawn", &[1]),
            Slice::counts("run_outs", &[1], [Extent::up_to(LAST_RUN_OUT)]),
            Slice::counts("deck_size", &[1], [Extent::up_to(CARDS)]),
            Slice::counts("mafia_coins", &[1], cards(30)),
            Slice::counts("fields", &[players, KINDS], beans(8)),
            Slice::flags("third_field", &[players]),
            Slice::counts("coins", &[players], cards(30)),
            Slice::counts("last_coins", &[players, FIELD_PRICE.into()], a_card),
            Slice::counts("hand_size", &[players], cards(10)),
            Slice::counts("old_cards", &[players, EARLIER_DECKS, KINDS], beans(4)),
            Slice::counts("bosses", &[self.bosses().len(), KINDS], beans(8)),
            Slice::counts("table", &[KINDS], beans(8)),
            Slice::counts("coin_cards", &[KINDS], copies),
            Slice::counts("unseen", &[KINDS], copies),
            Slice::counts("hand_counts", &[KINDS], beans(4)),
            Slice::flags("next_cards", &[NEXT_CARDS, KINDS]),
            Slice::counts("discard_counts", &[KINDS], copies),
            Slice::counts("top_discards", &[KINDS], beans(8)),
            Slice::counts("hand", &[CARDS], a_card),
            Slice::counts("discards", &[CARDS], a_card),
        ];
        if self.turns_deck {
            slices.push(Slice::counts("deck_order", &[CARDS], a_card));
            slices.push(Slice::counts("known_cards", &[CARDS], a_card));
        }
        slices
    }

    /// Writes what `viewer` knows, in the order of `slices`.
    #[inline]
    pub(crate) fn write_observation(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        cpu::dispatch_on(
            self,
            position,
            out,
            #[inline(always)]
            move |cpu, game, position, out| game.write(position, viewer, Writer::new(cpu, out)),
        );
    }

    #[inline(always)]
    fn write(&self, position: &Position, viewer: Player, mut out: Writer) {
        out.one_hot(PHASES, Some(position.phase as usize));
        out.counts(&[
            viewer as u8,
            u8::from(position.seat() == viewer),
            position.turn,
            u8::from(position.drawn),
            position.run_outs,
            position.deck.len(),
            position.mafia.coins,
        ]);

        let farms = [position.farm_of(viewer), position.farm_of(1 - viewer)];
        let farms = &farms[..self.players.into()];
        for farm in farms {
            out.counts(&farm.fields.counts());
        }
        for farm in farms {
            out.number(farm.third_field);
        }
        for farm in farms {
            out.number(farm.coins);
        }
        for farm in farms {
            out.counts(&farm.last_coins.codes());
        }
        for farm in farms {
            out.number(farm.hand.len());
        }
        for farm in farms {
            match farm.hand.old_len() {
                0 => out.bits(EARLIER_DECKS * KINDS, 0),
                _ => out.counts(farm.hand.old_cards().as_flattened()),
            }
        }

        for &boss in self.bosses() {
            out.counts(&position.crop(boss));
        }
        out.counts(&position.table.counts());
        out.counts(&position.coin_cards);
        out.counts(&position.unseen(viewer).counts());

        let (hand, discards) = (&farms[0].hand, &position.discards);
        out.counts(&hand.sorted().counts());
        for place in 0..NEXT_CARDS as u8 {
            out.bits(KINDS, hand.at(place).0.into());
        }
        // Counted as the runs are written below, which spares a second loop over them.
        let (discard_counts, mut discarded) = (out.places(KINDS), Deck::default());
        let top = out.zeros(KINDS);
        if discards.top().any() {
            top[discards.top().first() as usize] = discards.top_cards().into();
        }
        out.digits(SHORT_HAND.into(), hand.planes().map(|plane| plane as u64));
        let further = (SHORT_HAND..hand.len()).map(|place| hand.at(place).first());
        write_cards(&mut out, CARDS - usize::from(SHORT_HAND), further);
        let runs = discards.runs().rev();
        let runs = runs.inspect(|&(bean, cards)| discarded.add(bean, cards));
        out.runs(CARDS, runs.map(coded));
        discard_counts.copy_from_slice(&discarded.counts().map(i16::from));
        if self.turns_deck {
            out.runs(CARDS, discards.turned_runs().map(coded));
            write_cards(&mut out, CARDS, position.known_cards(1 - viewer));
        }
        debug_assert!(out.is_done());
    }
}

/// A run of like cards, with its bean as the index plus one.
#[inline]
fn coded((bean, cards): (Bean, u8)) -> (i16, u8) {
    (bean as i16 + 1, cards)
}

/// Writes each bean as its index plus one, and 0 in the rest of `len` places.
#[inline(always)]
fn write_cards(out: &mut Writer, len: usize, cards: impl Iterator<Item = Bean>) {
    for (place, bean) in out.zeros(len).iter_mut().zip(cards) {
        *place = bean as i16 + 1;
    }
}
