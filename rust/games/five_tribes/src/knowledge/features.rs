//! What a network reads: how much of the game is left, what each player holds, and the best
//! landings that the board offers them, by how soon they move.

use meeplekit_core::Player;
use meeplekit_core::cpu::Cpu;
use meeplekit_core::features::{Features, Row};

use super::inputs::{MARKERS, PATTERNS, own, shared};
use super::landing::Offers;
use super::outlook::{Outlook, Stage};
use super::terrain::Terrain;
use super::weights::WEIGHTS;
use crate::board::{COLOURS, Colour, TileSet};
use crate::pieces::components::{FAKIR, Piece, SLOT_COSTS};
use crate::pieces::djinns::{CHEAP, DEAR};
use crate::pieces::turn::Phase;
use crate::{FiveTribes, Position};

#[inline(always)]
pub(super) fn write(cpu: Cpu, game: &FiveTribes, position: &Position, out: &mut Features) {
    let (stage, reach) = (Stage::of(position, game, &WEIGHTS), position.board.reach());
    let mut landings = [TileSet::EMPTY; COLOURS];
    for colour in Colour::ALL {
        landings[colour.index()] = reach.ends(colour);
    }
    write_table(position, stage, &landings, out.shared.begin());
    let rules = [
        !game.finish_round,
        game.optional_claim,
        !game.match_own_drops,
    ];
    out.shared.numbers(shared::RULES, rules.map(f32::from));
    let terrain = Terrain::of(cpu, position);
    for (player, out) in out.seats[..game.players].iter_mut().enumerate() {
        let outlook = Outlook::new(position, game, &WEIGHTS, player, stage);
        let role = write_order(position, player, out.begin());
        write_holdings(&outlook, out);
        write_offers(&outlook.offers(&terrain, &landings), role, out);
    }
}

#[inline(always)]
fn write_table(position: &Position, stage: Stage, landings: &[TileSet; COLOURS], out: &mut Row) {
    let (board, sultanate) = (&position.board, &position.sultanate);
    let count = |tiles: TileSet| tiles.len() as f32;
    let step = match position.phase() {
        Phase::Setup => 0,
        Phase::Bidding => 1,
        Phase::CleanUp => 2,
        _ => 3 + usize::from(position.last_round),
    };
    out.one_hot(shared::STEP, step);
    out.one_hot(
        shared::HALF_ROUNDS_LEFT,
        (2.0 * stage.rounds) as u8 as usize,
    );
    out.one_hot(shared::PAIRS_OF_LIFTABLE_PILES, position.liftable.len() / 2);
    let unclaimed = !position.claimed();
    let (mut occupied, mut mixed) = (TileSet::EMPTY, TileSet::EMPTY);
    for colour in Colour::ALL {
        mixed |= occupied & board.holding(colour);
        occupied |= board.holding(colour);
        let (meeples, ends) = (board.total(colour) as f32, count(landings[colour.index()]));
        out.put(
            shared::TRIBE,
            colour.index(),
            [meeples / 12.0, ends.sqrt() / 3.0],
        );
    }
    let plain = occupied & !mixed & unclaimed;
    out.numbers(
        shared::TABLE,
        [
            stage.rounds / 4.0,
            count(occupied) / 20.0,
            count(plain) / 6.0,
            count(board.lone() & unclaimed) / 4.0,
            count(!occupied & unclaimed) / 4.0,
            sultanate.value(plain) as f32 / 40.0,
            sultanate.value(occupied & unclaimed) as f32 / 120.0,
            count(sultanate.sacred_places() & occupied) / 5.0,
            position.supply.row.len() as f32 / 9.0,
            position.supply.djinn_row.len() as f32 / 3.0,
        ],
    );
    out.set(shared::DJINN_ON_OFFER, position.supply.djinn_row.0, 0.5);
}

