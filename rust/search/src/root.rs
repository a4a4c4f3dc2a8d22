//! Where a search starts: what the mover knows, and nothing else of the state.

use meeplekit_core::{ActionSet, Game, Luck, Player, Result, Rng, State};

pub(crate) struct Root<G: Game> {
    pub player: Player,
    concealed: G::Position,
    /// One of the worlds that the mover cannot tell apart.
    pub world: G::Position,
    /// The key of their view.
    pub key: u64,
    pub legal: ActionSet,
    pub turn: u32,
}

impl<G: Game> Root<G> {
    pub fn new(game: &G, state: &State<G>, rng: &mut Rng) -> Result<Self> {
        let (player, mut legal) = (state.mover(game)?, ActionSet::new());
        let world = state.resample(game, player, rng).position;
        game.legal_actions(&world, &mut legal);
        Ok(Self {
            player,
            concealed: state.concealed(game, player),
            world,
            key: state.key(game, Some(player)),
            legal,
            turn: game.turn_number(&world),
        })
    }

    /// The secrets and the luck with that number. Turns that are compared in the same worlds
    /// share their luck, as common random numbers.
    pub fn deal(&self, game: &G, seed: u64, number: u64) -> State<G> {
        let (mut position, mut rng) = (self.concealed, Rng::stream(seed, number));
        game.redeal(&mut position, self.player, &mut rng);
        let luck = Luck::seeded(rng.next_u64());
        State { position, luck }
    }

    /// The turn number at which a search of so many `turns` stops.
    pub fn horizon(&self, turns: Option<u32>) -> Option<u32> {
        turns.map(|turns| self.turn.saturating_add(turns))
    }
}
