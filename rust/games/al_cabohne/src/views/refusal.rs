//! Why an action is illegal.
//!
//! Anyone may try actions on a state and read the answers, so a refusal depends on public facts
//! alone wherever it can, and never names a card in a hand.

use meeplekit_core::in_words;

use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, Boss, FIELD_PRICE};
use crate::pieces::hand::HandCard;
use crate::pieces::position::{Phase, Position};
use crate::rules::actions::Move;
use crate::rules::options::AlCabohne;

impl AlCabohne {
    pub(crate) fn refuse(&self, position: &Position, refused: Move) -> String {
        let reason = self.reason(position, refused);
        format!("cannot {refused}: {reason}")
    }

    fn reason(&self, position: &Position, refused: Move) -> String {
        use Phase::{Cultivate, Gift, Leftovers, Plant, PlantSecond};
        let (farm, mafia, player) = (position.farm(), &position.mafia, position.seat());
        match (refused, position.phase) {
            (Move::Harvest(bean), _) if farm.fields.beans().has(bean) => {
                "a field of one card is protected while another holds more".to_owned()
            }
            (Move::Harvest(bean), _) => format!("player {player} grows no {}", bean.name()),
            (Move::BuyThirdField, _) if farm.third_field => {
                format!("player {player} already has three fields")
            }
            (Move::BuyThirdField, _) => {
                let coins = farm.coins;
                format!("it costs {FIELD_PRICE} coins, and player {player} has {coins}")
            }
            (Move::DiscardPile(_), Cultivate) => "only leftovers can be discarded".to_owned(),
            (Move::GivePile(..), _) if !self.mafia_gifts => {
                "piles go to bosses only with the option mafia_gifts".to_owned()
            }
            (Move::PlantPile(bean) | Move::DiscardPile(bean), Leftovers)
            | (Move::PlantPile(bean) | Move::GivePile(_, bean), Cultivate)
                if !position.table.beans().has(bean) =>
            {
                format!("no {} pile is on the table", bean.name())
            }
            (Move::Plant(bean), Plant | PlantSecond)
            | (Move::PlantPile(bean), Leftovers | Cultivate)
                if !farm.plantable().has(bean) =>
            {
                let grown = listed(farm.fields.beans());
                format!("player {player}'s fields grow {grown}; harvest one first")
            }
            (Move::Plant(_), Plant | PlantSecond) => {
                format!("that is not the front card of player {player}'s hand")
            }
            (Move::GivePile(boss, _), Cultivate) if !self.bosses().contains(&boss) => {
                format!("{} is only in the solo game", boss.name())
            }
            (Move::GivePile(boss, _), Cultivate) if !mafia.is_empty(boss) => {
                format!("{} grows {}", boss.name(), listed(mafia.grown_by(boss)))
            }
            (Move::GivePile(_, bean), Cultivate)
            | (Move::GiveCard(HandCard { bean, .. }), Gift)
                if mafia.beans().has(bean) =>
            {
                grower(position, bean)
            }
            (Move::GiveCard(HandCard { bean, .. }), Cultivate)
                if self.mafia_gifts && !mafia.beans().has(bean) && !mafia.has_empty_boss() =>
            {
                format!("no boss grows {}, and none is empty", bean.name())
            }
            (Move::GiveCard(..), phase)
                if phase == Gift || self.mafia_gifts && phase == Cultivate =>
            {
                format!("player {player} holds no such card")
            }
            (Move::StartGifts | Move::EndTurn, Cultivate) => self.why_not_stop(position),
            _ => task(position),
        }
    }

    fn why_not_stop(&self, position: &Position) -> String {
        if self.is_solo() && position.table.beans().any() {
            let piles = listed(position.table.beans());
            format!("a solo player may leave no pile, and the table has {piles}")
        } else if position.gift_due() {
            let boss = position.mafia.first_empty().name();
            format!("{boss} is empty; start gifts first")
        } else {
            "no gift is due; end the turn instead".to_owned()
        }
    }
}

/// What the step asks for instead.
fn task(position: &Position) -> String {
    let boss = position.mafia.first_empty().name();
    let task = match position.phase {
        Phase::Leftovers => "must first plant or discard the leftover piles",
        Phase::Tribute => "must first pay tribute, or harvest to avoid it",
        Phase::Plant => "must first plant the front card of their hand",
        Phase::PlantSecond => "may now plant one more card, or reveal",
        Phase::BeforeReveal => "has no more hand cards to plant this turn, and is to reveal",
        Phase::Cultivate => "is now cultivating the revealed piles",
        Phase::Gift => &format!("must give {boss} a hand card, if one suits him"),
        _ => "may now only harvest, buy a field or end the turn",
    };
    format!("player {} {task}", position.seat())
}

fn grower(position: &Position, bean: Bean) -> String {
    let boss = position.mafia.grower(bean).map_or("a boss", Boss::name);
    format!(
        "{boss} grows {}, and no two bosses grow one bean",
        bean.name()
    )
}

/// "blue, fire and puff".
fn listed(beans: Beans) -> String {
    in_words(beans.iter().map(Bean::name))
}
