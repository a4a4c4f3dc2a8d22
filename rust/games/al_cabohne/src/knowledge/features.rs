//! What a network reads: each crop by how far it is from its next coin, and by where more of its
//! bean may come from. What it learns of one bean then holds for the others.

use meeplekit_core::{Features, Inputs, Player};

use crate::pieces::cards::Beans;
use crate::pieces::components::{BEANOMETERS, Bean, Boss, CARDS, FIELD_PRICE, KINDS};
use crate::pieces::position::{PHASES, Phase};
use crate::{AlCabohne, Position};

/// The most cards of one crop that are told apart.
const CROP: usize = 10;

#[inline(always)]
pub(super) fn write(game: &AlCabohne, position: &Position, out: &mut Features) {
    let sources = Sources::of(position);
    write_table(game, position, &sources, &mut out.shared);
    for (player, out) in out.seats[..game.players.into()].iter_mut().enumerate() {
        write_farm(position, player, &sources, out);
        write_crops(position, player, &sources, out);
    }
}

/// Where the next cards come from.
struct Sources {
    /// About how many are yet to be drawn, from this deck and the later ones, as a part of all.
    time: f32,
    /// Each bean's part of the deck, less an even part, scaled to about -1 to 1.
    supply: [f32; KINDS],
    /// The cards of each bean in the top run of the discards, and in the run below it.
    discards: [[u8; KINDS]; 2],
}

impl Sources {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        let (deck, [first, second]) = (f32::from(position.deck.len()), &position.farms);
        let coins = first.coins + second.coins + position.mafia.coins;
        let circling = CARDS as f32 - f32::from(coins + first.hand.len() + second.hand.len());
        let later_decks = f32::from(2u8.saturating_sub(position.run_outs));
        let mut discards = [[0; KINDS]; 2];
        for (cards, (bean, run)) in discards.iter_mut().zip(position.discards.runs().rev()) {
            cards[bean as usize] = run;
        }
        // A short deck says little about the cards after it, which are taken to be evenly mixed.
        let part = |cards| (f32::from(cards) + 1.0) / (deck + KINDS as f32);
        Self {
            time: (deck + 0.75 * later_decks * circling) / (2.5 * CARDS as f32),
            supply: position
                .deck
                .counts()
                .map(|cards| 2.0 * (KINDS as f32 * part(cards) - 1.0)),
            discards,
        }
    }
}

/// The first bean of a set, or `KINDS` if it has none.
#[inline(always)]
fn index(beans: Beans) -> usize {
    (beans.0.trailing_zeros() as usize).min(KINDS)
}

#[inline(always)]
fn write_table(game: &AlCabohne, position: &Position, sources: &Sources, out: &mut Inputs) {
    let (deck, mafia) = (usize::from(position.deck.len()), &position.mafia);
    let revealed = usize::from(position.phase > Phase::Reveal);
    out.one_hot(position.phase as usize, PHASES);
    out.by_case(position.run_outs.into(), 4, [1.0, deck as f32 / 50.0]);
    let is_last_deck = usize::from(position.run_outs >= 2);
    out.one_hot(
        (is_last_deck * 2 + revealed) * 16 + (deck / 2).min(15),
        4 * 16,
    );
    out.numbers([sources.time, sources.time.sqrt()]);
    out.numbers(sources.supply);

    let [top, below] = sources.discards;
    let run = f32::from(position.discards.top_cards()) / 4.0;
    out.by_case(index(position.discards.top()), KINDS + 1, [1.0, run]);
    let [active, rival] = position.farms.each_ref().map(|farm| farm.fields.beans());
    for boss in Boss::ALL {
        let (grown, plays) = (mafia.grown_by(boss), game.bosses().contains(&boss));
        out.by_case(index(grown), KINDS + 1, [plays.into()]);
        const LACKS: usize = 6;
        const FACTS: usize = 9;
        let first = out.block(LACKS * FACTS);
        if grown.any() {
            let (bean, at) = (grown.first(), grown.first() as usize);
            let lacks = mafia.lacks(bean);
            let [pays_next, pays_later] = match position.phase > Phase::Tribute && !game.is_solo() {
                true => [rival, active],
                false => [active, rival],
            };
            let facts: [f32; FACTS] = [
                1.0,
                f32::from(bean.harvest_value(mafia.crops().count(bean))) / 2.0,
                f32::from(top[at].min(lacks)) / 2.0,
                f32::from(top[at] >= lacks),
                f32::from(below[at].min(lacks)) / 2.0,
                sources.supply[at],
                pays_next.has(bean).into(),
                pays_later.has(bean).into(),
                revealed as f32,
            ];
            for (place, fact) in
                (first + (usize::from(lacks).clamp(1, LACKS) - 1) * FACTS..).zip(facts)
            {
                out.add(place, fact);
            }
        }
    }
}

/// Whether the next reveal is the player's.
#[inline(always)]
fn reveals_next(position: &Position, player: Player) -> bool {
    (position.seat() == player) != (position.phase > Phase::Reveal)
}

