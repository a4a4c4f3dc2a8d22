"""Slow, obvious models of the games, written from the rules and not from the Rust."""
