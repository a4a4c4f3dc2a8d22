//! The class `Network`, and the knowledge that an argument stands for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use meeplekit_core::prelude::*;
use meeplekit_core::{MAX_PLAYERS, Playbook, Result, invalid, printable, stable_key};
use meeplekit_knowledge::{Columns, Forecaster, Network, Sizes, write_features};
use meeplekit_search::{Estimate, Knowledge};
use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};

use crate::classes::{NAMES, PyGame, PyState, Registered, with_game, with_rules, with_state};
use crate::errors::OrRaise;
use crate::live::Loaded;

/// Twice the largest network, so that a wrong path cannot fill the memory.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// The folder of the shipped networks, which lies beside this module.
static SHIPPED: OnceLock<PathBuf> = OnceLock::new();

/// Predicts final points and chances to win, for one game and number of players, under any
/// options. Immutable; made by `Network.default`, `Network.load` or `train`.
#[pyclass(name = "Network", module = "meeplekit", frozen, eq)]
#[derive(PartialEq)]
pub struct PyNetwork(pub Arc<Network>);

/// The knowledge of `network`, checked against the game; without one, the game's default.
pub fn knowledge<G: Registered>(
    game: &Loaded<G>,
    network: Option<&Bound<'_, PyAny>>,
) -> PyResult<Arc<dyn Knowledge<G>>> {
    Ok(Arc::new(forecaster::<G>(game, network)?))
}

/// As [`knowledge`], with its own type.
pub fn forecaster<G: Registered>(
    game: &G,
    network: Option<&Bound<'_, PyAny>>,
) -> PyResult<Forecaster<G>> {
    let network = match network.filter(|network| !network.is_none()) {
        Some(network) => given(network)?,
        None => shipped_for(game)?,
    };
    Forecaster::new(network, game).or_raise()
}

fn given(network: &Bound<'_, PyAny>) -> PyResult<Arc<Network>> {
    let Ok(network) = network.cast::<PyNetwork>() else {
        let kind = network.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "expected a Network, not {kind}"
        )));
    };
    Ok(network.get().0.clone())
}

/// Where the inputs of the game with that name stand.
pub fn columns(name: &str) -> &'static Columns {
    static KEPT: [OnceLock<Columns>; NAMES.len()] = [const { OnceLock::new() }; _];
    KEPT[place_of(name)].get_or_init(|| Columns::new(with_rules!(name, G => G::INPUTS)))
}

fn place_of(name: &str) -> usize {
    let place = NAMES.iter().position(|&known| known == name);
    place.expect("every game is in NAMES")
}

fn shipped_for<G: Playbook>(game: &G) -> PyResult<Arc<Network>> {
    shipped(G::NAME, game.players(), game.has_published_network())
}

/// The network in the package, which is read when it is first needed.
fn shipped(name: &str, players: usize, is_published: bool) -> PyResult<Arc<Network>> {
    static READ: [[[OnceLock<Arc<Network>>; 2]; MAX_PLAYERS]; NAMES.len()] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    let kept = &READ[place_of(name)][players - 1][usize::from(is_published)];
    if let Some(network) = kept.get() {
        return Ok(network.clone());
    }
    let folder = SHIPPED.get().expect("the module was imported");
    let preset = if is_published { "_published" } else { "" };
    let network = read(&folder.join(format!("{name}_{players}{preset}.safetensors"))).or_raise()?;
    Ok(kept.get_or_init(|| Arc::new(network)).clone())
}

fn read(path: &Path) -> Result<Network> {
    let mut bytes = Vec::new();
    let file = File::open(path).map(|file| file.take(MAX_FILE_BYTES + 1));
    let network = match file.and_then(|mut file| file.read_to_end(&mut bytes)) {
        Err(error) => Err(invalid!("cannot be read: {error}")),
        Ok(len) if len as u64 > MAX_FILE_BYTES => Err(invalid!(
            "a network may take at most {MAX_FILE_BYTES} bytes"
        )),
        Ok(_) => parse(&bytes),
    };
    network.map_err(|error| invalid!("{}: {error}", printable(&path.to_string_lossy())))
}

fn parse(bytes: &[u8]) -> Result<Network> {
    Network::from_bytes(bytes, |name| {
        NAMES
            .contains(&name)
            .then(|| with_rules!(name, G => G::INPUTS))
    })
}

#[pymethods]
impl PyNetwork {
    /// The shipped network for that game, its number of players and its options.
    #[staticmethod]
    fn default(game: &PyGame) -> PyResult<Self> {
        with_game!(&game.0, loaded => shipped_for(&***loaded)).map(Self)
    }

