//! Reads options, saved states and typed positions, with errors that name the place.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{Error, Result, Value, quoted, suggestion};

/// A value in a JSON tree, or its absence, with the path that leads to it.
///
/// Keys and names match whatever their letter case, accents, spaces and punctuation, because
/// people type these files. A null counts as absent, so each reader gives `Ok(None)` for it.
///
/// ```
/// use meeplekit_core::{Field, json};
///
/// let tree = json!({"Players": [{"gold": -3}]});
/// let root = Field::new("", &tree);
/// root.only(&["players", "round"]).unwrap();
/// assert_eq!(root.get("round").int(1..=7), Ok(None));
/// let gold = root.get("players").list(1..=4).unwrap().unwrap()[0].get("gold").int(0..=99);
/// assert_eq!(gold.unwrap_err().to_string(), "players[0].gold: must be 0 to 99, not -3");
/// ```
#[derive(Clone, Debug)]
pub struct Field<'a> {
    path: String,
    value: &'a Value,
}

/// What is left of a name when its spelling is set aside: "Ba'al" and " BAAL" are one.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    let unaccented = |c| match c {
        'à'..='å' | 'ā' => 'a',
        'è'..='ë' => 'e',
        'ì'..='ï' | 'ī' => 'i',
        'ò'..='ö' => 'o',
        'ù'..='ü' | 'ū' => 'u',
        _ => c,
    };
    let decoration =
        |c: char| c.is_whitespace() || matches!(c, '_' | '-' | '\'' | '’' | '\u{300}'..='\u{36f}');
    name.chars()
        .filter(move |&c| !decoration(c))
        .flat_map(char::to_lowercase)
        .map(unaccented)
}

/// Whether two names differ in nothing but their spelling.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}

impl<'a> Field<'a> {
    /// The root of a tree; `name`, which may be empty, starts each path.
    pub fn new(name: &str, value: &'a Value) -> Self {
        Self {
            path: name.to_owned(),
            value,
        }
    }

