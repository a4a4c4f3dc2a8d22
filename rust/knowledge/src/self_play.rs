//! Games of a network against itself, and the TD(λ) targets that they give.

use std::array::from_fn;
use std::collections::HashMap;
use std::ops::Range;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Features, Luck, MAX_PLAYERS, Playbook, Player, Result, Rng, State,
    Watch, stable_key,
};
use meeplekit_search::{Knowledge, step};

use crate::Network;
use crate::experience::{Experience, Sample};
use crate::forecast::{Base, Contenders};
use crate::model::Sight;
use crate::network::{Scratch, at_rest, describe};

/// How much of a target for the points comes from beyond the next turn or draw, at first and in
/// the long run: the better a network is, the more its own forecast is worth.
const LAMBDA: [f32; 2] = [0.75, 0.55];
/// The games after which it is half way.
const LAMBDA_GAMES: f32 = 4000.0;
/// The same for the chances, which must be true and not only rank moves.
const CHANCES_LAMBDA: f32 = 0.95;
/// The games that the policy plays for a new network, which could only play at random.
const POLICY_GAMES: u64 = 512;
/// One decision in this many is random, so that the network also knows what bad moves lead to.
const EXPLORE: usize = 40;
/// Of the positions between two draws, which few callers ask about, one in this many is learned.
const BETWEEN_DRAWS: usize = 32;
/// The most samples from one game. More would repeat each other.
const SAMPLES_A_GAME: usize = 96;

/// Plays the games with these numbers. Each depends on the network, the seed and its number alone,
/// and none is a deal that a state's seed gives. A seat is `guided` for a whole game with that
/// chance: it follows the playout policy, which shows the network plans too long to find by luck.
pub fn self_play<G: Playbook>(
    game: &G,
    network: &Network,
    seed: u64,
    games: Range<u64>,
    guided: f64,
    watch: Watch,
) -> Result<Experience> {
    network.check(game)?;
    let mut experience = Experience::default();
    for number in games {
        watch()?;
        let mut table = Table::new(game, network, Rng::stream(seed, number));
        table.guided = from_fn(|_| guided > 0.0 && table.rng.unit() < guided);
        let moments = table.play();
        table.harvest(&moments, &mut experience);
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
        let mut table = Table::new(game, network, Rng::new(number));
        table.on_trial = Some(seat);
        let moments = table.play();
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
    /// Whether a draw or a change of turn led to it.
    is_news: bool,
    /// The points that random or guided moves and bad luck since the moment before cost each contender.
    /// Targets get them back, and so describe the best play, with far less noise.
    amends: Contenders,
}

/// A run of one player's actions, and what it is expected to bring.
#[derive(Clone)]
struct Plan<P> {
    actions: Vec<Action>,
    end: P,
    points: Contenders,
    merit: f32,
}

struct Table<'a, G: Playbook> {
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
}

fn explicit<G: Playbook>(position: G::Position) -> State<G> {
    let luck = Luck::EXPLICIT;
    State { position, luck }
}

fn add(sums: &mut Contenders, more: Contenders) {
    *sums = from_fn(|at| sums[at] + more[at]);
}

/// The player's lead, half over the best rival and half over the mean one.
fn merit(base: &Base, points: &Contenders, player: Player) -> f32 {
    let rivals = (0..base.contenders()).filter(|&rival| rival != player);
    let (best, sum) = rivals.fold((f32::MIN, 0.0), |(best, sum), rival| {
        (points[rival].max(best), sum + points[rival])
    });
    points[player] - 0.5 * (best + sum / (base.contenders() - 1) as f32)
}

impl<'a, G: Playbook> Table<'a, G> {
    fn new(game: &'a G, network: &'a Network, rng: Rng) -> Self {
        Self {
            game,
            network,
            rng,
            on_trial: None,
            guided: [false; _],
            scratch: Scratch::new(),
            known: HashMap::new(),
        }
    }

