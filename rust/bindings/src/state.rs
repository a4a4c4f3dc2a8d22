//! The class `State`.

use meeplekit_core::prelude::*;
use meeplekit_core::saved::{self, Saved};
use meeplekit_core::{Action, ActionSet, Actor, MAX_ACTIONS, Rng};
use meeplekit_search::turns;
use numpy::PyArray1;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList, PyType};

use crate::arrays;
use crate::classes::{AnyState, NAMES, PyGame, PyState, Registered, with_rules, with_state};
use crate::convert::{self, breakdown, from_value, int, optional_int, within};
use crate::errors::OrRaise;
use crate::facts::Facts;
use crate::game::{luck, state_at};
use crate::interrupt::interruptible;
use crate::live::{Live, Loaded};
use crate::turns::check_room_for_pairs;

/// OpenSpiel's numbers for the two actors that are not players.
pub const CHANCE: i8 = -1;
pub const TERMINAL: i8 = -4;

/// Far more than any game's length; it ends an endless iterator.
const MAX_RUN: usize = 1 << 20;
/// So many turns take about 2 GB as Python objects.
const MAX_TURNS: usize = 2_000_000;

impl PyState {
    #[inline]
    fn actor(&self) -> Actor {
        with_state!(&self.0, live => live.game().actor(live.position()))
    }

    fn players(&self) -> usize {
        with_state!(&self.0, live => live.game().players())
    }
}

/// An actor as Python sees it.
pub fn actor_number(actor: Actor) -> i8 {
    match actor {
        Actor::Player(player) => player as i8,
        Actor::Chance => CHANCE,
        Actor::Terminal => TERMINAL,
    }
}

/// Calls a drawing function of `meeplekit.render`, which is imported on first use.
fn render<'py>(
    state: &Bound<'py, PyState>,
    function: &str,
    player: Option<&Bound<'py, PyAny>>,
    settings: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    state
        .py()
        .import("meeplekit.render")?
        .call_method(function, (state, player), settings)
}

