//! A valid position from any part of a view.

mod given;
mod stock;

use meeplekit_core::{Field, Result, Rng};

use self::given::Given;
use crate::pieces::cards::Piles;
use crate::pieces::position::Phase;
use crate::rules::draws::{LAST_RUN_OUT, REVEALED};
use crate::{AlCabohne, Position};

impl AlCabohne {
    pub(crate) fn read_position(&self, root: &Field, rng: &mut Rng) -> Result<Position> {
        let given = Given::read(self, root)?;
        // Counted first: a lost card should be reported by its bean, and no sum overflows after.
        let spare = given.spare_cards(root)?;
        let mut position = Position::start(self.is_solo());
        self.lay_piles(root, &given, &mut position)?;
        self.set_clock(root, &mut position)?;
        stock::share_out(self, root, &given, spare, &mut position, rng)?;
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
        let fewest = if over { LAST_RUN_OUT } else { 0 };
        let run_outs = root.get("run_outs").int(fewest..=LAST_RUN_OUT)?;
        position.run_outs = run_outs.unwrap_or(fewest);
        Ok(())
    }

    /// Plays the automatic steps up to the next decision or draw.
    fn run_on(&self, position: &mut Position) {
        match position.phase {
            Phase::Over => {}
            Phase::Setup | Phase::Deal => self.continue_setup(position),
            Phase::Reveal if self.reveal_is_done(position) => self.end_reveal(position),
            phase => position.phase = self.first_asked(position, phase),
        }
        self.ensure_card(position);
    }
}
