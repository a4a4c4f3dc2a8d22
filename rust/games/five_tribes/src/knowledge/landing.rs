//! The policy's weightiest choice: where to land, and with which tribe.

// Each loop walks several rows of lanes in step, which an index shows best.
#![allow(clippy::needless_range_loop)]

use std::array::from_fn;

use meeplekit_core::Rng;

use super::outlook::Outlook;
use crate::board::{COLOURS, Colour, TILES, Tile, TileSet};
use crate::pieces::components::{Piece, TILE_VALUES};
use crate::pieces::lanes::spread;

/// Tiles, padded to whole vector registers.
const LANES: usize = 32;
/// Merits are whole numbers of this part of a point.
const PARTS: f32 = 4.0;
/// The most merchants whose cards are told apart.
const MERCHANTS: usize = 4;

/// Odd factors that turn one random number into a different noise for each tile.
const SCRAMBLE: [u16; LANES] = {
    let (mut factors, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        factors[lane] =
            ((lane as u64 + 1).pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16 | 1;
        lane += 1;
    }
    factors
};

/// A merit for each tile. Every loop over it is short, fixed and branch-free, so it vectorises.
#[derive(Clone, Copy)]
struct Merits([i16; LANES]);

#[inline]
fn parts(points: f32) -> i16 {
    (points * PARTS + 0.5) as i16
}

impl Merits {
    const ZERO: Self = Self([0; LANES]);

    #[inline]
    fn add(&mut self, tiles: TileSet, parts: i16) {
        self.add_each(tiles, &Self([parts; LANES]));
    }

    /// Keeps the greater merit of each tile.
    #[inline]
    fn raise(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].max(other.0[lane]);
        }
    }

    #[inline]
    fn best(&self) -> i16 {
        self.0.iter().fold(0, |best, &merit| best.max(merit))
    }

    #[inline]
    fn best_points(&self) -> f32 {
        f32::from(self.best()) / PARTS
    }

    #[inline]
    fn add_each(&mut self, tiles: TileSet, more: &Self) {
        let chosen = spread(tiles.bits());
        for lane in 0..LANES {
            self.0[lane] += more.0[lane] * chosen[lane];
        }
    }
}

/// The merits of a player's best landings, in points; 0 where there is none.
pub struct Offers {
    /// The best with each tribe.
    pub by_tribe: [f32; COLOURS],
    /// The best three on different tiles.
    pub by_tile: [f32; 3],
    /// The best if no tile were won.
    pub without_claim: f32,
    /// The best tile that a landing wins.
    pub claim: f32,
}

