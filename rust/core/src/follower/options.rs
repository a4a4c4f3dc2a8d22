//! A real table may play by other options than the follower was given.

use crate::{Error, Field, Followable, Rng, State, Value, json};

use super::Follower;

/// How far from its value a number among the options is tried.
const NEARBY: i64 = 5;

impl<G: Followable> Follower<G> {
    /// This follower of `game` as one of `other`. Where that would not allow a step, it starts
    /// anew after it. `None` if the latest position cannot arise in `other`.
    pub fn under(&self, game: &G, other: &G) -> Option<Self> {
        let mut follower = self.restarted(game, other, &self.start);
        for step in &self.steps {
            if !follower
                .as_mut()
                .is_some_and(|so_far| so_far.take(other, &step.text))
            {
                follower = self.restarted(game, other, &step.after);
            }
        }
        follower
    }

    /// A follower of `other`, in this seat, that starts at a `world` of `game`.
    fn restarted(&self, game: &G, other: &G, world: &State<G>) -> Option<Self> {
        let position = if world.position == game.start() {
            other.start()
        } else if other.players() == game.players() {
            let view = game.view(&world.position, None);
            (other.arrange(&Field::new("", &view), &mut Rng::new(0))).ok()?
        } else {
            return None;
        };
        let is_seated = self.player < other.players();
        is_seated.then(|| Self::new(other, &State::explicit(position), self.player))
    }

    /// The `refusal` of `text`, with each option that would lift it.
    #[cold]
    pub(super) fn naming_options(&self, game: &G, text: &str, refusal: Error) -> Error {
        let mut lifting: Vec<(String, Value)> = Vec::new();
        for (key, value) in alternatives(game) {
            let mut options = game.options();
            *key.split('.')
                .fold(&mut options, |table, part| &mut table[part]) = value.clone();
            if lifting.iter().all(|(named, _)| *named != key)
                && G::new(&Field::new("", &options)).is_ok_and(|it| self.lifts(game, &it, text))
            {
                lifting.push((key, value));
            }
        }
        // As a command line takes it.
        let typed = |(key, value): &(String, Value)| format!("{key}={value}").replace('"', "");
        let options = Vec::from_iter(lifting.iter().map(typed)).join(" or ");
        match lifting.is_empty() {
            true => refusal,
            false => {
                Error::IllegalAction(format!("{refusal}; the option {options} would allow it"))
            }
        }
    }

    /// Whether `other` allows `text` by its rules, and not because a new start forgets clues.
    fn lifts(&self, game: &G, other: &G, text: &str) -> bool {
        let allows = |follower: &Self, game| follower.step(game, text).is_some();
        let Some(changed) = self.under(game, other).filter(|it| allows(it, other)) else {
            return false;
        };
        let (dropped, kept) = (self.steps).split_at(self.steps.len() - changed.steps.len());
        dropped.last().is_none_or(|step| {
            let mut control = Self::new(game, &step.after, self.player);
            !(kept.iter().all(|step| control.take(game, &step.text)) && allows(&control, game))
        })
    }
}

/// Other values of the options, by dotted key: each flag's opposite, what the presets and the
/// defaults have, the numbers nearby, and the game's own list for its components.
fn alternatives<G: Followable>(game: &G) -> Vec<(String, Value)> {
    let (options, presets) = (game.options(), game.presets());
    let defaults = G::new(&Field::new("", &Value::Null)).map(|game| game.options());
    let presets = presets.as_object().into_iter().flat_map(|all| all.values());
    let tables = Vec::from_iter(presets.chain(&defaults));
    let mut others = Vec::new();
    for &key in G::OPTIONS {
        let own = &options[key];
        let mut values = Vec::from_iter(tables.iter().filter_map(|table| table.get(key).cloned()));
        values.extend(own.as_bool().map(|flag| json!(!flag)));
        if let Some(number) = own.as_i64() {
            values.extend((1..=NEARBY).flat_map(|by| [json!(number + by), json!(number - by)]));
        }
        for other in values.into_iter().map(|value| (key.to_owned(), value)) {
            if other.1 != *own && !own.is_object() && !others.contains(&other) {
                others.push(other);
            }
        }
    }
    let components = game.other_components().into_iter();
    others.extend(components.map(|(key, value)| (format!("components.{key}"), value)));
    others
}
