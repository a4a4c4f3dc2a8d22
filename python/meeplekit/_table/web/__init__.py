"""Sessions as a page in the browser.

A `room` shows one `screen` at a time, such as the `lobby`, a `table` or a `review`, and `server`
carries it. At a table, `controls` and `games` say what can be clicked, and `display` turns the game
into what the page shows. Only `server` needs the extra `web`.
"""
