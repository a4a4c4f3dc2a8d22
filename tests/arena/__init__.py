"""The arena, tournaments, sequential tests and journals."""
