//! A valid position from any part of a view.

mod given;
mod stock;
mod turned;

use meeplekit_core::{Field, Result, Rng};

use self::given::Given;
use crate::pieces::cards::Piles;
use crate::pieces::position::Phase;
use crate::rules::deck::LAST_RUN_OUT;
use crate::rules::draws::REVEALED;
use crate::{AlCabohne, Position};

impl AlCabohne {
    pub(crate) fn read_position(&self, root: &Field, rng: &mut Rng) -> Result<Position> {
        let mut given = Given::read(self, root)?;
        let run_outs = self.read_run_outs(root)?;
        given.read_turned(self, root, run_outs, rng)?;
        // Counted first: a lost card should be reported by its bean, and no sum overflows after.
        let spare = given.spare_cards(root)?;
        let mut position = Position::start(self.is_solo());
        position.run_outs = run_outs;
        self.lay_piles(root, &given, &mut position)?;
        self.set_clock(root, &mut position)?;
        stock::share_out(self, root, &given, spare, &mut position, rng)?;
        if self.turns_deck && run_outs > 0 {
            position.lay_turned_deck(given.deck_order, rng);
        }
        // The farms were filled by seat, but the active one comes first.
        position.farms.swap(0, position.active.into());
        self.run_on(&mut position);
        Ok(position)
    }

    /// The players' fields and the piles on the table.
    fn lay_piles(&self, root: &Field, given: &Given, position: &mut Position) -> Result<()> {
        for (given, farm) in given.farms.iter().zip(&mut position.farms) {
            let third_field = given.place.get("third_field");
            farm.third_field = third_field.bool()?.unwrap_or(self.is_solo());
            third_field.ensure(
                farm.third_field || !self.is_solo(),
                "a solo player has three fields",
            )?;
            farm.fields = Piles::new(given.fields);
            let (beans, fields) = (farm.fields.beans().len(), farm.field_count());
            given.place.get("fields").ensure(
                beans <= fields,
                format_args!("{beans} beans cannot grow in {fields} fields"),
            )?;
        }
        position.table = Piles::new(given.table);
        let piles = position.table.beans().len();
        root.get("table").ensure(
            piles <= REVEALED,
            format_args!("holds at most {REVEALED} piles, not {piles}"),
        )
    }

    /// How far the game and the turn have come.
    fn set_clock(&self, root: &Field, position: &mut Position) -> Result<()> {
        let phase = root.get("phase").name(&Phase::NAMES)?;
        let phase = phase.map(|index| Phase::ALL[index]);
        let (before_play, over) = (
            matches!(phase, Some(Phase::Setup | Phase::Deal)),
            phase == Some(Phase::Over),
        );
        let (turns, seats) = match before_play {
            true => (0..=0, 0..=0),
            // The cards can give out even in the set-up.
            false => (u8::from(!over)..=u8::MAX, 0..=self.players - 1),
        };
        let (turn, active) = (root.get("turn").int(turns)?, root.get("active").int(seats)?);
        position.turn = turn.unwrap_or(active.unwrap_or(0) + u8::from(!before_play));
        position.active = active.unwrap_or(position.turn.saturating_sub(1) % self.players);

        let has_piles = position.table.beans().any();
        let planted = position.farms.iter().any(|farm| farm.fields.beans().any());
        position.phase = phase.unwrap_or(match position.turn == 1 && !planted && !has_piles {
            true => self.opening_phase(),
            false => Phase::Leftovers,
        });
        let piles_may_lie = match position.phase {
            Phase::Reveal | Phase::Cultivate | Phase::Over => true,
            Phase::Leftovers | Phase::Gift | Phase::BeforeDraw | Phase::Draw => !self.is_solo(),
            _ => false,
        };
        let kind = if self.is_solo() {
            " of a solo game"
        } else {
            ""
        };
        root.get("table").ensure(
            piles_may_lie || !has_piles,
            format_args!("must be clear in phase {}{kind}", position.phase.name()),
        )?;

        let drawn = root.get("drawn");
        position.drawn = drawn.int(0..=1)? == Some(1);
        drawn.ensure(
            !position.drawn || position.phase == Phase::Draw,
            "must be 0 outside phase draw",
        )?;
        Ok(())
    }

    fn read_run_outs(&self, root: &Field) -> Result<u8> {
        let is_over = root.get("phase").name(&Phase::NAMES)? == Some(Phase::Over as usize);
        let (place, fewest) = (root.get("run_outs"), if is_over { LAST_RUN_OUT } else { 0 });
        let run_outs = place.int(fewest..=LAST_RUN_OUT)?.unwrap_or(fewest);
        place.ensure(
            is_over || run_outs < LAST_RUN_OUT || !self.runs_out_on_last_card,
            format_args!(
                "{LAST_RUN_OUT} ends a game with run_out='last_card', so the phase must be 'over'"
            ),
        )?;
        Ok(run_outs)
    }

    /// Plays the automatic steps up to the next decision or draw.
    fn run_on(&self, position: &mut Position) {
        if self.runs_out_on_last_card && position.deck.is_empty() && position.run_outs == 0 {
            position.run_out(self, ());
        }
        match position.phase {
            Phase::Over => {}
            Phase::Setup | Phase::Deal => position.continue_setup(self, ()),
            Phase::Reveal if position.reveal_is_done(self) => position.end_reveal(self, ()),
            phase => position.phase = position.first_asked(self, phase),
        }
        position.ensure_card(self, ());
    }
}
