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

/// A user's text, fit for a message: in quotes, cut short, control characters escaped.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from("'");
    for c in text.chars().take(QUOTED_CHARS) {
        match c.is_control() {
            true => shown.extend(c.escape_default()),
            false => shown.push(c),
        }
    }
    let cut = text.chars().nth(QUOTED_CHARS).is_some();
    shown + if cut { "...'" } else { "'" }
}

/// "did you mean 'x'?", for the known name nearest to `given`; a short list is spelled out too.
pub fn suggestion<S: AsRef<str>>(given: &str, known: impl IntoIterator<Item = S>) -> String {
    let given: String = given.to_lowercase().chars().take(QUOTED_CHARS).collect();
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(S::as_ref).collect();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&given, &name) + strsim::jaro_winkler(&given, &name)
    };
    // Reversed, so that the first of equals wins.
    let nearest = known
        .iter()
        .rev()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match (nearest, known.len()) {
        (None, _) => "none is expected here".to_owned(),
        (Some(name), 2..=8) => format!("did you mean '{name}'? (valid: {})", known.join(", ")),
        (Some(name), _) => format!("did you mean '{name}'?"),
    }
}
