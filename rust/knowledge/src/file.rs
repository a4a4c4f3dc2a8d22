//! A network as a safetensors file, laid out as PyTorch's `Linear` layers are.

use std::collections::HashMap;
use std::str::FromStr;

use meeplekit_core::{MAX_PLAYERS, Result, Value, invalid, quoted};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use crate::layer::Layer;
use crate::model::{Model, NARROW, Shape, WIDE};
use crate::{Network, Origin};

const FORMAT: &str = "meeplekit network";
const VERSION: u32 = 1;
const LAYERS: [&str; 3] = ["first", "second", "last"];
/// Far past any trained weight, and small enough that no sum can overflow.
const LARGEST_WEIGHT: f32 = 1e4;

/// A tensor's name, shape and bytes.
type Tensor = (String, Vec<usize>, Vec<u8>);

impl Network {
    /// The file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (origin, model, shape) = (&self.origin, &self.model, self.model.shape);
        let metadata = [
            ("format", FORMAT.to_owned()),
            ("version", VERSION.to_string()),
            ("game", origin.game.clone()),
            ("features", origin.features.to_string()),
            (
                "inputs",
                format!("{} {} {}", shape.shared, shape.own, shape.rivals),
            ),
            ("players", origin.players.to_string()),
            ("command", origin.command.clone()),
            ("seed", origin.seed.to_string()),
            ("games", origin.games.to_string()),
        ];
        let tensors = [
            write_layer(LAYERS[0], &model.first),
            write_layer(LAYERS[1], &model.second),
            write_layer(LAYERS[2], &model.last),
        ];
        let views = tensors.iter().flatten().map(|(name, shape, bytes)| {
            let view = TensorView::new(Dtype::F32, shape.clone(), bytes);
            (name, view.expect("the bytes fill the shape"))
        });
        let metadata = metadata.map(|(key, value)| (key.to_owned(), value));
        let mut bytes =
            safetensors::serialize(views, Some(metadata.into())).expect("the header is small");
        sort_header(&mut bytes).expect("the library wrote this header");
        bytes
    }

    /// Reads a file's contents. [`Network::check`] says whether the result suits a game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let unreadable = |error| match error {
            SafeTensorError::HeaderTooSmall
            | SafeTensorError::InvalidHeaderLength
            | SafeTensorError::MetadataIncompleteBuffer => {
                invalid!("the file is cut short or damaged: its length is not what its header says")
            }
            error => invalid!("not a safetensors file: {}", quoted(&error.to_string())),
        };
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let metadata = Metadata(header.metadata().clone().into_iter().flatten().collect());
        if metadata.text("format").ok() != Some(FORMAT) {
            return Err(invalid!(
                "not a network: its metadata lacks format = '{FORMAT}'"
            ));
        }
        match metadata.number("version")? {
            VERSION => {}
            version @ 0 => return Err(invalid!("no network has the format version {version}")),
            version => {
                return Err(invalid!(
                    "the network has format version {version}, and this meeplekit reads up to {VERSION}; upgrade meeplekit"
                ));
            }
        }
        let (origin, shape) = (metadata.origin()?, metadata.shape()?);
        let tensors = SafeTensors::deserialize(bytes).map_err(unreadable)?;
        let is_known = |name: &&str| {
            let (layer, part) = name.split_once('.').unwrap_or_default();
            LAYERS.contains(&layer) && ["weight", "bias"].contains(&part)
        };
        if let Some(name) = tensors
            .names()
            .into_iter()
            .filter(|name| !is_known(name))
            .min()
        {
            return Err(invalid!("a network has no tensor {}", quoted(name)));
        }
        let model = Model {
            shape,
            first: read_layer(&tensors, LAYERS[0], shape.len())?,
            second: read_layer(&tensors, LAYERS[1], WIDE)?,
            last: read_layer(&tensors, LAYERS[2], NARROW)?,
        };
        Ok(Self { origin, model })
    }
}