/// When the player moves and bids. Gives their role.
#[inline(always)]
fn write_order(position: &Position, player: Player, out: &mut Row) -> usize {
    let (bidders, placed) = (position.bid_order, position.turn_order);
    let (mut bids, mut turns) = (0, 0);
    for (place, bidder) in bidders.iter().enumerate() {
        bids |= usize::from(bidder == player) << place;
    }
    for (place, mover) in placed.iter().enumerate() {
        turns |= usize::from(mover == player) << place;
    }
    let (in_turn, bidding) = (
        position.phase().in_turn(),
        position.phase() == Phase::Bidding,
    );
    if in_turn {
        turns = turns << 1 | usize::from(position.player() == player);
    }
    let turn_pattern = turns | 1 << (placed.len() + usize::from(in_turn));
    let bid_pattern = bids | 1 << bidders.len();
    let (ends, goes_on) = (
        f32::from(position.last_round),
        f32::from(!position.last_round),
    );
    let stage = usize::from(in_turn) * PATTERNS;
    out.put(own::TURN_ORDER, stage + turn_pattern, [goes_on, ends]);
    out.put(own::BID_ORDER, stage + bid_pattern, [goes_on]);

    // What it costs the bidders still to come to get ahead of each marker.
    let mut paid = position.paid_slots.bits();
    for place in 0..placed.len() * usize::from(bidding) {
        // The dearest slot that is left, and after those the free one.
        let slot = (paid | 1).ilog2() as usize;
        paid &= !(1 << slot);
        let case = ((turns >> place & 1) * MARKERS + place) * MARKERS
            + bids.count_ones() as usize
            + usize::from(bids & 1 == 1);
        out.one_hot(own::BID.pick(place), case * SLOT_COSTS.len() + slot);
    }
    match (in_turn, turns.trailing_zeros()) {
        (true, first @ 0..2) => 1 + first as usize,
        (true, _) => 3 * usize::from(turns != 0),
        (false, 0) if bidding => 5,
        (false, _) if bidding && bids == 0 => 6,
        _ => 4,
    }
}

#[inline(always)]
fn write_holdings(outlook: &Outlook, out: &mut Row) {
    let (position, seat, time) = (outlook.position, outlook.seat, outlook.time);
    let (cards, sultanate) = (seat.cards, &position.sultanate);
    let timed = [1.0, 2.0 * time];
    out.numbers(
        own::PURSE,
        [
            outlook.turns / 10.0,
            2.0 * time,
            f32::from(seat.gold.min(24)) / 24.0,
        ],
    );
    out.one_hot(own::CAMELS, seat.camels.into());
    out.put(own::ELDERS, seat.elders.into(), timed);
    out.put(own::FAKIRS, cards.fakirs(), timed);
    out.put(own::FIRST_SET, cards.set_size(0), timed);
    out.put(own::SECOND_SET, cards.set_size(1), timed);
    out.set(own::DJINN, seat.djinns.0, 2.0 * time);

    // The score counts the vizier bonus as it stands, and this is what to expect in its place.
    let rivals = position.seats[..outlook.game.players].iter();
    let outnumbered = rivals
        .clone()
        .filter(|rival| rival.viziers < seat.viziers)
        .count() as f32;
    let others = rivals
        .enumerate()
        .filter(|&(rival, _)| rival != outlook.player);
    let most = others.fold(0, |most, (_, rival)| rival.viziers.max(most));
    let lead = (seat.viziers + 5).saturating_sub(most);
    let at_large = position.board.total(Colour::Vizier) as f32 / 8.0;
    out.put(own::VIZIER_LEAD_PLUS_5, lead.into(), [1.0, at_large]);

    let payments = f32::from((seat.elders + cards.fakirs() as u8).min(6)) / 3.0;
    let powers = |kind| f32::from(!(seat.djinns & kind).is_empty()) * payments * 2.0 * time;
    let (prices, [first_set, _]) = (outlook.card_prices(), outlook.final_sets());
    let (mut row, mut wanted) = ([0.0; 3], 0);
    for (place, card) in position.supply.row.iter().enumerate() {
        row[place / 3] += prices[card] / 15.0;
        wanted |= u64::from(card != FAKIR) << card;
    }
    let occupied = position.board.occupied();
    let sites = |piece| {
        let open = (sultanate.sites(piece) & seat.tiles).when(sultanate.has_spare(piece));
        [
            open.len() as f32 * time,
            (open & occupied).len() as f32 * time,
        ]
    };
    out.numbers(
        own::HOLDINGS,
        [
            outlook.vizier_bonus(seat.viziers) / 10.0 - outnumbered,
            f32::from(seat.viziers) / 8.0,
            f32::from(seat.elders) / 6.0,
            powers(CHEAP),
            powers(DEAR),
            (first_set - cards.set_size(0) as f32) / 2.0,
            (wanted & !cards.goods()).count_ones() as f32 / 4.0,
            (!cards.goods() & 0o7).count_ones() as f32 * time,
        ],
    );
    out.numbers(own::ROW_WORTH, row);
    out.put(own::SITES, 0, sites(Piece::Palace));
    out.put(own::SITES, 1, sites(Piece::Palm));
}

#[inline(always)]
fn write_offers(offers: &Offers, role: usize, out: &mut Row) {
    let [a, b, c, d, e] = offers.by_tribe;
    let [best, second, third] = offers.by_tile;
    let merits = [
        a,
        b,
        c,
        d,
        e,
        best,
        second,
        third,
        offers.without_claim,
        offers.claim,
    ];
    out.put(own::BEST_LANDING, role, merits.map(|points| points / 15.0));
}
