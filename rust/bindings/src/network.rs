//! The class `Network`, and the knowledge that an argument stands for.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use meeplekit_core::prelude::*;
use meeplekit_core::{Field, MAX_PLAYERS, Result, invalid, json, printable, quoted, stable_key};
use meeplekit_knowledge::Network;
use meeplekit_search::{Estimate, Knowledge};
use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::classes::{NAMES, PyGame, PyState, Registered, with_game, with_rules, with_state};
use crate::errors::OrRaise;
use crate::live::Loaded;

/// Ten times the largest network, so that a wrong path cannot fill the memory.
const MAX_FILE_BYTES: u64 = 8 << 20;

/// The folder of the shipped networks, which lies beside this module.
static SHIPPED: OnceLock<PathBuf> = OnceLock::new();

/// Predicts final points and chances to win, for one game under any options. Immutable; made by
/// `Network.default`, `Network.load` or `train`.
#[pyclass(name = "Network", module = "meeplekit", frozen, eq)]
#[derive(PartialEq)]
pub struct PyNetwork(pub Arc<Network>);

/// The knowledge of `network`, checked against the game; without one, the game's default.
pub fn knowledge<G: Registered>(
    game: &Loaded<G>,
    network: Option<&Bound<'_, PyAny>>,
) -> PyResult<Arc<dyn Knowledge<G>>> {
    let Some(given) = network.filter(|network| !network.is_none()) else {
        return Ok(shipped(G::NAME, game.players())?);
    };
    let Ok(network) = given.cast::<PyNetwork>() else {
        let kind = given.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "expected a Network, not {kind}"
        )));
    };
    let network = &network.get().0;
    network.check_name::<G>().or_raise()?;
    Ok(network.clone())
}

/// The network in the package, which is read when it is first needed.
pub fn shipped(name: &str, players: usize) -> PyResult<Arc<Network>> {
    static READ: [[OnceLock<Arc<Network>>; MAX_PLAYERS]; NAMES.len()] =
        [const { [const { OnceLock::new() }; _] }; _];
    let game = NAMES.iter().position(|&known| known == name);
    let kept = &READ[game.expect("every game is in NAMES")][players - 1];
    if let Some(network) = kept.get() {
        return Ok(network.clone());
    }
    let folder = SHIPPED.get().expect("the module was imported");
    let network = read(&folder.join(format!("{name}_{players}.safetensors"))).or_raise()?;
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

/// A network that suits its own game, so that only the game's name is left to check at each use.
fn parse(bytes: &[u8]) -> Result<Network> {
    let network = Network::from_bytes(bytes)?;
    let name = network.origin.game.as_str();
    if !NAMES.contains(&name) {
        return Err(invalid!(
            "the network is for an unknown game, {}",
            quoted(name)
        ));
    }
    with_rules!(name, G => network.check(&G::new(&Field::new("", &json!({})))?))?;
    Ok(network)
}

#[pymethods]
impl PyNetwork {
    /// The shipped network for that game and its number of players.
    #[staticmethod]
    fn default(game: &PyGame) -> PyResult<Self> {
        fn of<G: Registered>(game: &Loaded<G>) -> PyResult<Arc<Network>> {
            shipped(G::NAME, game.players())
        }
        with_game!(&game.0, loaded => of(loaded)).map(Self)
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

    /// The name of its game.
    #[getter]
    fn game(&self) -> &str {
        &self.0.origin.game
    }

    /// The version of the game's features that it reads.
    #[getter]
    fn features(&self) -> u32 {
        self.0.origin.features
    }

    /// The number of players that it last learned with. It can judge for any.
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
            Ok(knowledge(&live.loaded, network)?.estimate(live.game(), live.position()))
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
        let (rows, players) = with_state!(&self.0, live => {
            (Network::inputs(live.game(), live.position()), live.game().players())
        });
        let shape = [players, rows.len() / players];
        crate::arrays::flat(py, rows)?.reshape(shape)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let file: PathBuf = module.filename()?.extract()?;
    SHIPPED.get_or_init(|| file.with_file_name("data").join("networks"));
    module.add_class::<PyNetwork>()
}