/// The library writes the metadata in a random order, but one network should always be one file.
fn sort_header(bytes: &mut [u8]) -> Option<()> {
    let (length, rest) = bytes.split_first_chunk_mut()?;
    let header = rest.get_mut(..u64::from_le_bytes(*length) as usize)?;
    let mut table: Value = str::from_utf8(header).ok()?.parse().ok()?;
    table.sort_all_objects();
    let sorted = table.to_string();
    header
        .get_mut(..sorted.len())?
        .copy_from_slice(sorted.as_bytes());
    Some(())
}

struct Metadata(HashMap<String, String>);

impl Metadata {
    fn text(&self, key: &str) -> Result<&str> {
        let text = self.0.get(key).map(String::as_str);
        text.ok_or_else(|| invalid!("the network's metadata lacks '{key}'"))
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<T> {
        let text = self.text(key)?;
        text.parse().map_err(|_| {
            invalid!(
                "the network's '{key}' must be a whole number, not {}",
                quoted(text)
            )
        })
    }

    fn origin(&self) -> Result<Origin> {
        let players = self.number("players")?;
        if !(1..=MAX_PLAYERS).contains(&players) {
            return Err(invalid!(
                "the network's 'players' must be 1 to {MAX_PLAYERS}, not {players}"
            ));
        }
        Ok(Origin {
            game: self.text("game")?.to_owned(),
            features: self.number("features")?,
            players,
            command: self.text("command")?.to_owned(),
            seed: self.number("seed")?,
            games: self.number("games")?,
        })
    }

    fn shape(&self) -> Result<Shape> {
        let text = self.text("inputs")?;
        let parts = text
            .split(' ')
            .map(|part| part.parse::<u16>().map(usize::from));
        match parts.collect::<Vec<_>>()[..] {
            [Ok(shared), Ok(own), Ok(rivals)] => Ok(Shape {
                shared,
                own,
                rivals,
            }),
            _ => Err(invalid!(
                "the network's 'inputs' must be three counts, not {}",
                quoted(text)
            )),
        }
    }
}

fn write_layer<const N: usize>(name: &str, layer: &Layer<N>) -> [Tensor; 2] {
    let rows = &layer.0[..layer.inputs()];
    let weights = (0..N).flat_map(|output| rows.iter().map(move |row| row.0[output]));
    let weights = weights.flat_map(f32::to_le_bytes).collect();
    let biases = layer
        .biases()
        .0
        .into_iter()
        .flat_map(f32::to_le_bytes)
        .collect();
    [
        (format!("{name}.weight"), vec![N, rows.len()], weights),
        (format!("{name}.bias"), vec![N], biases),
    ]
}

fn read_layer<const N: usize>(
    tensors: &SafeTensors,
    name: &str,
    inputs: usize,
) -> Result<Layer<N>> {
    let weights = read_tensor(tensors, &format!("{name}.weight"), &[N, inputs])?;
    let biases = read_tensor(tensors, &format!("{name}.bias"), &[N])?;
    let mut layer = Layer::zero(inputs);
    for (input, row) in layer.0[..inputs].iter_mut().enumerate() {
        row.0 = std::array::from_fn(|output| weights[output * inputs + input]);
    }
    layer.biases_mut().0.copy_from_slice(&biases);
    Ok(layer)
}

fn read_tensor(tensors: &SafeTensors, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
    let tensor = tensors
        .tensor(name)
        .map_err(|_| invalid!("the network lacks the tensor '{name}'"))?;
    let (dtype, own_shape) = (tensor.dtype(), tensor.shape());
    if dtype != Dtype::F32 {
        return Err(invalid!("the tensor '{name}' must hold F32, not {dtype}"));
    }
    if own_shape != shape {
        return Err(invalid!(
            "the tensor '{name}' must have the shape {shape:?}, not {own_shape:?}"
        ));
    }
    let numbers = tensor
        .data()
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f32::from_le_bytes(bytes));
    let numbers: Vec<f32> = numbers.collect();
    match numbers
        .iter()
        .find(|number| number.is_nan() || number.abs() > LARGEST_WEIGHT)
    {
        Some(number) => Err(invalid!(
            "the tensor '{name}' holds {number:?}; a weight must be -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}"
        )),
        None => Ok(numbers),
    }
}
