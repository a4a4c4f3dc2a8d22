//! Searches from many states at once, with trees that last from move to move.

use meeplekit_core::{Action, Actor, MAX_PLAYERS, Playbook, Result, Rng, State, Watch};

use crate::evaluator::Judge;
use crate::growth::grow;
use crate::settings::{Budget, Settings};
use crate::tree::Tree;
use crate::walker::{Opening, Root, Search, Walker};

/// How a forest's roots are searched.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The budget of each root; the time is that of all together.
    pub budget: Budget,
    /// How many actions Gumbel's sequential halving starts with; `None` for the usual rule.
    pub gumbel: Option<usize>,
    /// Whether a root with one legal action is searched too, for the sake of its values.
    pub search_forced: bool,
}

/// What a search found of one action.
#[derive(Clone, Copy, Debug)]
pub struct ActionReport {
    /// Its id.
    pub action: Action,
    /// Its visits, those kept from earlier searches included.
    pub visits: u32,
    /// Their mean value for the mover; 0 if there was none.
    pub value: f32,
    /// Its part in the policy that the search found.
    pub policy: f32,
}

/// What a search found at one root.
#[derive(Debug)]
pub struct RootReport {
    /// The action to play.
    pub action: Action,
    /// The legal actions, ascending.
    pub actions: Vec<ActionReport>,
    /// The mean value of this search's simulations for each player, the mover first.
    pub values: [f32; MAX_PLAYERS],
}

/// A tree for each of some games. It finds what still applies by itself, so the games may move on
/// in any way between searches.
pub struct Forest {
    pub(crate) trees: Vec<(Tree, Rng)>,
}

impl Forest {
    /// Empty trees that share `max_bytes`. Tree i depends on the seed, i and what judges alone.
    pub fn new(len: usize, max_bytes: usize, seed: u64) -> Self {
        let tree = |index| (Tree::new(max_bytes / len), Rng::stream(seed, index as u64));
        Self {
            trees: (0..len).map(tree).collect(),
        }
    }

    /// Forgets the game of that tree.
    pub fn clear(&mut self, index: usize) {
        self.trees[index].0.clear();
    }

    /// The memory that the trees take.
    pub fn bytes(&self) -> usize {
        self.trees.iter().map(|(tree, _)| tree.bytes()).sum()
    }

    /// Searches each state in its tree, from what its mover knows. A state in which nobody is to
    /// move has no report.
    pub fn search<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        settings: &Settings,
        states: &[State<G>],
        plan: Plan,
        watch: Watch,
    ) -> Result<Vec<Option<RootReport>>> {
        let search = Search::new(game, judge, settings);
        let mut roots = meeplekit_core::memory::reserved(states.len())?;
        for (state, (_, rng)) in states.iter().zip(&mut self.trees) {
            watch()?;
            roots.push(match game.actor(&state.position) {
                Actor::Player(_) => Some(Root::new(&search, state, rng)?),
                _ => None,
            });
        }
        let searched = |root: &&Root<G>| plan.search_forced || root.legal.len() > 1;
        let (opening, share) = (
            plan.gumbel.map_or(Opening::Usual, Opening::Gumbel),
            plan.budget.simulations,
        );
        let mut walkers = meeplekit_core::memory::reserved(states.len())?;
        for (root, (tree, rng)) in roots.iter().zip(&mut self.trees) {
            if let Some(root) = root.as_ref().filter(searched) {
                walkers.push(Walker::new(
                    &search,
                    root,
                    tree,
                    opening,
                    share,
                    // Or a new forest at each move would give every position the same noise.
                    Rng::stream(rng.next_u64(), root.key),
                ));
            }
        }
        grow(&search, &mut walkers, false, plan.budget, watch)?;

        let mut walkers = walkers.iter();
        let mut report = |root: &Root<G>| match searched(&root) {
            true => report(walkers.next().expect("it has one"), game.players()),
            false => forced_report(root, share),
        };
        Ok(roots
            .iter()
            .map(|root| root.as_ref().map(&mut report))
            .collect())
    }
}

fn report<G: Playbook>(walker: &Walker<G>, players: usize) -> RootReport {
    let (rank, policy) = walker.verdict();
    let edges = walker.root.legal.iter().zip(walker.edges()).zip(policy);
    let actions: Vec<_> = edges
        .map(|((action, edge), policy)| ActionReport {
            action,
            visits: edge.visits,
            value: edge.mean() as f32,
            policy: policy as f32,
        })
        .collect();
    let mut values = walker
        .totals
        .map(|total| (total / walker.simulations as f64) as f32);
    values[..players].rotate_left(walker.root.player);
    RootReport {
        action: actions[rank].action,
        actions,
        values,
    }
}

fn forced_report<G: Playbook>(root: &Root<G>, simulations: u64) -> RootReport {
    let action = root.legal.iter().next().expect("a mover has an action");
    let only = ActionReport {
        action,
        visits: simulations as u32,
        value: 0.0,
        policy: 1.0,
    };
    RootReport {
        action,
        actions: vec![only],
        values: [0.0; MAX_PLAYERS],
    }
}
