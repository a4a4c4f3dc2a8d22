//! What a search is handed to judge positions by.

use meeplekit_core::{Game, MAX_PLAYERS, Player, Standing};

/// How a game is expected to end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Everyone's final points.
    pub standing: Standing,
    /// Each seat's share of the win; the rest is the house's.
    pub win_chances: [f32; MAX_PLAYERS],
}

impl Estimate {
    /// The true result of a game that is over.
    pub fn exact(standing: Standing) -> Self {
        Self {
            standing,
            win_chances: standing.shares().map(|share| share as f32),
        }
    }

    /// The player's lead over all rivals, as the bots play for it.
    #[inline]
    pub fn lead(&self, player: Player, clear_lead: f32) -> f32 {
        /// How far final scores stray from a forecast, in clear leads.
        const DOUBT: f32 = 0.75;
        self.standing.lead_over_field(player, DOUBT * clear_lead)
    }

    /// What it is worth to `player`, from 0 to 1: half their chance to win, and half their bounded
    /// lead. The lead keeps a player trying when the win is out of reach or out of doubt.
    #[inline]
    pub fn value(&self, player: Player, clear_lead: f32) -> f32 {
        value_of(
            self.win_chances[player],
            self.lead(player, clear_lead),
            clear_lead,
        )
    }

    /// About what one more point would add to [`Estimate::value`].
    pub(crate) fn value_of_a_point(&self, player: Player, clear_lead: f32) -> f32 {
        /// About what a clear lead adds to the log-odds of winning.
        const SHARPNESS: f32 = 3.0;
        /// Searches divide by it.
        const LEAST: f32 = 1e-6;
        let (chance, lead) = (self.win_chances[player], self.lead(player, clear_lead));
        let of_lead = bounded(lead + 0.5, clear_lead) - bounded(lead - 0.5, clear_lead);
        (0.5 * (SHARPNESS / clear_lead * chance * (1.0 - chance) + of_lead)).max(LEAST)
    }

    /// The mean of one or more.
    pub(crate) fn mean(mut estimates: impl Iterator<Item = Self>) -> Self {
        let first = estimates.next().expect("there is one");
        let add = |mean: Self, (count, next): (u32, Self)| mean.towards(&next, 1.0 / count as f32);
        (2..).zip(estimates).fold(first, add)
    }

    /// The estimate that lies that part of the way to another.
    pub(crate) fn towards(self, other: &Self, part: f32) -> Self {
        let mut blend = self;
        blend.shift(part, &self, other);
        blend
    }

    /// Makes the chances true probabilities again, after a shift by another position's change.
    pub(crate) fn normalise(&mut self) {
        self.win_chances = self.win_chances.map(|chance| chance.max(0.0));
        let sum: f32 = self.win_chances.iter().sum();
        if sum > 1.0 {
            self.win_chances = self.win_chances.map(|chance| chance / sum);
        }
    }

    /// Adds that part of the change from one estimate to another.
    pub(crate) fn shift(&mut self, part: f32, from: &Self, to: &Self) {
        for seat in 0..MAX_PLAYERS {
            self.win_chances[seat] += part * (to.win_chances[seat] - from.win_chances[seat]);
            self.standing.points[seat] +=
                part * (to.standing.points[seat] - from.standing.points[seat]);
        }
        if let (Some(house), Some(from), Some(to)) = (
            &mut self.standing.house,
            from.standing.house,
            to.standing.house,
        ) {
            *house += part * (to - from);
        }
    }
}

/// [`Estimate::value`], from its two parts.
#[inline]
pub(crate) fn value_of(win_chance: f32, lead: f32, clear_lead: f32) -> f32 {
    0.5 * (win_chance + bounded(lead, clear_lead))
}

/// A lead in points as a number from 0 to 1. Plain arithmetic rounds alike on every machine.
#[inline]
fn bounded(lead: f32, clear_lead: f32) -> f32 {
    0.5 + 0.5 * lead / (lead.abs() + clear_lead)
}

/// What judges positions in points. It may read hidden cards, as a search shows it only worlds
/// that were dealt from the mover's view.
pub trait Knowledge<G: Game>: Send + Sync {
    /// The outlook at any step, in mid-turn and before a draw too; [`Estimate::exact`] once the
    /// game is over.
    fn estimate(&self, game: &G, position: &G::Position) -> Estimate;

    /// Appends the estimate of each position to `out`. Neighbours differ little, as they are the
    /// children of one position or the steps of one turn, so work can be shared between them.
    fn estimate_many(&self, game: &G, positions: &[G::Position], out: &mut Vec<Estimate>);
}
