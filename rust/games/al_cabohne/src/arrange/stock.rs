//! Finds a place for every card, sampling those that a partial view does not name.

use meeplekit_core::counts::total;
use meeplekit_core::{Field, Result, Rng};

use super::given::{Given, GivenFarm};
use crate::pieces::cards::{Counts, Deck, Piles, sorted, tally};
use crate::pieces::components::{Bean, FIELD_PRICE};
use crate::pieces::hand::Hand;
use crate::pieces::position::Phase;
use crate::pieces::reading::MOST;
use crate::rules::deck::LAST_RUN_OUT;
use crate::views::secrets::deal_hand;
use crate::{AlCabohne, Position};

/// Fills the bosses' fields, the hands, the deck, the coins and the discards.
pub fn share_out(
    game: &AlCabohne,
    root: &Field,
    given: &Given,
    spare: Counts,
    position: &mut Position,
    rng: &mut Rng,
) -> Result<()> {
    let spare = Deck::new(spare);
    let mut stock = Stock {
        game,
        root,
        given,
        spare,
        position,
        rng,
    };
    stock.seat_bosses()?;
    stock.deal_hands_and_deck()?;
    stock.mint_coins()?;
    stock.place_the_rest()
}

struct Stock<'a> {
    game: &'a AlCabohne,
    root: &'a Field<'a>,
    given: &'a Given<'a>,
    /// The cards that have no place yet.
    spare: Deck,
    position: &'a mut Position,
    rng: &'a mut Rng,
}

impl Stock<'_> {
    fn seat_bosses(&mut self) -> Result<()> {
        for &boss in self.game.bosses() {
            let place = self.root.get("bosses").get(boss.name());
            let taken = self.position.mafia.beans();
            let crop = Piles::new(match self.given.crops {
                Some(crops) => crops[boss as usize],
                None if self.position.phase == Phase::Setup => continue,
                None => {
                    let mut suitable = self.spare.counts();
                    taken.iter().for_each(|bean| suitable[bean as usize] = 0);
                    let card = sample(&mut Deck::new(suitable), 1, &place, self.rng)?;
                    self.spare.remove(card[0]);
                    tally(card)
                }
            });
            place.ensure(crop.beans().len() <= 1, "a boss has one field, of one bean")?;
            for bean in crop.beans().iter() {
                let (name, cards, limit) = (bean.name(), crop.count(bean), boss.sells_at(bean));
                place.ensure(!taken.has(bean), format_args!("another boss grows {name}"))?;
                place.ensure(
                    cards < limit,
                    format_args!("he sells at {limit} {name}, so he cannot hold {cards}"),
                )?;
                self.position.mafia.receive(boss, bean, cards);
            }
        }
        Ok(())
    }

    /// Deals the hands that are left out, and the deck if it is named.
    fn deal_hands_and_deck(&mut self) -> Result<()> {
        let mut unseen = self.given.unseen.map(Deck::new);
        let dealt = self.game.hand_size * u8::from(self.position.phase > Phase::Deal);
        for (given, farm) in self.given.farms.iter().zip(&mut self.position.farms) {
            let run_outs = self.position.run_outs;
            given.place.get("old_cards").ensure(
                (given.old_cards.iter().skip(run_outs.into())).all(|&old| old == Counts::default()),
                format_args!("names more earlier decks than run_outs, which is {run_outs}"),
            )?;
            farm.hand = match &given.hand {
                Some(cards) => named_hand(given, cards)?,
                None => {
                    let pool = unseen.as_mut().unwrap_or(&mut self.spare);
                    sampled_hand(given, dealt, pool, self.rng)?
                }
            };
        }
        self.position.deck = unseen.unwrap_or(Deck::new(self.given.deck.unwrap_or_default()));
        Ok(())
    }

    /// The size that the deck must have, unless it is just what is left.
    fn deck_size(&self) -> Result<Option<u8>> {
        let place = self.root.get("deck_size");
        let mut size = place.int(0..=MOST)?;
        if self.given.deck.or(self.given.unseen).is_some() {
            let named = self.position.deck.len();
            place.ensure(
                size.is_none_or(|size| size == named),
                format_args!("must be {named}, to agree with the cards named for the deck"),
            )?;
            size = Some(named);
        }
        if self.position.run_outs == LAST_RUN_OUT {
            self.root.get("run_outs").ensure(
                size.is_none_or(|size| size == 0),
                format_args!("cannot be {LAST_RUN_OUT} while the deck holds cards"),
            )?;
            size = Some(0);
        }
        Ok(size)
    }

    fn mint_coins(&mut self) -> Result<()> {
        let (place, mafia) = (self.root.get("coin_cards"), self.root.get("mafia_coins"));
        let mut coins = 0;
        for (given, farm) in self.given.farms.iter().zip(&mut self.position.farms) {
            let named = given.last_coins.len() as u8;
            farm.coins = given.place.get("coins").int(named..=MOST)?.unwrap_or(named);
            coins += usize::from(farm.coins);
        }
        let last_coins = self.given.farms.iter().flat_map(|farm| &farm.last_coins);
        let implied = match (self.given.coin_cards, self.deck_size()?) {
            (Some(cards), _) => total(&cards),
            // With the deck and the discards fixed, the other cards can only be coins.
            (None, Some(size)) if self.given.discards.is_some() => {
                let undealt = size - self.position.deck.len();
                usize::from(self.spare.len().saturating_sub(undealt)) + last_coins.clone().count()
            }
            _ => 0,
        };
        let implied = implied.saturating_sub(coins) as u8;
        self.position.mafia.coins = mafia.int(0..=MOST)?.unwrap_or(implied);
        coins += usize::from(self.position.mafia.coins);

        let mut unclaimed = match self.given.coin_cards {
            Some(cards) => cards,
            None => {
                let unnamed = coins - last_coins.clone().count();
                let sampled = sample(&mut self.spare, unnamed, &place, self.rng)?;
                tally(last_coins.clone().copied().chain(sampled))
            }
        };
        self.position.coin_cards = unclaimed;
        let cards = total(&unclaimed);
        place.ensure(
            cards == coins,
            format_args!("holds {cards} cards, but the players and the mafia have {coins} coins"),
        )?;
        for &bean in last_coins {
            let (left, name) = (&mut unclaimed[bean as usize], bean.name());
            place.ensure(*left > 0, format_args!("has fewer {name} than last_coins"))?;
            *left -= 1;
        }
        self.order_coins(Deck::new(unclaimed))
    }

    /// Completes each player's latest coins from the coin cards that nobody has named.
    fn order_coins(&mut self, mut unclaimed: Deck) -> Result<()> {
        for (given, farm) in self.given.farms.iter().zip(&mut self.position.farms) {
            let place = given.place.get("last_coins");
            if farm.third_field {
                place.ensure(
                    given.last_coins.is_empty(),
                    "must be empty with a third field",
                )?;
                continue;
            }
            let unnamed = usize::from(farm.coins.min(FIELD_PRICE)) - given.last_coins.len();
            let earlier = sample(&mut unclaimed, unnamed, &place, self.rng)?;
            for &bean in earlier.iter().chain(&given.last_coins) {
                farm.last_coins.push(bean, 1);
            }
        }
        Ok(())
    }

    /// The deck takes what it has room for, and the discard pile what remains.
    fn place_the_rest(&mut self) -> Result<()> {
        let room = match self.deck_size()? {
            Some(size) => size - self.position.deck.len(),
            None => self.spare.len(),
        };
        let place = self.root.get("deck_size");
        for bean in sample(&mut self.spare, room.into(), &place, self.rng)? {
            self.position.deck.add(bean, 1);
        }
        let rest = self.spare.len().into();
        let mut discards = sample(&mut self.spare, rest, &place, self.rng)?;
        if let Some(named) = &self.given.discards {
            if let Some(bean) = sorted(tally(discards)).next() {
                let (name, root) = (bean.name(), self.root);
                let cause = format!("a {name} card has no place; {rest} cards in all are missing");
                return Err(root.error(cause));
            }
            discards = named.clone();
        }
        for bean in discards {
            self.position.discards.push(bean, 1);
        }
        Ok(())
    }
}