impl Outlook<'_> {
    /// What the board offers the player, given all its `landings`.
    #[inline(always)]
    pub fn offers(&self, landings: &[TileSet; COLOURS]) -> Offers {
        let (claims, actions, winnable) = (self.claims(), self.tile_actions(), self.winnable());
        let (mut by_tile, mut without_claim, mut claim) =
            (Merits::ZERO, Merits::ZERO, Merits::ZERO);
        let mut by_tribe = [0.0; COLOURS];
        for colour in Colour::ALL {
            let (legal, mut plain) = (landings[colour.index()], Merits::ZERO);
            plain.add_each(legal, &self.tribe_action(colour));
            plain.add_each(legal, &actions);
            let mut won = Merits::ZERO;
            if colour == Colour::Assassin {
                won.add_each(legal, &self.kills(&claims));
            }
            won.add_each(legal & winnable[colour.index()], &claims);
            without_claim.raise(&plain);
            claim.raise(&won);
            plain.add_each(TileSet::ALL, &won);
            by_tile.raise(&plain);
            by_tribe[colour.index()] = plain.best_points();
        }
        // The lane in the low bits makes the keys differ, so that each pass drops just one.
        let mut keys = Merits(from_fn(|lane| by_tile.0[lane].min(1000) << 5 | lane as i16));
        let mut top = [0.0; 3];
        for points in &mut top {
            let best = keys.best();
            for key in &mut keys.0 {
                *key *= i16::from(*key != best);
            }
            *points = f32::from(best >> 5) / PARTS;
        }
        Offers {
            by_tribe,
            by_tile: top,
            without_claim: without_claim.best_points(),
            claim: claim.best_points(),
        }
    }

    /// For assassins on each tile, the best of the `claims` that killing a lone meeple wins.
    #[inline(always)]
    fn kills(&self, claims: &Merits) -> Merits {
        let (position, seat, mut best) = (self.position, self.seat, Merits::ZERO);
        let (red, range) = (
            position.board.holding(Colour::Assassin),
            2 + seat.cards.fakirs(),
        );
        let several = red & !position.board.lone();
        let several = several
            .into_iter()
            .filter(|&tile| position.board.count(tile, Colour::Assassin) > 1);
        let several: TileSet = several.collect();
        for tile in (position.board.lone() & !position.claimed()).when(seat.camels > 0) {
            let from = tile.within(range) | tile.within(range + 1) & several;
            let mut merits = Merits::ZERO;
            merits.add(from.without(tile), claims.0[tile.index()]);
            best.raise(&merits);
        }
        best
    }

    /// For each tribe, the tiles that a landing with it would win.
    #[inline]
    fn winnable(&self) -> [TileSet; COLOURS] {
        let board = &self.position.board;
        let (mut occupied, mut mixed) = (TileSet::EMPTY, TileSet::EMPTY);
        for colour in Colour::ALL {
            mixed |= occupied & board.holding(colour);
            occupied |= board.holding(colour);
        }
        let open = (!(mixed | self.position.claimed())).when(self.seat.camels > 0);
        from_fn(|colour| open & (board.holding(Colour::new(colour)) | !occupied))
    }

    /// The best of these landings, which must not all be empty, after up to two points of noise.
    #[inline(always)]
    pub fn best_landing(&self, landings: [TileSet; COLOURS], rng: &mut Rng) -> (Colour, Tile) {
        let (claims, actions, winnable) = (self.claims(), self.tile_actions(), self.winnable());

        // The key of a landing is its merit, then its colour and tile, so the greatest is the best.
        let mut best = [i32::MIN; LANES];
        for colour in Colour::ALL {
            let mut merits = self.tribe_action(colour);
            merits.add_each(TileSet::ALL, &actions);
            merits.add_each(winnable[colour.index()], &claims);
            let (legal, random) = (
                spread(landings[colour.index()].bits()),
                rng.next_u64() as u16,
            );
            for lane in 0..LANES {
                let merit = merits.0[lane] + (SCRAMBLE[lane].wrapping_mul(random) >> 13) as i16;
                let merit = if legal[lane] == 1 { merit } else { i16::MIN };
                best[lane] =
                    best[lane].max(i32::from(merit) << 8 | (colour.index() * LANES + lane) as i32);
            }
        }
        let best = usize::from(best.into_iter().fold(i32::MIN, i32::max) as u8);
        (Colour::new(best / LANES), Tile::new(best % LANES))
    }

    /// What collecting this tribe brings on each tile.
    #[inline(always)]
    fn tribe_action(&self, colour: Colour) -> Merits {
        let (position, seat) = (self.position, self.seat);
        let mut collected = [2; LANES];
        for (collected, &count) in collected.iter_mut().zip(position.board.counts_of(colour)) {
            *collected = i16::from(count.max(1)) + 1;
        }
        let mut merits = Merits::ZERO;
        let (once, each) = match colour {
            Colour::Vizier => {
                let bonus = self.vizier_bonus(seat.viziers + 2) - self.vizier_bonus(seat.viziers);
                (
                    0.0,
                    seat.vizier_points() as f32 + self.weights.keenness * bonus,
                )
            }
            Colour::Elder => {
                merits.add(
                    position.sultanate.sacred_places(),
                    parts(self.summons(2) - self.summons(seat.elders)),
                );
                let premium = self.elder_premium(seat.elders + 2) - self.elder_premium(seat.elders);
                (self.weights.keenness * premium, seat.elder_points() as f32)
            }
            Colour::Merchant => {
                let prices = self.card_prices();
                for (place, card) in position.supply.row.iter().take(MERCHANTS).enumerate() {
                    let price = parts(prices[card] * self.weights.keenness);
                    for lane in 0..LANES {
                        merits.0[lane] += price * i16::from(collected[lane] > place as i16);
                    }
                }
                return merits;
            }
            Colour::Builder => {
                let (fakirs, fakir) = (seat.cards.fakirs() as i16, parts(self.fakir()));
                let blue: [i16; LANES] =
                    from_fn(|lane| position.blue_around(Tile::new(lane % TILES)) as i16);
                for lane in 0..LANES {
                    let gold = blue[lane] * PARTS as i16;
                    merits.0[lane] = collected[lane] * gold + fakirs * (gold - fakir).max(0);
                }
                return merits;
            }
            Colour::Assassin => (self.weights.kill, 0.0),
        };
        let (once, each) = (parts(once), parts(each));
        for lane in 0..LANES {
            merits.0[lane] += once + each * collected[lane];
        }
        merits
    }

    /// What a sacred place brings to a player with so many elders.
    #[inline]
    fn summons(&self, elders: u8) -> f32 {
        let can_pay = elders + u8::from(self.seat.cards.fakirs() > 0) >= 2;
        f32::from(can_pay & !self.position.supply.djinn_row.is_empty()) * self.weights.summons
    }

    /// What each tile's action brings, if the tile is not won.
    #[inline(always)]
    fn tile_actions(&self) -> Merits {
        let (position, seat, sultanate) = (self.position, self.seat, &self.position.sultanate);
        let mut merits = Merits::ZERO;
        merits.add(sultanate.sacred_places(), parts(self.summons(seat.elders)));
        let shopping = self.weights.shopping * seat.cards.set_size(0) as f32;
        merits.add(
            sultanate.markets().when(!position.supply.row.is_empty()),
            parts(shopping),
        );
        for piece in Piece::ALL {
            let sites = sultanate.sites(piece).when(sultanate.has_spare(piece));
            merits.add(sites & seat.tiles, parts(self.piece(piece)));
            merits.add(
                sites & position.claimed() & !seat.tiles,
                -parts(self.spite() * self.piece(piece)),
            );
        }
        merits
    }

    /// What winning each tile brings, with the piece that its action then adds. Out of line, as
    /// with wider instructions the compiler turns its loops into slow gathers.
    #[inline(never)]
    fn claims(&self) -> Merits {
        let sultanate = &self.position.sultanate;
        let mut merits = Merits([parts(self.camel()); LANES]);
        for (tiles, value) in sultanate.kinds.into_iter().zip(TILE_VALUES) {
            merits.add(tiles, i16::from(value) * PARTS as i16);
        }
        for piece in Piece::ALL {
            let points = parts(self.piece(piece));
            for (digit, tiles) in sultanate.pieces(piece).digits().into_iter().enumerate() {
                merits.add(TileSet::from_bits(tiles), points << digit);
            }
            let sites = sultanate.sites(piece).when(sultanate.has_spare(piece));
            merits.add(sites, points + parts(self.site(piece)));
        }
        merits
    }
}
