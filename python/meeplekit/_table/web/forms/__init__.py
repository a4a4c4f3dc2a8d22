"""Forms about a real table.

`form` reads short texts, `setup` and `games` make a position of them, and `box` a components file.
No rule is checked here: the engine takes what was entered, or gives the cause.
"""
