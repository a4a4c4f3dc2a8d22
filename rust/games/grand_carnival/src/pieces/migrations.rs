//! Components as earlier releases stored them: in saved states, records, journals and pickles.

use meeplekit_core::{Field, Value};

/// The stand-in that version 1 did not list, and its value there.
const GUESTS: (&str, u8) = ("supply.guests", 30);

/// Whether `key` is a stand-in that a stored table does not list as one.
///
/// Version 1, which had no key "version", did not list its 30 guests. Of its tables, the stored
/// ones give every key; a file typed by hand means the list that it gives.
pub fn is_unlisted_stand_in(table: &Field, key: &str) -> bool {
    let is_stored = [
        "trick_deck",
        "board",
        "foundations",
        "attractions",
        "scoring",
        "tricks",
    ]
    .iter()
    .all(|part| table.get(part).is_given());
    key == GUESTS.0
        && is_stored
        && !table.get("version").is_given()
        && table.get("supply").get("guests").int(0..=u8::MAX) == Ok(Some(GUESTS.1))
}

/// Rewrites a whole table as version 1 if that can say the same, so that the digests of states in
/// stored journals stay true.
pub fn prefer_version_1(table: &mut Value) {
    let is_listed =
        (table["stand_ins"].as_array()).is_some_and(|keys| keys.contains(&GUESTS.0.into()));
    if is_listed != (table["supply"]["guests"] == GUESTS.1) {
        return;
    }
    if let Some(keys) = table["stand_ins"].as_array_mut() {
        keys.retain(|key| key != GUESTS.0);
    }
    if let Some(entries) = table.as_object_mut() {
        entries.retain(|key, _| key != "version");
    }
}
