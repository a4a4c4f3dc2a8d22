//! A trained network, as the knowledge that a search is handed.

use meeplekit_core::{
    ActionSet, Actor, Features, Input, Luck, MAX_PLAYERS, Playbook, Result, Rng, State, cpu,
    invalid, quoted,
};
use meeplekit_search::{Estimate, Knowledge};

use crate::forecast::{Base, Forecast};
use crate::model::{Activations, Model, Outputs, Shape, Sight};

/// What a network is for, and how it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The game's name.
    pub game: String,
    /// The game's [`Playbook::FEATURES_VERSION`].
    pub features: u32,
    /// The number of players that it last learned with. It can judge for any.
    pub players: usize,
    /// The commands that trained it, a line each.
    pub command: String,
    /// The seed of the last of them.
    pub seed: u64,
    /// The games of self-play in all of them.
    pub games: u64,
}

/// Predicts final points and chances to win, for one game under any options.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// What it is for, and how it was made.
    pub origin: Origin,
    pub(crate) model: Model,
}

/// The memory that one network judges positions in.
pub(crate) struct Scratch {
    /// Those of the last position and of the one before it, by turns.
    features: [Features; 2],
    last: usize,
    pass: Activations,
}

impl Scratch {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            features: [Features::default(), Features::default()],
            last: 0,
            pass: Activations::ZERO,
        }
    }

    /// Those of the last position that was judged.
    pub fn outputs(&self) -> &Outputs {
        &self.pass.outputs
    }
}

impl Network {
    /// Refuses a game that this network cannot judge. Its other methods assume one that passes.
    pub fn check<G: Playbook>(&self, game: &G) -> Result<()> {
        let (origin, name, version) = (&self.origin, G::NAME, G::FEATURES_VERSION);
        self.check_name::<G>()?;
        if origin.features != version {
            return Err(invalid!(
                "the network reads version {} of the features of {name}, but this meeplekit has version {version}; train it again",
                origin.features
            ));
        }
        let (own, due) = (self.model.shape, Shape::of(game));
        if own != due {
            let parts =
                |shape: Shape| format!("{}, {} and {}", shape.shared, shape.own, shape.rivals);
            return Err(invalid!(
                "the network reads {} shared, own and rivals' features, but {name} has {}",
                parts(own),
                parts(due)
            ));
        }
        Ok(())
    }

    /// The quick part of [`Network::check`], for a network that has passed it for its own game.
    pub fn check_name<G: Playbook>(&self) -> Result<()> {
        if self.origin.game == G::NAME {
            return Ok(());
        }
        let own = quoted(&self.origin.game);
        Err(invalid!("the network is for {own}, not for '{}'", G::NAME))
    }

    /// What the first layer reads for each seat, a row after a row, zeros included.
    pub fn inputs<G: Playbook>(game: &G, position: &G::Position) -> Vec<f32> {
        let (shape, mut features) = (Shape::of(game), Features::default());
        game.features(&at_rest(game, position), &mut features);
        let sight = Sight::new(&features, game.players());
        let mut rows = vec![0.0; sight.players * shape.len()];
        for (seat, row) in rows.chunks_mut(shape.len()).enumerate() {
            let mut add = |first: usize, inputs: &[Input], weight: f32| {
                for input in inputs {
                    row[first + input.place as usize] += weight * input.value;
                }
            };
            add(0, sight.shared, 1.0);
            add(shape.shared, sight.seats[seat], 1.0);
            for rival in (0..sight.players).filter(|&rival| rival != seat && G::READS_RIVALS) {
                add(
                    shape.shared + shape.own,
                    sight.seats[rival],
                    sight.rival_share(),
                );
            }
        }
        rows
    }

    /// Judges a position at rest.
    #[inline(never)]
    pub(crate) fn judge<G: Playbook>(
        &self,
        game: &G,
        position: &G::Position,
        scratch: &mut Scratch,
    ) -> (Base, Forecast) {
        let base = Base::of(game, position);
        if game.actor(position) == Actor::Terminal {
            return (base, base.result());
        }
        scratch.last ^= 1;
        game.features(position, &mut scratch.features[scratch.last]);
        let sight = Sight::new(&scratch.features[scratch.last], base.players);
        // Where rivals are not read, a move seldom changes their inputs, and so their outputs.
        let before = Sight::new(&scratch.features[scratch.last ^ 1], base.players);
        let may_keep = !G::READS_RIVALS && sight.shared == before.shared;
        let mut due = [true; MAX_PLAYERS];
        for (seat, due) in due[..base.players].iter_mut().enumerate() {
            *due = !may_keep || sight.seats[seat] != before.seats[seat];
        }
        self.model.forward(&sight, due, &mut scratch.pass);
        (base, base.forecast(&scratch.pass.outputs))
    }

    fn estimate_in<G: Playbook>(
        &self,
        game: &G,
        position: &G::Position,
        scratch: &mut Scratch,
    ) -> Estimate {
        let (base, forecast) = self.judge(game, &at_rest(game, position), scratch);
        base.estimate(&forecast)
    }
}

impl<G: Playbook> Knowledge<G> for Network {
    fn estimate(&self, game: &G, position: &G::Position) -> Estimate {
        self.estimate_in(game, position, &mut Scratch::new())
    }

    fn estimate_many(&self, game: &G, positions: &[G::Position], out: &mut Vec<Estimate>) {
        let mut scratch = Scratch::new();
        out.extend(
            positions
                .iter()
                .map(|at| self.estimate_in(game, at, &mut scratch)),
        );
    }
}

/// The first position at rest that the policy reaches. Each step meets the same luck, so a position
/// is worth exactly as much as the child that the policy picks, and its best child no less.
#[inline(never)]
pub(crate) fn at_rest<G: Playbook>(game: &G, position: &G::Position) -> G::Position {
    let (position, luck) = (*position, Luck::EXPLICIT);
    let (mut state, mut legal) = (State::<G> { position, luck }, ActionSet::new());
    while !game.is_at_rest(&state.position) {
        let mut rng = Rng::new(0);
        state.legal_actions(game, &mut legal);
        let action = match game.actor(&state.position) {
            Actor::Chance => game.draw(&state.position).pick(G::OUTCOMES, rng.next_u64()),
            _ if legal.len() == 1 => legal.nth(cpu::Cpu::BASELINE, 0),
            _ => game.heuristic_action(&state.position, &legal, &mut rng),
        };
        state.play_unchecked(game, action);
    }
    state.position
}
