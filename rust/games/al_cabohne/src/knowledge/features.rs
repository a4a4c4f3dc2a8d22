//! What a network reads: the table before a reveal, and what that reveal is likely to bring.
//!
//! The end of a turn is described by the table before the next reveal, as the policy would get there.
//! Each crop is given by how far it is from its next coin, so that what a network learns of one bean
//! holds for the others.

use meeplekit_core::features::{Features, Row};
use meeplekit_core::{Actor, EntryPoints, Player, Rules};

use super::inputs::{BOSS_LACKS, CROP, LACKS, own, shared};
use super::per_bean::PerBean;
use super::reveal::Reveal;
use crate::pieces::cards::Beans;
use crate::pieces::components::{BEANOMETERS, Bean, Boss, CARDS, COPIES, FIELD_PRICE, KINDS};
use crate::pieces::position::Phase;
use crate::{AlCabohne, Position};

/// What a crop is worth: its coins; its ripeness, in which the next coin counts in part by the cards
/// that it has for it; and a quarter of its cards.
#[inline(always)]
fn worth(bean: Bean, cards: u8) -> [f32; 4] {
    /// No crop has as many, even with all that a reveal may add.
    const CARDS: usize = 64;
    static TABLE: [[[f32; 4]; CARDS]; KINDS] = {
        let (mut table, mut entry) = ([[[0.0; 4]; CARDS]; KINDS], 0);
        while entry < KINDS * CARDS {
            let (bean, cards) = (entry / CARDS, entry % CARDS);
            let (prices, coins) = (
                BEANOMETERS[bean],
                Bean::ALL[bean].harvest_value(cards as u8) as usize,
            );
            let from = if coins == 0 { 0 } else { prices[coins - 1] };
            let part = match coins {
                4 => 0.0,
                _ => (cards as u8 - from) as f32 / (prices[coins] - from) as f32,
            };
            table[bean][cards] = [coins as f32, coins as f32 + part, cards as f32 / 4.0, 0.0];
            entry += 1;
        }
        table
    };
    TABLE[bean as usize][usize::from(cards) % CARDS]
}

/// How much more a crop is worth than `base`.
#[inline(always)]
fn worth_over(base: [f32; 4], bean: Bean, cards: u8) -> [f32; 4] {
    let worth = worth(bean, cards);
    std::array::from_fn(|lane| worth[lane] - base[lane])
}

#[inline(always)]
fn coins(bean: Bean, cards: u8) -> f32 {
    worth(bean, cards)[0]
}

#[inline(always)]
fn ripeness(bean: Bean, cards: u8) -> f32 {
    worth(bean, cards)[1]
}

