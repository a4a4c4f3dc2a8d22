//! A caller's own final points, as knowledge.

use meeplekit_core::{Actor, Playbook};
use meeplekit_search::{Estimate, Knowledge};

use super::forecaster::Forecaster;
use super::rest::at_rest;

/// A network whose forecasts a function revises. The network still says how much a lead is worth
/// at each stage of the game, and so turns the function's points into chances.
pub struct Revised<G: Playbook, F> {
    /// What makes the first forecasts.
    pub forecaster: Forecaster<G>,
    /// Given positions at rest and those forecasts, it gives a row of final points for each: the
    /// seats', and perhaps the house's. If it gives none, the forecasts stand.
    pub function: F,
}

impl<G, F> Knowledge<G> for Revised<G, F>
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
        let mut judged = Vec::with_capacity(positions.len());
        let mut unfinished = Vec::with_capacity(positions.len());
        self.forecaster.with_workspace(|workspace| {
            for position in positions {
                let rest = at_rest(game, position);
                let (forecast, odds) = workspace.judge(game, &rest);
                if game.actor(&rest) != Actor::Terminal {
                    unfinished.push(rest);
                    judged.push((out.len(), forecast.points, odds));
                }
                out.push(forecast.estimate(game));
            }
        });
        if judged.is_empty() {
            return;
        }
        let forecasts = judged.iter().map(|&(place, ..)| out[place]).collect();
        let Some(table) = (self.function)(unfinished, forecasts) else {
            return;
        };
        let rows = table.chunks(table.len() / judged.len());
        for ((place, mut points, odds), row) in judged.into_iter().zip(rows) {
            points[..row.len()].copy_from_slice(row);
            out[place] = odds.forecast(points).estimate(game);
        }
    }
}
