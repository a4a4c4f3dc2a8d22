//! A network as a safetensors file, laid out as PyTorch's `Linear` layers are.

use std::collections::HashMap;
use std::str::FromStr;

use meeplekit_core::features::Layout;
use meeplekit_core::{MAX_PLAYERS, Result, Value, invalid, quoted};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use super::columns::counts;
use super::layer::Layer;
use super::model::{Model, Sizes};
use super::weights::{Network, Origin};

/// Version 1 had layers of 96 and 32, and is read as any other.
const NETWORK: Format = Format {
    name: "network",
    version: 2,
};
const LAYERS: [&str; 3] = ["first", "second", "last"];
/// Far past any trained weight, and small enough that no float can overflow.
const LARGEST_WEIGHT: f32 = 1e4;

/// A kind of safetensors file that holds a network, and perhaps more.
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

impl Network {
    /// The file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        Writer::new(&NETWORK, self).finish()
    }

    /// The texts in its file's header, by their keys.
    pub fn metadata(&self) -> Vec<(&'static str, String)> {
        metadata(&NETWORK, self)
    }

    /// Reads a file's contents. `layout_of` gives the inputs of the game with a name.
    pub fn from_bytes(
        bytes: &[u8],
        layout_of: fn(&str) -> Option<&'static Layout>,
    ) -> Result<Self> {
        let file = Reader::new(&NETWORK, bytes)?;
        let is_known = |name: &&str| {
            let (layer, part) = name.split_once('.').unwrap_or_default();
            LAYERS.contains(&layer) && ["weight", "bias"].contains(&part)
        };
        let unknown = file
            .tensors
            .names()
            .into_iter()
            .filter(|name| !is_known(name));
        if let Some(name) = unknown.min() {
            return Err(invalid!("a network has no tensor {}", quoted(name)));
        }
        let game = file.origin()?.game;
        let unknown = || invalid!("the network is for an unknown game, {}", quoted(&game));
        file.network(layout_of(&game).ok_or_else(unknown)?)
    }
}

fn metadata(format: &Format, network: &Network) -> Vec<(&'static str, String)> {
    let (origin, features) = (&network.origin, network.features_version());
    vec![
        ("format", format!("meeplekit {}", format.name)),
        ("version", format.version.to_string()),
        ("game", origin.game.clone()),
        ("players", origin.players.to_string()),
        ("features", features.to_string()),
        ("inputs", counts_text(network.columns.layout, features)),
        ("command", origin.command.clone()),
        ("seed", origin.seed.to_string()),
        ("games", origin.games.to_string()),
    ]
}

fn counts_text(layout: &Layout, version: u32) -> String {
    counts(layout, version)
        .map(|count| count.to_string())
        .join(" ")
}

pub struct Writer {
    metadata: HashMap<String, String>,
    /// Each one's name, type, shape and bytes.
    tensors: Vec<(String, Dtype, Vec<usize>, Vec<u8>)>,
}

impl Writer {
    pub fn new(format: &Format, network: &Network) -> Self {
        let notes = metadata(format, network).into_iter();
        let mut file = Self {
            metadata: notes.map(|(key, text)| (key.to_owned(), text)).collect(),
            tensors: Vec::new(),
        };
        // Without the zeros that an older network was given when it was read.
        let inputs = counts(network.columns.layout, network.features_version());
        let mut model = network.model.clone();
        model.first = (model.first).resized(inputs.iter().sum(), model.first.outputs);
        file.model("", &model);
        file
    }

    pub fn note(&mut self, key: &str, value: &dyn std::fmt::Display) {
        self.metadata.insert(key.to_owned(), value.to_string());
    }

    pub fn model(&mut self, prefix: &str, model: &Model) {
        for (name, layer) in LAYERS
            .iter()
            .zip([&model.first, &model.second, &model.last])
        {
            let (inputs, outputs) = (layer.inputs, layer.outputs);
            for (part, shape, rows) in [
                ("weight", vec![outputs, inputs], 0..inputs),
                ("bias", vec![outputs], inputs..inputs + 1),
            ] {
                let mut bytes = Vec::with_capacity(4 * outputs * rows.len());
                for output in 0..outputs {
                    (rows.clone())
                        .for_each(|row| bytes.extend(layer.weight(row, output).to_le_bytes()));
                }
                (self.tensors).push((format!("{prefix}{name}.{part}"), Dtype::F32, shape, bytes));
            }
        }
    }

    pub fn bytes(&mut self, name: &str, bytes: Vec<u8>) {
        (self.tensors).push((name.to_owned(), Dtype::U8, vec![bytes.len()], bytes));
    }