/// A player's coins, room and hand.
#[inline(always)]
fn write_farm(position: &Position, player: Player, sources: &Sources, out: &mut Inputs) {
    let (farm, rival, mafia) = (
        position.farm_of(player),
        position.farm_of(1 - player),
        &position.mafia,
    );
    let (hand, fields, is_active) = (&farm.hand, farm.fields.beans(), position.seat() == player);
    let next = usize::from(reveals_next(position, player));
    out.one_hot(
        usize::from(is_active) * PHASES + position.phase as usize,
        2 * PHASES,
    );
    let savings = if farm.third_field {
        FIELD_PRICE + 1
    } else {
        farm.coins.min(FIELD_PRICE)
    };
    out.by_case(
        savings.into(),
        usize::from(FIELD_PRICE) + 2,
        [1.0, sources.time],
    );
    let lead = f32::from(farm.coins) - f32::from(mafia.coins);
    out.numbers([f32::from(farm.coins) / 20.0, lead / 10.0]);

    let front = [0, 1, 2, 3].map(|place| hand.at(place));
    let free = usize::from(farm.field_count() - fields.len());
    let new_beans = |cards: Beans| usize::from((cards & !fields).len());
    let needs = new_beans(front[0]) + new_beans(front[0] | front[1]);
    out.one_hot((next * 4 + free) * 4 + needs, 2 * 4 * 4);

    // A player whose hand is empty by the end of the turn gives the bosses nothing.
    let stage = match position.phase {
        _ if !is_active => 0,
        Phase::PlantSecond => 2,
        phase if phase < Phase::PlantSecond => 1,
        phase if phase < Phase::Draw => 3,
        _ => 4,
    };
    let cards = usize::from(hand.len()).min(7);
    out.by_case(
        stage * 8 + cards,
        5 * 8,
        [1.0, sources.time, mafia.has_empty_boss().into()],
    );
    out.one_hot((hand.sorted().beans() & !mafia.beans()).len().into(), 4);
    out.numbers(hand.sorted().counts().map(|cards| f32::from(cards) / 2.0));

    let mut earlier = Beans::NONE;
    for card in front {
        let kinds = [
            fields,
            earlier,
            mafia.beans(),
            rival.fields.beans(),
            position.table.beans(),
            position.discards.top(),
        ];
        out.by_case(next, 2, kinds.map(|beans| f32::from((card & beans).any())));
        earlier = earlier | card;
    }
}

/// Each of a player's fields, and each pile that may yet be theirs, alone or with its field.
#[inline(always)]
fn write_crops(position: &Position, player: Player, sources: &Sources, out: &mut Inputs) {
    /// A field; a pile, and a field with its pile, to take now; the same after the rival's choice.
    const FORMS: usize = 5;
    /// The cards to the next coin: none is left to gain, 1, 2, or more.
    const LACKS: usize = 4;
    const FACTS: usize = 12;
    let (farm, rival) = (position.farm_of(player), position.farm_of(1 - player));
    let (is_active, next) = (position.seat() == player, reveals_next(position, player));
    let chooses_now = match position.phase {
        Phase::Cultivate => is_active,
        _ => next,
    };
    let chooses_later = !is_active & matches!(position.phase, Phase::Cultivate | Phase::Reveal);
    let piles = position.table.beans().when(chooses_now | chooses_later);

    let by_bean = out.block(3 * KINDS * CROP);
    let by_coins = out.block(FORMS * LACKS * 3 * 2);
    let by_lack = out.block(FORMS * LACKS * FACTS);
    let front = [0, 1, 2, 3].map(|place| farm.hand.at(place));
    let mut gain = 0;
    for bean in (farm.fields.beans() | piles).iter() {
        let (at, grown) = (bean as usize, farm.fields.count(bean));
        let pile = position.table.count(bean) * u8::from(piles.has(bean));
        let (cards, joins) = (grown + pile, usize::from(grown > 0));
        let form = usize::from(pile > 0) * (1 + joins + 2 * usize::from(chooses_later));
        let coins = bean.harvest_value(cards);
        let lack = BEANOMETERS[at]
            .get(usize::from(coins))
            .map_or(0, |&price| usize::from(price - cards).min(LACKS - 1));
        // No coin yet, one that tribute would take, or a safe one.
        let footing = usize::from(coins > 0)
            + usize::from((coins > 0) & (bean.harvest_value(cards - 1) == coins));
        let choice = if pile == 0 {
            0
        } else {
            1 + usize::from(chooses_later)
        };
        out.add(
            by_bean + (choice * KINDS + at) * CROP + usize::from(cards).min(CROP) - 1,
            1.0,
        );
        out.add(
            by_coins + ((form * LACKS + lack) * 3 + footing) * 2 + usize::from(next),
            1.0,
        );

        let held = front.map(|card| u8::from(card.has(bean)));
        let gain_with = |more| f32::from(Bean::harvest_value(bean, cards + more) - coins);
        let taxed = position.mafia.beans().has(bean);
        let top = sources.discards[0][at];
        let new_coins = coins - bean.harvest_value(grown);
        gain += new_coins;
        let facts: [f32; FACTS] = [
            f32::from(new_coins) / 2.0,
            held[0].into(),
            held[1].into(),
            f32::from(farm.hand.sorted().count(bean) - held[0] - held[1]),
            gain_with(held[0] + held[1]),
            taxed.into(),
            f32::from(taxed & (footing == 1)),
            rival.fields.beans().has(bean).into(),
            f32::from(next) * gain_with(top + 1) / 2.0,
            f32::from(top) / 4.0,
            f32::from(sources.discards[1][at]) / 4.0,
            sources.supply[at],
        ];
        for (place, fact) in (by_lack + (form * LACKS + lack) * FACTS..).zip(facts) {
            out.add(place, fact);
        }
    }
    out.by_case(chooses_later.into(), 2, [f32::from(gain) / 3.0]);
}
