"""What opens the data that earlier releases stored: a module for each kind of data.

A migration takes stored data, and gives it in today's form; the code that calls it knows that form
alone. What each release really wrote is kept for the tests, in `tests/stored/<version>/`.
What Rust reads by itself has a `migrations.rs` in the crate that reads it.
"""
