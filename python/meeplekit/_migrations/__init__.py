"""What opens the data that earlier releases stored: a module for each kind of data.

A migration takes stored data, and gives it in today's form; the code that calls it knows that form
alone. Each is tested on what a release really wrote, which is kept in `tests/stored/<version>/`.
"""
