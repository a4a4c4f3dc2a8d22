//! Games of a network against itself, and what there is to learn from them.

mod draws;
mod parameters;
mod plan;
mod targets;

use std::array::from_fn;
use std::collections::HashMap;
use std::ops::Range;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Luck, MAX_PLAYERS, Playbook, Player, Result, Rng, State, Watch,
    invalid,
};

use crate::Network;
use crate::experience::{Experience, Sample};
use crate::forecast::Contenders;
use crate::network::Scratch;

/// The games that the policy plays for a new network, which could only play at random.
const POLICY_GAMES: u64 = 512;
/// One decision in this many is random, so that the network also knows what bad moves lead to.
const EXPLORE: usize = 40;
/// Of the positions between two draws, which few callers ask about, one in this many is learned.
const BETWEEN_DRAWS: usize = 32;

/// How much of self-play is other than the network against itself in the game as it is given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mix {
    /// The share of seats that follow the playout policy for a whole game, which shows the network
    /// plans too long to find by luck.
    pub guided: f64,
    /// The share of games that have [`Playbook::with_other_values`].
    pub varied: f64,
}

/// Plays the games with these numbers. Each depends on the network, the seed and its number alone,
/// and none is a deal that a state's seed gives.
pub fn self_play<G: Playbook>(
    game: &G,
    network: &Network,
    seed: u64,
    games: Range<u64>,
    Mix { guided, varied }: Mix,
    watch: Watch,
) -> Result<Experience> {
    network.check(game)?;
    if varied > 0.0 && game.with_other_values(&mut Rng::new(seed)).is_none() {
        return Err(invalid!(
            "varied must be 0, as {} has no score values to vary",
            G::NAME
        ));
    }
    let mut experience = Experience::default();
    for number in games {
        watch()?;
        experience.reserve_game()?;
        let mut rng = Rng::stream(seed, number);
        let is_varied = varied > 0.0 && rng.unit() < varied;
        let other = is_varied
            .then(|| game.with_other_values(&mut rng))
            .flatten();
        let mut episode = Episode::new(other.as_ref().unwrap_or(game), network, rng);
        episode.guided = from_fn(|_| guided > 0.0 && episode.rng.unit() < guided);
        let moments = episode.play();
        episode.add_targets(&moments, &mut experience);
    }
    Ok(experience)
}

/// The mean lead of the network's moves over the playout policy in every other seat, and over the
/// house. The deals are always the same, so that two networks compare well.
pub fn trial<G: Playbook>(game: &G, network: &Network, games: u64, watch: Watch) -> Result<f64> {
    network.check(game)?;
    let mut leads = 0.0;
    for number in 0..games {
        watch()?;
        let seat = (number % game.players() as u64) as Player;
        let mut episode = Episode::new(game, network, Rng::new(number));
        episode.on_trial = Some(seat);
        let moments = episode.play();
        leads += f64::from(
            game.standing(&moments[moments.len() - 1].position)
                .margin(seat),
        );
    }
    Ok(leads / games as f64)
}

/// A position at rest that a game went through.
struct Moment<G: Playbook> {
    position: G::Position,
    /// Whether a draw or a change of turn led to it, which makes it a step of the TD(λ) return.
    is_td_step: bool,
    /// The points that random or guided moves and bad luck since the moment before cost each contender.
    /// They are added to the TD targets, which so describe the best play, with far less noise.
    corrections: Contenders,
}

/// One game of self-play.
struct Episode<'a, G: Playbook> {
    game: &'a G,
    network: &'a Network,
    rng: Rng,
    /// The one seat that the network plays, and at its best; in self-play it has them all.
    on_trial: Option<Player>,
    /// The seats that follow the policy.
    guided: [bool; MAX_PLAYERS],
    scratch: Scratch,
    /// The points and the merit of the positions judged for this decision, by their keys.
    known: HashMap<u64, (Contenders, f32)>,
    /// Those positions, each with its merit, in a game that compares them.
    ends: Vec<(f32, G::Position)>,
    comparisons: Vec<Sample>,
}

fn explicit<G: Playbook>(position: G::Position) -> State<G> {
    let luck = Luck::EXPLICIT;
    State { position, luck }
}

fn add(sums: &mut Contenders, more: Contenders) {
    *sums = from_fn(|at| sums[at] + more[at]);
}

impl<'a, G: Playbook> Episode<'a, G> {
    fn new(game: &'a G, network: &'a Network, rng: Rng) -> Self {
        Self {
            game,
            network,
            rng,
            on_trial: None,
            guided: [false; _],
            scratch: Scratch::new(),
            known: HashMap::new(),
            ends: Vec::new(),
            comparisons: Vec::new(),
        }
    }