#[inline(always)]
pub(super) fn write(game: &AlCabohne, position: &Position, out: &mut Features) {
    let mut ahead = *position;
    let owed = match position.phase {
        Phase::Draw => run_to_reveal(game, &mut ahead),
        _ => 0,
    };
    let scene = Scene::new(&ahead, position, owed);
    scene.write_deck(out.shared.begin());
    scene.write_rules(game, &mut out.shared);
    scene.write_bosses(&mut out.shared);
    for (player, out) in out.seats[..game.players.into()].iter_mut().enumerate() {
        scene.write_farm(player, out.begin());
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
        game.apply_outcome(position, game.draw(position).likeliest());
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

    /// All are 0 under the default rules.
    #[inline(always)]
    fn write_rules(&self, game: &AlCabohne, out: &mut Row) {
        let rules = [
            game.opener_plants.into(),
            game.reveal_counts_cards.into(),
            game.mafia_gifts.into(),
            game.protect_single_cards.into(),
            game.turns_deck.into(),
            game.runs_out_on_last_card.into(),
            (f32::from(game.hand_size) - 5.0) / 4.0,
        ];
        for (rule, on) in rules.into_iter().enumerate() {
            out.put(shared::RULES, rule, [on, on * self.time]);
        }
    }

    #[inline(always)]
    fn write_deck(&self, out: &mut Row) {
        let (position, reveal) = (self.position, &self.reveal);
        let deck = usize::from(position.deck.len());
        let stage = match position.phase {
            Phase::Setup | Phase::Deal => 0,
            Phase::Over => 1,
            _ => 2 + usize::from(self.owed),
        };
        out.one_hot(shared::STAGE, stage);
        out.one_hot(shared::PILES, position.table.beans().len().into());
        out.put(
            shared::RUN_OUTS,
            position.run_outs.into(),
            [1.0, deck as f32 / 50.0],
        );
        out.one_hot(
            shared::DECK,
            usize::from(position.run_outs >= 2) * 32 + deck.min(31),
        );
        out.numbers(shared::TIME, [self.time, self.time.sqrt()]);

        // The piles that may come, by what they are worth alone.
        let mut piles = [0.0; 4];
        for bean in ((reveal.buried | position.table.beans()) & !position.mafia.beans()).iter() {
            let (lying, one) = (position.table.count(bean), worth(bean, 1));
            let mean = reveal.mean(bean, lying, |cards| worth_over(one, bean, cards));
            piles = std::array::from_fn(|lane| piles[lane] + mean[lane]);
        }
        let piles = [piles[0], piles[1], piles[2]];
        let farm = position.farm();
        out.put(
            shared::PILES_TO_COME,
            (farm.field_count() - farm.fields.beans().len()).into(),
            piles,
        );
        let top = position.discards.top();
        let run = f32::from(position.discards.top_cards()) / 4.0;
        out.put(
            shared::TOP_DISCARDS,
            (top & position.mafia.beans()).any().into(),
            [run],
        );
    }

    #[inline(always)]
    fn write_bosses(&self, out: &mut Row) {
        let (position, mafia, reveal) = (self.position, &self.position.mafia, &self.reveal);
        out.numbers(
            shared::MAFIA_GAIN,
            [(position.mafia_score() - self.judged.mafia_score()) as f32 / 2.0],
        );
        let [active, waiting] = &position.farms;
        let empty = Boss::ALL.map(|boss| usize::from(mafia.is_empty(boss)));
        // A player whose hand is empty by the end of the turn gives the bosses nothing.
        let hands = usize::from(active.hand.len().min(2)) * 3
            + usize::from((waiting.hand.len() + self.owed).clamp(2, 4) - 2);
        out.put(
            shared::EMPTY_BOSSES,
            (empty[0] + 2 * empty[1]) * 9 + hands,
            [1.0, self.time.sqrt()],
        );
        for (boss, by_bean, by_lack) in [
            (Boss::Al, shared::AL_CROP, shared::AL_LACKS),
            (Boss::Don, shared::DON_CROP, shared::DON_LACKS),
            (Boss::Joe, shared::JOE_CROP, shared::JOE_LACKS),
        ] {
            let Some(bean) = mafia.grown_by(boss).iter().next() else {
                continue;
            };
            let (at, cards, lacks) = (bean as usize, mafia.crops().count(bean), mafia.lacks(bean));
            out.one_hot(by_bean, at * CROP + usize::from(cards).min(CROP) - 1);
            let chained = reveal.run[at].min(lacks);
            let gain = coins(bean, cards + chained) - coins(bean, cards);
            let facts = [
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
            out.put(by_lack, usize::from(lacks).clamp(1, BOSS_LACKS) - 1, facts);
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
    fn write_farm(&self, player: Player, out: &mut Row) {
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
        out.numbers(
            own::COINS,
            [gained / 2.0, f32::from(farm.coins) / 20.0, lead / 10.0],
        );
        let savings = match farm.third_field {
            true => FIELD_PRICE + 1,
            false => farm.coins.min(FIELD_PRICE),
        };
        out.put(own::SAVINGS, savings.into(), [1.0, self.time]);

        let front = [0, 1, 2].map(|place| hand.at(place));
        let free = usize::from(farm.field_count() - fields.len());
        let new_beans = |cards: Beans| usize::from((cards & !fields).len());
        let needs = new_beans(front[0]) + new_beans(front[0] | front[1]);
        out.one_hot(own::ROOM, (role * 4 + free) * 4 + needs);
        let cards = usize::from(hand.len()).min(7);
        out.put(own::HAND, role * 8 + cards, [1.0, self.time, self.haste]);
        out.one_hot(
            own::GIFTS,
            role * 4 + usize::from((hand.sorted().beans() & !mafia.beans()).len().min(3)),
        );
        out.set(own::IN_HAND, hand.sorted().beans().0.into(), 0.5);

        let mut earlier = Beans::NONE;
        for (place, card) in front.into_iter().enumerate() {
            let kinds = [
                fields,
                earlier,
                mafia.beans(),
                rival.fields.beans(),
                self.reveal.buried,
            ];
            let facts = kinds.map(|beans| f32::from((card & beans).any()));
            out.put(own::HAND_CARD.pick(place), place * 3 + role, facts);
            earlier = earlier | card;
        }
    }

    /// Each of a player's fields.
    #[inline(always)]
    fn write_crops(&self, player: Player, out: &mut Row) {
        let (position, reveal, role) = (self.position, &self.reveal, self.role(player));
        let (farm, rival) = (position.farm_of(player), position.farm_of(1 - player));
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
            out.one_hot(
                own::CROP_SIZE.pick(field),
                at * CROP + usize::from(cards).min(CROP) - 1,
            );
            out.one_hot(
                own::FIELD_COINS.pick(field),
                (case * 3 + footing) * 2 + usize::from(taxed),
            );

            let held = front.map(|card| u8::from(card.has(bean)));
            let planned = cards + held[0] + held[1];
            let (lying, open) = (position.table.count(bean), f32::from(!taxed));
            let now @ [paid, ripe, ..] = worth(bean, cards);
            let mean = reveal.mean(bean, lying, |more| worth_over(now, bean, cards + more));
            let (gain, growth) = (open * mean[0], open * mean[1]);
            let promise = ripeness(bean, planned) - paid;
            let is_shared = f32::from(rival.fields.beans().has(bean));
            least[(start + field) % 3] = promise + growth;
            let facts = [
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
            out.put(own::FIELD.pick(field), case, facts);
        }
        let [a, b, c] = least;
        let (lowest, middle) = (a.min(b).min(c), a.min(b).max(a.max(b).min(c)));
        let new_beans = ((front[0] | front[1]) & !farm.fields.beans()).len();
        out.put(
            own::CHEAPEST_FIELDS,
            role * 3 + usize::from(new_beans),
            [lowest, middle],
        );
    }
}