// A method that runs Python code midway takes `slf` and keeps its borrows short, because another
// thread may then use the same state.
#[pymethods]
impl PyState {
    /// The game that this state belongs to.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        with_state!(&self.0, live => Registered::game_object(py, live.loaded.clone()))
    }

    /// "seeded" if the state settles its own draws, "explicit" if the caller does.
    #[getter]
    fn chance(&self) -> &'static str {
        if with_state!(&self.0, live => live.state.luck.explicit) {
            "explicit"
        } else {
            "seeded"
        }
    }

    /// A copy in that chance mode. "seeded" starts the draws afresh from `seed` (None for a random
    /// one) and settles any that are pending.
    #[pyo3(signature = (chance, seed = None))]
    fn with_chance<'py>(
        slf: &Bound<'py, Self>,
        chance: &str,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, Self>> {
        let py = slf.py();
        let luck = luck(chance, convert::seed_or_entropy(py, seed)?)?;
        with_state!(&slf.try_borrow()?.0, live => state_at(py, &live.loaded, *live.position(), luck))
    }

    /// The seat to move, `CHANCE` or `TERMINAL`.
    fn current_player(&self) -> i8 {
        actor_number(self.actor())
    }

    /// The name of the current step, such as "bidding".
    fn phase(&self) -> &'static str {
        with_state!(&self.0, live => live.game().phase(live.position()))
    }

    /// A number that rises with each turn, as one player can have two running.
    fn turn_number(&self) -> u32 {
        with_state!(&self.0, live => live.game().turn_number(live.position()))
    }

    /// Whether the game is over.
    fn is_terminal(&self) -> bool {
        self.actor() == Actor::Terminal
    }

    /// Whether a draw waits to be settled, which only happens under explicit chance.
    fn is_chance_node(&self) -> bool {
        self.actor() == Actor::Chance
    }

    /// (action, probability) for each outcome of the pending draw; empty if there is none.
    fn chance_outcomes(&self) -> Vec<(Action, f64)> {
        if !self.is_chance_node() {
            return Vec::new();
        }
        let draw = with_state!(&self.0, live => live.game().draw(live.position()));
        let total = draw.total() as f64;
        draw.outcomes()
            .map(|(outcome, count)| (outcome, f64::from(count) / total))
            .collect()
    }

    /// The legal actions, or the possible outcomes, ascending; empty once the game is over.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // CPython keeps only the integers up to 256, and making the others costs more than a move.
        static IDS: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
        let ids = IDS.get_or_init(py, || {
            (0..MAX_ACTIONS)
                .map(|id| PyInt::new(py, id).unbind())
                .collect()
        });
        let mut legal = ActionSet::new();
        with_state!(&self.0, live => live.list(&mut legal));
        // By hand, as `PyList::new` would ask the set for one action at a time.
        // SAFETY: the new list has a place for each action, and takes over the reference to its id.
        unsafe {
            let list = Bound::from_owned_ptr_or_err(py, ffi::PyList_New(legal.len() as isize))?;
            legal.iter().enumerate().for_each(|(place, action)| {
                let id = ids[usize::from(action)].clone_ref(py);
                ffi::PyList_SetItem(list.as_ptr(), place as isize, id.into_ptr());
            });
            Ok(list.cast_into_unchecked())
        }
    }

    /// `legal_actions` as an int8 array with a 1 at each id, written into `out` if it is given.
    #[pyo3(signature = (out = None))]
    fn legal_actions_mask<'py>(
        slf: &Bound<'py, Self>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut legal = ActionSet::new();
        let len = with_state!(&slf.try_borrow()?.0, live => {
            live.list(&mut legal);
            Facts::of(&live.loaded).actions
        });
        arrays::fill::<i8>(slf.py(), out, len, |mask| {
            legal.iter().for_each(|id| mask[usize::from(id)] = 1)
        })
    }

    /// Plays an action. An illegal one raises `IllegalAction` with the reason, and changes nothing.
    fn apply_action(
        slf: &Bound<'_, Self>,
        #[pyo3(from_py_with = int)] action: i64,
    ) -> PyResult<()> {
        with_state!(&mut slf.try_borrow_mut()?.0, live => live.play(action)).or_raise()
    }

    /// Plays the actions in order: all of them, or none if one is illegal.
    fn apply_actions(slf: &Bound<'_, Self>, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        let actions = actions
            .try_iter()?
            .take(MAX_RUN)
            .map(|action| int(&action?));
        let actions = actions.collect::<PyResult<Vec<_>>>()?;
        with_state!(&mut slf.try_borrow_mut()?.0, live => {
            let before = live.state;
            actions.iter().enumerate().try_for_each(|(index, &action)| {
                live.play(action).map_err(|reason| {
                    live.state = before;
                    reason.at(format_args!("actions[{index}]"))
                })
            })
        })
        .or_raise()
    }

    /// A copy with `action` played.
    fn child<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = int)] action: i64,
    ) -> PyResult<Bound<'py, Self>> {
        with_state!(&slf.try_borrow()?.0, live => {
            let mut child = live.clone();
            child.play(action).or_raise()?;
            Registered::state_object(slf.py(), child)
        })
    }

    /// The outcomes that the seed gives to the draws that follow `action`. Nothing is played.
    fn outcomes_after(&self, #[pyo3(from_py_with = int)] action: i64) -> PyResult<Vec<Action>> {
        let (mut legal, mut outcomes) = (ActionSet::new(), Vec::new());
        with_state!(&self.0, live => {
            live.list(&mut legal);
            let mut state = live.state;
            let action = state.check(live.game(), &legal, action).or_raise()?;
            state.play_reporting(live.game(), action, |outcome| outcomes.push(outcome));
        });
        Ok(outcomes)
    }

    /// (actions, state) for each distinct way to finish the turn or to reach its next draw. Each
    /// state is this one with those actions applied. More than `limit` raise `InvalidInput`.
    #[pyo3(signature = (limit = 100_000))]
    fn turns<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = int)] limit: i64,
    ) -> PyResult<Vec<(Bound<'py, PyList>, Bound<'py, Self>)>> {
        let (py, limit) = (slf.py(), within("limit", limit, 1..=MAX_TURNS)?);
        let root = slf.try_borrow()?.0.clone();
        with_state!(&root, live => {
            let with_end = |actions: Vec<Action>| {
                py.check_signals()?;
                let mut end = live.state;
                end.play_run(live.game(), &actions);
                Ok((PyList::new(py, actions)?, live.with(end).into_object(py)?))
            };
            let turns = interruptible(py, |watch| turns(live.game(), &live.state, limit, watch))?;
            check_room_for_pairs(&turns, size_of_val(&**live))?;
            turns.into_iter().map(with_end).collect()
        })
    }

    /// An independent copy, with the same future, as `copy`, `deepcopy` and `pickle` also give.
    #[pyo3(name = "clone")]
    #[inline(always)]
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        with_state!(&self.0, live => Registered::state_object(py, live.clone()))
    }

    /// The text of an action, such as "bid 3"; at a chance node, of an outcome.
    fn action_to_string(&self, #[pyo3(from_py_with = int)] action: i64) -> PyResult<String> {
        with_state!(&self.0, live => live.state.action_text(live.game(), action)).or_raise()
    }

    /// The id with that text, whether or not it is legal now. Its spelling is free.
    fn string_to_action(
        &self,
        #[pyo3(from_py_with = crate::convert::typed)] text: String,
    ) -> PyResult<Action> {
        with_state!(&self.0, live => live.state.parse_action(live.game(), &text)).or_raise()
    }

    /// Each player's points if the game ended now. It sees hidden cards.
    fn scores(&self) -> Vec<i32> {
        with_state!(&self.0, live => live.game().scores(live.position()))[..self.players()].to_vec()
    }

    /// The points of the contender that the rules play (`game.house`), or None.
    fn house_score(&self) -> Option<i32> {
        with_state!(&self.0, live => live.game().house_score(live.position()))
    }

    /// Each player's points by category, with their "total".
    fn score_breakdown<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let points: Vec<_> = with_state!(&slf.try_borrow()?.0, live => {
            let of = |player| live.game().score_breakdown(live.position(), player);
            (0..live.game().players()).map(of).collect()
        });
        points
            .iter()
            .map(|points| breakdown(slf.py(), points))
            .collect()
    }

    /// The seats that share the win; empty until the game is over, or if the house wins.
    fn winners(&self) -> Vec<usize> {
        let returns = self.returns();
        (0..returns.len())
            .filter(|&seat| returns[seat] > 0.0)
            .collect()
    }

    /// Each player's share of the win; 0 until the game is over.
    fn returns(&self) -> Vec<f64> {
        with_state!(&self.0, live => live.state.returns(live.game()))[..self.players()].to_vec()
    }

    /// What `player` knows, as plain dicts and lists; for None, the whole position.
    fn view<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = optional_int)] player: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let view = with_state!(&slf.try_borrow()?.0, live => {
            live.game().view(live.position(), live.loaded.viewer(player)?)
        });
        from_value(slf.py(), &view)
    }

    /// What `player` knows as an int16 array, their seat first. `out` may be int16 or float32.
    #[pyo3(signature = (player, out = None))]
    fn observation<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = int)] player: i64,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let values = with_state!(&slf.try_borrow()?.0, live => {
            let mut values = vec![0; live.loaded.observation_len];
            live.game().observe(live.position(), live.loaded.seat(player)?, &mut values);
            values
        });
        let (py, len) = (slf.py(), values.len());
        arrays::load_numpy(py)?;
        match out {
            None => Ok(PyArray1::from_vec(py, values).into_any()),
            Some(array) if array.is_instance_of::<PyArray1<f32>>() => {
                arrays::fill(py, out, len, |out| {
                    out.iter_mut()
                        .zip(values)
                        .for_each(|(out, value)| *out = f32::from(value));
                })
            }
            Some(_) => arrays::fill(py, out, len, |out| out.copy_from_slice(&values)),
        }
    }

    /// A world that `player` cannot tell from this one, with fresh luck: where a search starts.
    #[pyo3(signature = (player, seed = None))]
    fn resample<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = int)] player: i64,
        seed: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, Self>> {
        let mut rng = Rng::stream(convert::seed_or_entropy(slf.py(), seed)?, 0);
        with_state!(&slf.try_borrow()?.0, live => {
            let world = live.state.resample(live.game(), live.loaded.seat(player)?, &mut rng);
            live.with(world).into_object(slf.py())
        })
    }

    /// A 64-bit key of the game, its options and the position, or of what `player` knows of it.
    /// It is the same in every process.
    #[pyo3(signature = (player = None))]
    fn key(&self, #[pyo3(from_py_with = optional_int)] player: Option<i64>) -> PyResult<u64> {
        with_state!(&self.0, live => {
            Ok(live.loaded.key ^ live.state.key(live.game(), live.loaded.viewer(player)?))
        })
    }

    /// The state as versioned JSON, with its game, its options and its future.
    fn to_json(&self) -> String {
        with_state!(&self.0, live => saved::save(live.game(), &live.state))
    }

    /// The state that `to_json` wrote. A damaged one raises `InvalidInput` naming the place.
    #[classmethod]
    fn from_json<'py>(
        class: &Bound<'py, PyType>,
        #[pyo3(from_py_with = crate::convert::typed)] text: String,
    ) -> PyResult<Bound<'py, Self>> {
        class.py().check_signals()?;
        let saved = Saved::parse(&text).or_raise()?;
        let name = NAMES[saved.game().required(|name| name.name(NAMES)).or_raise()?];
        with_rules!(name, G => {
            let (game, state) = saved.load::<G>().or_raise()?;
            Live { loaded: Loaded::new(game), state }.into_object(class.py())
        })
    }

    /// The position as a text board: all of it, or what `player` knows. `colour=True` adds ANSI
    /// colours.
    #[pyo3(signature = (player = None, **settings))]
    fn to_text<'py>(
        slf: &Bound<'py, Self>,
        player: Option<&Bound<'py, PyAny>>,
        settings: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        render(slf, "to_text", player, settings)
    }

    /// The position as an SVG picture: all of it, or what `player` knows. `meeplekit.render.to_svg`
    /// has the settings.
    #[pyo3(signature = (player = None, **settings))]
    fn to_svg<'py>(
        slf: &Bound<'py, Self>,
        player: Option<&Bound<'py, PyAny>>,
        settings: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        render(slf, "to_svg", player, settings)
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::to_svg(slf, None, None)
    }

    /// What any call from Python costs, for the benchmarks.
    fn _nothing(&self) {}

    fn __str__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::to_text(slf, None, None)
    }

    fn __repr__(&self) -> String {
        let actor = match self.actor() {
            Actor::Player(player) => format!("{}, player {player} to move", self.phase()),
            Actor::Chance => format!("{}, a draw", self.phase()),
            Actor::Terminal => "over".to_owned(),
        };
        let name = with_state!(&self.0, live => Facts::of(&live.loaded).name);
        format!(
            "<meeplekit.State {name}, turn {}, {actor}>",
            self.turn_number()
        )
    }

    fn __eq__(&self, other: &Self) -> bool {
        fn same<G: Registered>(live: &Live<G>, other: &AnyState) -> bool {
            G::live(other).is_some_and(|other| {
                live.position() == other.position() && live.game() == other.game()
            })
        }
        with_state!(&self.0, live => same(live, &other.0))
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__<'py>(&self, _memo: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        self.copy(_memo.py())
    }

    // A pickle names only the public API, so that it opens in later versions.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        // Here and in `from_json`, because pickle's own loops never look for Ctrl-C.
        py.check_signals()?;
        Ok((
            py.get_type::<Self>().getattr("from_json")?,
            (self.to_json(),),
        ))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyState>()
}
