//! A caller's own final points, as knowledge.

use std::sync::Arc;

use meeplekit_core::{Actor, Playbook};
use meeplekit_search::{Estimate, Knowledge};

use crate::network::{Network, Scratch, at_rest};

/// A network whose forecasts a function revises. The network still says how much a lead is worth
/// at each stage of the game, and so turns the function's points into chances.
pub struct Revised<F> {
    /// What makes the first forecasts.
    pub network: Arc<Network>,
    /// Given positions at rest and those forecasts, it gives a row of final points for each: the
    /// seats', and perhaps the house's. If it gives none, the forecasts stand.
    pub function: F,
}

impl<G, F> Knowledge<G> for Revised<F>
where
    G: Playbook,
    F: Fn(Vec<G::Position>, Vec<Estimate>) -> Option<Vec<f32>> + Send + Sync,
{
    fn estimate(&self, game: &G, position: &G::Position) -> Estimate {
        let mut one = Vec::with_capacity(1);
        self.estimate_many(game, std::slice::from_ref(position), &mut one);
        one[0]
    }

    fn estimate_many(&self, game: &G, positions: &[G::Position], out: &mut Vec<Estimate>) {
        let (mut scratch, mut judged) = (Scratch::new(), Vec::with_capacity(positions.len()));
        let mut unfinished = Vec::with_capacity(positions.len());
        for position in positions {
            let rest = at_rest(game, position);
            let (base, forecast) = self.network.judge(game, &rest, &mut scratch);
            if game.actor(&rest) != Actor::Terminal {
                unfinished.push(rest);
                judged.push((out.len(), base, forecast.points, *scratch.outputs()));
            }
            out.push(base.estimate(&forecast));
        }
        if judged.is_empty() {
            return;
        }
        let forecasts = judged.iter().map(|&(place, ..)| out[place]).collect();
        let Some(table) = (self.function)(unfinished, forecasts) else {
            return;
        };
        let rows = table.chunks(table.len() / judged.len());
        for ((place, base, mut points, outputs), row) in judged.into_iter().zip(rows) {
            points[..row.len()].copy_from_slice(row);
            out[place] = base.estimate(&base.forecast_of(points, &outputs));
        }
    }
}