    /// Another value at this place, such as this one once it is completed or split up.
    pub fn with_value<'b>(&self, value: &'b Value) -> Field<'b> {
        Field::new(&self.path, value)
    }

    /// The raw value, unless it is absent.
    pub fn value(&self) -> Option<&'a Value> {
        (!self.value.is_null()).then_some(self.value)
    }

    /// Whether there is a value.
    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    /// An error at this place.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::InvalidInput(match self.path.as_str() {
            "" => cause.to_string(),
            path => format!("{path}: {cause}"),
        })
    }

    /// Fails at this place unless `holds`.
    pub fn ensure(&self, holds: bool, cause: impl Display) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.error(cause))
        }
    }

    /// What `read` gives, which may not be absent: `field.required(|f| f.int(0..=9))`.
    pub fn required<T>(&self, read: impl FnOnce(&Self) -> Result<Option<T>>) -> Result<T> {
        read(self)?.ok_or_else(|| self.error("is missing"))
    }

    /// Checks that this is absent or a table with no key but `keys`, each at most once.
    pub fn only(&self, keys: &[&str]) -> Result<()> {
        self.entries(keys).map(drop)
    }

    /// The entry of a table under `key`. Call [`Field::only`] on the table first.
    pub fn get(&self, key: &str) -> Self {
        let mut entries = self.value.as_object().into_iter().flatten();
        let found = entries.find(|(given, _)| same_name(given, key));
        self.child(key, found.map_or(&Value::Null, |(_, value)| value))
    }

    /// The entries of a table whose keys are among `names`, each with its index there.
    pub fn entries(&self, names: &[&str]) -> Result<Vec<(usize, Self)>> {
        let mut entries: Vec<(usize, Self)> = Vec::new();
        for (key, value) in self
            .read("a table", Value::as_object)?
            .into_iter()
            .flatten()
        {
            let index = self.look_up("key", key, names)?;
            let entry = self.child(names[index], value);
            entry.ensure(
                entries.iter().all(|&(seen, _)| seen != index),
                "is given twice",
            )?;
            entries.push((index, entry));
        }
        Ok(entries)
    }

    /// A table from names to counts of at most `most`; a name that is left out counts 0.
    pub fn counts<const N: usize>(&self, names: &[&str; N], most: u8) -> Result<Option<[u8; N]>> {
        let mut counts = [0; N];
        for (index, count) in self.entries(names)? {
            counts[index] = count.int(0..=most)?.unwrap_or(0);
        }
        Ok(self.is_given().then_some(counts))
    }

    /// The items of a list whose length is in `len`.
    pub fn list(&self, len: RangeInclusive<usize>) -> Result<Option<Vec<Self>>> {
        let Some(items) = self.read("a list", Value::as_array)? else {
            return Ok(None);
        };
        if !len.contains(&items.len()) {
            let (wanted, given) = (span(&len), items.len());
            return Err(self.error(format_args!("must have {wanted} items, not {given}")));
        }
        let item = |(index, value)| Self {
            path: format!("{}[{index}]", self.path),
            value,
        };
        Ok(Some(items.iter().enumerate().map(item).collect()))
    }

    /// A list whose length is in `len`, with each item as `read` gives it.
    pub fn list_of<T>(
        &self,
        len: RangeInclusive<usize>,
        mut read: impl FnMut(&Self) -> Result<Option<T>>,
    ) -> Result<Option<Vec<T>>> {
        let read_all =
            |items: Vec<Self>| items.iter().map(|item| item.required(&mut read)).collect();
        self.list(len)?.map(read_all).transpose()
    }

    /// A whole number in `range`.
    pub fn int<T>(&self, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let whole = |value: &Value| value.as_number()?.as_i128();
        let Some(number) = self.read("a whole number", whole)? else {
            return Ok(None);
        };
        match T::try_from(number) {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => Err(self.error(format_args!("must be {}, not {number}", span(&range)))),
        }
    }

    /// True or false.
    pub fn bool(&self) -> Result<Option<bool>> {
        self.read("true or false", Value::as_bool)
    }

    /// Text.
    pub fn text(&self) -> Result<Option<&'a str>> {
        self.read("text", Value::as_str)
    }

    /// The index of the name that this is, among `names`.
    pub fn name(&self, names: &[&str]) -> Result<Option<usize>> {
        self.text()?
            .map(|text| self.look_up("name", text, names))
            .transpose()
    }

    fn look_up(&self, what: &str, given: &str, names: &[&str]) -> Result<usize> {
        names
            .iter()
            .position(|name| same_name(name, given))
            .ok_or_else(|| {
                let hint = suggestion(given, names);
                self.error(format_args!("unknown {what} {}; {hint}", quoted(given)))
            })
    }

    fn child(&self, key: &str, value: &'a Value) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            path: format!("{}{dot}{key}", self.path),
            value,
        }
    }

    fn read<T>(&self, kind: &str, cast: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>> {
        let mismatch = || self.error(format_args!("must be {kind}, not {}", describe(self.value)));
        self.value()
            .map(|value| cast(value).ok_or_else(mismatch))
            .transpose()
    }
}

fn span<T: PartialOrd + Display>(range: &RangeInclusive<T>) -> String {
    match range.start() == range.end() {
        true => range.start().to_string(),
        false => format!("{} to {}", range.start(), range.end()),
    }
}

/// A value in a few words, for a message.
pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "a table".to_owned(),
        plain => plain.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json;

    fn fault<T: std::fmt::Debug>(result: Result<T>) -> String {
        result.unwrap_err().to_string()
    }

    #[test]
    fn names_match_however_they_are_typed() {
        for typed in ["Al-Amin", " al amin", "AL_AMÎN", "Al-Ami\u{302}n"] {
            assert_eq!(
                Field::new("", &json!(typed)).name(&["Ba'al", "Al-Amin"]),
                Ok(Some(1))
            );
        }
    }

    #[test]
    fn faults_name_the_place_and_the_cause() {
        let tree = json!({"goods": {"fsh": 1}, "twice": {"silk": 1, "Silk": 2}, "gold": 1.5});
        let (root, goods) = (Field::new("pad", &tree), ["silk", "fish"]);
        assert_eq!(
            fault(root.get("goods").counts(&goods, 6)),
            "pad.goods: unknown key 'fsh'; did you mean 'fish'? (valid: silk, fish)"
        );
        assert_eq!(
            fault(root.get("twice").only(&goods)),
            "pad.twice.silk: is given twice"
        );
        assert_eq!(
            fault(root.get("gold").int(0..=9)),
            "pad.gold: must be a whole number, not 1.5"
        );
        assert_eq!(
            fault(root.get("x").required(Field::bool)),
            "pad.x: is missing"
        );
        assert_eq!(fault(root.list(0..=1)), "pad: must be a list, not a table");
    }
}
