//! Saved states: versioned, readable JSON that keeps the future.

use crate::field::{describe, same_name};
use crate::{Field, Game, Luck, MAX_PILES, Result, Rng, State, Value, invalid, json};

const FORMAT: &str = "meeplekit state";
/// Rises when the layout changes; [`Saved::parse`] then migrates the older ones.
const VERSION: u32 = 1;
/// The most bytes of a saved state. Real ones take a few thousand.
pub const MAX_BYTES: usize = 1 << 20;

/// The state as JSON.
pub fn save<G: Game>(game: &G, state: &State<G>) -> String {
    let chance = match state.luck {
        Luck { explicit: true, .. } => json!({"mode": "explicit"}),
        // As text, because many JSON readers round numbers past 2^53.
        Luck { seed, draws, .. } => {
            json!({"mode": "seeded", "seed": seed.to_string(), "draws": draws})
        }
    };
    let saved = json!({
        "format": FORMAT,
        "version": VERSION,
        "game": G::NAME,
        "rules_version": G::RULES_VERSION,
        "options": game.saved_options(),
        "chance": chance,
        "position": game.view(&state.position, None),
    });
    saved.to_string()
}

/// A saved state whose format is known, and whose game is yet to be looked up.
pub struct Saved(Value);

impl Saved {
    /// Reads the JSON and checks its format and version.
    pub fn parse(text: &str) -> Result<Self> {
        let tree = parse_versioned(text, "saved state", FORMAT, VERSION)?;
        let root = Field::new("", &tree);
        root.only(&[
            "format",
            "version",
            "game",
            "rules_version",
            "options",
            "chance",
            "position",
        ])?;
        Ok(Self(tree))
    }

    /// The field that names the game.
    pub fn game(&self) -> Field<'_> {
        Field::new("", &self.0).get("game")
    }

    /// The game and the state.
    pub fn load<G: Game>(&self) -> Result<(G, State<G>)> {
        let root = Field::new("", &self.0);
        check_version(&root.get("rules_version"), G::RULES_VERSION)?;
        let (options, fields) = (root.get("options"), root.get("position"));
        options.ensure(options.is_given(), "is missing")?;
        let game = G::new(&options)?;
        let position = game.arrange(&fields, &mut Rng::new(0))?;
        // `arrange` fills gaps, but a saved state has none: one that does is damaged.
        check_whole(&fields, &game.view(&position, None))?;
        let state = State::new(&game, position, read_luck(&root.get("chance"))?);
        Ok((game, state))
    }
}

/// Reads the JSON of a `kind` of file, and checks its "format" and that its "version" is known.
pub fn parse_versioned(text: &str, kind: &str, format: &str, newest: u32) -> Result<Value> {
    if text.len() > MAX_BYTES {
        return Err(invalid!(
            "a {kind} takes at most {MAX_BYTES} bytes, not {}",
            text.len()
        ));
    }
    let tree: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|fault| invalid!("not valid JSON: {fault}"))?;
    let root = Field::new("", &tree);
    if root.get("format").name(&[format]) != Ok(Some(0)) {
        return Err(invalid!("not a {kind}: \"format\" must be \"{format}\""));
    }
    check_version(&root.get("version"), newest)?;
    Ok(tree)
}

/// Checks that a version is given, and is no newer than `newest`.
pub fn check_version(field: &Field, newest: u32) -> Result<()> {
    let version = field.required(|field| field.int(1..=u32::MAX))?;
    field.ensure(
        version <= newest,
        format_args!(
            "{version} is from a newer meeplekit; this one reads up to {newest}, so upgrade it"
        ),
    )
}

fn read_luck(chance: &Field) -> Result<Luck> {
    chance.only(&["mode", "seed", "draws"])?;
    if chance
        .get("mode")
        .required(|mode| mode.name(&["seeded", "explicit"]))?
        == 1
    {
        return Ok(Luck::EXPLICIT);
    }
    let seed = chance.get("seed");
    let digits = seed.required(Field::text)?;
    let seed = digits
        .trim()
        .parse()
        .map_err(|_| seed.error("must be the digits of a 64-bit number"))?;
    resumed_luck(seed, &chance.get("draws"))
}

/// The luck of `seed` once each pile has given as many draws as the list `draws` says.
pub fn resumed_luck(seed: u64, draws: &Field) -> Result<Luck> {
    let mut luck = Luck::seeded(seed);
    let counters = |draws: &Field| draws.list_of(MAX_PILES..=MAX_PILES, |n| n.int(0..=u16::MAX));
    luck.draws.copy_from_slice(&draws.required(counters)?);
    Ok(luck)
}

/// Checks that `given` holds all of `whole`, unchanged.
fn check_whole(given: &Field, whole: &Value) -> Result<()> {
    match (given.value().unwrap_or(&Value::Null), whole) {
        (value, _) if value == whole => Ok(()),
        (Value::String(given), Value::String(whole)) if same_name(given, whole) => Ok(()),
        (Value::Null, _) => Err(given.error("is missing")),
        (Value::Object(_), Value::Object(entries)) => entries
            .iter()
            .try_for_each(|(key, entry)| check_whole(&given.get(key), entry)),
        (Value::Array(_), Value::Array(items)) => {
            let given = given.required(|list| list.list(items.len()..=items.len()))?;
            given
                .iter()
                .zip(items)
                .try_for_each(|(given, item)| check_whole(given, item))
        }
        (value, _) => {
            let (value, whole) = (describe(value), describe(whole));
            Err(given.error(format_args!(
                "is {value}, but the rest of the position makes it {whole}"
            )))
        }
    }
}
