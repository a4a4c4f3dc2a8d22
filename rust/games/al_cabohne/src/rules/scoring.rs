//! Points: coins, with every field sold. The same from the counts of a real table.

use meeplekit_core::{Breakdown, Field, Result};

use crate::pieces::cards::Piles;
use crate::pieces::components::{Bean, Boss, CARDS, COPIES};
use crate::pieces::reading::{self, MOST};

/// A player's points, or the mafia's.
pub fn breakdown(coins: u8, fields: &Piles) -> Breakdown {
    vec![
        ("coins", coins.into()),
        ("fields", fields.harvest_value().into()),
    ]
}

/// A line for each player, and one for the mafia if it is given.
pub fn score_pad(players: &[Field], mafia: &Field) -> Result<Vec<Breakdown>> {
    let mut holdings = Vec::new();
    for player in players {
        player.only(&["name", "coins", "fields"])?;
        holdings.push((player, read_holding(player, 3)?));
    }
    if mafia.is_given() {
        mafia.only(&["coins", "fields"])?;
        let bosses = Boss::in_game(players.len() == 1);
        let (coins, crops) = read_holding(mafia, bosses.len())?;
        check_unsold(&crops, bosses, &mafia.get("fields"))?;
        holdings.push((mafia, (coins, crops)));
    }

    let (mut grown, mut used) = (Piles::default(), 0);
    for (place, (coins, fields)) in &holdings {
        for bean in Bean::ALL {
            grown.add(bean, fields.count(bean));
            let (cards, copies) = (grown.count(bean), COPIES[bean as usize]);
            place.get("fields").ensure(
                cards <= copies,
                format_args!(
                    "makes {cards} {} cards, but the box has {copies}",
                    bean.name()
                ),
            )?;
        }
        used += usize::from(*coins) + usize::from(fields.total());
        place.ensure(
            used <= CARDS,
            format_args!("makes {used} cards in coins and fields, but the box has {CARDS}"),
        )?;
    }
    let line = |(_, (coins, fields)): &(_, (u8, Piles))| breakdown(*coins, fields);
    Ok(holdings.iter().map(line).collect())
}

/// The coins and the fields of one line.
fn read_holding(line: &Field, most_fields: usize) -> Result<(u8, Piles)> {
    let fields = Piles::new(reading::counts(&line.get("fields"))?.unwrap_or_default());
    let beans = usize::from(fields.beans().len());
    line.get("fields").ensure(
        beans <= most_fields,
        format_args!("{beans} beans cannot grow in {most_fields} fields"),
    )?;
    Ok((line.get("coins").int(0..=MOST)?.unwrap_or(0), fields))
}

/// No boss holds a field that is worth his price. The best field must be Al's, and so on down.
fn check_unsold(crops: &Piles, bosses: &[Boss], place: &Field) -> Result<()> {
    let mut beans: Vec<Bean> = crops.beans().iter().collect();
    beans.sort_by_key(|&bean| std::cmp::Reverse(bean.harvest_value(crops.count(bean))));
    beans.into_iter().zip(bosses).try_for_each(|(bean, boss)| {
        let (cards, name) = (crops.count(bean), bean.name());
        place.ensure(
            cards < boss.sells_at(bean),
            format_args!(
                "{} would have sold {cards} {name}; count what they paid as coins",
                boss.name()
            ),
        )
    })
}