    pub fn finish(self) -> Vec<u8> {
        let views = self.tensors.iter().map(|(name, dtype, shape, bytes)| {
            let view = TensorView::new(*dtype, shape.clone(), bytes);
            (name, view.expect("the bytes fill the shape"))
        });
        let metadata = Some(self.metadata.into_iter().collect());
        let mut bytes = safetensors::serialize(views, metadata).expect("the header is small");
        sort_header(&mut bytes).expect("the library wrote this header");
        bytes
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

pub struct Reader<'a> {
    /// What the file is called in a refusal.
    name: &'static str,
    metadata: HashMap<String, String>,
    tensors: SafeTensors<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(&Format { name, version }: &Format, bytes: &'a [u8]) -> Result<Self> {
        let unreadable = |error| match error {
            SafeTensorError::HeaderTooSmall
            | SafeTensorError::InvalidHeaderLength
            | SafeTensorError::MetadataIncompleteBuffer => {
                invalid!("the file is cut short or damaged: its length is not what its header says")
            }
            error => invalid!("not a safetensors file: {}", quoted(&error.to_string())),
        };
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
        let file = Self {
            name,
            metadata: header.metadata().clone().into_iter().flatten().collect(),
            tensors: SafeTensors::deserialize(bytes).map_err(unreadable)?,
        };
        let format = format!("meeplekit {name}");
        if file.text("format").ok() != Some(&format) {
            return Err(invalid!(
                "not a {name}: its metadata lacks format = '{format}'"
            ));
        }
        match file.number("version")? {
            0 => Err(invalid!("no {name} has the format version 0")),
            own if own > version => Err(invalid!(
                "the {name} has format version {own}, and this meeplekit reads up to {version}; upgrade meeplekit"
            )),
            _ => Ok(file),
        }
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        let text = self.metadata.get(key).map(String::as_str);
        text.ok_or_else(|| invalid!("the {}'s metadata lacks '{key}'", self.name))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<T> {
        let (name, text) = (self.name, self.text(key)?);
        let refusal = |_| {
            invalid!(
                "the {name}'s '{key}' must be a whole number, not {}",
                quoted(text)
            )
        };
        text.parse().map_err(refusal)
    }

    /// The network whose tensors have no prefix.
    pub fn network(&self, layout: &'static Layout) -> Result<Network> {
        let (origin, model) = (self.origin()?, self.model("", layout)?);
        Ok(Network::new(
            origin,
            model,
            layout,
            self.number("features")?,
        ))
    }

    fn origin(&self) -> Result<Origin> {
        let players = self.number("players")?;
        if !(1..=MAX_PLAYERS).contains(&players) {
            return Err(invalid!(
                "the {}'s 'players' must be 1 to {MAX_PLAYERS}, not {players}",
                self.name
            ));
        }
        Ok(Origin {
            game: self.text("game")?.to_owned(),
            players,
            command: self.text("command")?.to_owned(),
            seed: self.number("seed")?,
            games: self.number("games")?,
        })
    }

    /// How many inputs its version of the features has.
    fn inputs(&self, layout: &Layout) -> Result<usize> {
        let (name, game, version) = (self.name, self.text("game")?, self.number("features")?);
        if !layout.versions.contains(&version) {
            let (oldest, newest) = layout.versions.clone().into_inner();
            let advice = if version > newest {
                "upgrade meeplekit"
            } else {
                "train it again"
            };
            return Err(invalid!(
                "the {name} reads version {version} of the features of {game}, and this meeplekit has {oldest} to {newest}; {advice}"
            ));
        }
        let (own, due) = (self.text("inputs")?, counts_text(layout, version));
        if own != due {
            return Err(invalid!(
                "the {name} reads {} shared, own and rivals' inputs, but {game} has '{due}'",
                quoted(own)
            ));
        }
        Ok(counts(layout, version).iter().sum())
    }

    /// The model whose tensors start with `prefix`, with weights of 0 for any newer inputs.
    pub fn model(&self, prefix: &str, layout: &Layout) -> Result<Model> {
        let size = |layer: &str| {
            let tensor = self.tensor(&format!("{prefix}{layer}.weight"))?;
            Ok(tensor.shape().first().copied().unwrap_or(0))
        };
        let sizes = Sizes(size(LAYERS[0])?, size(LAYERS[1])?).checked()?;
        let mut model = Model::zero(self.inputs(layout)?, sizes);
        for (name, layer) in LAYERS.iter().zip(model.layers_mut()) {
            self.read_layer(&format!("{prefix}{name}"), layer)?;
        }
        let inputs = counts(layout, *layout.versions.end()).iter().sum();
        model.first = model.first.resized(inputs, sizes.0);
        Ok(model)
    }

    fn read_layer(&self, name: &str, layer: &mut Layer) -> Result<()> {
        let (inputs, outputs) = (layer.inputs, layer.outputs);
        let weights = self.floats(&format!("{name}.weight"), &[outputs, inputs])?;
        let biases = self.floats(&format!("{name}.bias"), &[outputs])?;
        for (output, (weights, bias)) in weights.chunks(inputs).zip(&biases).enumerate() {
            for (input, &weight) in weights.iter().chain([bias]).enumerate() {
                *layer.weight_mut(input, output) = weight;
            }
        }
        Ok(())
    }

    pub fn tensor(&self, name: &str) -> Result<TensorView<'a>> {
        let lacking = |_| invalid!("the {} lacks the tensor '{name}'", self.name);
        self.tensors.tensor(name).map_err(lacking)
    }

    fn floats(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let tensor = self.tensor(name)?;
        let (dtype, own_shape) = (tensor.dtype(), tensor.shape());
        if dtype != Dtype::F32 {
            return Err(invalid!("the tensor '{name}' must hold F32, not {dtype}"));
        }
        if own_shape != shape {
            return Err(invalid!(
                "the tensor '{name}' must have the shape {shape:?}, not {own_shape:?}"
            ));
        }
        let numbers = tensor.data().as_chunks().0.iter();
        let numbers: Vec<f32> = numbers.map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let is_wild = |number: &&f32| number.is_nan() || number.abs() > LARGEST_WEIGHT;
        match numbers.iter().find(is_wild) {
            Some(number) => Err(invalid!(
                "the tensor '{name}' holds {number:?}; a weight must be -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}"
            )),
            None => Ok(numbers),
        }
    }
}
