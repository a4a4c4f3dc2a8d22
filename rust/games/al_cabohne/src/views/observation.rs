//! What one player knows, as numbers for a neural network.

use meeplekit_core::{Extent, Player, Slice, Writer};

use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, CARDS, COPIES, FIELD_PRICE, KINDS};
use crate::pieces::hand::EARLIER_DECKS;
use crate::pieces::position::PHASES;
use crate::rules::deck::LAST_RUN_OUT;
use crate::{AlCabohne, Position};

/// The cards at the front of the hand that are also given one-hot: two turns' planting.
const NEXT_CARDS: usize = 4;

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

    /// Fills zeroed `out`, in the order of `slices`.
    #[inline(always)]
    pub(crate) fn write_observation(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        let mut out = Writer::new(out);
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
        let each_farm = || farms.iter().take(self.players.into());
        each_farm().for_each(|farm| out.counts(&farm.fields.counts()));
        each_farm().for_each(|farm| out.counts(&[farm.third_field.into()]));
        each_farm().for_each(|farm| out.counts(&[farm.coins]));
        each_farm()
            .for_each(|farm| write_cards(&mut out, FIELD_PRICE.into(), farm.last_coins.iter()));
        each_farm().for_each(|farm| out.counts(&[farm.hand.len()]));
        for cards in each_farm().flat_map(|farm| farm.hand.old_cards()) {
            out.counts(&cards);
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
            write_only(&mut out, hand.at(place), 1);
        }
        out.counts(&discards.shuffled().counts());
        write_only(&mut out, discards.top(), discards.top_cards());
        write_cards(&mut out, CARDS, hand.iter());
        write_runs(&mut out, discards.runs().rev());
        if self.turns_deck {
            write_runs(&mut out, discards.turned_runs());
            write_cards(&mut out, CARDS, position.known_cards(1 - viewer));
        }
        debug_assert!(out.is_done());
    }
}

/// A number for each bean: `number` for `beans`, and 0 for the others.
#[inline(always)]
fn write_only(out: &mut Writer, beans: Beans, number: u8) {
    for (out, bean) in out.places(KINDS).iter_mut().zip(Bean::ALL) {
        *out = i16::from(beans.has(bean)) * i16::from(number);
    }
}

/// As [`write_cards`], from runs of like cards. Each run is written at one fixed length and
/// then partly overwritten, which spares a mispredicted loop a run.
#[inline(always)]
fn write_runs(out: &mut Writer, runs: impl Iterator<Item = (Bean, u8)>) {
    const LONGEST: usize = 32;
    let (mut places, mut next) = ([0; CARDS + LONGEST], 0);
    for (bean, cards) in runs {
        places[next..][..LONGEST].fill(bean as u8 + 1);
        next += usize::from(cards);
    }
    places[next..][..LONGEST].fill(0);
    for (out, place) in out.places(CARDS).iter_mut().zip(&places) {
        *out = i16::from(*place);
    }
}

/// Writes each bean as its index plus one, and leaves the rest of `len` places 0.
#[inline(always)]
fn write_cards(out: &mut Writer, len: usize, cards: impl Iterator<Item = Bean>) {
    let places = out.places(len);
    cards
        .enumerate()
        .for_each(|(place, bean)| places[place] = bean as i16 + 1);
}
