//! What a network reads: the table before a reveal, and what that reveal is likely to bring.
//!
//! The end of a turn is described by the table before the next reveal, as the policy would get there.
//! Each crop is given by how far it is from its next coin, so that what a network learns of one bean
//! holds for the others.

use meeplekit_core::{Actor, EntryPoints, Features, Inputs, Player, Rules};

use super::per_bean::PerBean;
use super::reveal::Reveal;
use crate::pieces::cards::Beans;
use crate::pieces::components::{BEANOMETERS, Bean, Boss, CARDS, COPIES, FIELD_PRICE, KINDS};
use crate::pieces::position::Phase;
use crate::{AlCabohne, Position};

/// The most cards of one crop that are told apart.
const CROP: usize = 10;

/// The coins that a crop pays, with the next one counted in part by the cards that it has for it.
#[inline(always)]
fn ripeness(bean: Bean, cards: u8) -> f32 {
    static TABLE: [[f32; CROP + 1]; KINDS] = {
        let (mut table, mut entry) = ([[4.0; CROP + 1]; KINDS], 0);
        while entry < 4 * KINDS {
            let (bean, coins) = (entry / 4, entry % 4);
            let from = if coins == 0 {
                0
            } else {
                BEANOMETERS[bean][coins - 1]
            };
            let (to, mut cards) = (BEANOMETERS[bean][coins], from);
            while cards < to {
                table[bean][cards as usize] =
                    coins as f32 + (cards - from) as f32 / (to - from) as f32;
                cards += 1;
            }
            entry += 1;
        }
        table
    };
    TABLE[bean as usize][usize::from(cards).min(CROP)]
}

#[inline]
fn coins(bean: Bean, cards: u8) -> f32 {
    bean.harvest_value(cards).into()
}

#[inline(always)]
pub(super) fn write(game: &AlCabohne, position: &Position, out: &mut Features) {
    let mut ahead = *position;
    let owed = match position.phase {
        Phase::Draw => run_to_reveal(game, &mut ahead),
        _ => 0,
    };
    let scene = Scene::new(&ahead, position, owed);
    scene.write_deck(&mut out.shared);
    scene.write_bosses(&mut out.shared);
    for (player, out) in out.seats[..game.players.into()].iter_mut().enumerate() {
        scene.write_farm(player, out);
        scene.write_crops(player, out);
    }
}

/// Plays from the closing draw up to the rival's reveal, and gives the number of cards drawn. Nobody
/// knows yet which they are, so they are left out of the hand. A solo player would need them next,
/// and stops after the draw.
#[inline(always)]
fn run_to_reveal(game: &AlCabohne, position: &mut Position) -> u8 {
    let (player, hand, mut drawn) = (position.seat(), position.farm().hand, 0);
    while position.phase == Phase::Draw && drawn < 2 {
        let likeliest = game
            .draw(position)
            .outcomes()
            .max_by_key(|&(_, cards)| cards);
        game.apply_outcome(position, likeliest.expect("a draw has a card").0);
        drawn += 1;
    }
    position.farm_of_mut(player).hand = hand;
    while matches!(game.actor(position), Actor::Player(rival) if rival != player) {
        game.apply(position, game.advise(game.weights(), position));
    }
    drawn
}

