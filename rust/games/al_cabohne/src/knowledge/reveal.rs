//! What the next reveal is likely to bring, with the discard chain that follows it.

use super::per_bean::PerBean;
use crate::Position;
use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, KINDS};
use crate::rules::draws::REVEALED;

/// The runs of the discards that are looked at. A chain seldom goes deeper.
const RUNS: usize = 4;

/// Rough odds, as a network corrects them.
pub struct Reveal {
    /// The cards of each bean that are expected from the deck.
    pub drawn: PerBean,
    /// The chance that some of each bean lie on the table afterwards; 1 for a boss's bean.
    pub shows: PerBean,
    /// The cards in each bean's highest run of the discards.
    pub run: [u8; KINDS],
    /// The chance that the chain gets down to that run.
    pub reached: [f32; KINDS],
    /// The beans that have such a run.
    pub buried: Beans,
}

impl Reveal {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (mafia, table) = (&position.mafia, position.table.beans());
        // A short deck is followed by the discards, which are taken to be evenly mixed.
        let deck = f32::from(position.deck.len());
        let cards = PerBean::from(position.deck.counts()) + 1.0 / (1.0 + deck);
        let taken = mafia.beans() | table;
        let fresh = (cards * PerBean::from(!taken)).sum();
        // Each pile takes one card of a new bean, and there are fewer such after each.
        let piles = REVEALED.saturating_sub(table.len());
        let kinds = f32::from((!taken).len());
        let tries: f32 = (0..piles)
            .map(|pile| kinds / (kinds - f32::from(pile)))
            .sum();
        let drawn = cards * (tries / fresh.max(f32::EPSILON));
        let missed = (PerBean::all(1.0) - drawn * 0.25).max(PerBean::all(0.0));
        let missed = (missed * missed) * (missed * missed) * PerBean::from(!taken);
        let shows = PerBean::all(1.0) - missed;

        // If the deck runs out, no discards are left to chain.
        let lasts = (0.5 + 0.25 * (deck - drawn.sum())).clamp(0.0, 1.0);
        let mut chance = if position.run_outs < 2 { lasts } else { 1.0 };
        let (mut run, mut reached, mut buried) = ([0; KINDS], [0.0; KINDS], Beans::NONE);
        for (bean, cards) in position.discards.runs().rev().take(RUNS) {
            if !buried.has(bean) {
                (run[bean as usize], reached[bean as usize]) = (cards, chance);
                buried = buried | Beans::of(bean);
                // A boss who sells covers the discards with a bean that nobody takes.
                chance *= shows[bean] * f32::from(cards < mafia.lacks(bean));
            }
        }
        Self {
            drawn,
            shows,
            run,
            reached,
            buried,
        }
    }

    /// The mean of `worth` over the cards of `bean` that turn up, for a bean that no boss grows. It
    /// fills a whole vector: in a part of one, the idle lanes can hold subnormal numbers, which are slow.
    #[inline(always)]
    pub fn mean(&self, bean: Bean, lying: u8, worth: impl Fn(u8) -> [f32; 4]) -> [f32; 4] {
        let (at, shows) = (bean as usize, self.shows[bean]);
        let (least, second) = (
            lying.max(1),
            self.drawn[bean] - shows * f32::from(lying == 0),
        );
        let blend = |(weight, a): (f32, [f32; 4]), (other, b): (f32, [f32; 4])| {
            std::array::from_fn(|lane| weight * a[lane] + other * b[lane])
        };
        let with = |chained| {
            let cards = least + chained;
            blend((shows - second, worth(cards)), (second, worth(cards + 1)))
        };
        let reached = self.reached[at];
        blend((reached, with(self.run[at])), (1.0 - reached, with(0)))
    }
}