fn named_hand(given: &GivenFarm, cards: &[Bean]) -> Result<Hand> {
    let (size, len) = (given.place.get("hand_size"), cards.len());
    size.ensure(
        size.int(0..=usize::from(MOST))?
            .is_none_or(|size| size == len),
        format_args!("must be {len}, the length of the hand"),
    )?;
    let (mut hand, mut cards) = (Hand::default(), cards.iter().copied());
    for (deck, old) in given.old_cards.into_iter().enumerate() {
        let from_deck = cards.by_ref().take(total(&old));
        from_deck.for_each(|bean| hand.push(bean));
        hand.close_deck(deck);
    }
    cards.for_each(|bean| hand.push(bean));
    given.place.get("old_cards").ensure(
        hand.old_cards() == given.old_cards,
        "must be the cards at the front of the hand",
    )?;
    Ok(hand)
}

fn sampled_hand(given: &GivenFarm, dealt: u8, pool: &mut Deck, rng: &mut Rng) -> Result<Hand> {
    let old: u8 = given.old_cards.iter().flatten().sum();
    let size = given.place.get("hand_size").int(old..=MOST)?;
    let size = size.unwrap_or(dealt.max(old));
    ensure_enough(*pool, (size - old).into(), &given.place.get("hand"))?;
    Ok(deal_hand(given.old_cards, size, pool, rng))
}

/// Takes random cards from `pool` for the key at `place`.
fn sample(pool: &mut Deck, cards: usize, place: &Field, rng: &mut Rng) -> Result<Vec<Bean>> {
    ensure_enough(*pool, cards, place)?;
    Ok((0..cards).map(|_| pool.deal(rng)).collect())
}

fn ensure_enough(pool: Deck, cards: usize, place: &Field) -> Result<()> {
    let left = pool.len();
    place.ensure(
        cards <= left.into(),
        format_args!("too few cards are left for it: {left}, where it needs {cards}"),
    )
}
