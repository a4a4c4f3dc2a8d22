//! Score pads: the end of a game at a real table, scored from counts.

use crate::{Field, Game, Result};

/// One contender's line of a score pad.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The name that the pad gives a player, if any; or the house's.
    pub name: Option<String>,
    /// The points by category; `None` where they would rest on a stand-in.
    pub points: Vec<(&'static str, Option<i32>)>,
    /// The keys of the components whose printed values would complete the line.
    pub needs: Vec<&'static str>,
    /// Whether nobody has more; `None` unless every contender's total is known.
    pub wins: Option<bool>,
}

impl Line {
    /// The sum of the points, if all are known.
    pub fn total(&self) -> Option<i32> {
        self.points.iter().map(|&(_, points)| points).sum()
    }
}

/// Scores a list with a table for each player, and the house's table if that is given.
pub fn score<G: Game>(game: &G, players: &Field, house: &Field) -> Result<Vec<Line>> {
    let players = players.required(|list| list.list(1..=*G::PLAYERS.end()))?;
    house.ensure(
        G::HOUSE.is_some() || !house.is_given(),
        format_args!("only players score in {}", G::TITLE),
    )?;
    let mut lines: Vec<Line> = Vec::new();
    for (place, points) in game.score_pad(&players, house)?.into_iter().enumerate() {
        let (name, stand_ins) = match players.get(place) {
            Some(player) => (read_name(player, &lines)?, game.pad_stand_ins(player)?),
            None => (G::HOUSE, Vec::new()),
        };
        let if_known = |(category, points)| {
            let is_known = stand_ins.iter().all(|&(open, _)| open != category);
            (category, is_known.then_some(points))
        };
        let mut needs = Vec::from_iter(stand_ins.iter().map(|&(_, key)| key));
        needs.dedup();
        lines.push(Line {
            name: name.map(str::to_owned),
            points: points.into_iter().map(if_known).collect(),
            needs,
            wins: None,
        });
    }

    let totals: Option<Vec<i32>> = lines.iter().map(Line::total).collect();
    if let Some(totals) = totals.filter(|_| house.is_given() == G::HOUSE.is_some()) {
        for (line, own) in lines.iter_mut().zip(&totals) {
            line.wins = Some(totals.iter().all(|other| other <= own));
        }
    }
    Ok(lines)
}

fn read_name<'a>(player: &Field<'a>, earlier: &[Line]) -> Result<Option<&'a str>> {
    let field = player.get("name");
    let name = field.text()?;
    let is_taken = name.is_some() && earlier.iter().any(|line| line.name.as_deref() == name);
    field.ensure(!is_taken, "is another player's")?;
    Ok(name)
}
