//! Why a call was refused.

use std::fmt;

/// A refusal. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The rules do not allow that action now.
    IllegalAction(String),
    /// Malformed or impossible input.
    InvalidInput(String),
    /// The system would not give that many bytes.
    OutOfMemory(usize),
    /// A [`Watch`] asked for the work to stop.
    Interrupted,
}

impl Error {
    /// The same refusal, as one of that place among the arguments: `states[3]: the game is over`.
    #[cold]
    pub fn at(self, place: impl fmt::Display) -> Self {
        match self {
            Self::IllegalAction(why) => Self::IllegalAction(format!("{place}: {why}")),
            Self::InvalidInput(why) => Self::InvalidInput(format!("{place}: {why}")),
            other => other,
        }
    }
}

/// The result of a checked call.
pub type Result<T> = std::result::Result<T, Error>;

/// Formats an [`Error::InvalidInput`].
#[macro_export]
macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::InvalidInput(format!($($message)*)) };
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalAction(message) | Self::InvalidInput(message) => f.write_str(message),
            Self::OutOfMemory(bytes) => {
                write!(f, "not enough memory for {} MB", bytes.div_ceil(1 << 20))
            }
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}

/// How Ctrl-C reaches long work, which calls this every few milliseconds at least, from any
/// thread, and passes the error on. A call costs some tens of nanoseconds.
pub type Watch<'a> = &'a (dyn Fn() -> Result<()> + Sync);

/// The [`Watch`] that never interrupts.
pub fn unwatched() -> Result<()> {
    Ok(())
}

/// The most characters of a user's text that a message repeats.
const QUOTED_CHARS: usize = 60;
/// The most names that a message lists beside a hint, and without one.
const LISTED_WITH_HINT: usize = 8;
const LISTED: usize = 24;

/// The text with whatever a terminal would obey spelled out: control characters, and the marks
/// that break a line or turn it round.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    shown
}

/// A user's text, fit for a message: in quotes, cut short and [`printable`].
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARS).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{cut}'", printable(&start))
}

/// "did you mean 'x'?" if a known name is near `given`. A short list is spelled out too.
pub fn suggestion<S: AsRef<str>>(given: &str, known: impl IntoIterator<Item = S>) -> String {
    let given: String = given.to_lowercase().chars().take(QUOTED_CHARS).collect();
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(S::as_ref).collect();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&given, &name) + strsim::jaro_winkler(&given, &name)
    };
    // Reversed, so that the first of equals wins.
    let nearest = (known.iter().rev())
        .filter(|name| is_near(&given, &name.to_lowercase()))
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let valid = || format!("valid: {}", known.join(", "));
    match (nearest, known.len()) {
        (_, 0) => "none is expected here".to_owned(),
        (Some(name), 2..=LISTED_WITH_HINT) => format!("did you mean '{name}'? ({})", valid()),
        (Some(name), _) => format!("did you mean '{name}'?"),
        (None, ..=LISTED) => valid(),
        (None, _) => "nothing like it is known".to_owned(),
    }
}

/// Whether a slip in one letter of three, or a part left out, turns one name into the other.
fn is_near(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    strsim::damerau_levenshtein(a, b) <= long.chars().count() / 3
        || short.len() >= 3 && long.contains(short)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_is_given_only_when_a_name_is_near() {
        let known = ["djinns", "gold"];
        assert_eq!(suggestion("coins", known), "valid: djinns, gold");
        assert_eq!(suggestion("Jinn", ["djinns"]), "did you mean 'djinns'?");
        assert_eq!(suggestion("glod", ["gold"]), "did you mean 'gold'?");
        assert_eq!(suggestion("x", ["gold"; 25]), "nothing like it is known");
    }

    #[test]
    fn quoted_text_cannot_steer_a_terminal() {
        assert_eq!(quoted("é\x1b[2J\u{202e}"), r"'é\u{1b}[2J\u{202e}'");
    }
}