    /// Reads a safetensors file. It runs no code.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Ok(Self(Arc::new(py.detach(|| read(&path)).or_raise()?)))
    }

    /// As `load`, from a file's contents.
    #[staticmethod]
    fn from_bytes(data: PyBackedBytes) -> PyResult<Self> {
        Ok(Self(Arc::new(parse(&data).or_raise()?)))
    }

    /// What `save` writes.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    /// The texts in its file's header, for a trainer that writes a file of its own.
    #[getter]
    fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.metadata().into_py_dict(py)
    }

    /// The name of its game.
    #[getter]
    fn game(&self) -> &str {
        &self.0.origin.game
    }

    /// The version of the game's features that it reads.
    #[getter]
    fn features(&self) -> u32 {
        self.0.features_version()
    }

    /// The sizes of its two hidden layers.
    #[getter]
    fn layers(&self) -> (usize, usize) {
        let Sizes(first, second) = self.0.sizes();
        (first, second)
    }

    /// Whether it judges in integers. If rounding would change its forecasts too much, it judges
    /// in floats, at about half the speed.
    #[getter]
    fn quantised(&self) -> bool {
        self.0.is_quantised()
    }

    /// The number of players that it judges for.
    #[getter]
    fn players(&self) -> usize {
        self.0.origin.players
    }

    /// The commands that trained it, a line each; each went on from the one before.
    #[getter]
    fn command(&self) -> &str {
        &self.0.origin.command
    }

    /// The seed of the last command.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.origin.seed
    }

    /// The games of self-play that it has learned from, in all.
    #[getter]
    fn games(&self) -> u64 {
        self.0.origin.games
    }

    fn __hash__(&self) -> u64 {
        stable_key(&(self.game(), self.command(), self.games()))
    }

    fn __repr__(&self) -> String {
        let (game, players, games) = (self.game(), self.players(), self.games());
        format!("<Network for {game}: players={players}, games={games}>")
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((
            py.get_type::<Self>().getattr("from_bytes")?,
            (self.to_bytes(py),),
        ))
    }
}

impl PyState {
    fn estimate(&self, network: Option<&Bound<'_, PyAny>>) -> PyResult<Estimate> {
        with_state!(&self.0, live => {
            Ok(forecaster(live.game(), network)?.estimate(live.game(), live.position()))
        })
    }
}

#[pymethods]
impl PyState {
    /// An estimate of each player's final points; their score once the game is over. With `house`,
    /// the house's follow, in a game that has one. It sees hidden cards, so an honest bot calls it
    /// on a resampled state.
    #[pyo3(signature = (network = None, *, house = false))]
    fn evaluate(&self, network: Option<&Bound<'_, PyAny>>, house: bool) -> PyResult<Vec<f32>> {
        let standing = self.estimate(network)?.standing;
        let seats = standing.points[..standing.players].iter().copied();
        Ok(seats.chain(standing.house.filter(|_| house)).collect())
    }

    /// Each player's expected share of the win; what is missing from 1 is the house's. Like
    /// `evaluate`, it sees hidden cards.
    #[pyo3(signature = (network = None))]
    fn win_chances(&self, network: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<f64>> {
        let Estimate {
            standing,
            win_chances,
        } = self.estimate(network)?;
        // Exactly `returns()` at the end, where a third is not one in single precision.
        let chances = match with_state!(&self.0, live => live.game().actor(live.position())) {
            meeplekit_core::Actor::Terminal => standing.shares(),
            _ => win_chances.map(f64::from),
        };
        Ok(chances[..standing.players].to_vec())
    }

    /// float32, players x inputs: what a network's first layer reads for each seat. It has hidden
    /// cards in it.
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        with_state!(&self.0, live => features(py, live.game(), live.state))
    }
}

fn features<'py, G: Playbook>(
    py: Python<'py>,
    game: &G,
    state: meeplekit_core::State<G>,
) -> PyResult<Bound<'py, PyArray2<f32>>> {
    let (players, columns) = (game.players(), columns(G::NAME));
    let mut rows = vec![0.0; players * columns.count()];
    write_features(game, columns, &[state], &mut rows);
    crate::arrays::flat(py, rows)?.reshape([players, columns.count()])
}

#[pymethods]
impl PyGame {
    /// The name of each of a network's inputs, in the order of `State.features`.
    fn feature_names(&self) -> Vec<String> {
        columns(self.facts().name).names()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let file: PathBuf = module.filename()?.extract()?;
    SHIPPED.get_or_init(|| file.with_file_name("data").join("networks"));
    module.add_class::<PyNetwork>()
}
