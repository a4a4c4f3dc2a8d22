//! The score pad: the points of a real table, from counts.

use meeplekit_core::{Breakdown, Field, MAX_PLAYERS, Result};

use crate::kernels::cells::CellSet;
use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::reading;
use crate::pieces::tricks::{Ability, IN_PLAY};
use crate::rules::options::GrandCarnival;
use crate::rules::scoring::{CATEGORIES, SET, Tally, resized};

const CELLS: u8 = CellSet::ALL.len();

impl GrandCarnival {
    /// A line of points for each player.
    pub(crate) fn score_counts(&self, players: &[Field]) -> Result<Vec<Breakdown>> {
        let read = |player| self.read_tally(player);
        let tallies = players.iter().map(read).collect::<Result<Vec<_>>>()?;
        self.check_supplies(players, &tallies)?;
        let line = |tally| {
            CATEGORIES
                .into_iter()
                .zip(self.components.scoring.points(tally))
                .collect()
        };
        Ok(tallies.into_iter().map(line).collect())
    }

    /// Each stand-in that can change a player's points, after the category that it changes.
    pub(crate) fn stand_ins_scored(
        &self,
        player: &Field,
    ) -> Result<Vec<(&'static str, &'static str)>> {
        let tally = self.read_tally(player)?;
        let mut choices = vec![tally.ticketed];
        choices.extend(resized(tally.ticketed).filter(|_| tally.may_resize));
        let most_alike = choices.iter().flatten().copied().max().unwrap_or(0);
        // A resize can trade variety for a set, and the sets' values decide whether it does.
        let may_trade = tally.may_resize && choices.iter().any(|counts| !counts.contains(&0));
        let uses = [
            ("sets", "scoring.sets", most_alike >= SET),
            ("variety", "scoring.sets", most_alike >= SET && may_trade),
            ("sets", "scoring.further", most_alike > SET),
            ("variety", "scoring.further", most_alike > SET && may_trade),
            ("barkers", "scoring.barker", tally.barkers > 0),
            ("big_top", "scoring.big_top", tally.big_top > 0),
        ];
        let open = |(category, key, is_used): (_, _, bool)| {
            (is_used && self.components.is_stand_in(key)).then_some((category, key))
        };
        Ok(uses.into_iter().filter_map(open).collect())
    }

    fn read_tally(&self, player: &Field) -> Result<Tally> {
        player.only(&[
            "name",
            "attractions",
            "tickets",
            "barkers",
            "big_top",
            "mallets",
            "tricks",
        ])?;
        let count = |key, most| Ok(player.get(key).int(0..=most)?.unwrap_or(0));
        let sizes = player
            .get("attractions")
            .list_of(0..=CELLS.into(), |size| size.int(1..=MAX_SIZE))?
            .unwrap_or_default();
        let mut ticketed = [0; MAX_SIZE];
        sizes.iter().for_each(|size| ticketed[size - 1] += 1);
        let names = self.components.trick_names();
        let held = reading::distinct_names(&player.get("tricks"), &names, IN_PLAY)?;
        let resizes =
            |&card: &usize| self.components.tricks[card].1.ability == Ability::ResizeAttraction;
        let tally = Tally {
            ticketed,
            tickets: count("tickets", CELLS)?,
            barkers: count("barkers", CELLS)?,
            big_top: count("big_top", self.components.guests)?,
            mallets: count("mallets", CELLS)?,
            may_resize: held.iter().flatten().any(resizes),
        };

        let (fewest, built) = (sizes.len(), sizes.iter().sum::<usize>());
        player.get("tickets").ensure(
            (fewest..=built).contains(&tally.tickets.into()),
            format_args!(
                "must be {fewest} to {built}, not {}: each attraction listed has a ticket, and no more than its size",
                tally.tickets
            ),
        )?;
        let cells = built + usize::from(tally.barkers + tally.mallets);
        player.ensure(
            cells <= CELLS.into(),
            format_args!(
                "the attractions, barkers and mallets need {cells} cells, but a board has {CELLS}"
            ),
        )?;
        Ok(tally)
    }

    /// All the players together can have no more than the game had.
    fn check_supplies(&self, players: &[Field], tallies: &[Tally]) -> Result<()> {
        // A line by itself may be from a table of any size.
        let seats = match players.len() {
            1 => MAX_PLAYERS as u8,
            lines => self.players.max(lines as u8),
        };
        let game = Self {
            players: seats,
            ..self.clone()
        };
        let check = |key, what: &str, supply: usize, count: &dyn Fn(&Tally) -> u8| {
            let mut used = 0;
            players.iter().zip(tallies).try_for_each(|(player, tally)| {
                used += usize::from(count(tally));
                player.get(key).ensure(
                    used <= supply,
                    format_args!("makes {used} {what}, but {seats} players have {supply}"),
                )
            })
        };
        check("barkers", "barkers", game.barkers().into(), &|tally| {
            tally.barkers
        })?;
        check(
            "big_top",
            "guests",
            game.components.guests.into(),
            &|tally| tally.big_top,
        )?;
        (1..=MAX_SIZE).try_for_each(|size| {
            let (what, dealt) = (
                format!("attractions of size {size}"),
                game.attractions_dealt(size as u8),
            );
            check("attractions", &what, dealt, &|tally| {
                tally.ticketed[size - 1]
            })
        })
    }
}