    /// Plays one game. The last moment is its end.
    fn play(&mut self) -> Vec<Moment<G>> {
        let (game, worlds) = (self.game, self.rng.next_u64());
        let (mut state, mut moments) = (explicit::<G>(game.start()), Vec::<Moment<G>>::new());
        let (mut is_td_step, mut corrections) = (false, Contenders::default());
        // Where the draws under way began, and the first moment since.
        let mut drawing = None;
        loop {
            let (actor, turn) = (
                game.actor(&state.position),
                game.turn_number(&state.position),
            );
            if actor == Actor::Chance {
                drawing = drawing.or(Some((state.position, moments.len())));
            } else if let Some((before, next)) = drawing.take() {
                let control_variate = self.control_variate(&before, &state.position);
                add(
                    moments
                        .get_mut(next)
                        .map_or(&mut corrections, |next| &mut next.corrections),
                    control_variate,
                );
            }
            let actions = match actor {
                Actor::Terminal => return moments,
                Actor::Chance => {
                    vec![
                        game.draw(&state.position)
                            .pick(G::OUTCOMES, self.rng.next_u64()),
                    ]
                }
                Actor::Player(player) => {
                    // One guess at the secrets serves a whole turn.
                    let mut guess = Rng::stream(worlds, turn.into());
                    let world = state.resample(game, player, &mut guess).position;
                    self.decide(&world, player, &mut corrections)
                }
            };
            for action in actions {
                state.play_unchecked(game, action);
                let position = state.position;
                let drew = actor == Actor::Chance;
                is_td_step |= drew || game.turn_number(&position) != turn;
                let between_draws = drew && game.actor(&position) == Actor::Chance;
                if game.is_at_rest(&position)
                    && (!between_draws || self.rng.below(BETWEEN_DRAWS) == 0)
                {
                    moments.push(Moment {
                        position,
                        is_td_step: std::mem::take(&mut is_td_step),
                        corrections: std::mem::take(&mut corrections),
                    });
                }
            }
        }
    }

    /// The player's next actions: the best that they find, or now and then a random one.
    fn decide(
        &mut self,
        world: &G::Position,
        player: Player,
        corrections: &mut Contenders,
    ) -> Vec<Action> {
        let mut legal = ActionSet::new();
        explicit::<G>(*world).legal_actions(self.game, &mut legal);
        if legal.len() == 1 {
            return legal.iter().collect();
        }
        self.known.clear();
        self.ends.clear();
        match self.on_trial {
            Some(seat) if seat == player => return self.best_plan(world, player).actions,
            Some(_) => return vec![self.policy_action(world, &legal)],
            None => {}
        }
        if self.network.origin.games < POLICY_GAMES {
            return vec![match self.rng.below(EXPLORE) {
                0 => legal.nth(Cpu::BASELINE, self.rng.below(legal.len())),
                _ => self.policy_action(world, &legal),
            }];
        }
        let best = self.best_plan(world, player);
        self.compare_ends();
        let (mut state, mut actions) = (explicit::<G>(*world), Vec::new());
        if self.guided[player] {
            while actions.is_empty() || self.goes_on(&state.position, player) {
                state.legal_actions(self.game, &mut legal);
                actions.push(self.policy_action(&state.position, &legal));
                state.play_unchecked(self.game, actions[actions.len() - 1]);
            }
        } else {
            let Some(step) = (0..best.actions.len()).find(|_| self.rng.below(EXPLORE) == 0) else {
                return best.actions;
            };
            actions.extend(&best.actions[..step]);
            actions
                .iter()
                .for_each(|&action| state.play_unchecked(self.game, action));
            state.legal_actions(self.game, &mut legal);
            actions.push(legal.nth(Cpu::BASELINE, self.rng.below(legal.len())));
            state.play_unchecked(self.game, actions[step]);
        }
        // The rest is planned here too, so that the loss is that of the move as it is played.
        let rest = self.best_finish(&state.position, player);
        add(corrections, from_fn(|at| best.points[at] - rest.points[at]));
        [actions, rest.actions].concat()
    }

    fn policy_action(&mut self, position: &G::Position, legal: &ActionSet) -> Action {
        match legal.len() {
            1 => legal.nth(Cpu::BASELINE, 0),
            _ => self.game.heuristic_action(position, legal, &mut self.rng),
        }
    }
}
