//! Score pads: the end of a game at a real table, scored from counts.

use crate::{Breakdown, Field, Game, MAX_PLAYERS, Result, Standing};

/// One contender's line of a score pad.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The name that the pad gives a player, if any; or the house's.
    pub name: Option<String>,
    /// The points by category.
    pub points: Breakdown,
    /// Whether nobody has more.
    pub wins: bool,
}

/// Scores a list with a table for each player, and the house's table if that is given.
pub fn score<G: Game>(game: &G, players: &Field, house: &Field) -> Result<Vec<Line>> {
    let players = players.required(|list| list.list(1..=*G::PLAYERS.end()))?;
    house.ensure(
        G::HOUSE.is_some() || !house.is_given(),
        format_args!("only players score in {}", G::TITLE),
    )?;
    let lines = game.score_pad(&players, house)?;
    let mut names = Vec::new();
    for player in &players {
        let name = player.get("name").text()?.map(str::to_owned);
        let is_new = name.is_none() || !names.contains(&name);
        player.get("name").ensure(is_new, "is another player's")?;
        names.push(name);
    }
    names.push(G::HOUSE.map(str::to_owned));

    let total = |line: &Breakdown| line.iter().map(|(_, points)| points).sum::<i32>() as f32;
    let mut standing = Standing {
        players: players.len(),
        points: [0.0; MAX_PLAYERS],
        house: lines.get(players.len()).map(total),
    };
    for (points, line) in standing.points.iter_mut().zip(&lines[..players.len()]) {
        *points = total(line);
    }
    let line = |(points, name)| Line {
        wins: total(&points) == standing.best(),
        name,
        points,
    };
    Ok(lines.into_iter().zip(names).map(line).collect())
}
