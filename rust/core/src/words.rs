//! Phrases for action texts and refusals.

/// "1 fakir", "2 fakirs".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
