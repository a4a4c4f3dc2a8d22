"""A real table: `set_up` shows its forms, and `table` follows it with the `choices`."""