/// A table before a reveal.
struct Scene<'a> {
    position: &'a Position,
    /// The position that it stands for, whose scores the network counts on from.
    judged: &'a Position,
    /// The cards that the player of that position has yet to draw.
    owed: u8,
    reveal: Reveal,
    /// About how many cards are yet to be drawn, from this deck and the later ones, as a part of all.
    time: f32,
    /// From 0 in the middle game to 1 at the last reveal.
    haste: f32,
    /// Each bean's part of the cards of the next few turns, less an even part: about -1 to 1.
    supply: PerBean,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    fn new(position: &'a Position, judged: &'a Position, owed: u8) -> Self {
        const FEW_TURNS: f32 = 24.0;
        let (deck, [first, second]) = (f32::from(position.deck.len()), &position.farms);
        let gone = first.coins + second.coins + position.mafia.coins;
        let circling = CARDS as f32 - f32::from(gone + first.hand.len() + second.hand.len());
        let later_decks = f32::from(2u8.saturating_sub(position.run_outs));
        let left = deck + 0.75 * later_decks * circling;

        let next = PerBean::from(position.deck.counts());
        let planted = PerBean::from(first.fields.counts())
            + PerBean::from(second.fields.counts())
            + PerBean::from(position.mafia.crops().counts());
        let later =
            PerBean::from(COPIES) - PerBean::from(position.coin_cards) - planted - next * 0.5;
        let from_later = (FEW_TURNS - deck).max(0.0) * later_decks.min(1.0);
        let cards = next + later * (from_later / (later.sum() + 1.0)) + 0.5;
        Self {
            position,
            judged,
            owed,
            reveal: Reveal::of(position),
            time: left / (2.5 * CARDS as f32),
            haste: (1.0 - left / FEW_TURNS).max(0.0),
            supply: cards * (2.0 * KINDS as f32 / cards.sum()) - 2.0,
        }
    }

    #[inline(always)]
    fn write_deck(&self, out: &mut Inputs) {
        let (position, reveal) = (self.position, &self.reveal);
        let deck = usize::from(position.deck.len());
        let stage = match position.phase {
            Phase::Setup | Phase::Deal => 0,
            Phase::Over => 1,
            _ => 2 + usize::from(self.owed),
        };
        out.one_hot(stage, 5);
        out.one_hot(position.table.beans().len().into(), 3);
        out.by_case(position.run_outs.into(), 4, [1.0, deck as f32 / 50.0]);
        out.one_hot(
            usize::from(position.run_outs >= 2) * 32 + deck.min(31),
            2 * 32,
        );
        out.numbers([self.time, self.time.sqrt()]);

        // The piles that may come, by what they are worth alone.
        let mut piles = [0.0; 3];
        for bean in ((reveal.buried | position.table.beans()) & !position.mafia.beans()).iter() {
            let lying = position.table.count(bean);
            piles[0] += reveal.mean(bean, lying, |cards| coins(bean, cards));
            piles[1] += reveal.mean(bean, lying, |cards| {
                ripeness(bean, cards) - ripeness(bean, 1)
            });
            piles[2] += reveal.mean(bean, lying, |cards| f32::from(cards - 1) / 4.0);
        }
        let farm = position.farm();
        out.by_case(
            (farm.field_count() - farm.fields.beans().len()).into(),
            2,
            piles,
        );
        let top = position.discards.top();
        let run = f32::from(position.discards.top_cards()) / 4.0;
        out.by_case((top & position.mafia.beans()).any().into(), 2, [run]);
    }

    #[inline(always)]
    fn write_bosses(&self, out: &mut Inputs) {
        const LACKS: usize = 8;
        const FACTS: usize = 11;
        let (position, mafia, reveal) = (self.position, &self.position.mafia, &self.reveal);
        out.numbers([(position.mafia_score() - self.judged.mafia_score()) as f32 / 2.0]);
        let [active, waiting] = &position.farms;
        let empty = Boss::ALL.map(|boss| usize::from(mafia.is_empty(boss)));
        // A player whose hand is empty by the end of the turn gives the bosses nothing.
        let hands = usize::from(active.hand.len().min(2)) * 3
            + usize::from((waiting.hand.len() + self.owed).clamp(2, 4) - 2);
        out.by_case(
            (empty[0] + 2 * empty[1]) * 9 + hands,
            4 * 9,
            [1.0, self.time.sqrt()],
        );
        for boss in Boss::ALL {
            let (by_bean, by_lack) = (out.block(KINDS * CROP), out.block(LACKS * FACTS));
            let Some(bean) = mafia.grown_by(boss).iter().next() else {
                continue;
            };
            let (at, cards, lacks) = (bean as usize, mafia.crops().count(bean), mafia.lacks(bean));
            out.add(by_bean + at * CROP + usize::from(cards).min(CROP) - 1, 1.0);
            let chained = reveal.run[at].min(lacks);
            let gain = coins(bean, cards + chained) - coins(bean, cards);
            let facts: [f32; FACTS] = [
                1.0,
                self.haste,
                coins(bean, cards) / 2.0,
                reveal.reached[at] * f32::from(chained) / 2.0,
                reveal.reached[at] * gain,
                reveal.reached[at] * f32::from(chained == lacks),
                reveal.drawn[bean].min(3.0) - 0.8,
                self.supply[bean],
                waiting.fields.beans().has(bean).into(),
                active.fields.beans().has(bean).into(),
                ((active.hand.sorted().beans() | waiting.hand.sorted().beans()).has(bean)).into(),
            ];
            let first = by_lack + (usize::from(lacks).clamp(1, LACKS) - 1) * FACTS;
            for (place, fact) in (first..).zip(facts) {
                out.add(place, fact);
            }
        }
    }

    /// 0 for the player who reveals, 1 for the other, and 2 for one who has cards to draw first.
    #[inline]
    fn role(&self, player: Player) -> usize {
        match self.owed > 0 && player == self.judged.seat() {
            true => 2,
            false => usize::from(player != self.position.seat()),
        }
    }

    /// A player's coins, room and hand.
    #[inline(always)]
    fn write_farm(&self, player: Player, out: &mut Inputs) {
        let (position, mafia, role) = (self.position, &self.position.mafia, self.role(player));
        let (farm, rival) = (position.farm_of(player), position.farm_of(1 - player));
        let (hand, fields) = (&farm.hand, farm.fields.beans());
        let score = |position: &Position| {
            let farm = position.farm_of(player);
            f32::from(farm.coins + farm.fields.harvest_value())
        };
        let gained = if self.owed > 0 {
            score(position) - score(self.judged)
        } else {
            0.0
        };
        let lead = f32::from(farm.coins) - f32::from(mafia.coins);
        out.numbers([gained / 2.0, f32::from(farm.coins) / 20.0, lead / 10.0]);
        let savings = match farm.third_field {
            true => FIELD_PRICE + 1,
            false => farm.coins.min(FIELD_PRICE),
        };
        out.by_case(
            savings.into(),
            usize::from(FIELD_PRICE) + 2,
            [1.0, self.time],
        );

        let front = [0, 1, 2].map(|place| hand.at(place));
        let free = usize::from(farm.field_count() - fields.len());
        let new_beans = |cards: Beans| usize::from((cards & !fields).len());
        let needs = new_beans(front[0]) + new_beans(front[0] | front[1]);
        out.one_hot((role * 4 + free) * 4 + needs, 3 * 4 * 4);
        let cards = usize::from(hand.len()).min(7);
        out.by_case(role * 8 + cards, 3 * 8, [1.0, self.time, self.haste]);
        out.one_hot(
            role * 4 + usize::from((hand.sorted().beans() & !mafia.beans()).len().min(3)),
            3 * 4,
        );
        out.set(hand.sorted().beans().0.into(), KINDS, 0.5);

        let mut earlier = Beans::NONE;
        for card in front {
            let kinds = [
                fields,
                earlier,
                mafia.beans(),
                rival.fields.beans(),
                self.reveal.buried,
            ];
            out.by_case(role, 3, kinds.map(|beans| f32::from((card & beans).any())));
            earlier = earlier | card;
        }
    }

    /// Each of a player's fields.
    #[inline(always)]
    fn write_crops(&self, player: Player, out: &mut Inputs) {
        /// The cards to the next coin: none is left to gain, 1, 2, or more.
        const LACKS: usize = 4;
        const FACTS: usize = 13;
        let (position, reveal, role) = (self.position, &self.reveal, self.role(player));
        let (farm, rival) = (position.farm_of(player), position.farm_of(1 - player));
        let by_bean = out.block(KINDS * CROP);
        let by_coins = out.block(3 * LACKS * 3 * 2);
        let by_lack = out.block(3 * LACKS * FACTS);
        let front = [0, 1].map(|place| farm.hand.at(place));
        // What is lost by harvesting the two fields that promise least.
        let mut least = [if farm.third_field { 0.0 } else { 2.0 }, 0.0, 0.0];
        let start = usize::from(!farm.third_field);
        for (field, bean) in farm.fields.beans().iter().enumerate() {
            let (at, cards) = (bean as usize, farm.fields.count(bean));
            let paid = bean.harvest_value(cards);
            let lack = BEANOMETERS[at]
                .get(usize::from(paid))
                .map_or(0, |&price| usize::from(price - cards).min(LACKS - 1));
            // No coin yet, one that tribute would take, or a safe one.
            let footing = usize::from(paid > 0)
                + usize::from((paid > 0) & (bean.harvest_value(cards - 1) == paid));
            let taxed = position.mafia.beans().has(bean);
            let case = role * LACKS + lack;
            out.add(by_bean + at * CROP + usize::from(cards).min(CROP) - 1, 1.0);
            out.add(
                by_coins + (case * 3 + footing) * 2 + usize::from(taxed),
                1.0,
            );

            let held = front.map(|card| u8::from(card.has(bean)));
            let planned = cards + held[0] + held[1];
            let (lying, open) = (position.table.count(bean), f32::from(!taxed));
            let (paid, ripe) = (f32::from(paid), ripeness(bean, cards));
            let gain = open * reveal.mean(bean, lying, |more| coins(bean, cards + more) - paid);
            let growth =
                open * reveal.mean(bean, lying, |more| ripeness(bean, cards + more) - ripe);
            let promise = ripeness(bean, planned) - paid;
            let is_shared = f32::from(rival.fields.beans().has(bean));
            least[(start + field) % 3] = promise + growth;
            let facts: [f32; FACTS] = [
                held[0].into(),
                held[1].into(),
                f32::from(farm.hand.sorted().count(bean) - held[0] - held[1]),
                coins(bean, planned) - paid,
                promise,
                promise * self.haste,
                gain,
                growth,
                gain * self.haste,
                is_shared,
                is_shared * growth,
                self.supply[bean],
                self.supply[bean] * ripeness(bean, cards + 2) - self.supply[bean] * ripe,
            ];
            for (place, fact) in (by_lack + case * FACTS..).zip(facts) {
                out.add(place, fact);
            }
        }
        let [a, b, c] = least;
        let (lowest, middle) = (a.min(b).min(c), a.min(b).max(a.max(b).min(c)));
        let new_beans = ((front[0] | front[1]) & !farm.fields.beans()).len();
        out.by_case(role * 3 + usize::from(new_beans), 3 * 3, [lowest, middle]);
    }
}
