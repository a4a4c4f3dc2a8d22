//! The policy's weightiest choice: where to land, and with which tribe.

use meeplekit_core::Rng;

use super::lanes::{LANES, Lanes};
use super::outlook::Outlook;
use super::terrain::Terrain;
use crate::board::{COLOURS, Colour, Tile, TileSet};
use crate::pieces::components::Piece;

/// Merits are whole numbers of this part of a point.
const PARTS: f32 = 4.0;
/// The most merchants whose cards are told apart.
const MERCHANTS: usize = 4;

/// Each lane's index, and odd factors that turn one random number into a different noise for each.
const BY_LANE: [[i16; LANES]; 2] = {
    let (mut rows, mut lane) = ([[0; LANES]; 2], 0);
    while lane < LANES {
        rows[0][lane] = lane as i16;
        rows[1][lane] =
            ((lane as u64 + 1).pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as i16 | 1;
        lane += 1;
    }
    rows
};

#[inline]
fn parts(points: f32) -> i16 {
    (points * PARTS + 0.5) as i16
}

#[inline(always)]
fn best_points(merits: Lanes) -> f32 {
    f32::from(merits.best()) / PARTS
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
    pub fn offers(&self, terrain: &Terrain, landings: &[TileSet; COLOURS]) -> Offers {
        let (claims, actions, cpu) = (
            self.claims(terrain),
            self.tile_actions(terrain),
            terrain.cpu,
        );
        let [mut by_tile, mut without_claim, mut claim] = [terrain.all(0); 3];
        let (mut by_tribe, tribes) = ([0.0; COLOURS], self.tribe_actions(terrain));
        let kills = self.kills(terrain, claims);
        for colour in Colour::ALL {
            let legal = Lanes::on(cpu, landings[colour.index()]);
            let plain = legal & (tribes[colour.index()] + actions);
            let mut won = Lanes::on(cpu, self.winnable(terrain, colour)) & claims;
            if colour == Colour::Assassin {
                won = won + kills;
            }
            won = won & legal;
            (without_claim, claim) = (without_claim.max(plain), claim.max(won));
            by_tile = by_tile.max(plain + won);
            by_tribe[colour.index()] = best_points(plain + won);
        }
        // The lane in the low bits makes the keys differ, so that each pass drops just one.
        let mut keys =
            by_tile.min(terrain.all(1000)) * terrain.all(32) + Lanes::new(cpu, BY_LANE[0]);
        let mut top = [0.0; 3];
        for points in &mut top {
            let best = keys.best();
            keys = keys & terrain.all(best).exceeds(keys);
            *points = f32::from(best >> 5) / PARTS;
        }
        Offers {
            by_tribe,
            by_tile: top,
            without_claim: best_points(without_claim),
            claim: best_points(claim),
        }
    }

    /// For assassins on each tile, the best of the `claims` that killing a lone meeple wins.
    #[inline(always)]
    fn kills(&self, terrain: &Terrain, claims: Lanes) -> Lanes {
        let (position, seat, mut best) = (self.position, self.seat, terrain.all(0));
        let range = 2 + seat.cards.fakirs();
        let several = terrain.collected(Colour::Assassin).exceeds(terrain.all(2));
        for tile in (position.board.lone() & !position.claimed()).when(seat.camels > 0) {
            let claim = claims.numbers[tile.index() % LANES];
            let near = terrain.on(tile.within(range).without(tile), claim);
            let far = terrain.on(tile.within(range + 1).without(tile), claim) & several;
            best = best.max(near.max(far));
        }
        best
    }

    #[inline(always)]
    fn winnable(&self, terrain: &Terrain, colour: Colour) -> TileSet {
        terrain.winnable(colour).when(self.seat.camels > 0)
    }

    /// The best of these landings, which must not all be empty, after up to two points of noise.
    /// Among equals it is the last, by tribe and then by tile.
    #[inline(always)]
    pub fn best_landing(
        &self,
        terrain: &Terrain,
        landings: [TileSet; COLOURS],
        rng: &mut Rng,
    ) -> (Colour, Tile) {
        /// Lifts every merit above 0.
        const FLOOR: i16 = 1000;
        let (claims, cpu) = (self.claims(terrain), terrain.cpu);
        let (actions, mut tribes) = (
            self.tile_actions(terrain) + terrain.all(FLOOR),
            self.tribe_actions(terrain),
        );
        let mut most = terrain.all(0);
        for (colour, merits) in Colour::ALL.into_iter().zip(&mut tribes) {
            let noise = Lanes::new(cpu, BY_LANE[1]) * terrain.all(rng.next_u64() as i16);
            let won = Lanes::on(cpu, self.winnable(terrain, colour)) & claims;
            let all = *merits + actions + won + noise.scaled_by(terrain.all(8));
            *merits = Lanes::on(cpu, landings[colour.index()]) & all;
            most = most.max(*merits);
        }
        let (most, mut last) = (terrain.all(most.best()), terrain.all(0));
        for (first, merits) in (0..).step_by(LANES).zip(tribes) {
            last =
                last.max(merits.equals(most) & (Lanes::new(cpu, BY_LANE[0]) + terrain.all(first)));
        }
        let last = last.best() as usize;
        (Colour::new(last / LANES), Tile::new(last % LANES))
    }

    /// What collecting each tribe brings on each tile.
    #[inline(always)]
    fn tribe_actions(&self, terrain: &Terrain) -> [Lanes; COLOURS] {
        let (position, seat, keenness) = (self.position, self.seat, self.weights.keenness);
        let [viziers, elders, merchants, builders] = [
            terrain.collected(Colour::Vizier),
            terrain.collected(Colour::Elder),
            terrain.collected(Colour::Merchant),
            terrain.collected(Colour::Builder),
        ];
        let bonus = self.vizier_bonus(seat.viziers + 2) - self.vizier_bonus(seat.viziers);
        let viziers = viziers * terrain.all(parts(seat.vizier_points() as f32 + keenness * bonus));

        let summons = parts(self.summons(2) - self.summons(seat.elders));
        let premium = self.elder_premium(seat.elders + 2) - self.elder_premium(seat.elders);
        let elders = elders * terrain.all(parts(seat.elder_points() as f32))
            + terrain.all(parts(keenness * premium))
            + terrain.on(position.sultanate.sacred_places(), summons);

        let (prices, mut cards) = (self.card_prices(), terrain.all(0));
        for (place, card) in (0..).zip(position.supply.row.iter().take(MERCHANTS)) {
            let price = terrain.all(parts(prices[card] * keenness));
            cards = cards + (merchants.exceeds(terrain.all(place)) & price);
        }

        let gold = terrain.blue * terrain.all(PARTS as i16);
        let by_fakir = (gold - terrain.all(parts(self.fakir()))).max(terrain.all(0));
        let builders = builders * gold + by_fakir * terrain.all(seat.cards.fakirs() as i16);
        [
            viziers,
            elders,
            cards,
            builders,
            terrain.all(parts(self.weights.kill)),
        ]
    }

    /// What a sacred place brings to a player with so many elders.
    #[inline]
    fn summons(&self, elders: u8) -> f32 {
        let can_pay = elders + u8::from(self.seat.cards.fakirs() > 0) >= 2;
        f32::from(can_pay & !self.position.supply.djinn_row.is_empty()) * self.weights.summons
    }

    /// What each tile's action brings, if the tile is not won.
    #[inline(always)]
    fn tile_actions(&self, terrain: &Terrain) -> Lanes {
        let (position, seat, sultanate) = (self.position, self.seat, &self.position.sultanate);
        let shopping = self.weights.shopping * seat.cards.set_size(0) as f32;
        let markets = sultanate.markets().when(!position.supply.row.is_empty());
        let mut merits = terrain.on(sultanate.sacred_places(), parts(self.summons(seat.elders)))
            + terrain.on(markets, parts(shopping));
        for piece in Piece::ALL {
            let sites = sultanate.sites(piece).when(sultanate.has_spare(piece));
            let rivals = sites & position.claimed() & !seat.tiles;
            merits = merits + terrain.on(sites & seat.tiles, parts(self.piece(piece)))
                - terrain.on(rivals, parts(self.spite() * self.piece(piece)));
        }
        merits
    }

    /// What winning each tile brings, with the piece that its action then adds.
    #[inline(always)]
    fn claims(&self, terrain: &Terrain) -> Lanes {
        let sultanate = &self.position.sultanate;
        let mut merits =
            terrain.points * terrain.all(PARTS as i16) + terrain.all(parts(self.camel()));
        for (piece, count) in Piece::ALL.into_iter().zip(terrain.pieces) {
            let (points, sites) = (parts(self.piece(piece)), sultanate.sites(piece));
            let next = terrain.on(
                sites.when(sultanate.has_spare(piece)),
                points + parts(self.site(piece)),
            );
            merits = merits + count * terrain.all(points) + next;
        }
        merits
    }
}