    /// Plays one game. The last moment is its end.
    fn play(&mut self) -> Vec<Moment<G>> {
        let (game, worlds) = (self.game, self.rng.next_u64());
        let (mut state, mut moments) = (explicit::<G>(game.start()), Vec::<Moment<G>>::new());
        let (mut is_news, mut amends) = (false, Contenders::default());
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
                let misfortune = self.misfortune(&before, &state.position);
                add(
                    moments
                        .get_mut(next)
                        .map_or(&mut amends, |next| &mut next.amends),
                    misfortune,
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
                    self.decide(&world, player, &mut amends)
                }
            };
            for action in actions {
                step::play(game, &mut state, action);
                let position = state.position;
                let drew = actor == Actor::Chance;
                is_news |= drew || game.turn_number(&position) != turn;
                let between_draws = drew && game.actor(&position) == Actor::Chance;
                if game.is_at_rest(&position)
                    && (!between_draws || self.rng.below(BETWEEN_DRAWS) == 0)
                {
                    moments.push(Moment {
                        position,
                        is_news: std::mem::take(&mut is_news),
                        amends: std::mem::take(&mut amends),
                    });
                }
            }
        }
    }

    /// How much more other draws from `before` would have brought than those that led to `after`.
    fn misfortune(&mut self, before: &G::Position, after: &G::Position) -> Contenders {
        let (game, mut misfortune) = (self.game, Contenders::default());
        if G::SELF_PLAY_DRAWS == 1 || self.on_trial.is_some() {
            return misfortune;
        }
        let actual = self.points(after);
        for _ in 1..G::SELF_PLAY_DRAWS {
            let mut state = explicit::<G>(*before);
            while game.actor(&state.position) == Actor::Chance {
                let outcome = game
                    .draw(&state.position)
                    .pick(G::OUTCOMES, self.rng.next_u64());
                step::play(game, &mut state, outcome);
            }
            let other = self.points(&state.position);
            add(&mut misfortune, from_fn(|at| other[at] - actual[at]));
        }
        misfortune.map(|sum| sum / G::SELF_PLAY_DRAWS as f32)
    }

    fn points(&mut self, position: &G::Position) -> Contenders {
        let rest = at_rest(self.game, position);
        self.network
            .judge(self.game, &rest, &mut self.scratch)
            .1
            .points
    }

    /// The player's next actions: the best that they find, or now and then a random one.
    fn decide(
        &mut self,
        world: &G::Position,
        player: Player,
        amends: &mut Contenders,
    ) -> Vec<Action> {
        let mut legal = ActionSet::new();
        step::list(self.game, &explicit::<G>(*world), &mut legal);
        if legal.len() == 1 {
            return legal.iter().collect();
        }
        self.known.clear();
        match self.on_trial {
            Some(seat) if seat == player => return self.best_plan(world, player).actions,
            Some(_) => {
                return vec![
                    self.network
                        .policy_action(self.game, world, &legal, &mut self.rng),
                ];
            }
            None => {}
        }
        if self.network.origin.games < POLICY_GAMES {
            return vec![match self.rng.below(EXPLORE) {
                0 => legal.nth(Cpu::BASELINE, self.rng.below(legal.len())),
                _ => self
                    .network
                    .policy_action(self.game, world, &legal, &mut self.rng),
            }];
        }
        let mut best = self.best_plan(world, player);
        let random_step = (0..best.actions.len()).find(|_| self.rng.below(EXPLORE) == 0);
        let Some(step) = random_step.or(self.guided[player].then_some(0)) else {
            return best.actions;
        };
        best.actions.truncate(step);
        let mut state = explicit::<G>(*world);
        for &action in &best.actions {
            step::play(self.game, &mut state, action);
        }
        step::list(self.game, &state, &mut legal);
        let action = match random_step {
            Some(_) => legal.nth(Cpu::BASELINE, self.rng.below(legal.len())),
            None => self
                .network
                .policy_action(self.game, world, &legal, &mut self.rng),
        };
        step::play(self.game, &mut state, action);
        best.actions.push(action);
        // The rest is planned here too, so that the loss is that of the move as it is played.
        let rest = self.best_finish(&state.position, player);
        add(amends, from_fn(|at| best.points[at] - rest.points[at]));
        [best.actions, rest.actions].concat()
    }

    /// Whether `player` must act again before a network judges `position`.
    fn goes_on(&self, position: &G::Position, player: Player) -> bool {
        !self.game.is_at_rest(position) && self.game.actor(position) == Actor::Player(player)
    }

    fn best_finish(&mut self, position: &G::Position, player: Player) -> Plan<G::Position> {
        match self.goes_on(position, player) {
            true => self.best_plan(position, player),
            false => self.judged(*position, player),
        }
    }

    /// The plan with no actions.
    fn judged(&mut self, end: G::Position, player: Player) -> Plan<G::Position> {
        let rest = at_rest(self.game, &end);
        let (points, merit) = *self.known.entry(stable_key(&rest)).or_insert_with(|| {
            let (base, forecast) = self.network.judge(self.game, &rest, &mut self.scratch);
            (forecast.points, merit(&base, &forecast.points, player))
        });
        Plan {
            actions: Vec::new(),
            end,
            points,
            merit,
        }
    }

    /// A beam search from `root` to the next position at rest or the next draw.
    fn best_plan(&mut self, root: &G::Position, player: Player) -> Plan<G::Position> {
        let start = Plan {
            actions: Vec::new(),
            end: *root,
            points: Contenders::default(),
            merit: f32::NEG_INFINITY,
        };
        let (mut best, mut beam, mut legal) = (start.clone(), vec![start], ActionSet::new());
        while !beam.is_empty() {
            for parent in std::mem::take(&mut beam) {
                step::list(self.game, &explicit::<G>(parent.end), &mut legal);
                for action in legal.iter() {
                    let mut child = explicit::<G>(parent.end);
                    step::play(self.game, &mut child, action);
                    let mut plan = self.judged(child.position, player);
                    let actions = || [&parent.actions[..], &[action]].concat();
                    if self.goes_on(&plan.end, player) {
                        let rank = beam.partition_point(|other| other.merit >= plan.merit);
                        if rank < G::SELF_PLAY_BEAM {
                            plan.actions = actions();
                            beam.truncate(G::SELF_PLAY_BEAM - 1);
                            beam.insert(rank, plan);
                        }
                    } else if plan.merit > best.merit || best.actions.is_empty() {
                        plan.actions = actions();
                        best = plan;
                    }
                }
            }
        }
        best
    }

    /// Works the targets out from the end of a game backwards, and keeps some of its positions.
    fn harvest(&mut self, moments: &[Moment<G>], experience: &mut Experience) {
        let (game, players) = (self.game, self.game.players());
        let end = Base::of(game, &moments[moments.len() - 1].position);
        experience.games += 1;
        experience.points += end.scores[..players].iter().sum::<f32>() as i64;
        let mut features = Features::default();
        let youth = LAMBDA_GAMES / (LAMBDA_GAMES + self.network.origin.games as f32);
        let lambda = LAMBDA[1] + youth * (LAMBDA[0] - LAMBDA[1]);
        let (mut target, mut wanted) = (end.result(), SAMPLES_A_GAME);
        for (left, moment) in moments.iter().enumerate().rev() {
            let position = &moment.position;
            if left + 1 < moments.len() && self.rng.below(left + 1) < wanted {
                wanted -= 1;
                describe(game, position, &mut features);
                let sight = Sight::new(&features, players);
                let sample = Sample::new(&sight, Base::of(game, position), target);
                experience.samples.push(sample);
            }
            if moment.is_news {
                let (_, forecast) = self.network.judge(game, position, &mut self.scratch);
                for at in 0..end.contenders() {
                    target.points[at] += (1.0 - lambda) * (forecast.points[at] - target.points[at]);
                    target.chances[at] +=
                        (1.0 - CHANCES_LAMBDA) * (forecast.chances[at] - target.chances[at]);
                }
            }
            add(&mut target.points, moment.amends);
        }
    }
}
