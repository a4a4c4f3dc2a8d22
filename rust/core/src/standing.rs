//! Who is ahead.

/// The most players in any game.
pub const MAX_PLAYERS: usize = 4;

/// A seat, from 0.
pub type Player = usize;

/// The points of everyone who can win: the players and, in some games, the house.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// How many players there are.
    pub players: usize,
    /// Their points, by seat.
    pub points: [f32; MAX_PLAYERS],
    /// The points of a contender that the rules play, if the game has one.
    pub house: Option<f32>,
}

impl Standing {
    /// The player's points less those of their best rival, the house included.
    #[inline]
    pub fn margin(&self, player: Player) -> f32 {
        self.points[player] - self.rivals(player).reduce(f32::max).unwrap_or(0.0)
    }

    /// [`Standing::margin`] for a forecast, by which any rival within about `doubt` points of the
    /// best may yet be the one to beat. Against the best alone, a player would spend points on
    /// whichever of two rivals was a hair ahead, and then on the other.
    #[inline]
    pub fn lead_over_field(&self, player: Player, doubt: f32) -> f32 {
        let soft_max = |a: f32, b: f32| 0.5 * (a + b + ((a - b) * (a - b) + doubt * doubt).sqrt());
        self.points[player] - self.rivals(player).reduce(soft_max).unwrap_or(0.0)
    }

    /// The points of everyone but the player, the house's last.
    #[inline]
    fn rivals(&self, player: Player) -> impl Iterator<Item = f32> {
        let others = (0..self.players).filter(move |&other| other != player);
        others.map(|other| self.points[other]).chain(self.house)
    }

    /// The points of every contender, the house's last.
    #[inline]
    fn contenders(&self) -> impl Iterator<Item = f32> {
        let players = self.points[..self.players].iter().copied();
        players.chain(self.house)
    }

    /// The points that win.
    #[inline]
    pub fn best(&self) -> f32 {
        self.contenders().fold(f32::NEG_INFINITY, f32::max)
    }

    /// Each seat's share of the win. Tied leaders split it, the house taking its part.
    #[inline]
    pub fn shares(&self) -> [f64; MAX_PLAYERS] {
        let best = self.best();
        let share = 1.0 / self.contenders().filter(|&points| points == best).count() as f64;
        std::array::from_fn(
            |seat| match seat < self.players && self.points[seat] == best {
                true => share,
                false => 0.0,
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_house_is_a_rival() {
        let against = |house| Standing {
            players: 2,
            points: [9.0, 4.0, 99.0, 0.0],
            house,
        };
        assert_eq!(against(None).shares(), [1.0, 0.0, 0.0, 0.0]);
        assert_eq!(against(Some(9.0)).shares(), [0.5, 0.0, 0.0, 0.0]);
        assert_eq!(against(Some(10.0)).shares(), [0.0; 4]);
        assert_eq!(against(None).margin(0), 5.0);
        assert_eq!(against(Some(12.0)).margin(0), -3.0);
        assert_eq!(against(None).lead_over_field(0, 6.0), 5.0);
        assert_eq!(against(Some(12.0)).lead_over_field(0, 0.0), -3.0);
        assert_eq!(against(Some(12.0)).lead_over_field(0, 6.0), -4.0);
    }
}
